"""Finds the databases named by flags, the environment, the recipe and the project."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.codegen.recipe.model import Connection
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.model import Datasource
from dbjavagenix_tui.schema.address import Address, parse_url, redact
from dbjavagenix_tui.text import likely_fix
from dbjavagenix_tui.workflow.user_state import SavedConnection
from dbjavagenix_tui.workflow.workspace import Workspace

URL_VARIABLE = "DBJAVAGENIX_URL"


class Source(Struct, frozen=True):
    """A database that the user can pick. Nothing has connected to it yet."""

    name: str
    origin: str
    """Where it was named: a file, a flag, a variable."""
    label: str
    """Fit to show: it holds no password."""
    address: Address | None
    problem: str = ""
    """Why there is no address."""
    profile: str = ""
    schemas: tuple[str, ...] = ()


def url_source(url: str, origin: str, base: Path | None = None) -> Source:
    """A relative SQLite path starts at `base`, or else at the working directory."""
    address = parse_url(url, base or Path.cwd())
    name = Path(address.database).name or address.host
    return Source(name, origin, address.label, address)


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
    return structs.replace(source, address=address, label=address.label, profile=name)


def project_sources(workspace: Workspace) -> Iterator[Source]:
    seen = set()
    for datasource in sorted(workspace.project.datasources, key=lambda each: not each.active):
        yield _project_source(workspace, datasource, datasource.profile not in seen)
        seen.add(datasource.profile)


def found_sources(workspace: Workspace | None) -> list[Source]:
    """What the environment, the recipe and the project name, the likeliest first."""
    sources = []
    if url := os.environ.get(URL_VARIABLE):
        sources.append(_lenient_source("environment", url, URL_VARIABLE, Path.cwd()))
    if workspace is None:
        return sources
    pinned = workspace.recipe.connection
    if pinned.url and not pinned.profile:
        sources.append(_lenient_source("recipe", pinned.url, RECIPE_FILE, workspace.root))
    sources += sorted(project_sources(workspace), key=lambda each: each.profile != pinned.profile)
    return [structs.replace(source, schemas=pinned.schemas) for source in sources]


def choose_source(
    workspace: Workspace | None, url: str = "", profile: str = "", schemas: Sequence[str] = ()
) -> Source:
    """The database for the command line. Schemas named here join the recipe's."""
    pinned = workspace.recipe.connection if workspace else Connection()
    if url:
        source = url_source(url, "--url")
    elif profile or (pinned.profile and not os.environ.get(URL_VARIABLE)):
        source = _profile_source(workspace, profile or pinned.profile)
    else:
        source = _likeliest_source(workspace)
    return structs.replace(source, schemas=tuple(dict.fromkeys((*pinned.schemas, *schemas))))


def _profile_source(workspace: Workspace | None, profile: str) -> Source:
    sources = {each.profile: each for each in project_sources(workspace)} if workspace else {}
    if profile not in sources:
        raise UserError(
            "No database",
            f"the project's configuration has no datasource for the profile {profile}.",
            likely_fix(profile, sources) if sources else "Name the database with --url.",
        )
    return sources[profile]


def _likeliest_source(workspace: Workspace | None) -> Source:
    sources = found_sources(workspace)
    if not sources:
        raise UserError(
            "No database",
            "none was named, and no Spring configuration here names one.",
            f"Pass --url or set {URL_VARIABLE}.",
        )
    active = workspace is not None and any(each.active for each in workspace.project.datasources)
    if sources[0].profile and len(sources) > 1 and not active:
        raise UserError(
            "No database",
            "the project has several datasources and no active profile.",
            f"Pass --profile with one of {', '.join(each.profile for each in sources)}.",
        )
    return sources[0]
