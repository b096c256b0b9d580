"""The first half of a Context: each table's Java names and types, before relations and APIs."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from itertools import product

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.dependencies import driver_of
from dbjavagenix_tui.codegen.entities import mapping_of, name_enums
from dbjavagenix_tui.codegen.groups import GroupSetup, groups_of_tables
from dbjavagenix_tui.codegen.libraries import (
    PLUS_STARTERS,
    RESOURCE_SERVERS,
    SPRING_SECURITY,
    first_match,
)
from dbjavagenix_tui.codegen.mapping.columns import Warn
from dbjavagenix_tui.codegen.mapping.matching import find_column
from dbjavagenix_tui.codegen.mapping.overrides import Overrides
from dbjavagenix_tui.codegen.mapping.scopes import Scopes
from dbjavagenix_tui.codegen.mapping.table_names import Registry, TableNames
from dbjavagenix_tui.codegen.mapping.tables import MappedTable, Setup, map_table
from dbjavagenix_tui.codegen.model import (
    EntityMapping,
    JavaEnum,
    Notice,
    Platform,
    Skipped,
)
from dbjavagenix_tui.codegen.model.house import Style
from dbjavagenix_tui.codegen.options import options_by_group
from dbjavagenix_tui.codegen.recipe.file import OWN_TEMPLATES
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, Options, Recipe, TableOverride
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe
from dbjavagenix_tui.project.model import Project, version_of
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.text import likely_fix


class Existing(Struct, frozen=True, kw_only=True):
    """The code that was written before."""

    columns: Mapping[str, Collection[str]] = {}
    """Of the mapped tables that were written. Those tables and columns win any clash of names."""
    classes: Mapping[str, str] = {}
    """The simple names that the other tables' code has taken, as `Registry.reserve` takes them."""
    routes: Mapping[str, str] = {}
    """The same of routes."""
    features: Mapping[str, Set[str]] = {}
    """What the other tables of each group ask of the shared classes."""
    own_features: Mapping[str, Collection[str]] = {}
    """Those of each mapped table that was written."""
    styles: Mapping[str, Style] = {}
    """The project's house styles, by folder."""


NOTHING_EXISTS = Existing()


class Mappings(Struct, frozen=True, kw_only=True):
    schema: Schema
    platform: Platform
    groups: dict[str, GroupSetup]
    setups: dict[str, Setup]
    """By group, as `groups` is. The tables in none are under the empty name."""
    entities: dict[str, EntityMapping]
    """By table id, as `tables` and `names` are."""
    tables: dict[str, MappedTable]
    names: dict[str, TableNames]
    registry: Registry
    overrides: Overrides
    scopes: Scopes
    existing: Existing
    skipped: tuple[Skipped, ...]
    warnings: tuple[Notice, ...]
    renamed: dict[str, TableOverride]
    """Names that were changed to avoid a clash. A write records them in the recipe."""
    soft_deleting_source: str
    """A file of the project's own that soft-deletes."""

    def built_in(self) -> "Mappings":
        """Without the tables that a house style writes."""
        styled = {name for name, each in self.groups.items() if each.options.style}
        entities = {table: e for table, e in self.entities.items() if e.group not in styled}
        tables = {table: self.tables[table] for table in entities}
        return structs.replace(self, entities=entities, tables=tables) if styled else self

    @property
    def options(self) -> dict[str, Options]:
        return {name: each.options for name, each in self.groups.items()}


