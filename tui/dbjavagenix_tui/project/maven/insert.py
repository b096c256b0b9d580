"""Inserts elements into a pom's text. Every character that was there stays."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape

from dbjavagenix_tui.project.maven.pom import Element, Pom
from dbjavagenix_tui.project.model import Dependency

_TAG = re.compile(rb"""<(?:"[^"]*"|'[^']*'|[^"'>])*>""")
_REST_OF_LINE = re.compile(rb"(?:[ \t]|<!--(?:(?!-->)[^\n])*-->)*(?=\r?\n)")
# The elements that come after a new one, by Maven's convention.
_FOLLOWERS = {
    "dependencies": ("build", "reporting", "profiles"),
    "build": ("reporting", "profiles"),
}


@dataclass(frozen=True)
class New:
    name: str
    content: str | Sequence[New]
    attribute: str = ""


def coordinates(dependency: Dependency, version: str | None, scope: str = "") -> list[New]:
    parts = {
        "groupId": dependency.group,
        "artifactId": dependency.artifact,
        "version": version,
        "classifier": dependency.classifier,
        "scope": scope,
    }
    return [New(key, text) for key, text in parts.items() if text]


def lines_of(elements: Iterable[New], unit: str = "    ") -> Iterator[str]:
    for new in elements:
        start = f"<{new.name} {new.attribute}>" if new.attribute else f"<{new.name}>"
        if isinstance(new.content, str):
            yield f"{start}{escape(new.content, quote=False)}</{new.name}>"
        else:
            yield start
            yield from (unit + line for line in lines_of(new.content, unit))
            yield f"</{new.name}>"


def inserted(pom: Pom, parent: Element, after: Element | None, elements: Sequence[New]) -> str:
    """The pom's text with the elements after a child of `parent`, or as its first children."""
    data = pom.text.encode()
    newline = "\r\n" if "\r\n" in pom.text else "\n"
    unit = (
        _indents(data, pom.project.children).removeprefix(_indents(data, [pom.project])) or "    "
    )
    outer = _indents(data, [parent])
    indent = _indents(data, [after] if after else parent.children) or outer + unit
    gap = newline if after and _is_spaced(data, parent) else ""
    added = "".join(
        gap + "".join(newline + indent + line for line in lines_of([new], unit)) for new in elements
    )
    at = _end(data, after) if after else _tag_end(data, parent.start)
    if after is None and data[at - 2 : at] == b"/>":
        added = f">{added}{newline}{outer}</{parent.name}>"
        return (data[: at - 2] + added.encode() + data[at:]).decode()
    if rest := _REST_OF_LINE.match(data, at):
        at = rest.end()
    else:
        added += newline + (outer if at == parent.close else indent)
    return (data[:at] + added.encode() + data[at:]).decode()


def appended(pom: Pom, parent: Element, path: list[str], elements: list[New]) -> str:
    """The pom's text with the elements appended at a path, which is made if it is missing."""
    while path and (child := parent.find(path[0])):
        parent, path = child, path[1:]
    for name in reversed(path):
        elements = [New(name, elements)]
    after = None
    for child in parent.children:
        if parent is pom.project and child.name in _FOLLOWERS[path[0]]:
            break
        after = child
    return inserted(pom, parent, after, elements)


def _tag_end(data: bytes, at: int) -> int:
    tag = _TAG.match(data, at)
    return tag.end() if tag else at


def _end(data: bytes, element: Element) -> int:
    end = _tag_end(data, element.start)
    return end if data[end - 2 : end] == b"/>" else _tag_end(data, element.close)


def _indents(data: bytes, elements: Iterable[Element]) -> str:
    """The indentation of the first element that starts a line."""
    lines = (data[data.rfind(b"\n", 0, each.start) + 1 : each.start] for each in elements)
    return next((line.decode() for line in lines if line.isspace()), "")


def _is_spaced(data: bytes, parent: Element) -> bool:
    """Whether most of its children have an empty line between them."""
    pairs = list(zip(parent.children, parent.children[1:], strict=False))
    spaced = sum(bool(re.search(rb"\n\s*\n", data[a.close : b.start])) for a, b in pairs)
    return spaced * 2 > len(pairs)
