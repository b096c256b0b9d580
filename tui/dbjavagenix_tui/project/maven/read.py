"""What a Maven build says about each of its modules."""

import os
from pathlib import Path

from msgspec.structs import replace

from dbjavagenix_tui.charsets import source_encoding
from dbjavagenix_tui.project.build import (
    BOOT_GROUP,
    BOOT_PROPERTIES,
    Declared,
    ModuleBuild,
    bom_version,
    first_version,
    inside,
    java_release,
)
from dbjavagenix_tui.project.maven.pom import Element, read_pom
from dbjavagenix_tui.project.maven.reactor import (
    COMPILER,
    Effective,
    Reactor,
    is_boot_bom,
    module_paths,
)
from dbjavagenix_tui.project.model import Dependency, Module, Scope, version_of

_FORMATTERS = {
    "spring-javaformat-maven-plugin": "spring-javaformat:apply",
    "spotless-maven-plugin": "spotless:apply",
    "fmt-maven-plugin": "fmt:format",
    "formatter-maven-plugin": "formatter:format",
}
# Properties by which a child of Boot's parent picks another version than Boot's.
_BOOT_OVERRIDES = {
    "org.projectlombok:lombok": "lombok.version",
    "org.xerial:sqlite-jdbc": "sqlite-jdbc.version",
}


def includes(folder: Path, module: Path) -> bool:
    """Whether the pom in a folder lists the module, directly or through its other modules."""
    wanted = inside(os.path.relpath(module, folder), "pom.xml")
    queue = ["pom.xml"]
    for path in queue:
        if (folder / path).is_file():
            listed = module_paths(folder, read_pom(folder, path))
            if wanted in listed:
                return True
            queue += [each for each in listed if each not in queue]
    return False


def read_modules(root: Path) -> tuple[list[ModuleBuild], list[str]]:
    """The modules, the root first, and warnings."""
    reactor = Reactor(root)
    return [module_build(reactor.effective(pom)) for pom in reactor.poms.values()], reactor.missing


def module_build(model: Effective) -> ModuleBuild:
    pom, parent = model.pom, model.outside_parent
    declared: dict[str, Declared] = {}
    for owner in model.lineage:
        for element in owner.all("dependencies/dependency"):
            if element.value("type") != "test-jar":
                item = _declared(model, element, owner.path)
                declared.setdefault(item.dependency.key, item)
    sources, resources = _source_dirs(model), _resource_dirs(model)
    paths = model.processor_paths()
    module = Module(
        name=pom.folder,
        build_file=pom.path,
        java_dir=sources[0],
        resources_dir=resources[0],
        processors=None if paths is None else tuple(_versioned(model, p, pom.path) for p in paths),
        unknown_parents=(parent.key,) if parent and not is_boot_bom(parent) else (),
        proc_full=next(filter(None, _compiler(model, "proc")), "") == "full",
        in_profiles=tuple(_in_profiles(model)),
        artifact=pom.artifact,
        resource_dirs=resources,
        tokens={name: model.value_of(name) for name in model.properties},
        source_encoding=_source_encoding(model),
        compiles_java=_compiles_java(model),
    )
    plugins = [plugin.value("artifactId") for plugin in model.all("build/plugins/plugin")]
    return ModuleBuild(
        module,
        tuple(declared.values()),
        sources,
        _boot_version(model, [item.dependency for item in declared.values()]),
        _java_version(model),
        next((goal for plugin, goal in _FORMATTERS.items() if plugin in plugins), ""),
    )


def _versioned(model: Effective, element: Element, source: str) -> Dependency:
    """The dependency with what the project's dependency management adds to it."""
    stated = model.dependency(element, source)
    managed, boms = model.management
    entry = managed.get(stated.key, stated)
    override = _BOOT_OVERRIDES.get(stated.key, "") if model.has_boot_parent else ""
    version = (
        stated.version
        or entry.version
        or model.value_of(override)
        or bom_version(stated.group, stated.artifact, boms)
    )
    return replace(
        stated, version=version, scope=(stated if element.find("scope") else entry).scope
    )


