"""A schema as a list of changes, which branches can each add to and a revert can take from.

A change knows a table or a column by its first name, so it still holds after a rename.
"""

import re
from typing import NamedTuple

# Between them, these tables get every kind of generated class. SQLite reads them too, but for ENUM.
ENUM = "ENUM('open', 'paid')"
_FIRST = {
    "basket": f"id INT PRIMARY KEY, title TEXT, state {ENUM}",
    "fruit": "id INT PRIMARY KEY, title TEXT, origin TEXT",
    "basket_line": "basket_id INT NOT NULL, place INT NOT NULL, title TEXT, amount INT, "
    "PRIMARY KEY (basket_id, place), "
    "FOREIGN KEY (basket_id) REFERENCES {basket} ON DELETE CASCADE",
}
_LATER = (
    "id INT PRIMARY KEY, title TEXT, note TEXT, fruit_id INT, "
    "FOREIGN KEY (fruit_id) REFERENCES {fruit}"
)
PARENTS = ("basket", "fruit")
FIXED = ("id", "basket_id", "place", "fruit_id", "title", "state")
"""The columns that are never dropped."""


class Change(NamedTuple):
    kind: str
    """`create`, `add`, `rename` or `drop`."""
    table: str
    column: str = ""
    name: str = ""


START = tuple(Change("create", table) for table in _FIRST)


class Schema:
    def __init__(self, changes):
        self.tables, self.columns, self.statements = {}, {}, []
        for change in changes:
            if statement := self._applied(*change):
                self.statements.append(f"{statement};\n")

    def _applied(self, kind, table, column, name):
        """None for a change to something that the other branch has dropped."""
        if kind == "create":
            keys = {t: f"{now} ({self.columns[t].get('id')})" for t, now in self.tables.items()}
            body = _FIRST.get(table, _LATER).format(**keys)
            self.tables[table] = table
            self.columns[table] = {n: n for n in re.findall(r"(\w+) (?:INT|TEXT|ENUM)", body)}
            return f"CREATE TABLE {table} ({body})"
        if table not in self.tables:
            return None
        alter, columns = f"ALTER TABLE {self.tables[table]}", self.columns[table]
        if kind == "add":
            columns[column] = column
            return f"{alter} ADD {column} TEXT"
        if not column and kind == "drop":
            return f"DROP TABLE {self.tables.pop(table)}"
        if not column:
            self.tables[table] = name
            return f"{alter} RENAME TO {name}"
        if column not in columns:
            return None
        if kind == "drop":
            return f"{alter} DROP COLUMN {columns.pop(column)}"
        was, columns[column] = columns[column], name
        return f"{alter} RENAME COLUMN {was} TO {name}"

    def rename_flags(self, before):
        flags = []
        for table in sorted(self.tables.keys() & before.tables.keys()):
            name, old = self.tables[table], before.columns[table]
            flags += [f"{before.tables[table]}={name}"] * (before.tables[table] != name)
            columns = self.columns[table].items()
            flags += (f"{name}.{old[c]}={now}" for c, now in columns if old.get(c, now) != now)
        return [f"--rename={flag}" for flag in flags]
