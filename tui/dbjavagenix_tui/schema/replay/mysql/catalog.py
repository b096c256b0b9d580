"""The views of information_schema that scripts ask before they change a table."""

import re
from collections.abc import Callable, Iterable, Iterator

from dbjavagenix_tui.schema.replay.mysql.definitions import PRIMARY
from dbjavagenix_tui.schema.replay.mysql.state import Server, Table, Type
from dbjavagenix_tui.schema.replay.mysql.types import BLOBS, CAPACITIES, TEXTS, data_type, printed
from dbjavagenix_tui.schema.replay.questions import Row, UndecidedError, Value, View, ask

_Rows = Callable[[Server, Table], Iterable[Row]]
_NAMED_DATABASE = re.compile(r"_schema`? = '([^']*)'", re.IGNORECASE)
_NAMELESS = "(this database)"


def _columns(server: Server, table: Table) -> Iterator[Row]:
    for place, column in enumerate(table.columns, 1):
        of, maria = column.type, server.mariadb
        yield (
            column.name,
            place,
            "YES" if column.nullable else "NO",
            data_type(of, maria),
            printed(of, maria),
            column.comment,
            _length(of),
            _column_key(table, column.name),
        )


def _column_key(table: Table, name: str) -> str:
    """Without a primary key, the first unique key of NOT NULL columns stands for it."""
    unique = [each for each in table.indexes if each.kind == "unique"]
    whole = (
        each
        for each in sorted(unique, key=lambda each: each.name != PRIMARY)
        if each.name == PRIMARY
        or all(p.column and not (p.prefix or table.column(p.column).nullable) for p in each.parts)
    )
    if (primary := next(whole, None)) and any(part.column == name for part in primary.parts):
        return "PRI"
    if any([part.column for part in each.parts] == [name] for each in unique):
        return "UNI"
    return "MUL" if any(each.parts[0].column == name for each in table.indexes) else ""


def _length(of: Type) -> int | None:
    if of.name in (*TEXTS, *BLOBS):
        return CAPACITIES[(*TEXTS, *BLOBS).index(of.name) % len(TEXTS)]
    if of.name in ("enum", "set"):
        lengths = [len(label) for label in of.labels]
        return max(lengths) if of.name == "enum" else sum(lengths) + len(lengths) - 1
    return (of.size or 1) if of.name in ("char", "varchar", "binary", "varbinary") else None


def _statistics(server: Server, table: Table) -> Iterator[Row]:
    for index in table.indexes:
        for place, part in enumerate(index.parts, 1):
            yield index.name, part.column or None, place, int(index.kind != "unique")


def _constraints(server: Server, table: Table) -> Iterator[Row]:
    for index in table.indexes:
        if index.kind == "unique":
            yield index.name, "PRIMARY KEY" if index.name == PRIMARY else "UNIQUE"
    yield from ((key.name, "FOREIGN KEY") for key in table.foreign_keys)
    yield from ((check.name, "CHECK") for check in table.checks)


def _key_columns(server: Server, table: Table) -> Iterator[Row]:
    for index in table.indexes:
        if index.kind == "unique":
            yield from ((index.name, part.column, None, None, None) for part in index.parts)
    for key in table.foreign_keys:
        for column, other in zip(key.columns, key.target_columns, strict=False):
            yield key.name, column, key.target[0] or _own_name(server), key.target[1], other


# Each row starts with the database, twice, and the table.
_VIEWS: dict[str, tuple[str, _Rows]] = {
    "tables": ("table_type", lambda _, table: [("VIEW" if table.query else "BASE TABLE",)]),
    "views": ("", lambda _, table: [()] if table.query else []),
    "columns": (
        "column_name ordinal_position# is_nullable data_type column_type column_comment "
        "character_maximum_length# column_key",
        _columns,
    ),
    "statistics": ("index_name column_name seq_in_index# non_unique#", _statistics),
    "table_constraints": ("constraint_name constraint_type", _constraints),
    "key_column_usage": (
        "constraint_name column_name referenced_table_schema referenced_table_name "
        "referenced_column_name",
        _key_columns,
    ),
    "referential_constraints": (
        "constraint_name referenced_table_name",
        lambda _, table: [(key.name, key.target[1]) for key in table.foreign_keys],
    ),
}


def _own_name(server: Server) -> str:
    return server.own_name or server.expected_name or _NAMELESS


def answer(server: Server, query: str) -> list[Row]:
    own = _own_name(server)
    if set(_NAMED_DATABASE.findall(query)) - {own, *server.charsets}:
        raise UndecidedError  # It names a database, which may or may not be this one.

    def view(columns: str, rows: _Rows) -> View:
        def all_rows(only: set[str] | None) -> Iterator[Row]:
            exact = [server.tables.get((server.current, name)) for name in only or ()]
            narrow = exact and all(exact) and not server.charsets.keys() - {""}
            names = {name.lower() for name in only or ()}
            for table in filter(None, exact) if narrow else server.tables.values():
                if not only or table.name.lower() in names:
                    database = table.database or own
                    yield from (
                        (database, database, table.name, *row) for row in rows(server, table)
                    )

        return View(f"table_schema constraint_schema table_name {columns}", all_rows)

    functions: dict[str, Callable[..., Value]] = {
        "database": lambda: server.current or own,
        "schema": lambda: server.current or own,
        "if": lambda condition, then, otherwise: then if condition else otherwise,
        "concat": lambda *parts: None if None in parts else "".join(map(str, parts)),
    }
    views = {name: view(*each) for name, each in _VIEWS.items()}
    return ask(re.sub(r"(?i) from dual\b", "", query), views, functions, True)
