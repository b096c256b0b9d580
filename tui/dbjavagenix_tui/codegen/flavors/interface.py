"""What a flavor has to say for itself. Each module beside this one fills in one record."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from typing import Protocol

from msgspec import Struct

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.engines.dialect import Dialect
from dbjavagenix_tui.codegen.java.types import JavaType, ValueType
from dbjavagenix_tui.codegen.libraries import BootLine, Need
from dbjavagenix_tui.codegen.model import (
    Association,
    Entity,
    EntityMapping,
    Insertion,
    Join,
    Keeper,
    Lookup,
    Part,
    Placement,
    Platform,
    Property,
    Related,
)
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, Options, SetBy, SetOn
from dbjavagenix_tui.findings import Finding
from dbjavagenix_tui.project.base_class import BaseClass, Field
from dbjavagenix_tui.project.frameworks import TenancyKind
from dbjavagenix_tui.project.model import Dependency, Project, Version
from dbjavagenix_tui.schema.model import Column, Table


class NamedColumn(Protocol):
    """A column with its Java name and type."""

    column: Column
    value: ValueType
    name: str


Fill = tuple[ColumnOverride, str]
"""The settings that leave a column to a framework, and where the project shows that."""


class FlavorRules(Struct, frozen=True, kw_only=True):
    library: str
    """Flavors of one library can keep their DAOs in one package."""
    folders: tuple[str, ...]
    """Where its templates are, the most specific first."""
    filters: Mapping[str, Callable[..., object]] = {}
    """The Jinja filters that those templates use."""
    dao_suffix: str = "Dao"
    xml: bool = False
    """Each DAO has an XML mapper."""
    needs_key: bool = False
    looks_up_through: tuple[str, ...] = ()
    """The roles of another table's classes that a service calls to read that table."""
    dao_interfaces_are_mappers: bool = True
    """If not, a `@MapperScan` must leave them alone."""
    maps_entities: bool = False
    """Its library maps an entity's fields itself, and can have a framework fill them."""
    flushes: bool = False
    """Its library notices which loaded entities have changed, and writes them all at once."""
    tenancy: TenancyKind = TenancyKind.PLUGIN
    """The kind that reaches its statements."""
    scopes: Callable[[Dialect, Table], bool] = lambda *_: True
    """Whether that tenancy is sure to know the table."""
    inserts_unseen: Callable[[Insertion], bool]
    """Whether that tenancy would not add its column to the insert."""

    # The project.
    seen_in: Callable[[Project], Dependency | None]
    """The dependency that shows that the project uses this flavor."""
    starter: Callable[[BootLine], Need]
    driver_needs: Callable[[Version, str], Iterable[Need]] = lambda boot, driver: ()
    """What else the build needs beside that JDBC driver."""
    spring_settings: tuple[str, ...] = ()
    """Lines below `spring:` in a new project's application.yml."""
    required_dao_suffix: Callable[[Project | None], str] = lambda project: ""
    place: Callable[[Placement, Project | None, Platform, Set[str]], Placement]
    """Adds what its library must be told to find the generated files."""
    check_build: Callable[[Collection[Dependency]], Iterable[Finding]] = lambda declared: ()
    check_scans: Callable[[Project, Options, set[Layer]], Iterable[Finding]] = lambda *_: ()

    # A table.
    obstacle: Callable[[Dialect, str, Sequence[str]], str | None] = lambda *_: None
    """Given the names of a table and its columns, what its library cannot do with them."""
    adapt: Callable[[Platform, Column, ValueType], ValueType]
    """The type that its library needs for a column."""
    fields: Callable[[Sequence[NamedColumn], Sequence[str]], list[str]]
    """The names of the entity's fields, given the columns and the key."""
    annotate: Callable[[EntityMapping, Platform, Mapping[str, JavaType]], EntityMapping] = (
        lambda entity, *_: entity
    )
    joins: Callable[[Lookup, Platform], bool] = lambda *_: False
    """Whether a row's own statement can read the row that it refers to."""
    sets_reference: Callable[[Lookup], bool] = lambda lookup: False
    """Whether a write finds that row, and gives it to the entity."""
    keeper: Callable[[Join, Sequence[Part], bool], Keeper] = lambda *_: Keeper.SERVICE
    """Who writes a list, given its rows' own lists, and whether they simply go with their owner."""
    associations: Callable[[EntityMapping, Related, Platform], Iterable[Association]]
    """The entity's fields for its references, children and links."""
    maps_superclass: Callable[[BaseClass], bool] = lambda base: False
    """Whether its library looks for a column for each field of that class."""
    filled_on: Callable[[Field], SetOn | None] = lambda field: None
    """When its framework sets an inherited field, if it does."""
    fills: Callable[[Platform, Property, tuple[SetBy, SetOn] | None], Fill | None] = lambda *_: None
    """Whether the project's framework could set a column. It is told what the name suggests."""
    assigns_key: Callable[[Platform, NamedColumn, str | None], bool] = lambda *_: False
    """Whether its library makes that key. It is told the recipe's `set_by`."""
    logic_delete: Callable[[Platform, str, Field | None], tuple[str, str] | None] = lambda *_: None
    """The live and deleted values, if its library soft-deletes by that property unasked."""
    warnings: Callable[[EntityMapping, Platform], Iterable[str]] = lambda *_: ()
    shared_classes: Callable[[Entity, Platform], Iterable[str]]
    """Those that the entity's files need because of this flavor."""
