"""Splits SQL into tokens, so that comments and strings are not taken for code.

A token is a word in lower case, a symbol, `"` followed by a quoted name, or `'` followed by a
string's text.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase

from dbjavagenix_tui.schema.model import Engine

Tokens = list[str]

_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)
_BEFORE_A_TABLE = ("insert", "ignore", "replace", "merge")
_NESTING = {"(": 1, "[": 1, ")": -1, "]": -1}


def fold(name: str) -> str:
    """Lower case for ASCII letters only, as PostgreSQL and SQLite compare names."""
    return name.translate(_LOWER)


def syntax(comment: str, string: str, name: str) -> re.Pattern[str]:
    """The pattern for `tokenize`, from one engine's comments, strings and quoted names."""
    word = r"(?:[\w$]|[^\x00-\x7f])+"
    return re.compile(
        rf"(?P<comment>{comment})|(?P<string>{string})|(?P<name>{name})|{word}|[:!]=|<>|\S", re.S
    )


POSTGRESQL = syntax(
    comment=r"--[^\n\r]*|/\*",
    string=r"[eE]'(?:[^'\\]|''|\\.)*'|'(?:[^']|'')*'|(?P<tag>\$(?:[^\W\d]\w*)?\$).*?(?P=tag)",
    name=r'"(?:[^"]|"")*"',
)
SQLITE = syntax(
    comment=r"--[^\n]*|/\*.*?\*/",
    string="'(?:[^']|'')*'",
    name=r'"(?:[^"]|"")*"|`(?:[^`]|``)*`|\[[^]]*\]',
)
# Whether double quotes hold a name or a string depends on the server's mode.
MYSQL = syntax(
    comment=r"(?:--(?=[ \t\r\n]|\Z)|#)[^\n]*|/\*.*?\*/",
    string=r"'(?:[^'\\]|''|\\.)*'",
    name=r'"(?:[^"\\]|""|\\.)*"|`(?:[^`]|``)*`',
)
OF_ENGINE = {
    Engine.POSTGRESQL: POSTGRESQL,
    Engine.MYSQL: MYSQL,
    Engine.SQLITE: SQLITE,
    Engine.H2: POSTGRESQL,
}


def tokenize(source: str, pattern: re.Pattern[str]) -> Tokens:
    tokens, position = [], 0
    while found := pattern.search(source, position):
        text, position = found[0], found.end()
        if text == "/*":  # Only PostgreSQL's pattern stops here, because its comments nest.
            position = _comment_end(source, position)
        elif found["string"] or found["name"]:
            mark = "'" if found["string"] else '"'
            tokens.append(mark + text[1:-1].replace(text[-1] * 2, text[-1]))
        elif not found["comment"]:
            tokens.append(fold(text))
    return tokens


def _comment_end(source: str, start: int) -> int:
    depth = 1
    for mark in re.finditer(r"/\*|\*/", source[start:]):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return start + mark.end()
    return len(source)


def unquoted(token: str) -> str:
    return token[1:] if token.startswith(("'", '"')) else token


def find(tokens: Tokens, start: int, *wanted: str) -> int:
    """The index of the next wanted token outside brackets, or else of the end."""
    depth = 0
    for index in range(start, len(tokens)):
        if depth == 0 and tokens[index] in wanted:
            return index
        depth += _NESTING.get(tokens[index], 0)
    return len(tokens)


def split(tokens: Tokens, *separators: str) -> Iterator[Tokens]:
    """The parts between the separators that are outside brackets."""
    start = 0
    while start < len(tokens):
        end = find(tokens, start, *separators)
        yield tokens[start:end]
        start = end + 1


def new_column(tokens: Tokens) -> str:
    """The column's name if the tokens start with `NEW.column`, or else an empty string."""
    match tokens:
        case [row, ".", column, *_] if fold(unquoted(row)) == "new":
            return unquoted(column)
    return ""


def into_columns(statement: Tokens) -> Iterator[str]:
    """The columns of NEW that the statement's INTO clause fills."""
    for index, token in enumerate(statement):
        if token == "into" and statement[index - 1] not in _BEFORE_A_TABLE:
            start = index + 1 + (statement[index + 1 : index + 2] == ["strict"])
            for target in split(statement[start:], ","):
                yield from filter(None, [new_column(target)])
                if any("." not in pair for pair in pairwise(target)):
                    break  # The next clause has begun.
