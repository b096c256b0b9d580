"""Which datasource each table belongs to. The primary datasource has the empty name."""

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec import structs

from dbjavagenix_tui.codegen.mapping.matching import column_matcher
from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.codegen.recipe.groups import groups_of
from dbjavagenix_tui.codegen.recipe.model import Connection, Recipe, TableOverride
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Schema
from dbjavagenix_tui.workflow.recipe.settings import override_of, with_override
from dbjavagenix_tui.workflow.sources.connection import LoadedSource, pinned_connection
from dbjavagenix_tui.workflow.sources.datasources import (
    datasource_at,
    datasource_named,
    pinned_datasource,
    table_owners,
)
from dbjavagenix_tui.workflow.workspace import Workspace, with_recipe

UNREAD = "(views that were not read)"
"""Stands in for a datasource, so that the code of a view which SQL files cannot type stays."""


def datasource_of(workspace: Workspace, loaded: LoadedSource) -> str:
    """A database that the project does not name, such as a copy in CI, is known by its tables."""
    named = datasource_at(workspace, loaded.address, loaded.source.profile)
    if named is not None:
        return named
    pinned, owners = pinned_datasource(workspace), table_owners(workspace)
    if set(owners.values()) <= {pinned}:
        return pinned
    present = {table.id for table in loaded.schema.tables}
    found = Counter(owner for name, owner in owners.items() if name in present)
    return pinned if pinned in found or not found else found.most_common(1)[0][0]


def _usual(workspace: Workspace, current: str) -> str:
    """The datasource of the tables that name none. A first write pins the one that it reads."""
    recipe = workspace.recipe
    pinned = recipe.connection.is_set or workspace.manifest.tables
    if pinned or _names_datasources(recipe):
        return pinned_datasource(workspace)
    return current


def _names_datasources(recipe: Recipe) -> bool:
    in_groups = any(each.datasource for each in recipe.groups.values())
    return in_groups or any(each.datasource for each in recipe.table.values())


def other_tables(workspace: Workspace, loaded: LoadedSource) -> dict[str, str]:
    """The selected or written tables of the other datasources, each with its datasource."""
    current = datasource_of(workspace, loaded)
    owners = table_owners(workspace, _usual(workspace, current))
    owners |= {name: UNREAD for name in loaded.schema.unread if owners.get(name) == current}
    return {name: owner for name, owner in owners.items() if owner != current}


def with_owner(workspace: Workspace, loaded: LoadedSource, tables: Collection[str]) -> Workspace:
    """Pins the connection, and that these tables belong to its datasource."""
    current, others = datasource_of(workspace, loaded), other_tables(workspace, loaded)
    usual = _usual(workspace, current)
    _refuse_namesakes(tables, current, others)
    if usual and not current and tables:
        # The primary's tables name no datasource, so it has to become the pinned one.
        workspace = _with_keys(workspace, [t for t in others if others[t] == usual], usual)
        workspace, usual = _with_connection(workspace, Connection()), current
    if usual == current:
        workspace = _with_connection(workspace, pinned_connection(workspace, loaded))
    return _with_keys(workspace, tables, current)


def _with_connection(workspace: Workspace, connection: Connection) -> Workspace:
    return with_recipe(workspace, structs.replace(workspace.recipe, connection=connection))


def _with_keys(workspace: Workspace, tables: Collection[str], datasource: str) -> Workspace:
    groups = groups_of(workspace.recipe, tables)
    for table in tables if datasource or workspace.recipe.table else ():
        own = override_of(workspace.recipe, table)
        named = own.datasource or (groups[table].datasource if table in groups else "")
        if datasource_named(workspace, named) != datasource:
            owned = structs.replace(own, datasource=datasource or None)
            workspace = with_override(workspace, table, owned)
    return workspace


def datasource_label(name: str) -> str:
    return f"the datasource {name}" if name else "the primary datasource"


def _refuse_namesakes(tables: Iterable[str], current: str, others: dict[str, str]) -> None:
    taken = {name.casefold(): owner for name, owner in others.items()}
    for table in tables:
        if (owner := taken.get(table.casefold())) is not None:
            raise UserError(
                f"Cannot generate {table} from {datasource_label(current)}",
                f"{datasource_label(owner)} has a selected table of that name.",
                "Select the other tables by name. If the table has moved, change `datasource` "
                f'below [table."{table}"] in {RECIPE_FILE}.',
            )


def narrowed(workspace: Workspace, loaded: LoadedSource) -> Workspace:
    """The project as one datasource sees it: without the others' tables, overrides and files."""
    recipe, manifest = workspace.recipe, workspace.manifest
    others = other_tables(workspace, loaded)
    if not others and not _names_datasources(recipe):
        return workspace
    current = datasource_of(workspace, loaded)
    usual, folded = _usual(workspace, current), {name.casefold() for name in others}
    present = {table.id.casefold() for table in loaded.schema.tables}

    def applies(name: str, own: TableOverride) -> bool:
        if name.casefold() in folded:
            return False
        if own.datasource is None:
            return usual == current or name.casefold() in present
        is_bare = own == TableOverride(datasource=own.datasource)
        is_ours = datasource_named(workspace, own.datasource) == current
        return is_ours and (name.casefold() in present or not is_bare)

    recipe = structs.replace(
        _without_rules_of(others, workspace, loaded.schema),
        tables=tuple(name for name in recipe.tables if name not in others),
        table={name: own for name, own in recipe.table.items() if applies(name, own)},
    )
    manifest = structs.replace(
        manifest,
        tables={name: each for name, each in manifest.tables.items() if name not in others},
        files={path: each for path, each in manifest.files.items() if each.table not in others},
    )
    return structs.replace(workspace, recipe=recipe, manifest=manifest)


def _without_rules_of(others: Collection[str], workspace: Workspace, schema: Schema) -> Recipe:
    """A rule that matches columns of those tables alone is no misspelling to warn of."""
    recipe, written = workspace.recipe, workspace.manifest.tables
    if not (recipe.columns or recipe.types):
        return recipe
    theirs = [(t, *column) for t in others if t in written for column in written[t].columns.items()]
    ours = [
        (table.id, column.name, name)
        for table in schema.tables
        for column in table.columns
        for name in (column.type.raw, column.type.name, getattr(column.type.enum, "name", ""))
    ]

    def has_column(pattern: str, columns: list[tuple[str, str, str]]) -> bool:
        return any(column_matcher(pattern)(table, name) for table, name, _ in columns)

    def has_type(name: str, columns: list[tuple[str, str, str]]) -> bool:
        first = name.lower().partition(" ")[0]
        return any(first in type.lower() for _, _, type in columns)

    return structs.replace(
        recipe,
        columns={
            pattern: rule
            for pattern, rule in recipe.columns.items()
            if has_column(pattern, ours) or not has_column(pattern, theirs)
        },
        types={
            name: java
            for name, java in recipe.types.items()
            if has_type(name, ours) or not has_type(name, theirs)
        },
    )
