"""Whose member a name in a Java file is, going by the types that the file's variables have."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from tree_sitter import Node as Syntax

from dbjavagenix_tui.java.outline import (
    FIELDS,
    NEW,
    TYPES,
    Member,
    descendants,
    enclosing,
    field_text,
    fields_of,
    text_of,
)

UNKNOWN = ""
"""The owner of a member that is reached through a call or a lambda's parameter."""
LOCAL = "local variable"

_NAMED_ELSEWHERE = {"scoped_identifier", "annotation", "marker_annotation", *TYPES}
_HOLDERS = {"formal_parameters", "inferred_parameters", "resource_specification"}
_VARIABLES = {"formal_parameter", "catch_formal_parameter", "resource"}
_QUALIFIERS = re.compile(r"<.*>|@\w+|\w+\s*\.|\s", re.DOTALL)


class Reference(NamedTuple):
    member: Member
    node: Syntax
    """Its name, where it is used or declared."""


class Call(NamedTuple):
    member: Member
    node: Syntax
    arguments: list[Syntax]


class _Variable(NamedTuple):
    owner: str
    declaration: Syntax


class References:
    def __init__(self, root: Syntax) -> None:
        self._root = root
        self._scopes: dict[int, dict[str, _Variable]] = {}

    def named(self, names: Container[str]) -> Iterator[Reference]:
        for node in descendants(self._root):
            wanted = node.type == "identifier" and text_of(node) in names
            if wanted and (member := self._member(node)):
                yield Reference(member, node)

    def calls(self) -> Iterator[Call]:
        for node in descendants(self._root):
            if node.type == "object_creation_expression":
                member = Member(self._type_of(node), NEW, True)
            elif node.type == "method_invocation":
                member = Member(self._receiver(node), field_text(node, "name"), True)
            elif node.type == "explicit_constructor_invocation":
                own = field_text(node, "constructor") == "this"
                member = Member(_own_type(node) if own else UNKNOWN, NEW, True)
            else:
                continue
            listed = node.child_by_field_name("arguments")
            children = listed.named_children if listed else ()
            yield Call(member, node, [each for each in children if not each.is_extra])

    def _member(self, node: Syntax) -> Member | None:
        parent, name = node.parent, text_of(node)
        if parent is None or parent.type in _NAMED_ELSEWHERE:
            return None
        is_name = parent.child_by_field_name("name") == node
        if is_name and parent.type in ("method_invocation", "method_declaration"):
            return Member(self._receiver(parent), name, True)
        if parent.child_by_field_name("field") == node:
            return Member(self._receiver(parent), name)
        if parent.type == "method_reference" and parent.named_children[0] != node:
            return Member(self._type_of(parent.named_children[0]), name, True)
        if parent.child_by_field_name("key") == node or parent.type == "constructor_declaration":
            return None
        if parent.type == "switch_label":
            return Member(UNKNOWN, name)
        variable = self._variable(node)
        return Member(variable.owner if variable else _own_type(node), name)

    def _receiver(self, node: Syntax) -> str:
        receiver = node.child_by_field_name("object")
        return self._type_of(receiver) if receiver else _own_type(node)

    def _type_of(self, node: Syntax) -> str:
        if node.type == "this":
            return _own_type(node)
        if node.type == "parenthesized_expression":
            return self._type_of(node.named_children[-1])
        if node.type in ("object_creation_expression", "cast_expression"):
            return simple_type(field_text(node, "type"))
        if node.type == "field_access" and field_text(node, "object") == "this":
            own = enclosing(node, TYPES)
            return self._declared_type(own and self._scope(own).get(field_text(node, "field")))
        if node.type not in ("identifier", "type_identifier"):
            return UNKNOWN
        variable = self._variable(node)
        is_class = variable is None and text_of(node)[0].isupper()
        return text_of(node) if is_class else self._declared_type(variable)

    def _declared_type(self, variable: _Variable | None) -> str:
        if variable is None:
            return UNKNOWN
        node = variable.declaration
        typed = node.parent if node.type == "variable_declarator" and node.parent else node
        name, value = simple_type(field_text(typed, "type")), node.child_by_field_name("value")
        if name != "var":
            return name
        made = value is not None and value.type == "object_creation_expression"
        return self._type_of(value) if value and made else UNKNOWN

    def _variable(self, node: Syntax) -> _Variable | None:
        name, scope = text_of(node), node.parent
        while scope:
            found = self._scope(scope).get(name)
            if found and (found.owner != LOCAL or found.declaration.start_byte <= node.start_byte):
                return found
            scope = scope.parent
        return None

    def _scope(self, node: Syntax) -> dict[str, _Variable]:
        if node.id not in self._scopes:
            is_type = node.type in TYPES
            owner = field_text(node, "name") if is_type else LOCAL
            self._scopes[node.id] = {
                field_text(each, "name") or text_of(each): _Variable(owner, each)
                for each in (fields_of(node) if is_type else _locals(node))
            }
        return self._scopes[node.id]


def simple_type(text: str) -> str:
    return _QUALIFIERS.sub("", text)


def _own_type(node: Syntax) -> str:
    declaration = enclosing(node, TYPES)
    return field_text(declaration, "name") if declaration else UNKNOWN


def _locals(scope: Syntax) -> Iterator[Syntax]:
    """The variables that a method, block, loop or lambda declares."""
    if scope.type in _HOLDERS or scope.type in FIELDS:
        return
    if scope.type == "enhanced_for_statement":
        yield scope
    for each in scope.named_children:
        if each.type == "local_variable_declaration":
            yield from each.children_by_field_name("declarator")
        elif each.type in _HOLDERS:
            yield from each.named_children
        elif each.type in _VARIABLES or each == scope.child_by_field_name("parameters"):
            yield each
    if scope.type in ("block", "constructor_body"):
        # The variable of a pattern may be used for the rest of the block.
        tests = (each for each in descendants(scope) if each.type == "instanceof_expression")
        yield from (name for each in tests if (name := each.child_by_field_name("name")))
