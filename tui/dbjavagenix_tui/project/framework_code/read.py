"""The applications in a build, and the types on one application's class path."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from dbjavagenix_tui.java.elements import JavaFiles
from dbjavagenix_tui.project.build import ModuleBuild
from dbjavagenix_tui.project.framework_code.annotations import AnnotationReader, is_application
from dbjavagenix_tui.project.framework_code.declarations import Declaration
from dbjavagenix_tui.project.framework_code.persistence import read_persistence, soft_deletes
from dbjavagenix_tui.project.framework_code.sources import Sources
from dbjavagenix_tui.project.framework_code.tables import MappedTables
from dbjavagenix_tui.project.model import Application, Persistence, SourceType, is_scanned
from dbjavagenix_tui.project.placeholders import unfilled
from dbjavagenix_tui.project.spring.settings import Settings


class Code(Struct, frozen=True):
    application: Application
    """With the packages that other `@ComponentScan`s add, and placeholders filled in."""
    types: tuple[SourceType, ...]
    persistence: Persistence
    files: JavaFiles
    warnings: tuple[str, ...] = ()


def applications_in(builds: Iterable[ModuleBuild], sources: Sources) -> tuple[Application, ...]:
    return tuple(
        AnnotationReader([declaration], sources.code(build).__getitem__).application(
            declaration, build.module.name
        )
        for build in builds
        for path, data in sources.code(build).items()
        if b"Application" in data
        and (b"springframework.boot" in data or b"Application.run(" in data)
        for declaration in sources.declarations(path, data)
        if is_application(declaration, data)
    )


def read_code(
    application: Application,
    class_path: Sequence[ModuleBuild],
    sources: Sources,
    settings: Settings,
) -> Code:
    owned = [
        (declaration, build.module.name)
        for build in class_path
        for path, data in sources.code(build).items()
        for declaration in sources.declarations(path, data)
    ]
    declarations = [declaration for declaration, _ in owned]
    texts = sources.code_of(class_path)
    reader = AnnotationReader(declarations, texts.__getitem__, settings.fill)
    main = next(d for d in declarations if (d.path, d.name) == (application.path, application.name))
    application = reader.application(main, application.module)
    more = [
        package
        for each in declarations
        for package in reader.packages(each, "ComponentScan")
        if is_scanned(each.package, application.scan_packages)
    ]
    scanned = tuple(dict.fromkeys((*application.scan_packages, *more)))
    folders = (name for b in class_path for name in (*b.module.resource_dirs, b.module.java_dir))
    xml = dict(sources.files(dict.fromkeys(folders), ".xml"))
    persistence = replace(
        read_persistence(declarations, reader, settings, [*texts.values()], xml.values()),
        soft_deletes=soft_deletes(texts, xml, settings),
    )
    mapped = MappedTables(reader, settings)

    def source_type(declaration: Declaration, module: str) -> SourceType:
        found = reader.source_type(declaration, module)
        if tables := mapped.of(declaration):
            found = replace(found, tables=tables)
        if declaration.kind == "interface" and is_scanned(found.package, persistence.mapper_scans):
            return replace(found, bean=reader.scanned_mapper(declaration))
        return found

    types = tuple(source_type(declaration, module) for declaration, module in owned)
    code = Code(replace(application, scan_packages=scanned), types, persistence, reader.files)
    return _with_default_scans(code)


def _with_default_scans(code: Code) -> Code:
    """Replaces a scanned package that has no known value with the application's, and warns.

    Otherwise the scan would seem to cover nothing, and stop every write.
    """
    application, persistence = code.application, code.persistence
    scans = (application.scan_packages, persistence.entity_scans, persistence.repository_scans)
    components, entities, repositories = (
        tuple(dict.fromkeys(application.package if unfilled(each) else each for each in packages))
        for packages in scans
    )
    unknown = (name for packages in scans for each in packages for name in unfilled(each))
    return Code(
        replace(application, scan_packages=components),
        code.types,
        replace(persistence, entity_scans=entities, repository_scans=repositories),
        code.files,
        tuple(
            f"{name} has no value in the project, so the scan that names it is taken to cover "
            f"{application.package}."
            for name in dict.fromkeys(unknown)
        ),
    )
