"""A login, or SQL files, that an agent holds by an id. Each call reads anew, so none is stale."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

from msgspec import structs

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.address import Address
from dbjavagenix_tui.schema.database import Database
from dbjavagenix_tui.schema.model import Engine, Schema, Table
from dbjavagenix_tui.schema.replay.model import SqlFiles
from dbjavagenix_tui.workflow.explain.sample_rows import no_rows
from dbjavagenix_tui.workflow.recipe.selection import find_tables, tables_in
from dbjavagenix_tui.workflow.sources.connection import LoadedSource, migrations_for, read_files
from dbjavagenix_tui.workflow.sources.datasources import Source, schemas_for
from dbjavagenix_tui.workflow.sources.pending_migrations import with_pending
from dbjavagenix_tui.workflow.workspace import Workspace


class Connection:
    def __init__(self, source: Source, address: Address) -> None:
        self._source = source
        self._address = address
        self._in_use: set[Database] = set()

    def _address_of(self, name: str) -> Address:
        own = not name or self._address.engine is Engine.SQLITE
        return self._address if own else self._address.with_database(name)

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
        if address != self._address or not (migrations := migrations_for(workspace, self._source)):
            return loaded
        with self.database(name) as database:
            return structs.replace(loaded, schema=with_pending(loaded.schema, database, migrations))

    def read(self, name: str, schema: str, pinned: Sequence[str] | None = None) -> LoadedSource:
        """Reads `schema` as well as the `pinned` ones, so that naming it hides no other table."""
        with self.database(name) as database:
            source = self._source
            if database.address != self._address:
                source = structs.replace(source, profile="", schemas=())
            schemas = source.schemas if pinned is None else tuple(pinned)
            if schema and not schemas and self._address.engine is Engine.MYSQL:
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


def tables_of(catalog: Schema, schema: str) -> list[Table]:
    return tables_in(catalog, [schema] if schema else [])


def matching_tables(catalog: Schema, schema: str, patterns: Sequence[str]) -> list[Table]:
    """With a schema, names and globs are those within it."""
    tables = tables_of(catalog, schema)
    if not tables:
        raise UserError(
            "No such table",
            f"{schema or catalog.database} has no tables that can be read.",
            "Check `database` and `schema`, and the account's privileges.",
        )
    by_name = {table.name if schema else table.id: table for table in tables}
    within = tuple(structs.replace(table, id=name) for name, table in by_name.items())
    found = find_tables(structs.replace(catalog, tables=within), patterns)
    return [by_name[table.id] for table in found]


def one_table(catalog: Schema, schema: str, name: str) -> Table:
    first, *others = matching_tables(catalog, schema, [name])
    if others:
        raise UserError(
            "Several tables",
            f"{name} matches {len(others) + 1} tables, and this tool takes one.",
            f"Name one, such as {first.id}.",
        )
    return first
