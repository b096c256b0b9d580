"""From tables, a recipe and a project to the Context, which holds every decision."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product

from msgspec import structs

from dbjavagenix_tui.codegen.dependencies import driver_of
from dbjavagenix_tui.codegen.detect.row_markers import hard_deletes
from dbjavagenix_tui.codegen.entities import mapping_of, name_enums, with_api
from dbjavagenix_tui.codegen.groups import GroupSetup, groups_of_tables
from dbjavagenix_tui.codegen.libraries import PLUS_STARTERS, first_match
from dbjavagenix_tui.codegen.mapping.columns import Warn
from dbjavagenix_tui.codegen.mapping.overrides import Overrides
from dbjavagenix_tui.codegen.mapping.table_names import Registry, TableNames
from dbjavagenix_tui.codegen.mapping.tables import MappedTable, map_table
from dbjavagenix_tui.codegen.model import (
    Context,
    Entity,
    JavaEnum,
    Notice,
    Platform,
    Skipped,
)
from dbjavagenix_tui.codegen.model.related import NOT_RELATED
from dbjavagenix_tui.codegen.options import options_by_group
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, Options, Recipe, TableOverride
from dbjavagenix_tui.codegen.relations.joins import Joiner
from dbjavagenix_tui.codegen.relations.recipe_joins import read_only_lists, recipe_joins
from dbjavagenix_tui.codegen.relations.related import related_by_table
from dbjavagenix_tui.project.model import Project, version_of
from dbjavagenix_tui.schema.model import Schema, Table

__all__ = ["Context", "Entity", "build_context"]


def build_context(
    schema: Schema,
    tables: Sequence[Table],
    options: Options,
    recipe: Recipe,
    project: Project | None,
    *,
    established: Collection[str] = (),
    established_columns: Mapping[str, Collection[str]] | None = None,
) -> Context:
    """Tables and columns that are `established`, as they were written before, win any clash."""
    by_group = options_by_group(options, recipe)
    platform = _platform(schema, project, by_group.values())
    homes = {each.package_of("support"): name for name, each in reversed(by_group.items())}
    groups = {
        name: GroupSetup(name, each, platform, project, homes) for name, each in by_group.items()
    }
    overrides = Overrides(recipe, schema)
    datasources = {name: group.datasource for name, group in recipe.groups.items()}
    setups = {
        n: each.setup(schema, overrides, datasources.get(n, "")) for n, each in groups.items()
    }
    group_of = groups_of_tables(recipe, schema)
    setup_of = {table.id: setups[group_of.get(table.id, "")] for table in tables}
    warnings = overrides.warnings

    def warn(table: Table) -> Warn:
        return lambda message: warnings.append(Notice(table.id, message))

    columns = established_columns or {}
    found = [map_table(setup_of[t.id], t, columns.get(t.id, ()), warn(t)) for t in tables]
    mapped_tables = [each for each in found if isinstance(each, MappedTable)]
    registry = Registry(schema, options, groups[""].patterns, overrides, groups[""].imports)
    names: dict[str, TableNames] = {}
    enums: dict[str, dict[str, JavaEnum]] = {}
    # Tables that were written before are named first, with their enums, and so win any clash.
    for old, group in product((True, False), groups.values()):
        own = registry.with_options(group.options, group.patterns, group.imports)
        batch = [m for m in mapped_tables if (m.table.id in established) is old]
        batch = [m for m in batch if setup_of[m.table.id].group == group.name]
        names |= own.name_tables([mapped.table for mapped in batch])
        enums |= {m.table.id: name_enums(m, names[m.table.id], own) for m in batch}
    mappings = {}
    for mapped in mapped_tables:
        table, setup = mapped.table, setup_of[mapped.table.id]
        named = names[table.id], enums[table.id]
        mappings[table.id] = mapping_of(setup, mapped, *named, warn(table))
    joins = list(recipe_joins(Joiner(mappings, by_group, schema), mappings, overrides))
    related = related_by_table(
        joins, setups, lambda child: registry.entry_class(child.table, names[child.table.id])
    )
    entities = [
        with_api(
            setup_of[name], mapped, mappings[name], names[name], related.get(name, NOT_RELATED)
        )
        for mapped, name in zip(mapped_tables, mappings, strict=True)
    ]
    warnings += read_only_lists(entities)
    warnings += hard_deletes(entities, project)
    renamed = _renamed(registry.renamed, mapped_tables)
    home_of = {name: each.package_of("support") for name, each in by_group.items()}
    settings = {
        name: group.settings(
            [each for each in entities if home_of[each.group] == home_of[name]],
            [each for other, each in by_group.items() if home_of[other] == home_of[name]],
        )
        for name, group in groups.items()
    }
    return Context(
        **structs.asdict(settings.pop("")),
        groups=settings,
        platform=platform,
        entities=tuple(entities),
        binds_text=any(entity.binds_text for entity in entities),
        templates=recipe.templates,
        skipped=tuple(each for each in found if isinstance(each, Skipped)),
        warnings=tuple(sorted(warnings, key=lambda notice: notice.table)),
        renamed=renamed,
    )


def _platform(schema: Schema, project: Project | None, options: Iterable[Options]) -> Platform:
    if project is None:
        return Platform(schema.engine)
    plus = first_match(project.module.dependencies, PLUS_STARTERS)
    formats = (each.date_format for each in options if each.date_format)
    urls = [each.url for each in project.datasources]
    return Platform(
        schema.engine,
        project.boot_line,
        project.java_version,
        (*version_of(project.boot_version), 0)[2],
        driver_of(urls[0]) if urls else None,
        any("useaffectedrows=true" in url.lower() for url in urls),
        project.plus,
        project.tenancy,
        project.auditing,
        structs.replace(project.json, date_format=next(formats, project.json.date_format)),
        version_of(plus.version or "") if plus and plus.group == "com.baomidou" else (),
    )


def _renamed(
    tables: dict[str, TableOverride], mapped_tables: list[MappedTable]
) -> dict[str, TableOverride]:
    renamed = dict(tables)
    for mapped in mapped_tables:
        if mapped.renamed:
            columns = {column: ColumnOverride(name=name) for column, name in mapped.renamed.items()}
            before = renamed.get(mapped.table.id, TableOverride())
            renamed[mapped.table.id] = structs.replace(before, columns=columns)
    return renamed
