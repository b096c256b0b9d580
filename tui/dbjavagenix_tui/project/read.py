"""Finds the Spring Boot project around a folder and reads it. Its build is never run."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.java.words import annotated_file, makes
from dbjavagenix_tui.project.build import (
    BOOT_GROUP,
    GRADLE_BUILDS,
    GRADLE_SETTINGS,
    ModuleBuild,
    inside,
    linked,
)
from dbjavagenix_tui.project.framework_code.auditing import read_auditing
from dbjavagenix_tui.project.framework_code.guards import guarded_file
from dbjavagenix_tui.project.framework_code.jackson import read_json
from dbjavagenix_tui.project.framework_code.passwords import hash_length, hashing_call
from dbjavagenix_tui.project.framework_code.read import applications_in, read_code
from dbjavagenix_tui.project.framework_code.sources import Sources
from dbjavagenix_tui.project.framework_code.tenancy import read_tenancy, tenant_filter
from dbjavagenix_tui.project.framework_code.url_rules import read_url_rules
from dbjavagenix_tui.project.maven import read as maven
from dbjavagenix_tui.project.model import (
    Application,
    BuildTool,
    Datasource,
    Module,
    Project,
    Scope,
    version_of,
)
from dbjavagenix_tui.project.spring.configuration import Configuration
from dbjavagenix_tui.project.spring.datasources import find_datasources
from dbjavagenix_tui.project.spring.migrations import read_migrations
from dbjavagenix_tui.project.spring.plus import read_plus
from dbjavagenix_tui.windows import real_path

_RECIPE = "dbjavagenix.toml"
_COMPOSE = f"{BOOT_GROUP}:spring-boot-docker-compose"
_GRADLE_FILES = (*GRADLE_SETTINGS, *GRADLE_BUILDS)
_NOT_BOOT = "Not a Spring Boot project"
_START_ONE = "Run this in a Spring Boot project, or create one with `dbjavagenix-tui new`."


def find_root(start: Path) -> Path | None:
    """The nearest project at or above a folder: the whole build, where that is one module of it."""
    start = real_path(start)
    folders = (start, *start.parents)
    root = next((each for each in folders if _has(each, _RECIPE, "pom.xml", *_GRADLE_FILES)), None)
    if root is None:
        return None
    for above in root.parents:
        if not _has(root, _RECIPE) and _includes(above, root):
            root = above
    return root


def _includes(above: Path, module: Path) -> bool:
    def mentions(*names: str, word: bytes = b"") -> bool:
        """A build that does not even name the folder is not parsed: its faults are not ours."""
        word = word or os.fsencode(module.relative_to(above).parts[0])
        files = (above / name for name in names if _has(above, name))
        return any(os.access(file, os.R_OK) and word in file.read_bytes() for file in files)

    if _has(module, "pom.xml"):
        # Maven 4's model finds its subprojects without a list.
        named = mentions("pom.xml") or mentions("pom.xml", word=b"4.1.0")
        return named and maven.includes(above, module)
    if _has(module, *GRADLE_SETTINGS) or not mentions(*GRADLE_SETTINGS):
        return False
    from dbjavagenix_tui.project.gradle import read as gradle

    return gradle.includes(above, module)


def module_at(root: Path, start: Path, skip: Collection[str] = ()) -> str:
    """The module of the application whose folder holds `start`, or "" if there is none."""
    start, root = real_path(start), real_path(root)
    if start == root:
        return ""
    around = [
        build
        for build in _read_build(root)[1].values()
        if build.module.name != "." and start.is_relative_to((root / build.module.name).resolve())
    ]
    found = applications_in(around, Sources(root, skip, around))
    return max((application.module for application in found), key=len, default="")


def find_applications(root: Path) -> tuple[Application, ...]:
    builds = _read_build(root)[1].values()
    return applications_in(builds, Sources(root, (), builds))


def read_project(
    root: Path, module: str = "", target: str = "", skip: Collection[str] = ()
) -> Project:
    """`module` and `target` are folders or artifact names; files in `skip` are not opened."""
    tool, builds, warnings = _read_build(root)
    modules = {name: linked(build, builds) for name, build in builds.items()}
    sources = Sources(root, skip, builds.values())
    applications = applications_in(builds.values(), sources)
    if not any(build.boot_version or _may_be_boot(modules[name]) for name, build in builds.items()):
        cause = f"{modules['.'].build_file} does not use Spring Boot."
        raise UserError(_NOT_BOOT, cause, _START_ONE, Kind.ATTENTION)
    application = _choose(applications, module, modules.values())
    own = modules[application.module]
    goal = _named(target, modules.values(), "target_module") if target else own
    class_path = [builds[name] for name in dict.fromkeys((own.name, *own.siblings, goal.name))]
    configuration = Configuration(root, [build.module for build in class_path])
    settings = configuration.settings(configuration.stated_profiles)
    code = read_code(application, class_path, sources, settings)
    boot_version, java_version = _versions(class_path, builds[goal.name], warnings)
    texts, files = sources.code_of(class_path), code.files
    has_locker = any(makes(each, "OptimisticLockerInnerInterceptor") for each in texts.values())
    return Project(
        root=root,
        build_tool=tool,
        boot_version=boot_version,
        java_version=java_version,
        applications=tuple(code.application if a is application else a for a in applications),
        application=code.application,
        modules=tuple(modules.values()),
        module=own,
        target=goal,
        datasources=_datasources(root, own, configuration),
        types=code.types,
        persistence=replace(code.persistence, jpa_settings=configuration.source_of("spring.jpa")),
        format_command=builds[goal.name].format_command,
        warnings=(*warnings, *code.warnings, *sources.warnings(class_path)),
        plus=replace(read_plus(settings), optimistic_locker=has_locker),
        tenancy=read_tenancy(texts, files),
        auditing=read_auditing(texts, files),
        json=read_json(texts, files, settings, version_of(boot_version)),
        guards=guarded_file(texts, code.types),
        url_rules=read_url_rules(texts, files),
        method_security=bool(
            annotated_file(texts, "EnableMethodSecurity", "EnableGlobalMethodSecurity")
        ),
        hash_length=hash_length(texts),
        hashing_call=hashing_call(texts, files),
        tenant_filter=tenant_filter(texts, files),
        migrations=read_migrations(root, [build.module for build in class_path], settings, texts),
    )


def _datasources(
    root: Path, module: Module, configuration: Configuration
) -> tuple[Datasource, ...]:
    configured = find_datasources(configuration)
    if not any(d.key == _COMPOSE and d.scope is not Scope.TEST for d in module.dependencies):
        return configured
    from dbjavagenix_tui.project.spring.compose import with_compose

    settings = configuration.settings(configuration.stated_profiles)
    return with_compose(configured, root, module, settings)


def _has(folder: Path, *names: str) -> bool:
    return any(os.path.isfile(folder / name) for name in names)


def _read_build(root: Path) -> tuple[BuildTool, dict[str, ModuleBuild], list[str]]:
    if _has(root, "pom.xml"):
        tool, (builds, warnings) = BuildTool.MAVEN, maven.read_modules(root)
    elif _has(root, *_GRADLE_FILES):
        from dbjavagenix_tui.project.gradle import read as gradle

        tool, (builds, warnings) = BuildTool.GRADLE, gradle.read_modules(root)
    else:
        cause = f"{root} has no pom.xml, build.gradle or build.gradle.kts."
        raise UserError(_NOT_BOOT, cause, _START_ONE, Kind.ATTENTION)
    return tool, {build.module.name: build for build in builds}, warnings


def _may_be_boot(module: Module) -> bool:
    return bool(module.unknown_parents) or any(d.group == BOOT_GROUP for d in module.dependencies)


def _named(name: str, modules: Collection[Module], key: str) -> Module:
    """`key` is the recipe's key that the name stands for."""
    by_folder = [each for each in modules if name == each.gradle_path or inside(name) == each.name]
    by_name = [
        each for each in modules if name.lstrip(":") in (each.artifact, Path(each.name).name)
    ]
    if len(found := by_folder or by_name) != 1:
        cause = f"{'several modules are' if found else 'no module is'} called {name}."
        choices = ", ".join(each.name for each in found or modules)
        fix = f"Name one of: {choices}."
        if len(modules) == 1:
            flag = "--" + key.replace("_", "-")
            fix = (
                "This project has only one module. "
                f"Leave out {flag}, or remove the key {key} from the recipe."
            )
        raise UserError("Cannot find the module", cause, fix)
    return found[0]


