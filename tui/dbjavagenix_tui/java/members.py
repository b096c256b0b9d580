"""The members that the classes of a Java file declare, and the names of their parameters."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from dbjavagenix_tui.java.elements import CONSTRUCTOR, METHOD, Element
from dbjavagenix_tui.java.syntax import capitalized

CONSTRUCTOR_NAME = "new"

_LOMBOK_ACCESSORS = ("Data", "Getter", "Setter", "Value")
_VERBS = ("get", "set")


class Member(NamedTuple):
    owner: str
    """The simple name of its class."""
    name: str
    called: bool = False
    """It is a method or a constructor, and not a field."""


Signatures = dict[Member, list[tuple[str, ...]]]
"""The names of the parameters of each overload."""


def members(root: Element) -> set[Member]:
    """The fields and methods, with the accessors that a record or Lombok makes."""
    found = set()
    for owner in root.types():
        names = [each.name for each in owner.fields]
        found |= {Member(owner.name, name) for name in names}
        called = [each.name for each in owner.members if each.kind == METHOD]
        called += (each.name for each in owner.parameters)
        if owner.has_annotation(*_LOMBOK_ACCESSORS):
            called += (verb + capitalized(n) for n in names for verb in _VERBS)
        found |= {Member(owner.name, name, True) for name in called}
    return found


def member_types(root: Element) -> dict[Member, str]:
    """The type of each field, and of its accessors."""
    found = {}
    for owner in root.types():
        for each in owner.fields:
            name, written = each.name, "".join(each.declaration.text_of("type").split())
            found[Member(owner.name, name)] = written
            for accessor in (name, *(verb + capitalized(name) for verb in _VERBS)):
                found[Member(owner.name, accessor, True)] = written
    return found


def signatures(root: Element) -> Signatures:
    found: Signatures = defaultdict(list)

    def add(owner: Element, name: str, parameters: Iterable[Element]) -> None:
        found[Member(owner.name, name, True)].append(tuple(each.name for each in parameters))

    for owner in root.types():
        if owner.kind == "record_declaration":
            add(owner, CONSTRUCTOR_NAME, owner.parameters)
        elif owner.has_annotation("AllArgsConstructor"):
            fields = (each for field in owner.instance_fields for each in field.declarators)
            add(owner, CONSTRUCTOR_NAME, fields)
        for each in owner.members:
            if each.kind in (METHOD, CONSTRUCTOR):
                add(owner, each.name if each.kind == METHOD else CONSTRUCTOR_NAME, each.parameters)
    return {member: list(dict.fromkeys(overloads)) for member, overloads in found.items()}
