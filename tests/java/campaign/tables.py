"""The tables of a campaign, and random changes to them. Most columns are text, so that a value
under the wrong name would still compile."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from itertools import count, product

_KINDS = ("TEXT", "TEXT", "TEXT NOT NULL", "TEXT DEFAULT 'none'", "INT")
_FIRST = ("red", "blue", "green", "grey", "pink", "gold", "teal", "plum", "rust", "sand")
_SECOND = ("hat", "cup", "pen", "map", "bell", "door", "lamp", "rope", "sail", "tent", "vase")


def camel(name):
    first, *rest = name.split("_")
    return first + "".join(map(str.title, rest))


def pascal(name):
    return name.title().replace("_", "")


@dataclass
class Column:
    name: str
    sql: str


@dataclass
class Table:
    """Its columns are under numbers, which outlive a rename."""

    name: str
    columns: dict[int, Column]
    key: list[int]
    pinned: int
    """Hand-written code uses this column, so it is never dropped."""
    marks: dict[str, int | None] = field(default_factory=dict)
    """Texts that were added by hand, each with the column that it hangs on."""

    @property
    def others(self):
        return [number for number in self.columns if number not in self.key]

    def create(self):
        columns = ", ".join(f"{each.name} {each.sql}" for each in self.columns.values())
        key = ", ".join(self.columns[number].name for number in self.key)
        return f"CREATE TABLE {self.name} ({columns}, PRIMARY KEY ({key}));"


class Changes:
    """Each change is made as a function of a table, so that a merge can repeat both branches'."""

    def __init__(self, random):
        self.random = random
        names = [f"{a}_{b}{n or ''}" for n, a, b in product(range(9), _FIRST, _SECOND)]
        self._names, self._numbers = iter(random.sample(names, len(names))), count()

    def table(self, composite):
        key = {
            next(self._numbers): Column(next(self._names), "INT NOT NULL")
            for _ in range(1 + composite)
        }
        pinned = next(self._numbers)
        columns = key | {pinned: Column(next(self._names), "TEXT")}
        columns |= dict(self.column() for _ in range(4))
        return Table(next(self._names), columns, list(key), pinned)

    def column(self):
        return next(self._numbers), Column(next(self._names), self.random.choice(_KINDS))

    def add(self, number, column):
        place = self.random.randrange(9)

        def change(table):
            items = list(table.columns.items())
            items.insert(place, (number, Column(column.name, column.sql)))
            table.columns = dict(items)

        return change

    def any(self, table, spared):
        """A change other than an addition. It leaves alone, and adds to, what is `spared`."""
        kind = self.random.choice(["drop", "rename", "rename", "reorder", "key", "table"])
        free = [number for number in table.columns if number not in spared]
        number, name, seed = self.random.choice(free), next(self._names), self.random.random()
        spared.add(number)
        if kind == "drop" and number not in (*table.key, table.pinned):
            return lambda table: table.columns.pop(number)
        if kind == "reorder":
            return lambda table: _shuffle(table, seed)
        if kind == "key":
            return lambda table: table.key.reverse()
        if kind == "table" and kind not in spared:
            spared.add(kind)
            return lambda table: setattr(table, "name", name)
        return lambda table: setattr(table.columns[number], "name", name)


def _shuffle(table, seed):
    table.columns = dict(sorted(table.columns.items(), key=lambda item: (item[0] + 1) / seed % 1))


def rename_flags(before, after):
    flags = []
    for old, new in zip(before, after, strict=True):
        flags += [f"{old.name}={new.name}"] * (old.name != new.name)
        flags += (
            f"{new.name}.{old.columns[number].name}={column.name}"
            for number, column in new.columns.items()
            if old.columns.get(number, column).name != column.name
        )
    return [f"--rename={flag}" for flag in flags]


def migrate(database, tables):
    database.unlink(missing_ok=True)
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript("".join(table.create() for table in tables))
