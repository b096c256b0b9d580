"""Changes one choice, such as a module, a layer or a column, and keeps the user's others."""

from msgspec import structs

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.options import with_needed_layers
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, TableOverride
from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.workflow.recipe.settings import override_of, with_options, with_override
from dbjavagenix_tui.workflow.workspace import Workspace, open_workspace, with_recipe


def with_modules(workspace: Workspace, module: str, target: str) -> Workspace:
    """The same project, for another application or with another module to write to."""
    fresh = open_workspace(workspace.root, module, target)
    same = fresh.project.target == fresh.project.module
    recipe = structs.replace(
        workspace.recipe,
        module=fresh.recipe.module,
        target_module="" if same else fresh.recipe.target_module,
    )
    return with_recipe(fresh, recipe)


def with_layer(workspace: Workspace, layer: Layer, wanted: bool) -> Workspace:
    """A layer brings those that it needs, and takes with it those that need it."""
    flavor = workspace.options.flavor
    present = with_needed_layers(workspace.options.layers, flavor)
    kept = [each for each in present if layer not in with_needed_layers([each], flavor)]
    layers = with_needed_layers([*present, layer], flavor) if wanted else kept
    return with_options(workspace, {"layers": [each.value for each in layers]})


def _bare(workspace: Workspace, table: str) -> TableOverride:
    """Which datasource has a table is no choice of the user's."""
    return TableOverride(datasource=override_of(workspace.recipe, table).datasource)


def has_overrides(workspace: Workspace, table: str) -> bool:
    return override_of(workspace.recipe, table) != _bare(workspace, table)


def without_overrides(workspace: Workspace, table: str) -> Workspace:
    return with_override(workspace, table, _bare(workspace, table))


def column_override(override: TableOverride, table: Table, column: str) -> ColumnOverride:
    return override.columns.get(_spelling(override, table, column), ColumnOverride())


def with_column(
    override: TableOverride, table: Table, column: str, own: ColumnOverride
) -> TableOverride:
    """A column that overrides nothing leaves no trace in the recipe."""
    columns = override.columns | {_spelling(override, table, column): own}
    kept = {name: each for name, each in columns.items() if each != ColumnOverride()}
    return structs.replace(override, columns=kept)


def _spelling(override: TableOverride, table: Table, column: str) -> str:
    """The column's name as the recipe has it."""
    others = {each.name for each in table.columns} - {column}
    written = (name for name in override.columns if name not in others)
    return next((name for name in written if name.casefold() == column.casefold()), column)
