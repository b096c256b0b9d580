"""Breaks the lines of a Java file that are too long, where a developer would."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

_WIDTH = 120
_CONTINUATION = " " * 8
_TOKEN = re.compile(
    r'"[^"\\]*(?:\\.[^"\\]*)*"|\'\\?.\'|[(){},]|<(?=[A-Z?])|(?<=[\w\]?>])>|&&|\|\||(?<=\))\.(?=\w+\()'
)
_CONDITION = re.compile(r" *(?:} else )?if \(")
_DECLARATION = re.compile(r" *(?:public|private|default|static) ")


class _Places(NamedTuple):
    """Where a line could be broken, outside all brackets."""

    operators: list[int]
    calls: list[int]
    """Before each call on the result of another."""
    arguments: list[int]
    """Before each argument of the longest list."""


def wrapped(body: str) -> str:
    lines = body.split("\n")
    if max(map(len, lines)) <= _WIDTH or '"""' in body:
        return body
    return "\n".join(["\n".join(_broken(line)) if len(line) > _WIDTH else line for line in lines])


def _broken(line: str) -> Iterator[str]:
    code = line.lstrip()
    if len(line) <= _WIDTH or code[0] in "/*":
        yield line
        return
    condition = _CONDITION.match(line)
    places = _places(line, condition.end() if condition else 0)
    cuts = places.operators or places.calls or places.arguments
    if not cuts:
        yield line
        return
    indent = line[: -len(code)] + _CONTINUATION
    if cuts is places.arguments:
        # A declaration has one parameter on a line, so that git can merge two that are added.
        one_each = _DECLARATION.match(line) and len(indent) + len(line) - cuts[0] > _WIDTH
        cuts = cuts if one_each else _filled(cuts, len(line), _WIDTH - len(indent))
    yield from _broken(line[: cuts[0]].rstrip())
    for start, end in pairwise((*cuts, len(line))):
        yield from _broken(indent + line[start:end].strip())


def _filled(cuts: list[int], end: int, room: int) -> list[int]:
    """The first, and those without which a line would have more than that room."""
    needed = cuts[:1]
    for cut, following in pairwise((*cuts[1:], end)):
        if following - needed[-1] > room:
            needed.append(cut)
    return needed


def _places(line: str, start: int) -> _Places:
    found = _Places([], [], [])
    lists: list[tuple[int, list[int]]] = []
    opened: list[str] = []
    cuts: list[int] = []
    for token in _TOKEN.finditer(line, start):
        text = token[0]
        if text in ("(", "{", "<"):
            cuts = cuts if opened else [token.end()]
            opened.append(text)
        elif text == "," and len(opened) == 1:
            cuts.append(token.end())
        elif text in (")", "}", ">") and opened and opened.pop() == "(" and not opened:
            lists.append((token.start() - cuts[0], cuts))
        elif text in ("&&", "||", ".") and not opened and line[: token.start()].strip():
            (found.calls if text == "." else found.operators).append(token.start())
    length, cuts = max(lists, default=(0, []))
    return found._replace(arguments=cuts if length > len(_CONTINUATION) else [])
