"""How a project shows that it uses JPA, and what JPA needs of its build and its scans."""

from collections.abc import Iterator, Set

from msgspec import structs

from dbjavagenix_tui.codegen import libraries
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.libraries import Need, coordinates, used_library
from dbjavagenix_tui.codegen.model import Placement, Platform
from dbjavagenix_tui.codegen.model.features import QUOTED_NAMES
from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.findings import Finding, Severity
from dbjavagenix_tui.project.model import Dependency, Project, Scope, Version, is_scanned

_SQLITE_DIALECT = "org.hibernate.orm:hibernate-community-dialects"
_SQLITE_DIALECT_2 = "com.github.gwenn:sqlite-dialect:0.1.4"
_BOOT_NAMING = "org.hibernate.boot.model.naming.CamelCaseToUnderscoresNamingStrategy"
_OLD_BOOT_NAMING = "org.springframework.boot.orm.jpa.hibernate.SpringPhysicalNamingStrategy"
_KEEPS_NAMES = ("PhysicalNamingStrategyStandardImpl", "PhysicalNamingStrategySnakeCaseImpl")


def seen_in(project: Project) -> Dependency | None:
    """Beside MyBatis, only if it has more entities than mappers.

    Without any starter, an entity or a `spring.jpa` setting shows that a library brings JPA.
    """
    jpa = used_library(project, libraries.JPA_STARTERS)
    if not used_library(project, (*libraries.PLUS_STARTERS, *libraries.MYBATIS_STARTERS)):
        paths = (each.path for each in project.types if "Entity" in each.annotations)
        if not jpa and (source := next(paths, project.persistence.jpa_settings)):
            return structs.replace(coordinates(libraries.JPA_STARTERS[0]), source=source)
        return jpa
    entities = sum("Entity" in each.annotations for each in project.types)
    mappers = sum(
        each.name.endswith(("Mapper", "Dao")) and "MapStruct" not in each.annotations
        for each in project.types
    )
    return jpa if entities > mappers else None


def driver_needs(boot: Version, driver: str) -> Iterator[Need]:
    if driver == "sqlite":
        dialect = _SQLITE_DIALECT if boot >= (3,) else _SQLITE_DIALECT_2
        yield Need("SQLite dialect", coordinates(dialect, Scope.RUNTIME))


def check_scans(project: Project, options: Options, layers: set[Layer]) -> Iterator[Finding]:
    for layer, annotation, scans in (
        (Layer.ENTITY, "@EntityScan", project.persistence.entity_scans),
        (Layer.DAO, "@EnableJpaRepositories", project.persistence.repository_scans),
    ):
        package = options.package_of(layer)
        if layer in layers and not is_scanned(package, scans or [project.application.package]):
            yield Finding(
                Severity.ERROR,
                f"JPA does not look in {package}.",
                f"Add it to {annotation}, or set package or packages.{layer} in {RECIPE_FILE}.",
            )


def place(
    placement: Placement, project: Project | None, platform: Platform, features: Set[str]
) -> Placement:
    return structs.replace(placement, naming_strategy=_naming_strategy(project, platform, features))


def _naming_strategy(project: Project | None, platform: Platform, features: Set[str]) -> str:
    """Before Boot 4, Hibernate is set up to snake-case even quoted names."""
    configured = project.persistence.physical_naming_strategy if project else ""
    if configured.endswith(_KEEPS_NAMES) or (platform.boot >= (4, 0) and not configured):
        return ""
    default = _BOOT_NAMING if platform.boot >= (2, 6) else _OLD_BOOT_NAMING
    return (configured or default) if QUOTED_NAMES in features else ""
