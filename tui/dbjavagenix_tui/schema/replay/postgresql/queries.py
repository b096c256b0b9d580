"""Works out the columns of a view, or of a table that is made from a query."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from postgast import pg_query_pb2 as pg

from dbjavagenix_tui.schema.replay.log import RefusedError, UnclearError
from dbjavagenix_tui.schema.replay.postgresql import trees
from dbjavagenix_tui.schema.replay.postgresql.inference import LITERAL, Inference, common
from dbjavagenix_tui.schema.replay.postgresql.state import Column, Database, Named, Table, Type
from dbjavagenix_tui.schema.replay.postgresql.trees import Node, inner, kind


class _Result(NamedTuple):
    name: str
    type: Type | None


class _Scope(NamedTuple):
    tables: dict[str, list[_Result] | None]
    """By alias. None for one whose columns are not known, such as a function."""
    star: list[_Result] | None
    outer: "_Scope | None" = None


_Queries = dict[str, list[_Result] | None]


def query_columns(database: Database, query: Node, names: Sequence[str]) -> list[Column]:
    if kind(query) != "SelectStmt":
        raise UnclearError("its columns cannot be worked out")
    results = _renamed(_select(database, query, {}, None), names)
    # The catalog does not keep how many dimensions an array of a query has.
    types = (Type("text") if each.type == LITERAL else each.type for each in results)
    flat = (each and each._replace(dimensions=min(each.dimensions, 1)) for each in types)
    return [Column(each.name, of) for each, of in zip(results, flat, strict=True)]


def dependencies(database: Database, query: Node) -> set[Named | Column]:
    """The tables, columns, types and functions without which a view is dropped."""
    own = {each.ctename for each in trees.find(query, "CommonTableExpr")}
    found: set[Named | Column] = set()

    def visit(node: Node, scopes: list[list[tuple[str, Table]]]) -> None:
        if kind(node) == "SelectStmt":
            scopes = [
                [
                    each
                    for item in node.from_clause
                    for each in _tables_in(database, inner(item), own)
                ],
                *scopes,
            ]
            found.update(table for _, table in scopes[0])
        elif kind(node) == "ColumnRef":
            *places, name = trees.words(node.fields)
            for scope in scopes if name or places else scopes[:1]:
                near = (table for alias, table in scope if places[-1:] in ([], [alias]))
                if columns := [c for table in near for c in table.columns if name in ("", c.name)]:
                    found.update(columns)
                    break
        elif kind(node) == "FuncCall":
            found.update(database.functions(trees.words(node.funcname)))
        elif kind(node) == "TypeName" and (of := database.find_type(trees.dotted(node))):
            found.add(of)
        for child in trees.children(node):
            visit(child, scopes)

    visit(query, [])
    return found


def _tables_in(database: Database, item: Node, queries: set[str]) -> Iterator[tuple[str, Table]]:
    """Those of an item of FROM, by their aliases. `queries` has the names that WITH has taken."""
    if kind(item) == "JoinExpr":
        for side in (item.larg, item.rarg):
            yield from _tables_in(database, inner(side), queries)
    elif kind(item) == "RangeVar" and (item.schemaname or item.relname not in queries):
        table = database.find(trees.dotted(item))
        if isinstance(table, Table):
            yield item.alias.aliasname or item.relname, table


def _renamed(results: list[_Result], names: Sequence[str]) -> list[_Result]:
    renamed = [each._replace(name=name) for each, name in zip(results, names, strict=False)]
    return renamed + results[len(renamed) :]


def _select(
    database: Database, query: Node, queries: _Queries, outer: _Scope | None
) -> list[_Result]:
    queries = dict(queries)
    for each in (item.common_table_expr for item in query.with_clause.ctes):
        body = inner(each.ctequery)
        # A recursive query has the types of its first part.
        recursive = query.with_clause.recursive and any(
            r.relname == each.ctename for r in trees.find(body, "RangeVar")
        )
        queries[each.ctename] = _subquery(
            database, body.larg if recursive else body, queries, outer, each.aliascolnames
        )
    if query.op != pg.SETOP_NONE:
        rows = [_select(database, side, queries, outer) for side in (query.larg, query.rarg)]
    elif query.values_lists:
        typed = _inference(database, queries, _Scope({}, [], outer))
        values = (row.list.items for row in query.values_lists)
        rows = [
            [_Result(f"column{n}", typed.type_of(v)) for n, v in enumerate(row, 1)]
            for row in values
        ]
    else:
        scope = _Scope({}, [], outer)
        for item in query.from_clause:
            star = _from(database, inner(item), queries, scope)
            scope = scope._replace(
                star=None if None in (star, scope.star) else [*(scope.star or ()), *(star or ())]
            )
        return [
            each
            for target in query.target_list
            for each in _target(database, target.res_target, queries, scope)
        ]
    if len({len(row) for row in rows}) > 1:
        raise RefusedError("the parts of the query have different numbers of columns")
    return [
        _Result(each[0].name, common(one.type for one in each)) for each in zip(*rows, strict=True)
    ]


def _subquery(
    database: Database, query: Node, queries: _Queries, outer: _Scope | None, names: Sequence[Node]
) -> list[_Result] | None:
    if kind(query) != "SelectStmt":
        return None
    try:
        results = _renamed(_select(database, query, queries, outer), trees.words(names))
    except UnclearError:
        return None
    return [each._replace(type=Type("text")) if each.type == LITERAL else each for each in results]


def _from(database: Database, node: Node, queries: _Queries, scope: _Scope) -> list[_Result] | None:
    """Adds the item's tables to the scope, and returns what * stands for."""
    alias, columns = getattr(node, "alias", pg.Alias()), None
    if kind(node) == "JoinExpr":
        left, right = (
            _from(database, inner(each), queries, scope) for each in (node.larg, node.rarg)
        )
        columns = None if left is None or right is None else _joined(node, left, right)
    elif kind(node) == "RangeSubselect":
        columns = _subquery(database, inner(node.subquery), queries, scope, ())
    elif kind(node) == "RangeVar" and not node.schemaname and node.relname in queries:
        columns = queries[node.relname]
    elif kind(node) == "RangeVar":
        table = database.find(trees.dotted(node))
        if isinstance(table, Table) and table.columns:
            columns = [_Result(each.name, each.type) for each in table.columns]
    columns = columns and _renamed(columns, trees.words(alias.colnames))
    scope.tables[alias.aliasname or getattr(node, "relname", "")] = columns
    return columns


