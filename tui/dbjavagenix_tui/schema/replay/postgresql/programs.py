"""Runs DO blocks and called functions, as far as the schema alone decides what they do."""

import re
from collections.abc import Callable, Sequence

from dbjavagenix_tui.schema.replay.log import RefusedError, UnclearError
from dbjavagenix_tui.schema.replay.postgresql import trees
from dbjavagenix_tui.schema.replay.postgresql.bodies import (
    CHANGING,
    Json,
    has_ddl,
    names_of,
    parsed,
    sql_of,
    within,
)
from dbjavagenix_tui.schema.replay.postgresql.catalog import Variables, answer
from dbjavagenix_tui.schema.replay.postgresql.extensions import equivalent
from dbjavagenix_tui.schema.replay.postgresql.routines import inputs
from dbjavagenix_tui.schema.replay.postgresql.state import Database, Function
from dbjavagenix_tui.schema.replay.postgresql.trees import Node
from dbjavagenix_tui.schema.replay.questions import Row, UndecidedError

_MAX_STEPS = 100_000
_CALLING = ("SelectStmt", "CallStmt", "InsertStmt", "UpdateStmt", "DeleteStmt")
# The conditions that a handler may name for an object that is there already, or is missing.
_DUPLICATE = ("duplicate_", "42p07", "42701", "42710", "42p06", "invalid_table", "42p16", "others")
_UNDEFINED = ("undefined_", "42p01", "42703", "42704", "others")


class _ReturnError(Exception):
    """The routine ends here, or may."""

    def __init__(self, certain: bool) -> None:
        self.certain = certain


