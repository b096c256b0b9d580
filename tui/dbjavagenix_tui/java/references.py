"""Finds the names and calls in a Java file, each with the class that it is a member of."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from dbjavagenix_tui.java.elements import (
    ANNOTATIONS,
    CALL,
    CONSTRUCTOR,
    FIELDS,
    METHOD,
    NEW,
    TYPES,
    Element,
)
from dbjavagenix_tui.java.expressions import stated_type
from dbjavagenix_tui.java.members import CONSTRUCTOR_NAME, Member
from dbjavagenix_tui.java.scopes import variable

UNKNOWN = ""
"""The owner of a member of a call's result, or of a lambda's parameter."""
LOCAL = "local variable"
"""The owner of a local variable or a parameter."""

_NOT_MEMBERS = {"scoped_identifier", CONSTRUCTOR, *ANNOTATIONS, *TYPES}
"""A name directly inside one of these is that of a package or a class."""


class Reference(NamedTuple):
    member: Member
    name: Element
    """Where it is used or declared."""


class Call(NamedTuple):
    member: Member
    element: Element
    arguments: list[Element]


def references(root: Element, names: Container[str]) -> Iterator[Reference]:
    """Each use and declaration of a member or a variable that has one of these names."""
    for name in root.find("identifier"):
        if name.text in names and (member := _member(name)):
            yield Reference(member, name)


def calls_in(root: Element) -> Iterator[Call]:
    """The calls of methods and constructors."""
    for call in root.find(NEW, CALL, "explicit_constructor_invocation"):
        if call.kind == CALL:
            owner = _receiver(call)
        elif call.kind == NEW:
            owner = call.type_name
        else:
            owner = _own_type(call) if call.text_of("constructor") == "this" else UNKNOWN
        yield Call(Member(owner, call.name or CONSTRUCTOR_NAME, True), call, call.arguments)


def _member(name: Element) -> Member | None:
    parent = name.parent
    if parent is None or parent.kind in _NOT_MEMBERS or parent.child("key") == name:
        return None
    if parent.kind in (CALL, METHOD) and parent.child("name") == name:
        return Member(_receiver(parent), name.text, True)
    if parent.child("field") == name:
        return Member(_receiver(parent), name.text)
    if parent.kind == "method_reference" and parent.children[0] != name:
        return Member(_class_of(parent.children[0]), name.text, True)
    if parent.kind == "switch_label":
        return Member(UNKNOWN, name.text)
    declared = variable(name) or name
    return Member(_own_type(declared) if _is_field(declared, name) else LOCAL, name.text)


def _is_field(declared: Element, name: Element) -> bool:
    """A name that the file does not declare is taken for an inherited field."""
    if declared is name or declared.declaration.kind in (*FIELDS, "enum_constant"):
        return True
    owner = declared.enclosing(*TYPES)
    return owner is not None and declared in owner.parameters


def _receiver(access: Element) -> str:
    receiver = access.child("object")
    return _class_of(receiver) if receiver else _own_type(access)


def _class_of(receiver: Element) -> str:
    if receiver.kind == "this":
        return _own_type(receiver)
    is_name = receiver.kind in ("identifier", "type_identifier")
    if is_name and receiver.text[:1].isupper() and variable(receiver) is None:
        return receiver.text
    return stated_type(receiver)


def _own_type(element: Element) -> str:
    owner = element.enclosing(*TYPES)
    return owner.name if owner else UNKNOWN
