"""A Plan as lines of text."""

from collections import Counter

from dbjavagenix_tui.changes.model import Change, Plan, Status
from dbjavagenix_tui.cli.output import show
from dbjavagenix_tui.workflow.report.diffs import unified_diffs

_COLOURS = {
    Status.NEW: "green",
    Status.UPDATE: "cyan",
    Status.MERGE: "cyan",
    Status.CONFLICT: "red",
    Status.FOREIGN: "red",
    Status.ORPHAN: "yellow",
}
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
_WHILE_KEPT = {
    Status.CONFLICT: "kept: --diff shows it; --keep-mine or --take-generated settles it",
    Status.FOREIGN: "kept, as it is yours: --keep-mine adopts it, --overwrite-foreign replaces it",
    Status.DELETED: "stays removed: --restore brings it back",
    Status.ORPHAN: "no longer generated: --prune removes it",
}


def _note(change: Change, in_merge: bool) -> str:
    if change.held_by:
        return f"held back by {change.held_by.rpartition('/')[2]}"
    if change.status is Status.CONFLICT and in_merge:
        return change.reason
    if change.released and change.status is Status.ORPHAN:
        return "gone already" if change.disk is None and not change.applies else "yours from now on"
    if change.applies and change.result is None:
        return "remove"
    if change.applies:
        moved = f"moved from {change.moved_from}" if change.moved_from else ""
        return "restore" if change.status is Status.DELETED else moved
    if change.status is Status.ORPHAN and change.edited:
        return "no longer generated, but edited: --release makes it yours"
    advice = _WHILE_KEPT.get(change.status, "")
    is_open = change.reason and not change.settled
    return f"{change.reason} {advice.capitalize()}" if is_open else advice


def show_changes(plan: Plan) -> None:
    lines: dict[Status, list[str]] = {}
    for change in plan.changes:
        if change.status is not Status.UNCHANGED:
            note = _note(change, plan.resolves_merge)
            line = f"{change.status:<9}{change.path}{f'  ({note})' if note else ''}"
            lines.setdefault(change.status, []).append(line)
    # What needs attention comes last, where a long listing leaves it in view.
    for status in sorted(lines, key=lambda each: each in _WHILE_KEPT):
        show("\n".join(lines[status]), _COLOURS.get(status))


def show_diffs(plan: Plan) -> None:
    for diff in unified_diffs(plan):
        for line in diff.removesuffix("\n").split("\n"):
            show(line, _DIFF_COLOURS.get(line[:1]))


def totals(plan: Plan) -> str:
    counts = Counter("held back" if each.held_by else each.status.value for each in plan.changes)
    return ", ".join(f"{count:,} {status}" for status, count in counts.most_common())
