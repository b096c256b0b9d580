"""Adds annotation processor paths to one module's pom, and keeps those that are in force."""

from collections.abc import Sequence

from dbjavagenix_tui.project.maven.insert import New, appended, coordinates, inserted
from dbjavagenix_tui.project.maven.pom import Element, Pom, parse_pom
from dbjavagenix_tui.project.maven.processors import COMPILER_VERSION, PathVersions, on_class_path
from dbjavagenix_tui.project.maven.reactor import COMPILER, Effective
from dbjavagenix_tui.project.model import Dependency, Module
from dbjavagenix_tui.project.needs import Unsure, missing_processors, run_order

_PATHS = "annotationProcessorPaths"


class PathsRepair:
    def __init__(
        self, model: Effective, module: Module, boot_version: str, wanted: Sequence[Dependency]
    ) -> None:
        self._model = model
        self._module = module
        self._versions = PathVersions(model, module, boot_version)
        kept = on_class_path(module) if wanted and module.processors is None else []
        self.missing = missing_processors(module, [*kept, *wanted])
        lists = model.compiler_settings(_PATHS)
        self._in_force = lists[0] if lists else None
        self._own = _own_list(model.pom, self._in_force)
        # Without a version, an entry would take that of the inherited entry in its place.
        is_mixed = len(lists) > 1 and not lists[0].attributes
        self._may_omit = self._own is None or not (is_mixed or self._versions.pins_compiler)

    def plugin(self) -> New:
        version = COMPILER_VERSION if self._versions.pins_compiler else None
        named = coordinates(Dependency("org.apache.maven.plugins", COMPILER), version)
        return New("plugin", [*named, New("configuration", [self._new_list()])])

    def edited(self, pom: Pom) -> str:
        self._check()
        if self._own is not None:
            for processor in self.missing:
                pom = parse_pom(self._with_path(pom, _lists(pom)[self._own], processor), pom.path)
            return pom.text
        plugin = _compiler(pom)
        if plugin is None:
            return appended(pom, pom.project, ["build", "plugins"], [self.plugin()])
        pom = parse_pom(appended(pom, plugin, ["configuration"], [self._new_list()]), pom.path)
        if self._versions.pins_compiler and (plugin := _compiler(pom)):
            version = New("version", COMPILER_VERSION)
            return inserted(pom, plugin, plugin.find("artifactId"), [version])
        return pom.text

    def _check(self) -> None:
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
        doubts = (
            (
                off or model.compiler_settings("annotationProcessors"),
                "the pom picks which processors run",
            ),
            (self._versions.compiler < (3, 5), f"{COMPILER} needs to be 3.5 or later"),
            (self._in_force in in_profiles, "a profile lists the processor paths"),
            (
                self._in_force in in_runs and self._own is None,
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
        for each in self.missing:
            if self._versions.of(each, self._may_omit) is None:
                raise Unsure(f"{each.artifact} needs a path too, and its version is not known")

    def _path(self, processor: Dependency, name: str = "path") -> New:
        return New(name, coordinates(processor, self._versions.of(processor, self._may_omit)))

    def _new_list(self) -> New:
        """A list that keeps the inherited paths, which Maven would merge entry by entry."""
        inherited = self._module.processors or ()
        if not inherited:
            return New(_PATHS, [*map(self._path, self.missing)])
        if max(map(run_order, inherited)) <= run_order(self.missing[0]):
            return New(_PATHS, [*map(self._path, self.missing)], 'combine.children="append"')
        elements = self._model.processor_paths() or []
        paths = [
            *((run_order(each), self._path(each)) for each in self.missing),
            *((run_order(each), _copy(it)) for each, it in zip(inherited, elements, strict=True)),
        ]
        ordered = [path for _, path in sorted(paths, key=lambda pair: pair[0])]
        return New(_PATHS, ordered, 'combine.self="override"')

    def _with_path(self, pom: Pom, paths: Element, processor: Dependency) -> str:
        earlier = None
        for entry in paths.children:
            if run_order(self._model.dependency(entry, "")) > run_order(processor):
                break
            earlier = entry
        name = paths.children[0].name if paths.children else "path"
        return inserted(pom, paths, earlier, [self._path(processor, name)])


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
    """The index of `paths` among the pom's lists. Unlike an offset, it survives edits."""
    return next((index for index, each in enumerate(_lists(pom)) if each is paths), None)
