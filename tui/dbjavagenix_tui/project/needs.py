"""What a repair has to add, whatever the build tool."""

from collections.abc import Iterable, Sequence

from dbjavagenix_tui.project.model import Dependency, Module, Scope, version_of

LOMBOK = "org.projectlombok:lombok"
_SATISFIED_BY = {
    Scope.COMPILE: (Scope.COMPILE, Scope.PROVIDED),
    Scope.PROVIDED: (Scope.COMPILE, Scope.PROVIDED),
    Scope.RUNTIME: (Scope.COMPILE, Scope.PROVIDED, Scope.RUNTIME),
    Scope.TEST: tuple(Scope),
}
# Artifacts that only work at the same version as each other.
_FAMILIES = (
    (
        "org.mapstruct:mapstruct",
        "org.mapstruct:mapstruct-processor",
        "org.mapstruct:mapstruct-jdk8",
    ),
    (
        "io.github.linpeilie:mapstruct-plus-processor",
        "io.github.linpeilie:mapstruct-plus-spring-boot-starter",
    ),
)
# Boot manages a Lombok that runs on JDK 25 from this release on.
_BOOT_WITH_CURRENT_LOMBOK = (3, 5, 6)


class Unsure(Exception):
    """Why the build file is better edited by its owner."""


def missing_dependencies(module: Module, wanted: Iterable[Dependency]) -> list[Dependency]:
    scopes = {each.key: each.scope for each in module.dependencies}
    missing = (each for each in wanted if scopes.get(each.key) not in _SATISFIED_BY[each.scope])
    return list({each.key: each for each in missing}.values())


def missing_processors(module: Module, wanted: Iterable[Dependency]) -> list[Dependency]:
    present = {each.key for each in module.processors or ()}
    missing = {each.key: each for each in wanted if each.key not in present}
    return sorted(missing.values(), key=run_order)


def run_order(processor: Dependency) -> int:
    """Lombok comes first, since the others read the accessors that it writes."""
    return {"lombok": 0, "lombok-mapstruct-binding": 1}.get(processor.artifact, 2)


def family(dependency: Dependency) -> Sequence[str]:
    """Its key, then those of the artifacts that share its version."""
    others = next((keys for keys in _FAMILIES if dependency.key in keys), ())
    return (dependency.key, *others)


def version_in_use(module: Module, dependency: Dependency) -> str | None:
    known = (*module.dependencies, *(module.processors or ()))
    versions = (each.version for key in family(dependency) for each in known if each.key == key)
    return next(filter(None, versions), None)


def takes_boots_lombok(module: Module, boot_version: str) -> bool:
    """Whether Lombok needs no version of ours: the project has it, or Boot's runs on JDK 25."""
    in_use = any(each.key == LOMBOK for each in module.dependencies)
    return in_use or version_of(boot_version) >= _BOOT_WITH_CURRENT_LOMBOK
