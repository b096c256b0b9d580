"""Adds dependencies and annotation processor paths to one module's pom."""

from collections.abc import Sequence
from pathlib import Path

from dbjavagenix_tui.project.build import BOOT_GROUP, bom_version, linked
from dbjavagenix_tui.project.maven.insert import New, inserted, lines_of
from dbjavagenix_tui.project.maven.pom import Element, Pom, parse_pom
from dbjavagenix_tui.project.maven.processors import COMPILER_VERSION, PathVersions, on_class_path
from dbjavagenix_tui.project.maven.reactor import COMPILER, Reactor
from dbjavagenix_tui.project.maven.read import module_build
from dbjavagenix_tui.project.model import Dependency, Scope
from dbjavagenix_tui.project.needs import (
    Unsure,
    missing_dependencies,
    missing_processors,
    run_order,
    version_in_use,
)

_PATHS = "annotationProcessorPaths"
# The elements that come after a new one, by Maven's convention.
_FOLLOWERS = {
    "dependencies": ("build", "reporting", "profiles"),
    "build": ("reporting", "profiles"),
}


class MavenRepair:
    def __init__(
        self,
        root: Path,
        folder: str,
        boot_version: str,
        dependencies: Sequence[Dependency],
        processors: Sequence[Dependency],
    ) -> None:
        reactor = Reactor(root)
        models = {pom.folder: reactor.effective(pom) for pom in reactor.poms.values()}
        modules = {name: module_build(model) for name, model in models.items()}
        self._model = models[folder]
        self._module = module = linked(modules[folder], modules)
        self._boot = boot_version
        self._versions = PathVersions(self._model, module, boot_version)
        self._dependencies = missing_dependencies(module, dependencies)
        kept = on_class_path(module) if processors and module.processors is None else []
        self._processors = missing_processors(module, [*kept, *processors])
        self._lists = self._model.compiler_settings(_PATHS)

    def snippet(self) -> str:
        parts = [New("dependencies", [*map(self._dependency, self._dependencies)])]
        parts = parts if self._dependencies else []
        if self._processors:
            parts.append(self._plugin([New("configuration", [self._new_list()])]))
        return "\n".join(lines_of(parts))

    def edited(self, text: str) -> str:
        path = self._module.build_file
        if self._dependencies:
            self._check_dependencies()
            text = self._with_dependencies(parse_pom(text, path))
        if self._processors:
            self._check_processors()
            text = self._with_processors(parse_pom(text, path))
        return text

    def _check_dependencies(self) -> None:
        model = self._model
        own = {model.dependency(each, "").key for each in model.pom.all("dependencies/dependency")}
        for each in self._dependencies:
            if each.key in own:
                raise Unsure(f"{each.artifact} is already there, with a narrower scope")
            if not (self._version(each) or self._is_managed(each)):
                raise Unsure(f"no BOM in the build gives {each.artifact} a version")

    def _is_managed(self, dependency: Dependency) -> bool:
        managed, boms = self._model.management
        if dependency.key in managed or bom_version(dependency.group, dependency.artifact, boms):
            return True
        # A third party's parent or BOM has Boot's if the starters need no version.
        starters = (each for each in self._module.dependencies if each.group == BOOT_GROUP)
        has_boots = self._model.has_boot_bom or any(each.version is None for each in starters)
        return has_boots and dependency.version is None

    def _version(self, dependency: Dependency) -> str | None:
        if self._is_managed(dependency):
            return None
        if dependency.group == BOOT_GROUP:
            return self._boot
        own = (each.version for each in self._processors if each.key == dependency.key)
        return version_in_use(self._module, dependency) or dependency.version or next(own, None)

    def _dependency(self, dependency: Dependency) -> New:
        managed = self._model.management[0].get(dependency.key)
        implied = managed.scope if managed else Scope.COMPILE
        scope = "" if dependency.scope is implied else dependency.scope.value
        return New("dependency", _coordinates(dependency, self._version(dependency), scope))

    def _with_dependencies(self, pom: Pom) -> str:
        new = [self._dependency(each) for each in self._dependencies]
        listed = pom.project.find("dependencies")
        if listed is None:
            return _added(pom, pom.project, ["dependencies"], new)
        main = [each for each in listed.children if each.value("scope") != "test"]
        return inserted(pom, listed, main[-1] if main else None, new)

    def _check_processors(self) -> None:
        model = self._model
        off = [each.text for each in model.compiler_settings("proc")][:1] == ["none"]
        in_runs = [
            found
            for plugin in model.plugins(COMPILER)
            for found in plugin.all(f"executions/execution/configuration/{_PATHS}")
        ]
        in_profiles = [
            found
            for step in ("plugins", "pluginManagement/plugins")
            for found in model.pom.project.all(f"profiles/profile/build/{step}/*/*/{_PATHS}")
        ]
        first = self._lists[0] if self._lists else None
        doubts = (
            (
                off or model.compiler_settings("annotationProcessors"),
                "the pom picks which processors run",
            ),
            (self._versions.compiler < (3, 5), f"{COMPILER} needs to be 3.5 or later"),
            (first in in_profiles, "a profile lists the processor paths"),
            (
                first in in_runs and _own_list(model.pom, first) is None,
                "a parent lists the processor paths in an execution",
            ),
            (
                self._module.processors is None
                and not model.has_boot_parent
                and model.outside_parent,
                "a third party's parent may bring processors, which new paths would turn off",
            ),
        )
        for is_so, reason in doubts:
            if is_so:
                raise Unsure(reason)
        for each in self._processors:
            if self._versions.of(each, may_omit=True) is None:
                raise Unsure(f"{each.artifact} needs a path too, and its version is not known")

    def _path(self, processor: Dependency, name: str = "path", may_omit: bool = True) -> New:
        return New(name, _coordinates(processor, self._versions.of(processor, may_omit)))

    def _new_list(self) -> New:
        """Maven would mix a plain list with the inherited one, entry by entry."""
        inherited = self._module.processors or ()
        if not inherited:
            return New(_PATHS, [*map(self._path, self._processors)])
        if max(map(run_order, inherited)) <= run_order(self._processors[0]):
            return New(_PATHS, [*map(self._path, self._processors)], 'combine.children="append"')
        elements = self._model.processor_paths() or []
        paths = [
            *((run_order(each), self._path(each)) for each in self._processors),
            *((run_order(each), _copy(it)) for each, it in zip(inherited, elements, strict=True)),
        ]
        ordered = [path for _, path in sorted(paths, key=lambda pair: pair[0])]
        return New(_PATHS, ordered, 'combine.self="override"')

    def _plugin(self, content: list[New]) -> New:
        version = COMPILER_VERSION if self._versions.pins_compiler else None
        return New(
            "plugin",
            _coordinates(Dependency("org.apache.maven.plugins", COMPILER), version) + content,
        )

    def _with_processors(self, pom: Pom) -> str:
        own = _own_list(self._model.pom, self._lists[0]) if self._lists else None
        if own is not None:
            for processor in self._processors:
                pom = parse_pom(self._with_path(pom, _lists(pom)[own], processor), pom.path)
            return pom.text
        plugin = _compiler(pom)
        if plugin is None:
            new = self._plugin([New("configuration", [self._new_list()])])
            return _added(pom, pom.project, ["build", "plugins"], [new])
        pom = parse_pom(_added(pom, plugin, ["configuration"], [self._new_list()]), pom.path)
        if self._versions.pins_compiler and (plugin := _compiler(pom)):
            version = New("version", COMPILER_VERSION)
            return inserted(pom, plugin, plugin.find("artifactId"), [version])
        return pom.text

    def _with_path(self, pom: Pom, paths: Element, processor: Dependency) -> str:
        earlier = None
        for entry in paths.children:
            if run_order(self._model.dependency(entry, "")) > run_order(processor):
                break
            earlier = entry
        name = paths.children[0].name if paths.children else "path"
        # Without a version, an entry would take that of the inherited entry in its place.
        is_alone = len(self._lists) == 1 or bool(paths.attributes)
        may_omit = is_alone and not self._versions.pins_compiler
        return inserted(pom, paths, earlier, [self._path(processor, name, may_omit)])


