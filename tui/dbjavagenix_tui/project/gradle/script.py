"""A Groovy or Kotlin build script as nested statements. It knows strings, comments and brackets."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import read_settings

_INTERPOLATION = r"\$\{(?>[^{}\n]|\{[^{}\n]*+\})*+\}"
STRING = rf"""'(?>\\.|[^'\\\n])*+'|"(?>\\.|{_INTERPOLATION}|[^"\\\n])*+\""""
_TOKEN = re.compile(
    rf"""(?P<comment>//[^\r\n]*|/\*.*?\*/|\A\#![^\r\n]*)
    |(?P<string>\"\"\".*?\"\"\"+|'''.*?'''|\$/.*?/\$|{STRING})
    |(?P<unclosed>/\*|["'])
    |(?P<end>\r?\n|;)
    |(?P<space>[ \t]+|\\\r?\n)
    |(?P<code>\w+|.)""",
    re.VERBOSE | re.DOTALL,
)
_SLASHY_STRING = re.compile(r"(?P<string>/(?![/*])(?>\\.|[^/\\\n])++/)")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MAX_DEPTH = 100


@dataclass(slots=True, eq=False)
class Statement:
    start: int
    source: str
    """The path of its script."""
    head: str = ""
    """Its code before any block, on one line and without comments."""
    end: int = 0
    """Where its line ends, or the `;` or `}` that ends it sooner."""
    body: list[Statement] = field(default_factory=list)
    opening: int | None = None
    """The offset of its block's `{`."""


def read_script(root: Path, path: str) -> list[Statement]:
    return parse_script(read_settings(root, path), path)


def parse_script(text: str, path: str) -> list[Statement]:
    scanner = _Scanner(text, path)
    return scanner.block(None, 0)


def blocks(statements: Iterable[Statement], *heads: str) -> list[Statement]:
    """The statements inside the blocks at a path such as `buildscript`, `dependencies`."""
    found = list(statements)
    for head in heads:
        found = [inner for each in found if each.head == head for inner in each.body]
    return found


def flattened(statements: Iterable[Statement], prefix: str = "") -> Iterator[str]:
    """Flattens `a { b = 1 }` to `a.b = 1`, since a script may use either form."""
    for statement in statements:
        yield prefix + statement.head
        yield from flattened(statement.body, f"{prefix}{statement.head[:200]}.")


def strings(code: str) -> list[str]:
    return [literal[1:-1] for literal in re.findall(STRING, code)]


class _Scanner:
    def __init__(self, text: str, path: str) -> None:
        self._text = text
        self._path = path
        self._tokens = self._scan()

    def block(self, opening: int | None, depth: int) -> list[Statement]:
        """The statements up to the `}` that matches, or to the end of the script."""
        if depth > _MAX_DEPTH:
            raise self._broken(opening or 0, "its blocks are nested too deeply")
        found: list[Statement] = []
        head: list[str] = []
        is_open = False
        for kind, token, at in self._tokens:
            if token == "}" and opening is None:
                raise self._broken(at, "this } closes nothing")
            if kind == "end" or token == "}":
                if kind == "end" and head and head[-1] in (",", "=", "+", "."):
                    continue
                if is_open:
                    found[-1].head += _joined(head)
                    found[-1].end, head, is_open = at, [], False
                if token == "}":
                    return found
                continue
            # A block or a chained call may start on the line after its statement.
            if not is_open and not (found and token in "{."):
                found.append(Statement(at, self._path))
            is_open = True
            head += self._part(found[-1], token, at, depth)
        if opening is not None:
            raise self._broken(opening, "this { is never closed")
        return found

    def _part(self, statement: Statement, token: str, at: int, depth: int) -> list[str]:
        if token == "{":
            body = self.block(at, depth + 1)
            if statement.opening is None:
                statement.body, statement.opening = body, at
            return []
        if token in ")]":
            raise self._broken(at, f"this {token} closes nothing")
        parts = self._bracketed(token, at) if token in _CLOSERS else [token]
        return parts if statement.opening is None else []

    def _bracketed(self, bracket: str, start: int) -> list[str]:
        parts, unclosed = [bracket], [(bracket, start)]
        for kind, token, at in self._tokens:
            parts += [] if kind == "end" else [token]
            if token in _CLOSERS:
                unclosed.append((token, at))
            elif token in _CLOSERS.values():
                if token != _CLOSERS[unclosed[-1][0]]:
                    break
                unclosed.pop()
                if not unclosed:
                    return parts
        raise self._broken(unclosed[-1][1], f"this {unclosed[-1][0]} is never closed")

    def _scan(self) -> Iterator[tuple[str, str, int]]:
        text, at, previous = self._text, 0, ""
        if "\0" in text:
            raise self._broken(text.index("\0"), "it holds a NUL character, so it is not text")
        while at < len(text):
            slashy = previous in ("=", "(", ",", "~", ":") and _SLASHY_STRING.match(text, at)
            match = slashy or _TOKEN.match(text, at)
            if match is None or match.lastgroup == "unclosed":
                raise self._broken(at, "a string or comment starts here and never ends")
            if match.lastgroup not in ("comment", "space"):
                previous = match[0]
                yield match.lastgroup or "", previous, at
            at = match.end()
        yield "end", ";", at

    def _broken(self, at: int, cause: str) -> UserError:
        line = self._text.count("\n", 0, at) + 1
        return UserError(
            f"Cannot read {self._path}", f"line {line}: {cause}.", "Correct the script."
        )


def _joined(tokens: list[str]) -> str:
    """Joins tokens, with a space only between words and strings, to keep patterns simple."""
    parts: list[str] = []
    for token in tokens:
        is_word = token[0].isalnum() or token[0] in "_'\""
        follows_word = bool(parts) and (parts[-1][-1].isalnum() or parts[-1][-1] in "_'\"")
        parts.append(f" {token}" if is_word and follows_word else token)
    return "".join(parts)
