"""Hands each statement to what replays it. One that is not known here stops the run."""

import re
from collections.abc import Sequence

from dbjavagenix_tui.schema.model import Schema
from dbjavagenix_tui.schema.mysql.triggers import assigned_columns
from dbjavagenix_tui.schema.replay.log import Log
from dbjavagenix_tui.schema.replay.model import Product, SqlFiles, listed
from dbjavagenix_tui.schema.replay.mysql import definitions, tables
from dbjavagenix_tui.schema.replay.mysql.alter import Alteration, alter_table
from dbjavagenix_tui.schema.replay.mysql.blocks import ROUTINES, depths, has_blocks
from dbjavagenix_tui.schema.replay.mysql.catalog import answer
from dbjavagenix_tui.schema.replay.mysql.cursor import Cursor, Kind, tokenize
from dbjavagenix_tui.schema.replay.mysql.output import make_schema
from dbjavagenix_tui.schema.replay.mysql.programs import Programs
from dbjavagenix_tui.schema.replay.mysql.state import Index, Server, Table, Trigger
from dbjavagenix_tui.schema.replay.questions import Row

_IDLE = listed(
    "insert, replace, update, delete, truncate, with, load, do, lock, unlock, start, commit, "
    "rollback, savepoint, release, grant, revoke, flush, analyze, optimize, repair, check, "
    "checksum, show, describe, desc, explain, deallocate, close, iterate, install, "
    "uninstall, reset, purge, change, stop, xa, (, values, table, rename user"
)
_IDLE_OBJECTS = listed(
    "user, role, function, aggregate, event, tablespace, server, prepare, procedure, sequence, "
    "instance, logfile, resource, undo, package"
)
_TRAITS = listed(
    "language sql, not deterministic, deterministic, contains sql, no sql, reads sql data, "
    "modifies sql data, sql security definer, sql security invoker"
)
_MAY_HAVE_BLOCKS = re.compile(r"\b(?:procedure|function|trigger|event|atomic)\b|^if\b", re.I)
_MAY_END = re.compile(r"\bend\b[^;]*$", re.IGNORECASE)


