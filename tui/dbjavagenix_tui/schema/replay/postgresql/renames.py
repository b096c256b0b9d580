"""RENAME and SET SCHEMA, for each kind of object that shows in a table."""

from postgast import pg_query_pb2 as pg

from dbjavagenix_tui.schema.replay.log import RefusedError
from dbjavagenix_tui.schema.replay.postgresql import trees
from dbjavagenix_tui.schema.replay.postgresql.drops import RELATIONS_AND_PARTS, ROUTINES, TYPES
from dbjavagenix_tui.schema.replay.postgresql.objects import user_type
from dbjavagenix_tui.schema.replay.postgresql.routines import named_functions
from dbjavagenix_tui.schema.replay.postgresql.state import (
    Check,
    Database,
    Function,
    Index,
    Named,
    Namespace,
    Table,
    UserType,
)
from dbjavagenix_tui.schema.replay.postgresql.trees import Node
from dbjavagenix_tui.schema.replay.postgresql.types import EXTENSION_TYPES

_IN_A_TABLE = (pg.OBJECT_COLUMN, pg.OBJECT_TABCONSTRAINT, pg.OBJECT_TRIGGER, pg.OBJECT_RULE)


def rename(database: Database, node: Node) -> None:
    if node.rename_type == pg.OBJECT_SCHEMA:
        space = database.space(node.subname)
        for table in (each for each in space.relations.values() if isinstance(each, Table)):
            table.former.append((space.name, table.name))
        del database.spaces[space.name]
        database.spaces[node.newname], space.name = space, node.newname
    elif node.rename_type not in _IN_A_TABLE:
        for each in _objects(database, node, node.rename_type):
            _move(each, each.space, node.newname)
    elif not node.missing_ok or database.find(trees.dotted(node.relation)):
        table = database.table(node.relation)
        if not table.problem:
            _rename_in_table(table, node)


def set_schema(database: Database, node: Node) -> None:
    space = database.home([node.newschema, ""])
    for each in _objects(database, node, node.object_type):
        _move(each, space, each.name)
    if node.object_type == pg.OBJECT_EXTENSION:
        name = node.object.string.sval
        old, database.extensions[name] = database.extensions.get(name), space
        for type_name in EXTENSION_TYPES.get(name, "").split():
            if old and type_name in old.types:
                _move(old.types[type_name], space, type_name)


def _objects(database: Database, node: Node, sort: int) -> list[Named]:
    if sort in RELATIONS_AND_PARTS:
        name = trees.dotted(node.relation)
        return [] if node.missing_ok and not database.find(name) else [database.get(Named, name)]
    if sort in TYPES:
        return [user_type(database, trees.dotted(node.object))]
    return [*named_functions(database, node.object.object_with_args)] if sort in ROUTINES else []


def _move(named: Named, space: Namespace, name: str) -> None:
    old = named.space
    if isinstance(named, Function):
        old.functions[named.name].remove(named)
        space.functions.setdefault(name, []).append(named)
    elif isinstance(named, UserType):
        space.types[name] = old.types.pop(named.name)
    elif (space, name) != (old, named.name):
        if name in space.relations:
            raise RefusedError(f"{name} exists already")
        space.relations[name] = old.relations.pop(named.name)
    if isinstance(named, Index) and named.constraint:
        old.constraints[named.name] -= 1
        space.constraints[name] += 1
    if isinstance(named, Table):
        named.former.append((old.name, named.name))
        for part in (*named.indexes, *(s for column in named.columns for s in column.sequences)):
            _move(part, space, part.name)
        for constraint in (each for each in named.constraints() if not isinstance(each, Index)):
            old.constraints[constraint.name] -= 1
            space.constraints[constraint.name] += 1
    named.space, named.name = space, name


def _rename_in_table(table: Table, node: Node) -> None:
    old, new = node.subname, node.newname
    if node.rename_type == pg.OBJECT_COLUMN:
        for each in table.family():
            _rename_column(each, old, new)
    elif node.rename_type == pg.OBJECT_TABCONSTRAINT:
        _rename_constraint(table, old, new)
    elif node.rename_type == pg.OBJECT_TRIGGER and old in table.triggers:
        table.triggers[new] = table.triggers.pop(old)
    elif node.rename_type == pg.OBJECT_RULE and old in table.diverting_rules:
        table.diverting_rules[new] = table.diverting_rules.pop(old)


def _rename_column(table: Table, old: str, new: str) -> None:
    column = table.column(old)
    if table.find(new):
        raise RefusedError(f"{table.name} has a column {new} already")
    column.name = new
    column.former.append(old)
    for check in table.checks:
        for name in (each.fields[-1].string for each in trees.find(check.condition, "ColumnRef")):
            if name.sval == old:
                name.sval = new
    for each in table.columns:
        if each.computed_from:
            each.computed_from = [new if name == old else name for name in each.computed_from]


def _rename_constraint(table: Table, old: str, new: str) -> None:
    found = table.constraint(old)
    if found is None:
        raise RefusedError(f"{table.name} has no constraint {old}")
    if isinstance(found, Index):
        _move(found, found.space, new)
        return
    for each in table.family(isinstance(found, Check)):
        if own := each.constraint(old):
            own.name = new
            each.space.constraints.update({old: -1, new: 1})
