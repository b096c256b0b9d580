"""How MyBatis finds the generated DAOs and XML mappers in a project."""

import re
from collections.abc import Set

from msgspec import structs

from dbjavagenix_tui.codegen.model import Placement, Platform
from dbjavagenix_tui.codegen.model.features import dao_packages
from dbjavagenix_tui.codegen.recipe.style import XML_LOCATION
from dbjavagenix_tui.project.model import Project, is_scanned

_LOCATION = re.compile(rf"classpath(\*?):/*({XML_LOCATION})")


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


def place(
    placement: Placement, project: Project | None, platform: Platform, features: Set[str]
) -> Placement:
    scan = _mapper_scan(project, features) if project else ()
    return structs.replace(placement, mapper_location=mapper_location(project), mapper_scan=scan)


def _mapper_scan(project: Project, features: Set[str]) -> tuple[str, ...]:
    """Any `@MapperScan` turns off the automatic scan, so ours must then cover that package too."""
    scans = (*project.persistence.mapper_scans, *project.persistence.filtered_mapper_scans)
    automatic = () if scans else (project.application.package,)
    missed = [name for name in dao_packages(features) if not is_scanned(name, scans or automatic)]
    return (*automatic, *missed) if missed else ()
