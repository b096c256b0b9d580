"""Asks about rows that might reach another tenant or owner, and offers owners."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from msgspec import structs

from dbjavagenix_tui.codegen.detect.access import has_endpoints, no_endpoints
from dbjavagenix_tui.codegen.detect.sightings import Sighting, Written
from dbjavagenix_tui.codegen.detect.users import is_user_table
from dbjavagenix_tui.codegen.java.naming import plain_name
from dbjavagenix_tui.codegen.mapping.matching import find_column, table_by_id
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model import EntityMapping
from dbjavagenix_tui.codegen.model.features import scope_features
from dbjavagenix_tui.codegen.model.scope import Condition, ScopeKind
from dbjavagenix_tui.codegen.model.suggestion import Treatment
from dbjavagenix_tui.codegen.recipe.model import TableOverride
from dbjavagenix_tui.schema.lineage import tables_named
from dbjavagenix_tui.schema.model import TableKind

_TENANT = re.compile("tenant(?:id|code|key|no|uuid)?")


def tenants(mappings: Mappings, written: Written) -> Iterator[Sighting]:
    """The tables whose rows belong to a tenant, while nothing is known to tell the caller's."""
    columns, options = _unseparated(mappings), mappings.options[""]
    if not columns:
        return
    usual = options.tenant_column or Counter(columns.values()).most_common(1)[0][0]
    by_claim = mappings.platform.tokens and not mappings.platform.tenancy
    by_claim = by_claim and not (options.current_tenant or options.tenant_claim)
    for table, key in mappings.scopes.dependents(columns):
        columns[table] = columns[key.target]
    for table, entity in mappings.entities.items():
        name = columns.get(table) or next(
            (columns[each] for each in _sources(mappings, entity) if each in columns), None
        )
        if name is None or not has_endpoints(entity):
            continue
        reason = f"nothing separates tenants by {name}"
        evidence = "if declined, each caller reads and changes every tenant's rows"
        sighting = no_endpoints(f"tenant:{name}", reason, entity, table in written, evidence)
        if by_claim and name.casefold() == usual.casefold():
            sighting = sighting._replace(
                text=f"Separate tenants by the bearer token's claim {name}",
                override=TableOverride(),
                options={"tenant_column": name, "tenant_claim": name},
            )
        yield sighting


@lru_cache(maxsize=65536)
def _is_tenant(column: str) -> bool:
    return "tenant" in column.lower() and _TENANT.fullmatch(plain_name(column)) is not None


def _unseparated(mappings: Mappings) -> dict[str, str]:
    """By table, the column that holds its tenant."""
    scopes, found = mappings.scopes, dict[str, str]()
    for table in mappings.schema.tables:
        if stated := scopes.tenant_column(table):
            found |= {} if scopes.knows_tenant(table) else {table.id: stated.name}
            continue
        for column in table.columns:
            if not _is_tenant(column.name) or scopes.is_exempt(table, column):
                continue
            if not scopes.lists_tenants(table, column):
                found.setdefault(table.id, column.name)
    return found


def _sources(mappings: Mappings, entity: EntityMapping) -> list[str]:
    """The tables that a view reads, unless the recipe shares it with all."""
    table = entity.table
    if table.kind is not TableKind.VIEW or mappings.overrides.of_table(table).shared:
        return []
    return tables_named(mappings.schema, table)


def lost_scopes(mappings: Mappings, written: Written) -> Iterator[Sighting]:
    """The views and the house styles that would not hold to a tenant or an owner."""
    for table, entity in mappings.entities.items() if mappings.scopes.in_use else ():
        if has_endpoints(entity) and (lost := next(_lost(mappings, entity), None)):
            reason = f"it would not hold to the {lost.kind} of {lost.holder or table}"
            evidence = "if declined, each caller sees all its rows"
            question = no_endpoints(f"scope:{table}", reason, entity, table in written, evidence)
            yield question._replace(is_of_table=True)


def _lost(mappings: Mappings, entity: EntityMapping) -> Iterator[Condition]:
    if mappings.options[entity.group].style:
        # A feature that narrows its list by the column may still give out any row by its key.
        yield from entity.scope.conditions
    for name in _sources(mappings, entity):
        source = table_by_id(mappings.schema, name)
        for each in mappings.scopes.of(source).conditions if source else ():
            if each.kind not in entity.scope_kinds:
                yield structs.replace(each, holder=each.holder or name)


def open_tables(mappings: Mappings) -> Iterator[Sighting]:
    """Those without a scope that their code has had, or that their optional keys hint at."""
    for table, entity in mappings.entities.items():
        if mappings.overrides.of_table(entity.table).shared or not has_endpoints(entity):
            continue
        before = mappings.existing.own_features.get(table, ())
        lost = [
            k for k in ScopeKind if k not in entity.scope_kinds and scope_features([k])[0] in before
        ]
        is_open = mappings.scopes.in_use and not entity.is_scoped
        if lost:
            reason = (
                f"its code holds to the {lost[0]}, and no column or required key tells that now"
            )
        elif is_open and (targets := mappings.scopes.optional_targets(entity.table)):
            reason = f"its rows may belong to those of {targets[0].id}, by a key that can be null"
        else:
            continue
        name = f"{'unscoped' if lost else 'scope'}:{table}"
        has_code = table in mappings.existing.own_features
        evidence = "if declined, callers reach the rows of others"
        yield no_endpoints(name, reason, entity, has_code, evidence)._replace(is_of_table=True)


def owners(mappings: Mappings) -> Iterator[Sighting]:
    """A required key to the users' table may say whose row it is."""
    for table, entity in mappings.entities.items():
        if mappings.overrides.of_table(entity.table).owner is not None or not has_endpoints(entity):
            continue
        for key in entity.table.foreign_keys:
            column = find_column(entity.table, key.columns[0])
            target = table_by_id(mappings.schema, key.target)
            if key.columns[1:] or not (column and target) or column.nullable:
                continue
            is_link = entity.table.primary_key[1:] and column.name in entity.table.primary_key
            is_known = mappings.scopes.user_value(entity.table, column) is not None
            if is_user_table(target) and is_known and not is_link:
                yield Sighting(
                    f"owner:{table}:{column.name}",
                    f"Let each user reach only the rows with their own {column.name}",
                    table,
                    TableOverride(owner=column.name),
                    Treatment.OPTIONAL,
                    is_of_table=True,
                )
