"""Reading a source: SQL files, or a database with the first password that can be found."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.recipe.model import Connection
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.schema.address import Address
from dbjavagenix_tui.schema.model import Engine, Schema
from dbjavagenix_tui.schema.replay.model import SqlFiles
from dbjavagenix_tui.workflow.sources.datasources import (
    Source,
    datasource_at,
    pinned_datasource,
    project_sources,
    project_sql,
    table_owners,
)
from dbjavagenix_tui.workflow.sources.pending_migrations import with_pending
from dbjavagenix_tui.workflow.sources.user_state import keyring_password
from dbjavagenix_tui.workflow.workspace import Workspace

if TYPE_CHECKING:
    from dbjavagenix_tui.schema.database import Database

PASSWORD_VARIABLE = "DBJAVAGENIX_PASSWORD"

T = TypeVar("T")


class NoPasswordError(UserError):
    """The user has made no mistake: the server wants a password, and none was found."""


class LoadedSource(Struct, frozen=True):
    """A source, with the schema that was read from it. SQL files have no address or database."""

    source: Source
    address: Address | None
    """With the password that was accepted."""
    database: Database | None
    schema: Schema
    seconds: float
    migrations: SqlFiles | None = None
    """The project's, which the database should have had."""

    def close(self) -> None:
        if self.database:
            self.database.close()


def no_rows() -> UserError:
    cause = "the tables were read from SQL files, with no database."
    return UserError("There are no rows", cause, "Connect to a database to see or query rows.")


def _with_password(
    address: Address, source: Source, workspace: Workspace | None
) -> tuple[Address, str]:
    """The address with the first password that can be found, and where that came from."""
    if address.password or address.engine is Engine.SQLITE:
        return address, "the URL" if source.origin == "--url" else source.origin
    # A project's password goes only to the server and account that the project gives it for.
    for other in project_sources(workspace) if workspace else ():
        known = other.address
        if known and known.password and known.account == address.account:
            return address.with_login(password=known.password), other.origin
    if password := os.environ.get(PASSWORD_VARIABLE):
        return address.with_login(password=password), PASSWORD_VARIABLE
    return address, ""


def log_in(
    source: Source, workspace: Workspace | None, password: str | None, step: Callable[[Database], T]
) -> tuple[Address, Database, T]:
    if source.address is None:
        raise UserError(
            f"Cannot use {source.name} from {source.origin}",
            source.problem,
            "Choose another datasource, or give a URL.",
        )
    if password is None:
        address, origin = _with_password(source.address, source, workspace)
    else:
        address, origin = source.address.with_login(password=password), "what you typed"
    try:
        return _attempt(address, origin, step)
    except UserError as error:
        # The keyring is asked last, and only when needed, because it can stall or prompt.
        stored = keyring_password(address) if error.kind is Kind.LOGIN and not origin else None
        if stored is None:
            raise
    return _attempt(address.with_login(password=stored), "the keyring", step)


def _attempt(
    address: Address, origin: str, step: Callable[[Database], T]
) -> tuple[Address, Database, T]:
    from dbjavagenix_tui.schema.database import Database

    database = Database(address)
    try:
        return address, database, step(database)
    except BaseException as error:
        database.close()
        if not isinstance(error, UserError) or error.kind is not Kind.LOGIN:
            raise
        came = f"The password came from {origin}." if origin else error.fix
        refusal = UserError if origin or not address.user else NoPasswordError
        raise refusal(error.title, error.cause, came, Kind.LOGIN) from error


def connect(
    source: Source, workspace: Workspace | None, password: str | None = None
) -> LoadedSource:
    """Logs in and reads the catalog. After Kind.LOGIN, call it again with a typed password."""
    if source.sql:
        return read_files(source, source.sql)
    started = time.perf_counter()
    try:
        address, database, schema = log_in(
            source, workspace, password, lambda database: database.read_schema(source.schemas)
        )
    except UserError as error:
        raise _with_sql_advice(error, workspace) from error.__cause__
    try:
        if workspace and (unread := _unread_schemas(workspace, source, database, schema)):
            source = structs.replace(source, schemas=(*source.schemas, *unread))
            schema = database.read_schema(source.schemas)
        migrations = migrations_for(workspace, source)
        schema = with_pending(schema, database, migrations)
    except BaseException:
        database.close()
        raise
    return LoadedSource(
        source, address, database, schema, time.perf_counter() - started, migrations
    )


