"""Answers what a script asks of the catalog, such as whether a column exists already.

The question runs in an empty SQLite in memory, which holds only rows made from the replayed schema.
A question about anything else, such as a table's rows, has no answer.
"""

import re
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from typing import NamedTuple

from dbjavagenix_tui.schema.replay.model import Row as Row
from dbjavagenix_tui.schema.replay.model import Value as Value

_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION}
# Those that mean the same on the servers.
_FUNCTIONS = {"count", "min", "max", "sum", "coalesce", "ifnull", "nullif", "lower", "upper"}
_FUNCTIONS |= {"like", "replace", "length", "trim", "group_concat"}
_MAX_STEPS = 20_000_000
_MAX_TEXT = 1_000_000
_ONE_TABLE = re.compile(r"\b(?:table_name|tablename)`?\s*=\s*'([^']*)'", re.IGNORECASE)


class UndecidedError(Exception):
    """Only a server could tell."""


class View(NamedTuple):
    """A view of the catalog."""

    columns: str
    """Their names, with spaces between. A name that ends in # is that of a number."""
    rows: Callable[[set[str] | None], Iterable[Row]]
    """Takes the names of the only tables that matter, or None for all."""


def ask(
    query: str,
    views: Mapping[str, View],
    functions: Mapping[str, Callable[..., Value]],
    ignore_case: bool,
) -> list[Row]:
    named = [word for word in re.findall(r"\w+", query.lower()) if word in views]
    tables = _ONE_TABLE.findall(query)
    narrow = len(tables) == len(named) == 1 and not re.search(
        r"\b(?:or|case)\b|not\W+table", query, re.I
    )
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_TEXT)
        connection.execute("ATTACH ':memory:' AS information_schema")
        connection.execute(f"PRAGMA case_sensitive_like = {int(not ignore_case)}")
        for name in set(named):
            _fill(connection, name, views[name], set(tables) if narrow else None, ignore_case)
        for name, function in functions.items():
            connection.create_function(name, -1, function)

        def authorize(action: int, _: str | None, name: str | None, *rest: str | None) -> int:
            known = action != sqlite3.SQLITE_FUNCTION or name in _FUNCTIONS or name in functions
            return sqlite3.SQLITE_OK if action in _READING and known else sqlite3.SQLITE_DENY

        connection.set_authorizer(authorize)
        connection.set_progress_handler(lambda: 1, _MAX_STEPS)
        try:
            return connection.execute(query).fetchmany(10_000)
        except (sqlite3.Error, ValueError) as error:
            raise UndecidedError from error


def _fill(
    connection: sqlite3.Connection, name: str, view: View, only: set[str] | None, ignore_case: bool
) -> None:
    text = "TEXT COLLATE NOCASE" if ignore_case else "TEXT"
    columns = [
        f"{each.rstrip('#')} {'INT' if '#' in each else text}" for each in view.columns.split()
    ]
    table = f'information_schema."{name}"'
    connection.execute(f"CREATE TABLE {table} ({', '.join(columns)})")
    marks = ", ".join("?" * len(columns))
    connection.executemany(f"INSERT INTO {table} VALUES ({marks})", view.rows(only))


def literal(value: Value) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return "NULL" if value is None else str(value)
