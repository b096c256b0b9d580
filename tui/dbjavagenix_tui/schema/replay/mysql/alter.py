"""ALTER TABLE. Its clauses all name the table as it was, whatever their order."""

import copy
from collections.abc import Callable

from msgspec.structs import replace

from dbjavagenix_tui.schema.replay.log import RefusedError
from dbjavagenix_tui.schema.replay.model import listed
from dbjavagenix_tui.schema.replay.mysql import definitions
from dbjavagenix_tui.schema.replay.mysql.cursor import Cursor
from dbjavagenix_tui.schema.replay.mysql.defaults import read_default
from dbjavagenix_tui.schema.replay.mysql.definitions import PRIMARY, Additions, has_name
from dbjavagenix_tui.schema.replay.mysql.keys import add_keys
from dbjavagenix_tui.schema.replay.mysql.state import Column, Place, Server, Table
from dbjavagenix_tui.schema.replay.mysql.tables import rename_table
from dbjavagenix_tui.schema.replay.mysql.types import converted, in_charset

_IDLE = listed(
    "force, enable keys, disable keys, with validation, without validation, discard, import, "
    "remove partitioning, upgrade partitioning"
)
_FIRST = ""


def alter_table(server: Server, table: Table, cursor: Cursor) -> None:
    alteration, place, clauses = Alteration(server, table), table.place, 0
    while cursor.more:
        if cursor.at("order by") or (
            cursor.peek(1).word == "partition" and not cursor.at("partition", "convert")
        ):
            break  # The rest is a list of its own, and changes no column or key.
        clause = cursor.until(",", "partition")
        if cursor.at("partition by"):
            cursor.rest()
        elif not clause.more:
            raise cursor.unclear()
        cursor.take(",")
        alteration.read(clause)
        clauses += 1
    alteration.apply()
    to_itself = any(key.target == table.place for key in table.foreign_keys)
    if server.mariadb and to_itself and clauses > 1 and table.place != place:
        server.log.warn(
            f"MariaDB may lose the foreign key from {table.name} to itself, as one statement "
            "renames and alters the table. It is kept here."
        )


