"""Finds the tables around those that a run names, so that it need not map all the others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import combinations

from msgspec import Struct

from dbjavagenix_tui.codegen.mapping.inferred_keys import ForeignKeys
from dbjavagenix_tui.codegen.mapping.matching import find_table
from dbjavagenix_tui.schema.model import EnumType, Schema, Table
from dbjavagenix_tui.workflow.recipe.ownership import narrowed
from dbjavagenix_tui.workflow.recipe.parts import owners_and_parts
from dbjavagenix_tui.workflow.recipe.records import imported_tables, stale_tables
from dbjavagenix_tui.workflow.recipe.selection import Selection
from dbjavagenix_tui.workflow.recipe.settings import overrides_of
from dbjavagenix_tui.workflow.sources.connection import LoadedSource
from dbjavagenix_tui.workflow.workspace import Workspace


class Neighbourhood(Struct, frozen=True):
    complete: frozenset[str]
    """The tables that can be written, as all their related tables are mapped too."""
    tables: frozenset[str]
    """All that are mapped."""


def neighbourhood(
    workspace: Workspace, loaded: LoadedSource, selection: Selection, keys: ForeignKeys
) -> Neighbourhood | None:
    """None where all tables are needed. A template of the project's own can read any of them."""
    if selection.scope is None or workspace.has_own_templates:
        return None
    own, schema = narrowed(workspace, loaded), loaded.schema
    tables = [table for table in schema.tables if table.id in keys]
    related = defaultdict[str, set[str]](set)
    for one, other in (*_pairs(own, schema, keys), *imported_tables(own.manifest)):
        related[one].add(other)
        related[other].add(one)
    # A service has the code for its lists at any depth, and a row is hidden by all its owners.
    families = _families(owners_and_parts(own.recipe, schema, keys))
    for family, around in [(each, _with_related(each, related)) for each in families]:
        for table in around:
            related[table] |= family
        for table in family:
            related[table] |= around
    # The manifest stands in for a table only while the table and its settings are as written.
    complete = _with_related(selection.scope | stale_tables(own, tables), related)
    mapped = _with_related(complete, related)
    # Which package a shared enum is in depends on all the tables that use it.
    enums = {enum for table in tables if table.id in mapped for enum in _named_enums(table)}
    mapped |= {table.id for table in tables if enums and enums & _named_enums(table)}
    return None if mapped >= keys.keys() else Neighbourhood(complete, mapped)


def _families(pairs: Iterable[tuple[str, str]]) -> set[frozenset[str]]:
    """The tables that are tied to each other as owners and parts."""
    found: dict[str, frozenset[str]] = {}
    for pair in pairs:
        family = frozenset(pair).union(*(found.get(table, ()) for table in pair))
        found |= dict.fromkeys(family, family)
    return set(found.values())


def _with_related(tables: Set[str], related: Mapping[str, Set[str]]) -> frozenset[str]:
    return frozenset(tables).union(*(related.get(name, ()) for name in tables))


def _pairs(workspace: Workspace, schema: Schema, keys: ForeignKeys) -> Iterator[tuple[str, str]]:
    """The tables that have a relation, or could get one."""
    for table, override in overrides_of(workspace.recipe, keys).items():
        targets = [key.target for key in keys[table]]
        yield from ((table, target) for target in targets)
        for relation in override.relations.values():
            named = (
                find_table(schema, name) for name in (relation.target, relation.through) if name
            )
            yield from combinations((table, *(each.id for each in named if each)), 2)


def _named_enums(table: Table) -> set[EnumType]:
    enums = ((column.type.element or column.type).enum for column in table.columns)
    return {each for each in enums if each and each.name}
