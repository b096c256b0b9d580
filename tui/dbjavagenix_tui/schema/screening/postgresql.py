"""Finds a query's tables and functions with PostgreSQL's own parser."""

from collections.abc import Collection, Iterator

from dbjavagenix_tui.schema.catalog import Catalog
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.schema.replay.log import UnclearError
from dbjavagenix_tui.schema.replay.postgresql import trees
from dbjavagenix_tui.schema.replay.postgresql.trees import Node, find, kind
from dbjavagenix_tui.schema.screening import functions
from dbjavagenix_tui.schema.screening.model import (
    CATALOG_VIEWS,
    refusal,
    unknown_function,
    unknown_table,
)

_WRITES = ("InsertStmt", "UpdateStmt", "DeleteStmt", "MergeStmt", "IntoClause", "LockingClause")
_PG_CATALOG_NAMES = """
    pg_attribute pg_class pg_constraint pg_description pg_enum pg_index pg_indexes pg_matviews
    pg_namespace pg_stat_user_tables pg_tables pg_type pg_views
"""
_PG_CATALOG = frozenset(_PG_CATALOG_NAMES.split())
_CATALOGS = {"information_schema": CATALOG_VIEWS, "pg_catalog": _PG_CATALOG}
_PLACES = """
SELECT given, nspname FROM unnest(%(names)s::text[]) AS given
JOIN pg_class c ON c.oid = to_regclass(quote_ident(given))
JOIN pg_namespace n ON n.oid = relnamespace
"""
# Each function that a name could stand for. An immutable one sees nothing but its arguments,
# which is taken on trust from the server and its extensions only.
_HARMFUL = """
WITH used (kind, place, name) AS (
  SELECT * FROM unnest(%(kinds)s::text[], %(places)s::text[], %(names)s::text[])
), meant (id) AS (
  SELECT p.oid FROM used JOIN pg_proc p ON proname = name
  JOIN pg_namespace n ON n.oid = pronamespace
  WHERE (place = nspname OR place = '' AND pg_function_is_visible(p.oid))
    AND (kind = 'call' OR kind = 'field' AND pronargs >= 1 AND pronargs - pronargdefaults <= 1)
  UNION
  SELECT oprcode FROM used JOIN pg_operator o ON oprname = name
  WHERE kind = 'operator' AND o.oid >= 16384
)
SELECT nspname || '.' || proname FROM meant JOIN pg_proc p ON p.oid = id
JOIN pg_namespace n ON n.oid = pronamespace
WHERE NOT (provolatile = 'i' OR proname = ANY(%(harmless)s::text[]))
   OR p.oid >= 16384 AND NOT EXISTS (
      SELECT FROM pg_depend WHERE classid = 'pg_proc'::regclass AND objid = p.oid AND deptype = 'e')
"""


class PostgresqlQuery:
    def __init__(self, catalog: Catalog, schema: Schema, sql: str) -> None:
        try:
            statements = trees.parse(sql)
        except UnclearError as error:
            raise refusal(f"{error}.") from error
        if [*map(kind, statements)] != ["SelectStmt"] or [*find(statements[0], *_WRITES)]:
            raise refusal("it is not a single query that only reads.")
        self._tree = statements[0]
        self._mentions = list(self._resolved(catalog, schema))
        self.tables = list(dict.fromkeys(table for _, table in self._mentions))
        if used := sorted({*self._functions()}):
            kinds, places, names = map(list, zip(*used, strict=True))
            harmless = sorted(functions.POSTGRESQL)
            found = catalog.rows(
                _HARMFUL, kinds=kinds, places=places, names=names, harmless=harmless
            )
            for (name,) in found:
                raise unknown_function(name)

    def without_schemas(self, tables: Collection[Table]) -> str:
        for node, table in self._mentions:
            if table in tables:
                node.catalogname = node.schemaname = ""
        return trees.query_sql(self._tree)

    def _resolved(self, catalog: Catalog, schema: Schema) -> Iterator[tuple[Node, Table]]:
        nodes = list(find(self._tree, "RangeVar"))
        places: dict[str, str] = dict(catalog.rows(_PLACES, names=[each.relname for each in nodes]))
        known = {(each.schema, each.name): each for each in schema.tables}
        for node in nodes:
            # Without a place it is a WITH query's name, or a mistake that the server will report.
            place = node.schemaname or places.get(node.relname)
            if place and (table := known.get((place, node.relname))):
                yield node, table
            elif place and node.relname not in _CATALOGS.get(place, ()):
                raise unknown_table(f"{place}.{node.relname}")

    def _functions(self) -> Iterator[tuple[str, str, str]]:
        """The kind, schema and name of each. `a.f` and `(a).f` may stand for `f(a)`."""
        columns = self._columns()
        for node in find(self._tree, "FuncCall"):
            *_, place, name = "", *trees.words(node.funcname)
            yield "call", place, name
        for node in find(self._tree, "ColumnRef"):
            if len(names := trees.words(node.fields)) > 1 and (*names[-2:],) not in columns:
                yield "field", "", names[-1]
        for node in find(self._tree, "A_Indirection"):
            yield from (("field", "", name) for name in trees.words(node.indirection))
        for holder, field in (("A_Expr", "name"), ("SubLink", "oper_name"), ("SortBy", "use_op")):
            for node in find(self._tree, holder):
                yield from (("operator", "", name) for name in trees.words(getattr(node, field)))

    def _columns(self) -> set[tuple[str, ...]]:
        """The pairs of an alias and a column of its table, where the alias has no other meaning."""
        taken = [each.aliasname for each in find(self._tree, "Alias")]
        taken += [each.relname for each in find(self._tree, "RangeVar") if not each.alias.aliasname]
        taken += [trees.words(each.funcname)[-1] for each in find(self._tree, "FuncCall")]
        queries = {each.ctename for each in find(self._tree, "CommonTableExpr")}
        return {
            (alias, column.name)
            for node, table in self._mentions
            if taken.count(alias := node.alias.aliasname or node.relname) == 1
            and not (node.alias.colnames or node.relname in queries)
            for column in table.columns
        }
