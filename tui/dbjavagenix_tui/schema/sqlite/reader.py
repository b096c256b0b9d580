"""Reads SQLite's catalog: tables in bulk, and views one by one since any of them may be broken."""

import re
import sqlite3
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from dbjavagenix_tui.schema.catalog import (
    Catalog,
    Draft,
    Record,
    assemble,
    check_schemas,
    check_size,
    grouped,
)
from dbjavagenix_tui.schema.model import (
    Column,
    Engine,
    ForeignKey,
    Generation,
    Index,
    Schema,
    SqlType,
    TableKind,
)
from dbjavagenix_tui.schema.sqlite.checks import add_checks
from dbjavagenix_tui.schema.sqlite.triggers import add_triggers
from dbjavagenix_tui.schema.tokens import SQLITE, fold

_MAIN = "main"
_OWN = r"m.name NOT LIKE 'sqlite\_%' ESCAPE '\'"
# A virtual table has no pages, and asking about one fails unless its module is loaded.
_STORED = f"m.type = 'table' AND m.rootpage > 0 AND {_OWN}"
_FACTS = 'c.cid, c.name, c.type, c."notnull", c.dflt_value, c.pk, c.hidden'

_COUNT = f"SELECT count(*) FROM sqlite_master m WHERE m.type IN ('table', 'view') AND {_OWN}"
_TABLES = f"SELECT m.name, m.type FROM pragma_table_list m WHERE m.schema = 'main' AND {_OWN}"
_COLUMNS = f"""
SELECT m.name, {_FACTS} FROM sqlite_master m, pragma_table_xinfo(m.name) c WHERE {_STORED}
"""
_VIEWS = "SELECT name, sql FROM sqlite_master WHERE type = 'view'"
_VIEW_COLUMNS = f"SELECT {_FACTS} FROM pragma_table_xinfo(:name) c"
_INDEXES = f"""
SELECT m.name, i.name, i.origin, i."unique", i.partial, c.seqno, c.name
FROM sqlite_master m, pragma_index_list(m.name) i, pragma_index_info(i.name) c WHERE {_STORED}
"""
_FOREIGN_KEYS = f"""
SELECT m.name, k.id, k."table", k.on_delete, k.seq, k."from", k."to"
FROM sqlite_master m, pragma_foreign_key_list(m.name) k WHERE {_STORED}
"""

_ARGUMENTS = re.compile(r"\(\s*\+?(\d+)\s*(?:,\s*([-+]?\d+)\s*)?\)")
_MAX_JAVA_INT = 2**31 - 1
_WITH_LENGTH = re.compile("char|text|clob|binary|blob|string")
_WITH_PRECISION = re.compile("dec|num|money|real|floa|doub|time")
_BARE_WORD = re.compile(r"(?!(?:true|false|current_(?:date|time|timestamp))$)[^\W\d]\w*", re.I)
_LITERAL = re.compile(r"[-+]?[\w.]+|x?'(?:[^']|'')*'", re.IGNORECASE)
_QUOTED_WORD = re.compile(r'"((?:[^"]|"")*)"|`([^`]*)`|\[([^]]*)\]')


def server(catalog: Catalog) -> str:
    # Naming the catalog makes SQLite look at the file, and so fail on one that is no database.
    [(version, _)] = catalog.rows("SELECT sqlite_version(), count(*) FROM sqlite_master")
    return f"SQLite {version}"


def databases(catalog: Catalog) -> tuple[str, ...]:
    files = catalog.names("SELECT file FROM pragma_database_list WHERE name = 'main'")
    return tuple(Path(file).name for file in files)


def schemas(catalog: Catalog) -> tuple[str, ...]:
    return (_MAIN,)