def map_tables(
    schema: Schema,
    tables: Sequence[Table],
    options: Options,
    recipe: Recipe,
    project: Project | None,
    existing: Existing = NOTHING_EXISTS,
) -> Mappings:
    by_group = options_by_group(options, recipe)
    for each in by_group.values():
        if each.style and each.style not in existing.styles:
            fix = f"Restore that folder, or run `generate --tables TABLE --like {each.style}`."
            raise bad_recipe("style", f"names {each.style}, which {OWN_TEMPLATES} lacks", fix)
    platform = _platform(schema, project, by_group.values())
    homes = {each.package_of("support"): name for name, each in reversed(by_group.items())}
    _check_callers(by_group, homes, platform, any(each.owner for each in recipe.table.values()))
    groups = {
        name: GroupSetup(name, each, platform, project, homes) for name, each in by_group.items()
    }
    overrides = Overrides(recipe, schema)
    group_of = groups_of_tables(recipe, schema)
    scopes = Scopes(schema, platform, overrides, by_group, group_of)
    _require_tenants(by_group, recipe, schema)
    datasources = {name: group.datasource for name, group in recipe.groups.items()}
    setups = {
        n: each.setup(schema, overrides, scopes, datasources.get(n, ""))
        for n, each in groups.items()
    }
    setup_of = {table.id: setups[group_of.get(table.id, "")] for table in tables}
    warnings = overrides.warnings

    def warn(table: Table) -> Warn:
        return lambda message: warnings.append(Notice(table.id, message))

    columns = existing.columns
    found = [map_table(setup_of[t.id], t, columns.get(t.id, ()), warn(t)) for t in tables]
    mapped_tables = [each for each in found if isinstance(each, MappedTable)]
    registry = Registry(schema, options, groups[""].patterns, overrides, groups[""].imports)
    registry.reserve(existing.classes, existing.routes)
    names: dict[str, TableNames] = {}
    enums: dict[str, dict[str, JavaEnum]] = {}
    # Tables that were written before are named first, with their enums, and so win any clash.
    for old, group in product((True, False), groups.values()):
        own = registry.with_options(group.options, group.patterns, group.imports)
        batch = [m for m in mapped_tables if (m.table.id in columns) is old]
        batch = [m for m in batch if setup_of[m.table.id].group == group.name]
        names |= own.name_tables([mapped.table for mapped in batch])
        enums |= {m.table.id: name_enums(m, names[m.table.id], own) for m in batch}
    mappings = {}
    for mapped in mapped_tables:
        table, setup = mapped.table, setup_of[mapped.table.id]
        named = names[table.id], enums[table.id]
        mappings[table.id] = mapping_of(setup, mapped, *named, warn(table))
    return Mappings(
        schema=schema,
        platform=platform,
        groups=groups,
        setups=setups,
        entities=mappings,
        tables={each.table.id: each for each in mapped_tables},
        names=names,
        registry=registry,
        overrides=overrides,
        scopes=scopes,
        existing=existing,
        skipped=tuple(each for each in found if isinstance(each, Skipped)),
        warnings=tuple(warnings),
        renamed=_renamed(registry.renamed, mapped_tables),
        soft_deleting_source=project.persistence.soft_deletes if project else "",
    )


def _check_callers(
    options: Mapping[str, Options], homes: Mapping[str, str], platform: Platform, has_owners: bool
) -> None:
    """One shared class says who calls, for all the groups that have its package."""
    for name, own in options.items():
        if own.tenant_claim and not platform.tokens:
            fix = "Add Spring Boot's OAuth2 resource server starter, or set current_tenant."
            raise bad_recipe("options.tenant_claim", "needs bearer tokens", fix)
        home = options[homes[own.package_of("support")]]
        users = ("current_user", "current_user_id") if has_owners and not own.style else ()
        for key in ("current_tenant", "tenant_claim", *users):
            if getattr(own, key) != getattr(home, key):
                problem = "differs from that of a group with the same shared classes"
                raise bad_recipe(f"groups.{name}.options.{key}", problem, "Set it under [options].")


def _require_tenants(options: Mapping[str, Options], recipe: Recipe, schema: Schema) -> None:
    """A misspelt column would leave every table open. Another datasource may have none."""
    if any(each.datasource for each in recipe.groups.values()) or any(
        each.datasource for each in recipe.table.values()
    ):
        return
    for own in (each for each in options.values() if each.current_tenant or each.tenant_claim):
        if not any(find_column(table, own.tenant_column) for table in schema.tables):
            known = dict.fromkeys(each.name for table in schema.tables for each in table.columns)
            problem = f"names {own.tenant_column}, which no table has"
            raise bad_recipe("options.tenant_column", problem, likely_fix(own.tenant_column, known))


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
        first_match(project.module.dependencies, SPRING_SECURITY) is not None,
        first_match(project.module.dependencies, RESOURCE_SERVERS) is not None,
        f"{project.application.package}.{project.application.name}".lstrip("."),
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
