"""What a write of a Draft will do, for a face to say before it asks for that write."""

from enum import Enum, auto

from dbjavagenix_tui.changes.guard import refusal
from dbjavagenix_tui.changes.needs import warnings
from dbjavagenix_tui.changes.plan import plan_id
from dbjavagenix_tui.changes.uses.search import remaining_uses
from dbjavagenix_tui.changes.write import has_work
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.workflow.plan.draft import Draft


class Outlook(Enum):
    REFUSED = auto()
    """The project fails validation."""
    NOTHING = auto()
    WRITES = auto()
    """If only a base or the manifest."""


def outlook_of(draft: Draft) -> Outlook:
    """Raises the error that the write would, if that loses a hand-written line."""
    if error := refusal(draft.plan):
        raise error
    if draft.plan.pending and not draft.is_valid:
        return Outlook.REFUSED
    return Outlook.WRITES if has_work(draft.plan) else Outlook.NOTHING


def compile_warnings(draft: Draft) -> tuple[str, ...]:
    """What may not compile after the write, with the files ticked as they are."""
    return warnings(draft.plan)


def broken_uses(draft: Draft) -> list[str]:
    """The places in the user's own code that use something that the write removes."""
    return remaining_uses(draft.plan)


def confirmation_id(draft: Draft, confirmed: str) -> str:
    """The id by which a later call confirms this Plan. One that was `confirmed` must equal it."""
    current = plan_id(draft.plan)
    if confirmed not in ("", current):
        raise UserError(
            "The plan is stale, so nothing was written",
            "the arguments, the database or the project differ from those of its preview.",
            "Call again without confirm, check the new plan, and confirm its plan_id.",
            Kind.ATTENTION,
        )
    return current
