"""The names by which a database's error points to a request's member, beside the member's own."""

import re
from collections.abc import Collection, Iterable, Iterator

from dbjavagenix_tui.codegen.model import Property
from dbjavagenix_tui.schema.model import Engine, Table

# All that SQLite says of a foreign key.
_ANY_KEY = "FOREIGN KEY"


def names_in_errors(
    table: Table, each: Property, engine: Engine, checks: Iterable[str], checked: Collection[str]
) -> list[str]:
    """`checks` are its CHECK constraints. The service itself looks up the `checked` columns."""
    names = (*_of_keys(table, each.column.name, engine, checked), *checks)
    if table.checks and _plain(each.column.name) != _plain(each.name):
        names += (each.column.name,)
    return [name for name in dict.fromkeys(names) if name and _plain(name) != _plain(each.name)]


def _of_keys(table: Table, column: str, engine: Engine, checked: Collection[str]) -> Iterator[str]:
    unique = {each.name: each.columns for each in table.indexes if each.unique}
    unique["PRIMARY"] = table.primary_key
    for name, columns in unique.items():
        if column in columns:
            yield name if engine is Engine.MYSQL else column
    left = [key for key in table.foreign_keys if not set(key.columns) & set(checked)]
    if any(column in key.columns for key in left):
        yield _ANY_KEY if engine is Engine.SQLITE and len(left) == 1 else column


def _plain(name: str) -> str:
    """As FailedFields compares names."""
    return re.sub(r"[\W_]", "", name).lower()
