"""Reads a type by any of H2's names for it."""

from msgspec.structs import replace

from dbjavagenix_tui.schema.model import EnumType, SqlType
from dbjavagenix_tui.schema.replay.log import UnclearError
from dbjavagenix_tui.schema.replay.model import listed
from dbjavagenix_tui.schema.replay.mysql.cursor import Cursor, written
from dbjavagenix_tui.schema.replay.questions import literal

# By the model's name: PostgreSQL's nearest type, and H2's names with the one that it prints first.
_TYPES = {
    "boolean": ("bool", "boolean, bool, bit"),
    "tinyint": ("int2", "tinyint"),
    "smallint": ("int2", "smallint, int2, year"),
    "int": ("int4", "integer, int, int4, mediumint, signed, serial, oid"),
    "bigint": ("int8", "bigint, int8, long, identity, bigserial"),
    "numeric": ("numeric", "numeric, decimal, dec, number"),
    "decfloat": ("numeric", "decfloat"),
    "real": ("float4", "real, float4"),
    "double": ("float8", "double precision, double, float, float8"),
    "char": ("bpchar", "character, char, nchar, national character, national char"),
    "varchar": (
        "varchar",
        "character varying, varchar, char varying, nchar varying, national character varying, "
        "national char varying, varchar2, nvarchar, nvarchar2, varchar_casesensitive, "
        "longvarchar, longnvarchar, text, tinytext, mediumtext, longtext, ntext",
    ),
    "varchar_ignorecase": ("varchar", "varchar_ignorecase"),
    "clob": ("text", "character large object, clob, char large object, nclob"),
    "binary": ("bytea", "binary"),
    "varbinary": ("bytea", "binary varying, varbinary, raw, bytea, long raw, longvarbinary"),
    "blob": ("bytea", "binary large object, blob, tinyblob, mediumblob, longblob, image"),
    "date": ("date", "date"),
    "time": ("time", "time"),
    "timestamp": ("timestamp", "timestamp, datetime, datetime2, smalldatetime"),
    "uuid": ("uuid", "uuid, uniqueidentifier"),
    "json": ("json", "json, jsonb"),
    "enum": ("text", "enum"),
    "interval": ("interval", "interval"),
    "geometry": ("bytea", "geometry"),
    "java_object": ("bytea", "java_object, object, other"),
}
_NAMES = {word: name for name, (_, words) in _TYPES.items() for word in listed(words)}
_LONGEST_FIRST = sorted(_NAMES, key=len, reverse=True)
_WITH_LENGTH = ("char", "varchar", "varchar_ignorecase", "clob", "binary", "varbinary", "blob")
_WITH_PRECISION = ("numeric", "decfloat", "time", "timestamp")
_FIELDS = ("year", "month", "day", "hour", "minute", "second", "to")
_UNITS = {"k": 2**10, "m": 2**20, "g": 2**30}


def nearest(of: SqlType) -> str:
    """PostgreSQL's, from which the type of a view's column is worked out."""
    return of.name if of.name.endswith("tz") else _TYPES.get(of.name, ("text",))[0]


def read_type(cursor: Cursor, mode: str) -> SqlType:
    if not (word := cursor.take(*_LONGEST_FIRST)):
        raise UnclearError(f"the type {cursor.next().text} is not known")
    of = _with_arguments(word, cursor, mode)
    while cursor.take("unsigned", "signed", "zerofill", "for bit data"):
        pass
    while cursor.take("array"):
        size = written(cursor.until("]").tokens) + cursor.expect("]") if cursor.at("[") else ""
        of = SqlType(f"{of.raw} ARRAY{size}", "array", element=of, dimensions=of.dimensions + 1)
    return of


def _with_arguments(word: str, cursor: Cursor, mode: str) -> SqlType:
    name = _NAMES[word]
    if name == "enum":
        labels = tuple(item.string() for item in cursor.group().items())
        return SqlType(f"ENUM({', '.join(map(literal, labels))})", name, enum=EnumType(labels))
    if name in ("interval", "geometry"):
        start = cursor.position
        while cursor.take(*_FIELDS) or (cursor.at("(") and cursor.group()):
            pass
        return SqlType(
            f"{name} {written(cursor.tokens[start : cursor.position])}".upper().strip(), name
        )
    sizes = [_size(item) for item in cursor.group().items()] if cursor.at("(") else []
    if word == "float" and len(sizes) == 1 and sizes[0] <= 24:
        name = "real"
    elif word == "smalldatetime" or (word, mode) == ("date", "oracle"):
        name, sizes = "timestamp", [0]
    elif name == "numeric" and not sizes and mode == "postgresql":
        name = "decfloat"
    sizes = sizes[: 2 if name == "numeric" else int(name in (*_WITH_LENGTH, *_WITH_PRECISION))]
    raw = listed(_TYPES[name][1])[0].upper() + f"({', '.join(map(str, sizes))})" * bool(sizes)
    first, second, *_ = (*sizes, None, None)
    if name in _WITH_LENGTH:
        return SqlType(raw, name, length=first or (1 if name in ("char", "binary") else None))
    of = SqlType(
        raw, name, precision=first, scale=second or (0 if name == "numeric" and first else None)
    )
    zone = cursor.take("with time zone", "without time zone") if name.startswith("time") else ""
    is_zoned = zone == "with time zone"
    return replace(of, raw=f"{raw} WITH TIME ZONE", name=f"{name}tz") if is_zoned else of


def _size(item: Cursor) -> int:
    """With a unit, as in CLOB(2M). MAX is H2's greatest length."""
    word = item.peek().word
    if word[-1:] in _UNITS and word[:-1].isdecimal() and len(word) < 10:
        return int(word[:-1]) * _UNITS[word[-1]]
    return 10**9 if word == "max" else item.number()
