"""The types and the SQL of SQLite."""

import re

from dbjavagenix_tui.codegen.engines.dialect import (
    Dialect,
    as_text,
    by_name,
    opaque,
)
from dbjavagenix_tui.codegen.java import types as java
from dbjavagenix_tui.codegen.java.types import Family, ValueType
from dbjavagenix_tui.schema.model import Engine, SqlType

_TYPES = by_name(
    {
        "boolean, bool, bit": java.BOOLEAN,
        "tinyint, smallint, mediumint, int, int2, int4, year": java.INTEGER,
        "decimal, numeric, number, money": as_text(java.BIG_DECIMAL),
        "date": as_text(java.DATE),
        "time": as_text(java.TIME),
        "timetz, time with time zone": as_text(java.OFFSET_TIME),
        "datetime, timestamp, timestamp without time zone": as_text(java.DATE_TIME),
        "timestamptz, timestamp with time zone": as_text(java.OFFSET_DATE_TIME),
        "uuid, guid, uniqueidentifier": as_text(java.UUID),
        "binary, varbinary, bytea": java.BYTES,
        "json, jsonb, xml": opaque(java.STRING),
    }
)
# For any other name SQLite looks for these pieces in it, in this order.
_AFFINITIES = (
    (re.compile("(?<!po)int(?!erval)"), java.LONG),
    (re.compile("char|clob|text"), java.TEXT),
    (re.compile("blob"), java.BYTES),
    (re.compile("real|floa|doub"), java.DOUBLE),
)


def _type(sql: SqlType) -> ValueType:
    if sql.name == "tinyint" and sql.length == 1:
        return java.BOOLEAN
    if sql.name == "int" and sql.unsigned:
        return java.LONG
    by_affinity = (value for piece, value in _AFFINITIES if piece.search(sql.name))
    return _TYPES.get(sql.name) or next(by_affinity, java.TEXT)


DIALECT = Dialect(
    quotes='"`',
    value_type=_type,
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
    millis="CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)",
    # Other clients write a moment with a T, with .000, or as a date alone.
    compared_as={Family.DATE: "date", Family.TIME: "julianday", Family.TIMESTAMP: "julianday"},
)
