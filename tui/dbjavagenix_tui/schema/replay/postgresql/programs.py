"""Runs DO blocks and called functions, as far as the schema alone decides what they do."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import postgast
from postgast import pg_query_pb2 as pg

from dbjavagenix_tui.schema.replay.log import RefusedError, UnclearError, shapes_tables
from dbjavagenix_tui.schema.replay.postgresql import trees
from dbjavagenix_tui.schema.replay.postgresql.catalog import answer
from dbjavagenix_tui.schema.replay.postgresql.routines import inputs
from dbjavagenix_tui.schema.replay.postgresql.state import Database, Function
from dbjavagenix_tui.schema.replay.postgresql.trees import Node
from dbjavagenix_tui.schema.replay.questions import Row, UndecidedError, Value

_Json = Any
_MAX_STEPS = 100_000
# Functions of extensions that change a table.
_CHANGING = re.compile("(?:add|drop)geometry(?:column|table)|create_hypertable|create_parent")


class _ReturnError(Exception):
    """The routine ends here, or may."""

    def __init__(self, certain: bool) -> None:
        self.certain = certain


class Programs:
    def __init__(self, database: Database, run_plain: Callable[[Node], bool]) -> None:
        """`run_plain` says whether the statement was DDL."""
        self._database, self._run_plain = database, run_plain
        self._variables: dict[str, Value] = {}
        self._datums: list[_Json] = []
        self._source = ""
        self.changes = self._steps = 0

    def run_script(self, sql: str) -> None:
        self._steps = 0
        self._run_sql(sql)

    def _run_sql(self, sql: str) -> None:
        for node in trees.parse(sql):
            if trees.kind(node) == "DoStmt":
                options = trees.options(node.args)
                language = options["language"].sval.lower() if "language" in options else "plpgsql"
                self._run_body(language, options["as"].sval, {})
            else:
                self.changes += self._run_plain(node)
                if trees.kind(node) in ("SelectStmt", "CallStmt"):
                    self._run_calls(node)

    def _run_calls(self, node: Node) -> None:
        if trees.kind(node) == "CallStmt":
            once = [node.funccall]
        else:
            plain = not (node.from_clause or node.HasField("where_clause"))
            once = [each.res_target.val.func_call for each in node.target_list if plain]
        for call in trees.find(node, "FuncCall"):
            name = trees.words(call.funcname)
            found = [each for each in self._database.functions(name) if self._has_ddl(each.source)]
            if len(found) == 1 and call in once:
                self._call(found[0], call)
            elif found:
                self._warn(found[0].source, f"{name[-1]} is called for each row, or is overloaded")
            elif _CHANGING.fullmatch(name[-1]):
                arguments = " ".join(map(trees.written, call.args))
                self._warn(arguments, f"{name[-1]} belongs to an extension")

    def _has_ddl(self, text: str, seen: frozenset[str] = frozenset()) -> bool:
        """In itself, or in a function that it calls."""
        names = set(re.findall(r"(\w+)\"?\s*\(", text.lower())) - seen
        spaces = (self._database.temporary, *self._database.spaces.values())
        called = [
            each.source for s in spaces for name in names for each in s.functions.get(name, ())
        ]
        if shapes_tables(text) or any(map(_CHANGING.fullmatch, names)):
            return True
        return bool(called) and self._has_ddl(" ".join(called), seen | names)

    def _call(self, function: Function, call: Node) -> None:
        parameters = inputs(function.statement)
        given = {each.name: each.defexpr for each in parameters if each.HasField("defexpr")}
        for parameter, argument in zip(parameters, call.args, strict=False):
            named = argument.named_arg_expr
            given[named.name or parameter.name] = named.arg if named.name else argument
        rows = {name: self._rows(f"SELECT {trees.written(each)}") for name, each in given.items()}
        values = {name: found[0][0] for name, found in rows.items() if found}
        self._run_body(function.language, function.source, values, function)

    def _run_body(
        self, language: str, source: str, values: dict[str, Value], of: Function | None = None
    ) -> None:
        if not self._has_ddl(source):
            if re.search(r"\bexecute\s+(?!'|format\s*\(\s*'|\$)", source, re.IGNORECASE):
                self._warn(source, "the text that it executes comes from the server")
            return
        if language == "sql":
            self._run_sql(source)
            return
        if not (program := _parsed(source, of) if language == "plpgsql" else None):
            self._warn(source, f"its {language} cannot be read here")
            return
        outer = self._variables, self._datums, self._source
        self._variables, self._datums, self._source = values, program["datums"], source
        try:
            for datum in (each.get("PLpgSQL_var", {}) for each in self._datums):
                if "default_val" in datum:
                    self._assign([datum["refname"]], f"SELECT {_sql(datum['default_val'])}")
            self._run_all([program["action"]])
        except _ReturnError:
            pass
        finally:
            self._variables, self._datums, self._source = outer

    def _run_all(self, statements: Sequence[_Json]) -> None:
        steps: dict[str, Callable[[_Json], object]] = {
            "block": self._block,
            "if": self._if,
            "execsql": self._statement,
            "perform": self._perform,
            "call": lambda each: self._run_sql(_sql(each["expr"])),
            "assign": self._assignment,
            "dynexecute": self._execute,
            "fors": self._loop,
            "return": _return,
        }
        for number, statement in enumerate(statements):
            [(name, body)] = statement.items()
            if (steps_taken := self._steps + 1) > _MAX_STEPS:
                raise UnclearError(f"it takes more than {_MAX_STEPS:,} steps")
            self._steps = steps_taken
            try:
                steps.get(name.removeprefix("PLpgSQL_stmt_"), self._pass_over)(body)
            except _ReturnError as ending:
                if not ending.certain:
                    self._pass_over(statements[number + 1 :], "the block may have ended before it")
                raise

    def _block(self, block: _Json) -> None:
        handlers = list(_within(block.get("exceptions"), "PLpgSQL_exception"))
        before = self.changes
        try:
            self._run_all(block.get("body", ()))
        except RefusedError as error:
            wanted = "duplicate_" if "already" in str(error) else "undefined_"
            fitting = (
                h
                for h in handlers
                if any(
                    n.startswith((wanted, "others", "invalid_table"))
                    for n in _within(h["conditions"], "condname")
                )
            )
            if (handler := next(fitting, None)) is None:
                raise
            if self.changes != before:
                raise UnclearError(f"an error ({error}) undoes a part of the block") from error
            self._run_all(handler.get("action", ()))

    def _if(self, statement: _Json) -> None:
        later = [each["PLpgSQL_if_elsif"] for each in statement.get("elsif_list", ())]
        branches = [(statement["cond"], statement.get("then_body", ()))]
        for condition, body in branches + [(each["cond"], each.get("stmts", ())) for each in later]:
            if not (rows := self._rows(f"SELECT {_sql(condition)}")):
                self._pass_over(statement, "its condition needs a server")
                return
            if rows[0][0]:
                self._run_all(body)
                return
        self._run_all(statement.get("else_body", ()))

    def _statement(self, statement: _Json) -> None:
        if "target" in statement:
            self._assign(_names(statement["target"]), _sql(statement["sqlstmt"]))
        else:
            self._variables.pop("found", None)
            self._run_sql(_sql(statement["sqlstmt"]))

    def _perform(self, statement: _Json) -> None:
        self._assign([], _sql(statement["expr"]))
        self._run_sql(_sql(statement["expr"]))

    def _assignment(self, statement: _Json) -> None:
        target, value = re.split(":?=", _sql(statement["expr"]), maxsplit=1)
        self._assign([trees.name_parts(target)[0]], f"SELECT {value}")

    def _assign(self, names: list[str], query: str) -> None:
        rows = self._rows(query)
        self._forget([*names, "found"])
        if rows is not None:
            row = rows[0] if rows else [None] * len(names)
            self._variables["found"] = int(bool(rows))
            if len(row) == len(names):
                self._variables |= dict(zip(names, row, strict=True))

    def _forget(self, names: Sequence[str]) -> None:
        known = self._variables.items()
        self._variables = {name: v for name, v in known if name.partition(".")[0] not in names}

    def _execute(self, statement: _Json) -> None:
        rows = self._rows(f"SELECT {_sql(statement['query'])}")
        if rows and isinstance(text := rows[0][0], str) and "target" not in statement:
            self._run_sql(text)
        elif re.match(r"(?:format\s*\(\s*)?(?:'|\$\w*\$)\s*\w", _sql(statement["query"]), re.I):
            self._pass_over(statement, "its text is put together on the server")
        else:
            self._warn(self._source, "its text is put together on the server")

    def _loop(self, loop: _Json) -> None:
        """FOR over a query of the catalog."""
        sql, names = _sql(loop["query"]), _names(loop["var"])
        rows = None if any(_within(loop, "PLpgSQL_stmt_exit")) else self._rows(sql)
        if rows is None:
            self._pass_over(loop)
            return
        if "PLpgSQL_rec" in loop["var"]:
            targets = (each.res_target for each in trees.parse(sql)[0].target_list)
            names = [
                f"{names[0]}.{each.name or trees.result_name(each.val)[0]}" for each in targets
            ]
        for row in rows:
            self._variables |= dict(zip(names, row, strict=False))
            self._run_all(loop.get("body", ()))

    def _rows(self, sql: str) -> list[Row] | None:
        try:
            query, *more = trees.parse(sql)
            if more or trees.kind(query) != "SelectStmt":
                return None
            return answer(self._database, query, self._variables)
        except (UndecidedError, UnclearError):
            return None

    def _pass_over(self, statements: _Json, reason: str = "it is in a loop or a CASE") -> None:
        """For statements that may or may not run: warns of their DDL, and forgets what they set."""
        text = " ".join(each["query"] for each in _within(statements, "PLpgSQL_expr"))
        executed = (_sql(each["query"]) for each in _within(statements, "PLpgSQL_stmt_dynexecute"))
        if self._has_ddl(text):
            self._warn(text, reason)
        elif any("'" not in each and "$" not in each for each in executed):
            self._warn(self._source, reason)
        assigned = [each.get("varno", 0) for each in _within(statements, "PLpgSQL_stmt_assign")]
        targets = (
            *_within(statements, "target"),
            *_within(statements, "var"),
            *(self._datums[n] for n in assigned),
        )
        self._forget(
            [
                "found",
                *(name for each in targets if isinstance(each, dict) for name in _names(each)),
            ]
        )
        if any(True for _ in _within(statements, "PLpgSQL_stmt_return")) and "ended" not in reason:
            raise _ReturnError(certain=False)

    def _warn(self, text: str, reason: str) -> None:
        self._database.log.not_applied(
            text, reason, [each.name for each in self._database.tables()]
        )


def _return(_: _Json) -> None:
    raise _ReturnError(certain=True)


def _parsed(source: str, function: Function | None) -> _Json:
    try:
        if function:
            sql = trees.statement_sql(pg.Node(create_function_stmt=function.statement))
        else:
            sql = "DO '" + source.replace("'", "''") + "'"
        return postgast.parse_plpgsql(sql)[0]["PLpgSQL_function"]
    except (postgast.PgQueryError, ValueError):
        return None


def _sql(expression: _Json) -> str:
    return str(expression["PLpgSQL_expr"]["query"])


def _names(target: _Json) -> list[str]:
    return list(_within(target, "name")) or list(_within(target, "refname"))


def _within(tree: _Json, key: str) -> Iterator[_Json]:
    """Each value under that key, at any depth."""
    if isinstance(tree, dict):
        if key in tree:
            yield tree[key]
        tree = list(tree.values())
    for each in tree if isinstance(tree, list | tuple) else ():
        yield from _within(each, key)
