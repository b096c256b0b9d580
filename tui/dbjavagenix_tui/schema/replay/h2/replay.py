"""Hands each statement to what replays it. One that is not known here stops the run."""

import re
from collections.abc import Sequence

from dbjavagenix_tui.schema.model import Schema
from dbjavagenix_tui.schema.replay.h2.catalog import INDEX_MARK, Catalog
from dbjavagenix_tui.schema.replay.h2.names import quoted, tokenize
from dbjavagenix_tui.schema.replay.h2.tables import Alteration
from dbjavagenix_tui.schema.replay.log import Log, RefusedError, UnclearError
from dbjavagenix_tui.schema.replay.model import SqlFiles, listed
from dbjavagenix_tui.schema.replay.mysql.cursor import Cursor
from dbjavagenix_tui.schema.replay.postgresql import drops
from dbjavagenix_tui.schema.replay.postgresql.state import Column, Index, Namespace, Table
from dbjavagenix_tui.schema.replay.questions import Row, UndecidedError, literal

_IDLE = listed(
    "insert, update, delete, merge, replace, select, with, values, table, call, truncate, begin, "
    "commit, rollback, savepoint, grant, revoke, analyze, checkpoint, explain, show, shutdown, ("
)
_IDLE_OBJECTS = listed("user, role, alias, aggregate, constant, trigger, synonym")
_TRAITS = listed("or replace, force, memory, cached, global, local")
_NAMED = re.compile(r"((?:_name|_schema|tablename|schemaname)\s*=\s*)('[^']*')", re.IGNORECASE)
_SAME_AS_IN_H2 = re.compile(
    r"(?:(?:constraint|table)_type|is_nullable|(?:lower|upper)\(\w+_name\))\s*=\s*'[^']*'", re.I
)


