"""The types and the SQL of H2, which is much like PostgreSQL's."""

from msgspec import structs

from dbjavagenix_tui.codegen.engines import postgresql
from dbjavagenix_tui.codegen.engines.dialect import (
    ENUM,
    array_of,
    as_text,
    bounded,
    by_name,
    opaque,
)
from dbjavagenix_tui.codegen.java import types as java
from dbjavagenix_tui.codegen.java.types import Family, ValueType
from dbjavagenix_tui.schema.model import Engine, SqlType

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


DIALECT = structs.replace(
    postgresql.DIALECT,
    engine=Engine.H2,
    value_type=_type,
    last_identity=lambda column: "",
    returning=False,
    on_conflict=False,
    populated_query="",
)
