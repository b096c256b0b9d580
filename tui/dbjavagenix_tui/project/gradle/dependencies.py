"""The lines of a Gradle project's `dependencies` blocks, in all their notations."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from dbjavagenix_tui.project.build import BOOT_BOMS, BOOT_GROUP, bom_version
from dbjavagenix_tui.project.gradle.projects import GradleProject
from dbjavagenix_tui.project.gradle.script import STRING, Statement, blocks, strings
from dbjavagenix_tui.project.gradle.values import Values
from dbjavagenix_tui.project.model import Dependency

MANAGEMENT_PLUGIN = "io.spring.dependency-management"

_LINE = re.compile(r"""(?:add\(['"](\w+)['"],|['"]?(\w+)['"]?[ (])(.*)""")
_NAMED = re.compile(rf"\b(group|name|module|version)[:=]({STRING}|[\w.]+)")
_ARGUMENT = re.compile(rf"(?:{STRING}|[\w.+]+(?:\((?:{STRING})?\))?)+")
_PLATFORM = re.compile(r"(?:enforcedP|p)latform\(")
_PROJECT = re.compile(rf"\bproject\((?:path[:=])?({STRING})|\bprojects\.([\w.]+)")


@dataclass(frozen=True)
class Line:
    configuration: str
    dependency: Dependency
    project: str | None = None
    """For a dependency on a sibling project: its path, normalised by `spelled`."""
    is_platform: bool = False
    exclusions: tuple[str, ...] = ()


def spelled(path: str) -> str:
    """Normalises a project path, so that `:shop-core:api` equals the accessor `shopCore.api`."""
    return re.sub(r"[-_]", "", path.strip(":").replace(":", ".")).lower()


def lines(statements: Iterable[Statement], values: Values) -> Iterator[Line]:
    for statement in statements:
        found = _LINE.fullmatch(statement.head)
        if found is None:
            continue
        configuration, code = found[1] or found[2], found[3]
        is_platform = bool(_PLATFORM.search(code)) or configuration == "mavenBom"
        rules = (_named(each.head, values) for each in statement.body if "exclude" in each.head)
        exclusions = tuple(f"{r.get('group', '*')}:{r.get('module', '*')}" for r in rules)
        if project := _PROJECT.search(code):
            path = spelled(project[2] or strings(project[1])[0])
            own = Dependency("", path, source=statement.source)
            yield Line(configuration, own, path, is_platform, exclusions)
            continue
        for notation in _notations(_PLATFORM.sub("", code), values):
            group, artifact, version, *_ = (*notation.partition("@")[0].split(":"), "", "")
            if group and artifact:
                stated = version if version and "$" not in version else None
                dependency = Dependency(group, artifact, stated, source=statement.source)
                yield Line(configuration, dependency, None, is_platform, exclusions)


def _named(code: str, values: Values) -> dict[str, str]:
    return {key: values.of(value) or "" for key, value in _NAMED.findall(code)}


def _notations(code: str, values: Values) -> list[str]:
    if "SpringBootPlugin.BOM_COORDINATES" in code:
        return [f"{BOOT_GROUP}:{BOOT_BOMS[0]}"]
    if "name" in (named := _named(code, values)):
        return [":".join(named.get(key, "") for key in ("group", "name", "version"))]
    arguments = (values.of(argument) or "" for argument in _ARGUMENT.findall(code))
    return [notation for text in arguments for notation in text.split(",")]


class Management:
    """A project's dependency management: its BOMs and managed versions."""

    def __init__(self, project: GradleProject, projects: Iterable[GradleProject]) -> None:
        by_path = {spelled(each.path): each for each in projects}
        managing = blocks(project.statements, "dependencyManagement")
        imports = [line.dependency for line in lines(blocks(managing, "imports"), project.values)]
        self.everywhere = any(bom.group == BOOT_GROUP for bom in imports) or (
            MANAGEMENT_PLUGIN in project.plugins and BOOT_GROUP in project.plugins
        )
        """Boot manages versions for annotation processors too, which a `platform()` does not."""
        self.boms = imports
        self.versions = {
            line.dependency.key: line.dependency.version
            for line in lines(blocks(managing, "dependencies"), project.values)
        }
        queue = [project]
        for each in queue:
            declared = blocks(each.statements, "dependencies")
            for line in lines(blocks(declared, "constraints"), each.values):
                self.versions.setdefault(line.dependency.key, line.dependency.version)
            for line in lines(declared, each.values):
                if line.is_platform and line.project is None:
                    self.boms.append(line.dependency)
                elif line.is_platform and (own := by_path.get(line.project or "")):
                    queue += [] if own in queue else [own]

    def version(self, dependency: Dependency) -> str | None:
        managed = self.versions.get(dependency.key)
        return managed or bom_version(dependency.group, dependency.artifact, self.boms)