def read(catalog: Catalog, wanted: Sequence[str]) -> Schema:
    check_schemas(wanted, schemas(catalog))
    check_size(catalog.rows(_COUNT)[0][0])
    kinds: dict[str, str] = dict(catalog.rows(_TABLES))
    drafts = {
        name: Draft(_MAIN, name, TableKind(kind))
        for name, kind in kinds.items()
        if kind in ("table", "view")
    }
    warnings = [
        f"{name} is left out: it is a virtual table."
        for name, kind in kinds.items()
        if kind == "virtual"
    ]
    indexed_keys = _add_indexes(catalog, drafts)
    for (name,), rows in grouped(catalog.rows(_COLUMNS), 1).items():
        if name in drafts:
            _add_columns(drafts[name], rows, rowid_key=name not in indexed_keys)
    for name, statement in [each for each in catalog.rows(_VIEWS) if each[0] in drafts]:
        start = next(each for each in SQLITE.finditer(statement) if fold(each[0]) == "as")
        drafts[name].definition = statement[start.end() :].strip()
        try:
            _add_columns(drafts[name], catalog.rows(_VIEW_COLUMNS, name=name), rowid_key=False)
        except sqlite3.OperationalError as error:
            warnings.append(f"{name} is left out: the view is broken ({error}).")
            del drafts[name]
    _add_foreign_keys(catalog, drafts)
    add_checks(catalog, drafts)
    add_triggers(catalog, drafts)
    return assemble(
        catalog,
        drafts.values(),
        engine=Engine.SQLITE,
        server=server(catalog),
        database=databases(catalog)[0],
        default_schema=_MAIN,
        warnings=warnings,
    )


def _add_indexes(catalog: Catalog, drafts: dict[str, Draft]) -> set[str]:
    """Adds the indexes, and returns the tables with a primary key index. A rowid alias has none."""
    indexed_keys = set()
    for (table, name, origin, unique, partial), rows in grouped(catalog.rows(_INDEXES), 5).items():
        if origin == "pk":
            indexed_keys.add(table)
        elif table in drafts:
            columns = tuple(column for _, column in sorted(rows) if column is not None)
            partial = bool(partial) or len(columns) < len(rows)
            drafts[table].indexes.append(Index(name, columns, bool(unique), partial))
    return indexed_keys


def _add_columns(draft: Draft, rows: list[Record], rowid_key: bool) -> None:
    key = []
    for _, name, declared, not_null, default, place, hidden in sorted(rows):
        generation = Generation.COMPUTED if hidden else Generation.NONE
        if place:
            key.append((place, name))
            if rowid_key:
                generation, default = Generation.IDENTITY, None
        # SQLite lets NULL into most primary keys, but no request could address such a row.
        nullable = not (not_null or place)
        column = Column(name, _type(declared), nullable, _default(default), generation=generation)
        draft.columns.append(column)
    draft.primary_key = tuple(name for _, name in sorted(key))


def _add_foreign_keys(catalog: Catalog, drafts: dict[str, Draft]) -> None:
    tables = {fold(name): draft for name, draft in drafts.items()}
    for (table, _, target, rule), rows in grouped(catalog.rows(_FOREIGN_KEYS), 4).items():
        if table not in drafts:
            continue
        _, columns, written = zip(*sorted(rows), strict=True)
        parent = tables.get(fold(target), Draft(_MAIN, target, TableKind.TABLE))
        spelling = {fold(column.name): column.name for column in parent.columns}
        others = tuple(spelling.get(fold(name), name) for name in written if name)
        others = others or parent.primary_key
        if len(others) == len(columns):  # SQLite accepts a key that it could never check.
            name = "_".join([table, *columns, "fkey"])
            key = ForeignKey(name, columns, parent.name, others, rule == "CASCADE")
            drafts[table].foreign_keys.append(key)


@lru_cache(maxsize=4096)
def _type(raw: str) -> SqlType:
    words = re.sub(r"\(.*\)", " ", raw).lower().split()
    name = " ".join(word for word in words if word != "unsigned")
    size, scale = _sizes(raw)
    return SqlType(
        raw,
        name,
        length=size if _WITH_LENGTH.search(name) or (name, size) == ("tinyint", 1) else None,
        precision=size if _WITH_PRECISION.search(name) else None,
        scale=scale,
        unsigned="unsigned" in words,
    )


def _sizes(raw: str) -> tuple[int | None, int | None]:
    """The declared size and scale. Both are None if either is too large for a Java int."""
    found = _ARGUMENTS.search(raw)
    # Unlike int, float reads any count of digits.
    numbers = [float(text) if text else None for text in found.groups()] if found else []
    if not numbers or any(abs(number or 0) > _MAX_JAVA_INT for number in numbers):
        return None, None
    size, scale = (None if number is None else int(number) for number in numbers)
    return size, scale


def _default(written: str | None) -> str | None:
    """The default as an INSERT can use it. A bare or double-quoted word becomes a string."""
    if written is None or written.upper() == "NULL":
        return None
    if quoted := _QUOTED_WORD.fullmatch(written):
        word = "".join(quoted.groups("")).replace('""', '"')
        return "'" + word.replace("'", "''") + "'"
    if _BARE_WORD.fullmatch(written):
        return f"'{written}'"
    return written if _LITERAL.fullmatch(written) else f"({written})"
