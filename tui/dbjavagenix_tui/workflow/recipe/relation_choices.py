"""A table's relations as choices: each is on or off, and has a name."""

from typing import NamedTuple

from msgspec import structs

from dbjavagenix_tui.codegen.detect.relations import suggestion_id
from dbjavagenix_tui.codegen.model import Context, Entity
from dbjavagenix_tui.codegen.recipe.model import RelationKind, RelationSetting
from dbjavagenix_tui.codegen.relations.labels import label_of
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.workflow.recipe.accept import with_declined
from dbjavagenix_tui.workflow.recipe.resolve import Resolved
from dbjavagenix_tui.workflow.recipe.settings import override_of, with_override
from dbjavagenix_tui.workflow.workspace import Workspace


class RelationChoice(NamedTuple):
    id: str
    """That of its suggestion."""
    name: str
    setting: RelationSetting
    on: bool
    inferred: bool


def _entity(context: Context, table: str) -> Entity | None:
    return next((each for each in context.entities if each.table.id == table), None)


def relation_choices(resolved: Resolved, context: Context, table: str) -> list[RelationChoice]:
    """Those that are generated, and those that could be. Turning one on does not move it."""
    entity = _entity(context, table)
    settings = override_of(resolved.workspace.recipe, table).relations
    found = [
        RelationChoice(suggestion_id(each), each.name, settings[each.name], True, not each.declared)
        for each in (entity.related.relations if entity else ())
    ]
    waiting = (each.suggestion for each in resolved.decisions if not each.accepted)
    for suggestion in (each for each in waiting if table in each.tables):
        for name, setting in suggestion.tables[table].relations.items():
            inferred = suggestion.evidence.startswith("inferred")
            found.append(RelationChoice(suggestion.id, name, setting, False, inferred))
    return sorted(found, key=lambda each: (list(RelationKind).index(each.setting.kind), each.id))


def label_columns(context: Context, table: str) -> tuple[list[str], list[str]]:
    """The columns that a reference to the table shows, and those that it could."""
    entity = _entity(context, table)
    if entity is None:
        return [], []
    fitting = (p for p in entity.properties if not (p.secret or p.java_type.endswith("[]")))
    shown = label_of(entity) or entity.key
    return [each.column.name for each in shown], [each.column.name for each in fitting]


def with_relation(workspace: Workspace, table: str, choice: RelationChoice, name: str) -> Workspace:
    """Has the relation under this name. Without a name it goes, and is not suggested again."""
    own = override_of(workspace.recipe, table)
    if name != choice.name and name in own.relations:
        raise UserError("Bad name", f"{table} has a relation {name} already.", "Choose another.")
    relations = {name if old == choice.name else old: each for old, each in own.relations.items()}
    relations[name] = choice.setting
    relations.pop("", None)
    changed = with_override(workspace, table, structs.replace(own, relations=relations))
    return with_declined(changed, (), [choice.id]) if name else with_declined(changed, [choice.id])
