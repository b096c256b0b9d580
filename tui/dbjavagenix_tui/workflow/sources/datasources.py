"""Finds the databases and SQL files named by flags, the environment, the recipe and the project."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.codegen.recipe.groups import groups_of
from dbjavagenix_tui.codegen.recipe.model import Connection
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.model import Datasource
from dbjavagenix_tui.schema.address import Address, parse_url, redact
from dbjavagenix_tui.schema.model import Engine
from dbjavagenix_tui.schema.replay.model import SqlFiles
from dbjavagenix_tui.text import full_path, likely_fix
from dbjavagenix_tui.workflow.sources.sql_files import (
    has_migrations,
    present,
    product_of,
    sql_files,
    starts_on_h2,
)
from dbjavagenix_tui.workflow.sources.user_state import SavedConnection
from dbjavagenix_tui.workflow.workspace import Workspace

URL_VARIABLE = "DBJAVAGENIX_URL"


class Source(Struct, frozen=True):
    """A database, or SQL files, that the user can pick. Nothing has connected to it yet."""

    name: str
    origin: str
    """Where it was named: a file, a flag, a variable."""
    label: str
    """Fit to show: it holds no password."""
    address: Address | None
    problem: str = ""
    """Why there is no address and no SQL."""
    profile: str = ""
    schemas: tuple[str, ...] = ()
    datasource: str = ""
    """Its name in the project, if it is one of the project's and not the primary one."""
    sql: SqlFiles | None = None
    """The files to read in place of a database."""


def url_source(url: str, origin: str, base: Path | None = None) -> Source:
    """A relative SQLite path starts at `base`, or else at the working directory."""
    address = parse_url(url, base or Path())
    name = Path(address.database).name or address.host
    return Source(name, origin, address.label, address)


def sql_source(
    workspace: Workspace | None, paths: Sequence[str], base: Path, origin: str, engine: str = ""
) -> Source:
    """Relative paths start at `base`."""
    primary = next(project_sources(workspace), None) if workspace else None
    product = product_of(workspace, engine)
    files = sql_files(workspace, paths, base, product, primary.address if primary else None)
    label = ", ".join(map(files.name_of, files.paths))
    return Source(files.paths[0].name, origin, label, None, sql=files)


def _stored_sql(
    workspace: Workspace, name: str, paths: Sequence[str], origin: str, engine: str
) -> Source:
    try:
        if origin != RECIPE_FILE:
            paths = present(workspace, paths, product_of(workspace, engine)) or paths
        source = sql_source(workspace, paths, workspace.root, origin, engine)
    except UserError as error:
        return Source(name, origin, ", ".join(paths), None, f"{error.cause} {error.fix}")
    return structs.replace(source, name=name)


def project_sql(workspace: Workspace, engine: str = "") -> list[Source]:
    """What the application makes its tables from, the likeliest first."""
    found, origin = workspace.project.migrations, "the project"
    changelogs = (found.changelog,) if found.changelog else ()
    kinds = {"Flyway": found.locations, "Liquibase": changelogs, "schema.sql": found.schema_files}
    if found.locations and not has_migrations(workspace):
        kinds["Flyway"] = kinds.pop("Flyway")
    sources = [
        _stored_sql(workspace, n, paths, origin, engine) for n, paths in kinds.items() if paths
    ]
    if sources and (files := sources[0].sql):  # Wherever the project keeps it from now on.
        sources[0] = structs.replace(sources[0], sql=structs.replace(files, patterns=()))
    return sources


def _recipe_sql(workspace: Workspace, engine: str = "") -> list[Source]:
    """An engine with no paths stands for the project's own SQL."""
    pinned = workspace.recipe.connection
    if pinned.sql:
        return [_stored_sql(workspace, "recipe", pinned.sql, RECIPE_FILE, engine)]
    if not pinned.reads_files:
        return []
    problem = "the project has no migrations and no schema.sql any more."
    return project_sql(workspace, engine)[:1] or [Source("recipe", RECIPE_FILE, "", None, problem)]


