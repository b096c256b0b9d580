"""Creates tables, their columns, and views."""

import copy
from dataclasses import replace

from postgast import pg_query_pb2 as pg

from dbjavagenix_tui.schema.replay.log import RefusedError, UnclearError
from dbjavagenix_tui.schema.replay.postgresql import drops, keys, trees
from dbjavagenix_tui.schema.replay.postgresql.defaults import next_value, read_default
from dbjavagenix_tui.schema.replay.postgresql.queries import dependencies, query_columns
from dbjavagenix_tui.schema.replay.postgresql.state import (
    Column,
    Database,
    SequenceObject,
    Table,
    Type,
)
from dbjavagenix_tui.schema.replay.postgresql.trees import Node, inner, kind
from dbjavagenix_tui.schema.replay.postgresql.types import SERIALS, resolve

# The bits of LIKE's options.
_COMMENTS, _CONSTRAINTS, _DEFAULTS, _GENERATED, _IDENTITY, _INDEXES = 1, 4, 8, 16, 32, 64
_DEFERRED = (pg.CONSTR_ATTR_DEFERRABLE, pg.CONSTR_ATTR_DEFERRED)


def _new_table(database: Database, relation: Node, optional: bool) -> Table | None:
    table = Table(database.home_of(relation), relation.relname)
    if optional and table.name in table.space.relations:
        return None
    old = table.space.relations.get(table.name)
    if table.space is database.temporary and isinstance(old, Table):  # It was ON COMMIT DROP.
        drops.drop_table(database, old)
    table.space.add(table)
    database.own_spaces.add(table.space.name)
    database.created += 1
    return table


def create_table(database: Database, node: Node) -> None:
    parents = [database.table(each) for each in node.inh_relations]
    if not (table := _new_table(database, node.relation, node.if_not_exists)):
        return
    try:
        _define(database, table, parents, node)
    except RefusedError:  # A block may catch it.
        drops.drop_table(database, table)
        raise


def _define(database: Database, table: Table, parents: list[Table], node: Node) -> None:
    if node.HasField("of_typename"):
        mark_unknown(database, table, f"{table.name} takes its columns from a type")
        return
    table.is_partition = node.HasField("partbound")
    for parent in parents:
        _inherit(table, parent)
    constraints, copies = [], []
    for element in map(inner, () if table.problem else node.table_elts):
        if kind(element) == "ColumnDef":
            constraints += add_column(database, table, element)
        elif kind(element) == "Constraint":
            constraints.append(element)
        else:
            copies.append((database.table(element.relation), element.options))
            _copy_columns(table, *copies[-1])
    if not table.problem:
        keys.add_constraints(database, table, constraints)
        for source, options in copies:
            _copy_keys(table, source, options)


def mark_unknown(database: Database, table: Table, problem: str) -> None:
    table.problem, table.problem_place = problem, database.log.place


def _inherit(table: Table, parent: Table) -> None:
    table.parents.append(parent)
    parent.children.append(table)
    table.problem, table.problem_place = parent.problem, parent.problem_place
    for column in parent.columns:
        inherit_column(table, column)
    for check in parent.checks:
        if check.inheritable and not table.constraint(check.name):
            keys.copy_check(table, check)


def inherit_column(table: Table, column: Column) -> None:
    if own := table.find(column.name):
        own.not_null |= column.not_null
        own.default = own.default or column.default
    else:
        fresh = replace(column, identity="", comment="", local=False, sequences=[], former=[])
        table.columns.append(fresh)


def _copy_columns(table: Table, source: Table, options: int) -> None:
    if source.problem:
        table.problem, table.problem_place = source.problem, source.problem_place
    for old in source.columns:
        column = Column(old.name, old.type, old.not_null)
        column.default = old.default if options & _DEFAULTS else None
        column.computed_from = copy.copy(old.computed_from) if options & _GENERATED else None
        column.comment = old.comment if options & _COMMENTS else ""
        table.columns.append(column)
        if old.identity and options & _IDENTITY:
            column.identity = old.identity
            _own_sequence(table, column)


