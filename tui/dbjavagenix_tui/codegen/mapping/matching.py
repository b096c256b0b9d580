"""Matching the table and column names that users type against those of the database."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from fnmatch import translate
from functools import lru_cache

from dbjavagenix_tui.schema.model import Column, Schema, Table


def match_name(typed: str, names: Iterable[str]) -> str | None:
    """The name itself, or else the only one that differs from it in letter case alone."""
    folded = typed.casefold()
    alike = [name for name in names if name.casefold() == folded]
    if typed in alike:
        return typed
    return alike[0] if len(alike) == 1 else None


def table_by_id(schema: Schema, table_id: str) -> Table | None:
    at = bisect_left(schema.tables, table_id, key=lambda table: table.id)
    return next((table for table in schema.tables[at : at + 1] if table.id == table_id), None)


def find_table(schema: Schema, typed: str) -> Table | None:
    """By its id, which may also name the default schema."""
    if exact := table_by_id(schema, typed):
        return exact
    tables = {f"{table.schema}.{table.name}": table for table in schema.tables}
    tables |= {table.id: table for table in schema.tables}
    found = match_name(typed, tables)
    return None if found is None else tables[found]


def find_column(table: Table, typed: str) -> Column | None:
    found = match_name(typed, (column.name for column in table.columns))
    return next((column for column in table.columns if column.name == found), None)


@lru_cache(maxsize=1024)
def column_matcher(pattern: str) -> Callable[[str, str], bool]:
    """For a key of `[columns]`: it takes a table's id and a column. A dot names the table too."""
    regex = re.compile(translate(pattern), re.IGNORECASE)
    qualified = r"\." in regex.pattern
    return lambda table, column: bool(regex.match(f"{table}.{column}" if qualified else column))
