"""Whether a table can be generated, and with which columns and key."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from dbjavagenix_tui.codegen.api.dtos import DtoMaker
from dbjavagenix_tui.codegen.engines.dialect import Dialect
from dbjavagenix_tui.codegen.engines.dialects import DIALECTS
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS, UNIVERSAL
from dbjavagenix_tui.codegen.java.escaping import is_plain_text
from dbjavagenix_tui.codegen.mapping import keys
from dbjavagenix_tui.codegen.mapping.columns import MappedColumn, Warn, map_columns, name_columns
from dbjavagenix_tui.codegen.mapping.overrides import Overrides
from dbjavagenix_tui.codegen.mapping.scopes import Scopes
from dbjavagenix_tui.codegen.mapping.superclass import (
    Inherited,
    best_fit,
    inherited_columns,
    with_inherited,
)
from dbjavagenix_tui.codegen.model import JavaType, Platform, Skipped
from dbjavagenix_tui.codegen.recipe.file import recipe_key
from dbjavagenix_tui.codegen.recipe.model import Flavor, Options
from dbjavagenix_tui.project.base_class import BaseClass
from dbjavagenix_tui.schema.model import Schema, Table


class Setup(Struct, frozen=True):
    """What holds for all the tables of a run."""

    schema: Schema
    options: Options
    platform: Platform
    overrides: Overrides
    scopes: Scopes
    dtos: DtoMaker
    superclass: JavaType | None
    support: Mapping[str, JavaType]
    base_class: BaseClass | None = None
    """The superclass, if its source is in the project."""
    dynamic_datasources: frozenset[str] = frozenset()
    superclasses: tuple[BaseClass, ...] = ()
    group: str = ""
    datasource: str = ""
    """That of the group."""

    @property
    def dialect(self) -> Dialect:
        return DIALECTS[self.platform.engine]

    def datasource_of(self, table: Table) -> str:
        """As the recipe names it. Empty for the primary one."""
        return self.overrides.of_table(table).datasource or self.datasource


class MappedTable(Struct, frozen=True):
    """A table that can be generated, before its classes have names."""

    table: Table
    flavor: Flavor
    columns: list[MappedColumn]
    key: tuple[str, ...]
    renamed: dict[str, str]
    """The Java names that were changed to avoid a clash, by column."""
    inherited: Inherited | None = {}
    """None where the entity does not extend the superclass."""
    tenant: str | None = None
    """The column by which the project's own library separates tenants."""
    superclass: JavaType | None = None
    sets_tenant: bool = False
    """That library does not see its insert."""


def map_table(
    setup: Setup, table: Table, established: Collection[str], warn: Warn
) -> MappedTable | Skipped:
    if not table.name or not is_plain_text(table.id):
        return Skipped(table.id, "its name cannot be written in a source file")
    flavor = setup.options.flavor
    rules = FLAVORS[flavor]
    choices = setup.overrides.of_columns(table)
    inherited = inherited_columns(setup.options, setup.base_class, rules, table, warn)
    superclass = None if inherited is None else setup.superclass
    if not setup.superclass and (fit := best_fit(setup.superclasses, rules, table, setup.dialect)):
        superclass, inherited = JavaType(fit[0].name), fit[1]
    mapped = map_columns(
        setup.schema,
        table,
        with_inherited(table, choices, inherited, rules) if inherited else choices,
        lambda column, value: rules.adapt(setup.platform, column, value),
        warn,
        setup.options.date_type,
    )
    if not mapped:
        return Skipped(table.id, "it has no column that Java can read")
    key = keys.choose_key(table, mapped, setup.overrides.of_table(table).key, warn)
    tenant = _tenant_of_library(setup, table, key)
    if tenant in key:
        warn(f"Its routes leave {tenant} out of the key: the project's tenancy must filter by it.")
        key = tuple(name for name in key if name != tenant)
    if rules.needs_key and not key:
        fix = f"name one as {recipe_key('table', table.id, 'key')} in the recipe"
        return Skipped(
            table.id, f"{rules.library} needs a key, and this {table.kind} has none: {fix}"
        )
    columns = [each.column.name for each in mapped]
    if obstacle := rules.obstacle(setup.dialect, table.id, columns):
        warn(f"Its SQL is in an XML mapper, as {flavor} cannot {obstacle}.")
        flavor = UNIVERSAL
    if not table.populated:
        warn("This materialized view lists no rows until it is refreshed.")
    renamed = name_columns(table, mapped, established)
    return MappedTable(table, flavor, mapped, key, renamed, inherited, tenant, superclass)


def _tenant_of_library(setup: Setup, table: Table, key: tuple[str, ...]) -> str | None:
    """None where the generated code has to separate the tenants itself, and can."""
    options, tenancy = setup.options, setup.platform.tenancy
    column = setup.scopes.tenant_column(table)
    if column is None or key == (column.name,):
        return None
    if options.style or not setup.scopes.knows_tenant(table):
        return column.name
    rules = FLAVORS[options.flavor]
    reaches = tenancy and tenancy.kind is rules.tenancy and rules.scopes(setup.dialect, table)
    return column.name if reaches and not (options.current_tenant or options.tenant_claim) else None
