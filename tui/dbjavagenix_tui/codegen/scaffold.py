"""The files of an empty Spring Boot project."""

import json
import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import Struct

from dbjavagenix_tui.codegen import dependencies, libraries
from dbjavagenix_tui.codegen.artifacts import TABLE_LAYERS
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.model.blueprint import Blueprint
from dbjavagenix_tui.codegen.options import check_options
from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.codegen.recipe.model import Connection, Options, Recipe
from dbjavagenix_tui.codegen.recipe.style import STYLED_OPERATIONS, Operation
from dbjavagenix_tui.codegen.recipe.text import recipe_text
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.build import BOOT_GROUP
from dbjavagenix_tui.project.model import BuildTool, Dependency, Scope, Version, version_of

MIGRATIONS = "src/main/resources/db/migration"

_BUILD_FILES = {
    BuildTool.MAVEN: ("pom.xml",),
    BuildTool.GRADLE: ("build.gradle", "settings.gradle"),
}


class FlywaySetup(Struct, frozen=True):
    """For a project that makes its tables from the files in MIGRATIONS."""

    engine: str
    placeholders: bool
    """False where `${name}` in the files is only text, as in a dump."""


class LocalServer(Struct, frozen=True):
    """A database on this machine, which Docker Compose can start."""

    product: str
    port: int
    database: str


# The part of Flyway for an engine, and the Boot line from which that is a library of its own.
_FLYWAY_PARTS = {
    "mysql": ("flyway-mysql", (2, 7)),
    "mariadb": ("flyway-mysql", (2, 7)),
    "postgresql": ("flyway-database-postgresql", (3, 3)),
}


def _flyway_dependencies(engine: str, line: Version) -> list[Dependency]:
    starter = Dependency(BOOT_GROUP, "spring-boot-starter-flyway")
    core = starter if line >= (4,) else Dependency("org.flywaydb", "flyway-core")
    part, since = _FLYWAY_PARTS.get(engine, ("", line))
    own = Dependency("org.flywaydb", part, scope=Scope.RUNTIME)
    return [core, own] if part and line >= since else [core]


def _security_dependencies(line: Version) -> list[Dependency]:
    tokens = f"{'security-' * (line >= (4,))}oauth2-resource-server"
    starters = (f"spring-boot-starter-{each}" for each in ("security", tokens))
    return [Dependency(BOOT_GROUP, each) for each in starters]


def _guarded_endpoints() -> dict[str, object]:
    def guard(operation: Operation) -> str:
        right = "read" if operation in (Operation.LIST, Operation.GET) else "write"
        rule = f"hasRole('ADMIN') or hasAuthority('SCOPE_{{resource}}:{right}')"
        return f'@org.springframework.security.access.prepost.PreAuthorize("{rule}")'

    return {each.value: {"annotations": [guard(each)]} for each in STYLED_OPERATIONS}


def _boot_version(wanted: str) -> str:
    line = version_of(wanted)[:2]
    if len(line) == 1:
        line = max((each for each in libraries.BOOT_LINES if each[0] == line[0]), default=line)
    if line not in libraries.BOOT_LINES or not re.fullmatch(r"[\w.-]+", wanted):
        known = ", ".join(".".join(map(str, each)) for each in libraries.BOOT_LINES)
        raise UserError(
            "Unknown Spring Boot version",
            f"{wanted} is on no line that is supported.",
            f"Choose from {known}, or a full version on one of them.",
        )
    if len(version_of(wanted)) < 3:
        return libraries.BOOT_LINES[line].latest
    return f"{wanted}.RELEASE" if line < (2, 4) and wanted[-1].isdigit() else wanted


def check_blueprint(blueprint: Blueprint) -> None:
    check_options(Options(flavor=blueprint.flavor, package=blueprint.package))
    boot = _boot_version(blueprint.boot)
    line = version_of(boot)[:2]
    oldest_java = _oldest_java(line)
    if (blueprint.java or oldest_java) < oldest_java:
        raise UserError(
            "Java is too old", f"Spring Boot {boot} needs Java {oldest_java}.", "Raise --java."
        )
    newest_java = libraries.NEWEST_JAVA_OF_BOOT_2_3 if line < (2, 4) else 16
    if line < libraries.RECORDS_FROM and (blueprint.java or oldest_java) > newest_java:
        cause = f"Spring Boot {boot} supports Java up to {newest_java}."
        raise UserError("Java is too new", cause, "Lower --java, or raise --boot.")


