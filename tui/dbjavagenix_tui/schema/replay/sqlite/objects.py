"""The tables, views, indexes and triggers so far, each as the SQL that makes it.

SQLite parses its whole schema again for each ALTER TABLE, which would make a long history take
minutes. So each statement runs in a database of its own, with only the objects that it can touch.
"""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dbjavagenix_tui.schema.tokens import SQLITE, fold, unquoted

_KINDS = ("table", "view", "index", "trigger")
_OBJECTS = r"""
SELECT type, name, tbl_name, sql, {temporary} FROM {catalog}
WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite\_%' ESCAPE '\'
"""
_ALL = " UNION ALL ".join(
    _OBJECTS.format(temporary=number, catalog=catalog)
    for number, catalog in enumerate(("sqlite_master", "sqlite_temp_master"))
)
_SHADOWS = "SELECT name FROM pragma_table_list WHERE type = 'shadow'"


class Object(NamedTuple):
    kind: str
    name: str
    table: str
    sql: str
    temporary: bool


def words_of(sql: str) -> Iterator[str]:
    """The tokens as written, with a quote before each that was quoted."""
    for found in SQLITE.finditer(sql):
        text = found[0]
        if found["string"] or found["name"]:
            yield '"' + text[1:-1].replace(text[-1] * 2, text[-1])
        elif not found["comment"]:
            yield text


def names_in(words: Iterable[str]) -> set[str]:
    return {fold(unquoted(word)) for word in set(words)}


def create(connection: sqlite3.Connection, objects: Iterable[Object]) -> None:
    for each in sorted(objects, key=lambda each: (_KINDS.index(each.kind), each.name)):
        temporary = each.temporary and each.kind != "index"
        connection.execute(re.sub("^CREATE", "CREATE TEMP", each.sql) if temporary else each.sql)


def objects_in(connection: sqlite3.Connection) -> set[Object]:
    """Without the tables that a virtual table makes for itself."""
    found = set(map(Object._make, connection.execute(_ALL)))
    if not any(each.sql.startswith("CREATE VIRTUAL") for each in found):
        return found
    shadows = {name for (name,) in connection.execute(_SHADOWS)}
    return {each for each in found if each.table not in shadows}


class Objects:
    def __init__(self) -> None:
        self.words: dict[Object, set[str]] = {}
        """Every object, with the names that it may refer to."""
        self.tables = 0
        self._named: dict[str, set[Object]] = defaultdict(set)
        self._mentioning: dict[str, set[Object]] = defaultdict(set)

    def around(self, names: set[str], with_users: bool) -> set[Object]:
        """The objects of these names, perhaps those that refer to them, and all that they need."""
        # A dump creates again the tables that a virtual table makes for itself, such as `x_data`.
        stems = {name.rpartition("_")[0] for name in names}
        found = {each for name in names | stems for each in self._named.get(name, ())}
        for each in list(found) if with_users else ():
            found |= self._mentioning[fold(each.name)]
        waiting = [each for each in found if each.kind != "table"]
        while waiting:
            user = waiting.pop()
            named = self.words[user] if user.kind != "index" else [fold(user.table)]
            needed = {each for name in named for each in self._named.get(name, ())} - found
            found |= needed
            waiting += (each for each in needed if each.kind != "table")
        return found

    def replace(self, old: set[Object], new: set[Object]) -> None:
        for each in old - new:
            self._named[fold(each.name)].remove(each)
            for name in self.words.pop(each):
                self._mentioning[name].remove(each)
            self.tables -= each.kind == "table"
        for each in (each for each in new if each not in self.words):
            self._named[fold(each.name)].add(each)
            self.words[each] = names_in(words_of(each.sql))
            for name in self.words[each]:
                self._mentioning[name].add(each)
            self.tables += each.kind == "table"
