"""Short ways to make and read the trees of PostgreSQL's parser."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import postgast
from postgast import pg_query_pb2 as pg

from dbjavagenix_tui.schema.replay.log import UnclearError

Node = Any
"""A protobuf message. The parser wraps most in a `Node`, which `inner` takes off."""


def parse(sql: str) -> list[Node]:
    if "\0" in sql:
        raise UnclearError("it holds a NUL character")
    try:
        return [inner(each.stmt) for each in postgast.parse(sql).stmts]
    except postgast.PgQueryError as error:
        raise UnclearError(f"PostgreSQL's parser says: {error}") from error


def inner(node: Node) -> Node:
    if kind(node) != "Node":
        return node
    field = node.WhichOneof("node")
    return getattr(node, field) if field else None


def kind(node: Node) -> str:
    return type(node).__name__


def definition(node: Node) -> Node:
    """The field `def`, which is a keyword in Python."""
    return inner(getattr(node, "def"))


def words(nodes: Iterable[Node]) -> list[str]:
    return [each.string.sval for each in nodes]


def dotted(node: Node) -> list[str]:
    """The parts of a name, in whichever form a statement holds it."""
    node = inner(node)
    match kind(node):
        case "RangeVar":
            return [*filter(None, [node.schemaname]), node.relname]
        case "String":
            return [node.sval]
        case "TypeName":
            return words(node.names)
        case "ObjectWithArgs":
            return words(node.objname)
    return words(node.items)


def options(nodes: Iterable[Node]) -> dict[str, Node]:
    return {each.def_elem.defname: inner(each.def_elem.arg) for each in nodes}


def find(node: Node, *kinds: str) -> Iterator[Node]:
    """All nodes of these kinds in the tree, the outer ones first."""
    if kind(node) in kinds:
        yield node
    for child in children(node):
        yield from find(child, *kinds)


def children(node: Node) -> Iterator[Node]:
    for field, value in node.ListFields():
        if field.message_type:
            yield from [value] if hasattr(value, "ListFields") else value


def column_names(node: Node) -> list[str]:
    """The columns that an expression reads, each once."""
    return list(dict.fromkeys(each.fields[-1].string.sval for each in find(node, "ColumnRef")))


def written(expression: Node) -> str:
    """An expression, which is in its `Node`, as SQL."""
    query = pg.SelectStmt(target_list=[pg.Node(res_target=pg.ResTarget(val=expression))])
    query.op, query.limit_option = pg.SETOP_NONE, pg.LIMIT_OPTION_DEFAULT
    return query_sql(query).removeprefix("SELECT ")


def query_sql(query: Node) -> str:
    return statement_sql(pg.Node(select_stmt=query))


def statement_sql(statement: Node) -> str:
    return postgast.deparse(pg.ParseResult(version=_version(), stmts=[pg.RawStmt(stmt=statement)]))


@lru_cache(maxsize=1)
def _version() -> int:
    return int(postgast.parse("").version)


@lru_cache(maxsize=4096)
def quoted(name: str) -> str:
    """In quotes where PostgreSQL would print it so."""
    plain = re.fullmatch("[a-z_][a-z0-9_]*", name)
    if plain and postgast.scan(name).tokens[0].keyword_kind <= pg.UNRESERVED_KEYWORD:
        return name
    return '"' + name.replace('"', '""') + '"'


def name_parts(text: str) -> list[str]:
    """A name inside a string, as `nextval` takes it."""
    found = re.findall(r'"((?:[^"]|"")+)"|([^."\s]+)', text)
    parts = (in_quotes.replace('""', '"') or bare.lower() for in_quotes, bare in found)
    return [part.encode()[:63].decode(errors="ignore") for part in parts] or [""]


def result_name(node: Node) -> tuple[str, bool]:
    """What PostgreSQL calls an expression's column, and whether a cast leaves that name alone."""
    node = inner(node)
    match kind(node):
        case "ColumnRef":
            return node.fields[-1].string.sval, True
        case "FuncCall":
            return node.funcname[-1].string.sval, True
        case "TypeCast":
            name, firm = result_name(node.arg)
            return (name, True) if firm else (node.type_name.names[-1].string.sval, False)
        case "CaseExpr":
            name, firm = result_name(node.defresult)
            return (name, True) if firm else ("case", False)
        case "CollateClause" | "A_Indirection":
            return result_name(node.arg)
        case "SubLink" if node.sub_link_type == pg.EXPR_SUBLINK:
            first = node.subselect.select_stmt.target_list[:1]
            return (
                first[0].res_target.name or result_name(first[0].res_target.val)[0] if first else ""
            ), True
    name = _fixed_name(node)
    return name, bool(name)


def _fixed_name(node: Node) -> str:
    match kind(node):
        case "SubLink":
            return {pg.EXISTS_SUBLINK: "exists", pg.ARRAY_SUBLINK: "array"}.get(
                node.sub_link_type, ""
            )
        case "SQLValueFunction":
            return str(pg.SQLValueFunctionOp.Name(node.op))[6:].removesuffix("_N").lower()
        case "MinMaxExpr":
            return "greatest" if node.op == pg.IS_GREATEST else "least"
        case "A_Expr" if node.kind == pg.AEXPR_NULLIF:
            return "nullif"
    return {"CoalesceExpr": "coalesce", "A_ArrayExpr": "array", "RowExpr": "row"}.get(
        kind(node), ""
    )
