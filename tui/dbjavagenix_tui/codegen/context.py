"""From tables, a recipe and a project to the Context, which holds every decision."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import structs

from dbjavagenix_tui.codegen.detect.row_markers import hard_deletes
from dbjavagenix_tui.codegen.entities import with_api
from dbjavagenix_tui.codegen.house.style import in_style
from dbjavagenix_tui.codegen.mapping.overrides import Overrides
from dbjavagenix_tui.codegen.mappings import NOTHING_EXISTS, Existing, Mappings, map_tables
from dbjavagenix_tui.codegen.model import (
    Context,
)
from dbjavagenix_tui.codegen.model.features import TEXT, features_of
from dbjavagenix_tui.codegen.model.related import NOT_RELATED
from dbjavagenix_tui.codegen.recipe.model import Options, Recipe
from dbjavagenix_tui.codegen.relations.joins import Joiner
from dbjavagenix_tui.codegen.relations.recipe_joins import read_only_lists, recipe_joins
from dbjavagenix_tui.codegen.relations.related import related_by_table
from dbjavagenix_tui.codegen.testing.table_tests import with_tests
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.schema.model import Schema, Table


def build_context(
    schema: Schema,
    tables: Sequence[Table],
    options: Options,
    recipe: Recipe,
    project: Project | None,
    existing: Existing = NOTHING_EXISTS,
) -> Context:
    return complete_context(map_tables(schema, tables, options, recipe, project, existing), recipe)


def complete_context(mappings: Mappings, recipe: Recipe) -> Context:
    """Adds the recipe's relations, and each table's DTOs and endpoints."""
    mapped, names, options = mappings.entities, mappings.names, mappings.options
    overrides = Overrides(recipe, mappings.schema)
    built_in = mappings.built_in().entities
    joins = list(recipe_joins(Joiner(built_in, options, mappings.schema), built_in, overrides))
    related = related_by_table(
        joins,
        mappings.setups,
        lambda child: mappings.registry.entry_class(child.table, names[child.table.id]),
    )
    entities = [
        with_api(
            structs.replace(mappings.setups[each.group], overrides=overrides),
            mappings.tables[table],
            each,
            names[table],
            related.get(table, NOT_RELATED),
        )
        for table, each in mapped.items()
    ]
    for at, each in enumerate(entities):
        if each.table.id not in built_in:
            has_route = overrides.of_table(each.table).route is not None
            entities[at] = in_style(each, options[each.group], mappings.existing.styles, has_route)
    entities, untested = with_tests(entities, mappings)
    warnings = (
        *untested,
        *dict.fromkeys((*mappings.warnings, *overrides.warnings)),
        *read_only_lists(entities),
        *hard_deletes([each for each in entities if not each.house], mappings.soft_deleting_source),
    )
    # Groups with one package of shared classes share those classes.
    homes = {name: each.package_of("support") for name, each in options.items()}
    features = defaultdict[str, set[str]](set)
    for group, others in mappings.existing.features.items():
        features[homes[group]] |= others
    for entity in entities:
        features[homes[entity.group]].update(features_of(entity))
    settings = {
        name: group.settings(
            features[homes[name]],
            [options[other] for other in homes if homes[other] == homes[name]],
        )
        for name, group in mappings.groups.items()
    }
    return Context(
        **structs.asdict(settings.pop("")),
        groups=settings,
        platform=mappings.platform,
        entities=tuple(entities),
        binds_text=any(TEXT in each for each in features.values()),
        templates=recipe.templates,
        skipped=mappings.skipped,
        warnings=tuple(sorted(warnings, key=lambda notice: notice.table)),
    )
