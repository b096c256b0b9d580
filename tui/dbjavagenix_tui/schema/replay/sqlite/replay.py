"""Runs the statements that shape tables, behind an authorizer, and reads the catalog they leave."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing

from msgspec import structs

from dbjavagenix_tui.schema.catalog import Catalog
from dbjavagenix_tui.schema.model import FormerName, Schema
from dbjavagenix_tui.schema.replay.log import Log, RefusedError, UnclearError
from dbjavagenix_tui.schema.replay.model import SqlFiles
from dbjavagenix_tui.schema.replay.questions import Row, UndecidedError
from dbjavagenix_tui.schema.replay.sqlite.objects import (
    Objects,
    create,
    names_in,
    objects_in,
    words_of,
)
from dbjavagenix_tui.schema.sqlite import reader
from dbjavagenix_tui.schema.tokens import fold, unquoted

_IDLE = {"select", "with", "values", "vacuum", "analyze", "reindex", "explain"}
_ROWS = {"insert", "replace", "update", "delete"}
_TRANSACTIONS = {"begin", "commit", "end", "savepoint", "release", "rollback"}
# They decide what a rename does to the keys of other tables.
_PRAGMAS = ("foreign_keys", "legacy_alter_table")
_MAX_STEPS = 20_000_000
_MAX_PAGES = 50_000


def _authorize(action: int, first: str | None, second: str | None, *_: str | None) -> int:
    outside = action == sqlite3.SQLITE_ATTACH or (
        action == sqlite3.SQLITE_FUNCTION and second in ("load_extension", "fts3_tokenizer")
    )
    return sqlite3.SQLITE_DENY if outside else sqlite3.SQLITE_OK


class SqliteReplay:
    def __init__(self, files: SqlFiles, log: Log) -> None:
        self._log = log
        self._objects = Objects()
        self._pragmas: dict[str, bool] = {}
        self._former: dict[str, dict[str, list[str]]] = {}
        """By a table's name and a column's, which is empty for the table itself."""
        self._changes = 0
        self._saved: dict[str, int] = {}
        """How many changes there had been at BEGIN, and at each savepoint."""

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(":memory:", isolation_level=None, cached_statements=0)
        settings = {"temp_store": 2, "max_page_count": _MAX_PAGES, **self._pragmas}
        connection.executescript("".join(f"PRAGMA {k} = {v:d};" for k, v in settings.items()))
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 16 * 2**20)
        connection.set_authorizer(_authorize)
        return connection

    def is_whole(self, text: str) -> bool:
        return "\0" in text or sqlite3.complete_statement(f"{text}\n;")

    def begin_file(self) -> None:
        pass

    def run(self, statement: str) -> None:
        words = list(words_of(statement))
        folded = [fold(word) for word in words[:40]]
        if not words or folded[0] in _IDLE:
            return
        if folded[0] in _ROWS:
            self._write_catalog(statement, folded)
        elif folded[0] in _TRANSACTIONS:
            self._transaction(folded)
        elif folded[0] == "pragma":
            names = [*map(unquoted, folded), "", ""]
            for name in set(_PRAGMAS).intersection(names[:-4]):
                self._pragmas[name] = names[names.index(name) + 2] in ("1", "on", "true", "yes")
        else:
            self._execute(statement, names_in(words), folded)
            if folded[1:2] == ["table"]:
                self._follow(words[:40], folded)

    def _execute(self, statement: str, names: set[str], folded: list[str]) -> None:
        before = self._objects.around(names, with_users=folded[0] != "create")
        try:
            with closing(self._connect()) as connection:
                create(connection, before)
                connection.execute(f"PRAGMA temp.max_page_count = {_MAX_PAGES}")
                connection.set_progress_handler(lambda: 1, _MAX_STEPS)
                connection.execute(statement)
                after = objects_in(connection)
        except (sqlite3.Error, ValueError) as error:
            if folded[:2] == ["create", "virtual"] and "no such module" in str(error):
                self._log.warn(f"a virtual table is left out ({error}).")
                return
            unclear = re.search("authoriz|interrupt|is full", str(error))
            cause = f"SQLite {sqlite3.sqlite_version} says: {error}"
            raise (UnclearError if unclear else RefusedError)(cause) from error
        self._objects.replace(before, after)
        self._changes += before != after

    def _transaction(self, folded: list[str]) -> None:
        name = unquoted(folded[-1]) if folded[0] == "savepoint" or "to" in folded else ""
        if folded[0] in ("begin", "savepoint"):
            self._saved[name] = self._changes
        elif folded[0] == "rollback" and self._saved.get(name, 0) != self._changes:
            raise UnclearError("DDL that is rolled back is not followed")

    def _write_catalog(self, statement: str, folded: list[str]) -> None:
        """A dump makes a virtual table by writing its row into the catalog."""
        if not {"sqlite_master", "sqlite_schema"} & set(map(unquoted, folded[:4])):
            return
        found = re.search(r"'(CREATE VIRTUAL TABLE (?:[^']|'')*)'", statement)
        if not (found and folded[0] == "insert"):
            raise UnclearError("it edits SQLite's catalog directly")
        self.run(found[1].replace("''", "'"))

    def _follow(self, words: list[str], folded: list[str]) -> None:
        """Keeps the former names."""
        start = 4 if folded[2:4] == ["if", "exists"] else 2
        start += 2 * (folded[start + 1 : start + 2] == ["."])
        table, names = unquoted(folded[start]), [unquoted(word) for word in words[start:]]
        match [word for word in folded[start + 1 :] if word != "column"]:
            case ["rename", "to", new]:
                self._former[unquoted(new)] = own = self._former.pop(table, {})
                own.setdefault("", []).append(names[0])
            case ["rename", old, "to", new]:
                own = self._former.setdefault(table, {})
                own[unquoted(new)] = [*own.pop(unquoted(old), []), names[-3]]
            case ["drop", old]:
                self._former.get(table, {}).pop(unquoted(old), None)
            case [] if folded[0] == "drop":
                self._former.pop(table, None)

    def answer(self, query: str) -> list[Row]:
        raise UndecidedError

    def size(self) -> int:
        return self._objects.tables

    def schema(self, wanted: Sequence[str]) -> Schema:
        with closing(self._connect()) as connection:
            create(connection, (each for each in self._objects.words if not each.temporary))
            schema = reader.read(Catalog(connection), wanted)
        former = [
            FormerName(table.id, column, old)
            for table in schema.tables
            for column in ("", *(each.name for each in table.columns))
            for old in self._former.get(fold(table.id), {}).get(fold(column), ())
        ]
        return structs.replace(schema, former_names=tuple(former))


start = SqliteReplay
