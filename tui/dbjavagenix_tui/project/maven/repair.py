"""Adds dependencies to one module's pom, and has its annotation processor paths added."""

from collections.abc import Sequence
from pathlib import Path

from dbjavagenix_tui.project.build import BOOT_GROUP, bom_version, linked
from dbjavagenix_tui.project.maven.insert import New, appended, coordinates, inserted, lines_of
from dbjavagenix_tui.project.maven.pom import Pom, parse_pom
from dbjavagenix_tui.project.maven.reactor import Reactor
from dbjavagenix_tui.project.maven.read import module_build
from dbjavagenix_tui.project.maven.repair_paths import PathsRepair
from dbjavagenix_tui.project.model import Dependency, Scope
from dbjavagenix_tui.project.needs import Unsure, missing_dependencies, version_in_use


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
        self._dependencies = missing_dependencies(module, dependencies)
        self._paths = PathsRepair(self._model, module, boot_version, processors)

    def snippet(self) -> str:
        new = [self._dependency(each) for each in self._dependencies]
        parts = [New("dependencies", new)] if new else []
        if self._paths.missing:
            parts.append(self._paths.plugin())
        return "\n".join(lines_of(parts))

    def edited(self, text: str) -> str:
        path = self._module.build_file
        if self._dependencies:
            self._check_dependencies()
            text = self._with_dependencies(parse_pom(text, path))
        if self._paths.missing:
            text = self._paths.edited(parse_pom(text, path))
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
        own = (each.version for each in self._paths.missing if each.key == dependency.key)
        return version_in_use(self._module, dependency) or dependency.version or next(own, None)

    def _dependency(self, dependency: Dependency) -> New:
        managed = self._model.management[0].get(dependency.key)
        implied = managed.scope if managed else Scope.COMPILE
        scope = "" if dependency.scope is implied else dependency.scope.value
        return New("dependency", coordinates(dependency, self._version(dependency), scope))

    def _with_dependencies(self, pom: Pom) -> str:
        new = [self._dependency(each) for each in self._dependencies]
        listed = pom.project.find("dependencies")
        if listed is None:
            return appended(pom, pom.project, ["dependencies"], new)
        main = [each for each in listed.children if each.value("scope") != "test"]
        return inserted(pom, listed, main[-1] if main else None, new)
