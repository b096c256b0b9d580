"""What codegen no longer has, or has with other parameters, in terms of what it has now."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.api.dtos import TypedProperties
from dbjavagenix_tui.codegen.engines import Dialect
from dbjavagenix_tui.codegen.flavors.jpa import annotate_relation
from dbjavagenix_tui.codegen.mapping import insertion
from dbjavagenix_tui.codegen.mapping import properties as current
from dbjavagenix_tui.codegen.mapping.columns import MappedColumn, Warn
from dbjavagenix_tui.codegen.mapping.entities import mapping_of, name_enums, with_api
from dbjavagenix_tui.codegen.mapping.relations import Target, references
from dbjavagenix_tui.codegen.mapping.special_columns import SpecialColumns, special_columns_of
from dbjavagenix_tui.codegen.mapping.table_names import Registry, TableNames
from dbjavagenix_tui.codegen.mapping.tables import MappedTable, Setup
from dbjavagenix_tui.codegen.model import Context, Entity, Insertion, Platform, Property
from dbjavagenix_tui.codegen.output.files import FileSpec
from dbjavagenix_tui.codegen.recipe.model import Flavor
from dbjavagenix_tui.schema.model import Table

ENUM_TEMPLATE = "enum.java.j2"


class FlavorTraits(Struct, frozen=True, kw_only=True):
    folders: tuple[str, ...]
    dao_suffix: str = "Dao"
    mybatis: bool = True
    xml: bool = False
    needs_key: bool = False
    obstacle: Callable[..., object] = lambda *_: None
    adapt: Callable[..., object]
    fields: Callable[..., object]
    annotate: Callable[..., object] = lambda entity, *_: entity


class Shape(Struct, frozen=True):
    table: Table
    flavor: Flavor
    mapped: list[MappedColumn]
    key: tuple[str, ...]
    settled: dict[str, str]


def _mapped(shape: Shape | MappedTable) -> MappedTable:
    return MappedTable(*structs.astuple(shape)) if isinstance(shape, Shape) else shape


def roles_of(setup: Setup, shape: Shape, warn: Warn) -> SpecialColumns:
    return special_columns_of(setup, _mapped(shape), warn)


def properties_of(setup: Setup, shape: Shape, roles: SpecialColumns) -> TypedProperties:
    return current.properties_of(setup, _mapped(shape), roles)


def insertion_of(
    dialect: Dialect,
    table: Table,
    properties: Sequence[Property],
    roles: SpecialColumns,
    warn: Warn,
) -> Insertion | None:
    return insertion.insertion_of(
        dialect,
        table,
        properties,
        structs.replace(roles, returning=roles.returning or (dialect.returning and not roles.key)),
        warn,
    )


def entity_of(
    setup: Setup, shape: Shape, names: TableNames, registry: Registry, warn: Warn
) -> Entity:
    mapped = _mapped(shape)
    enums = name_enums(mapped, names, registry)
    return with_api(setup, mapped, mapping_of(setup, mapped, names, enums, {}, warn), names)


def with_relations(entities: Sequence[Entity], platform: Platform) -> list[Entity]:
    targets = {
        e.table.id: Target(e.classes.entity, e.label, frozenset(p.column.name for p in e.key))
        for e in entities
    }
    fields = [
        tuple(annotate_relation(r, platform) for r in references(e, targets)) for e in entities
    ]
    return [
        structs.replace(each, relations=own, associations=own)
        for each, own in zip(entities, fields, strict=True)
    ]


class Stamps:
    """This cache of rendered tables is always empty now, so its caller renders them all."""

    def __init__(self, root: Path, context: Context) -> None:
        pass

    def has(self, table: str) -> bool:
        return False

    def stamp(self, files: Sequence[FileSpec], texts: Sequence[str | None]) -> str:
        return ""

    def current_bases(self, files: Sequence[FileSpec]) -> None:
        return None

    def note(self, by_table: Mapping[str, str]) -> None:
        pass
