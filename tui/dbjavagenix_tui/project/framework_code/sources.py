"""Walks source folders, reading each file once and parsing only those that are asked for."""

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from dbjavagenix_tui.charsets import decode
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.java.elements import parse
from dbjavagenix_tui.java.syntax import error_line
from dbjavagenix_tui.project.build import ModuleBuild
from dbjavagenix_tui.project.framework_code.declarations import Declaration, declarations_in
from dbjavagenix_tui.project.model import Project, charsets_of

_MAX_MEGABYTES = 10


def read_source(project: Project, path: str) -> bytes:
    """A file in UTF-8. One that is not in the encoding that the build states is left as it is."""
    data = (project.root / path).read_bytes()
    try:
        return project.charsets.as_utf_8(path, data)
    except UserError:
        return data


def source_or_nothing(project: Project, path: str) -> bytes:
    """Empty for a file that cannot be read. Reading the project has warned of it."""
    try:
        return read_source(project, path)
    except OSError:
        return b""


class Sources:
    """Gives each file in UTF-8, whatever it is stored in."""

    def __init__(self, root: Path, skip: Collection[str], builds: Iterable[ModuleBuild]) -> None:
        self._charsets = charsets_of(build.module for build in builds)
        self._problems: dict[str, str] = {}
        self._root = root
        self._skip = frozenset(skip)
        self._code: dict[str, dict[str, bytes]] = {}
        self._parsed: dict[str, list[Declaration]] = {}

    def files(self, folders: Iterable[str], *suffixes: str) -> Iterator[tuple[str, bytes]]:
        for folder in folders:
            top = str(self._root / folder)
            for current, subfolders, names in os.walk(top):
                subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
                prefix = f"{folder}{current[len(top) :]}/".replace(os.sep, "/").removeprefix("./")
                for name in sorted(names):
                    wanted = name.endswith(suffixes) and not name.startswith(".")
                    if wanted and prefix + name not in self._skip:
                        yield prefix + name, self._bytes(prefix + name)

    def code(self, build: ModuleBuild) -> dict[str, bytes]:
        name = build.module.name
        if name not in self._code:
            self._code[name] = dict(self.files(build.source_dirs, ".java", ".kt"))
        return self._code[name]

    def code_of(self, builds: Iterable[ModuleBuild]) -> dict[str, bytes]:
        return {path: data for build in builds for path, data in self.code(build).items()}

    def declarations(self, path: str, data: bytes) -> list[Declaration]:
        if path not in self._parsed:
            self._parsed[path] = self._parse(path, data)
        return self._parsed[path]

    def warnings(self, class_path: Iterable[ModuleBuild]) -> list[str]:
        """Problems with the files that were read, except other applications' sources."""
        own = {path for build in class_path for path in self.code(build)}
        others = {path for code in self._code.values() for path in code} - own
        return [text for path, text in self._problems.items() if path not in others]

    def _bytes(self, path: str) -> bytes:
        try:
            with open(os.path.join(self._root, path), "rb") as file:
                too_large = os.fstat(file.fileno()).st_size > _MAX_MEGABYTES * 1024 * 1024
                data = b"" if too_large else file.read()
        except OSError as error:
            self._problems[path] = f"Cannot read {path}: {error.strerror}."
            return b""
        if too_large:
            self._problems[path] = f"{path} is over {_MAX_MEGABYTES} MB, so a clash may be missed."
        try:
            return self._charsets.as_utf_8(path, data)
        except UserError as error:
            self._problems[path] = f"{path}: {error.cause} {error.fix}"
            return data

    def _parse(self, path: str, data: bytes) -> list[Declaration]:
        try:
            text = decode(data, path)
        except UserError as error:
            # Its names and annotations are nearly always ASCII, so they still count.
            self._problems.setdefault(path, f"{path}: {error.cause} {error.fix}")
            text = data.decode("utf-8-sig", "replace")
        root = parse(text, path)
        if root.node.has_error and path.endswith(".java"):
            line = error_line(root.node)
            warning = f"{path}: line {line} does not parse as Java, so a clash may be missed."
            self._problems.setdefault(path, warning)
        return list(declarations_in(root, data))
