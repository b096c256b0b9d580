"""The one way in which settings that the user did not type enter the recipe."""

from collections.abc import Collection, Iterable, Mapping

from msgspec import structs

from dbjavagenix_tui.codegen.mapping.matching import match_name
from dbjavagenix_tui.codegen.model.suggestion import Settings, is_among
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, Options, TableOverride
from dbjavagenix_tui.workflow.recipe.groups import value_of, with_group
from dbjavagenix_tui.workflow.recipe.settings import overrides_of, with_options, with_overrides
from dbjavagenix_tui.workflow.workspace import Workspace, with_recipe


def with_accepted(workspace: Workspace, accepted: Iterable[Settings]) -> Workspace:
    """Lays suggestions, a learned style or a group over the recipe."""
    before = workspace.options
    added: dict[str, list[TableOverride]] = {}
    for each in accepted:
        if each.like:
            workspace = with_recipe(workspace, structs.replace(workspace.recipe, like=each.like))
        if each.options:
            workspace = with_options(workspace, _grown(each.options, before, workspace.options))
        if each.group:
            workspace = with_group(workspace, each.group.tables, each.group)
        for table, override in each.tables.items():
            added.setdefault(table, []).append(override)
    overrides = overrides_of(workspace.recipe, added)
    for table, others in added.items():
        for other in others:
            overrides[table] = _with_added(overrides[table], other)
    return with_overrides(workspace, overrides)


def with_declined(
    workspace: Workspace, declined: Iterable[str], taken_back: Collection[str] = ()
) -> Workspace:
    before = workspace.recipe.declined
    ids = {*(each for each in before if not is_among(each, taken_back)), *declined}
    if ids == set(before):
        return workspace
    return with_recipe(workspace, structs.replace(workspace.recipe, declined=tuple(sorted(ids))))


def _grown(wanted: Mapping[str, object], before: Options, now: Options) -> dict[str, object]:
    """A list or a map keeps what another suggestion has added to it meanwhile."""
    changes = dict(wanted)
    for key, value in wanted.items() if now != before else ():
        old, present = value_of(before, key), value_of(now, key)
        if isinstance(value, list):
            kept = (each for each in present if each in value or each not in old)
            changes[key] = list(dict.fromkeys((*kept, *value)))
        elif isinstance(value, dict):
            changes[key] = value | present
    return changes


def _with_added(own: TableOverride, added: TableOverride) -> TableOverride:
    """What the recipe says of a column or a relation stays."""
    columns = dict(own.columns)
    for name, override in added.columns.items():
        key = match_name(name, columns) or name
        stated = _stated(columns[key]) if key in columns else {}
        columns[key] = structs.replace(override, **stated)
    relations = {name: each for name, each in added.relations.items() if name not in own.relations}
    changes = _stated(added) | {"columns": columns, "relations": own.relations | relations}
    return structs.replace(own, **changes)


def _stated(override: ColumnOverride | TableOverride) -> dict[str, object]:
    return {key: value for key, value in structs.asdict(override).items() if value is not None}
