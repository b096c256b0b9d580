"""Which of the recipe's groups a table is in."""

from collections import defaultdict
from collections.abc import Iterable

from dbjavagenix_tui.codegen.recipe.model import Group, Recipe


def by_group(recipe: Recipe, tables: Iterable[str]) -> dict[str, list[str]]:
    """The tables under the names of their groups. Those in none are under the empty name."""
    exact = {table: name for name, group in recipe.groups.items() for table in group.tables}
    selected = set(recipe.tables)
    # A name that the selection holds belongs to that table, not to its twin in another case.
    folded = {table.casefold(): name for table, name in exact.items() if table not in selected}
    found = defaultdict(list)
    for table in tables:
        found[exact.get(table) or folded.get(table.casefold(), "")].append(table)
    return dict(found)


def groups_of(recipe: Recipe, tables: Iterable[str]) -> dict[str, Group]:
    """The group of each of these tables that is in one."""
    named = by_group(recipe, tables) if recipe.groups else {}
    return {table: recipe.groups[name] for name in named if name for table in named[name]}
