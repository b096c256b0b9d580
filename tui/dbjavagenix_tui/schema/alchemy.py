"""Connections and catalog queries through SQLAlchemy Core, which is slow to import."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, NullPool, make_url
from sqlalchemy.exc import DBAPIError

_ROWS_AT_ONCE = 10_000
_T = TypeVar("_T")


def connect(dialect_name: str, creator: Callable[[], Any]) -> Connection:
    """`creator` opens the driver's connection, so SQLAlchemy never sees the password."""
    url = make_url(f"{dialect_name}://")
    dialect_class: Any = url.get_dialect()
    dialect = dialect_class(dbapi=dialect_class.import_dbapi())
    # create_engine would add hooks that send several more statements on each connection, and
    # that replace SQLite's floor() with one that fails on NULL.
    return _with_driver_errors(Engine(NullPool(creator, dialect=dialect), dialect, url).connect)


def fetch(connection: Connection, sql: str, values: dict[str, object]) -> list[tuple[Any, ...]]:
    rows = _with_driver_errors(lambda: connection.exec_driver_sql(sql, values).all())
    return list(map(tuple, rows))


def stream(
    connection: Connection, sql: str, values: dict[str, object]
) -> Iterator[tuple[Any, ...]]:
    """Through a cursor on the server. No other statement may run until the last row is taken."""
    options = {"stream_results": True, "max_row_buffer": _ROWS_AT_ONCE}
    result = _with_driver_errors(lambda: connection.exec_driver_sql(sql, values, options))
    while rows := _with_driver_errors(lambda: result.fetchmany(_ROWS_AT_ONCE)):
        yield from map(tuple, rows)


def _with_driver_errors(call: Callable[[], _T]) -> _T:
    """Raises the driver's exception in place of SQLAlchemy's wrapper, which quotes the SQL."""
    try:
        return call()
    except DBAPIError as error:
        original = error.orig or error
    raise original  # Inside `except`, it would lose the socket error that caused it.
