"""What Maven and Gradle builds have in common, and how modules pass dependencies on."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase

from msgspec import Struct
from msgspec.structs import replace

from dbjavagenix_tui.project.model import Dependency, Module, Scope
from dbjavagenix_tui.windows import is_full_path, plain_path

GRADLE_SETTINGS = ("settings.gradle", "settings.gradle.kts")
GRADLE_BUILDS = ("build.gradle", "build.gradle.kts")

BOOT_GROUP = "org.springframework.boot"
BOOT_BOMS = ("spring-boot-dependencies", "spring-boot-starter-parent")
BOOT_PROPERTIES = (
    "spring-boot.version",
    "spring.boot.version",
    "springboot.version",
    "springBootVersion",
    "spring-boot-version",
    "spring-boot-dependencies.version",
)

_WIDEST_FIRST = (Scope.COMPILE, Scope.PROVIDED, Scope.RUNTIME, Scope.TEST)


class Declared(Struct, frozen=True):
    """A dependency as one module's build states it."""

    dependency: Dependency
    passed_on: Scope | None
    """The scope that it has for a module that depends on this one."""
    sibling: str | None = None
    """The module that it names, if it is one of the project's own."""
    exclusions: tuple[str, ...] = ()
    """`group:artifact` patterns."""


class ModuleBuild(Struct, frozen=True):
    """One module as its build describes it, before its siblings' dependencies are added."""

    module: Module
    declared: tuple[Declared, ...]
    source_dirs: tuple[str, ...]
    boot_version: str | None
    java_version: int | None
    format_command: str


def inside(folder: str, *parts: str) -> str:
    """Joins a folder and a path from a build file into a path relative to the project's root."""
    for part in map(plain_path, parts):
        folder = part if is_full_path(part) else posixpath.join(folder, part)
    return posixpath.normpath(folder.replace("\\", "/"))


def first_version(candidates: Iterable[str | None]) -> str | None:
    return next((text for text in candidates if text and re.match(r"\d+\.\d+(\.|$)", text)), None)


def java_release(candidates: Iterable[str | None]) -> int | None:
    """The release named by the first candidate that names one: `1.8`, `21`, `VERSION_1_8`."""
    found = (re.fullmatch(r"(?:\D*_)?(?:1[._])?(\d{1,3})", text or "") for text in candidates)
    return next((int(match[1]) for match in found if match), None)


def bom_version(group: str, artifact: str, boms: Iterable[Dependency]) -> str | None:
    """A library's own BOM, such as `mybatis-plus-bom`, gives its artifacts its own version."""
    for bom in boms:
        family = re.sub(r"-(bom|dependencies)$", "", bom.artifact)
        if bom.group == group != BOOT_GROUP and artifact.startswith(family):
            return bom.version
    return None


def linked(build: ModuleBuild, builds: Mapping[str, ModuleBuild]) -> Module:
    """The module with its whole class path. The nearest version and the widest scope count."""
    found: dict[str, Dependency] = {}
    reached: dict[tuple[str, Scope], None] = {}
    queue = [(item, item.dependency.scope, item.exclusions) for item in build.declared]
    for item, scope, exclusions in queue:
        if item.sibling is None:
            known = found.get(item.dependency.key, replace(item.dependency, scope=scope))
            widest = min(known.scope, scope, key=_WIDEST_FIRST.index)
            found[known.key] = replace(known, scope=widest)
        elif scope is not Scope.TEST and (item.sibling, scope) not in reached:
            reached[item.sibling, scope] = None
            queue += [
                (more, _narrower(scope, more.passed_on), exclusions + more.exclusions)
                for more in builds[item.sibling].declared
                if more.passed_on
                and not any(fnmatchcase(more.dependency.key, rule) for rule in exclusions)
            ]
    siblings = tuple(dict.fromkeys(name for name, _ in reached if name != build.module.name))
    unknown = (
        parent
        for name in (build.module.name, *siblings)
        for parent in builds[name].module.unknown_parents
    )
    return replace(
        build.module,
        dependencies=tuple(found.values()),
        siblings=siblings,
        unknown_parents=tuple(dict.fromkeys(unknown)),
    )


def _narrower(one: Scope, other: Scope) -> Scope:
    return max(one, other, key=_WIDEST_FIRST.index)
