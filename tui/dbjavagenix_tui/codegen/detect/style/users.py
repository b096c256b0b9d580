"""Learns how the project's code gets the signed-in user, for columns such as `created_by`."""

import re
from collections.abc import Iterator, Sequence

from dbjavagenix_tui.codegen.detect.style.handlers import evidence
from dbjavagenix_tui.codegen.detect.style.model import Learned, NotLearned
from dbjavagenix_tui.codegen.detect.style.own_words import commonest
from dbjavagenix_tui.codegen.detect.style.snippets import (
    declared_type,
    or_none,
    overloads,
    returned,
)
from dbjavagenix_tui.codegen.detect.style.wrappers import short
from dbjavagenix_tui.java.elements import CALL, Element
from dbjavagenix_tui.java.expressions import origin

_SETTER = re.compile(
    r"set((Created?|Updated?|(Last)?Modif(y|ied))(By|User)|Creator|Updater|Modifier)(Id|Name)?"
)
_ABOUT_LOGIN = re.compile(r"(?i)user|login|principal|auth|security|operator|subject")
_MAX_STEPS = 5


def learn_users(classes: Sequence[Element]) -> Iterator[Learned | NotLearned]:
    """`classes` are the features' services and controllers."""
    setters = (c for owner in classes for c in owner.find(CALL) if _SETTER.fullmatch(c.name))
    values = [origin(each.arguments[0]) for each in setters if len(each.arguments) == 1]
    values = [each for each in values if each.kind == CALL]
    values = [
        each
        for each in values
        if _ABOUT_LOGIN.search(_static(each) or each.text) or (_static(each) and not each.arguments)
    ]
    # `a.setUpdateBy(user.getUpdateBy())` only copies a value.
    values = [each for each in values if not _SETTER.fullmatch(f"s{each.name[1:]}")]
    for key, what in (("current_user", "name"), ("current_user_id", "id")):
        uses = [each for each in values if _is_number(each) == (what == "id")]
        found = [(text, each) for each in uses if (text := _static(each))]
        if found:
            text, count = commonest(text for text, _ in found)
            example = next(each for other, each in found if other == text)
            seen = evidence(count, len(uses), "places that record a user", example)
            told = f"The signed-in user's {what} is {short(text)}"
            yield Learned(f"style:{key}", told, seen, {key: text})
        elif uses:
            yield NotLearned(key, f"{uses[0].text} cannot be called from any service.")


def _is_number(call: Element) -> bool:
    if written := declared_type(call):
        return written.text in ("long", "Long", "int", "Integer")
    return bool(re.search(r"(Id|Long|Int)$", call.name))


def _static(expression: Element, steps: int = 0) -> str | None:
    """With what inherited methods return in place of their calls."""

    def hole(part: Element) -> str | None:
        if part.kind != CALL or part.text_of("object") not in ("", "this", "super"):
            return None
        methods = [each for each in overloads(part) if not each.children_of("parameters")]
        if methods and {"public", "static"} <= methods[0].modifiers:
            return None
        if not methods and any(each.endswith(f".{part.name}") for each in part.file.imports):
            return None
        results = returned(methods[0]) if methods and not part.arguments else []
        follows = len(results) == 1 and steps < _MAX_STEPS
        return (_static(results[0], steps + 1) if follows else None) or "\0"

    text = or_none(expression, hole)
    return text if text and "\0" not in text else None
