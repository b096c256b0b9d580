"""The types and the SQL of PostgreSQL."""

from dbjavagenix_tui.codegen.engines.dialect import (
    ENUM,
    Dialect,
    array_of,
    as_text,
    bounded,
    by_name,
    opaque,
    retypes_strictly,
    text_literal,
)
from dbjavagenix_tui.codegen.java import types as java
from dbjavagenix_tui.codegen.java.types import Family, ValueType
from dbjavagenix_tui.schema.model import Column, Engine, SqlType

_TYPES = by_name(
    {
        "bool": java.BOOLEAN,
        "int2": bounded(java.INTEGER, -(2**15), 2**15 - 1),
        "int4": java.INTEGER,
        "int8": java.LONG,
        "numeric": java.BIG_DECIMAL,
        "float4": java.FLOAT,
        "float8": java.DOUBLE,
        "text, varchar, bpchar, name": java.TEXT,
        "citext": as_text(java.TEXT),
        "date": java.DATE,
        "time": java.TIME,
        "timetz": as_text(java.OFFSET_TIME),
        "timestamp": java.DATE_TIME,
        "timestamptz": java.OFFSET_DATE_TIME,
        "uuid": as_text(java.UUID),
        "bytea": java.BYTES,
        "enum": ENUM,
        "json, xml, hstore": opaque(as_text(java.STRING)),
        "jsonb, inet, cidr, macaddr, macaddr8, interval, money, bit, varbit, char, ltree, "
        "int4range, int8range, numrange, daterange, tsrange, tstzrange, int4multirange, "
        "int8multirange, nummultirange, datemultirange, tsmultirange, tstzmultirange": as_text(
            java.STRING
        ),
    }
)


def _type(sql: SqlType) -> ValueType:
    if sql.element:
        element = _type(sql.element)
        plain = element.writable and element.family not in (Family.BINARY, Family.ARRAY)
        return array_of(element) if plain and sql.dimensions <= 1 else java.READ_ONLY_TEXT
    if sql.name == "bit" and sql.length == 1:
        return as_text(java.BOOLEAN)
    return _TYPES.get(sql.name, java.READ_ONLY_TEXT)


def _default(column: Column) -> str | None:
    if column.sequence:
        return f"nextval({text_literal(column.sequence)})"
    return f"CAST({column.default} AS {column.type.raw})" if column.default else None


DIALECT = Dialect(
    quotes='"',
    value_type=_type,
    text_families=frozenset({Family.UUID}),
    retypes=retypes_strictly,
    default_query=_default,
    last_identity=lambda column: (
        f"currval({text_literal(column.sequence)})" if column.sequence else "lastval()"
    ),
    generated_keys=True,
    returning=True,
    millis="CAST(EXTRACT(EPOCH FROM CURRENT_TIMESTAMP) * 1000 AS BIGINT)",
    empty_insert="DEFAULT VALUES",
    default_keyword=True,
    on_conflict=True,
    position="POSITION({part} IN {text})",
    engine=Engine.POSTGRESQL,
    second_digits=6,
    booleans=("FALSE", "TRUE"),
    populated_query="SELECT relispopulated FROM pg_class WHERE oid = CAST(? AS regclass)",
)
