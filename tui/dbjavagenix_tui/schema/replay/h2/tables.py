"""The parts of CREATE TABLE and ALTER TABLE. Columns are set here, and keys go through SQL."""

from collections.abc import Callable
from dataclasses import replace

from dbjavagenix_tui.schema.replay.h2.catalog import INDEX_MARK, Catalog
from dbjavagenix_tui.schema.replay.h2.names import quoted
from dbjavagenix_tui.schema.replay.h2.types import read_type
from dbjavagenix_tui.schema.replay.log import RefusedError, UnclearError
from dbjavagenix_tui.schema.replay.model import listed
from dbjavagenix_tui.schema.replay.mysql.cursor import Cursor, Kind, written
from dbjavagenix_tui.schema.replay.postgresql import trees
from dbjavagenix_tui.schema.replay.postgresql.keys import PRIMARY
from dbjavagenix_tui.schema.replay.postgresql.state import Column, Default, Table
from dbjavagenix_tui.schema.replay.questions import literal

_KEYS = ("constraint", "primary key", "unique", "foreign key", "check", "key", "fulltext key")
_AFTER_A_VALUE = listed(
    "not, null, on, comment, constraint, primary, unique, references, check, auto_increment, "
    "generated, default, null_to_default, sequence, selectivity, collate, first, before, after"
)
_IDLE = listed(
    "visible, invisible, null_to_default, default on null, stored, virtual, hash, binary, "
    "not deferrable, deferrable, nocheck"
)
_IDLE_WITH_A_WORD = ("selectivity", "sequence", "collate", "character set", "charset", "using")
_ACTIONS = ("cascade", "restrict", "no action", "set null", "set default")


