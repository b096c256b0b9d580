"""The Java names and types of single tables, for a face to show."""

from collections.abc import Sequence

from msgspec import structs

from dbjavagenix_tui.codegen.context import build_context
from dbjavagenix_tui.codegen.flavors.registry import UNIVERSAL
from dbjavagenix_tui.codegen.model import Context, Entity
from dbjavagenix_tui.codegen.output.files import list_files
from dbjavagenix_tui.codegen.recipe.model import Options, Recipe
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.workflow.explain.layer_names import role_name
from dbjavagenix_tui.workflow.recipe.mapping import context_of
from dbjavagenix_tui.workflow.workspace import Workspace, with_recipe


def describe(workspace: Workspace | None, schema: Schema, tables: Sequence[Table]) -> Context:
    """The Java names and types of any tables, those that JPA would skip too. Needs no project."""
    if workspace is None:
        return build_context(schema, tables, Options(), Recipe(), None)
    context = context_of(workspace, schema, tables)
    if not context.skipped:
        return context
    options = {**workspace.recipe.options, "flavor": UNIVERSAL.value}
    lenient = with_recipe(workspace, structs.replace(workspace.recipe, options=options))
    return context_of(lenient, schema, tables)


def entity_of(workspace: Workspace | None, schema: Schema, table: Table) -> Entity | None:
    """None for a table of which no class can be made."""
    return next(iter(describe(workspace, schema, [table]).entities), None)


def file_names(context: Context) -> list[tuple[str, str]]:
    """The kind and the class or path of each file of its tables. Raises for a bad path."""
    flavors = {each.table.id: each.flavor for each in context.entities}
    return [
        (role_name(f.role, flavors[f.table]) if f.role else f.layer, f.class_name or f.path)
        for f in list_files(context)
        if f.table
    ]
