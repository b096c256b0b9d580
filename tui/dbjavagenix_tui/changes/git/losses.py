"""The last guard for a merge: what either branch has written by hand must be in the result."""

from collections.abc import Collection, Iterator, Sequence

from dbjavagenix_tui.changes.guard import Guard
from dbjavagenix_tui.changes.model import Change, Plan
from dbjavagenix_tui.text import is_marker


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
    yield from _carried_by_git(guard, branches, changes, chosen)


def _carried_by_git(
    guard: Guard, branches: Sequence[Plan], changes: Sequence[Change], chosen: Collection[str]
) -> Iterator[str]:
    """Lines on disk that came from no generated file: git may have merged any file into one."""
    texts = {t for plan in branches for each in plan.changes for t in (each.disk, each.base)}
    known = {line for text in texts for line in (text or "").split("\n")}
    for change in (c for c in changes if c.applies and c.template and c.path not in chosen):
        kept = set((change.result or "").split("\n"))
        for number, line in enumerate((change.disk or "").split("\n"), 1):
            if not (line in known or line in kept or is_marker(line)) and guard.has_words(line):
                yield f"{change.path}:{number}"
