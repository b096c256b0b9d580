"""A Spring Boot project as frozen values. Paths are relative to its root, with forward slashes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from dbjavagenix_tui.charsets import UTF_8, Charsets
from dbjavagenix_tui.project.frameworks import (
    Auditing,
    JsonSettings,
    PlusSettings,
    Tenancy,
    TenantFilter,
)
from dbjavagenix_tui.project.migrations import Migrations
from dbjavagenix_tui.project.url_rules import Chain

Version = tuple[int, ...]


class BuildTool(StrEnum):
    MAVEN = "maven"
    GRADLE = "gradle"


class Scope(StrEnum):
    COMPILE = "compile"
    RUNTIME = "runtime"
    PROVIDED = "provided"
    """Needed to compile only: `provided`, `compileOnly`."""
    TEST = "test"


class Dependency(Struct, frozen=True):
    group: str
    artifact: str
    version: str | None = None
    """None where Boot's BOM, or something that cannot be read offline, manages it."""
    scope: Scope = Scope.COMPILE
    source: str = ""
    """The build file that declares it."""
    classifier: str = ""

    @property
    def key(self) -> str:
        return f"{self.group}:{self.artifact}"


class Module(Struct, frozen=True):
    name: str
    """Its folder, or `.` for the root."""
    build_file: str
    java_dir: str
    resources_dir: str
    dependencies: tuple[Dependency, ...] = ()
    """Declared, inherited from its parents, and transitive through sibling modules."""
    processors: tuple[Dependency, ...] | None = None
    """Explicit annotation processor paths. None where Maven takes them from the class path."""
    siblings: tuple[str, ...] = ()
    """Names of the project's modules on its class path, direct or not."""
    unknown_parents: tuple[str, ...] = ()
    """Third-party parents and convention plugins, which may bring what cannot be seen offline."""
    in_profiles: tuple[Dependency, ...] = ()
    """Dependencies of Maven profiles that are off by default, such as production's driver."""
    proc_full: bool = False
    """The compiler is told to run the processors on the class path, as JDK 23 and later need."""
    artifact: str = ""
    """Its artifact id, or its name in Gradle."""
    gradle_path: str = ""
    """As Gradle's tasks name it: `:apps:shop`, or `:` for the root."""
    resource_dirs: tuple[str, ...] = ()
    """Every folder of resources, `resources_dir` first."""
    tokens: dict[str, str] = {}
    """The build's properties, which fill `@token@` in configuration files."""
    source_encoding: str = UTF_8
    compiles_java: bool = True


class Application(Struct, frozen=True):
    module: str
    package: str
    name: str
    path: str
    scan_packages: tuple[str, ...]
    """What its component scan covers."""


@dataclass(frozen=True)
class Datasource:
    profile: str
    """`default` where no profile names it."""
    url: str = field(repr=False)
    """The JDBC URL with placeholders filled in. It may hold a password."""
    source: str
    username: str = ""
    password: str = field(default="", repr=False)
    name: str = ""
    """Its name where a profile has several: `master`, `slave`. The primary one comes first."""
    active: bool = False
    """The application starts on this one when no profile is given."""
    problem: str = ""
    """Why it cannot be used: an unsupported engine, a placeholder without a value."""
    dynamic: bool = False
    """dynamic-datasource manages it, so `@DS` selects it by `name`."""
    schema: str = ""
    """The schema that Hikari sets on each connection. MySQL's drivers ignore it."""
    catalog: str = ""
    """The database that Hikari sets on each connection. PostgreSQL's driver ignores it."""


class SourceType(Struct, frozen=True):
    """A top-level class, interface, record or enum that the project's authors wrote."""

    package: str
    name: str
    path: str
    module: str
    annotations: tuple[str, ...] = ()
    """Simple names. MapStruct's `@Mapper` is `MapStruct`, to tell it from MyBatis's."""
    bean: str | None = None
    """The bean name, if it is a component, a mapper or a repository."""
    alias: str | None = None
    """The value of MyBatis's `@Alias`."""
    routes: tuple[str, ...] = ()
    """A controller's full paths, such as `/api/orders` and `/api/orders/{id}`."""
    table: str | None = None
    """The table that it maps, by `@Table`, `@TableName` or as an `@Entity`."""
    tables: tuple[str, ...] = ()
    """Every table that it maps, join tables included, as `name` or `schema.name`."""

    @property
    def qualified_name(self) -> str:
        return f"{self.package}.{self.name}" if self.package else self.name

    @property
    def is_controller(self) -> bool:
        return "RestController" in self.annotations or "Controller" in self.annotations


