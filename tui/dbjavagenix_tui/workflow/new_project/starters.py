"""Creates a new project, the demo, or copies of the built-in templates."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from fnmatch import fnmatchcase
from importlib import resources
from pathlib import Path

from msgspec import structs

from dbjavagenix_tui.changes.storage.sources import BUILD_FILES
from dbjavagenix_tui.changes.write import create_files
from dbjavagenix_tui.codegen.libraries import BOOT_LINES
from dbjavagenix_tui.codegen.model.blueprint import Blueprint
from dbjavagenix_tui.codegen.output.template_sources import builtin_templates, ejected
from dbjavagenix_tui.codegen.recipe.file import OWN_TEMPLATES
from dbjavagenix_tui.codegen.scaffold import (
    FlywaySetup,
    LocalServer,
    check_blueprint,
    project_files,
)
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.findings import Severity
from dbjavagenix_tui.schema.address import Address
from dbjavagenix_tui.text import likely_fix
from dbjavagenix_tui.windows import real_path
from dbjavagenix_tui.workflow.checks.paths import check_names
from dbjavagenix_tui.workflow.new_project.wrapper import SCRIPTS, wrapper_files

DEMO_FOLDER = "dbjavagenix-demo"
_LOOPBACK = ("localhost", "127.0.0.1")
# A repository that was just created may have these, and they stay.
_KEPT = (".gitignore", "README.md", "compose.yaml")
_DEMO_DATABASE = "demo.db"


def boot_lines() -> tuple[str, ...]:
    """The Spring Boot lines that a new project can be on, such as 3.5."""
    return tuple(".".join(map(str, each)) for each in BOOT_LINES)


def sign_in_note(blueprint: Blueprint) -> str:
    """Who can call a new project's endpoints, and how."""
    if not blueprint.security:
        return "The endpoints will be open, so the application listens on 127.0.0.1 only."
    return (
        "To sign in, start the application with a password of your choice in the variable "
        "SPRING_SECURITY_USER_PASSWORD, and call it with `curl -u user:PASSWORD`. That user "
        "has the role ADMIN, and so needs no other permission. For bearer tokens, set "
        "spring.security.oauth2.resourceserver.jwt.issuer-uri."
    )


def new_project(
    folder: Path,
    blueprint: Blueprint,
    address: Address,
    flyway: FlywaySetup | None = None,
    migrations: Mapping[str, bytes] | None = None,
    *,
    mariadb: bool = False,
) -> tuple[list[str], list[str]]:
    """Creates a project that starts on that database. Returns its files, and some notes."""
    folder = real_path(folder)
    if build_file := next((name for name in BUILD_FILES if (folder / name).exists()), None):
        raise UserError(
            "Cannot create the project",
            f"{folder} already has a {build_file}.",
            "Name a new folder.",
        )
    # A SQLite file inside the project is named from there, so that a clone finds its own copy.
    jdbc_url = address.with_database(address.path_from(folder) or address.database).jdbc_url
    if flyway and flyway.engine == "mariadb":
        jdbc_url = jdbc_url.replace("jdbc:mysql:", "jdbc:mariadb:", 1)
    server = None
    if address.host in _LOOPBACK and address.user and address.database and not address.fallbacks:
        product = flyway.engine if flyway else "mariadb" if mariadb else address.engine.value
        server = LocalServer(product, address.port, address.database)
    check_blueprint(blueprint)
    wrapper, problem = wrapper_files(blueprint.build_tool) if blueprint.wrapper else ({}, "")
    blueprint = structs.replace(blueprint, wrapper=bool(wrapper))
    texts = project_files(blueprint, folder.name, jdbc_url, address.user, flyway, server)
    files: dict[str, str | bytes] = {**texts, **wrapper, **(migrations or {})}
    for path in (*_KEPT, *wrapper):
        if path in files and (folder / path).exists():
            del files[path]
    for finding in check_names(folder, list(files)):
        if finding.severity is Severity.ERROR:
            raise UserError("Cannot create the project", finding.message, finding.fix)
    create_files(folder, files)
    for script in (folder / name for name in SCRIPTS if name in files):
        script.chmod(script.stat().st_mode | 0o111)
    return sorted(files), [problem] if problem else []


def open_demo(parent: Path) -> Path:
    """The demo project below `parent`, created with its database unless it is there already."""
    folder = real_path(parent) / DEMO_FOLDER
    if not (folder / "pom.xml").exists():
        url = f"jdbc:sqlite:{_DEMO_DATABASE}?foreign_keys=true"
        blueprint = Blueprint("com.example.shop", security=False, tests=False)
        files = project_files(blueprint, "shop", url, "")
        script = resources.files("dbjavagenix_templates") / "demo" / "shop.sql"
        with closing(sqlite3.connect(":memory:")) as database:
            database.executescript(script.read_text(encoding="utf-8"))
            create_files(folder, {**files, _DEMO_DATABASE: database.serialize()})
    return folder


def eject_templates(root: Path, names: Sequence[str]) -> tuple[list[str], list[str]]:
    """Copies the named built-ins, or all. Returns those copied and those that were there."""
    builtin = list(builtin_templates())
    wanted = [name for pattern in names or ["*"] for name in _templates(pattern, builtin)]
    paths = {f"{OWN_TEMPLATES}/{name}": ejected(name) for name in wanted}
    kept = [path for path in paths if (root / path).exists()]
    copied = [path for path in paths if path not in kept]
    create_files(root, {path: paths[path] for path in copied})
    return copied, kept


def _templates(pattern: str, names: list[str]) -> list[str]:
    """By full name, glob, folder, or file name with or without its endings."""
    forms = (pattern, f"{pattern}.*", f"{pattern}/*", f"*/{pattern}", f"*/{pattern}.*")
    found = [n for n in names if any(fnmatchcase(n.lower(), form.lower()) for form in forms)]
    if not found:
        raise UserError(
            "No such template", f"{pattern} is not built in.", likely_fix(pattern, names)
        )
    return found
