"""Which SQL files a schema is read from, for which engine, and with which of Flyway's settings."""

import codecs
import glob
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import structs

from dbjavagenix_tui.codegen.dependencies import driver_of
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.model import Project, Scope, Version, version_of
from dbjavagenix_tui.schema.address import Address
from dbjavagenix_tui.schema.model import Engine
from dbjavagenix_tui.schema.replay.model import Flyway, Liquibase, Product, SqlFiles, SqlInit
from dbjavagenix_tui.schema.replay.product_guess import likely_product
from dbjavagenix_tui.schema.replay.scripts import is_migration
from dbjavagenix_tui.text import likely_fix
from dbjavagenix_tui.windows import plain_path, real_path
from dbjavagenix_tui.workflow.workspace import Workspace

_PRODUCTS = {each.value: each for each in Product} | {"postgres": Product.POSTGRESQL}
_DRIVERS = {
    "mysql-connector-j": Product.MYSQL,
    "mysql-connector-java": Product.MYSQL,
    "mariadb-java-client": Product.MARIADB,
    "postgresql": Product.POSTGRESQL,
    "sqlite-jdbc": Product.SQLITE,
    "h2": Product.H2,
}
# From which Boot on a library has the version at which it makes other tables, the latest first.
_MANAGED: dict[str, list[tuple[Version, Version]]] = {
    "flyway": [((3, 0), (9,))],
    "liquibase": [((3, 3), (4, 27)), ((3, 2), (4, 24))],
}
_H2_SETTINGS = ("MODE", "SCHEMA", "DATABASE_TO_LOWER", "DATABASE_TO_UPPER")
_FIELDS = {
    "repeatable-sql-migration-prefix": "repeatable_prefix",
    "sql-migration-separator": "separator",
    "placeholder-prefix": "placeholder_prefix",
    "placeholder-suffix": "placeholder_suffix",
    "target": "target",
    "table": "table",
}


def product_named(engine: str) -> Product:
    if engine.lower() not in _PRODUCTS:
        raise UserError("Unknown engine", f"{engine} is not read.", likely_fix(engine, Product))
    return _PRODUCTS[engine.lower()]


def product_of(workspace: Workspace | None, engine: str = "") -> Product:
    """The one that is named, or else the recipe's, or else that of the project's driver."""
    if engine := engine or (workspace.recipe.connection.engine if workspace else ""):
        return product_named(engine)
    found = _drivers(workspace.project) if workspace else []
    if len(found) == 1:
        return found[0]
    cause = "the project has several drivers." if found else "no JDBC driver shows it."
    fix = f"Name it with --engine: {', '.join(found or Product)}."
    raise UserError("Which engine is the SQL for", cause, fix)


def starts_on_h2(project: Project) -> bool:
    """Where no URL is set, Boot starts an H2 that is on the class path."""
    if active := [each for each in project.datasources if each.active]:
        return driver_of(active[0].url) == "h2"
    own = (each for each in project.module.dependencies if each.scope is not Scope.TEST)
    return any(each.key == "com.h2database:h2" for each in own)


def _h2_settings(project: Project) -> dict[str, str]:
    datasources = sorted(project.datasources, key=lambda each: not each.active)
    url = next((each.url for each in datasources if driver_of(each.url) == "h2"), "")
    pairs = (each.partition("=") for each in url.split(";")[1:])
    settings = {key.strip().upper(): value.strip() for key, _, value in pairs}
    return {key: settings[key] for key in _H2_SETTINGS if key in settings}


def _drivers(project: Project) -> list[Product]:
    if starts_on_h2(project):
        return [Product.H2]
    for sources in ([each for each in project.datasources if each.active][:1], project.datasources):
        if drivers := dict.fromkeys(filter(None, (driver_of(each.url) for each in sources))):
            return list(map(Product, drivers))
    used = (*project.module.dependencies, *project.module.in_profiles)
    own = (e for e in used if e.scope is not Scope.TEST and e.group != "org.testcontainers")
    return list(dict.fromkeys(_DRIVERS[each.artifact] for each in own if each.artifact in _DRIVERS))


def sql_files(
    workspace: Workspace | None,
    patterns: Sequence[str],
    base: Path,
    product: Product,
    address: Address | None = None,
) -> SqlFiles:
    """`address` is that of the application's database, which tells its name and default schema."""
    if not all(pattern.strip() for pattern in patterns):
        raise UserError("Cannot read the SQL", "its path is empty.", "Name a file or a folder.")
    address = address if address and address.engine is product.engine else None
    current = dict(address.options).get("currentSchema", "") if address else ""
    vendors = _vendors(workspace, product)
    files = SqlFiles(
        _all_expanded(patterns, base, vendors),
        product,
        workspace.root if workspace else real_path(base),
        database=address.database if address and address.engine is not Engine.SQLITE else "",
        search_path=tuple(
            name.strip('"') if '"' in name else name.lower() for name in _listed(current)
        ),
        user=address.user if address else "",
        patterns=tuple(real_path(base / os.path.expanduser(plain_path(each))) for each in patterns),
    )
    if workspace is None:
        return files
    return structs.replace(
        files,
        flyway=_flyway(workspace, vendors),
        init=_init(workspace, vendors),
        liquibase=_liquibase(workspace),
        h2=_h2_settings(workspace.project),
    )


