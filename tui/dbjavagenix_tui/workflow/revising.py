"""Changing one's mind halfway, without losing the other choices."""

from collections.abc import Collection

from msgspec import structs

from dbjavagenix_tui.changes.model import Change, Plan
from dbjavagenix_tui.changes.needs import hold_back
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


def carry_choices(old: Plan, new: Plan, paths: Collection[str]) -> Plan:
    """Repeats the choices about these files. Consent holds only for the texts it was given for."""
    chosen = {change.path: change for change in old.changes if change.path in paths}

    def carried(change: Change) -> Change:
        before = chosen.get(change.path)
        if before is None:
            return change
        if _facts(before) == _facts(change):
            return before
        return change if before.ticked else structs.replace(change, ticked=False)

    return structs.replace(new, changes=hold_back([carried(change) for change in new.changes]))


def _facts(change: Change) -> tuple[object, ...]:
    known_as = change.table, change.layer, change.template, change.moved_from, change.base_from
    return *known_as, change.disk, change.base, change.generated
