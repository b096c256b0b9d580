"""A table's first rows, or a query's, without the values of secret columns."""

from functools import partial

from dbjavagenix_tui.schema.database import Database
from dbjavagenix_tui.schema.model import Engine, Schema, Table
from dbjavagenix_tui.schema.rows import Rows
from dbjavagenix_tui.workflow.explain.entities import entity_of
from dbjavagenix_tui.workflow.sources.connection import LoadedSource, no_rows
from dbjavagenix_tui.workflow.workspace import Workspace

MASK = "••••••"


def _hidden_columns(workspace: Workspace | None, schema: Schema, table: Table) -> list[str]:
    """One that the recipe leaves out is hidden too, since nothing says that it is harmless."""
    entity = entity_of(workspace, schema, table)
    harmless = {each.column.name for each in entity.properties if not each.secret} if entity else ()
    return [each.name for each in table.columns if each.name not in harmless]


def masked_rows(
    workspace: Workspace | None, loaded: LoadedSource, table: Table, limit: int
) -> Rows:
    if loaded.database is None:
        raise no_rows()
    hidden = _hidden_columns(workspace, loaded.schema, table)
    found = loaded.database.first_rows(table, limit)
    rows = tuple(
        tuple(
            MASK if column.name in hidden else value
            for column, value in zip(table.columns, row, strict=True)
        )
        for row in found.rows
    )
    return Rows(found.columns, rows, found.truncated)


def harmless_query(
    workspace: Workspace | None, database: Database, sql: str, limit: int
) -> tuple[Rows, tuple[str, ...]]:
    """Also returns the columns that it has read as null."""
    own, wanted = database.address.database, []
    if database.address.engine is Engine.MYSQL:  # Its other databases are read only if named.
        wanted = [each for each in database.databases() if each == own or each in sql]
    schema = database.read_schema(wanted, allow_empty=True)
    screened = database.screen(schema, sql, partial(_hidden_columns, workspace, schema))
    return database.query(screened.sql, limit), screened.hidden