class Persistence(Struct, frozen=True):
    """What the project's annotations and configuration say about MyBatis and JPA."""

    mapper_locations: tuple[str, ...] = ()
    mapper_scans: tuple[str, ...] = ()
    """Package patterns of every `@MapperScan` that takes any interface for a mapper."""
    filtered_mapper_scans: tuple[str, ...] = ()
    """Package patterns of every `@MapperScan` limited by `annotationClass` or `markerInterface`."""
    alias_packages: tuple[str, ...] = ()
    entity_scans: tuple[str, ...] = ()
    repository_scans: tuple[str, ...] = ()
    physical_naming_strategy: str = ""
    xml_tables: tuple[str, ...] = ()
    """Tables that the project's own XML mappers insert into or update."""
    annotated_tables: tuple[str, ...] = ()
    """The same for its mappers with `@Insert` or `@Update`."""
    jpa_settings: str = ""
    """A file, of any profile, that has a `spring.jpa` setting."""
    soft_deletes: str = ""
    """A file that shows that the project marks rows as deleted and keeps them."""


class Project(Struct, frozen=True):
    root: Path
    build_tool: BuildTool
    boot_version: str
    java_version: int
    applications: tuple[Application, ...]
    application: Application
    modules: tuple[Module, ...]
    module: Module
    """The module that holds the application class."""
    target: Module
    """Where generated files go: the application's module unless the user names another."""
    datasources: tuple[Datasource, ...] = ()
    types: tuple[SourceType, ...] = ()
    """From the application's module and the modules that it depends on."""
    persistence: Persistence = Persistence()
    format_command: str = ""
    """The goal or task that applies the formatting which the build checks: `spotless:apply`."""
    warnings: tuple[str, ...] = ()
    plus: PlusSettings = PlusSettings()
    tenancy: Tenancy | None = None
    auditing: Auditing = Auditing()
    json: JsonSettings = JsonSettings()
    guards: str = ""
    """The file of a controller or a service that checks a permission."""
    url_rules: tuple[Chain, ...] = ()
    method_security: bool = False
    """Whether its code turns on Spring's annotations, such as `@PreAuthorize`."""
    tenant_filter: TenantFilter | None = None
    hashing_call: str = ""
    """Java with `{value}`, by which its own code hashes a password."""
    hash_length: int = 0
    """Of a hash by its `PasswordEncoder` bean. 0 if it has none."""
    migrations: Migrations = Migrations()

    @property
    def boot_line(self) -> tuple[int, int]:
        major, minor = self.boot_version.split(".")[:2]
        return int(major), int(minor)

    @property
    def charsets(self) -> Charsets:
        return charsets_of(self.modules)


def charsets_of(modules: Iterable[Module]) -> Charsets:
    """A module's Java may lie outside its folder."""
    return Charsets({f: m.source_encoding for m in modules for f in (m.name, m.java_dir)})


def version_of(text: str) -> Version:
    """The leading numbers: (3, 5, 10, 1) for `3.5.10.1-SNAPSHOT`, () for `${unknown}`."""
    numbers = re.match(r"\d+(\.\d+)*", text)
    return tuple(int(part) for part in numbers[0].split(".")) if numbers else ()


def is_scanned(package: str, patterns: Iterable[str]) -> bool:
    """Whether a scan covers a package. `*` stands for one part of its name and `**` for any."""
    for pattern in patterns:
        parts = (
            r"(?:[^.]+\.)*" if part == "**" else re.escape(part).replace(r"\*", "[^.]*") + r"\."
            for part in pattern.split(".")
            if part
        )
        if re.match("".join(parts), package + "."):
            return True
    return False
