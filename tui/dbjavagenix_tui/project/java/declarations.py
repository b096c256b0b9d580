"""The top-level types of a source file, with their annotations."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from dbjavagenix_tui.java.syntax import parse_java

if TYPE_CHECKING:
    from tree_sitter import Node

_KINDS = {
    "class_declaration": "class",
    "interface_declaration": "interface",
    "record_declaration": "record",
    "enum_declaration": "enum",
    "annotation_type_declaration": "annotation",
}
_ANNOTATIONS = ("annotation", "marker_annotation")
_COLLECTIONS = ("JoinTable", "CollectionTable", "ManyToMany", "ElementCollection")
_COLLECTION_WORDS = tuple(name.encode() for name in _COLLECTIONS)
_MAPSTRUCT = re.compile(rb"org\.mapstruct\.(Mapper\b|\*)")


@dataclass(frozen=True, slots=True)
class Reference:
    """A name in an annotation: a constant, or a class before `.class`."""

    name: str


Value = tuple[str | Reference, ...]
"""The parts of a string expression, in order."""
Arguments = dict[str, list[Value]]


@dataclass(slots=True)
class Declaration:
    path: str
    package: str
    name: str
    kind: str = "class"
    imports: tuple[str, ...] = ()
    """Without `static` and `.*`."""
    annotations: dict[str, list[Arguments]] = field(default_factory=dict)
    """By simple name, with the arguments of each occurrence."""
    supertypes: tuple[str, ...] = ()
    mappings: list[Arguments] = field(default_factory=list)
    """The request mappings of its methods."""
    constants: dict[str, Value] = field(default_factory=dict)
    collections: dict[str, dict[str, list[Arguments]]] = field(default_factory=dict)
    """The annotations of each property that JPA may keep in a table of its own."""

    def arguments(self, annotation: str) -> Arguments:
        """The arguments of an annotation's first occurrence. Empty if it is absent."""
        return self.annotations.get(annotation, [{}])[0]


def java_declarations(source: bytes, path: str) -> tuple[list[Declaration], int | None]:
    """The types that could be parsed, and the line of the first syntax error."""
    unit = parse_java(source).root_node
    package, imports, found = "", [], []
    for node in unit.named_children:
        if node.type == "import_declaration":
            imports.append(_text(node.named_children[0]))
        elif node.type == "package_declaration":
            package = _text(node.named_children[-1])
        elif node.type in _KINDS:
            name = _text(node.child_by_field_name("name"))
            declaration = Declaration(path, package, name, _KINDS[node.type], tuple(imports))
            declaration.annotations = annotations_of(node)
            if "Mapper" in declaration.annotations and _MAPSTRUCT.search(source):
                declaration.annotations["MapStruct"] = declaration.annotations.pop("Mapper")
            declaration.supertypes = _supertypes(node)
            if b"Mapping" in source or b"String" in source:
                _read_members(node, declaration, b"Mapping" in source)
            if any(word in source for word in _COLLECTION_WORDS):
                declaration.collections = _collections(node)
            found.append(declaration)
    return found, _error_line(unit) if unit.has_error else None


def _text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def _error_line(node: Node) -> int:
    while not node.is_error and (child := next((c for c in node.children if c.has_error), None)):
        node = child
    return node.start_point.row + 1


def annotations_of(node: Node) -> dict[str, list[Arguments]]:
    """A declaration's annotations by simple name, with the arguments of each occurrence."""
    modifiers = node.child(0)
    if modifiers is None or modifiers.type != "modifiers":
        return {}
    found: dict[str, list[Arguments]] = {}
    for written in modifiers.named_children:
        if written.type in _ANNOTATIONS:
            for each in _contained(written) or [written]:
                found.setdefault(_name(each), []).append(_arguments(each))
    return found


def _name(annotation: Node) -> str:
    return _text(annotation.child_by_field_name("name")).rpartition(".")[2]


def _contained(annotation: Node) -> list[Node]:
    """A container such as @MapperScans stands for the annotations in it."""
    return [
        item
        for _, item in _items(annotation)
        if item.type in _ANNOTATIONS and f"{_name(item)}s" == _name(annotation)
    ]


def _arguments(annotation: Node) -> Arguments:
    found: Arguments = {}
    for key, item in _items(annotation):
        if item.type not in _ANNOTATIONS:
            found.setdefault(key, []).append(_value(item))
    return found


def _items(annotation: Node) -> Iterator[tuple[str, Node]]:
    """Each argument with its name, and an array's elements one by one."""
    for argument in _operands(annotation.child_by_field_name("arguments")):
        is_pair = argument.type == "element_value_pair"
        key = _text(argument.child_by_field_name("key")) if is_pair else "value"
        value = (is_pair and argument.child_by_field_name("value")) or argument
        is_array = value.type == "element_value_array_initializer"
        for item in _operands(value) if is_array else [value]:
            yield key, item


def _operands(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra] if node else []


def _value(node: Node) -> Value:
    parts: list[str | Reference] = []
    stack = [node]
    while stack:
        node = stack.pop()
        if node.type in ("binary_expression", "parenthesized_expression"):
            stack += reversed(_operands(node))
        elif node.type == "string_literal":
            parts.append(re.sub(r'\\(["\\])', r"\1", _text(node)[1:-1]))
        else:
            parts.append(Reference(_text(node).removesuffix(".class")))
    return tuple(parts)


def _supertypes(node: Node) -> tuple[str, ...]:
    types: list[Node] = []
    for clause in node.named_children:
        if clause.type == "superclass":
            types += _operands(clause)
        elif clause.type in ("super_interfaces", "extends_interfaces"):
            types += [each for listed in _operands(clause) for each in _operands(listed)]
    return tuple(_text(each).partition("<")[0].strip() for each in types)


def _collections(node: Node) -> dict[str, dict[str, list[Arguments]]]:
    found = {}
    for member in _operands(node.child_by_field_name("body")):
        annotations = annotations_of(member)
        if any(name in annotations for name in _COLLECTIONS):
            variable = member.child_by_field_name("declarator")
            name = _text((variable or member).child_by_field_name("name"))
            found[name if variable else name.removeprefix("get")] = annotations
    return found


def _read_members(node: Node, declaration: Declaration, has_mappings: bool) -> None:
    for member in _operands(node.child_by_field_name("body")):
        if member.type in ("field_declaration", "constant_declaration"):
            for variable in member.children_by_field_name("declarator"):
                value = variable.child_by_field_name("value")
                if value and _text(member.child_by_field_name("type")) == "String":
                    name = _text(variable.child_by_field_name("name"))
                    declaration.constants[name] = _value(value)
        elif has_mappings and member.type == "method_declaration":
            declaration.mappings += [
                arguments
                for name, (arguments, *_) in annotations_of(member).items()
                if re.fullmatch(r"(Request|Get|Post|Put|Patch|Delete)Mapping", name)
            ]