def _declared(model: Effective, element: Element, source: str) -> Declared:
    dependency = _versioned(model, element, source)
    passes = dependency.scope in (Scope.COMPILE, Scope.RUNTIME)
    sibling = model.reactor.own(dependency.group, dependency.artifact)
    return Declared(
        dependency,
        dependency.scope if passes and element.value("optional") != "true" else None,
        sibling.folder if sibling else None,
        tuple(model.dependency(each, source).key for each in element.all("exclusions/exclusion")),
    )


def _in_profiles(model: Effective) -> list[Dependency]:
    return [
        _versioned(model, element, pom.path)
        for pom in model.lineage
        for profile in pom.project.all("profiles/profile")
        if profile not in pom.sections
        for element in profile.all("dependencies/dependency")
    ]


def _boot_version(model: Effective, dependencies: list[Dependency]) -> str | None:
    managed, boms = model.management
    return first_version(
        [
            *(bom.version for bom in boms if is_boot_bom(bom)),
            *(
                each.version
                for each in (*dependencies, *managed.values())
                if each.group == BOOT_GROUP
            ),
            *(model.value_of(name) for name in BOOT_PROPERTIES),
            *(
                model.fill(each.value("version"))
                for each in model.plugins("spring-boot-maven-plugin")
            ),
        ]
    )


def _compiler(model: Effective, name: str) -> list[str]:
    stated = [model.fill(each.text) for each in model.compiler_settings(name)]
    return [*stated, model.value_of(f"maven.compiler.{name}")]


def _compiles_java(model: Effective) -> bool:
    """Kotlin builds turn off Maven's own run of javac, and may add none in its place."""
    runs = [run for plugin in model.plugins(COMPILER) for run in plugin.all("executions/execution")]
    phases = {"default-compile": ""}
    for run in reversed(runs):
        if run.value("id") in phases or "compile" in [goal.text for goal in run.all("goals/goal")]:
            phases[run.value("id")] = run.value("phase") or phases.get(run.value("id"), "")
    return any(phase != "none" for phase in phases.values())


def _source_encoding(model: Effective) -> str:
    stated = [model.fill(each.text) for each in model.compiler_settings("encoding")]
    stated += map(model.value_of, ("encoding", "project.build.sourceEncoding"))
    return source_encoding(next(filter(None, stated), ""), model.pom.path)


def _java_version(model: Effective) -> int | None:
    """Since 3.1 the starter parent sets `release` to `java.version`, which overrides `source`."""
    parent = model.outside_parent
    has_release = (
        parent is not None
        and parent.key == f"{BOOT_GROUP}:spring-boot-starter-parent"
        and version_of(parent.version or "") >= (3, 1)
        and "maven.compiler.release" not in model.properties
    )
    names = ("release",) if has_release else ("release", "source", "target")
    stated = [text for name in names for text in _compiler(model, name)]
    return java_release([*stated, model.value_of("java.version")])


def _folders(model: Effective, elements: list[Element]) -> list[str]:
    names = (model.fill(element.text) for element in elements)
    return [inside(model.pom.folder, name) for name in names if name and "${" not in name]


def _source_dirs(model: Effective) -> tuple[str, ...]:
    stated = _folders(model, model.all("build/sourceDirectory"))[:1]
    added = [
        source
        for plugin in model.plugins("build-helper-maven-plugin")
        for run in plugin.all("executions/execution")
        if run.value("goals/goal") == "add-source"
        for source in run.all("configuration/sources/source")
    ]
    usual = inside(model.pom.folder, "src/main/java")
    further = _folders(model, [*added, *model.compiler_settings("compileSourceRoots/*")])
    # Where Kotlin's folder is the main one, javac reads the usual one only if that is added.
    kotlin_first = any(name.endswith("/kotlin") for name in stated)
    folders = [
        *([usual] if not stated or (kotlin_first and usual in further) else []),
        *stated,
        inside(model.pom.folder, "src/main/kotlin"),
        *further,
    ]
    return tuple(dict.fromkeys(folders))


def _resource_dirs(model: Effective) -> tuple[str, ...]:
    """The resource folders: `src/main/resources` first, and any `java` folder last."""
    usual = inside(model.pom.folder, "src/main/resources")
    lists = (pom.all("build/resources/resource/directory") for pom in model.lineage)
    stated = dict.fromkeys(_folders(model, next(filter(None, lists), [])))
    ranked = sorted(stated, key=lambda name: (name != usual, name.endswith("/java")))
    return tuple(ranked) or (usual,)
