"""Plain MyBatis: field names and expressions that it does not misread."""

from collections.abc import Collection, Iterator, Sequence

from msgspec import structs

from dbjavagenix_tui.codegen import libraries
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.engines.dialect import Dialect
from dbjavagenix_tui.codegen.flavors.interface import FlavorRules, NamedColumn
from dbjavagenix_tui.codegen.flavors.mybatis import project as mybatis_project
from dbjavagenix_tui.codegen.flavors.mybatis import sql
from dbjavagenix_tui.codegen.flavors.mybatis.sql import OGNL_WORDS
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java.types import ValueType
from dbjavagenix_tui.codegen.libraries import Need, coordinates, used_library
from dbjavagenix_tui.codegen.model import (
    Association,
    Entity,
    EntityMapping,
    Lookup,
    Platform,
    Related,
)
from dbjavagenix_tui.codegen.recipe.model import SetOn
from dbjavagenix_tui.project.base_class import Field
from dbjavagenix_tui.schema.model import Column, Engine, Table

_FILLS = {"INSERT": SetOn.CREATE, "UPDATE": SetOn.UPDATE, "INSERT_UPDATE": SetOn.UPDATE}


def adapt(platform: Platform, column: Column, value: ValueType) -> ValueType:
    """Older PostgreSQL drivers move a LocalDateTime out of the hour that the JVM's zone skips."""
    old_driver = platform.engine is Engine.POSTGRESQL and platform.boot < (3, 3)
    zoned = old_driver and value.java.name == "LocalDateTime"
    return structs.replace(value, as_text=True) if zoned else value


def fields_avoiding(mapped: Sequence[NamedColumn], avoided: Collection[str]) -> list[str]:
    """Each property's name, with `Value` after those that are to be avoided in any letter case."""
    taken = naming.Names(each.name for each in mapped)
    return [
        taken.claim(f"{each.name}Value") if each.name.lower() in avoided else each.name
        for each in mapped
    ]


def fields(mapped: Sequence[NamedColumn], key: Sequence[str]) -> list[str]:
    return fields_avoiding(mapped, OGNL_WORDS)


def _joins(lookup: Lookup, platform: Platform) -> bool:
    """A row without a key cannot be read back with its joins.

    The tenant plugin would add a column without its table's name.
    """
    key = lookup.key
    scoped = platform.tenancy or key.holder.tenant or key.target.is_scoped
    return bool(key.holder.key) and not scoped


def associations(
    entity: EntityMapping, related: Related, platform: Platform
) -> Iterator[Association]:
    for each in related.joined:
        yield Association(
            name=each.field.name,
            accessor=each.field.accessor,
            target=each.key.target.classes.entity,
            comment="Has only its key and label. The queries that join it set it.",
        )
    for part in related.written:
        yield Association(
            name=part.field.name,
            accessor=part.field.accessor,
            target=part.key.holder.classes.entity,
            collection="List",
            comment="The service loads these for a change, and stores them.",
        )


def filled_on(field: Field) -> SetOn | None:
    """By MyBatis-Plus's `fill`, which says so to plain mappers in its projects too."""
    return _FILLS.get(field.fill)


def _shared_classes(entity: Entity, platform: Platform) -> Iterator[str]:
    if Layer.DAO in entity.layers:
        yield "SortOrder"
        yield from type_handlers(entity)


def type_handlers(entity: Entity) -> Iterator[str]:
    """The shared classes that bind its columns."""
    if entity.binds_text:
        yield from ("SqlText", "SqlTextTypeHandler")
    if entity.binds_bytes:
        yield from ("BinaryUuids", "BinaryUuidsTypeHandler")


def _is_known_to_plugin(dialect: Dialect, table: Table) -> bool:
    """The tenant plugin gives its handler a name with its quotes, which handlers do not expect."""
    return dialect.identifier(table.name, table=True).lower() == table.name.lower()


RULES = FlavorRules(
    library="MyBatis",
    folders=("mybatis",),
    filters=sql.FILTERS,
    xml=True,
    seen_in=lambda project: used_library(project, libraries.MYBATIS_STARTERS),
    starter=lambda line: Need(
        "MyBatis starter",
        coordinates(line.mybatis),
        libraries.MYBATIS_STARTERS + libraries.PLUS_STARTERS,
    ),
    required_dao_suffix=lambda project: mybatis_project.dao_suffix(
        mybatis_project.mapper_location(project)
    ),
    place=mybatis_project.place,
    adapt=adapt,
    fields=fields,
    joins=_joins,
    associations=associations,
    filled_on=filled_on,
    scopes=_is_known_to_plugin,
    inserts_unseen=lambda insertion: bool(insertion.empty_sql),
    shared_classes=_shared_classes,
)
