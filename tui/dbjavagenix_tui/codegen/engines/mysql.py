"""The types and the SQL of MySQL and MariaDB."""

import re

from msgspec import structs

from dbjavagenix_tui.codegen.engines.dialect import (
    ENUM,
    Dialect,
    as_text,
    bounded,
    by_name,
    has_zero_default,
    opaque,
    retypes_loosely,
)
from dbjavagenix_tui.codegen.java import types as java
from dbjavagenix_tui.codegen.java.types import Family, ValueType
from dbjavagenix_tui.schema.model import Column, Engine, SqlType

_TYPES = by_name(
    {
        "tinyint": bounded(java.INTEGER, -128, 127),
        "tinyint unsigned": bounded(java.INTEGER, 0, 255),
        "smallint": bounded(java.INTEGER, -(2**15), 2**15 - 1),
        "smallint unsigned": bounded(java.INTEGER, 0, 2**16 - 1),
        "mediumint": bounded(java.INTEGER, -(2**23), 2**23 - 1),
        "mediumint unsigned": bounded(java.INTEGER, 0, 2**24 - 1),
        "int": java.INTEGER,
        "int unsigned": bounded(java.LONG, 0, 2**32 - 1),
        "bigint": java.LONG,
        "bigint unsigned": bounded(java.BIG_INTEGER, 0, 2**64 - 1),
        "year": bounded(java.INTEGER, 1901, 2155),
        "decimal": java.BIG_DECIMAL,
        # The server widens a FLOAT before it compares, so no value sent would equal it.
        "float": structs.replace(java.FLOAT, equatable=False),
        "double": java.DOUBLE,
        "char, varchar, tinytext, text, mediumtext, longtext, set": java.TEXT,
        "inet4, inet6": java.STRING,
        "json": opaque(java.STRING),
        "date": java.DATE,
        "time": java.TIME,
        "datetime, timestamp": java.DATE_TIME,
        "uuid": as_text(java.UUID),
        "binary, varbinary, tinyblob, blob, mediumblob, longblob": java.BYTES,
        "enum": ENUM,
    }
)
_REPEATABLE = re.compile(r"'.*'|[-+]?[\d.]+|current_timestamp\(\d?\)", re.IGNORECASE)


def _type(sql: SqlType) -> ValueType | None:
    if sql.name in ("tinyint", "bit") and sql.length == 1:
        return java.BOOLEAN
    if sql.name == "bit":
        return bounded(java.LONG, 0, 2 ** min(sql.length or 64, 63) - 1)
    unsigned = _TYPES.get(f"{sql.name} unsigned") if sql.unsigned else None
    return unsigned or _TYPES.get(sql.name)


def _default(column: Column) -> str | None:
    """Only a constant or the time: an expression may read the row's other columns."""
    if has_zero_default(column):
        return None
    if bits := re.fullmatch("b'([01]+)'", column.default or ""):
        return str(int(bits[1], 2))
    return column.default if _REPEATABLE.fullmatch(column.default or "") else None


def _made(column: Column) -> str | None:
    """The functions that make keys, and read no other column."""
    default = column.default or ""
    made = r"\(?(?:uuid\(\)|uuid_short\(\)|uuid_to_bin\(uuid\(\)(?:, ?\w+)?\)|nextval\(.+\))\)?"
    return default if re.fullmatch(made, default, re.IGNORECASE) else None


DIALECT = Dialect(
    quotes="`",
    value_type=_type,
    text_families=frozenset({Family.UUID}),
    retypes=retypes_loosely,
    default_query=_default,
    last_identity=lambda column: "LAST_INSERT_ID()",
    generated_keys=True,
    returning=False,
    millis="ROUND(UNIX_TIMESTAMP(NOW(3)) * 1000)",
    empty_insert="() VALUES ()",
    default_keyword=True,
    on_conflict=False,
    position="INSTR({text}, {part})",
    made_query=_made,
    engine=Engine.MYSQL,
    second_digits=0,
)
