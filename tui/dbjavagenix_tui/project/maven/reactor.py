"""A Maven build's poms, each with what it inherits from its parents and imports from BOMs."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from dbjavagenix_tui.project.build import BOOT_BOMS, BOOT_GROUP, inside
from dbjavagenix_tui.project.maven.pom import Element, Pom, read_pom
from dbjavagenix_tui.project.model import Dependency, Scope, version_of
from dbjavagenix_tui.project.placeholders import fill
from dbjavagenix_tui.text import read_settings

COMPILER = "maven-compiler-plugin"
_SCOPES = {scope.value: scope for scope in Scope} | {"system": Scope.PROVIDED}


def pom_path(root: Path, folder: str, reference: str) -> str:
    """The pom of a module or a parent, which Maven names by its folder or by its file."""
    path = inside(folder, reference)
    return path if (root / path).is_file() else inside(path, "pom.xml")


def module_paths(root: Path, pom: Pom) -> list[str]:
    """The poms of its modules. Those of an inactive profile are still part of the project."""
    listed = [
        entry.text
        for section in (pom.project, *pom.project.all("profiles/profile"))
        for entry in section.all("modules/module") + section.all("subprojects/subproject")
    ]
    if _finds_subprojects(pom.project):
        listed += sorted(each.parent.name for each in (root / pom.folder).glob("*/pom.xml"))
    return [pom_path(root, pom.folder, name) for name in listed]


def _finds_subprojects(project: Element) -> bool:
    """From model 4.1.0, a parent that has no list takes each of its folders that has a pom."""
    model = project.value("modelVersion") or project.attributes.get("xmlns", "").rpartition("/")[2]
    has_list = project.find("modules") or project.find("subprojects")
    return version_of(model) >= (4, 1) and project.value("packaging") == "pom" and not has_list


class Reactor:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.missing: list[str] = []
        self.poms = {"pom.xml": read_pom(root, "pom.xml")}
        queue = list(self.poms.values())
        for pom in queue:
            for path in module_paths(root, pom):
                if not (root / path).is_file():
                    self.missing.append(f"{pom.path} lists a module, but {path} does not exist.")
                elif path not in self.poms:
                    self.poms[path] = read_pom(root, path)
                    queue.append(self.poms[path])
        self._by_artifact: dict[str, list[Pom]] = {}
        for pom in queue:
            self._by_artifact.setdefault(pom.artifact, []).append(pom)
        self._effective: dict[str, Effective] = {}

    @cached_property
    def defined(self) -> dict[str, str]:
        """The `-Dname=value` options that every run of Maven gets."""
        path = ".mvn/maven.config"
        text = read_settings(self.root, path) if (self.root / path).is_file() else ""
        return dict(re.findall(r"(?<!\S)-D([^=\s]+)=(\S*)", text))

    def own(self, group: str, artifact: str) -> Pom | None:
        named = self._by_artifact.get(artifact, [])
        groups = ((pom, self.inherited(pom, "groupId")) for pom in named)
        return next((pom for pom, own in groups if group in (own, "") or "${" in own + group), None)

    def inherited(self, pom: Pom, name: str) -> str:
        """Its group or version. In Maven 4, `<parent/>` leaves them to the pom above."""
        seen: set[str] = set()
        above: Pom | None = pom
        while above and above.path not in seen:
            if value := above.project.value(name) or above.project.value(f"parent/{name}"):
                return value
            seen.add(above.path)
            above = self._at_relative_path(above)
        return ""

    def effective(self, pom: Pom) -> Effective:
        if pom.path not in self._effective:
            lineage = [pom]
            while parent := self._parent(lineage[-1]):
                if any(each.path == parent.path for each in lineage):
                    break
                lineage.append(parent)
            self._effective[pom.path] = Effective(self, tuple(lineage))
        return self._effective[pom.path]

    def _parent(self, pom: Pom) -> Pom | None:
        parent = pom.project.find("parent")
        if parent is None or parent.value("groupId") == BOOT_GROUP:
            return None
        artifact = parent.value("artifactId")
        if own := self.own(parent.value("groupId"), artifact):
            return own
        found = self._at_relative_path(pom)
        return found if found and artifact in (found.artifact, "") else None

    def _at_relative_path(self, pom: Pom) -> Pom | None:
        if (parent := pom.project.find("parent")) is None:
            return None
        relative = parent.value("relativePath") if parent.find("relativePath") else ".."
        path = pom_path(self.root, pom.folder, relative)
        if not relative or not (self.root / path).is_file():
            return None
        return self.poms.get(path) or read_pom(self.root, path)


@dataclass(frozen=True, eq=False)
class Effective:
    """A pom and its parents on disk, nearest first."""

    reactor: Reactor
    lineage: tuple[Pom, ...]

    @property
    def pom(self) -> Pom:
        return self.lineage[0]

    def all(self, path: str) -> list[Element]:
        return [found for pom in self.lineage for found in pom.all(path)]

    @cached_property
    def properties(self) -> dict[str, str]:
        project = self.pom.project
        own = {name: self.reactor.inherited(self.pom, name) for name in ("groupId", "version")}
        own["artifactId"] = self.pom.artifact
        return {
            **own,
            **{entry.name: entry.text for entry in reversed(self.all("properties/*"))},
            **{f"project.{name}": value for name, value in own.items()},
            **{f"project.parent.{entry.name}": entry.text for entry in project.all("parent/*")},
            "project.name": project.value("name") or self.pom.artifact,
            "project.description": project.value("description"),
            "project.build.directory": "target",
            "project.basedir": ".",
            "basedir": ".",
            **self.reactor.defined,
        }

    def fill(self, text: str) -> str:
        return fill(text, self.properties.get, self.pom.path)

    def value_of(self, name: str) -> str:
        return self.fill(self.properties.get(name, ""))

    def dependency(self, element: Element, source: str) -> Dependency:
        """The coordinates and scope that an element states, with its properties filled in."""
        version = self.fill(element.value("version"))
        return Dependency(
            self.fill(element.value("groupId")),
            self.fill(element.value("artifactId")),
            version if version and "${" not in version else None,
            _SCOPES.get(self.fill(element.value("scope")), Scope.COMPILE),
            source,
            self.fill(element.value("classifier")),
        )

    @cached_property
    def outside_parent(self) -> Dependency | None:
        """The parent that comes from a repository: Boot's, or a third party's."""
        parent = self.lineage[-1].project.find("parent")
        return self.dependency(parent, self.lineage[-1].path) if parent else None

    @cached_property
    def has_boot_parent(self) -> bool:
        return self.outside_parent is not None and is_boot_bom(self.outside_parent)

    @cached_property
    def management(self) -> tuple[dict[str, Dependency], list[Dependency]]:
        """What the project itself manages, by key, and the BOMs that come from a repository."""
        managed: dict[str, Dependency] = {}
        boms: list[Dependency] = []
        queue = [self]
        for model in queue:
            boms += [model.outside_parent] if model.outside_parent else []
            for element in model.all("dependencyManagement/dependencies/dependency"):
                entry = model.dependency(element, model.pom.path)
                if element.value("scope") != "import":
                    managed.setdefault(entry.key, entry)
                elif (own := self.reactor.own(entry.group, entry.artifact)) is None:
                    boms.append(entry)
                elif self.reactor.effective(own) not in queue:
                    queue.append(self.reactor.effective(own))
        return managed, boms

    @property
    def has_boot_bom(self) -> bool:
        return any(map(is_boot_bom, self.management[1]))

    def plugins(self, artifact: str) -> list[Element]:
        """A plugin's declarations, highest precedence first."""
        declared = self.all("build/plugins/plugin") + self.all("build/pluginManagement/plugins/*")
        return [plugin for plugin in declared if plugin.value("artifactId") == artifact]

    def compiler_settings(self, name: str) -> list[Element]:
        """A compiler setting for the main sources, from the declaration that takes precedence."""
        plugins = self.plugins(COMPILER)
        runs = [
            run
            for plugin in plugins
            for run in plugin.all("executions/execution")
            if run.value("id") == "default-compile"
            or "compile" in [goal.text for goal in run.all("goals/goal")]
        ]
        return [found for each in runs + plugins for found in each.all(f"configuration/{name}")]

    def processor_paths(self) -> list[Element] | None:
        """The entries in force. A list replaces its parent's, unless it asks to be appended."""
        lists = self.compiler_settings("annotationProcessorPaths")
        entries: list[Element] = []
        for paths in lists:
            entries = paths.children + entries
            appends = paths.attributes.get("combine.children") == "append"
            if paths.attributes.get("combine.self") == "override" or (entries and not appends):
                break
        return entries or None


def is_boot_bom(dependency: Dependency) -> bool:
    return dependency.group == BOOT_GROUP and dependency.artifact in BOOT_BOMS
