"""The syntax tree of a Java file, and the set of files in which its names are looked up."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from dbjavagenix_tui.java.kotlin import as_java
from dbjavagenix_tui.java.syntax import field_text, parse_java, simple_name, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

TYPES = (
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
)
FIELDS = ("field_declaration", "constant_declaration")
ANNOTATIONS = ("annotation", "marker_annotation")
CALL = "method_invocation"
METHOD = "method_declaration"
CONSTRUCTOR = "constructor_declaration"
NEW = "object_creation_expression"


@dataclass(slots=True)
class JavaFile:
    path: str
    package: str
    imports: tuple[str, ...]
    """As written, without `static`: `java.util.Date`, `java.time.*`."""
    files: JavaFiles
    variables: dict[int, dict[str, list[Node]]] = field(default_factory=dict)
    """A cache of the variables that each scope declares, by the id of the scope's node."""

    def meanings(self, name: str) -> list[str]:
        """The qualified names that a simple name may stand for here, in Java's order."""
        if imported := [each for each in self.imports if each.endswith(f".{name}")]:
            return imported
        wildcards = (each.removesuffix(".*") for each in self.imports if each.endswith(".*"))
        return [f"{each}.{name}".lstrip(".") for each in (self.package, *wildcards, "java.lang")]

    def sees(self, qualified: str) -> bool:
        """Whether the class's simple name means that class in this file."""
        return qualified.lstrip(".") in self.meanings(simple_name(qualified))


# Not frozen, which would make each of the many that are made twice as slow to make.
@dataclass(slots=True, unsafe_hash=True)
class Element:
    """A node of a file's syntax tree: a class, a method, a statement or an expression."""

    node: Node
    file: JavaFile = field(compare=False)
    passed: Mapping[str, Element] | None = field(default=None, compare=False)
    """In a method that was found through a call: the argument for each parameter."""

    @property
    def kind(self) -> str:
        return self.node.type

    @property
    def text(self) -> str:
        return text_of(self.node)

    @property
    def name(self) -> str:
        return field_text(self.node, "name")

    @property
    def line(self) -> int:
        return self.node.start_point[0] + 1

    @property
    def type_name(self) -> str:
        """The simple name of what a method returns, a variable holds, or `new` makes."""
        return simple_name(self.text_of("type"))

    @property
    def children(self) -> list[Element]:
        """Without comments and punctuation."""
        return [self.at(each) for each in self.node.named_children if not each.is_extra]

    @property
    def parent(self) -> Element | None:
        return self.at(self.node.parent) if self.node.parent else None

    @property
    def arguments(self) -> list[Element]:
        return self.children_of("arguments")

    @property
    def named_arguments(self) -> list[tuple[str, Element]]:
        """Those of an annotation. One without a name is called `value`."""
        return [
            (each.text_of("key") or "value", each.child("value") or each) for each in self.arguments
        ]

    @property
    def parameters(self) -> list[Element]:
        """Those of a method, a constructor or a record, without varargs."""
        return [each for each in self.children_of("parameters") if each.kind == "formal_parameter"]

    @property
    def modifiers(self) -> set[str]:
        return {each.type for each in self._modifiers()}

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
    def fields(self) -> list[Element]:
        """A class's record components, fields and enum constants, one for each name."""
        found = self.parameters
        for each in self.members:
            if each.kind in FIELDS:
                found += each.declarators
            elif each.kind == "enum_constant":
                found.append(each)
        return found

    @property
    def instance_fields(self) -> list[Element]:
        """The declarations in a class, each with one or more `declarators`."""
        fields = (each for each in self.members if each.kind == "field_declaration")
        return [each for each in fields if "static" not in each.modifiers]

    @property
    def declarators(self) -> list[Element]:
        return [each for each in self.children if each.kind == "variable_declarator"]

    @property
    def declaration(self) -> Element:
        """The node that has a variable's type and annotations: `int a, b;` for `b`."""
        return (self.kind == "variable_declarator" and self.parent) or self

    @property
    def annotations(self) -> list[Element]:
        return [self.at(each) for each in self._modifiers() if each.type in ANNOTATIONS]

    @property
    def type_arguments(self) -> list[Element]:
        return self.children[-1].children if self.kind == "generic_type" else []

    @property
    def supertypes(self) -> list[Element]:
        """The types that a class extends and implements. An anonymous class has one."""
        if self.kind == NEW:
            return list(filter(None, [self.child("type")]))
        found = self.children_of("superclass")
        for clause in self.node.named_children:
            if clause.type in ("super_interfaces", "extends_interfaces"):
                found += self.at(clause).children[-1].children
        return found

    @property
    def is_class(self) -> bool:
        """Named or anonymous. Interfaces, enums and records count."""
        return self.kind in TYPES or (
            self.kind == NEW and self.node.named_children[-1].type == "class_body"
        )

    def child(self, role: str) -> Element | None:
        node = self.node.child_by_field_name(role)
        return self.at(node) if node else None

    def children_of(self, role: str) -> list[Element]:
        return child.children if (child := self.child(role)) else []

    def text_of(self, role: str) -> str:
        return field_text(self.node, role)

    def annotation(self, name: str) -> dict[str, Element] | None:
        """The arguments of one of its annotations. None if it does not have that one."""
        found = (each for each in self.annotations if simple_name(each.name) == name)
        return next((dict(each.named_arguments) for each in found), None)

    def has_annotation(self, *names: str) -> bool:
        """Whether it has any of these."""
        return any(simple_name(each.name) in names for each in self.annotations)

    def ancestors(self) -> Iterator[Element]:
        """What encloses it, from the inside out."""
        node = self.node
        while parent := node.parent:
            node = parent
            yield self.at(node)

    def enclosing(self, *kinds: str) -> Element | None:
        return next((each for each in self.ancestors() if each.kind in kinds), None)

    def types(self) -> list[Element]:
        """The classes of a file. Nested ones too, but not those inside a method."""
        found = [each for each in self.children if each.kind in TYPES]
        for owner in found:
            found += [each for each in owner.members if each.kind in TYPES]
        return found

    def find(self, *kinds: str) -> Iterator[Element]:
        """Itself and all that is in it, in the order of the source. Only these kinds, if any."""
        stack = [self.node]
        while stack:
            node = stack.pop()
            if not kinds or node.type in kinds:
                yield self.at(node)
            stack += reversed(node.named_children)

    def at(self, node: Node) -> Element:
        """Another node of the same file."""
        return Element(node, self.file, self.passed)

    def _modifiers(self) -> list[Node]:
        first = self.node.child(0) if self.node.child_count else None
        return first.children if first and first.type == "modifiers" else []


