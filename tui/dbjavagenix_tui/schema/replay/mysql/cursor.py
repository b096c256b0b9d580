"""MySQL's tokens, and a cursor that reads a statement from left to right."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from dbjavagenix_tui.schema.replay.log import UnclearError


class Kind(Enum):
    WORD = auto()
    NAME = auto()
    """In backticks."""
    STRING = auto()
    NUMBER = auto()
    BITS = auto()
    """`0x1F`, `x'1F'`, `0b1` or `b'1'`."""
    VARIABLE = auto()
    SYMBOL = auto()


class Token(NamedTuple):
    kind: Kind
    word: str
    """A word in lower case or a symbol, and otherwise empty."""
    value: str
    """Without quotes and escapes."""
    text: str
    """As written."""
    spaced: bool = True


_LETTER = r"[\w$\x80-\U0010ffff]"
_TOKEN = re.compile(
    rf"""(?P<space>\s*)(?:
    (?P<versioned>/\*T!\[auto_rand\]|/\*(?P<maria>M)?!(?P<version>\d{{5,6}})?)
    |(?P<comment>(?:--(?!\S)|\#)[^\n]*|/\*.*?\*/|\*/(?!\*))
    |(?P<BITS>[xX]'[0-9a-fA-F]*'|[bB]'[01]*'|(?:0x[0-9a-fA-F]+|0b[01]+)(?!{_LETTER}))
    |(?P<STRING>[nN]?'(?>[^'\\]++|''|\\.)*+'|"(?>[^"\\]++|""|\\.)*+")
    |(?P<NAME>`(?>[^`]++|``)*+`)
    |(?P<NUMBER>(?:\d+\.?\d*|(?<![\w`])\.\d+)(?>[eE][-+]?\d+)?+(?!{_LETTER}))
    |(?P<WORD>{_LETTER}+)
    |(?P<VARIABLE>@@?[\w$.]+)
    |(?P<SYMBOL><=>|->>|[:!<>]=|<>|\|\||&&|->|\S))""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_ESCAPES = {"0": "\0", "b": "\b", "n": "\n", "r": "\r", "t": "\t", "Z": "\x1a"}
_ESCAPES |= {"%": "\\%", "_": "\\_"}
_END = Token(Kind.SYMBOL, "", "", "")
NESTING = {"(": 1, ")": -1}


def tokenize(source: str, mariadb: bool) -> list[Token]:
    tokens, position = [], 0
    while found := _TOKEN.match(source, position):
        group, position = found.lastgroup or "", found.end()
        if group == "versioned":
            if not _runs(int(found["version"] or 0), bool(found["maria"]), mariadb):
                position = source.find("*/", position) % (len(source) + 1) + 2
        elif group != "comment":
            kind, text = Kind[group], found[group]
            word = text.lower() if kind in (Kind.WORD, Kind.SYMBOL) else ""
            tokens.append(Token(kind, word, _value(kind, text), text, bool(found["space"])))
    return tokens


def _runs(version: int, only_mariadb: bool, mariadb: bool) -> bool:
    """Whether MySQL 8.4 or MariaDB 10.11 runs a versioned comment."""
    if mariadb:
        return version < 101200 and (only_mariadb or not 50700 <= version <= 99999)
    return version < 80500 and not only_mariadb


def _value(kind: Kind, text: str) -> str:
    if kind is Kind.NAME:
        return text[1:-1].replace("``", "`")
    if kind is not Kind.STRING:
        return text
    quote, inside = text[-1], text.lstrip("nN")[1:-1]
    return re.sub(
        rf"(?s)\\(.)|{quote}{quote}",
        lambda found: _ESCAPES.get(found[1], found[1]) if found[1] else quote,
        inside,
    )


def written(tokens: Sequence[Token]) -> str:
    """The tokens as they were written, without comments and on one line."""
    parts = []
    for before, token in zip((_END, *tokens), tokens, strict=False):
        parts.append(" " * (token.spaced or before.kind is token.kind is Kind.WORD) + token.text)
    return "".join(parts).strip()


class Cursor:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.position = 0

    @property
    def more(self) -> bool:
        return self.position < len(self.tokens)

    def peek(self, ahead: int = 0) -> Token:
        place = self.position + ahead
        return self.tokens[place] if place < len(self.tokens) else _END

    def next(self) -> Token:
        if not self.more:
            raise self.unclear()
        self.position += 1
        return self.tokens[self.position - 1]

    def at(self, *phrases: str) -> bool:
        start = self.position
        found = self.take(*phrases)
        self.position = start
        return bool(found)

    def take(self, *phrases: str) -> str:
        """Passes the first of the phrases that comes next and returns it, or else returns ""."""
        first = self.peek().word
        for phrase in phrases:
            if first and phrase.startswith(first):
                words = phrase.split()
                if all(self.peek(n).word == word for n, word in enumerate(words)):
                    self.position += len(words)
                    return phrase
        return ""

    def expect(self, *phrases: str) -> str:
        if found := self.take(*phrases):
            return found
        raise self.unclear()

    def name(self) -> str:
        if self.peek().kind not in (Kind.WORD, Kind.NAME, Kind.STRING):
            raise self.unclear()
        return self.next().value

    def qualified(self) -> tuple[str, str]:
        """A database, which may be empty, and a name."""
        first = self.name()
        return (first, self.name()) if self.take(".") else ("", first)

    def string(self) -> str:
        if self.peek().word.startswith("_"):  # The name of a character set.
            self.next()
        if self.peek().kind is not Kind.STRING:
            raise self.unclear()
        parts = []
        while self.peek().kind is Kind.STRING:
            parts.append(self.next().value)
        return "".join(parts)

    def number(self) -> int:
        token = self.peek()
        if not (token.kind is Kind.NUMBER and token.text.isdecimal() and len(token.text) < 20):
            raise self.unclear()
        return int(self.next().text)

    def until(self, *words: str) -> "Cursor":
        """Passes and returns all before the next of these words that is outside brackets."""
        start, depth = self.position, 0
        while self.more and (depth or self.tokens[self.position].word not in words):
            depth += NESTING.get(self.tokens[self.position].word, 0)
            self.position += 1
        return Cursor(self.tokens[start : self.position])

    def group(self) -> "Cursor":
        """Passes a pair of brackets, and returns what is between them."""
        self.expect("(")
        inside = self.until(")")
        self.expect(")")
        return inside

    def items(self) -> Iterator["Cursor"]:
        """The rest, split at the commas outside brackets."""
        while self.more:
            yield self.until(",")
            self.take(",")

    def rest(self) -> Sequence[Token]:
        start, self.position = self.position, len(self.tokens)
        return self.tokens[start:]

    def finish(self) -> None:
        if self.more:
            raise self.unclear()

    def unclear(self) -> UnclearError:
        if not self.more:
            return UnclearError(f"something is missing after `{written(self.tokens[-6:])}`")
        shown = written(self.tokens[self.position : self.position + 6])[:80]
        return UnclearError(f"`{shown}` is not understood")
