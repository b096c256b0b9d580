"""A look at one table's code without a Plan, in a project or without one."""

from collections.abc import Iterator, Mapping

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.context import Context, Entity, build_context
from dbjavagenix_tui.codegen.output.files import list_files
from dbjavagenix_tui.codegen.recipe.file import parse_options
from dbjavagenix_tui.codegen.recipe.model import Recipe, TableOverride
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.workflow.plan.draft import context_for, prepare
from dbjavagenix_tui.workflow.plan.outputs import renderer_for
from dbjavagenix_tui.workflow.recipe.selection import select
from dbjavagenix_tui.workflow.recipe.settings import override_of, with_options, with_override
from dbjavagenix_tui.workflow.recipe.suggestions import NO_ANSWERS
from dbjavagenix_tui.workflow.sources.connection import LoadedSource
from dbjavagenix_tui.workflow.sources.ownership import narrowed
from dbjavagenix_tui.workflow.workspace import Workspace


class Preview(Struct, frozen=True):
    workspace: Workspace | None
    context: Context
    entity: Entity

    @property
    def class_name(self) -> str:
        """As a table's override gives it: what stands for `{name}` in the class-name patterns."""
        before, _, after = self.context.options.class_names.service.partition("{name}")
        return str(self.entity.classes.service).removeprefix(before).removesuffix(after)

    def render(self, layer: Layer) -> Iterator[tuple[str, str]]:
        """The path and the text of each of the table's files in that layer."""
        renderer = renderer_for(self.workspace, self.context)
        for file in list_files(self.context):
            if file.table == self.entity.table.id and file.layer == layer:
                text = renderer.render(file)
                if text.strip():
                    yield file.path, text


def with_choices(
    workspace: Workspace, options: Mapping[str, object], class_names: Mapping[str, str]
) -> Workspace:
    """Sets options, and class names by table id. Tables keep their other overrides."""
    for table, name in class_names.items():
        override = structs.replace(override_of(workspace.recipe, table), class_name=name)
        workspace = with_override(workspace, table, override)
    return with_options(workspace, options)


def preview(
    workspace: Workspace | None,
    schema: Schema,
    table: Table,
    options: Mapping[str, object],
    class_names: Mapping[str, str],
    loaded: LoadedSource | None = None,
) -> Preview:
    """The table as it would be generated on joining the saved selection, with these choices."""
    if workspace is None:
        overrides = {name: TableOverride(class_name=value) for name, value in class_names.items()}
        recipe = Recipe(table=overrides)
        context = build_context(schema, [table], parse_options(options), recipe, None)
    elif loaded:
        workspace = with_choices(workspace, options, class_names)
        selection = select(narrowed(workspace, loaded), schema, [table.id])
        context = prepare(workspace, loaded, selection.tables, NO_ANSWERS).context
    else:
        workspace = with_choices(workspace, options, class_names)
        context = context_for(workspace, schema, select(workspace, schema, [table.id]).tables)
    for entity in context.entities:
        if entity.table.id == table.id:
            return Preview(workspace, context, entity)
    reasons = (each.reason for each in context.skipped if each.name == table.id)
    raise UserError(f"No code is generated for {table.id}", f"{'; '.join(reasons)}.")
