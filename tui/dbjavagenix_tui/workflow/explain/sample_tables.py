"""The few tables whose code stands for that of all, when a choice is shown."""

import re
from collections.abc import Callable, Mapping, Sequence
from fnmatch import translate
from itertools import chain, islice

from dbjavagenix_tui.codegen.model import Context, Entity
from dbjavagenix_tui.codegen.recipe.groups import by_group
from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.workflow.explain.comparisons import Comparison
from dbjavagenix_tui.workflow.recipe.settings import override_of
from dbjavagenix_tui.workflow.workspace import Workspace

# Rendering every table would take as long as Preview does.
_MOST_TRIED = 20
# Each option that names a column, and those that go with it.
_COLUMN_OPTIONS = (
    ("soft_delete_column", "soft_delete_live", "soft_delete_deleted"),
    ("version_column",),
    ("tenant_column", "current_tenant", "tenant_claim"),
)


def example_entity(context: Context) -> Entity | None:
    """The one whose name shows the options best."""
    prefixes = (*context.options.strip_prefixes, *context.options.prefix_groups)
    telling = (each for each in context.entities if each.table.name.startswith(prefixes))
    return next(chain(telling, context.entities), None)


def tables_to_try(comparison: Comparison, tables: Sequence[Table]) -> list[Table]:
    """First those that the differing settings name, and then those that can be written to."""
    named = filter(_names(comparison.before, comparison.after, tables), tables)
    writable = (each for each in tables if each.primary_key)
    firsts = (islice(each, _MOST_TRIED) for each in (named, writable, tables))
    return list({each.id: each for each in chain(*firsts)}.values())[:_MOST_TRIED]


def _names(before: Workspace, after: Workspace, tables: Sequence[Table]) -> Callable[[Table], bool]:
    """A test of whether a setting in which the two differ names a table, or a column of it."""
    (a, b), (x, y) = (before.recipe, after.recipe), (before.options, after.options)
    own = {name.casefold() for name in _differing(a.table, b.table)}
    for recipe in (a, b) if a.groups != b.groups else ():
        members = by_group(recipe, (each.id for each in tables))
        groups = _differing(a.groups, b.groups)
        own |= {name.casefold() for group in groups for name in members.get(group, ())}
    prefixes = (
        *{*x.strip_prefixes} ^ {*y.strip_prefixes},
        *_differing(x.prefix_groups, y.prefix_groups),
    )
    patterns = _differing(a.columns, b.columns)
    for keys in _COLUMN_OPTIONS:
        if any(getattr(x, key) != getattr(y, key) for key in keys):
            patterns |= {getattr(each, keys[0]) for each in (x, y)} - {""}
    column = re.compile("|".join(map(translate, patterns)) or "(?!)", re.IGNORECASE).match
    types = tuple(name.lower() for name in _differing(a.types, b.types))

    def has_column(table: Table) -> bool:
        return any(
            column(each.name)
            or column(f"{table.id}.{each.name}")
            or each.type.raw.lower().startswith(types)
            for each in table.columns
        )

    return lambda table: (
        table.id.casefold() in own
        or table.name.startswith(prefixes)
        or (bool(patterns or types) and has_column(table))
    )


def _differing(one: Mapping[str, object], other: Mapping[str, object]) -> set[str]:
    return {key for key in {*one, *other} if one.get(key) != other.get(key)}


def with_related_tables(
    comparison: Comparison, tried: Sequence[Table], tables: Sequence[Table]
) -> list[Table]:
    """A relation is left out unless its other tables are generated too, and so are theirs."""
    by_id = {each.id: each for each in tables}
    wanted = {each.id for each in tried}
    for _ in range(2):
        for name in wanted & by_id.keys():
            wanted |= {each.target for each in by_id[name].foreign_keys}
            for side in (comparison.before, comparison.after):
                relations = override_of(side.recipe, name).relations.values()
                wanted |= {other for each in relations for other in (each.target, each.through)}
    return [each for each in tables if each.id in wanted]