class Programs:
    def __init__(self, database: Database, run_plain: Callable[[Node], bool]) -> None:
        """`run_plain` says whether the statement was DDL."""
        self._database, self._run_plain = database, run_plain
        self._variables: Variables = {}
        self._datums: list[Json] = []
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
                if trees.kind(node) in _CALLING:
                    self._run_calls(node)

    def _run_calls(self, node: Node) -> None:
        once = _called_once(node)
        for call in trees.find(node, "FuncCall"):
            name = trees.words(call.funcname)
            found = [
                each
                for each in self._database.functions(name)
                if has_ddl(self._database, each.source)
            ]
            if len(found) == 1 and call in once:
                self._call(found[0], call)
            elif found:
                self._warn(found[0].source, f"{name[-1]} is called for each row, or is overloaded")
            elif CHANGING.fullmatch(name[-1]):
                if sql := call in once and equivalent(self._database, call):
                    self._run_sql(sql)
                else:
                    arguments = " ".join(each.sval for each in trees.find(call, "String"))
                    self._warn(arguments, f"{name[-1]} belongs to an extension")

    def _call(self, function: Function, call: Node) -> None:
        parameters = inputs(function.statement)
        given = {each.name: each.defexpr for each in parameters if each.HasField("defexpr")}
        for parameter, argument in zip(parameters, call.args, strict=False):
            named = argument.named_arg_expr
            given[named.name or parameter.name] = named.arg if named.name else argument
        values: Variables = {}
        for name, each in given.items():
            values |= self._evaluated(name, trees.written(each))
        self._run_body(function.language, function.source, values, function)

    def _run_body(
        self, language: str, source: str, values: Variables, of: Function | None = None
    ) -> None:
        if not has_ddl(self._database, source):
            if re.search(r"\bexecute\s+(?!'|format\s*\(\s*'|\$)", source, re.IGNORECASE):
                self._warn(source, "the text that it executes comes from the server")
            return
        if language == "sql":
            self._run_sql(source)
            return
        if not (program := parsed(source, of) if language == "plpgsql" else None):
            self._warn(source, f"its {language} cannot be read here")
            return
        outer = self._variables, self._datums, self._source
        self._variables, self._datums, self._source = values, program["datums"], source
        try:
            for datum in (each.get("PLpgSQL_var", {}) for each in self._datums):
                if "default_val" in datum:
                    value = self._evaluated(datum["refname"], sql_of(datum["default_val"]))
                    self._variables |= value
                    if not value:
                        self._pass_over(datum, "it is in a variable's default")
            self._run_all([program["action"]])
        except _ReturnError:
            pass
        finally:
            self._variables, self._datums, self._source = outer

    def _run_all(self, statements: Sequence[Json]) -> None:
        steps: dict[str, Callable[[Json], object]] = {
            "block": self._block,
            "if": self._if,
            "execsql": self._statement,
            "perform": self._perform,
            "call": lambda each: self._run_sql(sql_of(each["expr"])),
            "assign": self._assignment,
            "dynexecute": self._execute,
            "fors": self._loop,
            "foreach_a": self._for_each,
            "return": self._return,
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

    def _block(self, block: Json) -> None:
        handlers = list(within(block.get("exceptions"), "PLpgSQL_exception"))
        log, before = self._database.log, self.changes
        strict, log.strict = log.strict, log.strict or bool(handlers)
        try:
            self._run_all(block.get("body", ()))
        except RefusedError as error:
            wanted = _DUPLICATE if "already" in str(error) else _UNDEFINED
            fitting = (
                h
                for h in handlers
                if any(n.lower().startswith(wanted) for n in within(h["conditions"], "condname"))
            )
            if (handler := next(fitting, None)) is None:
                raise
            if self.changes != before or error.halfway:
                raise UnclearError(f"an error ({error}) undoes a part of the block") from error
            self._run_all(handler.get("action", ()))
        finally:
            log.strict = strict

    def _if(self, statement: Json) -> None:
        later = [each["PLpgSQL_if_elsif"] for each in statement.get("elsif_list", ())]
        branches = [(statement["cond"], statement.get("then_body", ()))]
        for condition, body in branches + [(each["cond"], each.get("stmts", ())) for each in later]:
            if not (rows := self.rows(f"SELECT {sql_of(condition)}")):
                self._pass_over(statement, "its condition needs a server")
                return
            if rows[0][0]:
                self._run_all(body)
                return
        self._run_all(statement.get("else_body", ()))

    def _statement(self, statement: Json) -> None:
        if "target" in statement:
            self._assign(names_of(statement["target"]), sql_of(statement["sqlstmt"]))
        else:
            self._variables.pop("found", None)
            self._run_sql(sql_of(statement["sqlstmt"]))

    def _perform(self, statement: Json) -> None:
        self._assign([], sql_of(statement["expr"]))

    def _return(self, statement: Json) -> None:
        if "expr" in statement:
            self._assign([], f"SELECT {sql_of(statement['expr'])}")
        raise _ReturnError(certain=True)

    def _assignment(self, statement: Json) -> None:
        target, value = re.split(":?=", sql_of(statement["expr"]), maxsplit=1)
        name = trees.name_parts(target.partition("[")[0])[0]
        known = {} if "[" in target else self._evaluated(name, value)
        self._forget([name])
        self._variables |= known
        if not known and has_ddl(self._database, value):
            self._run_sql(f"SELECT {value}")

    def _evaluated(self, name: str, expression: str) -> Variables:
        """Empty if only a server knows the value."""
        if rows := self.rows(f"SELECT {expression}"):
            return {name: rows[0][0]}
        rows = self.rows(f"SELECT unnest({expression})")
        return {} if rows is None else {name: tuple(row[0] for row in rows)}

    def _assign(self, names: list[str], query: str, dynamic: bool = False) -> None:
        rows = self.rows(query, dynamic)
        self._forget([*names, "found"])
        if rows is not None:
            row = rows[0] if rows else [None] * len(names)
            self._variables["found"] = int(bool(rows))
            if len(row) == len(names):
                self._variables |= dict(zip(names, row, strict=True))
        else:
            self._run_sql(query)

    def _forget(self, names: Sequence[str]) -> None:
        known = self._variables.items()
        self._variables = {name: v for name, v in known if name.partition(".")[0] not in names}

    def _execute(self, statement: Json) -> None:
        rows = self.rows(f"SELECT {sql_of(statement['query'])}")
        if rows and isinstance(text := rows[0][0], str):
            if "target" in statement:
                self._assign(names_of(statement["target"]), text, dynamic=True)
            else:
                self._run_sql(text)
        elif re.match(r"(?:format\s*\(\s*)?(?:'|\$\w*\$)\s*\w", sql_of(statement["query"]), re.I):
            self._pass_over(statement, "its text is put together on the server")
        else:
            self._warn(self._source, "its text is put together on the server")
            self._forget(names_of(statement.get("target")))

    def _for_each(self, loop: Json) -> None:
        variable = self._datums[loop.get("varno", 0)]
        self._iterate(loop, f"SELECT unnest({sql_of(loop['expr'])})", variable)

    def _loop(self, loop: Json) -> None:
        self._iterate(loop, sql_of(loop["query"]), loop["var"])

    def _iterate(self, loop: Json, sql: str, variable: Json) -> None:
        """Over a query of the catalog, or an array of constants."""
        names = names_of(variable)
        rows = None if any(within(loop, "PLpgSQL_stmt_exit")) else self.rows(sql)
        if rows is None:
            self._forget(names)
            self._pass_over(loop)
            return
        if "PLpgSQL_rec" in variable:
            targets = (each.res_target for each in trees.parse(sql)[0].target_list)
            names = [
                f"{names[0]}.{each.name or trees.result_name(each.val)[0]}" for each in targets
            ]
        for row in rows:
            self._variables |= dict(zip(names, row, strict=False))
            self._run_all(loop.get("body", ()))

    def rows(self, sql: str, dynamic: bool = False) -> list[Row] | None:
        """A `dynamic` query, as EXECUTE runs it, does not see the variables."""
        try:
            query, *more = trees.parse(sql) or [None]
            if more or trees.kind(query) != "SelectStmt":
                return None
            return answer(self._database, query, {} if dynamic else self._variables)
        except (UndecidedError, UnclearError):
            return None

    def _pass_over(self, statements: Json, reason: str = "it is in a loop or a CASE") -> None:
        """For statements that may or may not run: warns of their DDL, and forgets what they set."""
        text = " ".join(each["query"] for each in within(statements, "PLpgSQL_expr"))
        executed = (sql_of(each["query"]) for each in within(statements, "PLpgSQL_stmt_dynexecute"))
        if has_ddl(self._database, text):
            self._warn(text, reason)
        elif any("'" not in each and "$" not in each for each in executed):
            self._warn(self._source, reason)
        assigned = [each.get("varno", 0) for each in within(statements, "PLpgSQL_stmt_assign")]
        targets = (
            *within(statements, "target"),
            *within(statements, "var"),
            *(self._datums[n] for n in assigned),
        )
        self._forget(
            [
                "found",
                *(name for each in targets if isinstance(each, dict) for name in names_of(each)),
            ]
        )
        if any(True for _ in within(statements, "PLpgSQL_stmt_return")) and "ended" not in reason:
            raise _ReturnError(certain=False)

    def _warn(self, text: str, reason: str) -> None:
        """A routine often gets its table's name as an argument."""
        text = " ".join([text, *map(str, self._variables.values())])
        self._database.log.not_applied(text, reason, [t.name for t in self._database.tables()])


def _called_once(node: Node) -> list[Node]:
    if trees.kind(node) == "CallStmt":
        return [node.funccall]
    if trees.kind(node) != "SelectStmt" or node.HasField("where_clause"):
        return []
    if len(node.from_clause) == 1:
        functions = node.from_clause[0].range_function.functions
        return [each.list.items[0].func_call for each in functions]
    return [each.res_target.val.func_call for each in node.target_list if not node.from_clause]