class Alteration:
    def __init__(self, catalog: Catalog, table: Table) -> None:
        self._catalog, self._names, self._table = catalog, catalog.names, table
        self._keys: list[str] = []
        self._indexes: list[tuple[str, str]] = []

    def finish(self) -> None:
        """Keys come last, since one may name a column that is defined after it."""
        if self._keys:
            self._alter(", ".join(f"ADD {each}" for each in self._keys))
        for name, columns in self._indexes:
            self.add_index(name, columns, unique=False)

    def _alter(self, clause: str) -> None:
        self._catalog.replay.run(f"ALTER TABLE {self._table} {clause}")

    def add_index(self, name: str, columns: str, unique: bool) -> None:
        taken = self._table.space.relations
        while name in taken:
            name = name[:55] + INDEX_MARK if len(name.encode()) > 60 else name + INDEX_MARK
        named = quoted(name) if name else ""
        self._catalog.replay.run(
            f"CREATE {'UNIQUE' * unique} INDEX {named} ON {self._table} {columns}"
        )

    def add(self, item: Cursor) -> Column | None:
        """A column, which is returned, or a key."""
        is_index = item.at("index") and "(" in (item.peek(1).word, item.peek(2).word)
        if item.at(*_KEYS) or (is_index and item.peek(3).kind is not Kind.NUMBER):
            self._key(item, "")
            item.rest()
            return None
        column = Column(self._names.read(item), None)
        if self._table.find(column.name):
            raise RefusedError(f"{self._table.name} has a column {column.name} already")
        self._table.columns.append(column)
        self.define(item, column)
        return column

    def define(self, cursor: Cursor, column: Column) -> None:
        if cursor.at("identity", "serial", "bigserial"):
            column.identity = "d"
        is_key = cursor.at("identity") and self._catalog.mode in ("legacy", "hsqldb")
        self._set_type(cursor, column)
        while cursor.more and not cursor.at("first", "before", "after"):
            if cursor.take(*_IDLE_WITH_A_WORD):
                self._names.dotted(cursor) if cursor.peek().kind is Kind.NAME else cursor.next()
            elif cursor.at("constraint", "primary key", "unique", "references", "check"):
                self._key(cursor, f"({quoted(column.name)})")
            elif not cursor.take(*_IDLE):
                self._attribute(cursor, column)
        column.not_null |= bool(column.identity)
        if is_key and not any(PRIMARY in each for each in self._keys):
            self._keys.append(f"{PRIMARY} ({quoted(column.name)})")

    def _set_type(self, cursor: Cursor, column: Column) -> None:
        start = cursor.position
        if domain := self._catalog.domains.get(self._names.dotted(cursor)[-1]):
            column.type, column.default = domain.type, column.default or domain.default
            return
        cursor.position = start
        column.type = self._catalog.type(read_type(cursor, self._catalog.mode))

    def _attribute(self, cursor: Cursor, column: Column) -> None:
        if word := cursor.take("not null", "null"):
            column.not_null = word == "not null"
        elif cursor.take("default"):
            value = _value(cursor)
            column.default = None if value.upper() == "NULL" else Default((value,))
        elif cursor.take("on update"):
            _value(cursor)
            self._catalog.updated.add(column)
        elif cursor.take("comment is", "comment"):
            column.comment = cursor.string()
        elif word := cursor.take(
            "auto_increment", "identity", "generated always as identity", "generated by default"
        ):
            cursor.take("on null")
            cursor.take("as identity")
            column.identity = "a" if "always" in word else "d"
            if cursor.at("("):
                cursor.group()
        else:
            cursor.expect("as", "generated always as")
            _value(cursor)
            column.computed_from = []

    def _key(self, cursor: Cursor, columns: str) -> None:
        """`columns` is empty unless the key stands in a column's definition."""
        name, optional = "", ""
        if cursor.take("constraint") and not cursor.at(*_KEYS):
            optional, name = cursor.take("if not exists"), self._names.dotted(cursor, False)[-1]
            if cursor.at("not null", "null"):
                return
        if cursor.take("check"):
            key = self._check(cursor, columns)
        elif cursor.take("foreign key") or cursor.at("references"):
            key = f"FOREIGN KEY {columns or self._names.listed(cursor)} {self._reference(cursor)}"
        else:
            key = cursor.expect("primary key", "unique", "key", "index", "fulltext key").upper()
            cursor.take("nulls distinct", "nulls not distinct", "nulls all distinct", "hash")
            if not columns:
                cursor.take("key", "index")
                own = "" if cursor.at("(", "using") else self._names.read(cursor, whole=False)
                cursor.until("(")
                name, columns = name or own, self._names.listed(cursor)
            if key not in (PRIMARY, "UNIQUE"):
                self._indexes.append((name, columns))
                return
            key += columns
        if not (optional and self._table.constraint(name)):
            self._keys.append(self._named(name) + key)

    def _named(self, name: str) -> str:
        """In H2, a key may have the name of a table or of an index."""
        if name in self._table.space.relations and not self._table.constraint(name):
            name += INDEX_MARK
        return f"CONSTRAINT {quoted(name)} " if name else ""

    def _check(self, cursor: Cursor, columns: str) -> str:
        tokens = (cursor.group() if cursor.at("(") else cursor.until("nocheck")).tokens
        condition = self._names.sql(tokens)
        try:
            trees.parse(f"SELECT 1 WHERE ({condition})")
        except UnclearError:  # Only H2 can read it, so it gives no validation.
            condition = f"h2({literal(written(tokens))})"
        return f"CHECK ({condition})"

    def _reference(self, cursor: Cursor) -> str:
        cursor.until("references")
        cursor.expect("references")
        target = str(self._table) if cursor.at("(") else quoted(*self._names.dotted(cursor)[-2:])
        sql = f"REFERENCES {target} {self._names.listed(cursor) if cursor.at('(') else ''}"
        while cursor.peek(2).word in ("cascade", "restrict", "no", "set") and cursor.take("on"):
            event, action = cursor.expect("delete", "update"), cursor.expect(*_ACTIONS)
            sql += " ON DELETE CASCADE" * ((event, action) == ("delete", "cascade"))
        return sql

    def read(self, cursor: Cursor) -> None:
        """What follows the table's name in ALTER TABLE."""
        verbs: dict[str, Callable[[Cursor], object]] = {
            "add": self._add,
            "drop": self._drop,
            "alter": self._alter_column,
            "modify": self._modify,
            "change": self._change,
            "rename": self._rename,
            "comment": self._comment,
            **dict.fromkeys(("set", "engine", "auto_increment", "convert"), Cursor.rest),
        }
        verbs[cursor.expect(*verbs)](cursor)
        cursor.finish()
        self.finish()

    def _comment(self, cursor: Cursor) -> None:
        cursor.take("=")
        self._table.comment = cursor.string()

    def _add(self, cursor: Cursor) -> None:
        cursor.take("column")
        if cursor.take("if not exists") and self._table.find(self._names.kept(cursor.peek())):
            cursor.rest()
            return
        added: list[Column] = []
        for item in cursor.group().items() if cursor.at("(") else [cursor]:
            added += filter(None, [self.add(item)])
            if item is not cursor:
                item.finish()
        self._place(cursor, added)

    def _place(self, cursor: Cursor, columns: list[Column]) -> None:
        if word := cursor.take("first", "before", "after"):
            others = [each for each in self._table.columns if each not in columns]
            near = [] if word == "first" else [self._table.column(self._names.read(cursor))]
            at = sum(others.index(each) + (word == "after") for each in near if each in others)
            self._table.columns = [*others[:at], *columns, *others[at:]]

    def _drop(self, cursor: Cursor) -> None:
        if cursor.take("primary key"):
            if not (keys := [each for each in self._table.indexes if each.constraint == PRIMARY]):
                raise RefusedError(f"{self._table.name} has no primary key")
            self._alter(f"DROP CONSTRAINT {quoted(keys[0].name)}")
            return
        kind = cursor.take("constraint", "foreign key", "index", "key", "column")
        optional = cursor.take("if exists")
        if kind in ("column", ""):
            for item in (cursor.group() if cursor.at("(") else cursor).items():
                self._alter(f"DROP COLUMN {optional} {quoted(self._names.read(item))}")
                item.take("cascade", "restrict")
                item.finish()
            return
        name = self._kept_name(self._names.dotted(cursor, False)[-1])
        optional = optional or cursor.take("if exists")
        cursor.take("cascade", "restrict")
        if kind in ("index", "key") and not self._table.constraint(name):
            self._catalog.replay.run(
                f"DROP INDEX {optional} {quoted(self._table.space.name, name)}"
            )
        else:
            self._alter(f"DROP CONSTRAINT {optional} {quoted(name)}")

    def _kept_name(self, name: str) -> str:
        return name + INDEX_MARK if self._table.constraint(name + INDEX_MARK) else name

    def _rename(self, cursor: Cursor) -> None:
        kind = cursor.take("column", "constraint")
        old = quoted(self._kept_name(self._names.dotted(cursor, False)[-1])) if kind else ""
        cursor.take("to")
        self._alter(f"RENAME {kind} {old} TO {quoted(self._names.dotted(cursor)[-1])}")

    def _alter_column(self, cursor: Cursor) -> None:
        cursor.take("column")
        optional, name = cursor.take("if exists"), self._names.read(cursor)
        if optional and not self._table.find(name):
            cursor.rest()
            return
        column = self._table.column(name)
        if cursor.take("rename to"):
            self._alter(f"RENAME {quoted(name)} TO {quoted(self._names.read(cursor))}")
        elif cursor.take("set data type", "type"):
            self._set_type(cursor, column)
            cursor.rest()
        elif cursor.take("drop"):
            self._clear(cursor, column)
        elif word := cursor.take("set generated always", "set generated by default"):
            column.identity, column.not_null = "a" if "always" in word else "d", True
            cursor.rest()
        elif cursor.at("set not", "set null", "set default", "set on") and cursor.take("set"):
            if not cursor.take("default on null"):
                self._attribute(cursor, column)
        elif cursor.take("set", "restart", "selectivity"):
            cursor.rest()
        else:
            self._redefine(cursor, column, keeps_not_null=True)

    def _clear(self, cursor: Cursor, column: Column) -> None:
        word = cursor.expect(
            "not null", "default on null", "default", "identity", "expression", "on"
        )
        cursor.rest()
        if word == "on":
            self._catalog.updated.discard(column)
        blank = Column("", None)
        fields = {"not null": "not_null", "expression": "computed_from"}
        if hasattr(blank, field := fields.get(word, word)):
            setattr(column, field, getattr(blank, field))

    def _modify(self, cursor: Cursor) -> None:
        cursor.take("column")
        inner = cursor.group() if cursor.at("(") else cursor
        column = self._table.column(self._names.read(inner))
        if inner.at("not null", "null"):
            self._attribute(inner, column)
        else:
            self._redefine(inner, column, keeps_not_null=self._catalog.mode == "oracle")

    def _change(self, cursor: Cursor) -> None:
        """H2 takes the new name, and passes over the definition."""
        cursor.take("column")
        old, new = self._names.read(cursor), self._names.read(cursor)
        if old != new:
            self._alter(f"RENAME {quoted(old)} TO {quoted(new)}")
        cursor.rest()

    def _redefine(self, cursor: Cursor, column: Column, keeps_not_null: bool) -> None:
        is_key = any(e.constraint == PRIMARY and column in e.columns for e in self._table.indexes)
        old = replace(column)
        column.default, column.computed_from, column.identity = None, None, ""
        column.not_null, column.comment = old.not_null and keeps_not_null, ""
        self._catalog.updated.discard(column)
        self.define(cursor, column)
        column.not_null |= is_key
        self._place(cursor, [column])


def _value(cursor: Cursor) -> str:
    """An expression, up to the next part of the column's definition."""
    start = cursor.position
    cursor.group() if cursor.at("(") else cursor.next()
    cursor.until(*_AFTER_A_VALUE, "stored", "virtual")
    return written(cursor.tokens[start : cursor.position])