class MysqlReplay:
    def __init__(self, files: SqlFiles, log: Log) -> None:
        name = (*files.flyway.schemas, files.database)[0]
        self._server = Server(files.product is Product.MARIADB, log, name)
        self._programs = Programs(self._server, self._run)

    def is_whole(self, text: str) -> bool:
        if not _MAY_HAVE_BLOCKS.search(text, 0, 400):
            return True
        if not has_blocks(tokenize(text[:400], self._server.mariadb)):
            return True
        if text.count(";") > 20 and not _MAY_END.search(text, text.rfind(";")):
            return False
        *_, (_, depth) = depths(tokenize(text, self._server.mariadb))
        return depth == 0

    def begin_file(self) -> None:
        self._server.current = ""

    def run(self, statement: str) -> None:
        self._programs.run_script(tokenize(statement, self._server.mariadb))

    def answer(self, query: str) -> list[Row]:
        return answer(self._server, query)

    def size(self) -> int:
        return len(self._server.tables)

    def schema(self, wanted: Sequence[str]) -> Schema:
        return make_schema(self._server, wanted)

    def _run(self, cursor: Cursor) -> None:
        if cursor.take(*_IDLE):
            return
        verb = cursor.expect("create", "alter", "drop", "rename", "use")
        if verb == "use":
            self._server.current = self._server.database(cursor.name())
            cursor.finish()
        else:
            verbs = {"create": self._create, "alter": self._alter, "drop": self._drop}
            verbs.get(verb, self._rename)(cursor)

    def _create(self, cursor: Cursor) -> None:
        server, replacing = self._server, bool(cursor.take("or replace"))
        _skip_definer(cursor)
        if cursor.take("temporary table", "sequence"):
            cursor.take("if not exists")
            server.temporary.add(server.place(cursor.qualified()))
        elif cursor.take("table"):
            tables.create_table(server, cursor, replacing)
        elif cursor.take("view"):
            tables.create_view(server, cursor, replacing)
        elif cursor.take("trigger"):
            self._create_trigger(cursor)
        elif cursor.take("procedure"):
            self._create_procedure(cursor)
        elif cursor.take("database", "schema"):
            cursor.take("if not exists")
            self._set_charset(server.database(cursor.name(), creating=True), cursor)
        elif not cursor.take(*_IDLE_OBJECTS):
            self._create_index(cursor, replacing)

    def _create_index(self, cursor: Cursor, replacing: bool) -> None:
        kind = cursor.take("unique", "fulltext", "spatial") or "index"
        cursor.expect("index")
        optional, name = cursor.take("if not exists"), cursor.name()
        definitions.skip_index_options(cursor)
        cursor.expect("on")
        if not (table := self._known_table(cursor)):
            return
        index = Index(name, definitions.read_parts(cursor), kind)
        definitions.read_options(cursor, Table("", ""))
        cursor.finish()
        if definitions.has_name(table.indexes, name) and (optional or replacing):
            if optional:
                return
            table.indexes = [e for e in table.indexes if not definitions.has_name([e], name)]
        alteration = Alteration(self._server, table)
        alteration.added.indexes.append(index)
        alteration.apply()

    def _create_trigger(self, cursor: Cursor) -> None:
        optional, name = cursor.take("if not exists"), cursor.qualified()[1]
        before, event = cursor.expect("before", "after") == "before", cursor.next().word
        cursor.expect("on")
        table = self._server.table(cursor.qualified())
        marks = {Kind.STRING: "'", Kind.NAME: '"'}
        body = [each.word or marks.get(each.kind, "") + each.value for each in cursor.rest()]
        place = (table.database, name.lower())
        if not (optional and place in self._server.triggers):
            assigned = frozenset(assigned_columns(body) if before else ())
            self._server.triggers[place] = Trigger(table, event.upper(), assigned)

    def _create_procedure(self, cursor: Cursor) -> None:
        cursor.take("if not exists")
        name, parameters = cursor.qualified()[1], []
        for item in cursor.group().items():
            item.take("in", "out", "inout")
            parameters.append(item.name().lower())
        while cursor.take(*_TRAITS) or (cursor.take("comment") and cursor.next()):
            pass
        self._programs.procedures[name.lower()] = parameters, cursor.rest()

    def _set_charset(self, database: str, cursor: Cursor) -> None:
        options = Table("", "", self._server.charsets.get(database, "utf8mb4"))
        definitions.read_options(cursor, options)
        self._server.charsets[database] = options.charset

    def _alter(self, cursor: Cursor) -> None:
        _skip_definer(cursor)
        if cursor.take("table"):
            if table := self._known_table(cursor):
                alter_table(self._server, table, cursor)
        elif cursor.take("view"):
            tables.create_view(self._server, cursor, replacing=True)
        elif cursor.take("database", "schema"):
            unnamed = cursor.at("default", "character", "charset", "collate")
            self._set_charset(self._server.database("" if unnamed else cursor.name()), cursor)
        else:
            cursor.expect(*_IDLE_OBJECTS)

    def _known_table(self, cursor: Cursor) -> Table | None:
        """The table to alter. None if it is temporary or its columns are not known anyway."""
        optional, name = cursor.take("if exists"), cursor.qualified()
        if cursor.take("nowait", "wait") == "wait":
            cursor.next()
        server = self._server
        if server.place(name) in server.temporary:
            if cursor.take("rename to", "rename as"):
                server.temporary.remove(server.place(name))
                server.temporary.add(server.place(cursor.qualified()))
            return None
        if optional and not server.find(name):
            return None
        table = server.table(name)
        if table.problem and cursor.take("rename to", "rename as"):
            tables.rename_table(server, table, server.place(cursor.qualified()))
        return None if table.problem else table

    def _drop(self, cursor: Cursor) -> None:
        server = self._server
        if kind := cursor.take("tables", "table", "view"):
            tables.drop_tables(server, cursor, views=kind == "view")
        elif cursor.take("temporary table", "temporary tables", "sequence"):
            cursor.take("if exists")
            server.temporary -= {server.place(item.qualified()) for item in cursor.items()}
        elif cursor.take("index"):
            clause = [*tokenize("drop index", server.mariadb), *cursor.until("on").tokens]
            cursor.expect("on")
            if table := self._known_table(cursor):
                alter_table(server, table, Cursor([*clause, *cursor.rest()]))
        elif kind := cursor.take("trigger", "procedure", "database", "schema"):
            cursor.take("if exists")
            self._drop_named(kind, *cursor.qualified())
        else:
            cursor.expect(*_IDLE_OBJECTS, *ROUTINES)

    def _drop_named(self, kind: str, database: str, name: str) -> None:
        server = self._server
        if kind == "trigger":
            server.triggers.pop((server.database(database), name.lower()), None)
        elif kind == "procedure":
            self._programs.procedures.pop(name.lower(), None)
        else:
            dropped = server.database(name, creating=name != server.expected_name)
            server.tables = {at: each for at, each in server.tables.items() if at[0] != dropped}
            server.charsets.pop(dropped, None)

    def _rename(self, cursor: Cursor) -> None:
        cursor.expect("tables", "table")
        optional = cursor.take("if exists")
        for item in cursor.items():
            old, _, new = item.qualified(), item.expect("to"), item.qualified()
            item.finish()
            if not optional or self._server.find(old):
                tables.rename_table(self._server, self._server.table(old), self._server.place(new))


def _skip_definer(cursor: Cursor) -> None:
    cursor.take("online", "offline")
    cursor.take("ignore")
    if cursor.at("algorithm", "definer", "sql security"):
        cursor.until("view", "aggregate", *ROUTINES)


start = MysqlReplay
