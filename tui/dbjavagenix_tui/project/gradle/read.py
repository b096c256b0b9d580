"""What a Gradle build says about each of its projects."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from dbjavagenix_tui.charsets import source_encoding
from dbjavagenix_tui.project.build import (
    BOOT_GROUP,
    BOOT_PROPERTIES,
    GRADLE_SETTINGS,
    Declared,
    ModuleBuild,
    first_version,
    inside,
    java_release,
)
from dbjavagenix_tui.project.gradle.dependencies import Line, Management, lines, spelled
from dbjavagenix_tui.project.gradle.projects import (
    GradleBuild,
    GradleProject,
    first_file,
    project_folders,
)
from dbjavagenix_tui.project.gradle.script import blocks, flattened, read_script, strings
from dbjavagenix_tui.project.model import Dependency, Module, Scope

# Each configuration's scope in its own project, and in a project that depends on that one.
_CONFIGURATIONS = {
    "api": (Scope.COMPILE, Scope.COMPILE),
    "compile": (Scope.COMPILE, Scope.COMPILE),
    "implementation": (Scope.COMPILE, Scope.RUNTIME),
    "compileOnly": (Scope.PROVIDED, None),
    "compileOnlyApi": (Scope.PROVIDED, Scope.PROVIDED),
    "providedCompile": (Scope.PROVIDED, None),
    "runtimeOnly": (Scope.RUNTIME, Scope.RUNTIME),
    "runtime": (Scope.RUNTIME, Scope.RUNTIME),
    "providedRuntime": (Scope.RUNTIME, None),
    "developmentOnly": (Scope.RUNTIME, None),
    "testAndDevelopmentOnly": (Scope.RUNTIME, None),
    "testImplementation": (Scope.TEST, None),
    "testRuntimeOnly": (Scope.TEST, None),
}
_FORMATTERS = {"io.spring.javaformat": "format", "com.diffplug.spotless": "spotlessApply"}
_JAVA_SETTINGS = (
    r"options\.release(?:=|\.set\()(.+?)\)?$",
    r"sourceCompatibility[ =(](?:JavaVersion\.toVersion\((.+)\)|(.+))$",
    r"(?:JavaLanguageVersion\.of|jvmToolchain)\(((?:[^()]|\([^()]*\))+)\)",
    r"targetCompatibility[ =](.+)$",
)
_ENCODING = re.compile(
    r"(?=.*(?:JavaCompile|compileJava)).*options\*?\.encoding(?:=| |\.set\(|\()?(.+?)\)?"
)
# Plugins that are known to bring no library that generated code needs.
_KNOWN_PLUGIN = re.compile(
    r"(java|jvm|kotlin)(-.*)?|application|base|war|groovy|scala|idea|eclipse(-wtp)?|jacoco.*"
    r"|checkstyle|pmd|signing|distribution|maven(-publish)?"
    r"|(org\.(springframework|jetbrains|gradle)|io\.(spring|freefair)|com\.diffplug)\..*"
)
_MAIN = r"""sourceSets(?:\.main|(?:\.\w+\(|\[)['"]main['"][)\]])"""


def includes(folder: Path, module: Path) -> bool:
    """Whether a settings script in a folder includes the module."""
    settings = first_file(folder, ".", GRADLE_SETTINGS)
    folders = project_folders(read_script(folder, settings)) if settings else {}
    return inside(os.path.relpath(module, folder)) in folders.values()


def read_modules(root: Path) -> tuple[list[ModuleBuild], list[str]]:
    """The modules, the root first, and warnings."""
    build = GradleBuild(root)
    computed = [
        f"{each.source} computes some of its projects, so those are not read."
        for each in build.settings
        if any(re.search(r"\binclude[ (]", line) for line in flattened(each.body))
        and each.head != "pluginManagement"
    ]
    return [module_build(build, project) for project in build.projects.values()], computed[:1]


def module_build(build: GradleBuild, project: GradleProject) -> ModuleBuild:
    settings = list(flattened(project.statements))
    management = Management(project, build.projects.values())
    stated = [line for line in _lines(project, settings) if not line.is_platform]
    folders = {spelled(path): folder for path, folder in build.folders.items()}

    def versioned(line: Line, scope: Scope) -> Dependency:
        dependency = line.dependency
        lombok = dependency.artifact == "lombok" and project.values.known.get("lombok.version")
        version = dependency.version or management.version(dependency) or lombok or None
        return replace(dependency, version=version, scope=scope)

    declared = tuple(
        Declared(
            versioned(line, scopes[0]),
            scopes[1],
            None if line.project is None else folders[line.project],
            line.exclusions,
        )
        for line in stated
        if (scopes := _CONFIGURATIONS.get(line.configuration))
        and (line.project is None or line.project in folders)
    )
    processors = (line for line in stated if line.configuration in ("annotationProcessor", "kapt"))
    sources, resources = (_folders(project, settings, kind) for kind in ("java", "resources"))
    module = Module(
        name=project.folder,
        build_file=project.build_file,
        java_dir=sources[0],
        resources_dir=resources[0],
        processors=tuple(versioned(line, Scope.COMPILE) for line in processors),
        unknown_parents=(*_unknown_plugins(build, project), *project.unread),
        artifact=project.path.rpartition(":")[2] or _root_name(build),
        gradle_path=project.path,
        resource_dirs=resources,
        tokens=project.values.known,
        source_encoding=_source_encoding(project, settings),
    )
    return ModuleBuild(
        module,
        declared,
        tuple(dict.fromkeys(sources + _folders(project, settings, "kotlin"))),
        _boot_version(build, project, [*management.boms, *(line.dependency for line in stated)]),
        _java_version(project, settings),
        next((task for plugin, task in _FORMATTERS.items() if plugin in project.plugins), ""),
    )


def _lines(project: GradleProject, settings: list[str]) -> list[Line]:
    """The declared dependencies, and those that a plugin or `extendsFrom` implies."""
    found = list(lines(blocks(project.statements, "dependencies"), project.values))
    if any(re.search(r"\bcompileOnly\b.*extendsFrom.*annotationProcessor", s) for s in settings):
        processors = [line for line in found if line.configuration == "annotationProcessor"]
        found += [
            Line("compileOnly", line.dependency, line.project, line.is_platform)
            for line in processors
        ]
    if "io.freefair.lombok" in project.plugins:
        lombok = Dependency("org.projectlombok", "lombok", source=project.build_file)
        found += [Line("compileOnly", lombok), Line("annotationProcessor", lombok)]
    return found


def _unknown_plugins(build: GradleBuild, project: GradleProject) -> list[str]:
    """The build's own plugins that could not be read, which may add dependencies."""
    return [
        plugin
        for plugin in project.plugins
        if not _KNOWN_PLUGIN.fullmatch(plugin)
        and (plugin not in build.plugin_versions or "convention" in plugin)
    ]


def _root_name(build: GradleBuild) -> str:
    stated = (each.head for each in build.settings if each.head.startswith("rootProject.name="))
    return next((name for head in stated for name in strings(head)), "")


def _boot_version(
    build: GradleBuild, project: GradleProject, dependencies: Iterable[Dependency]
) -> str | None:
    scripts = (each.statements for each in (project, build.projects[":"]))
    tools = [line for script in scripts for line in blocks(script, "buildscript", "dependencies")]
    tools += blocks(build.logic, "dependencies")
    stated = [*dependencies, *(line.dependency for line in lines(tools, project.values))]
    return first_version(
        [
            build.plugin_versions.get(BOOT_GROUP) if BOOT_GROUP in project.plugins else None,
            *(each.version for each in stated if each.group == BOOT_GROUP),
            build.plugin_versions.get(BOOT_GROUP),
            *map(project.values.known.get, BOOT_PROPERTIES),
        ]
    )


def _java_version(project: GradleProject, settings: list[str]) -> int | None:
    return java_release(
        project.values.of(found[found.lastindex or 0])
        for pattern in _JAVA_SETTINGS
        for setting in reversed(settings)
        if (found := re.search(pattern, setting))
    )


def _source_encoding(project: GradleProject, settings: list[str]) -> str:
    found = filter(None, map(_ENCODING.fullmatch, reversed(settings)))
    stated = (project.values.of(each[1]) for each in found)
    return source_encoding(next(filter(None, stated), ""), project.build_file)


def _folders(project: GradleProject, settings: list[str], kind: str) -> tuple[str, ...]:
    names = [f"src/main/{kind}"]
    pattern = re.compile(rf"{_MAIN}\.{kind}\.(?:(srcDirs=|setSrcDirs)|srcDir).*")
    for found in filter(None, map(pattern.fullmatch, settings)):
        stated = [name for name in strings(found[0].partition(kind)[2]) if "$" not in name]
        names = (stated or names) if found[1] else names + stated
    return tuple(dict.fromkeys(inside(project.folder, name) for name in names))
