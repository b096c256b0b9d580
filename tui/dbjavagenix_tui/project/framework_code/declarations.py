"""A summary of each top-level type: its annotations, supertypes and request mappings.

Every file of a project is summarised, so the summary holds no part of the syntax tree.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from dbjavagenix_tui.java.elements import ANNOTATIONS, METHOD, TYPES, Element
from dbjavagenix_tui.java.expressions import string_parts
from dbjavagenix_tui.java.syntax import simple_name

_MAPPINGS = {f"{verb}Mapping" for verb in ("Request", "Get", "Post", "Put", "Patch", "Delete")}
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
    kind: str
    """`class`, `interface`, `record`, `enum` or `annotation`."""
    imports: tuple[str, ...]
    annotations: dict[str, list[Arguments]]
    """By simple name, with the arguments of each occurrence."""
    supertypes: tuple[str, ...]
    mappings: list[Arguments] = field(default_factory=list)
    """The request mappings of its methods."""
    collections: dict[str, dict[str, list[Arguments]]] = field(default_factory=dict)
    """The annotations of each property that JPA may keep in a table of its own."""

    @property
    def qualified_name(self) -> str:
        return f"{self.package}.{self.name}" if self.package else self.name

    def arguments(self, annotation: str) -> Arguments:
        """The arguments of an annotation's first occurrence. Empty if it is absent."""
        return self.annotations.get(annotation, [{}])[0]


def declarations_in(root: Element, source: bytes) -> Iterator[Declaration]:
    """A class's members are read only if the source has a word that calls for it, to save time."""
    file = root.file
    for owner in (each for each in root.children if each.kind in TYPES):
        annotations = annotations_of(owner)
        if "Mapper" in annotations and _MAPSTRUCT.search(source):
            annotations["MapStruct"] = annotations.pop("Mapper")
        kind = owner.kind.partition("_")[0]
        supertypes = tuple(each.text.partition("<")[0].strip() for each in owner.supertypes)
        found = Declaration(
            file.path, file.package, owner.name, kind, file.imports, annotations, supertypes
        )
        if b"Mapping" in source:
            found.mappings = _mappings(owner)
        if any(word in source for word in _COLLECTION_WORDS):
            found.collections = _collections(owner)
        yield found


def annotations_of(declaration: Element) -> dict[str, list[Arguments]]:
    """By simple name. A container such as @MapperScans stands for the annotations in it."""
    found: dict[str, list[Arguments]] = {}
    for written in declaration.annotations:
        name, items = simple_name(written.name), _items(written)
        contained = [each for _, each in items if f"{simple_name(each.name)}s" == name]
        for each in contained:
            found.setdefault(name[:-1], []).append(_arguments(_items(each)))
        if not contained:
            found.setdefault(name, []).append(_arguments(items))
    return found


def _items(annotation: Element) -> list[tuple[str, Element]]:
    """Each argument with its name, and an array's elements one by one."""
    return [
        (key, item)
        for key, value in annotation.named_arguments
        for item in (value.children if value.kind == "element_value_array_initializer" else [value])
    ]


def _arguments(items: list[tuple[str, Element]]) -> Arguments:
    found: Arguments = {}
    for key, item in items:
        if item.kind not in ANNOTATIONS:
            parts = (
                each if isinstance(each, str) else Reference(each.text.removesuffix(".class"))
                for each in string_parts(item, steps=0)
            )
            found.setdefault(key, []).append(tuple(parts))
    return found


def _mappings(owner: Element) -> list[Arguments]:
    return [
        _arguments(_items(each))
        for method in owner.members
        if method.kind == METHOD
        for each in method.annotations
        if simple_name(each.name) in _MAPPINGS
    ]


def _collections(owner: Element) -> dict[str, dict[str, list[Arguments]]]:
    return {
        property_name(each): annotations_of(each)
        for each in owner.members
        if each.has_annotation(*_COLLECTIONS)
    }


def property_name(member: Element) -> str:
    """The name of a field, or of a getter without its `get`."""
    declarator = member.child("declarator")
    return declarator.name if declarator else member.name.removeprefix("get")
