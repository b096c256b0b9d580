"""The Context of some tables of an opened project."""

from collections.abc import Sequence

from dbjavagenix_tui.codegen.context import Context, build_context
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.workflow.workspace import Workspace


def context_of(workspace: Workspace, schema: Schema, tables: Sequence[Table]) -> Context:
    written = workspace.manifest.tables
    return build_context(
        schema,
        tables,
        workspace.options,
        workspace.recipe,
        workspace.project,
        established=written,
        established_columns={t.id: written[t.id].columns for t in tables if t.id in written},
    )
