"""Finds a type by its name, and describes it as the catalog would."""

from collections.abc import Sequence

from msgspec.structs import replace

from dbjavagenix_tui.schema.model import EnumType, SqlType
from dbjavagenix_tui.schema.replay.log import RefusedError, UnclearError
from dbjavagenix_tui.schema.replay.model import listed
from dbjavagenix_tui.schema.replay.postgresql.state import Database, Named, Table, Type, UserType
from dbjavagenix_tui.schema.replay.postgresql.trees import Node, dotted, inner, kind

SERIALS = {"smallserial": "int2", "serial2": "int2", "serial": "int4", "serial4": "int4"}
SERIALS |= {"bigserial": "int8", "serial8": "int8"}
_PRINTED = {
    "bool": "boolean",
    "int2": "smallint",
    "int4": "integer",
    "int8": "bigint",
    "float4": "real",
    "float8": "double precision",
    "varchar": "character varying",
    "bpchar": "character",
    "varbit": "bit varying",
    "char": '"char"',
    "time": "time{} without time zone",
    "timetz": "time{} with time zone",
    "timestamp": "timestamp{} without time zone",
    "timestamptz": "timestamp{} with time zone",
}
_RANGES = ("int4", "int8", "num", "date", "ts", "tstz")
BUILT_IN = {
    *_PRINTED,
    *(f"{of}{multi}range" for of in _RANGES for multi in ("", "multi")),
    *listed(
        "text, name, numeric, money, date, interval, bit, bytea, uuid, json, jsonb, jsonpath, "
        "xml, inet, cidr, macaddr, macaddr8, tsvector, tsquery, point, line, lseg, box, path, "
        "polygon, circle, oid, xid, xid8, cid, tid, pg_lsn, pg_snapshot, txid_snapshot, "
        "regclass, regtype, regproc, regprocedure, regconfig, regrole, regnamespace, regoper, "
        "regoperator, regdictionary, regcollation, refcursor, aclitem"
    ),
}
EXTENSION_TYPES = {
    "citext": "citext",
    "hstore": "hstore",
    "ltree": "ltree lquery ltxtquery",
    "cube": "cube",
    "seg": "seg",
    "isn": "ean13 isbn isbn13 ismn ismn13 issn issn13 upc",
    "vector": "vector halfvec sparsevec",
    "postgis": "geometry geography box2d box3d",
}
_WITHOUT_TYPES = listed(
    "plpgsql, pgcrypto, uuid-ossp, pg_trgm, btree_gin, btree_gist, unaccent, fuzzystrmatch, "
    "moddatetime, pg_stat_statements, tablefunc, intarray, timescaledb"
)
_WITH_LENGTH = ("varchar", "bpchar", "bit", "varbit", "vector", "halfvec")
_TIMES = ("time", "timetz", "timestamp", "timestamptz")
_INTERVAL_FIELDS = {4: "year", 2: "month", 8: "day", 1024: "hour", 2048: "minute", 4096: "second"}
_ALL_FIELDS = 0x7FFF
_SHAPES = (
    "Geometry Point LineString Polygon MultiPoint MultiLineString MultiPolygon GeometryCollection"
)
_SHAPE_NAMES = {f"{s}{d}".lower(): s + d for s in _SHAPES.split() for d in ("", "Z", "M", "ZM")}


def resolve(database: Database, node: Node) -> Type:
    name, dimensions = dotted(node), len(node.array_bounds)
    modifiers = tuple(map(_modifier, node.typmods))
    if name[:-1] in ([], ["pg_catalog"]):
        if name[-1].startswith("_") and name[-1][1:] in BUILT_IN:
            name, dimensions = [name[-1][1:]], 1
        if name[-1] in BUILT_IN:
            whole = name[-1] == "numeric" and len(modifiers) == 1
            return Type(name[-1], (*modifiers, 0) if whole else modifiers, dimensions)
    if name[-1].startswith("_") and not database.find_type(name):
        element = database.find_type([*name[:-1], name[-1][1:]])
        if element:
            return Type(element, modifiers, 1)
    return Type(database.find_type(name) or _foreign_type(database, name), modifiers, dimensions)


