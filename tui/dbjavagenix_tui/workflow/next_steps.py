"""What the user is told after a write."""

from msgspec import Struct

from dbjavagenix_tui.changes.model import UNSETTLED, Status
from dbjavagenix_tui.changes.plan import pending
from dbjavagenix_tui.workflow.compiler import format_command, start_command
from dbjavagenix_tui.workflow.draft import SECURITY_NOTE, Draft


class NextSteps(Struct, frozen=True):
    """A text is empty where it does not apply."""

    unsettled: int
    """How many conflicts and foreign files the write leaves."""
    held_back: int
    start_command: str
    """Empty while files are unsettled or held back, since the code is then incomplete."""
    format_command: str
    security_note: str
    """For a project with endpoints, on its first write and on any that creates files."""


def next_steps(draft: Draft) -> NextSteps:
    plan, project = draft.plan, draft.workspace.project
    unsettled = sum(change.status in UNSETTLED for change in plan.changes)
    held_back = sum(change.held_by is not None for change in plan.changes)
    creates = any(change.status in (Status.NEW, Status.DELETED) for change in pending(plan))
    has_routes = any(entity.route for entity in draft.context.entities)
    return NextSteps(
        unsettled,
        held_back,
        "" if unsettled or held_back else start_command(project),
        format_command(project),
        SECURITY_NOTE if has_routes and (creates or not plan.stored.files) else "",
    )
