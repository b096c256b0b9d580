"""Java files parsed on demand, for what needs more than their top-level declarations."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from dbjavagenix_tui.java.syntax import parse_java
from dbjavagenix_tui.project.model import SourceType

if TYPE_CHECKING:
    from tree_sitter import Node

TYPES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")
CALL = "method_invocation"
METHOD = "method_declaration"
NEW = "object_creation_expression"


@dataclass(frozen=True)
class JavaFile:
    path: str
    package: str
    imports: tuple[str, ...]
    """As written, without `static`: `java.util.Date`, `java.time.*`."""
    files: JavaFiles


@dataclass(frozen=True)
class Element:
    """A node of a file's syntax tree: a class, a method, a statement or an expression."""

    node: Node
    file: JavaFile = field(compare=False)
    passed: Mapping[str, Element] = field(default_factory=dict, compare=False)
    """In a method that was reached through a call: the argument for each parameter."""

    @property
    def kind(self) -> str:
        return self.node.type

    @property
    def text(self) -> str:
        return (self.node.text or b"").decode(errors="replace")

    @property
    def name(self) -> str:
        return self.text_of("name")

    @property
    def type_name(self) -> str:
        """The simple name of what a method returns, a variable holds, or `new` makes."""
        return simple_name(self.text_of("type"))

    @property
    def children(self) -> list[Element]:
        """Without comments and punctuation."""
        return [self._at(each) for each in self.node.named_children if not each.is_extra]

    @property
    def parent(self) -> Element | None:
        return self._at(self.node.parent) if self.node.parent else None

    @property
    def arguments(self) -> list[Element]:
        return self.children_of("arguments")

    @property
    def modifiers(self) -> set[str]:
        lists = (each.node for each in self.children if each.kind == "modifiers")
        return {word.type for each in lists for word in each.children}

    @property
    def members(self) -> list[Element]:
        """Those of a class, or of the anonymous class that `new` makes."""
        bodies = (each for each in self.children if each.kind.endswith("_body"))
        return [
            member
            for body in bodies
            for each in body.children
            for member in (each.children if each.kind == "enum_body_declarations" else [each])
        ]

    @property
    def constructors(self) -> list[Element]:
        return [each for each in self.members if each.kind == "constructor_declaration"]

    @property
    def instance_fields(self) -> list[Element]:
        """The declarations in a class, each with one or more `declarators`."""
        fields = (each for each in self.members if each.kind == "field_declaration")
        return [each for each in fields if "static" not in each.modifiers]

    @property
    def declarators(self) -> list[Element]:
        return [each for each in self.children if each.kind == "variable_declarator"]

    @property
    def annotations(self) -> list[Element]:
        lists = (each for each in self.children if each.kind == "modifiers")
        return [each for modifiers in lists for each in modifiers.children]

    @property
    def type_arguments(self) -> list[Element]:
        return self.children[-1].children if self.kind == "generic_type" else []

    @property
    def supertypes(self) -> list[Element]:
        """The types that a class extends and implements. An anonymous class has one."""
        if self.kind == NEW:
            return list(filter(None, [self.child("type")]))
        lists = (c for c in self.children if c.kind in ("super_interfaces", "extends_interfaces"))
        listed = (each for clause in lists for types in clause.children for each in types.children)
        return [*self.children_of("superclass"), *listed]

    @property
    def is_class(self) -> bool:
        """Named or anonymous. Interfaces, enums and records count."""
        return self.kind in TYPES or (
            self.kind == NEW and self.node.named_children[-1].type == "class_body"
        )

    def child(self, role: str) -> Element | None:
        node = self.node.child_by_field_name(role)
        return self._at(node) if node else None

    def children_of(self, role: str) -> list[Element]:
        return child.children if (child := self.child(role)) else []

    def text_of(self, role: str) -> str:
        return child.text if (child := self.child(role)) else ""

    def annotation(self, name: str) -> dict[str, Element] | None:
        """The arguments of one of its annotations. None if it does not have that one."""
        for written in self.annotations:
            if simple_name(written.name) == name:
                return {
                    each.text_of("key") or "value": each.child("value") or each
                    for each in written.arguments
                }
        return None

    def has_annotation(self, *names: str) -> bool:
        """Whether it has any of these."""
        return any(simple_name(each.name) in names for each in self.annotations)

    def ancestors(self) -> Iterator[Element]:
        """What encloses it, from the inside out."""
        node = self.node
        while parent := node.parent:
            node = parent
            yield self._at(node)

    def find(self, *kinds: str) -> Iterator[Element]:
        """Itself and all that is in it, of these kinds, in the order of the source."""
        stack = [self.node]
        while stack:
            node = stack.pop()
            if node.type in kinds:
                yield self._at(node)
            stack += reversed(node.named_children)

    def _at(self, node: Node) -> Element:
        return Element(node, self.file, self.passed)


class JavaFiles:
    """The project's Java files. Each is parsed when it is first asked for."""

    def __init__(
        self,
        types: Iterable[SourceType],
        read: Callable[[str], bytes],
        fill: Callable[[str, str], str] | None = None,
    ) -> None:
        """`fill` fills in the placeholders of a `@Value` from the configuration."""
        self.fill = fill
        self._paths: dict[str, str] = {}
        for each in types:
            self._paths.setdefault(each.qualified_name, each.path)
        self._read = read
        self._parsed: dict[str, Element] = {}

    def with_word(self, code: Mapping[str, bytes], *words: str) -> list[Element]:
        """The Java files that have one of these words anywhere in their text."""
        found = {path for word in map(str.encode, words) for path in code if word in code[path]}
        return [self.parse(path) for path in code if path in found and path.endswith(".java")]

    def path_of(self, qualified_name: str) -> str:
        """The Java or Kotlin file of a top-level type. Empty if the project has no such type."""
        return self._paths.get(qualified_name, "")

    def class_named(self, qualified_name: str) -> Element | None:
        """A top-level or nested Java class."""
        outer, _, name = qualified_name.rpartition(".")
        if (path := self.path_of(qualified_name)).endswith(".java"):
            candidates = self.parse(path).children
        else:
            owner = self.class_named(outer) if outer else None
            candidates = owner.members if owner else []
        return next((c for c in candidates if c.kind in TYPES and c.name == name), None)

    def parse(self, path: str) -> Element:
        if path not in self._parsed:
            source = self._read(path).decode("utf-8-sig", "replace").encode()
            root = parse_java(source).root_node
            top = Element(root, JavaFile(path, "", (), self)).children
            package = next(
                (e.children[-1].text for e in top if e.kind == "package_declaration"), ""
            )
            imports = tuple(
                ".".join(part.text for part in each.children)
                for each in top
                if each.kind == "import_declaration"
            )
            self._parsed[path] = Element(root, JavaFile(path, package, imports, self))
        return self._parsed[path]


def simple_name(written: str) -> str:
    """`List` for `java.util.List<a.B>`."""
    return written.partition("<")[0].strip().rpartition(".")[2]
