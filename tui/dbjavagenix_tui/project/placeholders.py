"""Filling in `${name}` and `${name:default}`, as builds and Spring's configuration write them."""

import re
from collections.abc import Callable

from dbjavagenix_tui.errors import UserError

_MARK = re.compile(r"\$?\{|\}")
_MAX_LOOKUPS = 1000
_MAX_DEPTH = 50
_MAX_LENGTH = 1_000_000


def fill(text: str, lookup: Callable[[str], str | None], source: str) -> str:
    """The text with its placeholders filled in. Those without a value stay as they are."""
    return _Filling(lookup, source).text(text, ()) if "${" in text else text


def unfilled(text: str) -> list[str]:
    """The names of the placeholders that are left in a filled text."""
    return re.findall(r"\$\{([^${}]*)\}", text)


class _Filling:
    """Counts its work, since a few short values that repeat each other can expand without end."""

    def __init__(self, lookup: Callable[[str], str | None], source: str) -> None:
        self._lookup = lookup
        self._source = source
        self._lookups = 0

    def text(self, text: str, open_names: tuple[str, ...]) -> str:
        filled, done, start, depth = "", 0, 0, 0
        for mark in _MARK.finditer(text):
            if mark[0] != "}":
                if depth or mark[0] == "${":
                    start = start if depth else mark.start()
                    depth += 1
            elif depth:
                depth -= 1
                if not depth:
                    inner = text[start + 2 : mark.start()]
                    filled += text[done:start] + self._value(inner, open_names)
                    done = mark.end()
                    self._check(len(filled) <= _MAX_LENGTH)
        return filled + text[done:]

    def _value(self, inner: str, open_names: tuple[str, ...]) -> str:
        self._lookups += 1
        self._check(self._lookups <= _MAX_LOOKUPS and len(open_names) <= _MAX_DEPTH)
        name, has_default, default = self.text(inner, (*open_names, "")).partition(":")
        value = None if name in open_names else self._lookup(name)
        if value is not None:
            return self.text(value, (*open_names, name))
        return default if has_default else f"${{{name}}}"

    def _check(self, within_limits: bool) -> None:
        if not within_limits:
            raise UserError(
                f"Cannot read {self._source}",
                "its ${...} placeholders expand too far.",
                "Make them refer to each other less often.",
            )
