"""Finds the tables and functions of a query for MySQL or SQLite, without parsing it.

Every name counts as a table if there is one of that name, and as a function if a bracket follows.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise

from dbjavagenix_tui.schema.catalog import Catalog
from dbjavagenix_tui.schema.model import Engine, Schema, Table
from dbjavagenix_tui.schema.mysql.reader import SYSTEM_DATABASES
from dbjavagenix_tui.schema.screening import functions
from dbjavagenix_tui.schema.screening.model import (
    CATALOG_VIEWS,
    refusal,
    unknown_function,
    unknown_table,
)
from dbjavagenix_tui.schema.tokens import OF_ENGINE, find, fold, tokenize, unquoted

# The server would split these into other tokens than we do, at least in some modes.
_CONTROLS = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufeff]"
_UNCLEAR = {
    Engine.MYSQL: re.compile(rf"""{_CONTROLS}|/\*(?:M?!|\+)|\\['"]"""),
    Engine.SQLITE: re.compile(_CONTROLS),
}
_VARIABLES_AND_ESCAPES = ("@", "$", ":", "?", "#", "\\", "[", "{")
_LOCKS = {("for", "update"), ("for", "share"), ("lock", "in"), ("value", "for")}
# MariaDB takes `FROM .name` for a table of the current database.
_BEFORE_A_TABLE = re.compile(r"\W|[^\"'].*?(?<!_)(?:from|join)|from|(?:straight_)?join|table")
_STORED_FUNCTIONS = (
    "SELECT routine_name FROM information_schema.routines "
    "WHERE routine_schema = database() AND routine_type = 'FUNCTION'"
)
_SQLITE_TABLES = (
    "SELECT name FROM pragma_table_list UNION SELECT name FROM pragma_module_list "
    "EXCEPT VALUES ('sqlite_schema'), ('json_each'), ('json_tree')"
)


class TokenQuery:
    def __init__(self, catalog: Catalog, schema: Schema, sql: str, printed: bool) -> None:
        """The server has `printed` a view's query, and so reads it as we do."""
        self._schema, self._sql = schema, sql
        syntax = OF_ENGINE[schema.engine]
        if not printed and (unclear := _UNCLEAR[schema.engine].search(sql)):
            fix = "Write a quote inside a string twice, and leave out special comments."
            raise refusal(f"it holds {unclear[0]!a}.", fix)
        self._found = [each for each in syntax.finditer(sql) if not each["comment"]]
        # Only SQLite takes a string for a name. The blanks stand before and after the query.
        self._tokens = tokens = [*tokenize(syntax.sub(_without_comment, sql), syntax), "", ""]
        self._names = [
            each if each[:1] == "'" and schema.engine is Engine.MYSQL else unquoted(each).casefold()
            for each in tokens
        ]
        for token, following in pairwise(tokens):
            if token.startswith(_VARIABLES_AND_ESCAPES) or (token, following) in _LOCKS:
                raise refusal(f"it holds {token} {unquoted(following)}.")
        self._check_functions(catalog)
        self._check_other_tables(catalog)
        self._mentions = list(self._mentioned())
        self.tables = list(dict.fromkeys(table for _, _, table in self._mentions))

    def without_schemas(self, tables: Collection[Table]) -> str:
        sql = self._sql
        for first, last, table in reversed(self._mentions):
            if table in tables and first != last:
                sql = f"{sql[: self._found[first].start()]} {sql[self._found[last].start() :]}"
        return sql

    def _check_functions(self, catalog: Catalog) -> None:
        tokens, is_mysql = self._tokens, self._schema.engine is Engine.MYSQL
        harmless = functions.MYSQL if is_mysql else functions.SQLITE
        if is_mysql:  # One of the database's own may have the name of a built-in one.
            harmless -= {*map(fold, catalog.names(_STORED_FUNCTIONS))}
        for at, token in enumerate(tokens[:-2]):
            if tokens[at + 1] != "(" or not re.match(r"""[\w"']|[^\x00-\x7f]""", token):
                continue
            end = find(tokens, at + 2, ")")
            names_columns = tokens[at - 1] in ("as", ")") or (
                tokens[end + 1 : end + 2] == ["as"]
                and tokens[end + 2] in ("(", "not", "materialized")
            )
            if tokens[at - 1] == "." or not (token in harmless or names_columns):
                raise unknown_function(unquoted(token))

    def _check_other_tables(self, catalog: Catalog) -> None:
        """Statistics, logs and full-text indexes hold copies of values."""
        names, schema = self._names, self._schema
        if schema.engine is Engine.SQLITE:
            others = {*catalog.names(_SQLITE_TABLES)} - {each.name for each in schema.tables}
            for name in {*map(str.casefold, others)}.intersection(names):
                raise unknown_table(name)
            return
        if schema.default_schema.casefold() in SYSTEM_DATABASES:
            raise unknown_table(schema.default_schema)
        others = {*catalog.names("SHOW DATABASES"), *SYSTEM_DATABASES}
        others -= {schema.default_schema, *(each.schema for each in schema.tables)}
        folded = {*map(str.casefold, others)}
        for place, dot, name in zip(names, self._tokens[1:], names[2:], strict=False):
            is_harmless = place == "information_schema" and name in CATALOG_VIEWS
            if dot == "." and place in folded and not is_harmless:
                raise unknown_table(f"{place}.{name}")

    def _mentioned(self) -> Iterator[tuple[int, int, Table]]:
        """Each table with its first token, which may be its schema, and its last."""
        by_name = defaultdict(list)
        for table in self._schema.tables:
            by_name[table.name.casefold()].append(table)
        for at, name in enumerate(self._names[:-2]):
            is_qualified = self._tokens[at - 1] == "."
            place = self._names[at - 2] if is_qualified else self._schema.default_schema.casefold()
            if is_qualified and name in by_name and _BEFORE_A_TABLE.fullmatch(self._tokens[at - 2]):
                raise unknown_table(f".{name}")
            for table in by_name.get(name, ()):
                if table.schema.casefold() == place:
                    yield at - 2 * is_qualified, at, table


def _without_comment(found: re.Match[str]) -> str:
    return " " if found["comment"] else found[0]
