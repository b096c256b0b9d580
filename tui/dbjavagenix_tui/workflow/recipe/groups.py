"""The recipe's groups, which give some tables options of their own."""

from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

import msgspec
from msgspec import structs

from dbjavagenix_tui.codegen.options import check_options
from dbjavagenix_tui.codegen.recipe.file import options_of
from dbjavagenix_tui.codegen.recipe.groups import by_group
from dbjavagenix_tui.codegen.recipe.keys import dotted, nested
from dbjavagenix_tui.codegen.recipe.model import Group, Options, Recipe
from dbjavagenix_tui.workflow.workspace import Workspace, with_recipe

NO_GROUP = Group()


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
