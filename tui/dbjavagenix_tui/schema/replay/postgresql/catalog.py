"""The catalog's views that scripts ask before they change a table. A name stands for an oid."""

import copy
import re
from collections.abc import Callable, Iterable, Iterator

from postgast import pg_query_pb2 as pg

from dbjavagenix_tui.schema.replay.postgresql import trees
from dbjavagenix_tui.schema.replay.postgresql.keys import PRIMARY
from dbjavagenix_tui.schema.replay.postgresql.state import (
    Database,
    ForeignKey,
    Index,
    Named,
    Table,
    UserType,
)
from dbjavagenix_tui.schema.replay.postgresql.trees import Node, inner, kind
from dbjavagenix_tui.schema.replay.postgresql.types import BUILT_IN, base_of, describe, printed
from dbjavagenix_tui.schema.replay.questions import Row, UndecidedError, Value, View, ask, literal

Variables = dict[str, Value | Row]
"""Those of a routine whose values are known. An array is a tuple."""

_KINDS = {"table": "r", "view": "v", "materialized view": "m"}
_LETTERS = {PRIMARY: "p", "UNIQUE": "u", "EXCLUDE": "x", "FOREIGN KEY": "f", "CHECK": "c"}
_THIS_DATABASE = r"table_catalog = current_database\(\)"
_PLAIN_CASTS = ("text", "name", "varchar", "regclass", "regtype", "regnamespace", "oid")


def _columns(table: Table) -> Iterator[Row]:
    for column in table.columns if table.kind != "materialized view" else ():
        if column.type is None:
            raise UndecidedError
        of = base_of(column.type)
        own = of.base.name if isinstance(of.base, UserType) else of.base
        shown = "USER-DEFINED" if own != of.base else printed(of._replace(modifiers=()))
        shown = "ARRAY" if of.dimensions else {"bpchar": "character"}.get(own, shown)
        facts = shown, "_" * bool(of.dimensions) + own, describe(of).length
        yield column.name, "NO" if column.not_null else "YES", *facts


def _constraints(table: Table) -> Iterator[tuple[str, str, str | None]]:
    for each in table.constraints():
        if isinstance(each, ForeignKey):
            yield each.name, "FOREIGN KEY", str(each.target)
        else:
            yield each.name, each.constraint if isinstance(each, Index) else "CHECK", None


def _key_columns(table: Table) -> Iterator[Row]:
    for key in table.constraints():
        if isinstance(key, Index | ForeignKey):
            yield from ((key.name, column.name) for column in key.columns)


def _used_columns(table: Table) -> Iterator[Row]:
    """Its own keys, and the foreign keys that refer to it."""
    for index in (each for each in table.indexes if each.constraint and each.unique):
        yield from ((index.name, column.name) for column in index.columns)
    for key in table.referrers:
        yield from ((key.name, column.name) for column in key.target_columns)
    for check in table.checks:
        yield from ((check.name, name) for name in trees.column_names(check.condition))


def _relation_kind(relation: Named) -> str:
    if isinstance(relation, Table):
        return _KINDS[relation.kind]
    return "i" if isinstance(relation, Index) else "S"


_STANDARD = "table_schema constraint_schema table_name"
# Each row starts with the schema, twice, and the table's name.
_BY_TABLE: dict[str, tuple[str, Callable[[Table], Iterable[Row]]]] = {
    "tables": (
        f"{_STANDARD} table_type",
        lambda t: {"r": [("BASE TABLE",)], "v": [("VIEW",)]}.get(_KINDS[t.kind], []),
    ),
    "views": (_STANDARD, lambda table: [()] * (table.kind == "view")),
    "columns": (
        f"{_STANDARD} column_name is_nullable data_type udt_name character_maximum_length#",
        _columns,
    ),
    "table_constraints": (
        f"{_STANDARD} constraint_name constraint_type",
        lambda t: [each[:2] for each in _constraints(t)],
    ),
    "key_column_usage": (f"{_STANDARD} constraint_name column_name", _key_columns),
    "constraint_column_usage": (f"{_STANDARD} constraint_name column_name", _used_columns),
    "pg_tables": ("schemaname _ tablename", lambda table: [()] * (table.kind == "table")),
    "pg_views": ("schemaname _ viewname", lambda table: [()] * (table.kind == "view")),
    "pg_matviews": ("schemaname _ matviewname", lambda table: [()] * (_KINDS[table.kind] == "m")),
    "pg_indexes": (
        "schemaname _ tablename indexname",
        lambda t: [(each.name,) for each in t.indexes],
    ),
    "pg_constraint": (
        "connamespace _ __ conrelid conname contype confrelid",
        lambda t: [(str(t), name, _LETTERS[sort], to) for name, sort, to in _constraints(t)],
    ),
    "pg_attribute": (
        "_ __ ___ attrelid attname attnotnull# attisdropped#",
        lambda table: [(str(table), each.name, each.not_null, False) for each in table.columns],
    ),
    "pg_index": (
        "_ __ ___ indrelid indexrelid indisunique# indisprimary# indisvalid#",
        lambda t: [(str(t), str(i), i.unique, i.constraint == PRIMARY, True) for i in t.indexes],
    ),
    "pg_trigger": ("_ __ ___ tgrelid tgname", lambda t: [(str(t), name) for name in t.triggers]),
}


