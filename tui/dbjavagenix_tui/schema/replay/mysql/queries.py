"""Works out the columns of a view, or of a table that is made from a query.

MySQL sizes the result of an expression by rules of its own, so only these are known: a column,
COUNT, and MIN, MAX or SUM of a column.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from dbjavagenix_tui.schema.replay.log import RefusedError, UnclearError
from dbjavagenix_tui.schema.replay.mysql.cursor import Cursor, Kind, Token, tokenize, written
from dbjavagenix_tui.schema.replay.mysql.state import Column, Server, Table, Type

_JOINS = (",", "join", "inner", "cross", "left", "right", "straight_join", "natural")
_CLAUSES = ("where", "group", "having", "window", "order", "limit", "with", "for")
_SET_OPERATORS = ("union", "intersect", "except")
_MODIFIERS = (
    "all",
    "distinct",
    "distinctrow",
    "straight_join",
    "sql_no_cache",
    "sql_buffer_result",
)
_ZERO = tokenize("0", mariadb=False)
_UNKNOWN = Type("")


class _Source(NamedTuple):
    alias: str
    columns: list[Column]


def view_names(server: Server, view: Table) -> list[str]:
    return [each.name for each in _Query(server, view.query_database).columns(view.query)]


def view_columns(server: Server, view: Table, within: tuple[Table, ...] = ()) -> list[Column]:
    """With the types that the tables have now. A type that is not known is empty."""
    if view.problem or view in within:
        raise UnclearError(view.problem or "it is made from itself")
    found = _Query(server, view.query_database, (*within, view)).columns(view.query)
    if not view.renames_columns:
        by_name = {each.name.lower(): each for each in reversed(found)}
        found = [
            by_name[each.name.lower()] for each in view.columns if each.name.lower() in by_name
        ]
    if len(found) != len(view.columns):
        raise UnclearError("its tables no longer have the columns that it was made with")
    return [replace(each, name=own.name) for each, own in zip(found, view.columns, strict=True)]


def copied_columns(
    server: Server, query: Sequence[Token], declared: Collection[str]
) -> list[Column]:
    columns = _Query(server, server.current).columns(query)
    require_types([each for each in columns if each.name.lower() not in declared])
    return columns


def require_types(columns: Sequence[Column]) -> None:
    if unknown := [each.name for each in columns if each.type == _UNKNOWN]:
        raise UnclearError(f"the type of {', '.join(unknown)} cannot be worked out")


class _Query:
    def __init__(self, server: Server, database: str, within: tuple[Table, ...] = ()) -> None:
        self._server, self._database, self._within = server, database, within

    def columns(self, tokens: Sequence[Token]) -> list[Column]:
        whole = Cursor(tokens)
        cursor = whole.until(*_SET_OPERATORS)
        if whole.more:
            raise UnclearError(f"the types of a {whole.peek().word.upper()} cannot be worked out")
        if cursor.at("("):
            return self.columns(cursor.group().tokens)
        if not cursor.take("select"):
            raise UnclearError(
                f"the types of a query with {cursor.peek().text} cannot be worked out"
            )
        while cursor.take(*_MODIFIERS):
            pass
        items = list(cursor.until("from", *_CLAUSES).items())
        sources, star = self._joined(cursor.until(*_CLAUSES)) if cursor.take("from") else ([], [])
        if any(token.word == "rollup" for token in cursor.rest()):
            raise UnclearError("the types of a ROLLUP cannot be worked out")
        return [column for item in items for column in _selected(item, sources, star)]

    def _joined(self, cursor: Cursor) -> tuple[list[_Source], list[Column]]:
        """The tables of a FROM clause, and the columns that * stands for."""
        sources, star = self._factor(cursor)
        while cursor.more:
            words = []
            while word := cursor.take(*_JOINS, "outer"):
                words.append(word)
            if not words or "natural" in words:
                raise UnclearError("its joins cannot be followed")
            right, right_star = self._factor(cursor)
            if "left" in words:
                right, right_star = _optional(right, right_star)
            elif "right" in words:
                sources, star = _optional(sources, star)
            if cursor.take("using"):
                shared = {item.name().lower() for item in cursor.group().items()}
                first, second = (right_star, star) if "right" in words else (star, right_star)
                star = sorted(first, key=lambda each: each.name.lower() not in shared)
                right_star = [each for each in second if each.name.lower() not in shared]
            elif cursor.take("on"):
                cursor.until(*_JOINS)
                while cursor.peek(1).word == "(" and cursor.take("left", "right"):
                    cursor.until(*_JOINS)
            sources, star = sources + right, star + right_star
        return sources, star

    def _factor(self, cursor: Cursor) -> tuple[list[_Source], list[Column]]:
        alias = ""
        if cursor.at("( select", "( with"):
            columns = self.columns(cursor.group().tokens)
        elif cursor.at("("):
            return self._joined(cursor.group())
        else:
            database, alias = cursor.qualified()
            table = self._server.table((database or self._database or self._server.own_name, alias))
            if table.problem:
                raise UnclearError(f"the columns of {table.name} are not known")
            own = view_columns(self._server, table, self._within) if table.query else table.columns
            columns = list(map(_as_selected, own))
        if cursor.take("as") or (cursor.more and not cursor.at(*_JOINS, "on", "using")):
            alias = cursor.name()
        return [_Source(alias.lower(), columns)], columns


def _as_selected(column: Column) -> Column:
    default = _ZERO if column.auto_increment else column.default
    return replace(column, default=default, auto_increment=False, computed=False, former=())


def _optional(sources: list[_Source], star: list[Column]) -> tuple[list[_Source], list[Column]]:
    def nullable(columns: list[Column]) -> list[Column]:
        return [replace(each, nullable=True) for each in columns]

    return [_Source(each.alias, nullable(each.columns)) for each in sources], nullable(star)


def _selected(item: Cursor, sources: list[_Source], star: list[Column]) -> Iterator[Column]:
    tokens = item.tokens
    if not tokens:
        raise item.unclear()
    if tokens[-1].word == "*":
        named = [
            each.columns
            for each in sources
            if tokens[2:] and each.alias == tokens[-3].value.lower()
        ]
        yield from named[0] if named else star
        return
    alias = ""
    if len(tokens) > 1 and tokens[-1].kind in (Kind.WORD, Kind.NAME, Kind.STRING):
        before = tokens[-2]
        if tokens[-1].word != "end" and (before.kind is not Kind.SYMBOL or before.word == ")"):
            alias, tokens = tokens[-1].value, tokens[: -2 if before.word == "as" else -1]
    column = _value(Cursor(tokens), sources, star) or Column(written(tokens), _UNKNOWN)
    yield replace(column, name=alias or column.name)


def _value(cursor: Cursor, sources: list[_Source], star: list[Column]) -> Column | None:
    name = written(cursor.tokens)
    if cursor.peek(1).word != "(":
        return _reference(cursor.tokens, sources, star)
    function, argument = cursor.next().word, cursor.group()
    if cursor.more:
        return None
    if function == "count":
        return Column(name, Type("bigint", 21), nullable=False, default=_ZERO)
    if not (column := _reference(argument.tokens, sources, star)):
        return None
    if function in ("min", "max") and column.type.name in (
        "date",
        "datetime",
        "decimal",
        "varchar",
    ):
        return Column(name, column.type)
    if function == "sum" and column.type.name == "decimal":
        digits = min((column.type.size or 10) + 22, 65)
        return Column(name, Type("decimal", digits, column.type.scale))
    return None


def _reference(
    tokens: Sequence[Token], sources: list[_Source], star: list[Column]
) -> Column | None:
    names, dots = tokens[::2], tokens[1::2]
    if not names or len(names) == len(dots) or any(each.word != "." for each in dots):
        return None
    if any(each.kind not in (Kind.WORD, Kind.NAME) for each in names):
        return None
    if dots:
        star = [
            c for each in sources if each.alias == names[-2].value.lower() for c in each.columns
        ]
    wanted = names[-1].value
    if found := next((each for each in star if each.name.lower() == wanted.lower()), None):
        return replace(found, name=wanted)
    if dots:
        raise RefusedError(f"there is no column {written(tokens)}")
    return None
