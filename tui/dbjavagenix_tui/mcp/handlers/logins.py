"""Connecting and disconnecting."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, structs

from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.mcp.arguments import Arguments, InProject, choice
from dbjavagenix_tui.mcp.folder import Folder
from dbjavagenix_tui.mcp.results import advice, without_blanks
from dbjavagenix_tui.mcp.session import Session
from dbjavagenix_tui.schema.address import Address, parse_url
from dbjavagenix_tui.schema.model import Engine
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.workflow.report.reports import Json
from dbjavagenix_tui.workflow.sources.datasources import (
    Source,
    choose_source,
    sql_source,
)
from dbjavagenix_tui.workflow.sources.open_sources import SqlConnection, open_login
from dbjavagenix_tui.workflow.workspace import Workspace

_ENGINES = {
    **{engine.value: engine for engine in Engine if engine is not Engine.H2},
    "mariadb": Engine.MYSQL,
    "postgres": Engine.POSTGRESQL,
}
_LOGIN_ADVICE = (
    "Check username and password. A stored password is used only for the project's own "
    "datasources: pass profile."
)

DatabaseType = Annotated[str, Meta(description="|".join(Engine))]


class Login(InProject, frozen=True, kw_only=True):
    url: str = ""
    profile: str = ""
    database_type: DatabaseType = ""
    host: str = ""
    port: int = 0
    username: str = ""
    password: str | None = None
    database: str = ""
    charset: str = ""
    """Has no effect: every connection speaks UTF-8."""
    sql: list[str] | str = []


class Connected(Arguments, frozen=True, kw_only=True):
    connection_id: str


def engine_named(database_type: str) -> Engine:
    return choice("database_type", database_type, _ENGINES)


def connect(session: Session, login: Login) -> Json:
    source, workspace = _source(session.folder, login)
    if source.sql:
        files = SqlConnection(source, source.sql)
        schema = files.read("", "").schema
        return {
            "connection_id": session.connections.add(files),
            "server_info": f"{source.sql.product.label}, from {counted(schema.files, 'SQL file')}",
            "database_type": schema.engine.value,
        } | without_blanks({"warnings": list(map(advice, schema.warnings))})
    password = login.password
    if source.address is not None:
        source = _adjusted(source, source.address, login)
    if source.address is not None:
        password = session.trust.password_for(source.address, workspace, password)
    try:
        connection, server = open_login(source, workspace, password)
    except UserError as error:
        if error.kind is not Kind.LOGIN or password is None:
            raise
        raise UserError(error.title, error.cause, _LOGIN_ADVICE, error.kind) from error
    return {
        "connection_id": session.connections.add(connection),
        "server_info": server,
        "database_type": connection.address.engine.value,
    }


def disconnect(session: Session, connected: Connected) -> Json:
    session.connections.remove(connected.connection_id).close()
    return {"disconnected": True}


def _source(folder: Folder, login: Login) -> tuple[Source, Workspace | None]:
    named = login.url or login.sql
    by_parts = not named and bool(login.database_type or login.host or login.port)
    if login.sql and (login.url or login.profile or login.host or login.port):
        raise UserError("Bad argument", "sql is given beside a database.", "Give one of them.")
    if (login.profile and (login.url or by_parts)) or (login.url and (login.host or login.port)):
        raise UserError(
            "Bad argument",
            "the database is named in two ways.",
            "Give url, or profile, or database_type with host and port.",
        )
    # Anyone can leave a project elsewhere that names a host of theirs, or a variable of ours.
    if not folder.holds(login.project_path):
        raise UserError(
            "Cannot use that project's datasource",
            f"project_path is not below {folder.path}.",
            "Leave it out, and give url.",
        )
    if login.sql:
        return _sql_source(folder, login)
    if not (login.url or by_parts):
        workspace = folder.open_if_any(login.project_path)
        return choose_source(workspace, profile=login.profile), workspace
    address = parse_url(login.url, folder.path) if login.url else _from_parts(login, folder.path)
    source = Source(address.label, "the call", address.label, address)
    return source, folder.open_if_readable(login.project_path)


def _sql_source(folder: Folder, login: Login) -> tuple[Source, Workspace | None]:
    """Errors quote the files, so a call can name only those below the server's folder."""
    paths = [login.sql] if isinstance(login.sql, str) else login.sql
    workspace = folder.open_if_readable(login.project_path)
    source = sql_source(workspace, paths, folder.path, "the call", login.database_type)
    if source.sql and not all(path.is_relative_to(folder.path) for path in source.sql.paths):
        raise UserError("Cannot read the SQL", f"it is not below {folder.path}.", "Copy it there.")
    return source, workspace


def _from_parts(login: Login, base: Path) -> Address:
    if not login.database_type:
        raise UserError("Bad argument", "database_type is missing.", f"Give {', '.join(Engine)}.")
    engine = engine_named(login.database_type)
    if engine is Engine.SQLITE:
        if not login.database:
            raise UserError("Bad argument", "database is missing.", "Give the SQLite file's path.")
        return parse_url(login.database, base)
    host = f"[{login.host}]" if login.host.count(":") > 1 else login.host
    return parse_url(f"{engine}://{host}{f':{login.port}' if login.port else ''}", base)


def _adjusted(source: Source, address: Address, login: Login) -> Source:
    """With the user and the database that the call names beside a URL or a profile."""
    if address.engine is Engine.SQLITE:
        return source
    changed = address.with_database(login.database or address.database)
    if login.username not in ("", address.user):
        # A profile's password belongs to its own user.
        password = address.password if login.url else None
        changed = structs.replace(changed, user=login.username, password=password)
    if changed == address:
        return source
    return structs.replace(source, address=changed, profile="", schemas=())
