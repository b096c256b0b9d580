"""Merges a table's files again where one of them calls what another declares."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from msgspec.structs import replace

from dbjavagenix_tui.changes.model import Change, Status
from dbjavagenix_tui.changes.storage.sources import refuse_too_large

if TYPE_CHECKING:
    from dbjavagenix_tui.changes.merge.files import Merged
    from dbjavagenix_tui.java.members import Member

_WRITTEN = (Status.UPDATE, Status.MERGE)


def with_arguments_aligned(
    changes: Sequence[Change], tables: Collection[str] | None = None
) -> list[Change]:
    """The changes, with each argument at the place of its parameter, or else a conflict."""
    again: dict[str, Change] = {}
    for own, others in _edited_tables(changes):
        if tables is None or any(each.table in tables for each in (*own, *others)):
            again |= {each.path: each for each in _merged_again(own, others)}
    return [again.get(each.path, each) for each in changes] if again else list(changes)


def _edited_tables(changes: Sequence[Change]) -> Iterator[tuple[list[Change], list[Change]]]:
    """The Java files of each table that both sides changed, and the others that they need."""
    if not any(each.edited for each in changes):
        return
    java = {c.path: c for c in changes if c.generated is not None and c.path.endswith(".java")}
    by_table = defaultdict(list)
    for change in java.values():
        by_table[change.table].append(change)
    for own in by_table.values():
        needs = dict.fromkeys(path for each in own for path in each.needs if path in java)
        others = [java[path] for path in needs]
        files = (*own, *others)
        if any(each.edited for each in files) and any(c.generated != c.base for c in files):
            yield own, others


def _merged_again(own: list[Change], others: list[Change]) -> Iterator[Change]:
    # Imported here: it loads tree-sitter, which most runs never need.
    from dbjavagenix_tui.changes.merge.arguments import Declared, at_risk, declared_in, merge_calls

    by_hand = "".join(each.disk or "" for each in own if each.edited)
    files = [
        each
        for each in (*own, *others)
        if each.edited or (each.generated != each.base and any(n in by_hand for n in _names(each)))
    ]
    if not files:
        return
    for each in files:
        refuse_too_large(each.path, each.disk if each.edited else None)
    base, mine, new = map(declared_in, zip(*(each.sides for each in files), strict=True))
    # Until a conflict is settled, its table waits, and no order is known.
    result = declared_in(each.result for each in files if each.status is not Status.CONFLICT)
    declared = Declared(base, mine, new, result)
    names = list(map(_names, files))
    for signatures in declared:
        # A class that is renamed is one class under both its names.
        for member, overloads in list(signatures.items()):
            same = next((each for each in names if member.owner in each), ())
            signatures |= {member._replace(owner=name): overloads for name in same}
    members = at_risk(base, mine, new)
    edited = {n for each, own in zip(files, names, strict=True) if each.edited for n in own}
    for change in own:
        is_own_text = change.settled is not None and change.side is None
        is_foreign = change.disk is not None and change.base is None
        if is_own_text or is_foreign or change.status is Status.DELETED:
            continue
        old, text, fresh = change.sides
        called = (each for each in members if change.edited or each.owner in edited)
        if any(_may_call(text, each) or _may_call(fresh, each) for each in called):
            sides = (old, text, fresh) if change.disk is not None else (fresh, fresh, fresh)
            known = declared if change.disk is not None else Declared(new, new, new, result)
            if merged := merge_calls(change.path, *sides, known, members):
                yield _with_result(change, merged)


def _names(change: Change) -> set[str]:
    """The old and the new name of the file's class."""
    return {PurePosixPath(path).stem for path in (change.base_from, change.path) if path}


def _may_call(text: str, member: Member) -> bool:
    call = rf"\b(new\s[\w.\s]*{re.escape(member.owner)}\b|this\s*\()"
    is_constructor = member.name == "new"
    return member.owner in text and bool(
        re.search(call, text) if is_constructor else member.name in text
    )


def _with_result(change: Change, merged: Merged) -> Change:
    text = merged.settled(change.side) if change.side else merged.text
    if change.disk is None:
        return replace(change, result=merged.mine)
    status = Status.UPDATE if text == change.generated and not change.edited else Status.MERGE
    if change.side:
        return replace(
            change, result=text, status=change.status if text == change.result else status
        )
    if merged.conflict:
        return replace(
            change, status=Status.CONFLICT, result=text, ticked=False, reason=merged.conflict
        )
    if text == change.disk and not change.moved_from:
        return replace(change, status=Status.UNCHANGED, result=text, ticked=False, reason="")
    ticked = change.ticked or change.status not in _WRITTEN
    return replace(change, status=status, result=text, ticked=ticked, reason="")
