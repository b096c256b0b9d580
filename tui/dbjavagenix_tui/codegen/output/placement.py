"""Fitting into what a project has set up: its folders, mapper locations, scans and naming."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java.reserved import SUPPORT_CLASSES
from dbjavagenix_tui.codegen.mapping.table_names import join_package
from dbjavagenix_tui.codegen.model import Entity, JavaType, Placement, Platform
from dbjavagenix_tui.codegen.recipe.model import Layer, Options
from dbjavagenix_tui.project.model import Project, is_scanned

_LOCATION = re.compile(r"classpath(\*?):/*((?:[\w*-][\w.*-]*/)*[\w.-]*\*[\w-]*\.xml)")
_BOOT_NAMING = "org.hibernate.boot.model.naming.CamelCaseToUnderscoresNamingStrategy"
_KEEPS_NAMES = ("PhysicalNamingStrategyStandardImpl", "PhysicalNamingStrategySnakeCaseImpl")


def mapper_location(project: Project | None) -> str:
    """The first of the project's `mapper-locations` that a new file can match."""
    for location in project.persistence.mapper_locations if project else ():
        found = _LOCATION.fullmatch(location.strip())
        # Without its star, `classpath:` looks into one module only.
        if project and found and (found[1] or project.target == project.module):
            return found[2]
    return ""


def dao_suffix(location: str) -> str:
    """`Mapper` for `mapper/**/*Mapper.xml`."""
    suffix = location.rpartition("*")[2].removesuffix(".xml")
    return suffix if suffix.isalnum() and suffix[0].isupper() else ""


def xml_path(placement: Placement, options: Options, dao: JavaType) -> str:
    """Where the project looks for a DAO's XML, or else beside the DAO, where MyBatis does."""
    if not placement.mapper_location:
        return f"{placement.resources_dir}/{dao.qualified_name.replace('.', '/')}.xml"
    *folders, pattern = placement.mapper_location.split("/")
    below = dao.package.removeprefix(options.package).removesuffix(options.packages.dao)
    group = below.strip(".").replace(".", "/")
    last = group.rpartition("/")[2] or "generated"
    parts = [group if folder == "**" else folder.replace("*", last) for folder in folders]
    name = f"{dao}.xml" if fnmatchcase(f"{dao}.xml", pattern) else pattern.replace("*", dao.name)
    return "/".join(filter(None, (placement.resources_dir, *parts, name)))


def support_classes(options: Options, project: Project | None) -> dict[str, JavaType]:
    """Two beans or aliases of one name would stop the start, and no override renames these."""
    package = join_package(options.package, options.packages.support)
    theirs = {
        source.name.lower()
        for source in (project.types if project else ())
        if source.package != package
    }
    return {
        name: JavaType(f"Generated{name}" if name.lower() in theirs else name, package)
        for name in SUPPORT_CLASSES
    }


def placement_in(
    project: Project | None, options: Options, platform: Platform, entities: Sequence[Entity]
) -> Placement:
    mybatis = FLAVORS[options.flavor].mybatis
    naming = "" if mybatis else _naming_strategy(project, platform, entities)
    if project is None:
        return Placement(naming_strategy=naming)
    return Placement(
        project.target.java_dir,
        project.target.resources_dir,
        mapper_location(project),
        _mapper_scan(project, entities) if mybatis else (),
        naming,
    )


def _mapper_scan(project: Project, entities: Sequence[Entity]) -> tuple[str, ...]:
    """Any `@MapperScan` ends the scan of the application's package, so ours must then redo it."""
    scans = (*project.persistence.mapper_scans, *project.persistence.filtered_mapper_scans)
    automatic = () if scans else (project.application.package,)
    packages = {entity.classes.dao.package for entity in entities if Layer.DAO in entity.layers}
    missed = sorted(name for name in packages if not is_scanned(name, scans or automatic))
    return (*automatic, *missed) if missed else ()


def _naming_strategy(
    project: Project | None, platform: Platform, entities: Sequence[Entity]
) -> str:
    """Before Boot 4, Hibernate is set up to snake-case even quoted names."""
    configured = project.persistence.physical_naming_strategy if project else ""
    if configured.endswith(_KEEPS_NAMES) or (platform.boot >= (4, 0) and not configured):
        return ""
    names = (
        name
        for entity in entities
        for name in (
            entity.table.id.replace(".", "", entity.table.id != entity.table.name),
            *(each.column.name for each in entity.properties),
        )
    )
    changed = any(name != name.lower() or "." in name for name in names)
    return (configured or _BOOT_NAMING) if changed else ""