def _views(database: Database) -> dict[str, View]:
    spaces = database.spaces.values()

    def by_table(columns: str, rows: Callable[[Table], Iterable[Row]]) -> View:
        def all_rows(only: set[str] | None) -> Iterator[Row]:
            named = (space.relations.get(name) for space in spaces for name in only or ())
            for table in named if only else database.tables():
                if isinstance(table, Table):
                    place = table.space.name, table.space.name, table.name
                    yield from ((database.name, *place, *row) for row in rows(table))

        return View(f"table_catalog {columns}", all_rows)

    def types() -> Iterator[UserType]:
        return (each for space in spaces for each in space.types.values())

    return {name: by_table(*each) for name, each in _BY_TABLE.items()} | {
        "schemata": View("schema_name", lambda _: [(each.name,) for each in spaces]),
        "pg_namespace": View("oid nspname", lambda _: [(each.name, each.name) for each in spaces]),
        "pg_class": View(
            "oid relname relnamespace relkind",
            lambda _: [
                (str(r), r.name, s.name, _relation_kind(r))
                for s in spaces
                for r in s.relations.values()
            ],
        ),
        "pg_type": View(
            "oid typname typnamespace",
            lambda _: [
                *((str(t), t.name, t.space.name) for t in (*types(), *database.tables())),
                *((name, name, "pg_catalog") for name in BUILT_IN),
            ],
        ),
        "pg_enum": View(
            "enumtypid enumlabel",
            lambda _: [(str(t), label) for t in types() for label in t.labels or ()],
        ),
    }


def answer(database: Database, query: Node, variables: Variables) -> list[Row]:
    """A variable whose value is not known is a name that SQLite refuses."""
    call = query.target_list[0].res_target.val.func_call if len(query.target_list) == 1 else None
    if call and trees.words(call.funcname) == ["unnest"] and len(call.args) == 1:
        if query.from_clause or query.sort_clause or query.HasField("where_clause"):
            raise UndecidedError
        return [(each,) for each in _elements(database, call.args[0], variables)]

    def full_name(find: Callable[[list[str]], Named | None]) -> Callable[[str], Value]:
        return lambda text: str(found) if (found := find(trees.name_parts(text))) else None

    query = copy.deepcopy(query)
    for node in reversed(list(trees.find(query, "Node"))):
        _translate(node, variables)
    path = database.path([""])[1:]
    functions: dict[str, Callable[..., Value]] = {
        "to_regclass": full_name(database.find),
        "to_regtype": full_name(database.find_type),
        "current_schema": lambda: path[0].name if path else None,
        "current_database": lambda: database.name,
        "quote_ident": trees.quoted,
        "quote_literal": literal,
        "concat": lambda *parts: "".join(str(each) for each in parts if each is not None),
        "format": _format,
    }
    sql = trees.query_sql(query)
    if re.search("table_catalog|current_database", re.sub(_THIS_DATABASE, "", sql)):
        raise UndecidedError  # The database's name is not certain.
    return ask(sql, _views(database), functions, ignore_case=False)


def _elements(database: Database, array: Node, variables: Variables) -> Row:
    node = inner(array.type_cast.arg if array.HasField("type_cast") else array)
    if kind(node) == "A_ArrayExpr" and node.elements:
        [query] = trees.parse(f"SELECT {', '.join(map(trees.written, node.elements))}")
        return answer(database, query, variables)[0]
    found = variables.get(".".join(trees.words(node.fields))) if kind(node) == "ColumnRef" else None
    if not isinstance(found, tuple):
        raise UndecidedError
    return found


def _format(pattern: str, *values: Value) -> str:
    """What it raises makes the question undecided."""
    forms: dict[str, Callable[[str], str]] = {"I": trees.quoted, "s": str, "L": literal}
    place = 0

    def fill(found: re.Match[str]) -> str:
        nonlocal place
        if found[2] == "%":
            return "%"
        place = int(found[1] or place + 1)
        value = values[place - 1]
        return {"s": "", "L": "NULL"}[found[2]] if value is None else forms[found[2]](str(value))

    return re.sub(r"%(?:(\d+)\$)?(.?)", fill, pattern)


def _translate(wrapped: Node, variables: Variables) -> None:
    """Rewrites one node into SQL that SQLite reads."""
    node = inner(wrapped)
    if kind(node) == "RangeVar" and node.schemaname == "pg_catalog":
        node.schemaname = ""
    elif kind(node) == "RangeVar" and not (node.schemaname or node.relname.startswith("pg_")):
        raise UndecidedError
    elif kind(node) == "FuncCall" and trees.words(node.funcname[:-1]) == ["pg_catalog"]:
        del node.funcname[0]
    elif kind(node) == "SelectStmt" and not (node.target_list or node.HasField("larg")):
        node.target_list.add().res_target.val.CopyFrom(_constant(1))
    elif kind(node) == "SQLValueFunction":
        wrapped.CopyFrom(_call(trees.result_name(node)[0]))
    elif kind(node) == "TypeCast":
        if (
            to := trees.dotted(node.type_name)[-1]
        ) not in _PLAIN_CASTS or node.type_name.array_bounds:
            raise UndecidedError
        value = copy.deepcopy(node.arg)
        if to.startswith("reg") and not value.HasField("a_const"):
            raise UndecidedError
        wrapped.CopyFrom(_call(f"to_{to}", value) if to in ("regclass", "regtype") else value)
    elif kind(node) == "ColumnRef" and (name := ".".join(trees.words(node.fields))) in variables:
        if isinstance(known := variables[name], tuple):
            raise UndecidedError
        wrapped.CopyFrom(_constant(known))


def _call(name: str, *arguments: Node) -> Node:
    function = [pg.Node(string=pg.String(sval=name))]
    call = pg.FuncCall(funcname=function, args=arguments, funcformat=pg.COERCE_EXPLICIT_CALL)
    return pg.Node(func_call=call)


def _constant(value: Value) -> Node:
    if isinstance(value, str):
        return pg.Node(a_const=pg.A_Const(sval=pg.String(sval=value)))
    number = pg.Float(fval=str(value))
    return pg.Node(a_const=pg.A_Const(isnull=True) if value is None else pg.A_Const(fval=number))