def _joined(node: Node, left: list[_Result], right: list[_Result]) -> list[_Result]:
    others = {each.name for each in right}
    shared = (
        [each.name for each in left if each.name in others]
        if node.is_natural
        else trees.words(node.using_clause)
    )
    merged = [
        _Result(name, common(e.type for e in left + right if e.name == name)) for name in shared
    ]
    return merged + [each for each in left + right if each.name not in shared]


def _target(
    database: Database, target: Node, queries: _Queries, scope: _Scope
) -> Iterator[_Result]:
    value = inner(target.val)
    fields = {"ColumnRef": "fields", "A_Indirection": "indirection"}.get(kind(value))
    if not (fields and getattr(value, fields)[-1].HasField("a_star")):
        name = target.name or trees.result_name(value)[0] or "?column?"
        yield _Result(name, _inference(database, queries, scope).type_of(value))
        return
    columns = None
    if kind(value) == "ColumnRef":
        places = trees.words(value.fields[:-1])
        columns = scope.tables.get(places[-1]) if places else scope.star
    if columns is None:
        raise UnclearError("the columns that * stands for cannot be worked out")
    yield from columns


def _inference(database: Database, queries: _Queries, scope: _Scope) -> Inference:
    def lookup(node: Node) -> Type | None:
        if kind(node) == "SubLink":
            results = _subquery(database, inner(node.subselect), queries, scope, ())
            return results[0].type if results else None
        return _column_type(trees.words(node.fields), scope)

    return Inference(database, lookup)


def _column_type(name: list[str], scope: _Scope | None) -> Type | None:
    while scope:
        if len(name) > 1:
            near = [scope.tables[name[-2]]] if name[-2] in scope.tables else []
        else:
            near = [scope.star] if scope.star is not None else [None, *scope.tables.values()]
        found = [each.type for columns in near for each in columns or () if each.name == name[-1]]
        if found or None in near:
            return found[0] if len(set(found)) == 1 else None
        scope = scope.outer
    return None