def _modifier(node: Node) -> int | str:
    value = inner(node)
    if kind(value) == "ColumnRef":
        word = value.fields[-1].string.sval
    elif kind(value) != "A_Const":
        raise UnclearError("a type's modifier is not a constant")
    elif value.HasField("ival"):
        return int(value.ival.ival)
    else:
        word = value.sval.sval
    return int(word) if word.isdecimal() else _SHAPE_NAMES.get(word.lower(), str(word))


def _foreign_type(database: Database, name: Sequence[str]) -> UserType:
    """A table's row type, or an extension's type."""
    if isinstance(table := database.find(name), Table):
        return UserType(table.space, table.name)
    owner = next((each for each, own in EXTENSION_TYPES.items() if name[-1] in own.split()), "")
    unknown = [e for e in database.extensions if e not in (*EXTENSION_TYPES, *_WITHOUT_TYPES)]
    if not (owner or unknown) and database.is_foreign(name):
        database.log.warn(f"no file makes the type {'.'.join(name)}, so its values are not known.")
        return database.home(name).types.setdefault(
            name[-1], UserType(database.home(name), name[-1])
        )
    if not (owner or unknown):
        raise RefusedError(f"there is no type {'.'.join(name)}")
    if not owner:
        database.log.warn(f"the type {name[-1]} is taken for one of the extension {unknown[0]}.")
    space = database.extensions.get(owner or unknown[0]) or database.home(["public", *name])
    return space.types.setdefault(name[-1], UserType(space, name[-1]))


def base_of(of: Type) -> Type:
    """Without its domains."""
    while isinstance(of.base, UserType) and of.base.base and not of.dimensions:
        of = of.base.base
    return of


def type_parts(of: Type) -> tuple[str | Named, ...]:
    """As `format_type` prints it."""
    array = "[]" * bool(of.dimensions)
    arguments = f"({','.join(map(str, of.modifiers))})" if of.modifiers else ""
    if isinstance(of.base, UserType):
        if of.base.name == "geography" and len(of.modifiers) == 1:
            arguments = f"({of.modifiers[0]},4326)"
        return of.base, arguments + array
    if of.base == "interval" and of.modifiers:
        return (_interval(*map(int, of.modifiers)) + array,)
    if of.base in ("bpchar", "bit") and not arguments:
        return ({"bpchar": "bpchar", "bit": '"bit"'}[of.base] + array,)
    name = _PRINTED.get(of.base, of.base)
    return ((name.format(arguments) if "{" in name else name + arguments) + array,)


def _interval(mask: int, *digits: int) -> str:
    fields = [name for bit, name in _INTERVAL_FIELDS.items() if mask & bit and mask != _ALL_FIELDS]
    span = " to ".join(dict.fromkeys([*fields[:1], *fields[-1:]]))
    return f"interval {span}".rstrip() + "".join(f"({each})" for each in digits)


def printed(of: Type) -> str:
    return "".join(map(str, type_parts(of)))


def describe(of: Type) -> SqlType:
    raw, base = printed(of), of.base
    if of.dimensions:
        element = describe(of._replace(dimensions=0))
        return SqlType(raw, "array", element=element, dimensions=of.dimensions)
    if isinstance(base, UserType) and base.base:
        return replace(describe(base.base), raw=raw, domain=raw)
    name, schema = (base, "") if isinstance(base, str) else (base.name, base.space.name)
    if isinstance(base, UserType) and base.labels is not None:
        return SqlType(raw, "enum", enum=EnumType(tuple(base.labels), name, schema), schema=schema)
    first, second, *_ = (*(each for each in of.modifiers if isinstance(each, int)), None, None)
    if name in _WITH_LENGTH:
        return SqlType(raw, name, length=first, schema=schema)
    if name == "numeric" or name in _TIMES:
        return SqlType(raw, name, precision=first, scale=second, schema=schema)
    return SqlType(raw, name, schema=schema)
