"""Gives tables options of their own, through the recipe's groups. No other table's change."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import count
from typing import Any

import msgspec
from msgspec import structs

from dbjavagenix_tui.codegen.options import check_options
from dbjavagenix_tui.codegen.recipe.file import options_of
from dbjavagenix_tui.codegen.recipe.keys import dotted, nested
from dbjavagenix_tui.codegen.recipe.model import Group, Options, Recipe
from dbjavagenix_tui.workflow.workspace import Workspace, with_recipe

NO_GROUP = Group()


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


def value_of(options: Options, key: str) -> Any:
    """By its dotted key, as the recipe's TOML would hold it."""
    value: Any = options
    for part in key.split("."):
        value = getattr(value, part)
    return plain(value)


def plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def with_group(workspace: Workspace, tables: Collection[str], wanted: Group) -> Workspace:
    """Moves the tables to a group like `wanted`, which keeps what differs from `[options]`."""
    recipe, usual = workspace.recipe, workspace.options
    check_options(options_of(wanted, usual))
    own = {k: plain(v) for k, v in dotted(wanted.options).items() if plain(v) != value_of(usual, k)}
    wanted = structs.replace(wanted, tables=(), options=nested(own))
    same = (n for n, g in recipe.groups.items() if _settings(g, usual) == _settings(wanted, usual))
    home = next(same, "")
    groups = _without(recipe, tables, home)
    if home:
        members = by_group(recipe, tables).get(home, ())
        joining = (table for table in tables if table not in members)
        listed = tuple(sorted((*groups[home].tables, *joining)))
        groups[home] = structs.replace(groups[home], tables=listed)
    elif own or wanted.datasource:
        word = own.get("feature") or wanted.like.rpartition(".")[2] or min(tables)
        names = (word if number == 1 else f"{word}-{number}" for number in count(1))
        home = next(name for name in names if name not in groups)
        groups[home] = structs.replace(wanted, tables=tuple(sorted(tables)))
    return with_recipe(workspace, structs.replace(recipe, groups=groups))


def _settings(group: Group, usual: Options) -> tuple[object, ...]:
    return group.like, group.datasource, options_of(group, usual)


def _without(recipe: Recipe, tables: Collection[str], home: str) -> dict[str, Group]:
    """A group goes with its last table."""
    groups = dict(recipe.groups)
    for name, leaving in by_group(recipe, tables).items():
        if name not in ("", home):
            listed = groups[name].tables
            folded = {table.casefold() for table in leaving if table not in listed}
            staying = tuple(t for t in listed if t not in leaving and t.casefold() not in folded)
            groups[name] = structs.replace(groups[name], tables=staying)
            if not staying:
                del groups[name]
    return groups


def changed(group: Group, changes: Mapping[str, object]) -> Group:
    return structs.replace(group, options=nested(dotted(group.options) | dict(changes)))


def with_table_options(
    workspace: Workspace, tables: Iterable[str], changes: Mapping[str, object]
) -> Workspace:
    """Sets options for these tables alone, each of which keeps the rest of its group's."""
    groups = workspace.recipe.groups
    for name, members in by_group(workspace.recipe, tables).items():
        workspace = with_group(workspace, members, changed(groups.get(name, NO_GROUP), changes))
    return workspace
