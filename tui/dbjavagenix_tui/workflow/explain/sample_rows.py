"""A table's first rows, with secret columns masked."""

from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.schema.rows import Rows
from dbjavagenix_tui.workflow.explain.entities import entity_of
from dbjavagenix_tui.workflow.sources.connection import LoadedSource, no_rows
from dbjavagenix_tui.workflow.workspace import Workspace

MASK = "••••••"


def masked_rows(
    workspace: Workspace | None, loaded: LoadedSource, table: Table, limit: int
) -> Rows:
    """A column that the recipe leaves out is masked too, since nothing says that it is harmless."""
    if loaded.database is None:
        raise no_rows()
    entity = entity_of(workspace, loaded.schema, table)
    harmless = {each.column.name for each in entity.properties if not each.secret} if entity else ()
    found = loaded.database.first_rows(table, limit)
    rows = tuple(
        tuple(
            value if column.name in harmless else MASK
            for column, value in zip(table.columns, row, strict=True)
        )
        for row in found.rows
    )
    return Rows(found.columns, rows, found.truncated)
