"""The types and the SQL of H2."""

from dbjavagenix_tui.codegen.engines.dialect import (
    ENUM,
    Dialect,
    array_of,
    as_text,
    bounded,
    by_name,
    opaque,
    retypes_strictly,
)
from dbjavagenix_tui.codegen.java import types as java
from dbjavagenix_tui.codegen.java.types import Family, ValueType
from dbjavagenix_tui.schema.model import Column, Engine, SqlType

_TYPES = by_name(
    {
        "boolean": java.BOOLEAN,
        "tinyint": bounded(java.INTEGER, -128, 127),
        "smallint": bounded(java.INTEGER, -(2**15), 2**15 - 1),
        "int": java.INTEGER,
        "bigint": java.LONG,
        "numeric, decfloat": java.BIG_DECIMAL,
        "real": java.FLOAT,
        "double": java.DOUBLE,
        "char, varchar, varchar_ignorecase, clob": java.TEXT,
        "binary, varbinary, blob": java.BYTES,
        "date": java.DATE,
        "time": java.TIME,
        "timetz": as_text(java.OFFSET_TIME),
        "timestamp": java.DATE_TIME,
        "timestamptz": java.OFFSET_DATE_TIME,
        "uuid": as_text(java.UUID),
        "enum": ENUM,
        "json": opaque(as_text(java.STRING)),
        "interval, geometry": opaque(java.STRING),
    }
)


def _type(sql: SqlType) -> ValueType | None:
    if not sql.element:
        return _TYPES.get(sql.name)
    element = _TYPES.get(sql.element.name)
    plain = element and not element.as_text and element.family is not Family.BINARY
    return array_of(element) if element and plain else java.READ_ONLY_TEXT


def _default(column: Column) -> str | None:
    return f"CAST({column.default} AS {column.type.raw})" if column.default else None


DIALECT = Dialect(
    quotes='"',
    value_type=_type,
    text_families=frozenset({Family.UUID}),
    retypes=retypes_strictly,
    default_query=_default,
    last_identity=lambda column: "",
    generated_keys=True,
    returning=False,
    empty_insert="DEFAULT VALUES",
    default_keyword=True,
    on_conflict=False,
    position="POSITION({part} IN {text})",
    engine=Engine.H2,
    second_digits=6,
    booleans=("FALSE", "TRUE"),
    millis="CAST(EXTRACT(EPOCH FROM CURRENT_TIMESTAMP) * 1000 AS BIGINT)",
)