def _lenient_source(name: str, url: str, origin: str, base: Path) -> Source:
    try:
        return structs.replace(url_source(url, origin, base), name=name)
    except UserError as error:
        return Source(name, origin, redact(url), None, error.cause)


def saved_source(saved: SavedConnection) -> Source:
    source = _lenient_source(saved.name, saved.url, "saved connections", Path.home())
    return structs.replace(source, schemas=saved.schemas)


def _project_source(workspace: Workspace, datasource: Datasource, primary: bool) -> Source:
    name = datasource.profile if primary else f"{datasource.profile}/{datasource.name}"
    if datasource.problem:
        return Source(
            name, datasource.source, redact(datasource.url), None, datasource.problem, name
        )
    # The application runs in its module's folder, which is where a SQLite path starts.
    base = workspace.root / workspace.project.module.name
    source = _lenient_source(name, datasource.url, datasource.source, base)
    if source.address is None:
        return structs.replace(source, profile=name)
    address = source.address.with_login(datasource.username or None, datasource.password or None)
    address = _as_pooled(address, datasource, workspace.saved_recipe.tables)
    return structs.replace(source, address=address, label=address.label, profile=name)


def _as_pooled(address: Address, datasource: Datasource, tables: Sequence[str]) -> Address:
    """With the pool's schema as the default one, unless that would rename selected tables."""
    schema = datasource.catalog if address.engine is Engine.MYSQL else datasource.schema
    if not schema or any(table.startswith(f"{schema}.") for table in tables):
        return address
    return address.with_schema(schema)


def project_sources(workspace: Workspace) -> Iterator[Source]:
    seen = set()
    for datasource in sorted(workspace.project.datasources, key=lambda each: not each.active):
        primary = datasource.profile not in seen
        source = _project_source(workspace, datasource, primary)
        yield structs.replace(source, datasource="" if primary else datasource.name)
        seen.add(datasource.profile)


def datasource_at(workspace: Workspace, address: Address | None, profile: str = "") -> str | None:
    """Which of the project's datasources is that database: empty for the primary, None for none."""
    same = [
        each
        for each in project_sources(workspace)
        if each.address and address and _database(each.address) == _database(address)
    ]
    return min(same, key=lambda each: each.profile != profile).datasource if same else None


def _database(address: Address) -> tuple[object, ...]:
    if address.engine is Engine.SQLITE:
        return (os.path.realpath(address.database),)
    host = "localhost" if address.host in ("127.0.0.1", "::1") else address.host.lower()
    return address.engine, host, address.port, address.database


def datasource_named(workspace: Workspace, name: str) -> str:
    """Empty if that is the name of the primary datasource."""
    return "" if any(each.name == name for each in workspace.project.datasources[:1]) else name


def pinned_datasource(workspace: Workspace) -> str:
    """The datasource that the recipe's connection is."""
    pinned = workspace.recipe.connection
    if pinned.profile or not pinned.url:
        return datasource_named(workspace, pinned.profile.partition("/")[2])
    address = _lenient_source("", pinned.url, "", workspace.root).address
    return datasource_at(workspace, address) or ""


def table_owners(workspace: Workspace, usual: str | None = None) -> dict[str, str]:
    """The datasource of each selected or written table. One that names none has the `usual`."""
    recipe = workspace.recipe
    usual = pinned_datasource(workspace) if usual is None else usual
    keys = {
        name.casefold(): datasource_named(workspace, own.datasource)
        for name, own in recipe.table.items()
        if own.datasource is not None
    }
    names = (*recipe.tables, *workspace.manifest.tables)
    grouped = {
        table: datasource_named(workspace, group.datasource)
        for table, group in groups_of(recipe, names).items()
        if group.datasource
    }
    return {name: keys.get(name.casefold(), grouped.get(name, usual)) for name in names}


