"""Which profiles are on, and whether an expression such as `prod & !cloud` holds for them."""

import re
from collections.abc import Collection, Sequence

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.spring.settings import Settings, split

DEFAULT = "default"
_MAX_BRACKETS = 50
_NAME = r"[^\s!&|()]+"


def stated_profiles(base: Settings) -> list[str]:
    """The profiles that the application starts with when it is given none."""
    active = _usable(base.items("spring.profiles.active"))
    return active if active or _included(base) else _usable(base.items("spring.profiles.default"))


def _included(base: Settings) -> list[str]:
    included = [
        base.fill(value, document.source)
        for document in base.documents
        for value in document.items("spring.profiles.include") or []
    ]
    return _usable(split([*included, *base.items("spring.profiles.include")]))


def expanded(base: Settings, chosen: Sequence[str]) -> list[str]:
    """The chosen profiles with those included and their groups' members. The last one wins."""
    found: dict[str, None] = {}
    stack = [*_included(base), *chosen][::-1] or [DEFAULT]
    while stack:
        name = stack.pop()
        if name not in found:
            found[name] = None
            stack += _usable(base.items(f"spring.profiles.group.{name}"))[::-1]
    return list(found)


def names_in(expression: str) -> list[str]:
    return _usable(re.findall(_NAME, expression))


def holds(expression: str, active: Collection[str]) -> bool:
    """Whether a profile expression is true. Spring allows one kind of operator per bracket."""
    text = re.sub(_NAME, lambda name: "1" if name[0] in active else "0", expression)
    text = "(" + re.sub(r"\s", "", text) + ")"
    for _ in range(_MAX_BRACKETS):
        text = re.sub(r"(!+)([01])", lambda m: str((len(m[1]) + int(m[2])) % 2), text)
        text, brackets = re.subn(r"\(([01&|]*)\)", lambda m: _value(m[1]), text)
        if not brackets:
            return text == "1"
    raise UserError(
        "Cannot read a profile expression",
        f"its brackets are nested over {_MAX_BRACKETS} deep.",
        "Correct spring.config.activate.on-profile.",
    )


def _value(terms: str) -> str:
    return str(int("0" not in terms if "&" in terms else "1" in terms))


def _usable(names: list[str]) -> list[str]:
    """Leaves out tokens and placeholders that nothing filled in."""
    return [name for name in names if not re.search(r"^@.*@$|[${}]", name)]
