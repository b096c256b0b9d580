"""A login, or SQL files, kept for many calls. Each call reads anew, so that none is stale."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

from msgspec import structs

from dbjavagenix_tui.schema.address import Address
from dbjavagenix_tui.schema.cancellation import cancellable
from dbjavagenix_tui.schema.database import Database
from dbjavagenix_tui.schema.model import Engine
from dbjavagenix_tui.schema.replay.model import SqlFiles
from dbjavagenix_tui.workflow.sources.connection import (
    LoadedSource,
    log_in,
    migrations_for,
    no_rows,
    read_files,
)
from dbjavagenix_tui.workflow.sources.datasources import Source, schemas_for
from dbjavagenix_tui.workflow.sources.pending_migrations import with_pending
from dbjavagenix_tui.workflow.workspace import Workspace


class Connection:
    def __init__(self, source: Source, address: Address) -> None:
        self._source = source
        self.address = address
        self._in_use: set[Database] = set()

    def _address_of(self, name: str) -> Address:
        own = not name or self.address.engine is Engine.SQLITE
        return self.address if own else self.address.with_database(name)

    @contextmanager
    def database(self, name: str = "") -> Iterator[Database]:
        """The login's own database, or another on its server. A SQLite file holds just one."""
        with Database(self._address_of(name)) as database:
            self._in_use.add(database)
            try:
                yield database
            finally:
                self._in_use.discard(database)

    def read_for(self, workspace: Workspace | None, name: str, schema: str) -> LoadedSource:
        """With the schemas that the project's tables of this datasource are in."""
        if workspace is None:
            return self.read(name, schema)
        address = self._address_of(name)
        loaded = self.read(name, schema, schemas_for(workspace, address, self._source.profile))
        if address != self.address or not (migrations := migrations_for(workspace, self._source)):
            return loaded
        with self.database(name) as database:
            return structs.replace(loaded, schema=with_pending(loaded.schema, database, migrations))

    def read(self, name: str, schema: str, pinned: Sequence[str] | None = None) -> LoadedSource:
        """Reads `schema` as well as the `pinned` ones, so that naming it hides no other table."""
        with self.database(name) as database:
            source = self._source
            if database.address != self.address:
                source = structs.replace(source, profile="", schemas=())
            schemas = source.schemas if pinned is None else tuple(pinned)
            if schema and not schemas and self.address.engine is Engine.MYSQL:
                # MySQL's schemas are databases, of which only the URL's is read by default.
                own = database.address.database
                schemas = () if schema == own else tuple(filter(None, (own, schema)))
            elif schema and schemas:
                schemas = tuple(dict.fromkeys((*schemas, schema)))
            catalog = database.read_schema(schemas, allow_empty=True)
            source = structs.replace(source, schemas=schemas)
            return LoadedSource(source, database.address, database, catalog, 0.0)

    def close(self) -> None:
        """Stops the queries that are running."""
        for database in self._in_use.copy():
            database.close()


class SqlConnection:
    """SQL files in the place of a login."""

    def __init__(self, source: Source, files: SqlFiles) -> None:
        self._source, self._files = source, files

    def database(self, name: str = "") -> NoReturn:
        raise no_rows()

    def read_for(self, workspace: Workspace | None, name: str, schema: str) -> LoadedSource:
        return self.read(name, schema, workspace.recipe.connection.schemas if workspace else None)

    def read(self, name: str, schema: str, pinned: Sequence[str] | None = None) -> LoadedSource:
        schemas = self._source.schemas if pinned is None else tuple(pinned)
        if schema and (schemas or self._files.product.engine is Engine.MYSQL):
            schemas = tuple(dict.fromkeys((*schemas, schema)))
        files = structs.replace(self._files, database=name or self._files.database)
        return read_files(structs.replace(self._source, schemas=schemas), files)

    def close(self) -> None:
        pass


def open_login(
    source: Source, workspace: Workspace | None, password: str | None
) -> tuple[Connection, str]:
    """Tries the login once. Also returns the server's name and version."""
    address, database, server = log_in(source, workspace, password, Database.server)
    database.close()
    return Connection(source, address), server


@contextmanager
def stoppable_queries() -> Iterator[Callable[[], None]]:
    """Gives a function that stops the queries made in this block, on whichever connection."""
    with cancellable() as cancellation:
        yield cancellation.cancel
