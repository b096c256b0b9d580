"""Reads the parts of a table's definition: columns, keys, checks and options."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from dbjavagenix_tui.schema.replay.log import UnclearError
from dbjavagenix_tui.schema.replay.model import listed
from dbjavagenix_tui.schema.replay.mysql.cursor import Cursor, Kind, Token, tokenize
from dbjavagenix_tui.schema.replay.mysql.defaults import read_default
from dbjavagenix_tui.schema.replay.mysql.state import (
    Check,
    Column,
    ForeignKey,
    Index,
    Part,
    Server,
    Table,
    Type,
)
from dbjavagenix_tui.schema.replay.mysql.types import read_type

PRIMARY = "PRIMARY"
_CONSTRAINTS = ("primary key", "unique", "foreign key", "check")
_KEYS = ("constraint", "index", "key", "fulltext", "spatial", *_CONSTRAINTS)
_FLAGS: dict[str, dict[str, bool]] = {
    "not null": {"nullable": False},
    "null": {"nullable": True},
    "auto_increment": {"auto_increment": True, "nullable": False},
    **{word: {} for word in ("visible", "invisible", "virtual", "stored", "persistent", "binary")},
    **{word: {} for word in ("generated always", "not secondary", "clustered", "nonclustered")},
}
_CHARSETS = {"ascii": "latin1", "unicode": "ucs2", "byte": "binary"}
_IDLE_IN_COLUMN = ("column_format", "storage", "srid", "ref_system_id", "engine_attribute")
_IDLE_IN_INDEX = listed(
    "using, type, comment, key_block_size, block_size, with parser, engine_attribute"
)
_INDEX_FLAGS = listed(
    "visible, invisible, ignored, not ignored, clustered, nonclustered, local, global"
)
_IDLE_IN_TABLE = listed(
    "auto_increment, autoextend_size, avg_row_length, checksum, compression, connection, "
    "data directory, index directory, delay_key_write, encryption, encrypted, encryption_key_id, "
    "engine_attribute, insert_method, key_block_size, max_rows, min_rows, pack_keys, password, "
    "page_checksum, page_compressed, page_compression_level, row_format, secondary_engine, "
    "secondary_engine_attribute, stats_auto_recalc, stats_persistent, stats_sample_pages, "
    "storage, tablespace, transactional, union, algorithm, lock, placement policy, tablegroup"
)
_ACTIONS = ("restrict", "cascade", "set null", "set default", "no action")


@dataclass
class Additions:
    """The keys and checks that one statement adds, in the order in which it writes them."""

    indexes: list[Index] = field(default_factory=list)
    foreign_keys: list[ForeignKey] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)


def at_key(cursor: Cursor) -> bool:
    return cursor.at(*_KEYS)


def read_column(cursor: Cursor, server: Server, added: Additions) -> Column:
    """Stops before FIRST or AFTER."""
    name = cursor.name()
    serial = cursor.take("serial")
    found = Type("bigint", unsigned=True) if serial else read_type(cursor, server.mariadb)
    facts: dict[str, Any] = {"check_name": name}
    keys = {"unique"} if serial else set()
    while cursor.more and not cursor.at("first", "after"):
        if flag := cursor.take(*_FLAGS):
            facts |= _FLAGS[flag]
        elif key := cursor.take(
            "primary key", "key", "unique key", "unique", "serial default value"
        ):
            keys.add("primary" if key in ("primary key", "key") else "unique")
            serial = serial or key.startswith("serial") * key
        elif charset := _read_charset(cursor) or _CHARSETS.get(cursor.take(*_CHARSETS)):
            found = replace(found, charset=charset)
        elif cursor.at("constraint", "check", "references"):
            facts |= _read_column_constraint(cursor, server, name, added)
        else:
            facts |= _read_attribute(cursor)
    if "primary" in keys:
        added.indexes.append(Index(PRIMARY, (Part(name),), "unique"))
    if "unique" in keys and not (server.mariadb and "primary" in keys):
        added.indexes.append(Index("", (Part(name),), "unique"))
    facts |= _FLAGS["auto_increment"] if serial else {}
    return Column(name, found, **facts)


def _read_attribute(cursor: Cursor) -> dict[str, Any]:
    if cursor.take("default"):
        return {"default": read_default(cursor)}
    if cursor.take("on update"):
        return {"on_update": bool(read_default(cursor))}
    if cursor.take("comment"):
        return {"comment": cursor.string()}
    if cursor.take("auto_random"):
        if cursor.at("("):
            cursor.group()
        return {**_FLAGS["auto_increment"], "auto_random": True}
    if cursor.take("as"):
        cursor.group()
        return {"computed": True}
    cursor.expect(*_IDLE_IN_COLUMN)
    cursor.take("=")
    cursor.next()
    return {}


def _read_column_constraint(
    cursor: Cursor, server: Server, column: str, added: Additions
) -> dict[str, Sequence[Token]]:
    name = (
        cursor.name() if cursor.take("constraint") and not cursor.at("check", "references") else ""
    )
    if cursor.at("references"):
        key = _read_reference(cursor, server, name, (column,))
        if server.mariadb:  # MySQL 8 reads it and does nothing.
            added.foreign_keys.append(key)
            added.indexes.append(Index(name, (Part(column),), implied=True))
        return {}
    cursor.expect("check")
    check = _read_check(cursor, name)
    if server.mariadb:
        return {"check": check.condition}
    added.checks.append(check)
    return {}


def _read_check(cursor: Cursor, name: str) -> Check:
    return Check(
        name, cursor.group().tokens, cursor.take("enforced", "not enforced") != "not enforced"
    )


def read_key(cursor: Cursor, server: Server, table: Table, added: Additions) -> None:
    constraint, optional = "", False
    if cursor.take("constraint"):
        optional = bool(cursor.take("if not exists"))
        constraint = "" if cursor.at(*_CONSTRAINTS) else cursor.name()
    kind = cursor.expect(*_KEYS[1:])
    if kind == "check":
        check = _read_check(cursor, constraint)
        if not (optional and has_name(table.checks, constraint)):
            added.checks.append(check)
        return
    cursor.take("index", "key")
    optional = bool(cursor.take("if not exists")) or optional
    name = "" if cursor.at("(", "using") else cursor.name()
    parts = read_parts(cursor)
    if kind == "foreign key":
        own = constraint or (name if server.mariadb else "")
        key = _read_reference(cursor, server, own, tuple(part.column for part in parts))
        if not (optional and has_name(table.foreign_keys, own)):
            added.foreign_keys.append(key)
            added.indexes.append(Index(constraint or name, parts, implied=True))
        return
    name = PRIMARY if kind == "primary key" else name or constraint
    if not (optional and has_name([*table.indexes, *added.indexes], name or parts[0].column)):
        kind = {"primary key": "unique", "key": "index"}.get(kind, kind)
        added.indexes.append(Index(name, parts, kind))


def has_name(among: Sequence[Index | ForeignKey | Check], name: str) -> bool:
    return any(each.name.lower() == name.lower() for each in among)


def read_parts(cursor: Cursor) -> tuple[Part, ...]:
    """An index's columns, with the options before and after them."""
    skip_index_options(cursor)
    parts = []
    for item in cursor.group().items():
        if item.at("("):
            item.group()
            parts.append(Part(""))
        else:
            parts.append(Part(item.name(), item.group().number() if item.at("(") else 0))
        item.take("asc", "desc")
        item.finish()
    if not parts:
        raise UnclearError("a key has no columns")
    skip_index_options(cursor)
    return tuple(parts)


