"""The words of a MyBatis mapper that name a column or a property."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from dbjavagenix_tui.java.syntax import WORD

_STATEMENT = re.compile(
    r"<!--.*?-->|<(resultMap|sql|select|insert|update|delete)\b[^>]*?(?:/>|>.*?</\1\s*>)", re.DOTALL
)
_ID = re.compile(r"""\sid\s*=\s*["']([^"']*)""")
_PART = re.compile(
    r"""<!--.*?--> | <!\[CDATA\[ | &\#?\w+; | '[^'\n]*' | --[^\n]*
    | (?P<tag> </?[A-Za-z]+ (?:\s+[\w:]+\s*=\s*(?:"[^"]*"|'[^']*'))* \s*/?> )
    | [\#$]\{ (?P<parameter> [^},]* ) [^}]*\}
    | (?P<sql> "[^"\n]*" | `[^`\n]*` | [\w$]+ (?![\w$]|\() )
    | [\w$]+""",
    re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""([\w:]+)\s*=\s*("[^"]*"|'[^']*')""")
_BOUND = re.compile(r"""\s(?:item|index|name)\s*=\s*["'](\w+)""")
_EXPRESSIONS = {"test", "collection", "property", "keyProperty", "value"}
_COLUMNS = {"column", "keyColumn"}


class Kind(Enum):
    PROPERTY = auto()
    SQL = auto()
    """A name in SQL, perhaps in quotes."""
    COLUMN = auto()
    """A column's name as an attribute's value."""


class Word(NamedTuple):
    kind: Kind
    start: int
    text: str

    @property
    def name(self) -> str:
        return self.text.strip('"`')


class Statement(NamedTuple):
    """A statement, result map or SQL fragment of a mapper."""

    tag: str
    id: str
    start: int
    text: str


def statements(text: str) -> Iterator[Statement]:
    for found in _STATEMENT.finditer(text):
        if found[1]:
            named = _ID.search(found[0])
            yield Statement(found[1], named[1] if named else "", found.start(), found[0])


def words(statement: Statement) -> Iterator[Word]:
    """The mapper's words, with their offsets from the start of the file."""
    bound = set(_BOUND.findall(statement.text))

    def properties(text: str, start: int) -> Iterator[Word]:
        for word in WORD.finditer(text):
            if word[0] not in bound or text[: word.start()].endswith((".", '"')):
                yield Word(Kind.PROPERTY, start + word.start(), word[0])

    for part in _PART.finditer(statement.text):
        start = statement.start + part.start(part.lastgroup or 0)
        if part["sql"]:
            yield Word(Kind.SQL, start, part["sql"])
        elif part["parameter"]:
            yield from properties(part["parameter"], start)
        for each in _ATTRIBUTE.finditer(part["tag"] or ""):
            name, value, at = each[1], each[2][1:-1], start + each.start(2) + 1
            if name in _COLUMNS:
                yield Word(Kind.COLUMN, at, value)
            elif name in _EXPRESSIONS:
                yield from properties(value, at)