def _choose(
    applications: Sequence[Application], name: str, modules: Collection[Module]
) -> Application:
    """By its module or, since a module may hold several, by its class."""
    if not applications:
        cause = "no class is annotated with @SpringBootApplication."
        raise UserError(_NOT_BOOT, cause, _START_ONE, Kind.ATTENTION)
    found = [a for a in applications if name in ("", a.name, f"{a.package}.{a.name}")]
    if not found:
        folder = _named(name, modules, "module").name
        found = [each for each in applications if each.module == folder]
    if len(found) == 1:
        return found[0]
    listed = ", ".join(f"{each.module} ({each.name})" for each in found or applications)
    if not found:
        cause = f"{name} has no application class. These modules have one: {listed}."
        raise UserError("Cannot find the application", cause, "Pick one with --module.")
    cause = f"this project has {len(found)} applications: {listed}."
    raise UserError("Which application?", cause, "Name its module or its class with --module.")


def _versions(
    class_path: Sequence[ModuleBuild], target: ModuleBuild, warnings: list[str]
) -> tuple[str, int]:
    """Boot's version, and the Java release that the generated code is compiled for."""
    boot = next(filter(None, (build.boot_version for build in class_path)), None)
    java = target.java_version or class_path[0].java_version
    if boot is None:
        boot = "2.7.0" if java and java < 17 else "3.5.0"
        warnings.append(
            f"The build does not say which Spring Boot it uses, so {boot[:3]} is assumed. "
            "To say so, set the property spring-boot.version."
        )
    return boot, java or (8 if boot.startswith(("1.", "2.")) else 17)
