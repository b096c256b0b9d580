"""Imports the classes that the recipe's Java names with their packages."""

import re
from collections.abc import Callable, Collection

_QUALIFIED = re.compile(
    r'(?s:/\*.*?\*/)|//.*|"(?:[^"\\\n]|\\.)*"|\'\\?.\''  # What is no code.
    r"|(?<![\w.$])((?:[a-z_]\w*\.){2,}([A-Z][\w$]*))"
)


def shortened(
    body: str, meaning: Callable[[bytes], Collection[str]], words: Callable[[bytes], set[bytes]]
) -> tuple[str, set[str], set[bytes]]:
    """The text with simple names where those are free, the imports for them, and its other names.

    `meaning` gives the imports that the file has for a simple name, and `words` a text's names.
    """
    used = words(_QUALIFIED.sub(lambda found: " " if found[1] else found[0], body).encode())
    chosen: dict[str, str] = {}

    def simple(found: re.Match[str]) -> str:
        qualified, name = found[1], found[2]
        free = qualified and (name.encode() not in used or qualified in meaning(name.encode()))
        return name if free and chosen.setdefault(name, qualified) == qualified else found[0]

    return _QUALIFIED.sub(simple, body), set(chosen.values()), used
