"""Runs a changelog's change sets on a replay, as Liquibase's `update` would on a new database."""

import re
from collections.abc import Iterator
from pathlib import Path

from dbjavagenix_tui import charsets
from dbjavagenix_tui.schema.catalog import check_size
from dbjavagenix_tui.schema.model import Engine
from dbjavagenix_tui.schema.replay.liquibase.change_sets import Changelog, ChangeSet
from dbjavagenix_tui.schema.replay.liquibase.changes import CHANGES, IDLE, statements_of
from dbjavagenix_tui.schema.replay.liquibase.columns import Spelling
from dbjavagenix_tui.schema.replay.liquibase.filters import applies, is_for
from dbjavagenix_tui.schema.replay.liquibase.formats import Node
from dbjavagenix_tui.schema.replay.liquibase.preconditions import holds
from dbjavagenix_tui.schema.replay.log import Log, RefusedError, UnclearError, shapes_tables
from dbjavagenix_tui.schema.replay.model import Replay, SqlFiles
from dbjavagenix_tui.schema.replay.questions import UndecidedError
from dbjavagenix_tui.schema.replay.statements import opened, statements_in

_RAW = ("sql", "sqlFile", "createProcedure")
_NOT_CHANGES = ("preconditions", "rollback", "modifysql", "comment", "validchecksum")
_SKIPPING = ("MARK_RAN", "CONTINUE")
_OWN_TABLES = re.compile(r"there is no table (?:.*\.)?databasechangelog(?:lock)?", re.IGNORECASE)


def update(replay: Replay, files: SqlFiles, master: Path, log: Log) -> int:
    """Returns how many files the changelog has."""
    log.place = files.name_of(master)
    if files.product.engine is Engine.SQLITE:
        raise UnclearError("a changelog is not read for SQLite, whose tables Liquibase rebuilds")
    changelog = Changelog(files, master, log)
    applied: set[tuple[str, str]] = set()
    for change_set in changelog.change_sets():
        if _Run(replay, files, changelog, change_set, log).run(applied):
            applied.add((change_set.node.get("id"), change_set.node.get("author")))
        check_size(replay.size())
    return len(changelog.paths)


class _Run:
    def __init__(
        self, replay: Replay, files: SqlFiles, changelog: Changelog, own: ChangeSet, log: Log
    ) -> None:
        self._replay, self._files, self._changelog, self._log = replay, files, changelog, log
        self._node, self._path = own.node, own.path
        self._sql = Spelling(files, own.quotes_all, replay.answer)

    def run(self, applied: set[tuple[str, str]]) -> bool:
        """Returns whether Liquibase notes the change set as applied."""
        for conditions in self._node.all("preConditions"):
            self._log.place = f"{self._files.name_of(self._path)}:{conditions.line}"
            # Any other failure ends the update or only warns, so a working changelog runs on.
            on_fail = conditions.get("onFail").upper()
            if on_fail in _SKIPPING and not self._holds(conditions, applied):
                return on_fail == "MARK_RAN"
        for done, statement in enumerate(self._statements()):
            try:
                self._replay.run(statement)
            except RefusedError as error:
                if _OWN_TABLES.fullmatch(str(error)):
                    continue
                # PostgreSQL takes back the whole change set.
                undone = (done or error.halfway) and self._sql.engine is Engine.POSTGRESQL
                if undone or self._node.is_on("failOnError", True):
                    raise
                return False
        return True

    def _holds(self, conditions: Node, applied: set[tuple[str, str]]) -> bool:
        try:
            return holds(conditions, self._sql, applied)
        except UndecidedError as error:
            place = self._log.place
            if not any(map(shapes_tables, self._statements())):
                return True
            self._log.place = place
            raise UnclearError(f"only a server can answer the precondition {error}") from error

    def _statements(self) -> Iterator[str]:
        for change in self._node.children:
            is_known = change.name in (*CHANGES, *_RAW, "stop")
            is_setting = change.name.lower() in _NOT_CHANGES or not (is_known or change.children)
            if is_setting or change.name in IDLE or not is_for(change.get("dbms"), self._files):
                continue
            self._log.place = f"{self._files.name_of(self._path)}:{change.line}"
            try:
                own = self._raw(change) if change.name in _RAW else self._made(change)
                yield from map(self._modified, own)
            except UndecidedError as error:
                raise UnclearError(f"only a server can work out {change.name}") from error

    def _made(self, change: Node) -> Iterator[str]:
        if change.name == "createView" and change.get("path"):
            change = Node(change.name, change.line, self._file(change)[1], change.children)
        return (each.strip().removesuffix(";") for each in statements_of(change, self._sql))

    def _file(self, change: Node) -> tuple[Path, str]:
        if not (found := self._changelog.places(change, "path", self._path)):
            return self._path, ""
        path = found[0]
        with opened(path, name := self._files.name_of(path)) as data:
            text = charsets.decode(data[:], name, change.get("encoding") or charsets.UTF_8)
        return path, self._changelog.fill(text, self._path)

    def _raw(self, change: Node) -> Iterator[str]:
        path, first = self._path, change.line
        text = change.get("sql", "procedureText", "procedureBody") or change.text
        if change.get("path"):
            (path, text), first = self._file(change), 1
        name = self._files.name_of(path)
        text = re.sub(r"(?im)^[ \t]*(?:go|/)[ \t\r]*$", ";", text)
        # A delimiter is a pattern, of which projects use only line ends, anchors and escapes.
        if end := re.sub(
            r"\\[nrs]\*?|\\|^\^|(?<=[^$\\])\$$", "", change.get("endDelimiter")
        ).strip():
            text = re.sub(rf"(?im){re.escape(end)}[ \t\r]*$", ";", text)
        for statement, line in statements_in(text, name, self._sql.engine, self._replay.is_whole):
            self._log.place = f"{name}:{first + line - 1}"
            yield statement

    def _modified(self, statement: str) -> str:
        edits = (each for each in self._node.all("modifySql") if applies(each, self._files))
        for edit in (each for group in edits for each in group.children):
            value = "".join(each.text for each in (*edit.all("value"), *edit.all("with")))
            old = "".join(each.text for each in edit.all("replace"))
            if edit.name == "replace":
                statement = statement.replace(old, value)
            elif edit.name in ("append", "prepend"):
                statement = statement + value if edit.name == "append" else value + statement
            elif edit.name == "regExpReplace":
                raise UnclearError("regExpReplace of modifySql is not followed")
        return statement
