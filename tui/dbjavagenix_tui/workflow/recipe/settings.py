"""Reads and changes the settings of a Workspace's recipe."""

from collections.abc import Iterable, Mapping

from msgspec import structs

from dbjavagenix_tui.codegen.options import check_options
from dbjavagenix_tui.codegen.recipe.keys import dotted, nested
from dbjavagenix_tui.codegen.recipe.model import Recipe, TableOverride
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
    overrides, empty = dict(workspace.recipe.table), TableOverride()
    for table, name in _spellings(workspace.recipe, new).items():
        overrides[name] = new[table]
        if new[table] == empty:
            del overrides[name]
    return with_recipe(workspace, structs.replace(workspace.recipe, table=overrides))


def override_of(recipe: Recipe, table: str) -> TableOverride:
    return overrides_of(recipe, [table])[table]


def overrides_of(recipe: Recipe, tables: Iterable[str]) -> dict[str, TableOverride]:
    empty = TableOverride()
    return {t: recipe.table.get(name, empty) for t, name in _spellings(recipe, tables).items()}


def _spellings(recipe: Recipe, tables: Iterable[str]) -> dict[str, str]:
    """The name of each table's section."""
    names = {table: table for table in tables}
    if not names.keys() <= recipe.table.keys():
        # A name that the selection holds belongs to that table, not to its twin in another case.
        loose = sorted(recipe.table.keys() - set(recipe.tables), reverse=True)
        folded = {name.casefold(): name for name in loose}
        names |= {t: folded.get(t.casefold(), t) for t in names if t not in recipe.table}
    return names


def with_class_names(workspace: Workspace, names: Mapping[str, str]) -> Workspace:
    """By table id. Tables keep their other overrides."""
    own = overrides_of(workspace.recipe, names)
    new = {table: structs.replace(own[table], class_name=name) for table, name in names.items()}
    return with_overrides(workspace, new)
