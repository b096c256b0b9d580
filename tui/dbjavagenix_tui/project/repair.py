"""A build file's text with missing dependencies and processors added. Nothing is written here."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from dbjavagenix_tui.project.model import BuildTool, Dependency, Module, Project
from dbjavagenix_tui.project.needs import Unsure
from dbjavagenix_tui.text import read_settings


class Repair(Struct, frozen=True):
    path: str
    before: str
    text: str | None
    """Equal to `before` if nothing is missing. None where an edit would be a guess."""
    snippet: str
    """What to add by hand."""
    reason: str = ""
    """Why there is no text."""


def repair_build(
    project: Project,
    module: Module,
    dependencies: Sequence[Dependency],
    processors: Sequence[Dependency],
) -> Repair:
    """A dependency without a version is one that Boot manages. A processor always has a version,
    which counts unless the project or Boot has one that is known to work."""
    # The build is read again, since it may have been edited after the project was read.
    tool = _editor_of(project.build_tool)
    repair = tool(project.root, module.name, project.boot_version, dependencies, processors)
    path, snippet = module.build_file, repair.snippet()
    if not (project.root / path).is_file():
        reason = "the module has no build file of its own"
        return Repair(path, "", None, snippet, reason) if snippet else Repair(path, "", "", "")
    before = read_settings(project.root, path)
    try:
        return Repair(path, before, repair.edited(before), snippet)
    except Unsure as doubt:
        return Repair(path, before, None, snippet, str(doubt))


class _Editor(Protocol):
    def snippet(self) -> str: ...

    def edited(self, text: str) -> str: ...


def _editor_of(
    tool: BuildTool,
) -> Callable[[Path, str, str, Sequence[Dependency], Sequence[Dependency]], _Editor]:
    if tool is BuildTool.MAVEN:
        from dbjavagenix_tui.project.maven.repair import MavenRepair

        return MavenRepair
    from dbjavagenix_tui.project.gradle.repair import GradleRepair

    return GradleRepair
