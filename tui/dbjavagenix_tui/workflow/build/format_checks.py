"""Tells from a build's output that it was a format check that failed, and on which files."""

import os
import re
from collections.abc import Iterator

from dbjavagenix_tui.project.model import Project

# Each check, with its Maven plugin and its Gradle tasks.
_CHECKS = {
    "spring-javaformat": ("spring-javaformat-maven-plugin", r"checkFormat\w*"),
    "spotless": ("spotless-maven-plugin", r"spotless\w*Check"),
    "checkstyle": ("maven-checkstyle-plugin", r"checkstyle\w*"),
    "prettier": ("prettier-maven-plugin", r"prettier\w*Check"),
    "fmt": ("fmt-maven-plugin", r"verifyGoogleJavaFormat"),
}
_FAILURES = {
    name: re.compile(
        rf"Failed to execute goal [\w.-]+:{plugin}:|Execution failed for task '[^']*:{task}'"
    )
    for name, (plugin, task) in _CHECKS.items()
}
_NEXT_GOAL = re.compile(r"\[INFO\] --- ")
_FILE = re.compile(r"""[^\s:\[\]'"]+\.\w+""")


class FormatWatch:
    """Reads the output line by line."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._lines: list[str] = []
        self.check = ""
        """The one that failed."""

    def read(self, line: str) -> None:
        if not self.check:
            self.check = next((name for name, each in _FAILURES.items() if each.search(line)), "")
        if _NEXT_GOAL.match(line) and not self.check:
            self._lines.clear()
        elif not line.startswith("[INFO]"):
            self._lines.append(line)

    @property
    def files(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._files())) if self.check else ()

    def _files(self) -> Iterator[str]:
        """A check names a file in full, or from the folder of its module."""
        root, output = self._project.root, "\n".join(self._lines)
        failing = re.search(r"on project (\S+):|for task '(.*):\w+'", output)
        names = failing.groups() if failing else ()
        modules = sorted(
            self._project.modules,
            key=lambda m: m.artifact not in names and m.gradle_path not in names,
        )
        # On Windows, Java writes the root as C:\a or as /C:/a.
        for start in (f"{root}{os.sep}", f"/{root.as_posix()}/", f"{root.as_posix()}/"):
            output = output.replace(start, "")
        for name in _FILE.findall(output):
            places = (os.path.normpath(os.path.join(m.name, name)) for m in modules)
            found = (each for each in (*places, name) if os.path.isfile(root / each))
            if not os.path.isabs(name) and (path := next(found, None)):
                yield path.replace(os.sep, "/")