def skip_index_options(cursor: Cursor) -> None:
    while cursor.at(*_IDLE_IN_INDEX) or cursor.take(*_INDEX_FLAGS):
        if cursor.take(*_IDLE_IN_INDEX):
            cursor.take("=")
            cursor.next()


def _read_reference(
    cursor: Cursor, server: Server, name: str, columns: tuple[str, ...]
) -> ForeignKey:
    cursor.expect("references")
    database, table = cursor.qualified()
    # Without a list, MariaDB takes the columns of the same names.
    others = tuple(item.name() for item in cursor.group().items()) if cursor.at("(") else columns
    if cursor.take("match"):
        cursor.next()
    actions = {}
    while cursor.peek(2).word in ("restrict", "cascade", "set", "no") and cursor.take("on"):
        event = cursor.expect("delete", "update")
        actions[event] = cursor.expect(*_ACTIONS)
    # "?" stands for the database of the referring table.
    target = server.database(database) if database else "?", table
    return ForeignKey(name, columns, target, others, actions.get("delete") == "cascade")


def _read_charset(cursor: Cursor) -> str:
    """A collation's name starts with that of its character set."""
    if not cursor.take("character set", "char set", "charset", "collate"):
        return ""
    cursor.take("=")
    return cursor.name().lower().partition("_")[0]


def read_options(cursor: Cursor, table: Table) -> None:
    """Stops at the first thing that is not an option."""
    while True:
        cursor.take(",")
        cursor.take("default")
        if charset := _read_charset(cursor):
            table.charset = table.charset if charset in ("default", "uca1400") else charset
        elif cursor.take("partition by", "dbpartition by"):
            cursor.until("as", "select")
        elif cursor.take("ttl ="):
            cursor.until("interval")
            cursor.position += 3
        elif option := cursor.take("engine", "type", "comment", *_IDLE_IN_TABLE):
            cursor.take("=")
            if option == "comment":
                table.comment = cursor.string()
            elif option in ("engine", "type"):
                table.engine = cursor.name().lower()
            else:
                cursor.group() if cursor.at("(") else cursor.next()
        elif cursor.peek().kind in (Kind.NAME, Kind.WORD) and cursor.peek(1).word == "=":
            cursor.position += 2  # An option of an engine, or of a server with MySQL's dialect.
            cursor.group() if cursor.at("(") else cursor.next()
        elif not cursor.take("broadcast", "single"):
            return


def renamed_in(condition: Sequence[Token], names: dict[str, str]) -> Sequence[Token]:
    """The condition with columns renamed. `names` has the old ones in lower case."""
    tokens = list(condition)
    for place in column_places(condition):
        if new := names.get(tokens[place].value.lower()):
            [token] = tokenize(f"`{new.replace('`', '``')}`", mariadb=False)
            tokens[place] = token._replace(spaced=tokens[place].spaced)
    return tokens


def column_places(condition: Sequence[Token]) -> list[int]:
    """Where the tokens are that may name a column."""
    following = [*(token.word for token in condition[1:]), ""]
    return [
        place
        for place, token in enumerate(condition)
        if token.kind in (Kind.WORD, Kind.NAME) and following[place] not in ("(", ".")
    ]


def columns_in(condition: Sequence[Token], columns: Sequence[Column]) -> list[str]:
    named = {condition[place].value.lower() for place in column_places(condition)}
    return [column.name for column in columns if column.name.lower() in named]
