"""Adds indexes and constraints to a table, with the names that PostgreSQL makes up for them."""

import copy
from collections.abc import Callable, Iterable, Sequence
from itertools import count

from postgast import pg_query_pb2 as pg

from dbjavagenix_tui.schema.replay.log import RefusedError
from dbjavagenix_tui.schema.replay.postgresql import trees
from dbjavagenix_tui.schema.replay.postgresql.state import (
    Check,
    Column,
    Database,
    ForeignKey,
    Index,
    Table,
)
from dbjavagenix_tui.schema.replay.postgresql.trees import Node, words

PRIMARY = "PRIMARY KEY"
_INDEXED = {pg.CONSTR_PRIMARY: PRIMARY, pg.CONSTR_UNIQUE: "UNIQUE", pg.CONSTR_EXCLUSION: "EXCLUDE"}
_SUFFIXES = {PRIMARY: "pkey", "UNIQUE": "key", "EXCLUDE": "excl", "": "idx"}
_MAX_NAME_BYTES = 63


def made_up_name(
    table: str, columns: Sequence[str], suffix: str, taken: Callable[[str], bool]
) -> str:
    """The longer of the two parts is cut until the name fits, and a number makes it free."""
    for number in count():
        ending = f"_{suffix}{number or ''}"
        first, second = table.encode(), "_".join(columns).encode()
        while len(first) + len(second) + bool(columns) + len(ending) > _MAX_NAME_BYTES:
            first, second = (
                (first[:-1], second) if len(first) > len(second) else (first, second[:-1])
            )
        parts = (first, second) if columns else (first,)
        name = "_".join(part.decode(errors="ignore") for part in parts) + ending
        if not taken(name):
            break
    return name


def add_constraints(
    database: Database, table: Table, constraints: Sequence[Node], inherit: bool = True
) -> None:
    """In the server's order, which decides the numbers in their names."""
    for node in constraints:
        if node.contype == pg.CONSTR_CHECK:
            _add_check(table, node, inherit)
        elif node.contype == pg.CONSTR_NOTNULL:
            require(table, words(node.keys), inherit)
    for node in _distinct(each for each in constraints if each.contype in _INDEXED):
        _add_key(table, node, inherit)
    for node in constraints:
        if node.contype == pg.CONSTR_FOREIGN:
            _add_foreign_key(database, table, node)


def require(table: Table, columns: Iterable[str], inherit: bool = True) -> None:
    for name in columns:
        for each in table.family(inherit):
            each.column(name).not_null = True


def _distinct(keys: Iterable[Node]) -> list[Node]:
    """A key that repeats an earlier one only gives it its name, if it has none."""
    kept: dict[object, Node] = {}
    for node in sorted(keys, key=lambda each: each.contype != pg.CONSTR_PRIMARY):
        shape = (
            *words(node.keys),
            "",
            *words(node.including),
            node.deferrable,
            node.nulls_not_distinct,
        )
        first: Node = kept.setdefault(shape if node.keys else id(node), node)
        first.conname = first.conname or node.conname
    return list(kept.values())


def _claim(table: Table, name: str) -> str:
    if table.constraint(name):
        raise RefusedError(f"{table.name} has a constraint {name} already")
    table.space.constraints[name] += 1
    return name


def _constraint_name(table: Table, columns: Sequence[str], suffix: str) -> str:
    return made_up_name(table.name, columns, suffix, lambda name: table.space.constraints[name] > 0)


def _add_check(table: Table, node: Node, inherit: bool) -> None:
    if not node.is_enforced:
        return
    columns = trees.column_names(node.raw_expr)
    name = node.conname or _constraint_name(table, columns if len(columns) == 1 else (), "check")
    check = Check(name, node.raw_expr, not node.is_no_inherit)
    for each in table.family(inherit and check.inheritable):
        if not (each.parents and each.constraint(name)):
            copy_check(each, check)


def copy_check(table: Table, check: Check) -> None:
    table.checks.append(
        Check(_claim(table, check.name), copy.deepcopy(check.condition), check.inheritable)
    )


