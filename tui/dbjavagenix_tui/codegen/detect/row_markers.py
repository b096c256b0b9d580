"""Suggests the columns that mark a row as deleted, or count its versions."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from dbjavagenix_tui.codegen.detect.suggestion import Suggestion, in_tables
from dbjavagenix_tui.codegen.java.naming import words_of
from dbjavagenix_tui.codegen.model import Entity, Notice
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, Options
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.schema.model import Column, Table, TableKind

_DELETED = "(?:logic(?:al)?|soft)?(?:deleted?|del|removed)"
_FLAG = re.compile(f"(?:is|has)?{_DELETED}(?:flag|status|state|mark|yn|ind)?")
_TIME = re.compile(f"{_DELETED}(?:at|on|time|date)|gmtdeleted?")
_VERSIONS = {"version", "lockversion", "rowversion", "revision", "optlock", "versionno"}
# Some schemas mark a deleted row with 2, or a live one with 1, and say so in the comment.
_LINK = r"\s*[-=:：]?\s*(?:代表|表示|为|means|is)?\s*"
_STATED_DELETED = re.compile(rf"(-?\d){_LINK}(?:已?删除|deleted)", re.IGNORECASE)
_STATED_LIVE = re.compile(
    rf"(\d){_LINK}(?:未删除?|存在|正常|有效|not deleted|live|active|normal)", re.I
)
_OPPOSITES = {"0": "1", "1": "0", "N": "Y", "n": "y", "false": "true", "F": "T", "no": "yes"}


@lru_cache(maxsize=65536)
def _plain(name: str) -> str:
    return "".join(words_of(name))


def _is_named_as_mark(column: Column) -> bool:
    return bool(_FLAG.fullmatch(_plain(column.name)) or _TIME.fullmatch(_plain(column.name)))


def _marks(column: Column) -> tuple[str, str] | None:
    """The values of a live and of a deleted row, if the column looks like it marks them."""
    if not _is_named_as_mark(column):
        return None
    name, type = _plain(column.name), column.type.name
    if "time" in type or "date" in type:
        return ("null", "now") if column.nullable else None
    if not _FLAG.fullmatch(name) or not re.search("int|bool|bit|char|num|dec|text|enum", type):
        return None
    default = re.sub(r"^b?'|'(::.*)?$", "", column.default or "")
    is_text = "char" in type or type in ("text", "enum")
    live = default if is_text and default in _OPPOSITES else "0"
    if stated := _STATED_LIVE.search(column.comment):
        live = stated[1]
    elif default not in ("", live, "false", "FALSE"):
        return None  # A new row would count as deleted.
    stated = _STATED_DELETED.search(column.comment)
    deleted = stated[1] if stated and stated[1] != live else _OPPOSITES.get(live, "0")
    labels = column.type.enum.labels if column.type.enum else (live, deleted)
    return (live, deleted) if {live, deleted} <= set(labels) else None


def soft_deletes(
    tables: Sequence[Table], options: Options, project: Project | None
) -> Iterator[Suggestion]:
    """`tables` are those that have no such column yet."""
    found = defaultdict(list)
    for table in tables:
        others = (each for each in table.columns if each.name not in table.primary_key)
        if marked := [(each.name, *marks) for each in others if (marks := _marks(each))]:
            # A flag beside a time of deletion is the one that queries test.
            found[min(marked, key=lambda each: each[1] == "null")].append(table.id)
    shown = project.persistence.soft_deletes if project else ""
    for rank, (name, live, deleted) in enumerate(sorted(found, key=lambda k: -len(found[k]))):
        ids = found[name, live, deleted]
        as_option = not (rank or options.soft_delete_column) and _only_in(tables, name, ids)
        values = {
            "soft_delete_column": name,
            "soft_delete_live": live,
            "soft_delete_deleted": deleted,
        }
        own = {name: ColumnOverride(live=live, deleted=deleted)}
        yield Suggestion(
            f"Soft-delete by {name}: {live} is live, {deleted} is deleted",
            dict(values) if as_option else {},
            f"soft-delete:{name}:{deleted}",
            f"in {in_tables(ids)}" + (f"; {shown} soft-deletes too" if shown else ""),
            tables={} if as_option else dict.fromkeys(ids, own),
        )


def hard_deletes(entities: Sequence[Entity], project: Project | None) -> Iterator[Notice]:
    """Warns where DELETE removes a row that the project's own code would mark."""
    shown = project.persistence.soft_deletes if project else ""
    for entity in entities if shown else ():
        marks = (each.name for each in entity.table.columns if _is_named_as_mark(each))
        if entity.can_delete and not entity.soft_delete and (name := next(marks, None)):
            message = f"DELETE removes its rows although it has {name}, and {shown} soft-deletes."
            yield Notice(entity.table.id, message)


def versions(tables: Sequence[Table], options: Options) -> Iterator[Suggestion]:
    """`tables` are those that have no such column yet."""
    found = defaultdict(list)
    for table in tables:
        counters = (each.name for each in table.columns if _counts_versions(table, each))
        if name := next(counters, None):
            found[name].append(table.id)
    for rank, name in enumerate(sorted(found, key=lambda each: -len(found[each]))):
        as_option = not (rank or options.version_column) and _only_in(tables, name, found[name])
        yield Suggestion(
            f"Lock optimistically by {name}",
            {"version_column": name} if as_option else {},
            f"version:{name}",
            f"in {in_tables(found[name])}",
            tables={}
            if as_option
            else {t: {name: ColumnOverride(version=True)} for t in found[name]},
        )


def _counts_versions(table: Table, column: Column) -> bool:
    """One in a key or a unique index numbers the editions of a document, and is no lock."""
    if _plain(column.name) not in _VERSIONS or table.kind is not TableKind.TABLE:
        return False
    unique = (table.primary_key, *(index.columns for index in table.indexes if index.unique))
    keys = (*unique, *(key.columns for key in table.foreign_keys))
    whole = re.search(r"(?<!po|ny)int(?!erval)", column.type.name) and not column.generated
    return bool(whole) and not any(column.name in key for key in keys)


def _only_in(tables: Sequence[Table], name: str, ids: Sequence[str]) -> bool:
    """Whether an option, which holds for each table with that column, reaches no other table."""
    wanted = set(ids)
    others = (table for table in tables if table.id not in wanted)
    return all(each.name.lower() != name.lower() for table in others for each in table.columns)
