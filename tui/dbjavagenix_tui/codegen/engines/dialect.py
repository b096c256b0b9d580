"""What differs between the databases, and the pieces that their records are made of."""

from collections.abc import Callable

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.engines.sql_words import needs_quotes
from dbjavagenix_tui.codegen.java import types as java
from dbjavagenix_tui.codegen.java.types import Family, ValueType
from dbjavagenix_tui.codegen.model import JavaType
from dbjavagenix_tui.schema.model import Column, Engine, SqlType, Table

# Stands in until the enum's class is named.
ENUM = ValueType(JavaType("Enum"), Family.ENUM, as_text=True)


class Dialect(Struct, frozen=True, kw_only=True):
    engine: Engine
    quotes: str
    """What can stand around a name, the usual one first."""
    value_type: Callable[[SqlType], ValueType | None]
    """None for a type that cannot even be read as text."""
    text_families: frozenset[Family]
    """What the driver cannot bind faithfully."""
    retypes: Callable[[Family, Family], bool]
    """Whether a column of the first family can be given a Java type of the second."""
    default_query: Callable[[Column], str | None]
    """SQL for what the column would get by default, if that can be asked beforehand."""
    last_identity: Callable[[Column], str]
    """SQL for the number that an insert has just given. Empty if only the insert can tell."""
    generated_keys: bool
    """Whether every version of the driver returns them."""
    returning: bool
    empty_insert: str
    default_keyword: bool
    """Whether `DEFAULT` can stand among an insert's values."""
    on_conflict: bool
    """Whether an upsert is written with ON CONFLICT."""
    position: str
    """SQL for the place of `{part}` in `{text}`."""
    second_digits: int | None
    """How many decimals of a second a time keeps unless its column says. None for all."""
    millis: str
    """SQL for the milliseconds since 1970."""
    compared_as: dict[Family, str] = {}
    booleans: tuple[str, str] = ("0", "1")
    populated_query: str = ""
    """Asks whether the materialized view named by its parameter has been refreshed."""
    made_query: Callable[[Column], str | None] = lambda column: None
    """As `default_query`, for a default that is asked for only if the recipe says so."""

    def family_of(self, column: Column) -> Family | None:
        value = self.value_type(column.type)
        return value.family if value else None

    def quote(self, name: str) -> str:
        mark = next((mark for mark in self.quotes if mark not in name), self.quotes[0])
        return f"{mark}{name.replace(mark, mark * 2)}{mark}"

    def identifier(self, name: str, table: bool = False) -> str:
        """Quoted only where it must be: tenant plugins and H2 do not know a name in quotes."""
        if needs_quotes(self.engine, name, table):
            return self.quote(name)
        return name.lower() if self.engine is Engine.H2 else name  # H2 folds it to capitals again.

    def alias(self, name: str, table: bool = False) -> str:
        """For a name that we make up, whose letter case does not matter."""
        return self.identifier(name.upper() if self.engine is Engine.H2 else name, table)

    def table_sql(self, table: Table) -> str:
        name = self.identifier(table.name, table=True)
        schema = "" if table.id == table.name else f"{self.identifier(table.schema, table=True)}."
        return schema + name


def text_literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def has_zero_default(column: Column) -> bool:
    """MySQL's date for "none", which no Java type can hold. Ports to SQLite have it too."""
    return column.default is not None and column.default.startswith("'0000-00-00")


def by_name(types: dict[str, ValueType]) -> dict[str, ValueType]:
    return {name: value for names, value in types.items() for name in names.split(", ")}


def as_text(value: ValueType) -> ValueType:
    return structs.replace(value, as_text=True)


def bounded(value: ValueType, low: int, high: int) -> ValueType:
    return structs.replace(value, bounds=(low, high))


def opaque(value: ValueType) -> ValueType:
    return structs.replace(value, equatable=False, sortable=False)


def array_of(element: ValueType) -> ValueType:
    java_type = JavaType(f"{element.java.name}[]")
    return opaque(ValueType(java_type, Family.ARRAY, as_text=True))


def retypes_strictly(column: Family, wanted: Family) -> bool:
    if column is wanted or wanted is Family.TEXT:
        return column is not Family.BINARY or wanted is Family.BINARY
    return {column, wanted} <= java.NUMBERS or (column, wanted) == (Family.TEXT, Family.UUID)


def retypes_loosely(column: Family, wanted: Family) -> bool:
    """Where a boolean is a number."""
    return retypes_strictly(column, wanted) or {column, wanted} <= {Family.BOOLEAN, *java.NUMBERS}
