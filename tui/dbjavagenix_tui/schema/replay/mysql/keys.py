"""Adds keys and checks to a table, with the names and indexes that the server makes up."""

import re
from collections.abc import Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from dbjavagenix_tui.schema.replay.log import RefusedError
from dbjavagenix_tui.schema.replay.mysql.definitions import PRIMARY, Additions, has_name
from dbjavagenix_tui.schema.replay.mysql.state import Check, ForeignKey, Index, Part, Server, Table
from dbjavagenix_tui.schema.replay.mysql.types import BLOBS, TEXTS, character_bytes

_SIZED = ("char", "varchar", "binary", "varbinary")
_MAX_KEY_BYTES = {"innodb": 3072, "myisam": 1000, "aria": 2300}


def add_keys(server: Server, table: Table, added: Additions, before: Table) -> None:
    """`before` is the table as it was, whose numbered names are not used again."""
    indexes = [_fitted(server, table, index) for index in (*table.indexes, *added.indexes)]
    table.indexes = []
    for index in _needed(indexes):
        name = index.name or _free_name(
            server, table.indexes, index.parts[0].column or "functional_index"
        )
        if has_name(table.indexes, name):
            raise RefusedError(f"{table.name} has a key {name} already")
        table.indexes.append(replace(index, name=name))
    primary = {part.column for each in table.indexes if each.name == PRIMARY for part in each.parts}
    table.columns = [
        replace(each, nullable=False) if each.name in primary else each for each in table.columns
    ]
    if table.engine == "innodb":  # Other engines keep only the index.
        _add_foreign_keys(table, added.foreign_keys, before)
    _add_checks(server, table, added.checks)


def _fitted(server: Server, table: Table, index: Index) -> Index:
    """With the columns' own spelling, and a prefix only where it is less than the column."""
    return replace(index, parts=tuple(_part(server, table, index.kind, p) for p in index.parts))


def _part(server: Server, table: Table, kind: str, part: Part) -> Part:
    if not part.column:
        return part
    column = table.column(part.column)
    of = column.type
    if kind == "fulltext" or of.name not in (*_SIZED, *TEXTS, *BLOBS, "json"):
        return Part(column.name)
    whole = (of.size or 1) if of.name in _SIZED else 2**32
    length = min(part.prefix or whole, whole)
    if server.mariadb and kind == "index":  # It cuts what is too long, where MySQL refuses it.
        most = _MAX_KEY_BYTES.get(table.engine, 3072) // character_bytes(of.charset)
        length = min(length, most)
    return Part(column.name, 0 if length == whole else length)


def _needed(indexes: Iterable[Index]) -> list[Index]:
    """Without each implied index that another starts with. Of two equal ones, the later stays."""
    kept: list[Index] = []
    for index in indexes:
        other = next((each for each in kept if _serves(each, index) or _serves(index, each)), None)
        if other is None:
            kept.append(index)
        elif _serves(index, other):
            kept.remove(other)
            kept.append(index)
    return kept


def _serves(index: Index, implied: Index) -> bool:
    ordered = index.kind in ("index", "unique")
    return implied.implied and ordered and index.parts[: len(implied.parts)] == implied.parts


def _free_name(server: Server, indexes: Sequence[Index], column: str) -> str:
    stem = column if server.mariadb else column[:30]
    names = (column if n == 1 else f"{stem}_{n}" for n in count(1))
    return next(name for name in names if name.upper() != PRIMARY and not has_name(indexes, name))


def _last_number(named: Iterable[ForeignKey | Check], prefix: str) -> int:
    found = (re.fullmatch(rf"{re.escape(prefix)}([1-9]\d*)", each.name) for each in named)
    return max((int(each[1]) for each in found if each), default=0)


def _add_foreign_keys(table: Table, keys: Sequence[ForeignKey], before: Table) -> None:
    prefix = f"{table.name}_ibfk_"
    numbers = count(_last_number(before.foreign_keys, prefix) + 1)
    for key in keys:
        name = key.name or f"{prefix}{next(numbers)}"
        if has_name(table.foreign_keys, name):
            raise RefusedError(f"{table.name} has a foreign key {name} already")
        columns = tuple(table.column(each).name for each in key.columns)
        target = (table.database, key.target[1]) if key.target[0] == "?" else key.target
        table.foreign_keys.append(
            ForeignKey(name, columns, target, key.target_columns, key.cascades)
        )


def _add_checks(server: Server, table: Table, checks: Sequence[Check]) -> None:
    prefix = "CONSTRAINT_" if server.mariadb else f"{table.name}_chk_"
    numbers = count(1 if server.mariadb else _last_number(table.checks, prefix) + 1)
    for check in checks:
        names = (f"{prefix}{number}" for number in numbers)
        name = check.name or next(n for n in names if not has_name([*table.checks, *checks], n))
        if has_name(table.checks, name):
            raise RefusedError(f"{table.name} has a check {name} already")
        table.checks.append(replace(check, name=name))
