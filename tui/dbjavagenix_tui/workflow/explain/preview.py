"""A look at one table's code without a Plan, in a project or without one."""

from collections.abc import Iterator

from msgspec import Struct

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.context import build_context
from dbjavagenix_tui.codegen.model import Context, Entity
from dbjavagenix_tui.codegen.output.files import list_files
from dbjavagenix_tui.codegen.recipe.file import parse_options
from dbjavagenix_tui.codegen.recipe.model import Recipe, TableOverride
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.workflow.plan.rendering import renderer_for
from dbjavagenix_tui.workflow.recipe.resolve import resolve
from dbjavagenix_tui.workflow.request import Request
from dbjavagenix_tui.workflow.run import build
from dbjavagenix_tui.workflow.sources.connection import LoadedSource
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


def preview(
    workspace: Workspace | None,
    loaded: LoadedSource,
    table: Table,
    options: dict[str, object],
    class_names: dict[str, str],
) -> Preview:
    """The table as a run for it would generate it, with these choices."""
    if workspace is None:
        overrides = {name: TableOverride(class_name=value) for name, value in class_names.items()}
        recipe = Recipe(table=overrides)
        context = build_context(loaded.schema, [table], parse_options(options), recipe, None)
    else:
        request = Request(tables=(table.id,), options=options, class_names=class_names)
        context = build(resolve(workspace, loaded, request))
    for entity in context.entities:
        if entity.table.id == table.id:
            return Preview(workspace, context, entity)
    reasons = (each.reason for each in context.skipped if each.name == table.id)
    raise UserError(f"No code is generated for {table.id}", f"{'; '.join(reasons)}.")