def _copy_keys(table: Table, source: Table, options: int) -> None:
    for check in source.checks if options & _CONSTRAINTS else ():
        keys.copy_check(table, check)
    for index in source.indexes if options & _INDEXES else ():
        columns, reads = (
            [table.column(c.name) for c in each] for each in (index.columns, index.reads)
        )
        keys.add_index(replace(index, name="", table=table, columns=columns, reads=reads))


def add_column(database: Database, table: Table, node: Node) -> list[Node]:
    """Returns the constraints that were written with it, as if they were the table's."""
    column = table.find(node.colname) if node.HasField("type_name") else table.column(node.colname)
    if column and column.local:
        raise RefusedError(f"{table.name} has a column {node.colname} already")
    name = trees.dotted(node.type_name)
    serial = SERIALS.get(name[-1]) if name[:-1] in ([], ["pg_catalog"]) and name else None
    if column is None:
        column = Column(node.colname, Type(serial) if serial else resolve(database, node.type_name))
        table.columns.append(column)
    column.local = True
    if serial:
        column.not_null, column.default = True, next_value(_own_sequence(table, column))
    constraints: list[Node] = []
    for each in (item.constraint for item in node.constraints):
        if each.contype in _DEFERRED and constraints:
            constraints[-1].deferrable = True
        elif each.contype == pg.CONSTR_ATTR_NOT_ENFORCED and constraints:
            constraints[-1].is_enforced = False
        elif not _set_attribute(database, table, column, each):
            named = each.fk_attrs if each.contype == pg.CONSTR_FOREIGN else each.keys
            named.add().string.sval = column.name
            constraints.append(each)
    return constraints


def _set_attribute(database: Database, table: Table, column: Column, node: Node) -> bool:
    if node.contype == pg.CONSTR_NOTNULL:
        column.not_null = True
    elif node.contype == pg.CONSTR_DEFAULT:
        column.default = column.type and read_default(database, node.raw_expr, column.type)
    elif node.contype == pg.CONSTR_GENERATED:
        column.computed_from = trees.column_names(node.raw_expr)
    elif node.contype == pg.CONSTR_IDENTITY:
        add_identity(table, column, node)
    else:
        return False
    return True


def add_identity(table: Table, column: Column, node: Node) -> None:
    if column.identity or column.default:
        raise RefusedError(f"{table.name}.{column.name} has an identity or a default already")
    column.identity, column.not_null = node.generated_when, True
    name = trees.options(node.options).get("sequence_name")
    _own_sequence(table, column, trees.dotted(name)[-1] if name else "")


def _own_sequence(table: Table, column: Column, name: str = "") -> SequenceObject:
    taken = table.space.relations.__contains__
    name = name or keys.made_up_name(table.name, [column.name], "seq", taken)
    sequence = SequenceObject(table.space, name, column)
    table.space.add(sequence)
    column.sequences.append(sequence)
    return sequence


def create_view(database: Database, node: Node) -> None:
    old = database.home_of(node.view).relations.get(node.view.relname)
    view = old if node.replace and isinstance(old, Table) and old.kind == "view" else None
    if view := view or _new_table(database, node.view, optional=False):
        view.kind = "view"
        _fill(database, view, inner(node.query), trees.words(node.aliases))


def create_table_as(
    database: Database, into: Node, query: Node, optional: bool, view: bool
) -> None:
    if table := _new_table(database, into.rel, optional):
        if view:
            table.kind, table.populated = "materialized view", not into.skip_data
        _fill(database, table, query, trees.words(into.col_names))


def _fill(database: Database, table: Table, query: Node, names: list[str]) -> None:
    table.problem = ""
    try:
        columns = query_columns(database, query, names)
    except UnclearError as error:
        columns, problem = [], str(error)
    else:
        unknown = ", ".join(each.name for each in columns if not each.type)
        problem = unknown and f"the type of {unknown} cannot be worked out"
    # A view that is replaced keeps its columns, with their comments and the views that read them.
    for old, new in zip(table.columns, columns, strict=False):
        old.type = old.type or new.type
    table.columns += columns[len(table.columns) :]
    if table.kind == "table":
        if problem:
            mark_unknown(database, table, f"{table.name} is made from a query, and {problem}")
        return
    table.definition = "" if problem else trees.query_sql(query)
    table.problem, table.reads = problem, dependencies(database, query) - {table}
    for each in table.reads:
        if isinstance(each, Table):
            each.readers.append(table)
