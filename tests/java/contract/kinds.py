"""How to make and compare the values of each SQL type, independently of the generator."""

import base64
import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from uuid import UUID

from dbjavagenix_tui.schema.model import Engine


@dataclass(frozen=True)
class Kind:
    name: str
    make: Callable | None
    """The value for a number; different numbers give different values while the type has room.

    None for a type that the application only reads.
    """
    read: Callable = lambda value: value
    """What a JSON value or a driver's value is, in the form that `make` gives."""
    json_type: type | tuple = str
    searchable: bool = True
    """Filtered by equality and sorted on."""
    cast: str = ""
    """What PostgreSQL turns it into before the driver reads it."""


_INDIA = timezone(timedelta(hours=5, minutes=30))
_NUMBER = (int, Decimal)

_BITS = {
    "tinyint": 8,
    "smallint": 16,
    "int2": 16,
    "mediumint": 24,
    "int": 32,
    "int4": 32,
    "bigint": 64,
    "int8": 64,
    "integer": 64,
}

_TEXT_TYPES = (
    *("char", "bpchar", "varchar", "nchar", "nvarchar", "character", "character varying"),
    *("text", "tinytext", "mediumtext", "longtext", "clob", "citext", "blob sub_type text"),
)

_BINARY_TYPES = ("binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob", "bytea")

# Each as PostgreSQL prints it, so that equal text means an equal value.
_LITERALS = {
    "inet": lambda n: f"10.0.{n % 256}.0/16",
    "interval": lambda n: f"{n + 2} days 01:02:03",
    "int4range": lambda n: f"[{n},{n + 5})",
    "int8range": lambda n: f"[{n},{n + 5})",
    "numrange": lambda n: f"[{n}.5,{n + 5})",
    "daterange": lambda n: f"[{2000 + n}-01-01,{2000 + n}-02-01)",
    "tsrange": lambda n: f'["{2000 + n}-01-01 10:00:00",)',
    "xml": lambda n: f'<a b="{n}">é &amp; c</a>',
}


def kind_of(sql_type, engine):
    """None for a type that the contract leaves open: read-only text, or left out."""
    maker = _MAKERS.get(sql_type.name)
    return maker(sql_type, engine) if maker else None


def path_safe(kind, sql_type):
    """The kind for a key column: servers refuse `%`, `/` and `\\` in a path."""
    if kind.name != "text":
        return kind
    return replace(kind, make=lambda n: _fit(f"{n}.é k+", n, sql_type.length))


def address(kind, sql_type, in_path):
    """The kind for a column that is named like an e-mail address."""
    plain = in_path or (sql_type.length or 40) < 40

    def make(n):
        return f"{n}%_!'é中&${{x}}@b.org" if n % 2 and not plain else f"{n}plain@b.org"

    return replace(kind, make=make)


def _boolean(_type, _engine):
    return Kind("boolean", lambda n: n % 2 == 0, lambda value: bool(_number(value)), bool)