class DeclaredType(Protocol):
    """A top-level type, and the file that declares it."""

    @property
    def qualified_name(self) -> str: ...

    @property
    def path(self) -> str: ...


class JavaFiles:
    """The files of a project. Each is parsed when it is first asked for."""

    def __init__(
        self,
        types: Iterable[DeclaredType] = (),
        read: Callable[[str], bytes] = lambda path: b"",
        injected: Callable[[Element], str | None] = lambda declaration: None,
    ) -> None:
        """`injected` gives the text that a framework puts into a field or a parameter."""
        self.injected = injected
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
            text = self._read(path).decode("utf-8-sig", "replace")
            self._parsed[path] = parse(text, path, self)
        return self._parsed[path]


def parse(text: str, path: str = "", files: JavaFiles | None = None) -> Element:
    """The root of a file's tree. Without `files`, names are looked up in this file alone."""
    source = as_java(text) if path.endswith(".kt") else text
    file = JavaFile(path, "", (), files or JavaFiles())
    root = Element(parse_java(source.encode()).root_node, file)
    file.package = name.text if (name := package_of(root)) else ""
    file.imports = tuple(imports_of(root))
    return root


def package_of(root: Element) -> Element | None:
    """The name in a file's `package` statement."""
    statements = (each for each in root.node.named_children if each.type == "package_declaration")
    return next((root.at(each).children[-1] for each in statements), None)


def imports_of(root: Element) -> dict[str, Node]:
    """A file's `import` statements, by what each imports: `java.util.List`, `java.util.*`."""
    return {
        ".".join([text_of(part) for part in each.named_children if not part.is_extra]): each
        for each in root.node.named_children
        if each.type == "import_declaration"
    }
