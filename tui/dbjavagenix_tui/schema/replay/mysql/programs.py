"""Runs procedures, variables and prepared statements, as far as the schema alone decides them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from dbjavagenix_tui.schema.replay.log import RefusedError, UnclearError, shapes_tables
from dbjavagenix_tui.schema.replay.mysql.blocks import take_statement
from dbjavagenix_tui.schema.replay.mysql.catalog import answer
from dbjavagenix_tui.schema.replay.mysql.cursor import Cursor, Kind, Token, tokenize, written
from dbjavagenix_tui.schema.replay.mysql.state import Server
from dbjavagenix_tui.schema.replay.questions import Row, UndecidedError, Value, literal

_MAX_CALLS = 10_000
_MODES = ("NO_BACKSLASH_ESCAPES", "REAL_AS_FLOAT", "ORACLE", "MAXDB")


@dataclass
class _Unknown:
    """A value that only a server could work out."""

    source: str


_Variables = dict[str, Value | _Unknown]


@dataclass
class _Frame:
    variables: _Variables = field(default_factory=dict)
    handler: str = ""
    """`continue` or `exit`, once a handler for errors is declared."""


class _LeaveError(Exception):
    """The routine, or the block with that label, ends here. If that is not `certain`, it may."""

    def __init__(self, certain: bool, label: str = "") -> None:
        self.certain, self.label = certain, label


class Programs:
    def __init__(self, server: Server, run_plain: Callable[[Cursor], None]) -> None:
        self._server, self._run_plain = server, run_plain
        self.procedures: dict[str, tuple[list[str], Sequence[Token]]] = {}
        self._session: _Variables = {}
        self._prepared: _Variables = {}
        self._frame = _Frame()
        self._calls = 0
        self._verbs: dict[str, Callable[[Cursor], object]] = {
            "set": self._set,
            "select": self._select,
            "prepare": self._prepare,
            "execute": self._execute,
            "call": self._call,
            "declare": self._declare,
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
        if cursor.at("while", "repeat", "loop", "case", "for", "fetch", "get"):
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
                if not self._frame.handler:
                    raise
                if self._frame.handler == "exit":
                    raise _LeaveError(certain=True) from None
            except _LeaveError as leave:
                if not leave.certain:
                    rest = [token for each in statements[number + 1 :] for token in each.tokens]
                    self._pass_over(rest, "the routine may have ended before it", leaves=False)
                raise

    def _block(self, cursor: Cursor) -> None:
        cursor.take("not atomic")
        handler = self._frame.handler
        try:
            if not cursor.take("work"):
                self._run_all(_statements(cursor, "end"))
        except _LeaveError as leave:
            if not (leave.certain and self._frame.handler == "exit" != handler):
                raise
        finally:
            self._frame.handler = handler

    def _if(self, cursor: Cursor) -> None:
        while True:
            start = cursor.position
            holds = self._value(cursor.until("then").tokens)
            if isinstance(holds, _Unknown):
                self._pass_over(cursor.tokens[start:], "its condition needs a server")
                return
            cursor.expect("then")
            branch = _statements(cursor, "elseif", "else", "end")
            if holds and holds != "0":
                self._run_all(branch)
                return
            if not cursor.take("elseif"):
                self._run_all(_statements(cursor, "end") if cursor.take("else") else [])
                return

    def _declare(self, cursor: Cursor) -> None:
        if handler := cursor.take("continue handler", "exit handler"):
            if not cursor.at("for not found", "for sqlwarning"):
                self._frame.handler = handler.split()[0]
            self._pass_over(cursor.rest(), "it is in a handler", leaves=False)
            return
        names = [item.name().lower() for item in cursor.until("default").items()]
        value = self._value(cursor.rest()) if cursor.take("default") else None
        self._frame.variables |= dict.fromkeys(names, value)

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
            ) or name in self._frame.variables:
                self._assign(name, self._value(tokens))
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

    def _assign(self, name: str, value: Value | _Unknown) -> None:
        (self._session if name.startswith("@") else self._frame.variables)[name] = value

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
        row = self._row(query) if names else None
        for number, name in enumerate(names if row is not None else ()):
            known = isinstance(row, tuple) and len(row) == len(names)
            self._assign(
                name, row[number] if known and isinstance(row, tuple) else self._unknown(query)
            )

    def _prepare(self, cursor: Cursor) -> None:
        name, _ = cursor.name().lower(), cursor.expect("from")
        self._prepared[name] = self._value(cursor.rest())

    def _execute(self, cursor: Cursor) -> None:
        if cursor.take("immediate"):
            text = self._value(cursor.until("using").tokens)
        else:
            text = self._prepared.get(cursor.name().lower())
        if isinstance(text, str):
            self._run(take_statement(Cursor(tokenize(text, self._server.mariadb)), nested=False))
        elif text is None:
            raise RefusedError("the statement to execute is NULL, or was never prepared")
        elif isinstance(text, _Unknown) and (shapes_tables(text.source) or "'" not in text.source):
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
        frame = _Frame(dict(zip(parameters, map(self._value, arguments), strict=False)))
        outer, self._frame, self._calls = self._frame, frame, calls
        given = dict(frame.variables)
        try:
            with suppress(_LeaveError):
                self._run(Cursor(body))
        finally:
            self._frame = outer
        for parameter, argument in zip(parameters, arguments, strict=False):
            if (
                len(argument) == 1 and frame.variables[parameter] != given[parameter]
            ):  # Perhaps OUT.
                self._assign(argument[0].value.lower(), self._unknown(argument))

    def _value(self, tokens: Sequence[Token]) -> Value | _Unknown:
        row = self._row(tokens)
        return row[0] if isinstance(row, tuple) else row and self._unknown(tokens)

    def _row(self, tokens: Sequence[Token]) -> Row | _Unknown | None:
        """The first row of SELECT followed by these tokens."""
        try:
            rows = answer(self._server, " ".join(["SELECT", *self._words(tokens)]))
        except UndecidedError:
            return self._unknown(tokens)
        return rows[0] if rows else None

    def _words(self, tokens: Sequence[Token]) -> Iterator[str]:
        """For SQLite, with values in place of the variables."""
        for before, token in zip(["", *(each.word for each in tokens)], tokens, strict=False):
            yield token.text if before in (".", "as", "from") else self._word(token)

    def _word(self, token: Token) -> str:
        name = token.value.lower()
        if token.kind is Kind.STRING:
            return literal(token.value)
        if token.kind is Kind.VARIABLE or name in self._frame.variables:
            value = self._variable(name)
            if isinstance(value, _Unknown) or name.startswith("@@"):
                raise UndecidedError
            return literal(value)
        return {"||": "OR", "&&": "AND", "<=>": "IS", "/": "* 1.0 /"}.get(token.word, token.text)

    def _variable(self, name: str) -> Value | _Unknown:
        return self._frame.variables.get(name, self._session.get(name))

    def _unknown(self, tokens: Sequence[Token]) -> _Unknown:
        """Keeps the text, with that of its variables, to tell later whether it is DDL."""
        values = (self._variable(token.value.lower()) for token in tokens)
        texts = (
            each.source if isinstance(each, _Unknown) else literal(each) for each in values if each
        )
        return _Unknown(" ".join([written(tokens), *dict.fromkeys(texts)])[:100_000])

    def _pass_over(self, tokens: Sequence[Token], reason: str, leaves: bool = True) -> None:
        """For statements that may or may not run: warns of their DDL, and forgets what they set."""
        unknown, words = self._unknown(tokens), [token.word for token in tokens]
        called = (self.procedures.get(token.value.lower()) for token in tokens)
        text = " ".join([unknown.source, *(written(each[1]) for each in called if each)])
        if shapes_tables(text):
            self._warn(text, reason)
        setting = False
        for token in tokens:
            setting = token.word in ("set", "into") or (setting and token.word not in (";", "from"))
            name = token.value.lower()
            if setting and (token.kind is Kind.VARIABLE or name in self._frame.variables):
                self._assign(name, unknown)
        labels = {tokens[n - 1].word for n, word in enumerate(words) if word == ":"}
        left = {tokens[n + 1].word for n, word in enumerate(words[:-1]) if word == "leave"}
        if leaves and left - labels:
            raise _LeaveError(certain=False)

    def _warn(self, text: str, reason: str) -> None:
        self._server.log.not_applied(text, reason, [name for _, name in self._server.tables])


def _statements(cursor: Cursor, *ends: str) -> list[Cursor]:
    statements = []
    while cursor.more and not cursor.at(*ends):
        statements.append(take_statement(cursor, nested=True))
    return statements
