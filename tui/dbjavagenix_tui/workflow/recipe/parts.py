"""The tables that the recipe makes children or links of others."""

from collections.abc import Iterable, Iterator

from dbjavagenix_tui.codegen.mapping.matching import find_table
from dbjavagenix_tui.codegen.recipe.model import Recipe
from dbjavagenix_tui.schema.model import Schema
from dbjavagenix_tui.workflow.recipe.settings import overrides_of


def owners_and_parts(
    recipe: Recipe, schema: Schema, owners: Iterable[str]
) -> Iterator[tuple[str, str]]:
    for owner, own in overrides_of(recipe, owners).items():
        for each in own.relations.values():
            if each.part and (part := find_table(schema, each.part)):
                yield owner, part.id