def _coordinates(dependency: Dependency, version: str | None, scope: str = "") -> list[New]:
    parts = {
        "groupId": dependency.group,
        "artifactId": dependency.artifact,
        "version": version,
        "classifier": dependency.classifier,
        "scope": scope,
    }
    return [New(key, text) for key, text in parts.items() if text]


def _copy(element: Element) -> New:
    return New(element.name, [_copy(child) for child in element.children] or element.text)


def _compiler(pom: Pom) -> Element | None:
    plugins = pom.project.all("build/plugins/plugin")
    return next((each for each in plugins if each.value("artifactId") == COMPILER), None)


def _lists(pom: Pom) -> list[Element]:
    """The pom's own lists of processor paths, outside its profiles."""
    return [
        found
        for plugins in ("plugins", "pluginManagement/plugins")
        for place in ("configuration", "executions/execution/configuration")
        for found in pom.project.all(f"build/{plugins}/plugin/{place}/{_PATHS}")
    ]


def _own_list(pom: Pom, paths: Element | None) -> int | None:
    """Its place among the pom's own lists, which stays the same while the text is edited."""
    return next((index for index, each in enumerate(_lists(pom)) if each is paths), None)


def _added(pom: Pom, parent: Element, path: list[str], elements: list[New]) -> str:
    """With the elements last at a path below `parent`. What is missing of the path is made."""
    while path and (child := parent.find(path[0])):
        parent, path = child, path[1:]
    for name in reversed(path):
        elements = [New(name, elements)]
    after = None
    for child in parent.children:
        if parent is pom.project and child.name in _FOLLOWERS[path[0]]:
            break
        after = child
    return inserted(pom, parent, after, elements)