def schemas_for(workspace: Workspace, address: Address | None, profile: str) -> tuple[str, ...]:
    """The recipe's schemas are those of its own connection, and not another datasource's."""
    pinned, name = workspace.recipe.connection, datasource_at(workspace, address, profile)
    if name in (None, pinned_datasource(workspace)) or not pinned.is_set:
        return pinned.schemas
    if address is None or address.engine is not Engine.MYSQL:
        return ()
    # MySQL's schemas are databases, of which only the URL's is read by default.
    tables = (table for table, owner in table_owners(workspace).items() if owner == name)
    further = sorted({table.partition(".")[0] for table in tables if "." in table})
    return (address.database, *further) if further else ()


def found_sources(workspace: Workspace | None) -> list[Source]:
    """What the environment, the recipe and the project name, the likeliest first."""
    sources = []
    if url := os.environ.get(URL_VARIABLE):
        sources.append(_lenient_source("environment", url, URL_VARIABLE, Path()))
    if workspace is None:
        return sources
    pinned = workspace.recipe.connection
    sources += _recipe_sql(workspace)
    if pinned.url and not pinned.profile:
        sources.append(_lenient_source("recipe", pinned.url, RECIPE_FILE, workspace.root))
    if starts_on_h2(workspace.project) and not pinned.is_set:
        sources += project_sql(workspace)[:1]
    sources += sorted(project_sources(workspace), key=lambda each: each.profile != pinned.profile)
    labels = {each.label for each in sources}
    sources += (each for each in project_sql(workspace) if each.label not in labels)
    return [
        structs.replace(each, schemas=schemas_for(workspace, each.address, each.profile))
        for each in sources
    ]


def choose_source(
    workspace: Workspace | None,
    url: str = "",
    profile: str = "",
    schemas: Sequence[str] = (),
    sql: Sequence[str] = (),
    engine: str = "",
) -> Source:
    """The database or the SQL for the command line. Schemas named here join the recipe's."""
    pinned = workspace.recipe.connection if workspace else Connection()
    if (sql or engine) and (url or profile):
        cause = "--sql and --engine are for SQL files, and --url and --profile for a database."
        raise UserError("Two sources", cause, "Name one of them.")
    if sql:
        source = sql_source(workspace, sql, full_path(Path()), "--sql", engine)
    elif engine:
        source = _likeliest_sql(workspace, engine)
    elif url:
        source = url_source(url, "--url")
    elif profile or (pinned.profile and not (pinned.sql or os.environ.get(URL_VARIABLE))):
        source = _profile_source(workspace, profile or pinned.profile)
    else:
        source = _likeliest_source(workspace)
    saved = schemas_for(workspace, source.address, source.profile) if workspace else ()
    return structs.replace(source, schemas=tuple(dict.fromkeys((*saved, *schemas))))


def _profile_source(workspace: Workspace | None, profile: str) -> Source:
    sources = {each.profile: each for each in project_sources(workspace)} if workspace else {}
    if profile not in sources:
        raise UserError(
            "No database",
            f"the project's configuration has no datasource for the profile {profile}.",
            likely_fix(profile, sources) if sources else "Name the database with --url.",
        )
    return sources[profile]


def _likeliest_sql(workspace: Workspace | None, engine: str) -> Source:
    product_of(workspace, engine)
    found = [*_recipe_sql(workspace, engine), *project_sql(workspace, engine)] if workspace else []
    if not found:
        raise UserError("No SQL", "--engine is for SQL files, and none was found.", "Pass --sql.")
    return found[0]


def _likeliest_source(workspace: Workspace | None) -> Source:
    sources = found_sources(workspace)
    if not sources:
        raise UserError(
            "No database",
            "none was named, and no Spring configuration here names one.",
            f"Pass --url or set {URL_VARIABLE}. For migrations or a dump, pass --sql.",
        )
    active = workspace is not None and any(each.active for each in workspace.project.datasources)
    profiles = [each.profile for each in sources if each.profile]
    if sources[0].profile and len(profiles) > 1 and not active:
        raise UserError(
            "No database",
            "the project has several datasources and no active profile.",
            f"Pass --profile with one of {', '.join(profiles)}.",
        )
    return sources[0]
