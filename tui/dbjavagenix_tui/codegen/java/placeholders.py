"""Fills placeholders such as `{name:kebab}` in patterns and in the recipe's Java."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from dbjavagenix_tui.codegen.java.escaping import java_string, one_line
from dbjavagenix_tui.codegen.java.naming import Words

PLACEHOLDER = re.compile(r"\{([a-z_]+)(?::([a-z]+))?\}")
CASES: dict[str, Callable[[Words], str]] = {
    "pascal": lambda words: "".join(map(str.capitalize, words)),
    "camel": lambda words: "".join((*words[:1], *map(str.capitalize, words[1:]))),
    "kebab": "-".join,
    "snake": "_".join,
    "upper": lambda words: "_".join(words).upper(),
    "lower": "".join,
    "words": " ".join,
}
NAMES = ("feature", "name", "names", "short", "shorts", "table", "comment")
"""`name` is the table's class, `names` its plural, and `short` lacks its first word."""

_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
# In a string that holds SpEL or a property's placeholder, these would be code.
_SPEL_SYNTAX = re.compile(r"""['"\\]|[#$](?=\{)""")


class Name(NamedTuple):
    """A name or a comment of the user's."""

    text: str
    """What it gives without a letter case."""
    words: Words


def placeholders_in(pattern: str) -> Iterator[tuple[str, str]]:
    """Each placeholder's name and letter case."""
    return ((found[1], found[2] or "") for found in PLACEHOLDER.finditer(pattern))


def fill(pattern: str, names: Mapping[str, Name]) -> str:
    """For a package, a path or a class name, in which only a name's ASCII words can stand."""

    def value(found: re.Match[str]) -> str:
        name = names.get(found[1])
        if name is None:
            return found[0]
        plain = not found[2] and re.fullmatch(r"\w+", name.text, re.ASCII)
        return name.text if plain else CASES[found[2] or "snake"](name.words)

    return PLACEHOLDER.sub(value, pattern) if "{" in pattern else pattern


def fill_java(source: str, names: Mapping[str, Name], code: Mapping[str, str] = {}) -> str:
    """`code` has the placeholders that stand for Java. In a string, a name stays text."""

    def in_code(part: str) -> str:
        return PLACEHOLDER.sub(lambda found: code.get(found[1], found[0]), fill(part, names))

    def in_string(literal: str) -> str:
        def value(found: re.Match[str]) -> str:
            if (name := names.get(found[1])) is None:
                return found[0]
            text = CASES[found[2]](name.words) if found[2] else one_line(name.text)
            if literal.count("'", 0, found.start()) % 2:
                text = _SPEL_SYNTAX.sub(lambda c: "''" if c[0] == "'" else " ", text)
            elif re.search(r"[@#]\w|\w\(.*\)", literal):
                text = "_".join(name.words)
            return java_string(re.sub(r"([#$])\{", r"\1 {", text))[1:-1]

        return PLACEHOLDER.sub(value, literal)

    parts, at = [], 0
    for literal in _STRING.finditer(source):
        parts += [in_code(source[at : literal.start()]), in_string(literal[0])]
        at = literal.end()
    return "".join((*parts, in_code(source[at:])))
