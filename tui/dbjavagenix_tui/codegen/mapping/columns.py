"""Which of a table's columns Java gets, under which names and with which types."""

from collections.abc import Callable, Collection
from functools import lru_cache

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.api.checks import listed_labels
from dbjavagenix_tui.codegen.engines.dialect import ENUM, has_zero_default
from dbjavagenix_tui.codegen.engines.dialects import DIALECTS
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java import types as java_types
from dbjavagenix_tui.codegen.java.escaping import is_plain_text
from dbjavagenix_tui.codegen.java.types import Family, JavaType, ValueType
from dbjavagenix_tui.codegen.mapping.matching import table_by_id
from dbjavagenix_tui.codegen.mapping.overrides import ColumnChoices, Retype
from dbjavagenix_tui.codegen.recipe.file import recipe_key
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe
from dbjavagenix_tui.schema.model import (
    Column,
    Engine,
    EnumType,
    Generation,
    Schema,
    SqlType,
    Table,
    TableKind,
)

_LOCAL_TIMES = (java_types.DATE.java, java_types.TIME.java, java_types.DATE_TIME.java)
_UNSIGNED_ID = structs.replace(java_types.LONG, bounds=(0, 2**63 - 1))

# An enum's constants are made in one method of at most 64 KB, with 27 bytes for each.
MAX_CONSTANTS = 2400

Warn = Callable[[str], None]


class MappedColumn(Struct):
    """A column with its Java type and name, before the rest of its Property is decided."""

    column: Column
    value: ValueType
    choices: ColumnChoices
    secret: bool
    name: str = ""


def map_columns(
    schema: Schema,
    table: Table,
    choices: list[ColumnChoices],
    adapt: Callable[[Column, ValueType], ValueType],
    warn: Warn,
    date_type: str = "",
) -> list[MappedColumn]:
    mapped = []
    for declared, chosen in zip(table.columns, choices, strict=True):
        column = _as_enum(schema.engine, table, declared, warn) if chosen.enum else declared
        value = _usual_type(schema.engine, column.type) if column is declared else ENUM
        value = None if chosen.omit else value
        if value is None or not column.name or not is_plain_text(column.name):
            if not chosen.omit:
                cause = (
                    "its name cannot be written" if value else f"{column.type.raw} has no Java type"
                )
                warn(f"Column {column.name} is left out: {cause}.")
            continue
        if not chosen.type and _is_too_large_enum(column, value):
            warn(f"Column {column.name} is a String: javac cannot compile an enum that large.")
            text = JavaType("String[]" if value.family is Family.ARRAY else "String")
            family = Family.TEXT if value.family is Family.ENUM else value.family
            value = structs.replace(value, java=text, family=family)
        if value.java is java_types.BIG_INTEGER.java and _is_numbered(schema, table, column, set()):
            value = _UNSIGNED_ID
        if retype := chosen.type or _as_date_type(value, date_type):
            value = _retyped(schema.engine, table, column, value, retype)
        if value.java in _LOCAL_TIMES and _is_misread(schema, column):
            value = structs.replace(value, as_text=True)
        value = adapt(column, value)
        if not value.writable and column.type.name != "tsvector" and table.kind is TableKind.TABLE:
            warn(
                f"Column {column.name} is read-only text: {column.type.raw} has no Java type."
                " To write it as text, set its type to String."
            )
        mapped.append(MappedColumn(column, value, chosen, bool(chosen.secret)))
    return mapped


@lru_cache(maxsize=4096)
def _usual_type(engine: Engine, sql: SqlType) -> ValueType | None:
    return DIALECTS[engine].value_type(sql)


def _as_enum(engine: Engine, table: Table, column: Column, warn: Warn) -> Column:
    labels = listed_labels(table, column, engine)
    if not labels:
        warn(f"Column {column.name} gets no enum, as no CHECK lists its values.")
        return column
    return structs.replace(column, type=structs.replace(column.type, enum=EnumType(labels)))


def _as_date_type(value: ValueType, date_type: str) -> Retype | None:
    applies = date_type and value.java == java_types.DATE_TIME.java
    return Retype(java_types.OVERRIDE_TYPES[date_type], "options.date_type") if applies else None


def _is_too_large_enum(column: Column, value: ValueType) -> bool:
    enum = (column.type.element or column.type).enum
    is_enum = value.family in (Family.ENUM, Family.ARRAY)
    return is_enum and enum is not None and len(enum.labels) > MAX_CONSTANTS


def _is_misread(schema: Schema, column: Column) -> bool:
    """MySQL's driver refuses a zero date, and drops fractions of a second on MariaDB 10."""
    return has_zero_default(column) or bool(column.type.precision and schema.mariadb)


def _is_numbered(schema: Schema, table: Table, column: Column, seen: set[tuple[str, str]]) -> bool:
    """Whether it is an auto-increment column, or refers to one: its values then fit a Long."""
    if column.generation is Generation.IDENTITY:
        return True
    seen.add((table.id, column.name))
    return any(
        _is_numbered(schema, target, referred, seen)
        for key in table.foreign_keys
        if column.name in key.columns and (target := table_by_id(schema, key.target))
        for referred in target.columns
        if (column.name, referred.name) in zip(key.columns, key.target_columns, strict=False)
        and (target.id, referred.name) not in seen
    )


def _retyped(
    engine: Engine, table: Table, column: Column, usual: ValueType, retype: Retype
) -> ValueType:
    dialect, wanted = DIALECTS[engine], retype.value
    if wanted.java == usual.java:
        # The user vouches that the database takes text for a type which is unknown here.
        return usual if usual.writable else structs.replace(usual, writable=True, as_text=True)
    sixteen_bytes = usual.family is Family.BINARY and column.type.length == 16
    if wanted.family is Family.UUID and sixteen_bytes and engine is Engine.MYSQL:
        return structs.replace(wanted, as_bytes=True)
    if not dialect.retypes(usual.family, wanted.family):
        problem = f"makes a {wanted.java} of {table.id}.{column.name}, which is {column.type.raw}"
        fitting = [
            name
            for name, value in java_types.OVERRIDE_TYPES.items()
            if dialect.retypes(usual.family, value.family)
        ]
        raise bad_recipe(retype.key, problem, f"Choose from {', '.join(fitting)}.")
    from_text = wanted.family is Family.TEXT or (usual.as_text and usual.family is wanted.family)
    return structs.replace(
        wanted,
        as_text=from_text or wanted.family in dialect.text_families,
        equatable=usual.equatable and wanted.equatable,
        sortable=usual.sortable and wanted.sortable,
        bounds=usual.bounds if wanted.family is Family.INTEGER else None,
    )


def name_columns(
    table: Table, mapped: list[MappedColumn], established: Collection[str]
) -> dict[str, str]:
    """Names them in place. Returns the names that had to differ from the usual, by column.

    Names from the recipe come first, then columns that were written before, then table order.
    """
    taken = naming.Names()
    renamed = {}
    for each in sorted(
        mapped, key=lambda m: (not m.choices.name, m.column.name not in established)
    ):
        column, chosen = each.column.name, each.choices.name
        if chosen and chosen in taken:
            key = recipe_key("table", table.id, "columns", column, "name")
            raise bad_recipe(key, f"gives a second property {chosen}", "Choose another name.")
        usual = chosen or naming.property_name(column)
        each.name = taken.claim(usual)
        if each.name != usual:
            renamed[column] = each.name
    return renamed
