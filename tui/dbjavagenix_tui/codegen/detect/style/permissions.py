"""Learns how each operation is guarded. One whose guard cannot be learned is left out."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dbjavagenix_tui.codegen.detect.style.annotations import (
    Annotated,
    guards_of,
    name_of_annotation,
    pattern_of,
    usual,
)
from dbjavagenix_tui.codegen.detect.style.endpoints import WRITES
from dbjavagenix_tui.codegen.detect.style.handlers import (
    Controller,
    Handler,
    evidence,
    examples_of,
)
from dbjavagenix_tui.codegen.recipe.style import Operation
from dbjavagenix_tui.java.elements import CALL, Element
from dbjavagenix_tui.java.scopes import qualified

_CHECK = re.compile(r"(check|require|assert|ensure)(Permission|Perm|Role|Authority)s?(And|Or)?")
_USER = re.compile("User|Token|Login|Auth|Admin")
_TWINS = {
    Operation.LIST: Operation.GET,
    Operation.GET: Operation.LIST,
    Operation.DELETE: Operation.DELETE_MANY,
    Operation.DELETE_MANY: Operation.DELETE,
}


class Guard(NamedTuple):
    annotations: tuple[str, ...] = ()
    evidence: str = ""
    problem: str = ""
    """Why a guard that the project has cannot be learned."""


def class_guard(controllers: Sequence[Controller]) -> Guard:
    examples = [[Annotated(a, each.own) for a in guards_of(each.owner)] for each in controllers]
    uses = list(usual(examples))
    patterns = tuple(filter(None, map(pattern_of, uses)))
    if not uses or len(patterns) < len(uses):
        return Guard()
    return Guard(patterns, evidence(len(uses[0]), len(examples), "controllers", uses[0][0][0]))


def guard_of(controllers: Sequence[Controller], operation: Operation, on_class: bool) -> Guard:
    """`on_class` says that the controllers' own guard is learned."""
    examples = examples_of(controllers, operation)
    twins = examples_of(controllers, _TWINS[operation]) if operation in _TWINS else []
    is_scarce = len(examples) * 2 < len(twins) and operation not in controllers[0].operations
    if is_scarce and (borrowed := _guard(twins, controllers[0], on_class)) != Guard():
        return borrowed
    if examples or twins:
        return _guard(examples or twins, controllers[0], on_class)
    kin = examples_of(controllers, *WRITES) if operation in WRITES else []
    kin = kin or [handler for each in controllers for handler in each.handlers]
    guard = _guard(kin, controllers[0], on_class)
    # Another operation's permission would be the wrong one, unless they all share it.
    written = {a.text for each in kin for a in guards_of(each.method)}
    is_shared = len(written) <= 1 and not any(":" in each for each in written)
    if guard.annotations and not is_shared:
        return Guard(problem="the project guards its other endpoints, and has none of this kind")
    return guard


def _guard(examples: Sequence[Handler], like: Controller, on_class: bool) -> Guard:
    guarded = [(h, found) for h in examples if (found := _guards(h, on_class)) or _checks(h)]
    if not guarded or (len(guarded) * 2 < len(examples) and guarded[0][0].owner != like.owner):
        return Guard()
    seen = evidence(len(guarded), len(examples), "such endpoints", guarded[0][0].owner)
    annotated = [found for _, found in guarded if found]
    if len(annotated) * 2 < len(guarded):
        return Guard(
            problem=f"the permission is checked in the method's body or parameters in {seen}"
        )
    uses = list(usual(annotated)) or list(usual(annotated[:1]))
    patterns = [pattern_of(each) for each in uses]
    if None in patterns:
        name = name_of_annotation(uses[patterns.index(None)][0].annotation)
        return Guard(problem=f"@{name} needs something of its own feature in {seen}")
    return Guard(tuple(filter(None, patterns)), seen)


def _guards(handler: Handler, on_class: bool) -> list[Annotated]:
    found = guards_of(handler.method) or ([] if on_class else guards_of(handler.owner))
    return [Annotated(each, handler.own) for each in found]


def _checks(handler: Handler) -> bool:
    marks = (mark for each in handler.parameters for mark in each.annotations)
    calls = handler.method.find(CALL)
    return any(_CHECK.fullmatch(each.name) for each in calls) or any(map(_asks_for_a_user, marks))


def _asks_for_a_user(mark: Element) -> bool:
    """A project's own resolver for such a parameter may be all that refuses a stranger."""
    files = mark.file.files
    path = files.path_of(qualified(mark.name, mark))
    if not path.endswith(".java") or "AuthenticationPrincipal" in files.parse(path).text:
        return False
    return bool(_USER.search(name_of_annotation(mark)))
