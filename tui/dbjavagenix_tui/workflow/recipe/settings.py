"""Reads and changes the settings of a Workspace's recipe."""

from collections.abc import Mapping

from msgspec import structs

from dbjavagenix_tui.codegen.options import check_options
from dbjavagenix_tui.codegen.recipe.keys import dotted, nested
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, Recipe, TableOverride
from dbjavagenix_tui.workflow.workspace import Workspace, with_recipe


def with_options(workspace: Workspace, changes: Mapping[str, object]) -> Workspace:
    """Sets options by their dotted keys; None unsets one. A bad value is a UserError."""
    flat = dotted(workspace.recipe.options) | dict(changes)
    options = nested({key: value for key, value in flat.items() if value is not None})
    changed = with_recipe(workspace, structs.replace(workspace.recipe, options=options))
    check_options(changed.options)
    return changed


def with_override(workspace: Workspace, table: str, override: TableOverride) -> Workspace:
    return with_overrides(workspace, {table: override})


def with_overrides(workspace: Workspace, new: Mapping[str, TableOverride]) -> Workspace:
    """Replaces tables' overrides, each under the spelling that the recipe already has for it."""
    overrides = dict(workspace.recipe.table)
    for table, override in new.items():
        name = _override_name(workspace.recipe, table)
        overrides[name] = override
        if override == TableOverride():
            del overrides[name]
    return with_recipe(workspace, structs.replace(workspace.recipe, table=overrides))


def override_of(recipe: Recipe, table: str) -> TableOverride:
    return recipe.table.get(_override_name(recipe, table), TableOverride())


def _override_name(recipe: Recipe, table: str) -> str:
    if table in recipe.table:
        return table
    # A name that the selection holds belongs to that table, not to its twin in another case.
    folded = table.casefold()
    spellings = (name for name in recipe.table if name.casefold() == folded)
    return next((name for name in spellings if name not in recipe.tables), table)


def with_names(workspace: Workspace, names: dict[str, TableOverride]) -> Workspace:
    """Records the names that a Context had to change, to avoid a clash."""
    for table, renamed in names.items():
        own = override_of(workspace.recipe, table)
        columns = {
            name: structs.replace(own.columns.get(name, ColumnOverride()), name=column.name)
            for name, column in renamed.columns.items()
        }
        override = structs.replace(
            own,
            class_name=renamed.class_name or own.class_name,
            route=renamed.route or own.route,
            columns=own.columns | columns,
        )
        workspace = with_override(workspace, table, override)
    return workspace
