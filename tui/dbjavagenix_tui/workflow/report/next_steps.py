"""What the user is told after a write."""

from msgspec import Struct

from dbjavagenix_tui.changes.model import UNSETTLED, Status
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.output.files import OWN_LAYER
from dbjavagenix_tui.workflow.build.compiler import format_command, start_command
from dbjavagenix_tui.workflow.plan.draft import Draft
from dbjavagenix_tui.workflow.report.access import access_note, new_permissions
from dbjavagenix_tui.workflow.sources.datasources import Source, project_sources
from dbjavagenix_tui.workflow.workspace import Workspace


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
    permissions: tuple[str, ...] = ()
    """The names that are new with this write."""

    @property
    def permissions_note(self) -> str:
        names = ", ".join(self.permissions)
        return f"New permissions, which someone has to grant: {names}" if names else ""


def start_command_for(workspace: Workspace, source: Source | None) -> str:
    """With the profile that the source belongs to, unless the application starts on it anyway."""
    profile = source.profile.partition("/")[0] if source else ""
    if source and source.address and not profile:
        url = source.address.url
        same = (s for s in project_sources(workspace) if s.address and s.address.url == url)
        profile = next((each.profile.partition("/")[0] for each in same), "")
    usual = {each.profile for each in workspace.project.datasources if each.active}
    return start_command(workspace.project, "" if profile in usual else profile)


def next_steps(draft: Draft) -> NextSteps:
    plan, project = draft.plan, draft.workspace.project
    unsettled = sum(change.status in UNSETTLED for change in plan.changes)
    held_back = sum(change.held_by is not None for change in plan.changes)
    creates = any(change.status in (Status.NEW, Status.DELETED) for change in plan.pending)
    serving = (each for each in plan.changes if each.layer in (Layer.CONTROLLER, OWN_LAYER))
    served = {each.table for each in serving if each.generated and not each.held_by}
    is_whole = draft.selection.scope is None or draft.selection.scope >= {*draft.selection.tables}
    entities = [each for each in draft.context.entities if each.table.id in served]
    return NextSteps(
        unsettled,
        held_back,
        "" if unsettled or held_back else start_command_for(draft.workspace, draft.source),
        format_command(project),
        access_note(project, entities, is_whole) if creates or not plan.stored.files else "",
        tuple(new_permissions(plan, entities)),
    )
