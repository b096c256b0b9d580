"""Replaces a feature's own words by placeholders, and finds the pattern that features share."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from dbjavagenix_tui.codegen.java.naming import Words, plural, singular, words_of
from dbjavagenix_tui.codegen.java.placeholders import CASES

T = TypeVar("T", bound=Hashable)

STEM = re.compile(r"\{(?:names?|shorts?|table)\b")
_MODULE_WORDS = re.compile(r"[\w:/.-]*[:/.](?=\{(?:names?|shorts?|table)\b)", re.ASCII)
_SMALL_CASES = ("kebab", "camel", "snake", "lower", "words")


class OwnWords(NamedTuple):
    """The names by which a feature's code speaks of it."""

    name: str
    table: str = ""
    word: str = ""
    """Its `{feature}`, unless other features share that."""

    @property
    def words(self) -> Words:
        return words_of(self.name)

    def are_in(self, text: str) -> bool:
        """Whether a name or a text has its name, with or without the first word."""
        spaced = " ".join(w for part in re.findall(r"[A-Za-z0-9]+", text) for w in words_of(part))
        short = self.words[1:] or self.words
        return bool(short) and any(
            f" {' '.join(form)} " in f" {spaced} " for form in (short, plural(short))
        )

    def patterns(self, text: str) -> list[str]:
        """Each pattern that gives the text, the likeliest first. Empty if it has no such word."""
        if not self.words:
            return []
        for stem, words in (("name", self.words), ("short", self.words[1:])):
            found = [_replace(text, stem, words, case) for case in _SMALL_CASES] if words else []
            if found := [each for each in dict.fromkeys(found) if each != text]:
                return [self._with_feature(each) for each in found + self._by_table(text)]
        return self._by_table(text)

    def _by_table(self, text: str) -> list[str]:
        found = _small(self.table).sub("{table}", text) if self.table else text
        return [found] if found != text else []

    def _with_feature(self, pattern: str) -> str:
        return _small(self.word).sub("{feature}", pattern) if self.word else pattern


@lru_cache(maxsize=2048)
def _small(word: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![A-Za-z0-9@{{]){re.escape(word)}(?![a-z0-9(}}])")


def _replace(text: str, stem: str, words: Words, case: str) -> str:
    for name, form in ((stem, words), (stem, singular(words)), (f"{stem}s", plural(words))):
        text = _small(CASES[case](form)).sub(f"{{{name}:{case}}}", text)
        pascal = f"{{{name}}}" if stem == "name" else f"{{{name}:pascal}}"
        text = re.sub(rf"{CASES['pascal'](form)}(?![a-z0-9(])", pascal, text)
        upper = rf"(?<![A-Z]){CASES['upper'](form)}(?![A-Za-z])"
        text = re.sub(upper, f"{{{name}:upper}}", text)
    return text


def commonest(values: Iterable[T]) -> tuple[T, int]:
    """With its count. The first one wins a tie, and there must be one."""
    return Counter(values).most_common(1)[0]


def shared_pattern(examples: Sequence[Sequence[str]]) -> tuple[str, int]:
    """The pattern that most examples have, with the module's words of the first that has it."""

    def shape(pattern: str) -> str:
        return _MODULE_WORDS.sub("", pattern)

    shapes = (each for patterns in examples for each in dict.fromkeys(map(shape, patterns)))
    best, count = commonest(shapes)
    return next(each for patterns in examples for each in patterns if shape(each) == best), count
