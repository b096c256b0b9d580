"""The database as another client sees it: reads rows, and makes valid ones with their parents."""

import sqlite3
from collections import Counter
from contextlib import contextmanager
from datetime import date, time
from decimal import Decimal
from uuid import UUID

import psycopg
import pymysql

from tests.databases import dialect

DRIVER_ERRORS = (sqlite3.Error, psycopg.Error, pymysql.Error)

_FOREIGN_KEYS = {
    "mysql": ("SET foreign_key_checks = 0", "SET foreign_key_checks = 1"),
    "postgresql": ("SET session_replication_role = replica", "RESET session_replication_role"),
    "sqlite": ("PRAGMA foreign_keys = OFF", "PRAGMA foreign_keys = ON"),
}


class Store:
    def __init__(self, database, resources):
        self.dialect = dialect(database.engine)
        self._resources = resources
        self._connection = database.connect()
        self._made = Counter()
        self._shared_parents = {}
        self._run(_FOREIGN_KEYS[self.dialect][1])

    def close(self):
        self._connection.close()

    def rows(self, resource, order=()):
        """The visible rows; `order` holds pairs of a field and `asc` or `desc`."""
        if not resource.table.populated:
            return []
        fields = resource.fields
        selected = ", ".join(map(self._selected, fields)) or "1"
        sql = f"SELECT {selected} FROM {self._table(resource)} t"
        sql += f" WHERE {self._is_visible(resource, 't')}"
        if order:
            sql += " ORDER BY " + ", ".join(f"t.{self._quote(f.column.name)} {d}" for f, d in order)
        return [
            {
                field.column.name: None if value is None else field.kind.read(value)
                for field, value in zip(fields, values, strict=False)
            }
            for values in self._run(sql)
        ]

    def _is_visible(self, resource, alias):
        """SQL: the row is not marked as deleted, nor hidden with the owner of its only list."""
        conditions = ["1 = 1"]
        if resource.live:
            column, live = resource.live
            test = "IS NULL" if live == "null" else f"= '{live}'"
            conditions.append(f"{alias}.{self._quote(column)} {test}")
        lists = [
            (owner, each)
            for owner in self._resources.values()
            for each in (*owner.related("children"), *owner.related("links"))
            if (each.through or each.target) == resource.table.id
        ]
        for owner, relation in lists if len(lists) == 1 else ():
            joined = " AND ".join(
                f"{alias}.{self._quote(own)} = {alias}_o.{self._quote(other)}"
                for own, other in resource.referred(relation.columns, owner)
            )
            conditions.append(
                f"NOT EXISTS (SELECT 1 FROM {self._table(owner)} {alias}_o"
                f" WHERE {joined} AND NOT ({self._is_visible(owner, alias + '_o')}))"
            )
        return " AND ".join(conditions)

    def values(self, resource, _above=()):
        """A new value for each writable column. The parents that they refer to are inserted."""
        self._made[resource.table.id] += 1
        count = self._made[resource.table.id]
        row = {
            field.column.name: (field.owned or field.kind.make)(7 * count + position)
            for position, field in enumerate(resource.fields)
            if field.writable or field.owned
        }
        above = (*_above, resource.table.id)
        for key in resource.table.foreign_keys:
            if parent := self._parent(resource, key, count, above):
                row |= {c: parent[t] for c, t in zip(key.columns, key.target_columns, strict=True)}
        return row

    def seed(self, resource, **fixed):
        """Inserts a new valid row by SQL and returns it as stored."""
        return self.insert(resource, self.values(resource) | fixed)

    def insert(self, resource, row):
        before = self.rows(resource)
        names, marks = ", ".join(map(self._quote, row)), ", ".join(["%s"] * len(row))
        empty = not row and self.dialect != "mysql"
        forced = "OVERRIDING SYSTEM VALUE" if self.dialect == "postgresql" else ""
        values = "DEFAULT VALUES" if empty else f"({names}) {forced} VALUES ({marks})"
        self._run(f"INSERT INTO {self._table(resource)} {values}", row.values())
        [added] = without(self.rows(resource), before)
        return added

    def change(self, resource, row, **values):
        assigned = ", ".join(f"{self._quote(name)} = %s" for name in values)
        sql = f"UPDATE {self._table(resource)} SET {assigned} WHERE {self._by_key(resource)}"
        self._run(sql, (*values.values(), *resource.key_of(row)))

    def count(self, resource):
        """With the rows that are marked as deleted."""
        return self._run(f"SELECT COUNT(*) FROM {self._table(resource)}")[0][0]

    def _by_key(self, resource):
        return " AND ".join(f"{self._quote(field.column.name)} = %s" for field in resource.key)

    def can_delete(self, resource, row):
        """Whether the row's children allow it; nothing is deleted."""
        where = self._by_key(resource)
        self._run("BEGIN")
        try:
            self._run(f"DELETE FROM {self._table(resource)} WHERE {where}", resource.key_of(row))
            if self.dialect == "postgresql":
                self._run("SET CONSTRAINTS ALL IMMEDIATE")
        except DRIVER_ERRORS:
            return False
        finally:
            self._run("ROLLBACK")
        return True

    def _parent(self, resource, key, count, above):
        target = self._resources[key.target]
        # Where a parent may have only one such child, each child gets a parent of its own.
        exclusive = any(set(key.columns) & set(unique) for unique in resource.unique_columns)
        shared = (key.target, count % 2)
        if not exclusive and shared in self._shared_parents:
            return self._shared_parents[shared]
        if above.count(key.target) > 1:
            return None
        values = self.values(target, above)
        with self._unchecked_in_cycle(target, (*above, key.target)):
            parent = self.insert(target, values)
        if not exclusive:
            self._shared_parents[shared] = parent
        return parent

    @contextmanager
    def _unchecked_in_cycle(self, resource, above):
        """A cycle of foreign keys ends in a row that refers to nothing, which no check is about."""
        off, on = _FOREIGN_KEYS[self.dialect]
        if any(above.count(key.target) > 1 for key in resource.table.foreign_keys):
            self._run(off)
        try:
            yield
        finally:
            self._run(on)

    def _selected(self, field):
        cast = field.kind.cast if self.dialect == "postgresql" else ""
        return self._quote(field.column.name) + (cast and f"::{cast}")

    def _table(self, resource):
        table = resource.table
        parts = [table.name] if table.id == table.name else [table.schema, table.name]
        return ".".join(map(self._quote, parts))

    def _quote(self, name):
        mark = "`" if self.dialect == "mysql" else '"'
        name = name if self.dialect == "sqlite" else name.replace("%", "%%")
        return mark + name.replace(mark, mark * 2) + mark

    def _run(self, sql, values=()):
        cursor = self._connection.cursor()
        sql = sql.replace("%s", "?") if self.dialect == "sqlite" else sql
        cursor.execute(sql, [_for_driver(value) for value in values])
        return cursor.fetchall() if cursor.description else []


def without(rows, others):
    """The rows that are left when each of the others has cancelled one equal to it."""
    left = list(rows)
    for other in others:
        if other in left:
            left.remove(other)
    return left


def _for_driver(value):
    if isinstance(value, list):
        elements = (str(element).replace("\\", "\\\\").replace('"', '\\"') for element in value)
        return "{" + ",".join(f'"{element}"' for element in elements) + "}"
    if isinstance(value, date | time):
        return str(value).replace(".123000", ".123")  # As SQLite's own functions write it.
    return str(value) if isinstance(value, Decimal | UUID) else value
