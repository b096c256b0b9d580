"""What differs between the databases: one record each, with its types and its SQL."""

import re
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
    enums: bool = True
    compared_as: dict[Family, str] = {}
    booleans: tuple[str, str] = ("0", "1")
    populated_query: str = ""
    """Asks whether the materialized view named by its parameter has been refreshed."""
    made_query: Callable[[Column], str | None] = lambda column: None
    """As `default_query`, for a default that is asked for only if the recipe says so."""
    engine: Engine | None = None

    def quote(self, name: str) -> str:
        mark = next((mark for mark in self.quotes if mark not in name), self.quotes[0])
        return f"{mark}{name.replace(mark, mark * 2)}{mark}"

    def identifier(self, name: str, table: bool = False) -> str:
        """Quoted only where it must be: tenant plugins and H2 do not know a name in quotes."""
        bare = self.engine is not None and not needs_quotes(self.engine, name, table)
        return name if bare else self.quote(name)

    def table_sql(self, table: Table) -> str:
        name = self.identifier(table.name, table=True)
        schema = "" if table.id == table.name else f"{self.identifier(table.schema, table=True)}."
        return schema + name


def text_literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def has_zero_default(column: Column) -> bool:
    """MySQL's date for "none", which no Java type can hold. Ports to SQLite have it too."""
    return column.default is not None and column.default.startswith("'0000-00-00")


def _by_name(types: dict[str, ValueType]) -> dict[str, ValueType]:
    return {name: value for names, value in types.items() for name in names.split(", ")}


def _as_text(value: ValueType) -> ValueType:
    return structs.replace(value, as_text=True)


def _bounded(value: ValueType, low: int, high: int) -> ValueType:
    return structs.replace(value, bounds=(low, high))


def _opaque(value: ValueType) -> ValueType:
    return structs.replace(value, equatable=False, sortable=False)


def _array_of(element: ValueType) -> ValueType:
    java_type = JavaType(f"{element.java.name}[]")
    return _opaque(ValueType(java_type, Family.ARRAY, as_text=True))


def _retypes_strictly(column: Family, wanted: Family) -> bool:
    if column is wanted or wanted is Family.TEXT:
        return column is not Family.BINARY or wanted is Family.BINARY
    return {column, wanted} <= java.NUMBERS or (column, wanted) == (Family.TEXT, Family.UUID)


def _retypes_loosely(column: Family, wanted: Family) -> bool:
    """Where a boolean is a number."""
    return _retypes_strictly(column, wanted) or {column, wanted} <= {Family.BOOLEAN, *java.NUMBERS}


_MYSQL_TYPES = _by_name(
    {
        "tinyint": _bounded(java.INTEGER, -128, 127),
        "tinyint unsigned": _bounded(java.INTEGER, 0, 255),
        "smallint": _bounded(java.INTEGER, -(2**15), 2**15 - 1),
        "smallint unsigned": _bounded(java.INTEGER, 0, 2**16 - 1),
        "mediumint": _bounded(java.INTEGER, -(2**23), 2**23 - 1),
        "mediumint unsigned": _bounded(java.INTEGER, 0, 2**24 - 1),
        "int": java.INTEGER,
        "int unsigned": _bounded(java.LONG, 0, 2**32 - 1),
        "bigint": java.LONG,
        "bigint unsigned": _bounded(java.BIG_INTEGER, 0, 2**64 - 1),
        "year": _bounded(java.INTEGER, 1901, 2155),
        "decimal": java.BIG_DECIMAL,
        # The server widens a FLOAT before it compares, so no value sent would equal it.
        "float": structs.replace(java.FLOAT, equatable=False),
        "double": java.DOUBLE,
        "char, varchar, tinytext, text, mediumtext, longtext, set": java.TEXT,
        "inet4, inet6": java.STRING,
        "json": _opaque(java.STRING),
        "date": java.DATE,
        "time": java.TIME,
        "datetime, timestamp": java.DATE_TIME,
        "uuid": _as_text(java.UUID),
        "binary, varbinary, tinyblob, blob, mediumblob, longblob": java.BYTES,
        "enum": ENUM,
    }
)
_MYSQL_REPEATABLE = re.compile(r"'.*'|[-+]?[\d.]+|current_timestamp\(\d?\)", re.IGNORECASE)


def _mysql_type(sql: SqlType) -> ValueType | None:
    if sql.name in ("tinyint", "bit") and sql.length == 1:
        return java.BOOLEAN
    if sql.name == "bit":
        return _bounded(java.LONG, 0, 2 ** min(sql.length or 64, 63) - 1)
    unsigned = _MYSQL_TYPES.get(f"{sql.name} unsigned") if sql.unsigned else None
    return unsigned or _MYSQL_TYPES.get(sql.name)


def _mysql_default(column: Column) -> str | None:
    """Only a constant or the time: an expression may read the row's other columns."""
    if has_zero_default(column):
        return None
    if bits := re.fullmatch("b'([01]+)'", column.default or ""):
        return str(int(bits[1], 2))
    return column.default if _MYSQL_REPEATABLE.fullmatch(column.default or "") else None


def _mysql_made(column: Column) -> str | None:
    """The functions that make keys, and read no other column."""
    default = column.default or ""
    made = r"\(?(?:uuid\(\)|uuid_short\(\)|uuid_to_bin\(uuid\(\)(?:, ?\w+)?\)|nextval\(.+\))\)?"
    return default if re.fullmatch(made, default, re.IGNORECASE) else None


