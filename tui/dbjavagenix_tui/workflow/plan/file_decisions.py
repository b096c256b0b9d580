"""What a user decides about single files of a Draft. Each decision gives a new Draft."""

from collections.abc import Iterable, Sequence

from dbjavagenix_tui.changes import choices
from dbjavagenix_tui.changes.model import Change, Side, Status
from dbjavagenix_tui.workflow.plan.draft import Draft


def with_ticks(draft: Draft, changes: Sequence[Change], ticked: bool) -> Draft:
    return draft.with_plan(choices.tick(draft.plan, _paths(changes), ticked))


def with_side(draft: Draft, changes: Sequence[Change], side: Side) -> Draft:
    return draft.with_plan(choices.resolve(draft.plan, _paths(changes), side))


def with_text(draft: Draft, change: Change, text: str) -> Draft:
    return draft.with_plan(choices.resolve_with_text(draft.plan, change.path, text))


def with_released(draft: Draft, changes: Sequence[Change]) -> Draft:
    return draft.with_plan(choices.release(draft.plan, _paths(changes)))


def group_tick(changes: Iterable[Change]) -> tuple[list[Change], bool]:
    """The files that "tick all" acts on, and their new tick: off only if all are ticked now."""
    routine = list(filter(_is_routine, changes))
    return routine, not all(change.ticked for change in routine)


def _is_routine(change: Change) -> bool:
    """Whether it may be ticked along with others, as it needs no decision of its own."""
    decided_alone = change.released or change.required or change.needs_choice or change.loses_edits
    return change.status is not Status.UNCHANGED and not decided_alone


def _paths(changes: Sequence[Change]) -> list[str]:
    return [change.path for change in changes]
