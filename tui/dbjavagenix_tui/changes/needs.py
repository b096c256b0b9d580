"""What files need of each other to compile: which are held back, and what to warn of.

Generated text states what it needs of other tables. Any other text is taken to need a file if it
has that file's name as a word.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from dbjavagenix_tui.changes.faults import adopted_gaps, faults
from dbjavagenix_tui.changes.guard import refusal
from dbjavagenix_tui.changes.model import UNSETTLED, Change, Plan, Status
from dbjavagenix_tui.changes.uses.search import remaining_uses
from dbjavagenix_tui.java.syntax import WORD

_SIGNATURE = re.compile(r"^ +public [^=;{}()]*\([^)]*\)", re.MULTILINE)
_HOLDING = {*UNSETTLED, Status.ORPHAN}


class _NoneHeld(tuple[Change, ...]):
    """Changes among which nothing is held back or can hold anything back, as in most Plans."""

    indexes: Mapping[str, int]
    """By path."""


def _none_held(changes: Iterable[Change], indexes: Mapping[str, int]) -> _NoneHeld:
    found = _NoneHeld(changes)
    found.indexes = indexes
    return found


def indexes_of(changes: Sequence[Change]) -> Mapping[str, int]:
    """The index of each path among the changes."""
    if isinstance(changes, _NoneHeld):
        return changes.indexes
    return {each.path: at for at, each in enumerate(changes)}


def _may_wait(changes: Iterable[Change]) -> bool:
    return any(
        each.status in _HOLDING or each.moved_from or each.held_by or each.question
        for each in changes
    )


def replaced(changes: Sequence[Change], new: Mapping[int, Change]) -> tuple[Change, ...]:
    """Puts new changes at those indexes, and works out again what is held back."""
    result = list(changes)
    for at, change in new.items():
        result[at] = change
    if isinstance(changes, _NoneHeld) and not _may_wait(new.values()):
        return _none_held(result, changes.indexes)
    return hold_back(result)


def hold_back(changes: Sequence[Change]) -> tuple[Change, ...]:
    """The changes, with `held_by` set on each ticked one that has to wait."""
    if not _may_wait(changes):
        return _none_held(changes, indexes_of(changes))
    holders = dict(_held_by_own_table(changes))
    holders |= {each.path: each.question for each in changes if each.question and each.ticked}
    blocking = (each for each in changes if each.blocks_rename)
    if first := next(blocking, None) or _user_of_old_members(changes):
        cause = holders.get(first.path, first.path)
        holders = {each.path: cause for each in changes if each.ticked} | holders
    while more := _paths_in_use(changes, holders) or _held_by_other_tables(changes, holders):
        holders |= more
    staying = [change for change in changes if change.path in holders or _stays(change)]
    removals = [change for change in changes if change.status is Status.ORPHAN and change.ticked]
    holders = needed(staying, removals) | holders
    return tuple(
        change
        if change.held_by == (holder := holders.get(change.path))
        else replace(change, held_by=holder)
        for change in changes
    )


def drops_members(old: str, new: str) -> bool:
    """Whether code that compiled with a class's old text may miss a method or a constructor."""
    before, after = ({"".join(e.split()) for e in _SIGNATURE.findall(text)} for text in (old, new))
    return not before <= after


def _user_of_old_members(changes: Sequence[Change]) -> Change | None:
    """A file that waits, and would not compile with a shared class as it is to become."""
    breaking = {
        _name(each.path)
        for each in changes
        if each.ticked and not each.table and each.path.endswith(".java")
        if each.disk and each.result and drops_members(each.disk, each.result)
    }
    waiting = (e for e in changes if e.status in UNSETTLED or (e.question and e.ticked))
    tables = {each.table: each for each in waiting if breaking and each.table}
    users = (e for e in changes if e.table in tables and breaking & _words(e.disk))
    return next((tables[each.table] for each in users), None)


def needed(users: Iterable[Change], candidates: Iterable[Change]) -> dict[str, str]:
    """Each candidate that the `users` refer to, even indirectly, with the file that does."""
    by_name = defaultdict(list)
    for candidate in candidates:
        by_name[_name(candidate.path)].append(candidate)
    found = {}
    queue = list(users)
    while queue and by_name:
        user = queue.pop()
        for name in sorted(_words(user.disk) & by_name.keys()):
            for candidate in by_name.pop(name):
                if candidate.path != user.path:
                    found[candidate.path] = user.path
                    queue.append(candidate)
    return found


def warnings(plan: Plan, uses: bool = True) -> tuple[str, ...]:
    """Why a write is refused, or its result may not compile. Finding `uses` reads all sources."""
    return (
        *(str(error).replace("\n", " ") for error in [refusal(plan)] if error),
        *_missing_files(plan.changes),
        *(remaining_uses(plan) if uses else ()),
        *faults(plan),
        *adopted_gaps(plan),
        *_unmoved_tables(plan.changes),
        *_broken_needs(plan.changes),
    )


