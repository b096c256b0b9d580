"""The columns that mark a row as deleted, or count its versions."""

import re
from collections.abc import Sequence

from msgspec import Struct

from dbjavagenix_tui.codegen.engines.dialect import Dialect, text_literal
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java.escaping import java_string
from dbjavagenix_tui.codegen.java.types import Family
from dbjavagenix_tui.codegen.mapping.columns import MappedColumn, Warn
from dbjavagenix_tui.codegen.mapping.matching import match_name
from dbjavagenix_tui.codegen.mapping.server_values import java_for
from dbjavagenix_tui.codegen.mapping.tables import MappedTable, Setup
from dbjavagenix_tui.codegen.model import JavaEnum, Literal, Property, SoftDelete, Version
from dbjavagenix_tui.codegen.recipe.file import recipe_key
from dbjavagenix_tui.codegen.recipe.model import Options, SetBy
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe
from dbjavagenix_tui.schema.model import Table

_NUMBERS = {
    "Byte": "(byte) {}",
    "Short": "(short) {}",
    "Integer": "{}",
    "Long": "{}L",
    "BigInteger": "BigInteger.valueOf({})",
    "BigDecimal": "BigDecimal.valueOf({})",
}
_TRUTHS = {"0": False, "false": False, "1": True, "true": True}
_FIXES = {
    Family.BOOLEAN: "Use true or false.",
    Family.INTEGER: "Use a whole number. A deleted row can also take its key, or in a bigint now.",
    Family.DECIMAL: "Use a whole number.",
    Family.ENUM: "Use one of its labels.",
    Family.TIMESTAMP: "Use null for live rows and now for deleted ones.",
    Family.DATE: "Use null for live rows and now for deleted ones.",
}
KEY_MARKS = ("Integer", "Long")
VERSION_TYPES = ("Short", "Integer", "Long")


class Marks(Struct, frozen=True):
    """A soft-delete column, with its values as the recipe or the project's settings give them."""

    column: str
    live: str
    deleted: str
    key: str = "options.soft_delete_"
    """What stands before `live` and `deleted` in their keys. Empty if the library has them."""


def marks_of(setup: Setup, mapped: MappedTable, others: Sequence[MappedColumn]) -> Marks | None:
    """The column's own settings, else the option, else what the flavor's library does anyway."""
    for each in others:
        name, live, deleted = each.column.name, each.choices.live, each.choices.deleted
        if live is not None and deleted is not None:
            return Marks(
                name, live, deleted, recipe_key("table", mapped.table.id, "columns", name) + "."
            )
    options = setup.options
    names = (each.column.name for each in others)
    if options.soft_delete_column and (found := match_name(options.soft_delete_column, names)):
        return Marks(found, options.soft_delete_live, options.soft_delete_deleted)
    for each in others:
        field = (mapped.inherited or {}).get(each.column.name)
        if values := FLAVORS[mapped.flavor].logic_delete(setup.platform, each.name, field):
            return Marks(each.column.name, *values, key="")
    return None


def version_column(options: Options, others: Sequence[MappedColumn], warn: Warn) -> str | None:
    free = {each.column.name: each for each in others if each.choices.version is not False}
    name = next((name for name, each in free.items() if each.choices.version), None)
    if name is None and options.version_column:
        name = match_name(options.version_column, free)
    if name and free[name].value.java.name not in VERSION_TYPES:
        warn(f"Column {name} is no whole number, so it does not count versions.")
        return None
    return name


def soft_delete(
    dialect: Dialect,
    options: Options,
    table: Table,
    mapped: MappedColumn,
    marker: Property,
    enum: JavaEnum | None,
    key: Sequence[Property],
    marks: Marks | None = None,
) -> SoftDelete:
    """Without `marks`, the values are those of the options."""
    column = mapped.column
    marks = marks or Marks(column.name, options.soft_delete_live, options.soft_delete_deleted)
    literals = []
    for state, value in (("live", marks.live), ("deleted", marks.deleted)):
        varying = _varying(dialect, marker, key, value) if state == "deleted" else None
        literal = varying or _literal(dialect, mapped, enum, value)
        if literal is None and not marks.key and state == "deleted":
            literal = Literal(value, "null")  # Any SQL, which the library alone uses.
        if literal is None:
            problem = (
                f'is "{value}", which {table.id}.{column.name} ({column.type.raw}) cannot hold'
            )
            fix = _FIXES.get(mapped.value.family, "Choose another column.")
            if not marks.key:
                fix = "Give that column its own live and deleted values in the recipe."
            raise bad_recipe(marks.key + state if marks.key else "A live row's mark", problem, fix)
        literals.append(literal)
    return SoftDelete(marker, *literals)


def _varying(
    dialect: Dialect, marker: Property, key: Sequence[Property], value: str
) -> Literal | None:
    """A number that differs between deleted rows, so that they can share a unique value."""
    wide = marker.java_type == "Long"
    if value == "now" and wide:
        return Literal(dialect.millis, "System.currentTimeMillis()")
    if value == "key" and len(key) == 1 and {marker.java_type, key[0].java_type} <= {*KEY_MARKS}:
        number = f"get{key[0].accessor}()"
        cast = "" if marker.type == key[0].type else ".longValue()" if wide else ".intValue()"
        return Literal(key[0].sql, number + cast, of_row=True)
    return None


def _literal(
    dialect: Dialect, mapped: MappedColumn, enum: JavaEnum | None, value: str
) -> Literal | None:
    family, java = mapped.value.family, mapped.value.java.name
    word = value.lower()
    if word == "null":
        return Literal("NULL", "null") if mapped.column.nullable else None
    if word == "now" and family in (Family.TIMESTAMP, Family.DATE):
        sql = "CURRENT_DATE" if family is Family.DATE else "CURRENT_TIMESTAMP"
        return Literal(sql, java_for(SetBy.CLOCK, java, None) or "null")
    if family is Family.BOOLEAN and word in _TRUTHS:
        truth = _TRUTHS[word]
        sql = f"'{truth:d}'" if mapped.value.as_text else dialect.booleans[truth]
        return Literal(sql, str(truth).lower())
    if java in _NUMBERS and (re.fullmatch(r"-?[0-9]{1,9}", value) or word in _TRUTHS):
        number = int(_TRUTHS.get(word, value))
        return Literal(str(number), _NUMBERS[java].format(number))
    if enum and family is Family.ENUM:
        names = [f"{enum.type}.{each.name}" for each in enum.constants if each.label == value]
        return Literal(text_literal(value), names[0]) if names else None
    return Literal(text_literal(value), java_string(value)) if family is Family.TEXT else None


def version(counter: Property) -> Version:
    return Version(counter, _NUMBERS[counter.type.name].format(0))
