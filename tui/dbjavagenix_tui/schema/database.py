"""Read-only access to one database.

Every call has a connection of its own. So calls never wait for each other, and a server that was
restarted in between does no harm. A call is one transaction that is never committed, and no setting
outlives it, since a pool may hand the server's connection on to another application.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema import cancellation
from dbjavagenix_tui.schema.address import Address
from dbjavagenix_tui.schema.catalog import Catalog
from dbjavagenix_tui.schema.driver import Driver
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.schema.rows import Rows, make_rows
from dbjavagenix_tui.schema.screening.model import ONE_QUERY, Hidden, Screened

if TYPE_CHECKING:
    from sqlalchemy import Connection

MAX_ROWS = 10_000
QUERY_SECONDS = 30.0

_T = TypeVar("_T")


class Database:
    """Safe to share between threads. The constructor does not connect."""

    def __init__(self, address: Address) -> None:
        self.address = address
        # Imported by name, so that only this engine's library is loaded.
        module = import_module(f"dbjavagenix_tui.schema.{address.engine}.connection")
        self._driver: Driver = module.DRIVER
        closed = UserError("Not connected", "the connection was closed.", "Connect again.")
        self._closing = cancellation.Cancellation(closed)

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def read_schema(self, schemas: Sequence[str] = (), allow_empty: bool = False) -> Schema:
        """Without `schemas`, reads the URL's database (MySQL) or all user schemas (PostgreSQL)."""
        schema = self._ask(lambda catalog: self._driver.read(catalog, schemas))
        if not schema.tables and not allow_empty:
            raise UserError(
                "The database is empty",
                f"{', '.join(schemas) or self.address.label} has no tables that can be read.",
                " ".join([*schema.warnings, "Create the tables, or check the user's privileges."]),
            )
        return schema

    def server(self) -> str:
        """Product and version, as in `Schema.server`."""
        return self._ask(self._driver.server)

    def databases(self) -> tuple[str, ...]:
        return self._ask(self._driver.databases)

    def schemas(self) -> tuple[str, ...]:
        """The schema names that can be passed to `read_schema`."""
        return self._ask(self._driver.schemas)

    def first_rows(self, table: Table, limit: int) -> Rows:
        """The table's first rows, ordered by its primary key if it has one."""
        if not table.populated:
            return Rows(tuple(column.name for column in table.columns), ())
        from dbjavagenix_tui.schema.statements import first_rows_sql

        return self.query(first_rows_sql(self._driver.dialect, table, limit + 1), limit)

    def query(self, sql: str, limit: int = 100, seconds: float = QUERY_SECONDS) -> Rows:
        """Runs one query, and returns at most `limit` rows and never more than MAX_ROWS."""
        if limit < 1:
            raise UserError("Cannot run the query", "the row limit must be at least 1.")
        if "\0" in sql or not sql.strip():
            raise UserError("Cannot run the query", "it is empty or holds a NUL character.")
        limit = min(limit, MAX_ROWS)
        with self._connection("The query failed", ONE_QUERY, seconds) as connection:
            # The guards use features of the driver, such as SQLite's authorizer.
            raw = connection.connection.driver_connection
            # The server gets a later time limit of its own, in case this process dies first.
            names, fetched = self._driver.select(raw, sql, limit + 1, seconds + 1)
        return make_rows(names, fetched, limit)

    def screen(self, schema: Schema, sql: str, hidden: Hidden) -> Screened:
        """A form of the query that reads null from the hidden columns. Refuses a harmful one."""
        from dbjavagenix_tui.schema.screening.screen import screen

        return self._ask(lambda catalog: screen(catalog, schema, sql, hidden))

    def close(self) -> None:
        """Stops the calls that are running, and refuses later ones."""
        self._closing.cancel()

    def _ask(self, question: Callable[[Catalog], _T]) -> _T:
        with self._connection("Cannot read the database") as connection:
            return question(Catalog(connection))

    @contextmanager
    def _connection(
        self, title: str, advice: str = "", seconds: float | None = None
    ) -> Iterator["Connection"]:
        from dbjavagenix_tui.schema.alchemy import connect

        self._closing.check()
        cancellation.current().check()
        with self._explained("Cannot connect", "Check the URL and the server's settings."):
            connection = connect(self._driver.dialect, lambda: self._driver.connect(self.address))
        try:
            raw = connection.connection.driver_connection
            with self._watched(raw, seconds), self._explained(title, advice):
                yield connection
        finally:
            # Disconnects without a ROLLBACK, which fails on a broken connection or unread rows.
            connection.invalidate()
            connection.close()

    @contextmanager
    def _explained(self, title: str, advice: str) -> Iterator[None]:
        try:
            yield
        except self._driver.errors as error:
            known = self._driver.explain(error, self.address)
            raise known or UserError(title, self._driver.message(error), advice) from error

    @contextmanager
    def _watched(self, connection: Any, seconds: float | None) -> Iterator[None]:
        """Interrupts the connection when its time is up, on `close`, and on a cancellation."""
        alarm, finished, expired = threading.Event(), threading.Event(), threading.Event()

        def watch() -> None:
            if not alarm.wait(seconds):
                expired.set()
            # Again and again, because an interrupt between two statements is lost.
            while not finished.is_set():
                with suppress(*self._driver.errors, UserError):
                    self._driver.interrupt(connection, self.address)
                finished.wait(0.2)

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            with self._closing.ringing(alarm), cancellation.current().ringing(alarm):
                yield
        finally:
            finished.set()
            alarm.set()
            watcher.join()
            if expired.is_set():
                raise UserError(
                    "The query took too long",
                    f"it was stopped after {seconds:g} seconds.",
                    "Narrow it with a condition on an indexed column.",
                )
