"""The one validation that the Context screen, `doctor` and every write share."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePosixPath

from msgspec import Struct

from dbjavagenix_tui.changes.storage.bases import bases_path
from dbjavagenix_tui.changes.storage.disk import STORE
from dbjavagenix_tui.changes.storage.repository import is_ignored
from dbjavagenix_tui.changes.storage.store import MANIFEST
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.dependencies import driver_of
from dbjavagenix_tui.codegen.model import Context
from dbjavagenix_tui.codegen.options import options_by_group, with_needed_layers
from dbjavagenix_tui.codegen.output.files import FileSpec, list_files
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.findings import Finding, Severity
from dbjavagenix_tui.project.model import SourceType
from dbjavagenix_tui.project.read import read_project
from dbjavagenix_tui.schema.model import Engine
from dbjavagenix_tui.workflow.checks.build import BuildCheck
from dbjavagenix_tui.workflow.checks.classes import check_clashes, check_house_scans
from dbjavagenix_tui.workflow.checks.frameworks import check_frameworks, check_guards
from dbjavagenix_tui.workflow.checks.modules import check_builds, check_modules
from dbjavagenix_tui.workflow.checks.paths import check_lengths, check_names
from dbjavagenix_tui.workflow.checks.superclass import check_superclass
from dbjavagenix_tui.workflow.checks.templates import check_templates
from dbjavagenix_tui.workflow.sources.datasources import found_sources
from dbjavagenix_tui.workflow.sources.sql_files import starts_on_h2
from dbjavagenix_tui.workflow.workspace import Workspace, application_name


class Validation(Struct, frozen=True):
    findings: tuple[Finding, ...]
    """Errors first."""
    build: BuildCheck

    @property
    def passed(self) -> tuple[str, ...]:
        """What was looked for and found."""
        return ("application class", *(need.purpose for need in self.build.present))

    def blocking(self, repaired: Collection[str] = ()) -> list[Finding]:
        """The errors that remain once these build files are edited."""
        errors = (each for each in self.findings if each.severity is Severity.ERROR)
        return [each for each in errors if each.repaired_by not in repaired]


def validate(
    workspace: Workspace,
    engine: Engine | None = None,
    context: Context | None = None,
    files: Sequence[FileSpec] | None = None,
) -> Validation:
    """Never connects. Without a context, it is the files already written that may clash."""
    project, options = workspace.project, workspace.options
    groups = options_by_group(options, workspace.recipe)
    if context is None:
        layers = {name: set(with_needed_layers(o.layers, o.flavor)) for name, o in groups.items()}
        generated, tables = _written_types(workspace)
    else:
        built_in = [each for each in context.entities if not each.house]
        layers = {} if context.entities else {"": set()}
        for entity in built_in:
            layers.setdefault(entity.group, set()).update(entity.layers)
        generated, tables = _planned_types(workspace, context, files or list_files(context))
    driver, datasource_findings = _driver(workspace, engine)
    if any(each.style for each in groups.values()) and context is None:
        layers = {n: layers[n] for n, g in groups.items() if n and not g.style}
    used = [(groups[name], layers[name]) for name in groups if name in layers]
    # Code in a house style needs only what its feature has.
    build = check_builds(project, used, driver) if used else BuildCheck((), (), (), (), ())
    findings = (
        *build.findings,
        *(each for group in used for each in check_modules(project, *group)),
        *check_clashes(project, generated, tables),
        *(each for own, _ in used for each in check_superclass(project, own, context)),
        *(each for group in used for each in check_frameworks(project, *group)),
        *check_house_scans(project, context.entities if context else ()),
        *check_templates(workspace),
        *(each for group in used for each in check_guards(workspace, *group)),
        *check_names(project.root, list(tables)),
        *check_lengths(project.root, list(tables)),
        *(_ignored_store(workspace) if context is None else ()),
        *datasource_findings,
        *(Finding(Severity.WARNING, warning, "") for warning in project.warnings),
    )
    return Validation(
        tuple(sorted(dict.fromkeys(findings), key=lambda f: f.severity is not Severity.ERROR)),
        build,
    )


def _ignored_store(workspace: Workspace) -> Iterator[Finding]:
    samples = (MANIFEST, bases_path(""))
    if any(is_ignored(workspace.root, path) for path in samples):
        yield Finding(
            Severity.WARNING,
            f"git ignores {STORE}, or part of it, so no other checkout can merge hand edits.",
            f"Take it out of .gitignore, and commit it. {STORE}/local ignores itself.",
        )


def _driver(workspace: Workspace, engine: Engine | None) -> tuple[str | None, list[Finding]]:
    """The JDBC driver that the application's own datasource asks for."""
    if engine in (None, Engine.H2) and starts_on_h2(workspace.project):
        return Engine.H2, []
    if engine is None:
        addresses = (source.address for source in found_sources(workspace)[:1])
        engine = next((address.engine for address in addresses if address), None)
    datasources = sorted(workspace.project.datasources, key=lambda each: not each.active)
    for datasource in datasources:
        driver = driver_of(datasource.url)
        if driver and engine in (None, driver.replace("mariadb", "mysql")):
            return driver, []
    named = f"{engine} " if engine else "supported "
    return engine, [
        Finding(
            Severity.WARNING,
            f"The project's configuration names no {named}database.",
            "Set spring.datasource.url before you start the application.",
        )
    ]


def _written_types(workspace: Workspace) -> tuple[list[SourceType], dict[str, str]]:
    """Parsing is slow, so only the files that could clash with the project's own are read."""
    project, files = workspace.project, workspace.manifest.files
    tables = {path: record.table for path, record in files.items()}
    own = (name for each in project.types for name in (each.name, each.bean, each.alias) if name)
    # A MapStruct converter's bean is named after the class that implements it.
    names = {form for name in own for form in (name.lower(), name.lower().removesuffix("impl"))}
    routes = any(each.routes for each in project.types)
    harmless = {
        path
        for path, record in files.items()
        if PurePosixPath(path).stem.lower() not in names
        and not (routes and record.layer == Layer.CONTROLLER)
    }
    if len(harmless) == len(files):
        return [], tables
    whole = read_project(project.root, application_name(project), project.target.name, harmless)
    return [each for each in whole.types if each.path in tables], tables


def _planned_types(
    workspace: Workspace, context: Context, files: Sequence[FileSpec]
) -> tuple[list[SourceType], dict[str, str]]:
    return list(_as_types(workspace, context, files)), {each.path: each.table for each in files}


def _as_types(
    workspace: Workspace, context: Context, files: Sequence[FileSpec]
) -> Iterator[SourceType]:
    entities = {entity.table.id: entity for entity in context.entities}
    for file in files:
        if file.class_name is None:
            continue
        package, _, name = file.class_name.rpartition(".")
        entity = entities.get(file.table)
        routes: tuple[str, ...] = ()
        if entity and entity.route and file.layer == Layer.CONTROLLER:
            routes = tuple(entity.route + each.path for each in entity.endpoints)
        is_entity = (
            entity and file.class_name == entity.qualified_name and "@Entity" in entity.annotations
        )
        yield SourceType(
            package,
            name,
            file.path,
            workspace.project.target.name,
            annotations=("Entity",) if is_entity else (),
            bean=file.bean,
            routes=routes,
        )


def require_valid(validation: Validation, repaired: Collection[str]) -> None:
    if errors := validation.blocking(repaired):
        raise UserError(
            "The project failed validation, so nothing was written",
            " ".join(each.message for each in errors),
            "\n".join(dict.fromkeys(each.fix for each in errors)),
            Kind.ATTENTION,
        )
