"""The recipe after a rename: all that held for an old name holds for the new one."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec import structs

from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.mapping.matching import match_name
from dbjavagenix_tui.codegen.mapping.overrides import rules_for
from dbjavagenix_tui.codegen.mapping.secret_names import holds_table_secret, is_secret_name
from dbjavagenix_tui.codegen.model import Entity
from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE, options_of
from dbjavagenix_tui.codegen.recipe.groups import groups_of
from dbjavagenix_tui.codegen.recipe.model import (
    ColumnOverride,
    Options,
    Recipe,
    RelationKind,
    RelationSetting,
    TableOverride,
)
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.workflow.recipe.groups import NO_GROUP
from dbjavagenix_tui.workflow.recipe.settings import override_of, with_override
from dbjavagenix_tui.workflow.renames.stated import Renames
from dbjavagenix_tui.workflow.workspace import Workspace, with_recipe

_RELATION_ID = re.compile(
    r"relation:(?P<table>.+):(?P<kind>\w+):(?:(?P<holder>.+)\.)?(?P<columns>.+)"
)
_Section = TypeVar("_Section", TableOverride, ColumnOverride)


def with_new_names(workspace: Workspace, renames: Renames, old: Iterable[Entity]) -> Workspace:
    """`old` are the tables' entities under their old names."""
    before = workspace.recipe
    recipe = _with_new_relations(_with_new_tables(before, renames.tables), renames)
    workspace = with_recipe(workspace, recipe)
    for entity in old:
        table = renames.tables.get(entity.table.id, entity.table.id)
        if table in renames.affected:
            group = groups_of(workspace.recipe, [table]).get(table, NO_GROUP)
            options, names = options_of(group, workspace.options), renames.columns.get(table, {})
            own = _with_new_columns(override_of(workspace.recipe, table), names)
            columns = dict(own.columns)
            for column in (each.name for each in entity.table.columns):
                was, now = (entity.table.id, column), (table, names.get(column, column))
                rules, kept = rules_for(before, *was), rules_for(workspace.recipe, *now)
                lost = [_by_name(entity, options, column, now), *(rules if rules != kept else ())]
                key = match_name(now[1], columns) or now[1]
                columns[key] = _laid_over(*lost, columns.get(key, ColumnOverride()))
            stated = {k: v for k, v in columns.items() if v != ColumnOverride() or k in own.columns}
            workspace = with_override(workspace, table, structs.replace(own, columns=stated))
    return workspace


def with_new_keys(recipe: Recipe, renames: Renames) -> Recipe:
    """Only its names change."""
    recipe = _with_new_relations(_with_new_tables(recipe, renames.tables), renames)
    sections = {
        name: _with_new_columns(
            own, renames.columns.get(match_name(name, renames.columns) or "", {})
        )
        for name, own in recipe.table.items()
    }
    return structs.replace(recipe, table=sections)


def _new(name: str, names: Mapping[str, str]) -> str:
    return names.get(match_name(name, names) or "", name)


def _with_new_tables(recipe: Recipe, tables: Mapping[str, str]) -> Recipe:
    def listed(names: tuple[str, ...]) -> tuple[str, ...]:
        new = list(dict.fromkeys(_new(name, tables) for name in names))
        return tuple(sorted(new) if list(names) == sorted(names) else new)

    def pattern(text: str) -> str:
        table, dot, column = text.rpartition(".")
        return f"{_new(table, tables)}{dot}{column}"

    return structs.replace(
        recipe,
        tables=listed(recipe.tables),
        table=_rekeyed(recipe.table, tables),
        columns={pattern(key): rule for key, rule in recipe.columns.items()},
        groups={n: structs.replace(g, tables=listed(g.tables)) for n, g in recipe.groups.items()},
    )


