"""Rewrites a query so that it reads null from the columns that it must not see.

A WITH query takes the name of each table that has such columns. So the database itself carries
the nulls through `*`, aliases, expressions, whole rows, conditions and error messages.
"""

from collections.abc import Collection

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema import tokens
from dbjavagenix_tui.schema.catalog import Catalog
from dbjavagenix_tui.schema.model import Column, Engine, Schema, Table, TableKind
from dbjavagenix_tui.schema.screening.by_tokens import TokenQuery
from dbjavagenix_tui.schema.screening.model import Hidden, Query, Screened, refusal


def screen(catalog: Catalog, schema: Schema, sql: str, hidden: Hidden) -> Screened:
    query = _read(catalog, schema, sql)
    _check_views(catalog, schema, query.tables, set())
    secrets = {table: names for table in query.tables if (names := hidden(table))}
    for table in secrets:
        for other in query.tables:
            if other != table and other.name.casefold() == table.name.casefold():
                cause = f"{table.id} has secrets, and its name is that of {other.id}."
                raise refusal(cause, "Read the two in separate queries.")
    sql = query.without_schemas(secrets)
    if secrets:
        stand_ins = (_stand_in(schema.engine, *each) for each in secrets.items())
        sql = _with_queries(schema, sql, ", ".join(stand_ins))
    return Screened(sql, tuple(f"{t.id}.{name}" for t, names in secrets.items() for name in names))


def _read(catalog: Catalog, schema: Schema, sql: str, printed: bool = False) -> Query:
    if schema.engine is not Engine.POSTGRESQL:
        return TokenQuery(catalog, schema, sql, printed)
    # Imported here, as it loads PostgreSQL's parser.
    from dbjavagenix_tui.schema.screening.postgresql import PostgresqlQuery

    return PostgresqlQuery(catalog, schema, sql)


def _check_views(catalog: Catalog, schema: Schema, tables: list[Table], seen: set[str]) -> None:
    """To read a view is to run its query."""
    for view in tables:
        if view.kind is TableKind.VIEW and view.id not in seen:
            seen.add(view.id)
            if not view.definition:
                cause = f"this user may not see what the view {view.id} selects."
                raise refusal(cause, "Query its tables, or grant SHOW VIEW.")
            try:
                inner = _read(catalog, schema, view.definition, printed=True)
            except UserError as error:
                raise refusal(f"in the view {view.id}, {error.cause}", error.fix) from error
            _check_views(catalog, schema, inner.tables, seen)


def _stand_in(engine: Engine, table: Table, hidden: Collection[str]) -> str:
    mark = "`" if engine is Engine.MYSQL else '"'

    def quoted(name: str) -> str:
        return mark + name.replace(mark, mark * 2) + mark

    def selected(column: Column) -> str:
        if column.name not in hidden:
            return quoted(column.name)
        # A domain may forbid null.
        is_typed = engine is Engine.POSTGRESQL and not column.type.domain
        return f"NULL{f'::{column.type.raw}' * is_typed} AS {quoted(column.name)}"

    # Otherwise PostgreSQL would copy a table that is named twice, and use none of its indexes.
    inlined = "NOT MATERIALIZED " * (engine is not Engine.MYSQL)
    name, columns = quoted(table.name), ", ".join(map(selected, table.columns))
    return f"{name} AS {inlined}(SELECT {columns} FROM {quoted(table.schema)}.{name})"


def _with_queries(schema: Schema, sql: str, queries: str) -> str:
    found = [each for each in tokens.OF_ENGINE[schema.engine].finditer(sql) if not each["comment"]]
    words = [tokens.fold(each[0]) for each in found]
    # From some of these, MariaDB would read the table and not its stand-in.
    if schema.mariadb and ("with", "(") in zip(words[1:], words, strict=False):
        raise refusal("it has a WITH in a subquery.", "Move that to the start of the query.")
    if words[0] != "with":
        return f"WITH {queries} {sql}"
    end = found[words[1:2] == ["recursive"]].end()
    return f"{sql[:end]} {queries}, {sql[end:]}"
