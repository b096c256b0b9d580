"""From tables, a recipe and a project to the Context, which holds every decision."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from msgspec import structs

from dbjavagenix_tui.codegen.api.dtos import DtoMaker
from dbjavagenix_tui.codegen.dependencies import driver_of
from dbjavagenix_tui.codegen.flavors.jpa import with_relations
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java import types as java_types
from dbjavagenix_tui.codegen.java.reserved import CONTROLLER_ONLY, RESERVED
from dbjavagenix_tui.codegen.mapping.entities import entity_of
from dbjavagenix_tui.codegen.mapping.overrides import Overrides
from dbjavagenix_tui.codegen.mapping.table_names import Registry
from dbjavagenix_tui.codegen.mapping.tables import Setup, Shape, shape_of
from dbjavagenix_tui.codegen.model import Context, Entity, JavaType, Notice, Platform, Skipped
from dbjavagenix_tui.codegen.output import placement
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, Options, Recipe, TableOverride
from dbjavagenix_tui.codegen.recipe.validation import (
    check_options,
    class_patterns,
    split_annotation,
)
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
    platform = Platform(schema.engine)
    if project:
        patch = (*version_of(project.boot_version), 0)[2]
        driver = driver_of(project.datasources[0].url) if project.datasources else None
        platform = Platform(schema.engine, project.boot_line, project.java_version, patch, driver)
    support = placement.support_classes(options, project)
    imports = {each.name: each.qualified_name for each in support.values()} | java_types.IMPORTS
    superclass = _imported(options.superclass, imports) if options.superclass else None
    annotations = tuple(
        f"@{_imported(f'{package}.{name}', imports)}{arguments}"
        for package, name, arguments in map(split_annotation, options.controller_annotations)
    )
    overrides = Overrides(recipe, schema)
    dtos = DtoMaker(options, platform, support["OnCreate"])
    setup = Setup(schema, options, platform, overrides, dtos, superclass, support)
    warnings = overrides.warnings

    def warn(table: Table, message: str) -> None:
        warnings.append(Notice(table.id, message))

    columns = established_columns or {}
    found = [shape_of(setup, t, columns.get(t.id, ()), partial(warn, t)) for t in tables]
    shapes = [each for each in found if isinstance(each, Shape)]
    mybatis = FLAVORS[options.flavor].mybatis
    suffix = placement.dao_suffix(placement.mapper_location(project)) if mybatis else ""
    registry = Registry(schema, options, class_patterns(options, suffix), overrides, imports)
    made = {}
    # Old tables go first with their enums, so that a new table gives way to those as well.
    for old in (True, False):
        batch = [shape for shape in shapes if (shape.table.id in established) is old]
        names = registry.name_tables([shape.table for shape in batch])
        for shape in batch:
            table = shape.table
            made[table.id] = entity_of(
                setup, shape, names[table.id], registry, partial(warn, table)
            )
    entities = [made[shape.table.id] for shape in shapes]
    if options.relations and not mybatis:
        entities = with_relations(entities, platform)
    return Context(
        options=options,
        platform=platform,
        placement=placement.placement_in(project, options, platform, entities),
        entities=tuple(entities),
        support=support,
        controller_annotations=annotations,
        imports=imports,
        binds_text=any(each.as_text for entity in entities for each in entity.properties),
        templates=recipe.templates,
        skipped=tuple(each for each in found if isinstance(each, Skipped)),
        warnings=tuple(sorted(warnings, key=lambda notice: notice.table)),
        settled=_settled(registry.settled, shapes),
    )


def _imported(qualified: str, imports: dict[str, str]) -> JavaType:
    """A user's type, added to the imports unless its simple name means something else."""
    package, _, name = qualified.rpartition(".")
    in_use = name.lower() in RESERVED or name.lower() in CONTROLLER_ONLY
    if in_use or imports.setdefault(name, qualified) != qualified:
        return JavaType(qualified)
    return JavaType(name, package)


def _settled(tables: dict[str, TableOverride], shapes: list[Shape]) -> dict[str, TableOverride]:
    settled = dict(tables)
    for shape in shapes:
        if shape.settled:
            columns = {column: ColumnOverride(name=name) for column, name in shape.settled.items()}
            before = settled.get(shape.table.id, TableOverride())
            settled[shape.table.id] = structs.replace(before, columns=columns)
    return settled
