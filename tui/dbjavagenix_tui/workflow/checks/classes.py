"""Checks that Spring finds the generated classes, and that none clashes with the project's."""

import re
from collections.abc import Iterator, Sequence

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.house.style import class_of
from dbjavagenix_tui.codegen.model import Entity
from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.findings import Finding, Severity
from dbjavagenix_tui.project.model import Project, SourceType, is_scanned


def check_placement(project: Project, options: Options, layers: set[Layer]) -> Iterator[Finding]:
    application, persistence = project.application, project.persistence
    flavor = FLAVORS[options.flavor]
    if project.target.name not in (project.module.name, *project.module.siblings):
        yield Finding(
            Severity.ERROR,
            f"The application in {project.module.name} does not use {project.target.name}.",
            f"Add {project.target.name} as a dependency in {project.module.build_file}.",
        )
    if not is_scanned(options.package, application.scan_packages):
        yield Finding(
            Severity.ERROR,
            f"The package {options.package} is outside the component scan of {application.name}.",
            f"Choose a package in {application.scan_packages[0]}, or widen scanBasePackages.",
        )
    else:
        yield from flavor.check_scans(project, options, layers)
    for layer, present in (
        ("converter", options.mapstruct and Layer.MAPPER in layers),
        ("service", Layer.SERVICE in layers),
        ("dao", not flavor.dao_interfaces_are_mappers and Layer.DAO in layers),
    ):
        package = options.package_of(layer)
        if present and is_scanned(package, persistence.mapper_scans):
            yield Finding(
                Severity.ERROR,
                f"A @MapperScan covers {package}, and takes each interface there for a mapper.",
                f"Set packages.{layer} in {RECIPE_FILE} to another package, or narrow the scan.",
            )


def _alias(source: SourceType, project: Project) -> str | None:
    if is_scanned(source.package, project.persistence.alias_packages):
        return (source.alias or source.name).lower()
    return None


def _route(path: str) -> str:
    return re.sub(r"\{[^/]*\}", "{}", path).rstrip("/")


def _claims(source: SourceType, project: Project) -> Iterator[tuple[str, str]]:
    """The names that no two classes may share."""
    yield "class name", source.qualified_name.lower()
    if source.bean:
        yield "bean name", source.bean
    if alias := _alias(source, project):
        yield "MyBatis alias", alias
    if "Entity" in source.annotations:
        yield "JPA entity name", source.name
    for route in source.routes:
        yield "route", _route(route)


def check_clashes(
    project: Project, generated: Sequence[SourceType], tables: dict[str, str]
) -> Iterator[Finding]:
    """`tables` gives each generated path's table. One finding for each table and kind of clash."""
    # A file at a generated path is no second class: the Plan shows it as foreign.
    own = [source for source in project.types if source.path not in tables]
    taken = {claim: source for source in own for claim in _claims(source, project)}
    reported = set()
    for source in generated if taken else ():
        table = tables[source.path]
        for claim in filter(taken.__contains__, _claims(source, project)):
            kind, name = claim
            if (table, kind) not in reported:
                reported.add((table, kind))
                message = f"{source.name} and {taken[claim].path} have the same {kind}: {name}."
                yield Finding(Severity.ERROR, message, _clash_fix(table, kind))


def _clash_fix(table: str, kind: str) -> str:
    if not table:
        return "Rename the project's class."
    key = "route" if kind == "route" else "class"
    return f'Give {table} another {key}: `{key} = "..."` below [table."{table}"] in {RECIPE_FILE}.'


def check_house_scans(project: Project, entities: Sequence[Entity]) -> Iterator[Finding]:
    """A scan that lists its packages finds a feature's classes, but may miss a new table's."""
    persistence = project.persistence
    scans = {
        "The component scan": project.application.scan_packages,
        "@MapperScan": (*persistence.mapper_scans, *persistence.filtered_mapper_scans),
        "type-aliases-package": persistence.alias_packages,
        "@EntityScan": persistence.entity_scans,
        "@EnableJpaRepositories": persistence.repository_scans,
    }
    packages = {each.path: each.package for each in project.types}
    files = (file for each in entities if each.house for file in each.house.files)
    for file in (each for each in files if each.source in packages):
        old, new = packages[file.source], class_of(file).package
        for scan, patterns in scans.items():
            if is_scanned(old, patterns) and not is_scanned(new, patterns):
                message = f"{scan} covers {old}, but not {new}."
                yield Finding(Severity.ERROR, message, f"Add {new} to it.")
