"""A Gradle build's projects, each with the statements that apply to it from whatever script."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from dbjavagenix_tui.project.build import GRADLE_BUILDS, GRADLE_SETTINGS, inside
from dbjavagenix_tui.project.gradle.catalogs import read_catalogs
from dbjavagenix_tui.project.gradle.script import STRING, Statement, blocks, read_script, strings
from dbjavagenix_tui.project.gradle.values import Values
from dbjavagenix_tui.project.properties import properties_documents
from dbjavagenix_tui.text import read_settings

_PLUGIN = re.compile(
    rf"(?P<form>id|kotlin|alias)[ (](?P<name>{STRING}|[\w.]+)\)?"
    r"(?:\.?\s?version(?P<version>.*?))?(?P<unapplied>\.?\s?apply[ (]false\)?)?"
)
_APPLY = re.compile(r"apply[ (](plugin|from)[:=](.*)")
_SHARED = re.compile(r"(?:configure\()?(allprojects|subprojects)\)?")
_ONE_PROJECT = re.compile(rf"(?:configure\()?project\(({STRING})\)\)?")


@dataclass(eq=False)
class GradleProject:
    path: str
    """As Gradle names it: `:`, `:services:shop`."""
    folder: str
    build_file: str
    values: Values
    statements: list[Statement] = field(default_factory=list)
    plugins: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """Scripts and blocks that may configure it in ways that only running Gradle would show."""


def first_file(root: Path, folder: str, names: Iterable[str]) -> str | None:
    paths = (inside(folder, name) for name in names)
    return next((path for path in paths if (root / path).is_file()), None)


def project_folders(settings: list[Statement]) -> dict[str, str]:
    """By project path, parents before their children."""
    folders = {":": "."}
    for statement in settings:
        names = strings(statement.head)
        if re.match(r"include(Flat)?[ (]", statement.head):
            above = ".." if statement.head.startswith("includeFlat") else "."
            for parts in (name.strip(":").split(":") for name in names if "$" not in name):
                for end in range(1, len(parts) + 1):
                    folders.setdefault(":" + ":".join(parts[:end]), inside(above, *parts[:end]))
        elif re.match(r"project\(.*\)\.projectDir=", statement.head) and len(names) == 2:
            folders[":" + names[0].strip(":")] = _from_root(names[1])
    return folders


def _from_root(path: str) -> str:
    return inside(re.sub(r"^\$\{?(rootDir|settingsDir|rootProject\.\w+)\}?", ".", path))


class GradleBuild:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._scripts: dict[str, list[Statement]] = {}
        self.settings = self._script(first_file(root, ".", GRADLE_SETTINGS))
        self.plugin_versions: dict[str, str] = {}
        self.folders = project_folders(self.settings)
        self.projects: dict[str, GradleProject] = {}
        shared = Values(read_catalogs(root) | self._properties("."))
        shared.learn(self.settings + blocks(self.settings, "pluginManagement"))
        self._declare(blocks(self.settings, "pluginManagement", "plugins"), shared)
        for path, folder in self.folders.items():
            parent = self.projects.get(path.rpartition(":")[0] or ":")
            values = Values((parent.values if parent else shared).known | self._properties(folder))
            build_file = first_file(root, folder, GRADLE_BUILDS) or inside(folder, GRADLE_BUILDS[0])
            self.projects[path] = GradleProject(path, folder, build_file, values)
            self._configure(self.projects[path])

    def _configure(self, project: GradleProject) -> None:
        for owner in self.projects.values():
            is_own = owner is project
            if is_own or project.path.startswith(owner.path.rstrip(":") + ":"):
                script = self._script(first_file(self._root, owner.folder, GRADLE_BUILDS))
                given = self._given(script, project, is_own)
                self._apply(given + script if is_own else given, project, ())

    def _given(self, script: list[Statement], to: GradleProject, is_own: bool) -> list[Statement]:
        """The statements that `allprojects`, `subprojects` and `project(...)` apply to `to`."""
        given: list[Statement] = []
        for statement in script:
            shared, one = _SHARED.fullmatch(statement.head), _ONE_PROJECT.fullmatch(statement.head)
            if shared:
                given += statement.body if shared[1] == "allprojects" or not is_own else []
            elif one:
                given += statement.body if one[1][1:-1].strip(":") == to.path[1:] else []
            elif statement.head.startswith("configure(") and not is_own:
                to.unread.append(f"configure(...) in {statement.source}")
        return given

    def _apply(self, script: list[Statement], to: GradleProject, via: tuple[str, ...]) -> None:
        to.values.learn(script)
        plugins = self._declare(blocks(script, "plugins"), to.values)
        paths: list[str] = []
        for applied in filter(None, (_APPLY.fullmatch(each.head) for each in script)):
            names = strings(applied[2])[:1]
            if applied[1] == "plugin":
                plugins += names
            else:
                paths += [self._script_path(name, applied[2], to.folder) for name in names]
        for plugin in plugins:
            if plugin not in self._conventions:
                to.plugins.append(plugin)
            else:
                paths.append(self._conventions[plugin])
        for path in paths:
            if path in via or any(each.source == path for each in to.statements):
                continue
            if (self._root / path).is_file():
                self._apply(self._script(path), to, (*via, path))
            else:
                to.unread.append(path.rpartition("/")[2])
        to.values.learn(script)
        to.statements += script

    def _script_path(self, name: str, code: str, folder: str) -> str:
        return _from_root(name) if re.search("root(Dir|Project)", code) else inside(folder, name)

    def _declare(self, statements: list[Statement], values: Values) -> list[str]:
        """Notes the versions in a `plugins` block, and gives the plugins that it applies."""
        applied = []
        for found in filter(None, (_PLUGIN.fullmatch(each.head) for each in statements)):
            name, _, version = (values.of(found["name"]) or "").partition(":")
            name = f"org.jetbrains.kotlin.{name}" if found["form"] == "kotlin" else name
            stated = (found["version"] or "").strip()
            version = values.of(stated[1:-1] if stated.startswith("(") else stated) or version
            if version:
                self.plugin_versions.setdefault(name, version)
            applied += [name] if name and not found["unapplied"] else []
        return applied

    @cached_property
    def _conventions(self) -> dict[str, str]:
        """The scripts that are the build's own plugins, by plugin id."""
        return {
            file.name.rpartition(".gradle")[0]: file.relative_to(self._root).as_posix()
            for folder in ("buildSrc", "build-logic", "build-logic/*")
            for file in sorted(self._root.glob(f"{folder}/src/main/*/*.gradle*"))
        }

    @cached_property
    def logic(self) -> list[Statement]:
        """The build scripts of `buildSrc` and `build-logic`, which state plugin versions."""
        paths = (
            first_file(self._root, name, GRADLE_BUILDS) for name in ("buildSrc", "build-logic")
        )
        return [statement for path in paths for statement in self._script(path)]

    def _script(self, path: str | None) -> list[Statement]:
        if path and path not in self._scripts:
            self._scripts[path] = read_script(self._root, path)
        return self._scripts[path] if path else []

    def _properties(self, folder: str) -> dict[str, str]:
        path = first_file(self._root, folder, ["gradle.properties"])
        documents = properties_documents(read_settings(self._root, path), path) if path else []
        return {key: value.strip() for each in documents for key, value in each.items()}
