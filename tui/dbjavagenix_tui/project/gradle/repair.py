"""Adds lines to the `dependencies` block of a Gradle script, in the style of those there."""

import re
from collections.abc import Sequence
from pathlib import Path

from dbjavagenix_tui.project.build import BOOT_GROUP, linked
from dbjavagenix_tui.project.gradle.dependencies import Management
from dbjavagenix_tui.project.gradle.projects import GradleBuild
from dbjavagenix_tui.project.gradle.read import module_build
from dbjavagenix_tui.project.gradle.script import Statement, parse_script
from dbjavagenix_tui.project.model import Dependency, Scope
from dbjavagenix_tui.project.needs import (
    LOMBOK,
    Unsure,
    missing_dependencies,
    missing_processors,
    takes_boots_lombok,
    version_in_use,
)

_CONFIGURATIONS = {
    Scope.COMPILE: "implementation",
    Scope.PROVIDED: "compileOnly",
    Scope.RUNTIME: "runtimeOnly",
    Scope.TEST: "testImplementation",
}
_PROCESSOR = "annotationProcessor"
_MAIN_LINE = re.compile(rf'"?(api|implementation|compileOnly|runtimeOnly|{_PROCESSOR})\b')


class GradleRepair:
    def __init__(
        self,
        root: Path,
        folder: str,
        boot_version: str,
        dependencies: Sequence[Dependency],
        processors: Sequence[Dependency],
    ) -> None:
        build = GradleBuild(root)
        modules = {each.folder: module_build(build, each) for each in build.projects.values()}
        self._project = next(each for each in build.projects.values() if each.folder == folder)
        self._module = linked(modules[folder], modules)
        self._management = Management(self._project, build.projects.values())
        self._boot = boot_version
        self._dependencies = missing_dependencies(self._module, dependencies)
        self._processors = missing_processors(self._module, processors)
        self._is_kotlin = self._module.build_file.endswith(".kts")

    def snippet(self) -> str:
        added = [f"    {line}" for line in self._lines([])]
        return "\n".join(["dependencies {", *added, "}"]) if added else ""

    def edited(self, text: str) -> str:
        if not self._dependencies and not self._processors:
            return text
        if self._processors and "org.jetbrains.kotlin.kapt" in self._project.plugins:
            raise Unsure("kapt runs the annotation processors here")
        for each in self._dependencies:
            if not (self._version(each) or self._has_boms() or self._management.version(each)):
                raise Unsure(f"no BOM in the build gives {each.artifact} a version")
        newline = "\r\n" if "\r\n" in text else "\n"
        script = parse_script(text, self._module.build_file)
        if not any(map(_is_dependencies, script)):
            gap = newline * (2 - text.endswith("\n")) if text else ""
            text += f"{gap}dependencies {{{newline}}}{newline}"
        block = next(filter(_is_dependencies, parse_script(text, self._module.build_file)))
        anchor = self._anchor(block.body)
        at = anchor.end if anchor else _after_opening(text, block)
        at += text[at] == ";"
        indents = (_indent(text, each.start) for each in (anchor, *block.body) if each)
        unit = re.search(r"^[ \t]+(?=\w)", text, re.MULTILINE)
        indent = next(filter(None, indents), unit[0] if unit else "    ")
        added = "".join(newline + indent + line for line in self._lines(block.body))
        return text[:at] + added + ("" if text[at] in "\r\n" else newline) + text[at:]

    def _anchor(self, statements: list[Statement]) -> Statement | None:
        """The main dependency to insert after. Lombok must stay ahead of other processors."""
        adds_lombok = any(each.key == LOMBOK for each in self._processors)
        anchor = None
        for statement in statements:
            if found := _MAIN_LINE.match(statement.head):
                if adds_lombok and found[1] == _PROCESSOR and "latform(" not in statement.head:
                    break
                anchor = statement
        return anchor

    def _lines(self, beside: list[Statement]) -> list[str]:
        sample = next((each.head for each in beside if re.search("['\"]", each.head)), "")
        quote = '"' if self._is_kotlin or '"' in sample else "'"
        form = "{}({})" if self._is_kotlin or re.match(r"\w+\(", sample) else "{} {}"
        form = '"{}"({})' if sample.startswith('"') else form
        entries = [
            *((_CONFIGURATIONS[d.scope], d, self._version(d)) for d in self._dependencies),
            *((_PROCESSOR, each, self._processor_version(each)) for each in self._processors),
        ]
        return [
            form.format(name, quote + ":".join(filter(None, (each.key, version))) + quote)
            for name, each, version in entries
        ]

    def _has_boms(self) -> bool:
        """Whether Boot's artifacts can be declared without a version."""
        own = (each for each in self._module.dependencies if each.group == BOOT_GROUP)
        return (
            self._management.everywhere
            or any(bom.group == BOOT_GROUP for bom in self._management.boms)
            or any(each.version is None for each in own)
        )

    def _version(self, dependency: Dependency) -> str | None:
        if self._management.version(dependency):
            return None
        if dependency.version:
            return version_in_use(self._module, dependency) or dependency.version
        if self._has_boms():
            return None
        own = (each.version for each in self._processors if each.key == dependency.key)
        return self._boot if dependency.group == BOOT_GROUP else next(own, None)

    def _processor_version(self, processor: Dependency) -> str | None:
        in_use = version_in_use(self._module, processor)
        is_boots = processor.key == LOMBOK and takes_boots_lombok(self._module, self._boot)
        if is_boots and self._management.everywhere and not in_use:
            return None
        return in_use or self._management.version(processor) or processor.version


def _is_dependencies(statement: Statement) -> bool:
    return statement.head == "dependencies" and statement.opening is not None


def _after_opening(text: str, block: Statement) -> int:
    at = (block.opening or 0) + 1
    comment = re.compile(r"[ \t]*(//[^\r\n]*)?").match(text, at)
    return comment.end() if comment else at


def _indent(text: str, at: int) -> str:
    before = text[text.rfind("\n", 0, at) + 1 : at]
    return before if before.isspace() else ""
