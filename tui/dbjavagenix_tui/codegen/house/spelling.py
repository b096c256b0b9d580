"""Finds a name in text, in any letter case and number."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

from dbjavagenix_tui.codegen.java.naming import Words, plural, singular


class Spelling:
    """`salesOrder`, `SALES_ORDERS` and `sales-order` are all spellings of (sales, order)."""

    def __init__(self, words: Words, *, counted: bool = True) -> None:
        self.words = words
        forms = {words, singular(words), plural(words)} if counted else {words}
        self._singular = "".join(singular(words))
        patterns = ("[-_ ]?".join(map(re.escape, each)) for each in forms)
        longest_first = "|".join(sorted(patterns, key=lambda each: (-len(each), each)))
        # `OrderS` in OrderService is no plural.
        self._pattern = re.compile(f"(?i:{longest_first})(?![a-z])(?<![a-z]S)")

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        return filter(_is_whole, self._pattern.finditer(text))

    def is_in(self, text: str) -> bool:
        return any(self.matches(text))

    def replaced(self, text: str, replacement: Callable[[re.Match[str]], str]) -> str:
        return self._pattern.sub(lambda m: replacement(m) if _is_whole(m) else m[0], text)

    def is_plural(self, found: re.Match[str]) -> bool:
        return re.sub("[-_ ]", "", found[0]).lower() != self._singular

    def case_of(self, found: re.Match[str], usual: str) -> str:
        """A single word in small letters shows no case, and has the `usual` one."""
        text, (before, after) = found[0], _around(found)
        if text.isupper() and len(text) > 1:
            return "upper"
        if text[0].isupper():
            return "title" if " " in text else "pascal"
        for mark, case in (("-", "kebab"), ("_", "snake"), (" ", "words")):
            if mark in text:
                return case
        if text != text.lower() or after.isupper():
            return "camel"
        if len(self.words) > 1:
            return "lower"
        return "snake" if "_" in (before, after) else "kebab" if "-" in (before, after) else usual


def _around(found: re.Match[str]) -> tuple[str, str]:
    start, end = found.span()
    return found.string[start - 1 : start], found.string[end : end + 1]


def _is_whole(found: re.Match[str]) -> bool:
    text, (before, after) = found[0], _around(found)
    before, after = (each if each.isascii() else "" for each in (before, after))
    if text.isupper() and len(text) > 1:
        return not (before.isupper() or after.isalpha())
    return not (after.islower() or (text[0].islower() and before.isalpha()))


def shared_start(sequences: Iterable[Sequence[str]]) -> list[str]:
    """The parts or characters that all of these start with."""
    alike = takewhile(lambda parts: len(set(parts)) == 1, zip(*sequences, strict=False))
    return [parts[0] for parts in alike]
