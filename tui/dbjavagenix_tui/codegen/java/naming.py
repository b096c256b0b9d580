"""From any database name to legal Java names and routes. All of them are ASCII."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import count
from typing import TYPE_CHECKING

from dbjavagenix_tui.java.syntax import KEYWORDS, capitalized
from dbjavagenix_tui.windows import DEVICE

if TYPE_CHECKING:
    from pluralizer import Pluralizer

Words = tuple[str, ...]

# A class name also names files, which must fit in 255 bytes with any pattern around it.
_MAX_CLASS_NAME = 120
_WORD = re.compile(r"[A-Z]+s(?![a-z])|[A-Z]+[0-9]*(?![a-z])|[A-Z]?[a-z0-9]+")
_UPPER_WORD = re.compile(r"[A-Z0-9]+")
# Object's methods cannot be record components, and `getClass` cannot be a getter.
_NO_PROPERTY = KEYWORDS | {
    *("clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait")
}
_UNCOUNTABLE = re.compile(
    r".*data|.*species|.*series|goods|sms|settings|stats|sys|[a-z]{1,2}|.*\d|dns|gps|pos|ops"
)
_IRREGULAR = {
    "axis": "axes",
    "basis": "bases",
    "bias": "biases",
    "cache": "caches",
    "lens": "lenses",
    "leave": "leaves",
    "schema": "schemas",
    "sku": "skus",
}
_SINGULAR = {plural: singular for singular, plural in _IRREGULAR.items()} | {"bases": "base"}
_SIGNS = {"+": " plus", "-": " minus"}


@lru_cache(maxsize=65536)
def words_of(name: str) -> Words:
    """`user_name`, `UserName` and `USER NAME` all give (user, name). Other scripts are spelt."""
    if not name.isascii():
        from anyascii import anyascii

        spelt = anyascii(name)
        name = spelt.upper() if name.isupper() and all(map(_is_cased, name)) else spelt
    pattern = _UPPER_WORD if name.isupper() else _WORD
    return tuple(word.lower() for word in pattern.findall(name))


@lru_cache(maxsize=65536)
def plain_name(name: str) -> str:
    """`createdat` for `created_at` and `CreatedAt`."""
    return "".join(words_of(name))


def _is_cased(character: str) -> bool:
    return character.isupper() or not character.isalpha()


@cache
def _pluralizer() -> "Pluralizer":
    # Imported here: it compiles its rules as it loads, and many commands name no table.
    from pluralizer import Pluralizer

    return Pluralizer()  # type: ignore[no-untyped-call]


@lru_cache(maxsize=4096)
def _singular(word: str) -> str:
    if word in _IRREGULAR or _UNCOUNTABLE.fullmatch(word):
        return word
    return _SINGULAR.get(word) or _pluralizer().singular(word)


@lru_cache(maxsize=4096)
def _plural(word: str) -> str:
    if _UNCOUNTABLE.fullmatch(word):
        return word
    if _singular(word) != word:
        return word
    return _IRREGULAR.get(word) or _pluralizer().plural(word)


def singular(words: Words) -> Words:
    return (*words[:-1], _singular(words[-1]))


def plural(words: Words) -> Words:
    return (*words[:-1], _plural(words[-1]))


def class_name(words: Words, filler: str = "Table") -> str:
    name = "".join(word.capitalize() for word in words)[:_MAX_CLASS_NAME]
    if DEVICE.fullmatch(name):
        return name + filler
    return name if name[:1].isalpha() else filler + name


def package_name(words: Words) -> str:
    name = "".join(words)[:_MAX_CLASS_NAME]
    if name in KEYWORDS or DEVICE.fullmatch(name):
        return name + "schema"
    return name if name[:1].isalpha() else "schema" + name


@lru_cache(maxsize=65536)
def property_name(column: str) -> str:
    words = words_of(column)
    if not words or words[0][0].isdigit():
        words = ("column", *words)
    name = words[0] + "".join(word.capitalize() for word in words[1:])
    return name if is_property_name(name) else name + "Value"


def is_property_name(name: str) -> bool:
    return name.isascii() and name.isidentifier() and name not in _NO_PROPERTY


@lru_cache(maxsize=65536)
def accessor_of(name: str) -> str:
    """JavaBeans' rule, by which every library finds `xAxis` again in `getxAxis`."""
    return name if name[1:2].isupper() else capitalized(name)


def constant_names(labels: Sequence[str]) -> list[str]:
    taken = Names()
    return [taken.claim(_constant_name(label), "_") for label in labels]


def _constant_name(label: str) -> str:
    name = "_".join(words_of(label[:-1] + _SIGNS.get(label[-1:], label[-1:]))).upper()
    if not name:
        return "VALUE" if label else "EMPTY"
    return name if name[0].isalpha() else f"VALUE_{name}"


def numbered(name: str, separator: str = "") -> Iterator[str]:
    yield name
    for number in count(2):
        yield f"{name}{separator}{number}"


class Names:
    """Names in use. Letter case does not count, as file systems and Lombok may ignore it."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.lower() for name in taken}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._taken

    def claim(self, wanted: str, separator: str = "") -> str:
        """Takes the name, with a number after it if it is in use."""
        name = wanted
        if name.lower() in self._taken:
            name = next(each for each in numbered(wanted, separator) if each not in self)
        self._taken.add(name.lower())
        return name
