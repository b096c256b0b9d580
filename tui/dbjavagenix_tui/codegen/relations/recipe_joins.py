"""The relations that the recipe names, as joins between the tables that are generated."""

from collections.abc import Iterable, Iterator, Mapping

from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.mapping.overrides import Overrides
from dbjavagenix_tui.codegen.model import (
    Entity,
    EntityMapping,
    Join,
    Notice,
    Operation,
    RelationKind,
)
from dbjavagenix_tui.codegen.recipe.file import recipe_key
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe
from dbjavagenix_tui.codegen.relations.joins import Joiner, LeftOutError
from dbjavagenix_tui.codegen.relations.parts import link_names


def names_in_api(name: str, kind: RelationKind) -> tuple[str, ...]:
    return (name, *link_names(name)) if kind is RelationKind.LINKS else (name,)


def recipe_joins(
    joiner: Joiner, entities: Mapping[str, EntityMapping], overrides: Overrides
) -> Iterator[Join]:
    """One that no longer fits the schema gets a warning, so that dropping a column stops no run."""
    for table, entity in entities.items():
        relations = overrides.of_table(entity.table).relations
        taken = naming.Names(each.name for each in entity.properties if relations)
        for name, setting in relations.items():
            for each in names_in_api(name, setting.kind):
                if taken.claim(each) != each:
                    key = recipe_key("table", table, "relations", name)
                    raise bad_recipe(key, f"gives a second property {each}", "Rename it.")
            try:
                join = joiner.join(entity, name, setting)
            except LeftOutError as reason:
                if reason.args:
                    message = f"The relation {name} is left out: {reason}."
                    overrides.warnings.append(Notice(table, message))
            else:
                yield join


def read_only_lists(entities: Iterable[Entity]) -> Iterator[Notice]:
    """A request's list would be dropped unseen, unless the recipe has made its table read-only."""
    for entity in entities:
        for each in entity.related.lists if entity.takes_requests else ():
            holder = each.key.holder
            if not each.writable and Operation.CREATE in holder.wanted:
                yield Notice(
                    entity.table.id,
                    f"No request can set {each.relation.name}, as rows of "
                    f"{holder.table.id} cannot be added, changed and deleted through it.",
                )
