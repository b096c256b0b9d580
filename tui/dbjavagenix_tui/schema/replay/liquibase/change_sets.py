"""Follows a changelog's includes and properties, and lists the change sets that run."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dbjavagenix_tui.schema.replay.liquibase.filters import applies
from dbjavagenix_tui.schema.replay.liquibase.formats import Node, read_changelog
from dbjavagenix_tui.schema.replay.log import Log, UnclearError
from dbjavagenix_tui.schema.replay.model import SqlFiles
from dbjavagenix_tui.schema.replay.scripts import CHANGELOG_SUFFIXES, MAX_FILES, walk
from dbjavagenix_tui.text import read_settings

_MAX_VALUE = 100_000
_OF_A_LIBRARY = re.compile("/?org/(?:springframework|quartz)/")
_ORDER = {"first": -1, "last": 1}


class ChangeSet(NamedTuple):
    node: Node
    path: Path
    quotes_all: bool


class Changelog:
    def __init__(self, files: SqlFiles, master: Path, log: Log) -> None:
        self._files, self._master, self._log = files, master, log
        own = {
            "database.typename": files.product.value,
            "database.currentdatetimefunction": "NOW()",
            "database.defaultschemaname": files.usual_schema,
        }
        self._values = own | {key.lower(): v for key, v in files.liquibase.parameters.items()}
        self._local: dict[Path, dict[str, str]] = {}
        self.paths: set[Path] = set()

    def change_sets(self) -> list[ChangeSet]:
        found = self._read(self._master)
        return sorted(found, key=lambda each: _ORDER.get(each.node.get("runOrder"), 0))

    def fill(self, text: str, path: Path) -> str:
        """A property that has no value stays as it is written."""
        known = self._local.get(path, {})

        def value(found: re.Match[str]) -> str:
            name = found[1].strip().lower()
            return self._values.get(name, known.get(name, found[0]))

        return re.sub(r"\$\{([^${}]*)\}", value, text)

    def _read(self, path: Path) -> Iterator[ChangeSet]:
        if path in self.paths:
            return
        self.paths.add(path)
        if len(self.paths) > MAX_FILES:
            raise UnclearError(f"it includes more than {MAX_FILES:,} files")
        name, quoting = self._files.name_of(path), ""
        for written in read_changelog(path, name):
            self._log.place = f"{name}:{written.line}"
            node = written.filled(lambda text: self.fill(text, path))
            if node.name == "objectQuotingStrategy":
                quoting = node.text
            elif not applies(node, self._files):
                continue
            elif node.name == "property":
                self._define(node, path)
            elif node.name == "changeSet":
                strategy = node.get("objectQuotingStrategy") or quoting
                yield ChangeSet(node, path, strategy == "QUOTE_ALL_OBJECTS")
            elif node.name in ("include", "includeAll"):
                for included in list(self._included(node, path)):
                    yield from self._read(included)
            elif node.name in ("modifyChangeSets", "removeChangeSetProperty"):
                raise UnclearError(f"{node.name} is not followed")

    def _define(self, node: Node, path: Path) -> None:
        """The first value of a property stays."""
        values = {node.get("name"): node.get("value")}
        if node.get("file"):
            import javaproperties

            found = self.places(node, "file", path)[:1]
            text = "".join(read_settings(each.parent, each.name) for each in found)
            try:
                values = javaproperties.loads(text)
            except ValueError as error:
                raise UnclearError(f"{node.get('file')} cannot be read: {error}") from error
        scope = self._values if node.is_on("global", True) else self._local.setdefault(path, {})
        for name, value in values.items():
            if len(value) > _MAX_VALUE:
                raise UnclearError(f"the property {name} is over {_MAX_VALUE:,} characters long")
            scope.setdefault(name.lower(), value)

    def _included(self, node: Node, path: Path) -> Iterator[Path]:
        if node.name == "include":
            yield from self.places(node, "file", path)[:1]
            return
        if own := node.get("filter", "resourceFilter", "resourceComparator"):
            raise UnclearError(f"the class {own} decides which files run")
        low, high = (node.get(each) for each in ("minDepth", "maxDepth"))
        depths = range(_number(low, 0), _number(high, MAX_FILES) + 1)
        inside = [
            (file.relative_to(folder).as_posix(), file)
            for folder in self.places(node, "path", path)
            for file in walk(folder)
            if file.suffix.lower() in (*CHANGELOG_SUFFIXES, ".sql")
        ]
        for name, file in sorted(inside):
            if name.count("/") + 1 in depths and name.endswith(node.get("endsWithFilter")):
                yield file

    def places(self, node: Node, key: str, near: Path) -> list[Path]:
        """Where the file or folder is that a node names. None lies outside the project."""
        name = re.sub(r"^(?:classpath\*?|file):", "", node.need(key)).replace("\\", "/")
        root = self._files.root if self._master.is_relative_to(self._files.root) else None
        folders = [*self._files.liquibase.class_path, *self._master.parents]
        if node.is_on("relativeToChangelogFile"):
            folders = [near.parent]
        paths = dict.fromkeys(Path(os.path.normpath(each / name.lstrip("/"))) for each in folders)
        exists = os.path.isdir if node.name == "includeAll" else os.path.isfile
        found = [each for each in paths if exists(each) and each.is_relative_to(root or each)]
        if not found and _OF_A_LIBRARY.match(name):
            self._log.warn(f"{name} is in a library, so its tables are left out.")
        elif not found and all(node.is_on(f"errorIfMissing{e}", True) for e in ("", "OrEmpty")):
            raise UnclearError(f"{name} is not among the project's files")
        return found


def _number(text: str, default: int) -> int:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else default