def _vendors(workspace: Workspace | None, product: Product) -> list[str]:
    """What `{vendor}` may stand for. Boot takes it from the JDBC URL, whatever the server is."""
    active = (each for each in workspace.project.datasources if each.active) if workspace else ()
    driver = next((driver_of(each.url) for each in active), None)
    if driver and Product(driver).engine is product.engine:
        return [driver]
    return list(dict.fromkeys((product.value, product.engine.value)))


def _all_expanded(patterns: Iterable[str], base: Path, vendors: Sequence[str]) -> tuple[Path, ...]:
    return tuple(path for pattern in patterns for path in _expanded(pattern, base, vendors))


def _expanded(pattern: str, base: Path, vendors: Sequence[str]) -> list[Path]:
    """With `{vendor}` and wildcards filled in. A path that matches nothing stays as it is."""
    pattern = plain_path(pattern)
    texts = [os.path.expanduser(pattern.replace("{vendor}", vendor)) for vendor in vendors]
    for text in texts:
        if os.path.exists(base / text):
            return [real_path(base / text)]
        if found := sorted(glob.glob(text, root_dir=base, recursive=True)):
            return [real_path(base / each) for each in found]
    return [Path(os.path.abspath(base / texts[0]))]


def present(workspace: Workspace, patterns: Iterable[str], product: Product) -> list[str]:
    """Flyway passes over a location that does not exist, such as another vendor's."""
    vendors = _vendors(workspace, product)
    return [each for each in patterns if _expanded(each, workspace.root, vendors)[0].exists()]


def has_migrations(workspace: Workspace) -> bool:
    """Whether a location of Flyway's holds one, for any vendor."""
    try:
        flyway = _flyway(workspace, ["*"])
    except UserError:  # Reading them will say what is wrong.
        return True
    files = (file for folder in flyway.locations for file in folder.rglob("*"))
    return any(is_migration(file, flyway) for file in files)


def engine_choices(path: Path) -> dict[Product, bool]:
    """Each engine, with whether the SQL looks like its own."""
    likely = likely_product(path)
    return {each: each is likely for each in Product}


def whole_history(workspace: Workspace | None, file: Path) -> Path:
    """One migration stands for its folder."""
    flyway = _flyway(workspace, ["*"]) if workspace else Flyway()
    return file.parent if is_migration(file, flyway) else file


def _listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, re.split(r"\s*,\s*", text.strip())))


def _encoding(settings: dict[str, str], prefix: str) -> str:
    try:
        return codecs.lookup(settings.get("encoding", "utf-8")).name
    except LookupError as error:
        raise UserError("Cannot read the SQL", f"{prefix}.encoding: {error}.") from error


def _init(workspace: Workspace, vendors: Sequence[str]) -> SqlInit:
    migrations = workspace.project.migrations
    settings = migrations.init_settings
    return SqlInit(
        _all_expanded(migrations.schema_files, workspace.root, vendors),
        settings.get("separator") or ";",
        settings.get("continue-on-error", "").strip().lower() in ("true", "on", "yes", "1"),
        _encoding(settings, "spring.sql.init"),
    )


def _version(project: Project, library: str) -> Version:
    """That which the build states, or else that of its Boot."""
    stated = (e.version for e in project.module.dependencies if e.artifact == f"{library}-core")
    text = next(filter(None, stated), project.module.tokens.get(f"{library}.version", ""))
    managed = (own for boot, own in _MANAGED[library] if project.boot_line >= boot)
    return version_of(text) or next(managed, ())


def _liquibase(workspace: Workspace) -> Liquibase:
    project = workspace.project
    settings, used = (
        project.migrations.liquibase_settings,
        (project.module.name, *project.module.siblings),
    )
    modules = sorted(
        (m for m in project.modules if m.name in used), key=lambda m: used.index(m.name)
    )
    return Liquibase(
        tuple(workspace.root / folder for module in modules for folder in module.resource_dirs),
        settings.get("contexts", ""),
        settings.get("label-filter") or settings.get("labels", ""),
        project.migrations.parameters | workspace.recipe.connection.placeholders,
        settings.get("default-schema", ""),
        _version(project, "liquibase"),
    )


def _flyway(workspace: Workspace, vendors: Sequence[str]) -> Flyway:
    migrations = workspace.project.migrations
    settings = migrations.settings
    schemas = _listed(settings.get("default-schema", "")) + _listed(settings.get("schemas", ""))
    baseline = settings.get("baseline-migration-prefix") or "B"
    return Flyway(
        prefix=settings.get("sql-migration-prefix", "V"),  # It alone may be empty.
        suffixes=_listed(settings.get("sql-migration-suffixes", "")) or (".sql",),
        baseline_prefix=baseline if _version(workspace.project, "flyway") >= (9,) else None,
        encoding=_encoding(settings, "spring.flyway"),
        locations=_all_expanded(migrations.locations, workspace.root, vendors),
        classes=tuple(workspace.root / each for each in migrations.classes),
        placeholders=migrations.placeholders | workspace.recipe.connection.placeholders,
        replaces_placeholders=settings.get("placeholder-replacement", "").lower() != "false",
        schemas=tuple(dict.fromkeys(schemas)),
        **{field: settings[key] for key, field in _FIELDS.items() if settings.get(key)},
    )