def _held_by_own_table(changes: Sequence[Change]) -> Iterable[tuple[str, str]]:
    """A conflict or foreign file holds back its table. An edited orphan holds back removals."""
    unsettled: dict[str, str] = {}
    kept: dict[str, str] = {}
    for change in changes:
        if change.table and change.status in UNSETTLED:
            unsettled.setdefault(change.table, change.path)
        elif change.table and change.status is Status.ORPHAN and _stays(change) and change.edited:
            kept.setdefault(change.table, change.path)
    for change in changes:
        if change.ticked and change.table in unsettled:
            yield change.path, unsettled[change.table]
        elif change.ticked and change.table in kept and change.status is Status.ORPHAN:
            yield change.path, kept[change.table]


def _held_by_other_tables(changes: Sequence[Change], holders: dict[str, str]) -> dict[str, str]:
    """A table waits for the files that it needs, and a move waits for the tables that use it."""
    # A question about one of a table's files, such as its controller, does not hold the others.
    going_on = {each.table for each in changes if each.ticked and each.path not in holders}
    # A shared file is known by its path, any other by its table.
    waiting = {
        each.table or each.path: holders.get(each.path, each.path)
        for each in changes
        if each.status in UNSETTLED or (each.path in holders and each.status is not Status.ORPHAN)
        if each.status in UNSETTLED or not (each.question and each.table in going_on)
    }
    holds = defaultdict(list)
    for user, other in _needs(changes) if waiting else ():
        if user.ticked and other.status is not Status.UNCHANGED:
            holds[other.table or other.path].append(user.table)
        if other.table and other.moved_from and user.disk is not None:
            holds[user.table].append(other.table)
    queue = list(waiting)
    for held in queue:
        new = [table for table in dict.fromkeys(holds[held]) if table not in waiting]
        waiting.update(dict.fromkeys(new, waiting[held]))
        queue += new
    return {
        each.path: waiting[each.table]
        for each in changes
        if each.ticked and each.table in waiting and each.path not in holders
    }


def _needs(changes: Sequence[Change]) -> list[tuple[Change, Change]]:
    """Pairs of a file and another file of the Plan that it needs."""
    users = [each for each in changes if each.needs]
    by_path = {each.path: each for each in changes} if users else {}
    return [(user, by_path[path]) for user in users for path in user.needs if path in by_path]


def _stays(change: Change) -> bool:
    """Whether the file stays as it is although the generator has a change for it."""
    return not (change.ticked or change.released or change.status is Status.UNCHANGED)


def _paths_in_use(changes: Sequence[Change], holders: dict[str, str]) -> dict[str, str]:
    """A file cannot take the path of one that does not move away, and then its table waits."""
    found: dict[str, str] = {}
    while True:
        waiting = holders.keys() | found.keys()
        stuck = {
            change.moved_from.casefold(): change.path
            for change in changes
            if change.moved_from and (not change.ticked or change.path in waiting)
        }
        tables = {
            change.table or change.path: holder
            for change in (changes if stuck else ())
            if change.ticked
            and change.path not in waiting
            and (holder := stuck.get(change.path.casefold()))
        }
        if not tables:
            return found
        for change in changes:
            holder = tables.get(change.table or change.path)
            if holder and change.ticked and change.path not in waiting:
                found[change.path] = holder


def _missing_files(changes: Sequence[Change]) -> Iterable[str]:
    written = defaultdict(list)
    for change in changes:
        if change.applies and not change.in_place:
            written[change.table].append(change)
    everything = [change for table in written.values() for change in table]
    for change in changes:
        if change.applies or change.held_by or change.status in (Status.UNCHANGED, Status.ORPHAN):
            continue
        name = _name(change.path)
        users = (
            user
            for user in (written.get(change.table, ()) if change.table else everything)
            if name in (user.result or "") and name in _words(user.result)
        )
        if not change.in_place and (user := next(users, None)):
            state = "stays deleted" if change.status is Status.DELETED else "is not written"
            yield f"{change.path} {state}, but {_file_name(user.path)} needs it."


def _unmoved_tables(changes: Sequence[Change]) -> Iterable[str]:
    if any(change.applies and change.moved_from and not change.table for change in changes):
        for table in dict.fromkeys(c.table for c in changes if c.moved_from and not c.applies):
            if table:
                yield f"Shared classes move, and {table} will not compile until its files do too."


def _broken_needs(changes: Sequence[Change]) -> Iterable[str]:
    for user, other in _needs(changes):
        if not other.table or user.applies == other.applies:
            continue
        if user.applies and (other.disk is None or other.moved_from):
            yield f"{other.path} is not written, but {_file_name(user.path)} needs it."
        elif (
            other.applies and other.moved_from and user.status is not Status.UNCHANGED and user.disk
        ):
            yield f"{user.path} is not written, but names {other.moved_from}, which moves."


def _file_name(path: str) -> str:
    return path.rpartition("/")[2]


def _name(path: str) -> str:
    return _file_name(path).partition(".")[0]


def _words(text: str | None) -> set[str]:
    return set(WORD.findall(text or ""))
