"""What each engine's reader tells of a query."""

from collections.abc import Callable, Collection
from typing import NamedTuple, Protocol

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Table

ONE_QUERY = "Only one query can run here (SELECT, WITH or VALUES), and it cannot write."
# These views of information_schema describe tables, and hold none of their values.
_CATALOG_VIEWS_NAMES = """
    check_constraints columns constraint_column_usage key_column_usage referential_constraints
    schemata statistics table_constraints tables views
"""
CATALOG_VIEWS = frozenset(_CATALOG_VIEWS_NAMES.split())

Hidden = Callable[[Table], Collection[str]]
"""A table's columns that are to be hidden."""


class Screened(NamedTuple):
    sql: str
    hidden: tuple[str, ...]
    """As `table.column`."""


class Query(Protocol):
    """Making one raises for a function or a table that is not known to be harmless."""

    tables: list[Table]
    """All that it may read."""

    def without_schemas(self, tables: Collection[Table]) -> str:
        """Its text, in which these tables go by their bare names."""


def refusal(cause: str, fix: str = ONE_QUERY) -> UserError:
    return UserError("The query is refused", cause, fix)


def unknown_function(name: str) -> UserError:
    fix = "A query may call only built-in functions that compute a value, and it cannot write."
    return refusal(f"{name} is not known to be harmless.", fix)


def unknown_table(name: str) -> UserError:
    fix = "Query the tables and views that are listed, or information_schema's tables and columns."
    return refusal(f"it is not known which values of {name} are secrets.", fix)
