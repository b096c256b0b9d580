"""Searches the hand-written code, as it will be after the write, for what the write removes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from dbjavagenix_tui.changes.model import Change, Plan, Renaming, Status
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.line_ends import plain
from dbjavagenix_tui.changes.storage.sources import is_too_large, source_bytes, source_paths, stem
from dbjavagenix_tui.changes.storage.store import base_text
from dbjavagenix_tui.changes.uses.in_java import java_uses, kotlin_uses
from dbjavagenix_tui.changes.uses.in_xml import xml_uses
from dbjavagenix_tui.changes.uses.losses import RETYPED, Losses, losses_of
from dbjavagenix_tui.java.syntax import WORD

_SUFFIXES = (".java", ".kt", ".xml")
_COMMENT = re.compile(r'(?<=[;,{])\s*//[^"]*$')


class _Source(NamedTuple):
    path: str
    text: str
    generated: str = ""
    """The part of it that is not the user's."""


def remaining_uses(plan: Plan) -> list[str]:
    """A sentence for each use, which starts with its file and line."""
    tables = {c.table for c in plan.changes if c.applies and c.disk is not None and not c.in_place}
    if not tables:
        return []
    changes: dict[str, list[Change]] = defaultdict(list)
    by_word: dict[str, set[str]] = defaultdict(set)
    renamings = {table: Renaming(table, table) for table in tables}
    renamings |= {each.table: each for each in plan.renamings}
    for change in (each for each in plan.changes if each.table in tables and not each.in_place):
        changes[change.table].append(change)
        table = renamings[change.table].old_table.rpartition(".")[2]
        for word in (stem(change.path), stem(change.moved_from or ""), table):
            by_word[word.casefold()].add(change.table)

    sources = []
    for source in _hand_written(plan, set(by_word)):
        if words := {word.casefold() for word in WORD.findall(source.text)} & by_word.keys():
            sources.append((source, words))
    named = {word for _, words in sources for word in words}

    @cache
    def losses(table: str) -> Losses:
        return losses_of(plan, renamings[table], changes[table], named)

    found: list[str] = []
    for (path, text, generated), words in sources:
        uses: dict[tuple[int, str], None] = {}
        for table in sorted({table for word in words for table in by_word[word]}):
            if not (lost := losses(table)):
                continue
            if path.endswith(".java"):
                uses |= dict.fromkeys(java_uses(text, lost, bool(generated)))
            else:
                uses |= dict.fromkeys(
                    (kotlin_uses if path.endswith(".kt") else xml_uses)(text, lost)
                )
        lines, theirs = text.split("\n"), "".join(generated.split()) if uses else ""
        found += (
            f"{path}:{line} {what}."
            for line, what in sorted(uses)
            if not (generated and _is_generated(lines[line - 1], what, theirs))
        )
    return found


def _is_generated(line: str, what: str, generated: str) -> bool:
    """A member's or a column's name can stand for something else in generated text."""
    is_sure = what.startswith("uses") and "the column" not in what and RETYPED not in what
    code = "".join(_COMMENT.sub("", line).split())
    return not is_sure and code.rstrip(",") in generated


def _hand_written(plan: Plan, wanted: set[str]) -> Iterator[_Source]:
    """A file outside the Plan counts only if it has a `wanted` word, so few bases are read."""
    planned = {path for each in plan.changes for path in (each.path, each.moved_from)}
    for change in plan.changes:
        text = change.result if change.applies else change.disk
        stays = change.status is Status.ORPHAN and change.released
        is_source = change.path.endswith(_SUFFIXES) and not is_too_large(text)
        if text and is_source and (change.edited or stays):
            path = change.path if change.applies else change.moved_from or change.path
            yield _Source(path, text, (change.generated if change.applies else change.base) or "")
    disk = Disk(plan.root, plan.overlay)
    for path in source_paths(plan.root, _SUFFIXES):
        data = None if path in planned else source_bytes(plan.root, path)
        # Names are nearly always ASCII, whatever the file's encoding.
        text = plain((data or b"").decode(errors="replace"))
        if not text or wanted.isdisjoint(WORD.findall(text.casefold())):
            continue
        if text != (base := base_text(disk, plan.stored, path) or ""):
            yield _Source(path, text, base)
