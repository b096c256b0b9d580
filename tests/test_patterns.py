"""Regular expressions must match alike on every supported Python.

Before 3.11.5, as on Debian 12, a possessive repeat of a group keeps the text that its last, failed
round consumed. An atomic group gives that text back: write `(?>...)*+`, not `(?:...)*+`.
"""

import ast
import re
from pathlib import Path

import pytest

import dbjavagenix_tui

_TOKEN = re.compile(
    r"\\.|\[\^?\]?(?:\\.|[^]\\])*\]|(?P<open>\((?:\?>)?)"
    r"|(?P<close>\)(?P<possessive>(?:[*+?]|\{[\d,]+\})\+)?)"
)


def has_unsafe_repeat(pattern):
    groups = []
    for token in _TOKEN.finditer(pattern):
        if token["open"]:
            groups.append(token["open"])
        elif token["close"]:
            opening = groups.pop() if groups else None
            if token["possessive"] and opening != "(?>":
                return True
    return False


def texts(node):
    """Each string in the code, with an f-string as one."""
    match node:
        case ast.JoinedStr(values=parts):
            yield "".join(part.value if isinstance(part, ast.Constant) else "x" for part in parts)
        case ast.Constant(value=str() as text):
            yield text
        case ast.Constant(value=bytes() as data):
            yield data.decode("latin-1")
        case _:
            for child in ast.iter_child_nodes(node):
                yield from texts(child)


@pytest.mark.parametrize("pattern", [r"(?:a|b)*+", r"(?:%s){0,9}+", r"(?:(?>a)[(]\()?+"])
def test_an_unsafe_repeat_is_recognised(pattern):
    assert has_unsafe_repeat(pattern)


def test_each_possessive_repeat_of_a_group_is_of_an_atomic_group():
    sources = Path(dbjavagenix_tui.__file__).parent.rglob("*.py")
    unsafe = [
        (path.name, text)
        for path in sources
        if re.search(r"[*+?}]\+", source := path.read_text(encoding="utf-8"))
        for text in texts(ast.parse(source))
        if has_unsafe_repeat(text)
    ]
    assert unsafe == []