class H2Replay:
    def __init__(self, files: SqlFiles, log: Log) -> None:
        self._catalog = Catalog(files, log)
        self._names, self._database = self._catalog.names, self._catalog.database
        self._sql = self._catalog.replay.run

    def is_whole(self, text: str) -> bool:
        return True

    def begin_file(self) -> None:
        self._catalog.replay.begin_file()
        self._database.log.strict = True

    def size(self) -> int:
        return self._catalog.replay.size()

    def schema(self, wanted: Sequence[str]) -> Schema:
        return self._catalog.schema(wanted)

    def answer(self, query: str) -> list[Row]:
        """Only where each text in it is plainly a name, or means the same to PostgreSQL."""
        swap = self._names.swapped
        if "'" in _SAME_AS_IN_H2.sub("", _NAMED.sub("", query)) and "to_regclass" not in query:
            raise UndecidedError
        rows = self._catalog.replay.answer(_NAMED.sub(lambda m: m[1] + swap(m[2]), query))
        return [
            tuple(swap(e).rstrip(INDEX_MARK) if isinstance(e, str) else e for e in row)
            for row in rows
        ]

    def run(self, statement: str) -> None:
        cursor = Cursor(tokenize(statement))
        if not cursor.more or cursor.take(*_IDLE):
            return
        verbs = {"create": self._create, "alter": self._alter, "drop": self._drop}
        verbs |= {"comment on": self._comment, "use": self._use, "set": self._set}
        verbs[cursor.expect(*verbs)](cursor)

    def _use(self, cursor: Cursor) -> None:
        self._database.search_path = [self._names.read(cursor)]

    def _set(self, cursor: Cursor) -> None:
        word = cursor.take("schema", "mode")
        cursor.take("=", "to")
        if word == "schema":
            self._use(cursor)
        elif word:
            self._catalog.mode = cursor.next().value.lower()

    def _create(self, cursor: Cursor) -> None:
        replacing = cursor.at("or replace")
        while cursor.take(*_TRAITS):
            pass
        if cursor.take(*_IDLE_OBJECTS):
            return
        is_temporary = bool(cursor.take("temporary", "temp"))
        kind = cursor.take("table", "view", "schema", "sequence", "domain", "type")
        if not kind:
            self._create_index(cursor)
            return
        optional, name = cursor.take("if not exists"), self._names.dotted(cursor)[-2:]
        if kind == "schema":
            self._database.spaces.setdefault(name[-1], Namespace(name[-1]))
        elif kind == "sequence":
            self._sql(f"CREATE SEQUENCE IF NOT EXISTS {quoted(*name)}")
        elif kind in ("domain", "type"):
            cursor.take("as")
            domain = self._catalog.domains[name[-1]] = Column("value", None)
            Alteration(self._catalog, Table(Namespace(""), "")).define(cursor, domain)
        elif not (optional and self._database.find(name)):
            if kind == "view":
                self._create_view(name, cursor, replacing)
            else:
                self._create_table(["pg_temp", name[-1]] if is_temporary else name, cursor)

    def _create_table(self, name: list[str], cursor: Cursor) -> None:
        comment = cursor.string() if cursor.take("comment is", "comment") else ""
        parts = cursor.group() if cursor.at("(") else None
        options = cursor.until("as")
        if parts is None:
            cursor.expect("as")
            self._sql(f"CREATE TABLE {quoted(*name)} AS {self._names.sql(cursor.rest())}")
            return
        self._sql(f"CREATE TABLE {quoted(*name)} ()")
        table = self._database.get(Table, name)
        options.until("comment")
        if options.take("comment =", "comment"):
            comment = options.string()
        table.comment, alteration = comment, Alteration(self._catalog, table)
        try:
            for item in parts.items():
                alteration.add(item)
                item.finish()
            alteration.finish()
        except (RefusedError, UnclearError):
            drops.drop_table(self._database, table)
            raise

    def _create_view(self, name: list[str], cursor: Cursor, replacing: bool) -> None:
        comment = cursor.string() if cursor.take("comment is", "comment") else ""
        columns = self._names.listed(cursor) if cursor.at("(") else ""
        cursor.expect("as")
        if replacing and isinstance(old := self._database.find(name), Table) and old.kind == "view":
            old.columns = []
        start = f"CREATE {'OR REPLACE' * replacing} VIEW {quoted(*name)}"
        try:
            self._sql(f"{start} {columns} AS {self._names.sql(cursor.rest())}")
        except (UnclearError, RefusedError) as error:
            self._sql(f"{start} AS SELECT")
            self._database.get(Table, name).problem = f"its query is not understood ({error})"
        self._database.get(Table, name).comment = comment

    def _create_index(self, cursor: Cursor) -> None:
        unique = bool(cursor.take("unique"))
        cursor.take("nulls distinct", "nulls not distinct", "nulls all distinct", "spatial")
        cursor.take("hash")
        cursor.expect("index")
        optional = cursor.take("if not exists")
        name = "" if cursor.at("on") else self._names.dotted(cursor, whole=False)[-1]
        cursor.until("on")
        cursor.expect("on")
        table = self._database.get(Table, self._names.dotted(cursor))
        if not self._index([table.space.name, name]):
            Alteration(self._catalog, table).add_index(name, self._names.listed(cursor), unique)
        elif not optional:
            raise RefusedError(f"{name} exists already")

    def _index(self, name: list[str]) -> Index | None:
        """One of CREATE INDEX. Those of keys have names that H2 makes up."""
        found = (self._database.find([*name[:-1], name[-1] + end]) for end in (INDEX_MARK, ""))
        return next((e for e in found if isinstance(e, Index) and not e.constraint), None)

    def _alter(self, cursor: Cursor) -> None:
        kind = cursor.expect(
            "table", "view", "index", "schema", "sequence", "domain", *_IDLE_OBJECTS
        )
        optional, name = cursor.take("if exists"), self._names.dotted(cursor, kind == "table")[-2:]
        if kind == "table":
            if not optional or self._database.find(name):
                Alteration(self._catalog, self._database.get(Table, name)).read(cursor)
        elif kind in ("view", "index", "schema") and cursor.take("rename to"):
            index = self._index(name) if kind == "index" else None
            new = quoted(self._names.dotted(cursor)[-1])
            self._sql(f"ALTER {kind} {optional} {index or quoted(*name)} RENAME TO {new}")

    def _drop(self, cursor: Cursor) -> None:
        if cursor.take("all objects"):
            for table in list(self._database.tables()):
                drops.drop_table(self._database, table)
            return
        kinds = ("table", "view", "index", "schema", "sequence", "domain", "type")
        kind = cursor.expect(*kinds, *_IDLE_OBJECTS)
        optional = cursor.take("if exists")
        for item in cursor.items() if kind in kinds else ():
            name = self._names.dotted(item, whole=kind != "index")[-2:]
            own = optional or item.take("if exists") or "IF EXISTS" * (kind == "sequence")
            if kind in ("domain", "type"):
                self._catalog.domains.pop(name[-1], None)
            elif kind != "index":
                self._sql(f"DROP {kind} {own} {quoted(*name)}")
            elif found := self._index(name) or (not own and self._database.get(Index, name)):
                drops.drop_constraint(found.table, found)

    def _comment(self, cursor: Cursor) -> None:
        if kind := cursor.take("table", "view", "column"):
            name = quoted(*self._names.dotted(cursor)[-3 if kind == "column" else -2 :])
            cursor.expect("is")
            text = "" if cursor.take("null") else cursor.string()
            self._sql(f"COMMENT ON {kind} {name} IS {literal(text)}")


start = H2Replay
