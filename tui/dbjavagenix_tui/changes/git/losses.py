"""The last guard for a merge: what either branch has written by hand must be in the result."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from dbjavagenix_tui.changes.guard import Guard
from dbjavagenix_tui.changes.model import Change, Plan, Status
from dbjavagenix_tui.text import has_markers, is_marker

_CARRIED = "git has merged lines of another file into it."


def lost_in_merge(
    guard: Guard, branches: Sequence[Plan], changes: Sequence[Change], chosen: Collection[str]
) -> Iterator[str]:
    """`branches` are the ancestor, ours and theirs. The user has decided on the `chosen` paths."""
    after = {each.path: each.result if each.applies else each.disk for each in changes}
    old, ours, theirs = ({each.path: each for each in plan.changes} for plan in branches)
    for label, plan, other in (("ours", branches[1], theirs), ("theirs", branches[2], ours)):
        for change in (each for each in plan.changes if each.path not in chosen):
            path = change.path
            lines = guard.lost_lines(change, after.get(path), old.get(path), other.get(path))
            yield from (f"{line} of {label}" for line in lines)
    for change, numbers in _carried_by_git(guard, branches, changes, chosen):
        yield from (f"{change.path}:{number}" for number in numbers)


def with_carried_lines(
    guard: Guard, branches: Sequence[Plan], changes: Sequence[Change], chosen: Collection[str]
) -> list[Change]:
    """Makes a conflict of each generated file that would lose lines which git has brought in."""
    from dbjavagenix_tui.changes.merge.files import Merged

    conflicts = {}
    for each, _ in _carried_by_git(guard, branches, changes, chosen):
        if (
            each.generated
            and each.disk
            and each.result
            and not has_markers(each.disk + each.result)
        ):
            text = Merged(each.disk, each.result, _CARRIED).text
            conflicts[each.path] = replace(
                each, status=Status.CONFLICT, reason=_CARRIED, result=text
            )
    return [conflicts.get(each.path, each) for each in changes]


def _carried_by_git(
    guard: Guard, branches: Sequence[Plan], changes: Sequence[Change], chosen: Collection[str]
) -> Iterator[tuple[Change, list[int]]]:
    """Lines on disk that came from no generated file: git may have merged any file into one."""
    texts = {t for plan in branches for each in plan.changes for t in (each.disk, each.base)}
    known = {line for text in texts for line in (text or "").split("\n")}
    for change in (c for c in changes if c.applies and c.template and c.path not in chosen):
        kept = set((change.result or "").split("\n"))
        numbers = [
            number
            for number, line in enumerate((change.disk or "").split("\n"), 1)
            if not (line in known or line in kept or is_marker(line)) and guard.has_words(line)
        ]
        if numbers:
            yield change, numbers