def read_files(source: Source, files: SqlFiles) -> LoadedSource:
    from dbjavagenix_tui.schema.replay.read import read_sql

    started = time.perf_counter()
    schema = read_sql(files, source.schemas)
    return LoadedSource(source, None, None, schema, time.perf_counter() - started)


def _with_sql_advice(error: UserError, workspace: Workspace | None) -> UserError:
    files = (
        next((each.sql for each in project_sql(workspace) if each.sql), None) if workspace else None
    )
    if files is None or error.kind is Kind.LOGIN:
        return error
    flags = " ".join(f"--sql {files.name_of(path)}" for path in files.paths)
    fix = f"{error.fix}\nThe project's SQL needs no database: {flags}".strip()
    return UserError(error.title, error.cause, fix, error.kind)


def migrations_for(workspace: Workspace | None, source: Source) -> SqlFiles | None:
    """Flyway's files, unless the database is another of the project's than the primary one."""
    if not (workspace and source.address and workspace.project.migrations.locations):
        return None
    if datasource_at(workspace, source.address, source.profile):
        return None
    for engine in ("", source.address.engine):
        files = next(each.sql for each in project_sql(workspace, engine) if each.name == "Flyway")
        if files and files.product.engine is source.address.engine:
            return files
    return None


def _unread_schemas(
    workspace: Workspace, source: Source, database: Database, schema: Schema
) -> list[str]:
    """Unread schemas with generated tables, whose files would otherwise look like orphans."""
    current, owners = (
        datasource_at(workspace, source.address, source.profile),
        table_owners(workspace),
    )
    current = pinned_datasource(workspace) if current is None else current
    written = {name for name in workspace.manifest.tables if owners[name] == current}
    absent = written - {table.id for table in schema.tables}
    if not (absent and source.schemas):
        return []
    existing = set(database.schemas())
    prefixes = {name.partition(".")[0] if "." in name else "" for name in absent}
    homes = {prefix if prefix in existing else schema.default_schema for prefix in prefixes}
    return sorted((homes & existing).difference(source.schemas))


def browse(
    source: Source, workspace: Workspace | None, password: str | None = None
) -> tuple[list[str], list[str]]:
    """The server's databases, and the schemas of the one named, without reading any table."""
    _, database, names = log_in(
        source, workspace, password, lambda each: (list(each.databases()), list(each.schemas()))
    )
    database.close()
    return names


def reread(loaded: LoadedSource) -> LoadedSource:
    """Reads the catalog or the files again, as after a migration."""
    if loaded.source.sql:
        return read_files(loaded.source, loaded.source.sql)
    assert loaded.database is not None
    started = time.perf_counter()
    schema = loaded.database.read_schema(loaded.source.schemas)
    schema = with_pending(schema, loaded.database, loaded.migrations)
    return structs.replace(loaded, schema=schema, seconds=time.perf_counter() - started)


def password_note(workspace: Workspace, loaded: LoadedSource) -> str:
    """A warning if the database needed a password and the application is configured with none."""
    active = [each for each in workspace.project.datasources if each.active]
    started_on = next(project_sources(workspace)).address if len(active) == 1 else None
    used = loaded.address
    if not (started_on and used and used.password and started_on.account == used.account):
        return ""
    if started_on.password or active[0].name:  # A named datasource has settings of its own.
        return ""
    return "The application has no password for the database: set SPRING_DATASOURCE_PASSWORD."


def pinned_connection(workspace: Workspace, loaded: LoadedSource) -> Connection:
    """What the recipe keeps: the first connection that was written with, and today's schemas."""
    pinned = structs.replace(workspace.recipe.connection, schemas=loaded.source.schemas)
    if pinned.is_set:
        return pinned
    if files := loaded.source.sql:
        # On Windows, no relative path leads to another drive.
        root = workspace.root
        near = (os.path.relpath(p, root) if p.drive == root.drive else p for p in files.patterns)
        paths = (Path(each).as_posix() for each in near)
        return structs.replace(pinned, sql=tuple(paths), engine=files.product.value)
    assert loaded.address is not None
    if loaded.source.profile:
        return structs.replace(pinned, profile=loaded.source.profile)
    if path := loaded.address.path_from(workspace.root):
        return structs.replace(pinned, url=f"./{path}")
    return structs.replace(pinned, url=loaded.address.url)
