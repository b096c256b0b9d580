"""From tables, a recipe and a project to the Context, which holds every decision."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from msgspec import structs

from dbjavagenix_tui.codegen.api.dtos import DtoMaker
from dbjavagenix_tui.codegen.dependencies import driver_of
from dbjavagenix_tui.codegen.detect.old_templates import old_templates
from dbjavagenix_tui.codegen.detect.row_markers import hard_deletes
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java import types as java_types
from dbjavagenix_tui.codegen.java.reserved import CONTROLLER_ONLY, RESERVED
from dbjavagenix_tui.codegen.mapping.entities import map_entity, name_enums
from dbjavagenix_tui.codegen.mapping.overrides import Overrides
from dbjavagenix_tui.codegen.mapping.relations import Target
from dbjavagenix_tui.codegen.mapping.table_names import Registry, TableNames
from dbjavagenix_tui.codegen.mapping.tables import MappedTable, Setup, map_table
from dbjavagenix_tui.codegen.model import (
    Context,
    Entity,
    JavaEnum,
    JavaType,
    Notice,
    Platform,
    Skipped,
)
from dbjavagenix_tui.codegen.options import check_options, class_patterns
from dbjavagenix_tui.codegen.output import placement
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, Options, Recipe, TableOverride
from dbjavagenix_tui.codegen.recipe.validation import split_annotation
from dbjavagenix_tui.project.base_class import class_fields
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
    check_options(options)
    platform = _platform(schema, project)
    support = placement.support_classes(options, project)
    imports = {each.name: each.qualified_name for each in support.values()} | java_types.IMPORTS
    superclass = _imported(options.superclass, imports) if options.superclass else None
    annotations = tuple(
        f"@{_imported(f'{package}.{name}', imports)}{arguments}"
        for package, name, arguments in map(split_annotation, options.controller_annotations)
    )
    overrides = Overrides(recipe, schema)
    dtos = DtoMaker(options, platform, support["OnCreate"])
    base = class_fields(project, options.superclass) if project and superclass else None
    dynamic = frozenset(
        each.name for each in (project.datasources if project else ()) if each.dynamic
    )
    setup = Setup(schema, options, platform, overrides, dtos, superclass, support, base, dynamic)
    warnings = overrides.warnings

    def warn(table: Table, message: str) -> None:
        warnings.append(Notice(table.id, message))

    columns = established_columns or {}
    found = [map_table(setup, t, columns.get(t.id, ()), partial(warn, t)) for t in tables]
    mapped_tables = [each for each in found if isinstance(each, MappedTable)]
    rules = FLAVORS[options.flavor]
    patterns = class_patterns(options, rules.required_dao_suffix(project))
    registry = Registry(schema, options, patterns, overrides, imports)
    names: dict[str, TableNames] = {}
    enums: dict[str, dict[str, JavaEnum]] = {}
    # Tables that were written before are named first, with their enums, and so win any clash.
    for old in (True, False):
        batch = [mapped for mapped in mapped_tables if (mapped.table.id in established) is old]
        names |= registry.name_tables([mapped.table for mapped in batch])
        enums |= {m.table.id: name_enums(m, names[m.table.id], registry) for m in batch}
    targets = _targets(mapped_tables, names) if options.relations and rules.associations else {}
    entities = [
        map_entity(setup, m, names[m.table.id], enums[m.table.id], targets, partial(warn, m.table))
        for m in mapped_tables
    ]
    warnings += hard_deletes(entities, project)
    renamed = _renamed(registry.renamed, mapped_tables)
    return Context(
        options=options,
        platform=platform,
        placement=placement.placement_in(project, options, platform, entities),
        entities=tuple(entities),
        support=support,
        controller_annotations=annotations,
        imports=imports,
        binds_text=any(entity.binds_text for entity in entities),
        templates=recipe.templates,
        skipped=tuple(each for each in found if isinstance(each, Skipped)),
        warnings=tuple(sorted(warnings, key=lambda notice: notice.table)),
        renamed=renamed,
        settled=renamed,
    )


def _platform(schema: Schema, project: Project | None) -> Platform:
    if project is None:
        return Platform(schema.engine)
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
        project.json,
        old_templates(project),
    )


def _targets(mapped_tables: list[MappedTable], names: dict[str, TableNames]) -> dict[str, Target]:
    named = ((mapped, names[mapped.table.id]) for mapped in mapped_tables)
    return {
        mapped.table.id: Target(own.classes.entity, " ".join(own.words), frozenset(mapped.key))
        for mapped, own in named
    }


def _imported(qualified: str, imports: dict[str, str]) -> JavaType:
    """A user's type, added to the imports unless its simple name means something else."""
    package, _, name = qualified.rpartition(".")
    in_use = name.lower() in RESERVED or name.lower() in CONTROLLER_ONLY
    if in_use or imports.setdefault(name, qualified) != qualified:
        return JavaType(qualified)
    return JavaType(name, package)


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
