"""Reads the body of a routine: its PL/pgSQL as the parser's JSON, and whether it holds DDL."""

import re
from collections.abc import Iterator
from typing import Any

import postgast
from postgast import pg_query_pb2 as pg

from dbjavagenix_tui.schema.replay.log import shapes_tables
from dbjavagenix_tui.schema.replay.postgresql import trees
from dbjavagenix_tui.schema.replay.postgresql.state import Database, Function

Json = Any
# Functions of extensions that change a table.
CHANGING = re.compile("(?:add|drop)geometry(?:column|table)|create_hypertable|create_parent")


def has_ddl(database: Database, text: str, seen: frozenset[str] = frozenset()) -> bool:
    """In itself, or in a function that it calls."""
    names = set(re.findall(r"(\w+)\"?\s*\(", text.lower())) - seen
    if shapes_tables(text) or any(map(CHANGING.fullmatch, names)):
        return True
    spaces = (database.temporary, *database.spaces.values())
    called = [each.source for s in spaces for name in names for each in s.functions.get(name, ())]
    return bool(called) and has_ddl(database, " ".join(called), seen | names)


def parsed(source: str, function: Function | None) -> Json:
    try:
        if function:
            sql = trees.statement_sql(pg.Node(create_function_stmt=function.statement))
        else:
            sql = "DO '" + source.replace("'", "''") + "'"
        return postgast.parse_plpgsql(sql)[0]["PLpgSQL_function"]
    except (postgast.PgQueryError, ValueError):
        return None


def sql_of(expression: Json) -> str:
    return str(expression["PLpgSQL_expr"]["query"])


def names_of(target: Json) -> list[str]:
    return list(within(target, "name")) or list(within(target, "refname"))


def within(tree: Json, key: str) -> Iterator[Json]:
    """Each value under that key, at any depth."""
    if isinstance(tree, dict):
        if key in tree:
            yield tree[key]
        tree = list(tree.values())
    for each in tree if isinstance(tree, list | tuple) else ():
        yield from within(each, key)
