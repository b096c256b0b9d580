"""Runs the statements that shape tables, behind an authorizer, and reads the catalog they leave."""

import re
import sqlite3
from collections.abc import Sequence

from msgspec import structs

from dbjavagenix_tui.schema.catalog import Catalog
from dbjavagenix_tui.schema.model import FormerName, Schema
from dbjavagenix_tui.schema.replay.log import Log, RefusedError, UnclearError
from dbjavagenix_tui.schema.replay.model import SqlFiles
from dbjavagenix_tui.schema.sqlite import reader
from dbjavagenix_tui.schema.tokens import fold, syntax, unquoted

_SYNTAX = syntax(
    comment=r"--[^\n]*|/\*.*?\*/",
    string="'(?:[^']|'')*'",
    name=r'"(?:[^"]|"")*"|`(?:[^`]|``)*`|\[[^]]*\]',
)
_IDLE = {"select", "with", "values", "vacuum", "analyze", "reindex", "explain"}
_ROWS = {"insert", "replace", "update", "delete"}
# The first two decide what a rename does to the keys of other tables. The rest are SQLite's own.
_PRAGMAS = {"foreign_keys", "legacy_alter_table", "quick_check", "data_version", "page_size"}
_MAX_STEPS = 200_000_000
_MAX_PAGES = 100_000


def _authorize(action: int, first: str | None, second: str | None, *_: str | None) -> int:
    if action == sqlite3.SQLITE_PRAGMA:
        return sqlite3.SQLITE_OK if fold(first or "") in _PRAGMAS else sqlite3.SQLITE_IGNORE
    outside = action == sqlite3.SQLITE_ATTACH or (
        action == sqlite3.SQLITE_FUNCTION and second in ("load_extension", "fts3_tokenizer")
    )
    return sqlite3.SQLITE_DENY if outside else sqlite3.SQLITE_OK


def _words(statement: str) -> list[str]:
    """The first few tokens as written, with a quote before each that was quoted."""
    words = []
    for found in _SYNTAX.finditer(statement):
        text = found[0]
        if found["string"] or found["name"]:
            words.append('"' + text[1:-1].replace(text[-1] * 2, text[-1]))
        elif not found["comment"]:
            words.append(text)
        if len(words) == 40:
            break
    return words


class SqliteReplay:
    def __init__(self, files: SqlFiles, log: Log) -> None:
        self._log = log
        self._former: dict[tuple[str, str], list[str]] = {}
        """By a table's name and a column's, which is empty for the table itself."""
        self._tables = self._steps = 0
        self._connection = connection = sqlite3.connect(":memory:", isolation_level=None)
        connection.executescript(
            f"PRAGMA page_size = 1024; PRAGMA max_page_count = {_MAX_PAGES}; "
            f"PRAGMA temp_store = MEMORY; PRAGMA temp.max_page_count = {_MAX_PAGES // 4}"
        )
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 16 * 2**20)
        connection.set_authorizer(_authorize)
        connection.set_progress_handler(self._is_endless, 100_000)

    def _is_endless(self) -> bool:
        self._steps += 100_000
        return self._steps > _MAX_STEPS

    def is_whole(self, text: str) -> bool:
        return "\0" in text or sqlite3.complete_statement(f"{text}\n;")

    def begin_file(self) -> None:
        pass

    def run(self, statement: str) -> None:
        words = _words(statement)
        folded = [fold(word) for word in words]
        if not words or folded[0] in _IDLE:
            return
        if folded[0] in _ROWS:
            self._write_catalog(statement, folded)
            return
        self._steps = 0
        try:
            self._connection.execute(statement)
        except (sqlite3.Error, ValueError) as error:
            if folded[:2] == ["create", "virtual"] and "no such module" in str(error):
                self._log.warn(f"a virtual table is left out ({error}).")
                return
            kind = (
                UnclearError if re.search("authoriz|interrupt|full", str(error)) else RefusedError
            )
            raise kind(f"SQLite {sqlite3.sqlite_version} says: {error}") from error
        if folded[1:2] == ["table"]:
            self._follow(words, folded)

    def _write_catalog(self, statement: str, folded: list[str]) -> None:
        """A dump makes a virtual table by writing its row into the catalog."""
        if not {"sqlite_master", "sqlite_schema"} & set(map(unquoted, folded[:4])):
            return
        found = re.search(r"'(CREATE VIRTUAL TABLE (?:[^']|'')*)'", statement)
        if not (found and folded[0] == "insert"):
            raise UnclearError("it edits SQLite's catalog directly")
        self.run(found[1].replace("''", "'"))

    def _follow(self, words: list[str], folded: list[str]) -> None:
        """Counts the tables, and keeps the former names."""
        self._tables += {"create": 1, "drop": -1}.get(folded[0], 0) * ("if" not in folded[:3])
        start = 4 if folded[2:4] == ["if", "exists"] else 2
        start += 2 * (folded[start + 1 : start + 2] == ["."])
        table, names = unquoted(folded[start]), [unquoted(word) for word in words[start:]]
        match [word for word in folded[start + 1 :] if word != "column"]:
            case ["rename", "to", new]:
                for key in [key for key in self._former if key[0] == table]:
                    self._former[unquoted(new), key[1]] = self._former.pop(key)
                self._former.setdefault((unquoted(new), ""), []).append(names[0])
            case ["rename", old, "to", new]:
                earlier = self._former.pop((table, unquoted(old)), [])
                self._former[table, unquoted(new)] = [*earlier, names[-3]]
            case ["drop", old]:
                self._former.pop((table, unquoted(old)), None)
            case [] if folded[0] == "drop":
                self._former = {key: old for key, old in self._former.items() if key[0] != table}

    def size(self) -> int:
        return self._tables

    def schema(self, wanted: Sequence[str]) -> Schema:
        self._connection.set_authorizer(None)
        self._connection.set_progress_handler(None, 0)
        schema = reader.read(Catalog(self._connection), wanted)
        former = [
            FormerName(table.id, column, old)
            for table in schema.tables
            for column in ("", *(each.name for each in table.columns))
            for old in self._former.get((fold(table.id), fold(column)), ())
        ]
        return structs.replace(schema, former_names=tuple(former))

    def close(self) -> None:
        self._connection.close()


start = SqliteReplay