def _add_key(table: Table, node: Node, inherit: bool) -> None:
    constraint = _INDEXED[node.contype]
    if constraint == PRIMARY and any(each.constraint == PRIMARY for each in table.indexes):
        raise RefusedError(f"{table.name} has a primary key already")
    if node.indexname:
        index = next((each for each in table.indexes if each.name == node.indexname), None)
        if index is None:
            raise RefusedError(f"{table.name} has no index {node.indexname}")
        del table.space.relations[index.name]
        table.indexes.remove(index)
        index.name, index.constraint = node.conname or index.name, constraint
    else:
        elements = [pg.IndexElem(name=name) for name in words(node.keys)]
        elements += [each.list.items[0].index_elem for each in node.exclusions]
        index = _index(table, elements, words(node.including), node.where_clause)
        index.name, index.constraint, index.unique = (
            node.conname,
            constraint,
            constraint != "EXCLUDE",
        )
    add_index(index)
    if constraint == PRIMARY:
        require(table, [each.name for each in index.columns], inherit)


def create_index(database: Database, node: Node) -> None:
    table = database.table(node.relation)
    if node.if_not_exists and node.idxname in table.space.relations:
        return
    elements = [each.index_elem for each in node.index_params]
    included = [each.index_elem.name for each in node.index_including_params]
    if table.problem:  # Only its name is of use.
        index = Index(table.space, "", table, [], [], labels=[each.name for each in elements])
    else:
        index = _index(table, elements, included, node.where_clause)
    index.name, index.unique = node.idxname, node.unique
    add_index(index)


def _index(table: Table, elements: Sequence[Node], included: Sequence[str], where: Node) -> Index:
    plain = [each.name or _bare_column(each.expr) for each in elements]
    names = [*filter(None, plain), *included]
    for expression in (where, *(each.expr for each in elements)):
        names += filter(table.find, trees.column_names(expression))
    labels: list[str] = []
    for label in (
        *(each.name or trees.result_name(each.expr)[0] or "expr" for each in elements),
        *included,
    ):
        labels.append(next(name for n in count() if (name := f"{label}{n or ''}") not in labels))
    columns, reads = (list(map(table.column, filter(None, each))) for each in (plain, names))
    partial = not all(plain) or trees.inner(where) is not None
    return Index(table.space, "", table, columns, reads, partial=partial, labels=labels)


def _bare_column(expression: Node) -> str:
    node = trees.inner(expression)
    node = trees.inner(node.arg) if trees.kind(node) == "CollateClause" else node
    return words(node.fields)[-1] if trees.kind(node) == "ColumnRef" else ""


def add_index(index: Index) -> None:
    table, space = index.table, index.table.space

    def taken(name: str) -> bool:
        return name in space.relations or (bool(index.constraint) and space.constraints[name] > 0)

    labels = () if index.constraint == PRIMARY else index.labels
    index.name = index.name or made_up_name(table.name, labels, _SUFFIXES[index.constraint], taken)
    space.add(index)
    if index.constraint:
        _claim(table, index.name)
    table.indexes.append(index)


def _add_foreign_key(database: Database, table: Table, node: Node) -> None:
    place, names = trees.dotted(node.pktable), words(node.fk_attrs)
    if not database.find(place) and (database.is_foreign(place) or not database.log.strict):
        target, index = database.stand_in(place), None
        others = [Column(name, None) for name in words(node.pk_attrs)]
    elif (target := database.table(node.pktable)).problem:
        table.problem, table.problem_place = target.problem, target.problem_place
        return
    else:
        others, index = _referred(target, words(node.pk_attrs))
    columns = [table.column(name) for name in names]
    name = _claim(table, node.conname or _constraint_name(table, names, "fkey"))
    key = ForeignKey(name, table, columns, target, others, index, node.fk_del_action == "c")
    table.foreign_keys.append(key)
    target.referrers.append(key)


def _referred(target: Table, names: Sequence[str]) -> tuple[list[Column], Index | None]:
    """The columns that a foreign key names, or else the primary key's, with their index."""
    usable = (each for each in target.indexes if each.unique and not each.partial)
    if others := [target.column(name) for name in names]:
        return others, next((each for each in usable if set(each.columns) == set(others)), None)
    if index := next((each for each in usable if each.constraint == PRIMARY), None):
        return index.columns, index
    raise RefusedError(f"{target.name} has no primary key")


def settle_outside(database: Database) -> None:
    """A key to a table that came later gets that table. One to a table that never came goes."""
    for place, stand_in in database.outside.items():
        made = database.find(place)
        target = made if isinstance(made, Table) and not made.problem else None
        for key in stand_in.referrers:
            if target:
                key.target = target
                names = [each.name for each in key.target_columns]
                key.target_columns, key.index = _referred(target, names)
            else:
                key.table.foreign_keys.remove(key)
        if stand_in.referrers and not target:
            database.log.warnings.append(
                f"{stand_in.problem_place}: {stand_in.problem}, so keys to it give no relation."
            )