def _oldest_java(line: Version) -> int:
    return 8 if line < (3,) else 17


def project_files(
    blueprint: Blueprint,
    name: str,
    jdbc_url: str,
    user: str,
    flyway: FlywaySetup | None = None,
    server: LocalServer | None = None,
) -> dict[str, str]:
    hashing = "" if blueprint.security else libraries.BCRYPT
    options = Options(flavor=blueprint.flavor, package=blueprint.package, hash_password=hashing)
    boot = _boot_version(blueprint.boot)
    line = version_of(boot)[:2]
    driver = dependencies.driver_of(jdbc_url)
    needs = dependencies.needs(options, set(TABLE_LAYERS), line, driver)
    group = blueprint.package.rpartition(".")[0] or blueprint.package
    migrating = _flyway_dependencies(flyway.engine, line) if flyway else []
    guarding = _security_dependencies(line) if blueprint.security else []
    testing = dependencies.needs_of_tests(line, blueprint.security) * blueprint.tests
    maven = blueprint.build_tool is BuildTool.MAVEN
    installed = "mvn" if maven else "gradle"
    literal = (
        ("flyway:", "  placeholder-replacement: false")
        if flyway and not flyway.placeholders
        else ()
    )
    values = {
        "boot": boot,
        "java": blueprint.java or _oldest_java(line),
        "package": blueprint.package,
        "group": _maven_id(group),
        "artifact": _maven_id(name),
        "dependencies": [
            *(need.dependency for need in needs),
            *guarding,
            *migrating,
            *(need.dependency for need in testing),
        ],
        "line": line,
        "security": blueprint.security,
        "jdbc_url": jdbc_url,
        "user": user,
        "settings": (*FLAVORS[blueprint.flavor].spring_settings, *literal),
        "maven": maven,
        "tool": f"./{installed}w" if blueprint.wrapper else installed,
        "tests": blueprint.tests,
        "migrations": MIGRATIONS if flyway else "",
        "server": server,
        "sqlite_version": libraries.SQLITE_JDBC if driver == "sqlite" and line < (3, 3) else "",
    }
    java = f"src/main/java/{blueprint.package.replace('.', '/')}"
    templates = {name: name for name in _BUILD_FILES[blueprint.build_tool]} | {
        ".gitignore": "gitignore",
        "README.md": "README.md",
        f"{java}/Application.java": "Application.java",
        "src/main/resources/application.yml": "application.yml",
    }
    chosen: dict[str, object] = {"flavor": blueprint.flavor.value}
    if blueprint.tests:
        chosen["layers"] = [layer.value for layer in TABLE_LAYERS]
    if server:
        templates["compose.yaml"] = "compose.yaml"
    if blueprint.security:
        templates[f"{java}/SecurityConfig.java"] = "SecurityConfig.java"
        chosen["endpoints"] = _guarded_endpoints()
        chosen["may_grant"] = 'currentCaller.hasAny("ROLE_ADMIN", "SCOPE_{resource}:grant")'
    else:
        chosen["hash_password"] = hashing
    files = {
        path: _environment().get_template(f"{t}.j2").render(values) for path, t in templates.items()
    }
    # The two MyBatis-Plus flavors have the same dependencies, so the build cannot tell the flavor.
    connection = Connection(sql=(MIGRATIONS,), engine=flyway.engine) if flyway else Connection()
    recipe = Recipe(connection=connection, options=chosen)
    return files | {RECIPE_FILE: recipe_text(recipe, None)}


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("dbjavagenix_templates", "new"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["quoted"] = lambda text: json.dumps(text, ensure_ascii=False)
    return environment


def _maven_id(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.-]+", "-", name).strip("-.") or "app"
