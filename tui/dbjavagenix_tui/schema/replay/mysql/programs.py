"""Runs procedures, variables and prepared statements, as far as the schema alone decides them."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from dbjavagenix_tui.schema.replay.log import RefusedError, UnclearError, shapes_tables
from dbjavagenix_tui.schema.replay.mysql.blocks import take_statement
from dbjavagenix_tui.schema.replay.mysql.cursor import Cursor, Token, tokenize, written
from dbjavagenix_tui.schema.replay.mysql.state import Server
from dbjavagenix_tui.schema.replay.mysql.variables import Frame, Unknown, Variables
from dbjavagenix_tui.schema.replay.questions import Row, UndecidedError, Value

_MAX_CALLS = 10_000
_MODES = ("NO_BACKSLASH_ESCAPES", "REAL_AS_FLOAT", "ANSI", "ORACLE", "MAXDB")


class _LeaveError(Exception):
    """The routine, or the block with that label, ends here. If that is not `certain`, it may."""

    def __init__(self, certain: bool, label: str = "") -> None:
        self.certain, self.label = certain, label


class Programs:
    def __init__(self, server: Server, run_plain: Callable[[Cursor], None]) -> None:
        self._server, self._run_plain = server, run_plain
        self.procedures: dict[str, tuple[list[str], Sequence[Token]]] = {}
        self._prepared: dict[str, Value | Unknown] = {}
        self._values = Variables(server)
        self._calls = 0
        self._verbs: dict[str, Callable[[Cursor], object]] = {
            "set": self._set,
            "select": self._select,
            "prepare": self._prepare,
            "execute": self._execute,
            "call": self._call,
            "declare": self._declare,
            "open": self._open,
            "fetch": self._fetch,
            "if": self._if,
            "begin": self._block,
        }

    def run_script(self, tokens: Sequence[Token]) -> None:
        cursor, self._calls = Cursor(tokens), 0
        while cursor.more:
            with suppress(_LeaveError):
                self._run(take_statement(cursor, nested=False))

    def _run(self, cursor: Cursor) -> None:
        if cursor.peek(1).word == ":":
            label, _ = cursor.name().lower(), cursor.next()
            try:
                self._run(cursor)
            except _LeaveError as leave:
                if leave.label != label:
                    raise
            return
        if ending := cursor.take("leave", "return", "signal", "resignal"):
            raise _LeaveError(True, cursor.name().lower() if ending == "leave" else "")
        if cursor.at("while", "repeat", "loop"):
            self._loop(cursor)
        elif cursor.at("case", "for", "get"):
            self._pass_over(cursor.rest(), "it is in a loop or a CASE")
        elif verb := cursor.take(*self._verbs):
            self._verbs[verb](cursor)
        elif cursor.more:
            self._run_plain(cursor)

    def _run_all(self, statements: Sequence[Cursor]) -> None:
        for number, statement in enumerate(statements):
            try:
                self._run(statement)
            except RefusedError:
                if not self._values.frame.handler:
                    raise
                if self._values.frame.handler == "exit":
                    raise _LeaveError(certain=True) from None
            except _LeaveError as leave:
                if not leave.certain:
                    rest = [token for each in statements[number + 1 :] for token in each.tokens]
                    self._pass_over(rest, "the routine may have ended before it", leaves=False)
                raise

    def _block(self, cursor: Cursor) -> None:
        cursor.take("not atomic")
        handler, not_found = self._values.frame.handler, self._values.frame.not_found
        try:
            if not cursor.take("work"):
                self._run_all(_statements(cursor, "end"))
        except _LeaveError as leave:
            if not (leave.certain and self._values.frame.handler == "exit" != handler):
                raise
        finally:
            self._values.frame.handler, self._values.frame.not_found = handler, not_found

    def _if(self, cursor: Cursor) -> None:
        while True:
            start = cursor.position
            try:
                holds = self._holds(cursor.until("then").tokens)
            except UndecidedError:
                self._pass_over(cursor.tokens[start:], "its condition needs a server")
                return
            cursor.expect("then")
            branch = _statements(cursor, "elseif", "else", "end")
            if holds:
                self._run_all(branch)
                return
            if not cursor.take("elseif"):
                self._run_all(_statements(cursor, "end") if cursor.take("else") else [])
                return

    def _declare(self, cursor: Cursor) -> None:
        if _take_not_found(cursor):
            self._values.frame.not_found = cursor.rest()
            return
        if cursor.peek(1).word == "cursor":
            name = cursor.name().lower()
            cursor.until("select")
            self._values.frame.cursors[name] = cursor.rest()[1:]
            return
        if handler := cursor.take("continue handler", "exit handler"):
            if not cursor.at("for not found", "for sqlwarning"):
                self._values.frame.handler = handler.split()[0]
            self._pass_over(cursor.rest(), "it is in a handler", leaves=False)
            return
        names = [item.name().lower() for item in cursor.until("default").items()]
        value = self._values.value(cursor.rest()) if cursor.take("default") else None
        self._values.frame.variables |= dict.fromkeys(names, value)

    def _set(self, cursor: Cursor) -> None:
        if cursor.take("statement"):
            cursor.until("for")
            cursor.expect("for")
            self._run(Cursor(cursor.rest()))
        for item in cursor.items():
            target = item.until("=", ":=").tokens
            if not (target and item.take("=", ":=")):
                continue
            name, tokens = target[-1].value.lower(), item.rest()
            if (
                name.startswith("@") and not name.startswith("@@")
            ) or name in self._values.frame.variables:
                self._values.assign(name, self._values.value(tokens))
            else:
                self._note_setting(name, written(tokens).upper())

    def _note_setting(self, name: str, value: str) -> None:
        unusual = {
            "sql_mode": any(mode in value for mode in _MODES),
            "explicit_defaults_for_timestamp": value in ("0", "OFF"),
            "sql_generate_invisible_primary_key": value in ("1", "ON"),
            "default_storage_engine": "INNODB" not in value,
        }
        if unusual.get(name.rpartition(".")[2].lstrip("@")):
            self._server.log.warn(f"{name} = {value} is not taken into account.")

    def _select(self, cursor: Cursor) -> None:
        before = cursor.until("into").tokens
        if cursor.take("into"):
            targets = cursor.until("from", "where").items()
            names = [item.peek().value.lower() for item in targets]
            query = [*before, *cursor.rest()]
        else:
            places = [place for place, token in enumerate(before) if token.word == ":="]
            names = [before[place - 1].value.lower() for place in places]
            query = list(before[2:] if places == [1] else before)
        if names:
            self._store(names, self._values.rows(query))

    def _store(self, names: list[str], rows: list[Row] | Unknown) -> None:
        """The first row of a SELECT INTO or a FETCH."""
        handler = self._values.frame.not_found
        if isinstance(rows, list) and not rows:
            self._run(Cursor(handler))
        elif isinstance(rows, list) and len(rows[0]) == len(names):
            for name, value in zip(names, rows[0], strict=True):
                self._values.assign(name, value)
        else:
            unknown = rows if isinstance(rows, Unknown) else Unknown("")
            self._values.forget(handler, unknown)
            for name in names:
                self._values.assign(name, unknown)

    def _open(self, cursor: Cursor) -> None:
        frame, name = self._values.frame, cursor.name().lower()
        frame.unfetched.pop(name, None)
        rows = self._values.rows(frame.cursors.get(name, ()))
        if isinstance(rows, list) and frame.not_found:
            frame.unfetched[name] = rows

    def _fetch(self, cursor: Cursor) -> None:
        cursor.take("next from", "from")
        name = cursor.next()
        rows = self._values.frame.unfetched.get(name.value.lower())
        cursor.expect("into")
        names = [item.peek().value.lower() for item in cursor.items()]
        self._store(names, Unknown("") if rows is None else rows and [rows.pop(0)])

    def _loop(self, cursor: Cursor) -> None:
        """Runs a loop that fetches from a cursor over the catalog, and passes over any other."""
        tokens, unfetched = cursor.rest(), self._values.frame.unfetched
        fetched = [unfetched[t.value.lower()] for t in tokens if t.value.lower() in unfetched]
        if fetched and not any(token.word == "iterate" for token in tokens):
            with suppress(UndecidedError):
                for _ in range(len(fetched[0]) + 2):
                    if not self._turn(Cursor(tokens)):
                        return
        self._pass_over(tokens, "it is in a loop or a CASE")

    def _turn(self, loop: Cursor) -> bool:
        """Runs its body once, and returns whether the loop goes on."""
        if loop.expect("while", "repeat", "loop") == "while":
            if not self._holds(loop.until("do").tokens):
                return False
            loop.next()
        try:
            self._run_all(_statements(loop, "until", "end"))
        except _LeaveError as leave:
            if leave.certain:
                raise
            raise UndecidedError from None
        return not (loop.take("until") and self._holds(loop.until("end").tokens))

    def _holds(self, condition: Sequence[Token]) -> bool:
        if isinstance(value := self._values.value(condition), Unknown):
            raise UndecidedError
        return bool(value) and value != "0"

    def _prepare(self, cursor: Cursor) -> None:
        name, _ = cursor.name().lower(), cursor.expect("from")
        self._prepared[name] = self._values.value(cursor.rest())

    def _execute(self, cursor: Cursor) -> None:
        if cursor.take("immediate"):
            text = self._values.value(cursor.until("using").tokens)
        else:
            text = self._prepared.get(cursor.name().lower())
        if isinstance(text, str):
            self._run(take_statement(Cursor(tokenize(text, self._server.mariadb)), nested=False))
        elif text is None:
            raise RefusedError("the statement to execute is NULL, or was never prepared")
        elif isinstance(text, Unknown) and (shapes_tables(text.source) or "'" not in text.source):
            self._warn(text.source, "its text is put together on the server")

    def _call(self, cursor: Cursor) -> None:
        name = cursor.qualified()[1]
        if name.lower() not in self.procedures:
            self._server.log.warn(f"the procedure {name} is not in the files, and is not run.")
            return
        if (calls := self._calls + 1) > _MAX_CALLS:
            raise UnclearError(f"it makes more than {_MAX_CALLS:,} calls")
        parameters, body = self.procedures[name.lower()]
        arguments = [item.tokens for item in cursor.group().items()] if cursor.more else []
        frame = Frame(dict(zip(parameters, map(self._values.value, arguments), strict=False)))
        outer, self._values.frame, self._calls = self._values.frame, frame, calls
        given = dict(frame.variables)
        try:
            with suppress(_LeaveError):
                self._run(Cursor(body))
        finally:
            self._values.frame = outer
        for parameter, argument in zip(parameters, arguments, strict=False):
            if (
                len(argument) == 1 and frame.variables[parameter] != given[parameter]
            ):  # Perhaps OUT.
                self._values.assign(argument[0].value.lower(), self._values.unknown(argument))

    def _pass_over(self, tokens: Sequence[Token], reason: str, leaves: bool = True) -> None:
        """For statements that may or may not run: warns of their DDL, and forgets what they set."""
        unknown, words = self._values.unknown(tokens), [token.word for token in tokens]
        called = (self.procedures.get(token.value.lower()) for token in tokens)
        text = " ".join([unknown.source, *(written(each[1]) for each in called if each)])
        if shapes_tables(text):
            self._warn(text, reason)
        self._values.forget(tokens, unknown)
        if "into" in words:
            self._values.forget(self._values.frame.not_found, unknown)
        labels = {tokens[n - 1].word for n, word in enumerate(words) if word == ":"}
        left = {tokens[n + 1].word for n, word in enumerate(words[:-1]) if word == "leave"}
        if leaves and left - labels:
            raise _LeaveError(certain=False)

    def _warn(self, text: str, reason: str) -> None:
        self._server.log.not_applied(text, reason, [name for _, name in self._server.tables])


def _take_not_found(cursor: Cursor) -> bool:
    if cursor.peek(4).value == "02000" and cursor.take("continue handler for sqlstate"):
        return bool(cursor.next())
    return cursor.peek(5).word != "," and bool(cursor.take("continue handler for not found"))


def _statements(cursor: Cursor, *ends: str) -> list[Cursor]:
    statements = []
    while cursor.more and not cursor.at(*ends):
        statements.append(take_statement(cursor, nested=True))
    return statements