_POSTGRESQL_TYPES = _by_name(
    {
        "bool": java.BOOLEAN,
        "int2": _bounded(java.INTEGER, -(2**15), 2**15 - 1),
        "int4": java.INTEGER,
        "int8": java.LONG,
        "numeric": java.BIG_DECIMAL,
        "float4": java.FLOAT,
        "float8": java.DOUBLE,
        "text, varchar, bpchar, name": java.TEXT,
        "citext": _as_text(java.TEXT),
        "date": java.DATE,
        "time": java.TIME,
        "timetz": _as_text(java.OFFSET_TIME),
        "timestamp": java.DATE_TIME,
        "timestamptz": java.OFFSET_DATE_TIME,
        "uuid": _as_text(java.UUID),
        "bytea": java.BYTES,
        "enum": ENUM,
        "json, xml, hstore": _opaque(_as_text(java.STRING)),
        "jsonb, inet, cidr, macaddr, macaddr8, interval, money, bit, varbit, char, ltree, "
        "int4range, int8range, numrange, daterange, tsrange, tstzrange, int4multirange, "
        "int8multirange, nummultirange, datemultirange, tsmultirange, tstzmultirange": _as_text(
            java.STRING
        ),
    }
)


def _postgresql_type(sql: SqlType) -> ValueType:
    if sql.element:
        element = _postgresql_type(sql.element)
        plain = element.writable and element.family not in (Family.BINARY, Family.ARRAY)
        return _array_of(element) if plain and sql.dimensions <= 1 else java.READ_ONLY_TEXT
    if sql.name == "bit" and sql.length == 1:
        return _as_text(java.BOOLEAN)
    return _POSTGRESQL_TYPES.get(sql.name, java.READ_ONLY_TEXT)


def _postgresql_default(column: Column) -> str | None:
    if column.sequence:
        return f"nextval({text_literal(column.sequence)})"
    return f"CAST({column.default} AS {column.type.raw})" if column.default else None


_SQLITE_TYPES = _by_name(
    {
        "boolean, bool, bit": java.BOOLEAN,
        "tinyint, smallint, mediumint, int, int2, int4, year": java.INTEGER,
        "decimal, numeric, number, money": _as_text(java.BIG_DECIMAL),
        "date": _as_text(java.DATE),
        "time": _as_text(java.TIME),
        "timetz, time with time zone": _as_text(java.OFFSET_TIME),
        "datetime, timestamp, timestamp without time zone": _as_text(java.DATE_TIME),
        "timestamptz, timestamp with time zone": _as_text(java.OFFSET_DATE_TIME),
        "uuid, guid, uniqueidentifier": _as_text(java.UUID),
        "binary, varbinary, bytea": java.BYTES,
        "json, jsonb, xml": _opaque(java.STRING),
    }
)
# For any other name SQLite looks for these pieces in it, in this order.
_SQLITE_AFFINITIES = (
    (re.compile("(?<!po)int(?!erval)"), java.LONG),
    (re.compile("char|clob|text"), java.TEXT),
    (re.compile("blob"), java.BYTES),
    (re.compile("real|floa|doub"), java.DOUBLE),
)


def _sqlite_type(sql: SqlType) -> ValueType:
    if sql.name == "tinyint" and sql.length == 1:
        return java.BOOLEAN
    if sql.name == "int" and sql.unsigned:
        return java.LONG
    by_affinity = (value for piece, value in _SQLITE_AFFINITIES if piece.search(sql.name))
    return _SQLITE_TYPES.get(sql.name) or next(by_affinity, java.TEXT)


DIALECTS = {
    Engine.MYSQL: Dialect(
        quotes="`",
        value_type=_mysql_type,
        text_families=frozenset({Family.UUID}),
        retypes=_retypes_loosely,
        default_query=_mysql_default,
        last_identity=lambda column: "LAST_INSERT_ID()",
        generated_keys=True,
        returning=False,
        empty_insert="() VALUES ()",
        default_keyword=True,
        on_conflict=False,
        position="INSTR({text}, {part})",
        made_query=_mysql_made,
        engine=Engine.MYSQL,
        second_digits=0,
    ),
    Engine.POSTGRESQL: Dialect(
        quotes='"',
        value_type=_postgresql_type,
        text_families=frozenset({Family.UUID}),
        retypes=_retypes_strictly,
        default_query=_postgresql_default,
        last_identity=lambda column: (
            f"currval({text_literal(column.sequence)})" if column.sequence else "lastval()"
        ),
        generated_keys=True,
        returning=True,
        empty_insert="DEFAULT VALUES",
        default_keyword=True,
        on_conflict=True,
        position="POSITION({part} IN {text})",
        engine=Engine.POSTGRESQL,
        second_digits=6,
        booleans=("FALSE", "TRUE"),
        populated_query="SELECT relispopulated FROM pg_class WHERE oid = CAST(? AS regclass)",
    ),
    Engine.SQLITE: Dialect(
        quotes='"`',
        value_type=_sqlite_type,
        text_families=frozenset({Family.UUID, *java.TEMPORALS}),
        # Any column holds any value, whatever it was declared as.
        retypes=lambda column, wanted: True,
        default_query=lambda column: column.default,
        last_identity=lambda column: "last_insert_rowid()",
        generated_keys=False,
        returning=True,
        empty_insert="DEFAULT VALUES",
        default_keyword=False,
        on_conflict=True,
        position="instr({text}, {part})",
        engine=Engine.SQLITE,
        second_digits=None,
        enums=False,
        # Other clients write a moment with a T, with .000, or as a date alone.
        compared_as={Family.DATE: "date", Family.TIME: "julianday", Family.TIMESTAMP: "julianday"},
    ),
}