def _integer(sql_type, engine):
    if sql_type.name == "tinyint" and sql_type.length == 1 and engine is Engine.MYSQL:
        return _boolean(sql_type, engine)
    size = 2 ** _BITS[sql_type.name]
    low, high = (0, size - 1) if sql_type.unsigned else (-size // 2, size // 2 - 1)
    return Kind("integer", lambda n: low + n % size if n % 2 else high - n % size, int, int)


def _bit(sql_type, engine):
    if (sql_type.length or 1) == 1:
        return _boolean(sql_type, engine) if engine is Engine.MYSQL else None
    size = 2 ** min(sql_type.length, 63)
    kind = Kind("integer", lambda n: size - 1 - n % size, _number, int)
    return kind if engine is Engine.MYSQL else None


def _number(value):
    return int.from_bytes(value) if isinstance(value, bytes) else int(value)


def _decimal(sql_type, engine):
    # SQLite keeps a decimal as a double.
    room = 15 if engine is Engine.SQLITE else 65
    digits = min(sql_type.precision or 30, room)
    scale = (sql_type.scale or 0) if sql_type.precision else 5
    return Kind(
        "decimal",
        lambda n: Decimal(f"{10**digits - 1 - n % 10**digits}e-{scale}"),
        lambda value: Decimal(str(value)),
        _NUMBER,
    )


def _float(sql_type, engine):
    single = sql_type.name in ("float", "float4") and engine is not Engine.SQLITE
    fraction = 0.5 if single else 0.123456789
    return Kind("float", lambda n: round(n + fraction, 9), float, _NUMBER, searchable=False)


def _text(sql_type, _engine):
    def make(n):
        return _fit(f"{n}%_\\!'é中\"<&${{x}}" if n % 2 else f"{n} plain", n, sql_type.length)

    return Kind("text", make, str.rstrip if sql_type.name == "bpchar" else str)


def _fit(text, n, length):
    if length is not None and length < 4:
        return ("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[n % 36] + "xy")[:length]
    return text[:length].rstrip()


def _binary(sql_type, _engine):
    def make(n):
        value = (n.to_bytes(2, "little") + b"\x00\xff'\x80")[: sql_type.length]
        return value.ljust(sql_type.length, b"\x01") if sql_type.name == "binary" else value

    def read(value):
        return base64.b64decode(value) if isinstance(value, str) else bytes(value)

    return Kind("binary", make, read, searchable=False)


def _parsed(python_type):
    def read(value):
        if isinstance(value, timedelta):  # How the MySQL driver gives a time.
            return (datetime.min + value).time()
        return value if isinstance(value, python_type) else python_type.fromisoformat(value)

    return read


def _moment(sql_type, engine, n):
    usual = {Engine.MYSQL: 0, Engine.POSTGRESQL: 6, Engine.SQLITE: 3}[engine]
    digits = usual if sql_type.precision is None else sql_type.precision
    micros = int("123456"[:digits].ljust(6, "0")) if n % 2 else 0
    return datetime(2021, 1, 1, 11, 0, 0, micros) + timedelta(days=n, minutes=n)


def _temporal(python_type, part):
    def kind(sql_type, engine):
        return Kind("temporal", lambda n: part(_moment(sql_type, engine, n)), _parsed(python_type))

    return kind


def _enum(sql_type, _engine):
    labels = sql_type.enum.labels
    return Kind("enum", lambda n: labels[n % len(labels)], cast="text")


def _set(sql_type, _engine):
    labels = sql_type.enum.labels
    return Kind("literal", lambda n: ",".join(labels[n % len(labels) :]), searchable=False)


def _json(_type, _engine):
    return Kind(
        "json",
        lambda n: json.dumps({"a": [n, None], "b": "é'"}),
        lambda value: json.dumps(json.loads(value), sort_keys=True),
        searchable=False,
        cast="text",
    )


def _literal(sql_type, _engine):
    return Kind("literal", _LITERALS[sql_type.name], searchable=False, cast="text")


def _array(sql_type, engine):
    element = kind_of(sql_type.element, engine)
    if not element or sql_type.dimensions > 1:
        return None
    return Kind(
        "array",
        lambda n: [element.make(n), element.make(n + 1)],
        lambda values: [None if value is None else element.read(value) for value in values],
        list,
        searchable=False,
        cast=element.cast and f"{element.cast}[]",
    )


_MAKERS = {
    **dict.fromkeys(("bool", "boolean"), _boolean),
    **dict.fromkeys(_BITS, _integer),
    "bit": _bit,
    "year": lambda *_: Kind("integer", lambda n: 1901 + n % 255, int, int),
    **dict.fromkeys(("decimal", "numeric"), _decimal),
    **dict.fromkeys(("float", "float4", "float8", "double", "double precision", "real"), _float),
    **dict.fromkeys(_TEXT_TYPES, _text),
    **dict.fromkeys(_BINARY_TYPES, _binary),
    "date": _temporal(date, datetime.date),
    "time": _temporal(time, datetime.time),
    "timetz": _temporal(time, lambda moment: moment.time().replace(tzinfo=_INDIA)),
    **dict.fromkeys(("datetime", "timestamp"), _temporal(datetime, lambda moment: moment)),
    "timestamptz": _temporal(datetime, lambda moment: moment.replace(tzinfo=_INDIA)),
    "uuid": lambda *_: Kind(
        "uuid", lambda n: UUID(f"abcdef00-0000-4000-8000-{n:012}"), lambda value: UUID(str(value))
    ),
    "enum": _enum,
    "set": _set,
    **dict.fromkeys(("json", "jsonb"), _json),
    **dict.fromkeys(_LITERALS, _literal),
    "tsvector": lambda *_: Kind("literal", None, searchable=False, cast="text"),
    "array": _array,
}
