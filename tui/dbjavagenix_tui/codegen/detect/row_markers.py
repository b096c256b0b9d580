"""Suggests the columns that mark a row as deleted, or count its versions."""

import re
from collections.abc import Callable, Iterator, Sequence

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.detect.sightings import Sighting, Written
from dbjavagenix_tui.codegen.java.naming import plain_name
from dbjavagenix_tui.codegen.mapping.column_meanings import flags_deleted, marks_deleted
from dbjavagenix_tui.codegen.mapping.row_markers import KEY_MARKS, VERSION_TYPES
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model import Entity, EntityMapping, Notice, Operation
from dbjavagenix_tui.codegen.model.suggestion import Treatment
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, TableOverride
from dbjavagenix_tui.schema.model import Column, Table, TableKind

_LOCKS = {"lockversion", "rowversion", "optlock"}
_COUNTERS = {"version", "revision", "versionno"}
_DELETES = {Operation.DELETE, Operation.DELETE_MANY}
_UPDATES = {Operation.UPDATE, Operation.PATCH}
# Some schemas mark a deleted row with 2, or a live one with 1, and say so in the comment.
_LINK = r"\s*[-=:：]?\s*(?:代表|表示|为|means|is)?\s*"
_STATED_DELETED = re.compile(rf"(-?\d){_LINK}(?:已?删除|deleted)", re.IGNORECASE)
_STATED_LIVE = re.compile(
    rf"(\d){_LINK}(?:未删除?|存在|正常|有效|not deleted|live|active|normal)", re.I
)
_OPPOSITES = {"0": "1", "1": "0", "N": "Y", "n": "y", "false": "true", "F": "T", "no": "yes"}


def _marks(column: Column) -> tuple[str, str] | None:
    """The values of a live and of a deleted row, if the column looks like it marks them."""
    if not marks_deleted(column.name):
        return None
    name, type = column.name, column.type.name
    if "time" in type or "date" in type:
        return ("null", "now") if column.nullable else None
    if not flags_deleted(name) or not re.search("int|bool|bit|char|num|dec|text|enum", type):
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
    mappings: Mappings, written: Written, is_common: Callable[[str], bool]
) -> Iterator[Sighting]:
    shown = mappings.soft_deleting_source
    for table, entity in mappings.entities.items():
        others = (each.column for each in mappings.tables[table].columns)
        marked = [
            (each.name, *marks)
            for each in (() if entity.soft_delete else others)
            if each.name not in entity.table.primary_key and (marks := _marks(each))
        ]
        if not marked:
            continue
        # A flag beside a time of deletion is the one that queries test.
        name, live, deleted = min(
            marked, key=lambda each: (_may_be_data(each[0]), each[1] == "null")
        )
        deleted = _mark_in_unique_key(entity, name) if (live, deleted) == ("0", "1") else deleted
        is_sure = not _may_be_data(name) or is_common(name)
        removes = entity.can_delete and _serves(entity, _DELETES)
        yield Sighting(
            f"soft-delete:{name}:{deleted}",
            f"Soft-delete by {name}: {live} is live, {deleted} is deleted",
            table,
            TableOverride(columns={name: ColumnOverride(live=live, deleted=deleted)}),
            treatment := _treatment(is_sure, table in written, removes),
            "its code removes rows for good"
            if treatment is Treatment.ASKED
            else f"{shown} soft-deletes too" * bool(shown),
        )


def _mark_in_unique_key(entity: EntityMapping, name: str) -> str:
    """With 1, only one deleted row could have each unique value. A true flag has no choice."""
    marker = next(each for each in entity.properties if each.column.name == name)
    is_unique = any(name in columns for columns in entity.table.unique_columns)
    is_flag = re.search("tiny|small|int2|bit", marker.column.type.name) or any(
        name in each.condition for each in entity.table.checks
    )
    if not is_unique or is_flag or marker.java_type not in KEY_MARKS:
        return "1"
    if len(entity.key) == 1 and entity.key[0].java_type in ("Integer", marker.java_type):
        return "key"
    return "now" if marker.java_type == "Long" else "1"


def _may_be_data(column: str) -> bool:
    """An exhibit is removed from a room, and its row still counts."""
    return "removed" in plain_name(column)


def versions(
    mappings: Mappings, written: Written, is_common: Callable[[str], bool]
) -> Iterator[Sighting]:
    for table, entity in mappings.entities.items():
        counters = (
            each.column
            for each in (() if entity.version else mappings.tables[table].columns)
            if plain_name(each.column.name) in _LOCKS | _COUNTERS
            if each.choices.version is None and each.value.java.name in VERSION_TYPES
        )
        column = next((each for each in counters if _counts_versions(entity.table, each)), None)
        if column is None:
            continue
        name, word = column.name, plain_name(column.name)
        is_sure = word in _LOCKS or (word == "version" and column.default is not None)
        overwrites = entity.can_update and _serves(entity, _UPDATES)
        yield Sighting(
            f"version:{name}",
            f"Lock optimistically by {name}",
            table,
            TableOverride(columns={name: ColumnOverride(version=True)}),
            treatment := _treatment(is_sure or is_common(name), table in written, overwrites),
            "its code lets one update overwrite another" * (treatment is Treatment.ASKED),
        )


def _counts_versions(table: Table, column: Column) -> bool:
    """One in a key or a unique index numbers the editions of a document, and is no lock."""
    keys = (table.primary_key, *table.unique_columns, table.foreign_key_columns)
    is_free = not column.generated and not any(column.name in key for key in keys)
    return table.kind is TableKind.TABLE and is_free


def _serves(entity: EntityMapping, operations: set[Operation]) -> bool:
    return Layer.SERVICE in entity.layers and not operations.isdisjoint(entity.wanted)


def _treatment(is_sure: bool, has_code: bool, loses_data: bool) -> Treatment:
    if not is_sure:
        return Treatment.OPTIONAL
    if not has_code:
        return Treatment.APPLIED
    return Treatment.ASKED if loses_data else Treatment.OFFERED


def hard_deletes(entities: Sequence[Entity], shown: str) -> Iterator[Notice]:
    """Warns where DELETE removes a row that the project's own file `shown` would mark."""
    for entity in entities if shown else ():
        marks = (each.name for each in entity.table.columns if marks_deleted(each.name))
        if entity.can_delete and not entity.soft_delete and (name := next(marks, None)):
            message = f"DELETE removes its rows although it has {name}, and {shown} soft-deletes."
            yield Notice(entity.table.id, message)