def _with_new_relations(recipe: Recipe, renames: Renames) -> Recipe:
    """One that was named after its column or its table follows that. Any other keeps its name."""

    def renamed(table: str, old: RelationSetting) -> RelationSetting:
        target, through = _new(old.target, renames.tables), _new(old.through, renames.tables)
        holder = _new(old.part, renames.tables) or table
        names = renames.columns.get(match_name(holder, renames.columns) or "", {})
        near, far = (
            tuple(_new(n, names) for n in each) for each in (old.columns, old.target_columns)
        )
        return structs.replace(
            old, target=target, columns=near, through=through, target_columns=far
        )

    sections = {}
    for table, own in recipe.table.items():
        relations: dict[str, RelationSetting] = {}
        for name, old in own.relations.items():
            new = renamed(table, old)
            wanted = dict(zip(_usual_names(old), _usual_names(new), strict=True)).get(name, name)
            relations[name if wanted in (*own.relations, *relations) else wanted] = new
        sections[table] = structs.replace(own, relations=relations)
    declined = sorted(_new_id(each, renames) for each in recipe.declined)
    return structs.replace(recipe, table=sections, declined=tuple(declined))


def _usual_names(relation: RelationSetting) -> list[str]:
    """Those that a relation gets from its table, from that name's last word, or from its column."""
    table = naming.singular(naming.words_of(relation.target.rpartition(".")[2]))
    column = naming.words_of((relation.target_columns or relation.columns)[-1])
    role = column[:-1] if column[1:] and column[-1] == "id" else ()
    names = {
        RelationKind.REFERENCE: [table, role or table],
        RelationKind.LINKS: [naming.plural(table), naming.plural(role or table)],
        RelationKind.CHILDREN: [naming.plural(table), naming.plural(table[-1:])],
    }
    return [naming.property_name(" ".join(each)) for each in names.get(relation.kind, ())]


def _new_id(suggestion: str, renames: Renames) -> str:
    """A relation that was declined stays so."""
    found = _RELATION_ID.fullmatch(suggestion)
    if found is None:
        return suggestion
    table, holder = (_new(found[part] or "", renames.tables) for part in ("table", "holder"))
    names = renames.columns.get(holder or table, {})
    columns = "+".join(_new(each, names) for each in found["columns"].split("+"))
    return f"relation:{table}:{found['kind']}:{holder}{'.' * bool(holder)}{columns}"


def _with_new_columns(own: TableOverride, names: Mapping[str, str]) -> TableOverride:
    key = own.key and tuple(_new(name, names) for name in own.key)
    label = own.label and _new(own.label, names)
    owner = own.owner and _new(own.owner, names)
    columns = _rekeyed(own.columns, names)
    return structs.replace(own, key=key, label=label, owner=owner, columns=columns)


def _rekeyed(sections: Mapping[str, _Section], names: Mapping[str, str]) -> dict[str, _Section]:
    """What the user has already written for a new name is laid over that for the old."""
    found: dict[str, _Section] = {}
    for key in sorted(sections, key=lambda key: _new(key, names) == key):
        new = _new(key, names)
        found[new] = _laid_over(found[new], sections[key]) if new in found else sections[key]
    return found


def _laid_over(first: _Section, *others: _Section) -> _Section:
    for other in others:
        stated = {k: v for k, v in structs.asdict(other).items() if v not in (None, {})}
        first = structs.replace(first, **stated)
    return first


def _by_name(entity: Entity, options: Options, old: str, now: tuple[str, str]) -> ColumnOverride:
    """What the column was by its name alone: a secret, the soft-delete column or the version."""
    table, new = now

    def loses(option: str) -> bool:
        return old.casefold() == option.casefold() != new.casefold()

    if loses(options.tenant_column):
        raise UserError(
            f"Cannot rename {table}.{old}={new}",
            "it is the tenant column, and the table would no longer separate tenants.",
            f'Set tenant_column = "{new}" in {RECIPE_FILE}, or in this table\'s group.',
        )
    was_secret = any(each.secret for each in entity.properties if each.column.name == old)
    by_name = is_secret_name(old) or holds_table_secret(entity.table.name, old)
    stays = is_secret_name(new) or holds_table_secret(table.rpartition(".")[2], new)
    soft = entity.soft_delete is not None and loses(options.soft_delete_column)
    return ColumnOverride(
        secret=(was_secret and by_name and not stays) or None,
        live=options.soft_delete_live if soft else None,
        deleted=options.soft_delete_deleted if soft else None,
        version=(entity.version is not None and loses(options.version_column)) or None,
    )
