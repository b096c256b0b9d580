"""Will Spring find the generated classes, and can they live beside the project's own?"""

import re
from collections.abc import Iterator, Sequence

from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.codegen.recipe.model import Flavor, Layer, Options
from dbjavagenix_tui.findings import Finding, Severity
from dbjavagenix_tui.project.model import Project, SourceType, is_scanned


def _package(options: Options, layer: str) -> str:
    return f"{options.package}.{getattr(options.packages, layer)}".rstrip(".")


def check_placement(project: Project, options: Options, layers: set[Layer]) -> Iterator[Finding]:
    application, persistence = project.application, project.persistence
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
    elif options.flavor is Flavor.JPA:
        for layer, annotation, scans in (
            ("entity", "@EntityScan", persistence.entity_scans),
            ("dao", "@EnableJpaRepositories", persistence.repository_scans),
        ):
            package = _package(options, layer)
            if Layer(layer) in layers and not is_scanned(package, scans or [application.package]):
                yield Finding(
                    Severity.ERROR,
                    f"JPA does not look in {package}.",
                    f"Add it to {annotation}, or set package or packages.{layer} in {RECIPE_FILE}.",
                )
    for layer, present in (
        ("converter", options.mapstruct and Layer.MAPPER in layers),
        ("service", Layer.SERVICE in layers),
        ("dao", options.flavor is Flavor.JPA and Layer.DAO in layers),
    ):
        package = _package(options, layer)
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
