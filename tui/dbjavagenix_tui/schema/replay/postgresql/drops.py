"""Drops objects, with what depends on them.

A server drops a dependent object after CASCADE and otherwise refuses, so here it always goes.
"""

from postgast import pg_query_pb2 as pg

from dbjavagenix_tui.schema.replay.log import RefusedError
from dbjavagenix_tui.schema.replay.postgresql import trees
from dbjavagenix_tui.schema.replay.postgresql.routines import named_functions
from dbjavagenix_tui.schema.replay.postgresql.state import (
    Check,
    Column,
    Database,
    ForeignKey,
    Function,
    Index,
    Named,
    Namespace,
    SequenceObject,
    Table,
    UserType,
)
from dbjavagenix_tui.schema.replay.postgresql.trees import Node
from dbjavagenix_tui.schema.replay.postgresql.types import EXTENSION_TYPES

RELATIONS = (pg.OBJECT_TABLE, pg.OBJECT_VIEW, pg.OBJECT_MATVIEW, pg.OBJECT_FOREIGN_TABLE)
RELATIONS_AND_PARTS = (*RELATIONS, pg.OBJECT_INDEX, pg.OBJECT_SEQUENCE)
TYPES = (pg.OBJECT_TYPE, pg.OBJECT_DOMAIN)
ROUTINES = (pg.OBJECT_FUNCTION, pg.OBJECT_PROCEDURE, pg.OBJECT_ROUTINE, pg.OBJECT_AGGREGATE)


def drop(database: Database, node: Node) -> None:
    cascade = node.behavior == pg.DROP_CASCADE
    if node.remove_type in (*RELATIONS_AND_PARTS, *TYPES):
        find = database.find_type if node.remove_type in TYPES else database.find
        found = [(name, find(name)) for name in map(trees.dotted, node.objects)]
        for name, each in found:
            if each:
                _drop_object(database, each, cascade)
            elif not node.missing_ok:
                raise RefusedError(f"there is no {'.'.join(name)} to drop")
        return
    for item in node.objects:
        if node.remove_type in ROUTINES:
            for function in named_functions(database, item.object_with_args):
                _drop_object(database, function, cascade)
        elif node.remove_type in (pg.OBJECT_TRIGGER, pg.OBJECT_RULE):
            *place, own_name = trees.dotted(item)
            if isinstance(table := database.find(place), Table):
                own = (
                    table.triggers
                    if node.remove_type == pg.OBJECT_TRIGGER
                    else table.diverting_rules
                )
                own.pop(own_name, None)
        elif node.remove_type == pg.OBJECT_SCHEMA and item.string.sval in database.spaces:
            _drop_space(database, database.spaces[item.string.sval])
        elif node.remove_type == pg.OBJECT_EXTENSION:
            _drop_extension(database, item.string.sval, cascade)


def _drop_extension(database: Database, name: str, cascade: bool) -> None:
    space = database.extensions.pop(name, None)
    for type_name in EXTENSION_TYPES.get(name, "").split():
        if space and type_name in space.types:
            _drop_object(database, space.types[type_name], cascade)
    if cascade:
        database.log.warn(f"the indexes and defaults that go with the extension {name} are kept.")


def _drop_space(database: Database, space: Namespace) -> None:
    functions = (each for same in space.functions.values() for each in same)
    for each in (*space.relations.values(), *space.types.values(), *functions):
        _drop_object(database, each, cascade=not isinstance(each, Index))
    del database.spaces[space.name]
    database.extensions = {name: at for name, at in database.extensions.items() if at is not space}


def _drop_object(database: Database, named: Named, cascade: bool) -> None:
    if isinstance(named, Table):
        drop_table(database, named)
        return
    if isinstance(named, Index):
        drop_constraint(named.table, named)
        return
    if isinstance(named, Function):
        named.space.functions[named.name].remove(named)
    else:
        (named.space.types if isinstance(named, UserType) else named.space.relations).pop(
            named.name, None
        )
    if isinstance(named, SequenceObject) and named.owner and named in named.owner.sequences:
        named.owner.sequences.remove(named)
    if cascade:
        _drop_users(database, named)


def _drop_users(database: Database, named: Named) -> None:
    """Of a type, a function or a sequence."""
    for table in database.tables():
        typed = [each for each in table.columns if each.type and each.type.base is named]
        if named in table.reads or (typed and table.kind != "table"):
            drop_table(database, table)
            continue
        for column in typed:
            drop_column(database, table, column)
        for column in table.columns:
            if column.default and named in column.default.parts:
                column.default = None
        table.triggers = {name: t for name, t in table.triggers.items() if t.function is not named}
        for check in list(table.checks):
            calls = trees.find(check.condition, "FuncCall")
            if any(trees.words(each.funcname)[-1] == named.name for each in calls):
                drop_constraint(table, check)
    for space in database.spaces.values():
        for domain in [
            each for each in space.types.values() if each.base and each.base.base is named
        ]:
            _drop_object(database, domain, cascade=True)


def drop_table(database: Database, table: Table) -> None:
    if table.space.relations.get(table.name) is not table:
        return
    del table.space.relations[table.name]
    database.created -= 1
    for each in [*table.children, *(view for view in table.readers if table in view.reads)]:
        drop_table(database, each)
    for parent in table.parents:
        parent.children.remove(table)
    for key in list(table.referrers):
        drop_constraint(key.table, key)
    for part in _parts(table):
        drop_constraint(table, part)
    for column in table.columns:
        drop_sequences(column)


def drop_sequences(column: Column) -> None:
    for sequence in column.sequences:
        sequence.space.relations.pop(sequence.name, None)
        sequence.owner = None
    column.sequences = []


def drop_column(database: Database, table: Table, column: Column) -> None:
    if column not in table.columns:
        return
    table.columns.remove(column)
    drop_sequences(column)
    for view in [each for each in table.readers if column in each.reads]:
        drop_table(database, view)
    for part in _parts(table):
        if isinstance(part, Check):
            uses = column.name in trees.column_names(part.condition)
        else:
            uses = column in (part.reads if isinstance(part, Index) else part.columns)
        if uses:
            drop_constraint(table, part)
    for other in [each for each in table.columns if column.name in (each.computed_from or ())]:
        drop_column(database, table, other)


def _parts(table: Table) -> list[Index | ForeignKey | Check]:
    return [*table.foreign_keys, *table.checks, *table.indexes]


def drop_constraint(table: Table, part: Index | ForeignKey | Check) -> None:
    if part not in _parts(table):
        return
    if isinstance(part, Index):
        table.indexes.remove(part)
        del table.space.relations[part.name]
        for key in [each for each in table.referrers if each.index is part]:
            drop_constraint(key.table, key)
    elif isinstance(part, ForeignKey):
        table.foreign_keys.remove(part)
        part.target.referrers.remove(part)
    else:
        table.checks.remove(part)
    table.space.constraints[part.name] -= not isinstance(part, Index) or bool(part.constraint)