class Alteration:
    """Works on a copy, so that a statement which fails changes nothing."""

    def __init__(self, server: Server, table: Table) -> None:
        self._server, self._old = server, table
        self._new = copy.copy(table)
        self._new.foreign_keys, self._new.checks = list(table.foreign_keys), list(table.checks)
        self.added = Additions()
        self._changed: dict[str, Column | None] = {}
        """By a column's old name: what it becomes, or None if it is dropped."""
        self._placed: list[tuple[str, Column, str | None]] = []
        """New and moved columns: the old name, the column, and the name that it follows."""
        self._index_names: dict[str, str] = {}
        self._defaults: list[tuple[str, Cursor]] = []
        self._charset = ""
        self._place: Place | None = None

    def read(self, clause: Cursor) -> None:
        verbs: dict[str, Callable[[Cursor], None]] = {
            "add": self._add,
            "drop": self._drop,
            "modify": lambda rest: self._change(rest, renaming=False),
            "change": lambda rest: self._change(rest, renaming=True),
            "alter": self._alter,
            "rename": self._rename,
            "convert to": self._convert,
        }
        if clause.take(*_IDLE):
            return
        if verb := clause.take(*verbs):
            verbs[verb](clause)
        definitions.read_options(clause, self._new)
        clause.finish()

    def _add(self, clause: Cursor) -> None:
        if definitions.at_key(clause):
            definitions.read_key(clause, self._server, self._new, self.added)
            return
        clause.take("column")
        optional = clause.take("if not exists")
        for item in clause.group().items() if clause.at("(") else [clause]:
            name = item.peek().value
            placed = any(each.name.lower() == name.lower() for _, each, _ in self._placed)
            if definitions.at_key(item):
                definitions.read_key(item, self._server, self._new, self.added)
            elif optional and (self._old.find(name) or placed):
                item.rest()
            else:
                column = definitions.read_column(item, self._server, self.added)
                self._placed.append(("", column, _position(item)))
            item.finish()

    def _change(self, clause: Cursor, renaming: bool) -> None:
        clause.take("column")
        optional = clause.take("if exists")
        name = clause.name() if renaming else clause.peek().value
        if optional and not self._old.find(name):
            clause.rest()
            return
        column = definitions.read_column(clause, self._server, self.added)
        after = _position(clause)
        new = [
            each for each in self._placed if not each[0] and each[1].name.lower() == name.lower()
        ]
        if new and not self._old.find(name):  # MariaDB can change what the statement has added.
            self._placed.remove(new[0])
            self._placed.append(("", column, after))
            return
        old = self._old.column(name)
        self._changed[old.name] = column = _succeeding(old, column)
        if after is not None:
            self._placed.append((old.name, column, after))

    def _drop(self, clause: Cursor) -> None:
        kind = clause.take(
            "primary key", "index", "key", "foreign key", "check", "constraint", "column"
        )
        optional = clause.take("if exists")
        name = PRIMARY if kind == "primary key" else clause.name()
        clause.take("restrict", "cascade")
        if kind in ("column", ""):
            if not optional or self._old.find(name):
                self._changed[self._old.column(name).name] = None
        elif not (self._drop_key(kind, name) or optional):
            raise RefusedError(f"{self._old.name} has no {kind} {name}")

    def _drop_key(self, kind: str, name: str) -> bool:
        new = self._new
        if kind in ("check", "constraint") and has_name(new.checks, name):
            new.checks = [each for each in new.checks if not has_name([each], name)]
        elif kind in ("foreign key", "constraint") and has_name(new.foreign_keys, name):
            new.foreign_keys = [each for each in new.foreign_keys if not has_name([each], name)]
        elif kind not in ("check", "foreign key") and has_name(new.indexes, name):
            new.indexes = [each for each in new.indexes if not has_name([each], name)]
        else:
            return False
        return True

    def _alter(self, clause: Cursor) -> None:
        if clause.take("index", "key"):
            clause.rest()
        elif clause.take("check", "constraint"):
            name, enforced = clause.name(), clause.expect("enforced", "not enforced") == "enforced"
            self._new.checks = [
                replace(each, enforced=enforced) if has_name([each], name) else each
                for each in self._new.checks
            ]
        else:
            clause.take("column")
            optional, name = clause.take("if exists"), clause.name()
            action = clause.expect("set default", "drop default", "set visible", "set invisible")
            value = Cursor(clause.rest())
            if action.endswith("default") and (not optional or self._old.find(name)):
                self._defaults.append((name, value))

    def _rename(self, clause: Cursor) -> None:
        if not (kind := clause.take("column", "index", "key")):
            clause.take("to", "as", "=")
            self._place = self._server.place(clause.qualified())
            return
        optional, old, _, new = (
            clause.take("if exists"),
            clause.name(),
            clause.expect("to"),
            clause.name(),
        )
        if kind == "column":
            if not optional or self._old.find(old):
                column = self._old.column(old)
                self._changed[column.name] = _succeeding(column, replace(column, name=new))
        elif has_name(self._old.indexes, old):
            self._index_names[old.lower()] = new
        elif not optional:
            raise RefusedError(f"{self._old.name} has no index {old}")

    def _convert(self, clause: Cursor) -> None:
        if clause.peek(2).word == "default" or clause.peek(1).word == "default":
            self._new.charset = self._server.charsets.get(self._old.database, "utf8mb4")
        definitions.read_options(clause, self._new)
        self._charset = self._new.charset

    def apply(self) -> None:
        old, new = self._old, self._new
        names = {name.lower(): each.name for name, each in self._changed.items() if each}
        new.columns = self._columns(names)
        self._follow_columns(names)
        add_keys(self._server, new, self.added, old)
        if self._place not in (None, old.place) and self._place in self._server.tables:
            raise RefusedError(f"{self._place[1]} exists already")
        vars(old).update(vars(new))
        for key in old.foreign_keys:
            self._server.referrers[key.target].add(old)
        for table in self._server.referrers[old.place] if names else ():
            table.foreign_keys = [
                replace(key, target_columns=_renamed(key.target_columns, names))
                if key.target == old.place
                else key
                for key in table.foreign_keys
            ]
        if self._place not in (None, old.place):
            rename_table(self._server, old, self._place)

    def _columns(self, names: dict[str, str]) -> list[Column]:
        new = self._new
        kept = (self._changed.get(each.name, each) for each in self._old.columns)
        new.columns = [each for each in kept if each]
        for old_name, column, after in self._placed:
            if old_name:
                new.columns.remove(column)
            if after is None:
                new.columns.append(column)
            else:
                place = 0 if after == _FIRST else new.columns.index(new.column(after)) + 1
                new.columns.insert(place, column)
        if len({each.name.lower() for each in new.columns}) < len(new.columns):
            twice = next(each for each in new.columns if new.find(each.name) is not each)
            raise RefusedError(f"{new.name} has a column {twice.name} already")
        for name, value in self._defaults:
            column = new.column(names.get(name.lower(), name))
            default = read_default(value) if value.more else ()
            value.finish()
            new.columns[new.columns.index(column)] = replace(column, default=default)
        return [self._finished(each, names) for each in new.columns]

    def _finished(self, column: Column, names: dict[str, str]) -> Column:
        column = replace(column, type=in_charset(column.type, self._new.charset))
        if self._charset and column.type.charset:
            of = replace(column.type, charset=self._former_charset(column) or self._charset)
            column = replace(column, type=converted(of, self._charset))
        if column.check and names:
            column = replace(column, check=definitions.renamed_in(column.check, names))
        return column

    def _former_charset(self, column: Column) -> str:
        """Empty if the column is new, or on MariaDB if the statement defines it again."""
        for old in self._old.columns:
            new = self._changed.get(old.name, old)
            if new and new.name == column.name:
                return "" if self._server.mariadb and new.type is not old.type else old.type.charset
        return ""

    def _follow_columns(self, names: dict[str, str]) -> None:
        """Renames columns in the keys and checks, and takes dropped ones out of them."""
        new = self._new
        dropped = {name for name, each in self._changed.items() if each is None}
        gone = {
            name
            for name in dropped
            if not any(
                name.lower() == each.name.lower() for old, each, _ in self._placed if not old
            )
        }
        indexes = []
        for index in new.indexes:
            parts = tuple(
                replace(part, column=names.get(part.column.lower(), part.column))
                for part in index.parts
                if part.column not in gone
            )
            if name := self._index_names.get(index.name.lower()):
                index = replace(index, name=name, implied=False)
            indexes += [replace(index, parts=parts)] if parts else []
        new.indexes = indexes
        if used := [key.name for key in new.foreign_keys if gone.intersection(key.columns)]:
            raise RefusedError(f"the foreign key {used[0]} needs a column that is dropped")
        new.foreign_keys = [
            replace(key, columns=_renamed(key.columns, names)) for key in new.foreign_keys
        ]
        new.checks = [
            replace(check, condition=definitions.renamed_in(check.condition, names))
            for check in new.checks
            if not dropped.intersection(definitions.columns_in(check.condition, self._old.columns))
        ]


def _position(clause: Cursor) -> str | None:
    if clause.take("first"):
        return _FIRST
    return clause.name() if clause.take("after") else None


def _succeeding(old: Column, new: Column) -> Column:
    return replace(new, former=old.former if old.name == new.name else (*old.former, old.name))


def _renamed(columns: tuple[str, ...], names: dict[str, str]) -> tuple[str, ...]:
    return tuple(names.get(each.lower(), each) for each in columns)
