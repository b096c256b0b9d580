"""Which columns a view's columns take their values from.

It reads the three engines' SQL loosely, and errs towards naming too many: every column that an
expression mentions counts, and a part that cannot be followed has all that it could have.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from dbjavagenix_tui.schema.model import Schema, Table, TableKind
from dbjavagenix_tui.schema.tokens import OF_ENGINE, Tokens, find, split, tokenize, unquoted

Origins = frozenset[tuple[str, str]]
"""Pairs of a table's id and a column. The id is empty for a table that was not read."""

_QUERIES = ("select", "with", "values", "table")
_SET_OPERATORS = ("union", "intersect", "except")
_CLAUSES = ("where", "group", "having", "window", "order", "limit", "offset", "fetch")
_JOINS = (",", "join", "straight_join")
_NO_NAMES = {
    *("natural", "left", "right", "full", "inner", "outer", "cross"),
    *("lateral", "only", "as", "all", "distinct", "recursive"),
}


class _Result(NamedTuple):
    names: frozenset[str]
    """In lower case. A column has its former names too."""
    origins: Origins


_Relation = list[_Result] | None
"""None for a table that was not read."""
_Scope = list[tuple[str, _Relation]]
"""By alias."""
_Named = dict[str, _Relation]
"""The queries of WITH."""


def origins_of(schema: Schema, view: Table) -> dict[str, Origins]:
    """For each of its columns, through any number of views."""
    found = _Tracer(schema).columns(view)
    return {
        column.name: each.origins - {(view.id, column.name)}
        for column, each in zip(view.columns, found, strict=True)
    }


def tables_named(schema: Schema, view: Table) -> list[str]:
    """The ids of all that its query may read, also through other views."""
    by_name = defaultdict(list)
    for each in schema.tables:
        by_name[each.name.casefold()].append(each)
    found, seen = [view], {view.id}
    for table in (each for each in found if each.kind is TableKind.VIEW):
        tokens = tokenize(table.definition, OF_ENGINE[schema.engine])
        named = [name for each in tokens if (name := _name(each).casefold()) in by_name]
        # MySQL may hide the query, and a function may read anything.
        calls = "from" in tokens and not named
        for name in list(by_name) if calls or not tokens else named:
            found += (each for each in by_name.get(name, ()) if each.id not in seen)
            seen.update(each.id for each in by_name.get(name, ()))
    return [each.id for each in found[1:]]


def _all(results: Iterable[_Result]) -> Origins:
    return frozenset().union(*(each.origins for each in results))


def _name(token: str) -> str:
    return unquoted(token).lower()


def _group(tokens: Tokens, start: int) -> tuple[Tokens, int]:
    """What the brackets at `start` hold, and the index after them."""
    end = find(tokens, start + 1, ")")
    return tokens[start + 1 : end], end + 1


def _is_query(tokens: Tokens) -> bool:
    if tokens[:1] != ["("]:
        return bool(tokens) and tokens[0] in _QUERIES
    inside, end = _group(tokens, 0)
    return _is_query(inside) and {*tokens[end : end + 1]} <= {*_SET_OPERATORS, *_CLAUSES}


def _renamed(results: _Relation, names: Tokens) -> _Relation:
    """A column keeps its own name too, so that no mention of it is missed."""
    given = [_name(each[0]) for each in split(names, ",") if each]
    pairs = zip(results or (), given, strict=False)
    renamed = [each._replace(names=each.names | {name}) for each, name in pairs]
    return results and renamed + results[len(renamed) :]


