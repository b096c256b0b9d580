"""Whether the project's own controllers check who calls them."""

from collections.abc import Iterable, Mapping

from dbjavagenix_tui.java.words import in_code
from dbjavagenix_tui.project.model import SourceType

# The start of each annotation's name, and a pattern for the rest of it.
_GUARDS = {
    "PreAuthorize": "",
    "PostAuthorize": "",
    "Secured": "",
    "RolesAllowed": "",
    "Requires": "(?:Permissions|Roles|Authentication|User|Login)",
    "SaCheck": r"\w+",
}


def guarded_controller(code: Mapping[str, bytes], types: Iterable[SourceType]) -> str:
    """The path of a controller with a guarding annotation. Empty if there is none."""
    for each in types:
        if {"RestController", "Controller"}.intersection(each.annotations) and any(
            in_code(code[each.path], start, rf"@(?:\w+\.)*{start}{rest}\b")
            for start, rest in _GUARDS.items()
        ):
            return each.path
    return ""
