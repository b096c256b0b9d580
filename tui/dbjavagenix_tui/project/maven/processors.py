"""Which annotation processor paths a pom needs, and how each has to state its version."""

from fnmatch import fnmatchcase

from dbjavagenix_tui.project.build import BOOT_GROUP
from dbjavagenix_tui.project.maven.reactor import COMPILER, Effective
from dbjavagenix_tui.project.model import Dependency, Module, version_of
from dbjavagenix_tui.project.needs import (
    LOMBOK,
    family,
    takes_boots_lombok,
    version_in_use,
)

COMPILER_VERSION = "3.14.1"
"""Used if the build names no version: older Mavens default to one without processor paths."""

_PROCESSORS = (
    "org.projectlombok:lombok*",
    "*-processor",
    "*-annprocess",
    "*:hibernate-jpamodelgen*",
    "*:spring-context-indexer",
    "*:therapi-runtime-javadoc-scribe",
    "com.google.auto.*:auto-service",
    "com.google.auto.*:auto-value",
    "com.google.dagger:dagger-compiler",
    "net.dreamlu:mica-auto",
    "org.immutables:value",
)
# What has to be on the processor path for a dependency's processor to run from there.
_BROUGHT = {
    "mapstruct-plus-spring-boot-starter": "io.github.linpeilie:mapstruct-plus-processor",
    "querydsl-apt": "jakarta.persistence:jakarta.persistence-api",
}
# The properties in which Boot's parent keeps the versions that it manages.
_VERSION_PROPERTIES = {
    "lombok": "lombok.version",
    "hibernate-jpamodelgen": "hibernate.version",
    "hibernate-processor": "hibernate.version",
    "jakarta.persistence-api": "jakarta-persistence.version",
    "querydsl-apt": "querydsl.version",
    "spring-context-indexer": "spring-framework.version",
}


def on_class_path(module: Module) -> list[Dependency]:
    """The processors that javac finds by itself, and would miss once paths are listed."""
    found = []
    for each in module.dependencies:
        # Querydsl registers a processor only in the jars that have a classifier.
        if each.artifact == "querydsl-apt" and not each.classifier:
            continue
        if each.artifact == "querydsl-apt" or any(fnmatchcase(each.key, p) for p in _PROCESSORS):
            found.append(each)
        if each.artifact in _BROUGHT:
            group, artifact = _BROUGHT[each.artifact].split(":")
            found.append(Dependency(group, artifact))
    return found


class PathVersions:
    def __init__(self, model: Effective, module: Module, boot_version: str) -> None:
        self._model = model
        self._module = module
        self._boot = boot_version
        stated = (model.fill(each.value("version")) for each in model.plugins(COMPILER))
        self._compiler = next(filter(None, stated), "")
        self.pins_compiler = not self._compiler and model.outside_parent is None

    @property
    def compiler(self) -> tuple[int, ...]:
        """The compiler plugin's version, or the lowest that it can have."""
        model = self._model
        overridden = model.has_boot_parent and model.value_of(f"{COMPILER}.version")
        if version := version_of(self._compiler) or version_of(overridden or ""):
            return version
        if self.pins_compiler or (model.has_boot_parent and version_of(self._boot) >= (3, 3)):
            return version_of(COMPILER_VERSION)
        return (3, 5)

    def of(self, processor: Dependency, may_omit: bool) -> str | None:
        """The text of its `<version>`: "" to leave that out, None if it is not known."""
        model = self._model
        may_omit = may_omit and self.compiler >= (3, 12) and not processor.classifier
        if written := self._as_written(processor):
            return written
        if may_omit and processor.key in model.management[0]:
            return ""
        managed = (model.management[0].get(key) for key in family(processor))
        own = version_in_use(self._module, processor) or next(
            (each.version for each in managed if each), None
        )
        is_boots = processor.group == BOOT_GROUP or processor.artifact in _VERSION_PROPERTIES
        if processor.key == LOMBOK:
            is_boots = takes_boots_lombok(self._module, self._boot)
        if own or not is_boots:
            return own or processor.version
        if may_omit and model.has_boot_bom:
            return ""
        if processor.group == BOOT_GROUP:
            return self._parent_or_boot_version()
        if model.has_boot_parent:
            return f"${{{_VERSION_PROPERTIES[processor.artifact]}}}"
        return processor.version

    def _parent_or_boot_version(self) -> str:
        is_direct = self._model.has_boot_parent and len(self._model.lineage) == 1
        return "${project.parent.version}" if is_direct else self._boot

    def _as_written(self, processor: Dependency) -> str | None:
        """The library's version as the pom writes it, so that the processor shares a property."""
        model = self._model
        stated = [*model.all("dependencies/dependency"), *(model.processor_paths() or [])]
        versions = (
            each.value("version")
            for key in family(processor)
            for each in stated
            if model.dependency(each, "").key == key
        )
        return next(filter(None, versions), None)