class _Tracer:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._known: dict[str, list[_Result]] = {}

    def columns(self, table: Table) -> list[_Result]:
        if table.id not in self._known:
            self._known[table.id] = own = [self._own(table, each.name) for each in table.columns]
            if table.definition:
                self._known[table.id] = self._of_view(table, own)
        return self._known[table.id]

    def _own(self, table: Table, column: str) -> _Result:
        former = (
            e.old for e in self._schema.former_names if (e.table, e.column) == (table.id, column)
        )
        names = frozenset(map(str.lower, (column, *former)))
        return _Result(names, frozenset({(table.id, column)}))

    def _of_view(self, view: Table, own: list[_Result]) -> list[_Result]:
        tokens = tokenize(view.definition, OF_ENGINE[self._schema.engine])
        found = self._query(tokens[: find(tokens, 0, ";")], {}, [])
        # In SQL files, a * may have stood for other columns than it does by now.
        has_star = bool({("select", "*"), (",", "*"), (".", "*")}.intersection(pairwise(tokens)))
        is_named = all(any(each.names & column.names for each in found) for column in own)
        by_place = len(found) == len(own) and not (has_star and is_named)
        results = []
        for at, column in enumerate(own):
            sources = [each for each in found if each.names & column.names]
            if by_place:
                sources = [found[at]]
            results.append(column._replace(origins=_all([column, *(sources or found)])))
        return results

    def _table(self, path: list[str]) -> _Relation:
        *places, name = path
        schema = self._schema
        former = (each for each in schema.former_names if not each.column)
        renamed = {each.table for each in former if each.old.lower().split(".")[-1] == name}
        tables = [each for each in schema.tables if each.name.lower() == name]
        tables += [each for each in schema.tables if each.id in renamed] if renamed else ()
        place = places[-1] if places else schema.default_schema.lower()
        tables = [each for each in tables if each.schema.lower() == place] or tables
        return [column for each in tables for column in self.columns(each)] or None

    def _query(self, tokens: Tokens, named: _Named, outer: _Scope) -> list[_Result]:
        if tokens[:1] == ["with"]:
            named, tokens = self._with(tokens, named, outer)
        rows = [self._select(each, named, outer) for each in split(tokens, *_SET_OPERATORS)]
        if len({len(row) for row in rows}) != 1:
            every = _all(each for row in rows for each in row)
            return [each._replace(origins=every) for row in rows for each in row]
        return [each[0]._replace(origins=_all(each)) for each in zip(*rows, strict=True)]

    def _with(self, tokens: Tokens, named: _Named, outer: _Scope) -> tuple[_Named, Tokens]:
        """Also returns the query that follows."""
        named, at = dict(named), int(tokens[1:2] == ["recursive"])
        while at + 1 < len(tokens):
            name = _name(tokens[at + 1])
            names = _group(tokens, at + 2)[0] if tokens[at + 2 : at + 3] == ["("] else []
            body, end = _group(tokens, find(tokens, find(tokens, at + 2, "as"), "("))
            first = _renamed(self._query(body, named, outer), names)
            # In a recursive query, each round can move a value on by a column.
            for _ in (first or ()) if name in map(_name, body) else ():
                again = _renamed(self._query(body, named | {name: first}, outer), names) or []
                pairs = zip(first or (), again, strict=False)
                first = [a._replace(origins=a.origins | b.origins) for a, b in pairs] or first
            named[name] = first
            at = end if tokens[end : end + 1] == ["("] else find(tokens, end, ",", *_QUERIES)
            if tokens[at : at + 1] != [","]:
                break
        return named, tokens[at:]

    def _select(self, tokens: Tokens, named: _Named, outer: _Scope) -> list[_Result]:
        match tokens:
            case ["all" | "distinct", *rest]:
                return self._select(rest, named, outer)
            case ["(", *_]:
                return self._query(_group(tokens, 0)[0], named, outer)
            case ["table", *rest]:
                return self._select(["select", "*", "from", *rest], named, outer)
            case ["values", *rest]:
                width = len([*split(_group(rest, find(rest, 0, "("))[0], ",")])
                origins = self._mentions(rest, named, outer)
                return [_Result(frozenset({f"column{n + 1}"}), origins) for n in range(width)]
            case ["select", "distinct", "on", *rest]:
                tokens = ["select", *rest[_group(rest, 0)[1] :]]
        start = find(tokens, 0, "from")
        while tokens[start - 2 : start] in (["is", "distinct"], ["not", "distinct"]):
            start = find(tokens, start + 1, "from")
        scope = self._from(tokens[start + 1 : find(tokens, start, *_CLAUSES)], named, outer)
        items = split(tokens[1:start], ",")
        return [each for item in items for each in self._item(item, named, scope, outer)]

    def _item(self, item: Tokens, named: _Named, scope: _Scope, outer: _Scope) -> list[_Result]:
        match item:
            case ["all" | "distinct", *rest]:
                return self._item(rest, named, scope, outer)
            case ["*"]:
                return [each for _, columns in scope for each in columns or ()]
            case [*_, table, ".", "*"] if table != ")":
                found = (columns for alias, columns in (*scope, *outer) if alias == _name(table))
                return next(found, None) or []
        value = item[:-2] if item[-2:-1] == ["as"] else item
        origins = self._mentions(value, named, [*scope, *outer])
        return [_Result(frozenset(map(_name, item[-1:])), origins)]

    def _from(self, tokens: Tokens, named: _Named, outer: _Scope) -> _Scope:
        scope: _Scope = []
        for part in split(tokens, *_JOINS):
            source = part[: find(part, 0, "on", "using")]
            while source and source[0] in _NO_NAMES:
                source = source[1:]
            scope += self._source(source, named, [*scope, *outer]) if source else ()
        return scope

    def _source(self, tokens: Tokens, named: _Named, outer: _Scope) -> _Scope:
        """A table, a subquery, joins in brackets or a function, with its alias."""
        end, joined = 1, []
        while tokens[end : end + 1] == ["."]:
            end += 2
        path = [_name(each) for each in tokens[:end:2]]
        if tokens[0] == "(":
            inside, end = _group(tokens, 0)
            joined = [] if _is_query(inside) else self._from(inside, named, outer)
            columns: _Relation = [each for _, own in joined for each in own or ()]
            columns = columns if joined else self._query(inside, named, outer)
        elif tokens[end : end + 1] == ["("] or tokens[:2] == ["rows", "from"]:
            # Any name may be one of a function's columns.
            origins = self._mentions(tokens[1:], named, outer)
            end = _group(tokens, find(tokens, 0, "("))[1]
            columns = [_Result(frozenset("*"), origins)]
        else:
            columns = named[path[0]] if len(path) == 1 and path[0] in named else self._table(path)
        rest = [each for each in tokens[end:] if each not in (*_NO_NAMES, "with", "ordinality")]
        if not rest:
            return joined or [(path[-1], columns)]
        return [(_name(rest[0]), _renamed(columns, _group(rest, find(rest, 0, "("))[0]))]

    def _mentions(self, tokens: Tokens, named: _Named, scope: _Scope) -> Origins:
        found: set[tuple[str, str]] = set()
        at = 0
        while at < len(tokens):
            token, before, after = tokens[at], tokens[max(at - 2, 0) : at], tokens[at + 1 : at + 2]
            at += 1
            if token in ("count", "exists", "over", "filter") and after == ["("]:
                at = _group(tokens, at)[1]
            elif token == "(" and _is_query(after):
                query, at = _group(tokens, at - 1)
                found |= _all(self._query(query, named, scope))
            elif not token.startswith("'") and after not in (["."], ["("]):
                table = _name(before[0]) if before[1:] == ["."] and before[0] != ")" else ""
                found |= _referred(table, token, scope)
        return frozenset(found)


def _referred(table: str, token: str, scope: _Scope) -> Origins:
    """What `table.token` stands for, or `token` alone: a column, or else a whole row."""
    name = _name(token)
    near = [columns for alias, columns in scope if alias == table] or [c for _, c in scope]
    if name == "*":
        return _all(each for columns in near if table for each in columns or ())
    if not (token[0] == '"' or token[0] == "_" or token[0].isalpha()):
        return frozenset()
    every = [each for columns in near for each in columns or ()]
    if columns := [each for each in every if name in each.names]:
        return _all(columns)
    rows = (each for alias, own in scope if alias == name and not table for each in own or ())
    unread = {("", unquoted(token))} if None in near else set()
    return _all([*rows, *(each for each in every if "*" in each.names)]) | unread
