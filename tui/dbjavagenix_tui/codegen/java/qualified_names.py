"""Imports the classes that the recipe's Java names with their packages."""

import re
from collections.abc import Callable, Collection

_QUALIFIED = re.compile(
    r'(?s:/\*.*?\*/)|//.*|"(?:[^"\\\n]|\\.)*"|\'\\?.\''  # What is no code.
    r"|(?<![\w.$])((?:[a-z_]\w*+\.){2,}([A-Z][\w$]*))"
)


def shortened(
    body: str, meaning: Callable[[bytes], Collection[str]], words: Callable[[bytes], set[bytes]]
) -> tuple[str, set[str], set[bytes]]:
    """The text with simple names where those are free, the imports for them, and its other names.

    `meaning` gives the imports that the file has for a simple name, and `words` a text's names.
    """
    found = [each for each in _QUALIFIED.finditer(body) if each[1]]
    ends = [0, *(each.end() for each in found)]
    between = [body[end : each.start()] for end, each in zip(ends, found, strict=False)]
    rest = body[ends[-1] :]
    used = words(" ".join((*between, rest)).encode())
    chosen: dict[str, str] = {}

    def simple(qualified: str, name: str) -> str:
        free = name.encode() not in used or qualified in meaning(name.encode())
        return name if free and chosen.setdefault(name, qualified) == qualified else qualified

    parts = (text + simple(each[1], each[2]) for text, each in zip(between, found, strict=True))
    return "".join(parts) + rest, set(chosen.values()), used
