"""The variables of a session and of a routine, and the values of expressions that read them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from dbjavagenix_tui.schema.replay.mysql.catalog import answer
from dbjavagenix_tui.schema.replay.mysql.cursor import Kind, Token, written
from dbjavagenix_tui.schema.replay.mysql.state import Server
from dbjavagenix_tui.schema.replay.questions import Row, UndecidedError, Value, literal

_IN_SQLITE = {"||": "OR", "&&": "AND", "<=>": "IS", "/": "* 1.0 /", "separator": ","}


@dataclass
class Unknown:
    """A value that only a server could work out."""

    source: str


@dataclass
class Frame:
    """What one call of a routine has declared."""

    variables: dict[str, Value | Unknown] = field(default_factory=dict)
    handler: str = ""
    """`continue` or `exit`, once a handler for errors is declared."""
    not_found: Sequence[Token] = ()
    """The statement of its CONTINUE HANDLER FOR NOT FOUND."""
    cursors: dict[str, Sequence[Token]] = field(default_factory=dict)
    unfetched: dict[str, list[Row]] = field(default_factory=dict)
    """The rows that are left in each open cursor over the catalog."""


class Variables:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._session: dict[str, Value | Unknown] = {}
        self.frame = Frame()

    def assign(self, name: str, value: Value | Unknown) -> None:
        (self._session if name.startswith("@") else self.frame.variables)[name] = value

    def forget(self, tokens: Sequence[Token], unknown: Unknown) -> None:
        """All that these statements would set or fetch."""
        setting = False
        for token in tokens:
            setting = token.word in ("set", "into") or (setting and token.word not in (";", "from"))
            name = token.value.lower()
            self.frame.unfetched.pop(name, None)
            if setting and (token.kind is Kind.VARIABLE or name in self.frame.variables):
                self.assign(name, unknown)

    def value(self, tokens: Sequence[Token]) -> Value | Unknown:
        rows = self.rows(tokens)
        return rows if isinstance(rows, Unknown) else rows[0][0] if rows else None

    def rows(self, tokens: Sequence[Token]) -> list[Row] | Unknown:
        """Those of SELECT followed by these tokens."""
        try:
            return answer(self._server, " ".join(["SELECT", *self._words(tokens)]))
        except UndecidedError:
            return self.unknown(tokens)

    def _words(self, tokens: Sequence[Token]) -> Iterator[str]:
        """For SQLite, with values in place of the variables."""
        for before, token in zip(["", *(each.word for each in tokens)], tokens, strict=False):
            yield token.text if before in (".", "as", "from") else self._word(token)

    def _word(self, token: Token) -> str:
        name = token.value.lower()
        if token.kind is Kind.STRING:
            return literal(token.value)
        if token.kind is Kind.VARIABLE or name in self.frame.variables:
            value = self._variable(name)
            if isinstance(value, Unknown) or name.startswith("@@"):
                raise UndecidedError
            return literal(value)
        return _IN_SQLITE.get(token.word, token.text)

    def _variable(self, name: str) -> Value | Unknown:
        return self.frame.variables.get(name, self._session.get(name))

    def unknown(self, tokens: Sequence[Token]) -> Unknown:
        """Keeps the text, with that of its variables, to tell later whether it is DDL."""
        values = (self._variable(token.value.lower()) for token in tokens)
        texts = (
            each.source if isinstance(each, Unknown) else literal(each) for each in values if each
        )
        return Unknown(" ".join([written(tokens), *dict.fromkeys(texts)])[:100_000])
