"""Jackson's naming strategies, as rules that the generated Java can apply without Jackson."""

import re
from typing import NamedTuple

from dbjavagenix_tui.java.syntax import capitalized


class Naming(NamedTuple):
    boundary: str
    """A regular expression for the place between two words of a Java name."""
    separator: str
    case: str
    """The method of String that follows. Empty for a capital first letter."""


_SNAKE = "(?<=[^A-Z_])(?=[A-Z])"
_SEPARATED = "(?<=[^A-Z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][^A-Z])"

NAMINGS = {
    "SNAKE_CASE": Naming(_SNAKE, "_", "toLowerCase"),
    "UPPER_SNAKE_CASE": Naming(_SNAKE, "_", "toUpperCase"),
    "KEBAB_CASE": Naming(_SEPARATED, "-", "toLowerCase"),
    "LOWER_DOT_CASE": Naming(_SEPARATED, ".", "toLowerCase"),
    "LOWER_CASE": Naming("", "", "toLowerCase"),
    "UPPER_CAMEL_CASE": Naming("", "", ""),
}


def json_name(java_name: str, strategy: str) -> str:
    """As Jackson spells a property."""
    if strategy not in NAMINGS:
        return java_name
    boundary, separator, case = NAMINGS[strategy]
    if not case:
        return capitalized(java_name)
    name = re.sub(boundary, separator, java_name)
    return name.lower() if case == "toLowerCase" else name.upper()
