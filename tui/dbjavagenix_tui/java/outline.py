"""The classes that a Java file declares, with their members and their parameters."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tree_sitter import Node as Syntax

from dbjavagenix_tui.java.syntax import parse_java

TYPES = {
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
}
FIELDS = {"field_declaration", "constant_declaration"}
NEW = "new"
"""The name that stands for a constructor."""

_LOMBOK_ACCESSORS = ("@Data", "@Getter", "@Setter", "@Value")


class Member(NamedTuple):
    owner: str
    """The simple name of its class."""
    name: str
    called: bool = False


Signatures = dict[Member, list[tuple[str, ...]]]
"""The names of the parameters of each overload."""


def root_of(text: str) -> Syntax:
    return parse_java(text.encode()).root_node


def text_of(node: Syntax | None) -> str:
    return node.text.decode() if node and node.text else ""


def field_text(node: Syntax, field: str) -> str:
    return text_of(node.child_by_field_name(field))


def descendants(node: Syntax) -> Iterator[Syntax]:
    """The named nodes, in the order of the text."""
    stack = [node]
    while stack:
        node = stack.pop()
        yield node
        stack += reversed(node.named_children)


def enclosing(node: Syntax, kinds: Iterable[str]) -> Syntax | None:
    above = node.parent
    while above and above.type not in kinds:
        above = above.parent
    return above


def package_of(root: Syntax) -> str:
    found = (each for each in root.named_children if each.type == "package_declaration")
    return next((text_of(each.named_children[-1]) for each in found), "")


def imports_of(root: Syntax) -> dict[str, Syntax]:
    """By what is imported: `java.util.List`, `java.util.*`."""
    return {
        ".".join(text_of(part) for part in each.named_children if not part.is_extra): each
        for each in root.named_children
        if each.type == "import_declaration"
    }


def sees(root: Syntax, qualified: str) -> bool:
    """Whether the class's simple name means that class in this file."""
    package, _, name = qualified.rpartition(".")
    imports = imports_of(root)
    if named := [each for each in imports if each.rpartition(".")[2] == name]:
        return qualified in named
    return package_of(root) == package or f"{package}.*" in imports


def types_in(root: Syntax) -> Iterator[Syntax]:
    """Nested ones too, but not those inside a method."""
    queue = [each for each in root.named_children if each.type in TYPES]
    for declaration in queue:
        yield declaration
        queue += (each for each in body_of(declaration) if each.type in TYPES)


def body_of(declaration: Syntax) -> Iterator[Syntax]:
    body = declaration.child_by_field_name("body")
    for each in body.named_children if body else ():
        yield from each.named_children if each.type == "enum_body_declarations" else (each,)


def parameters_of(declaration: Syntax) -> list[Syntax]:
    """Of a method, a constructor or a record. Varargs are left out."""
    found = declaration.child_by_field_name("parameters")
    children = found.named_children if found else ()
    return [each for each in children if each.type == "formal_parameter"]


def fields_of(declaration: Syntax) -> Iterator[Syntax]:
    """Its components, fields and constants: each a node with a name."""
    yield from parameters_of(declaration)
    for each in body_of(declaration):
        if each.type in FIELDS:
            yield from each.children_by_field_name("declarator")
        elif each.type == "enum_constant":
            yield each


def members(root: Syntax) -> set[Member]:
    """With the accessors that a record or Lombok makes."""
    found = set()
    for declaration in types_in(root):
        owner = field_text(declaration, "name")
        names = [field_text(each, "name") for each in fields_of(declaration)]
        found |= {Member(owner, name) for name in names}
        methods = (each for each in body_of(declaration) if each.type == "method_declaration")
        called = [field_text(each, "name") for each in methods]
        called += (field_text(each, "name") for each in parameters_of(declaration))
        if any(map(_modifiers(declaration).__contains__, _LOMBOK_ACCESSORS)):
            called += (f"{verb}{n[0].upper()}{n[1:]}" for n in names for verb in ("get", "set"))
        found |= {Member(owner, name, True) for name in called}
    return found


def signatures(root: Syntax) -> Signatures:
    found: Signatures = defaultdict(list)

    def add(owner: str, name: str, parameters: Iterable[Syntax]) -> None:
        found[Member(owner, name, True)].append(tuple(field_text(p, "name") for p in parameters))

    for declaration in types_in(root):
        owner = field_text(declaration, "name")
        if declaration.type == "record_declaration":
            add(owner, NEW, parameters_of(declaration))
        elif "AllArgsConstructor" in _modifiers(declaration):
            fields = fields_of(declaration)
            add(owner, NEW, (each for each in fields if "static" not in _modifiers(each.parent)))
        for each in body_of(declaration):
            if each.type == "constructor_declaration":
                add(owner, NEW, parameters_of(each))
            elif each.type == "method_declaration":
                add(owner, field_text(each, "name"), parameters_of(each))
    return {member: list(dict.fromkeys(overloads)) for member, overloads in found.items()}


def _modifiers(declaration: Syntax | None) -> str:
    first = declaration.named_child(0) if declaration else None
    return text_of(first) if first and first.type == "modifiers" else ""


def spliced(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """The text with these ranges of its bytes replaced. They must not overlap."""
    data, done = text.encode(), 0
    parts: list[bytes] = []
    for start, end, new in sorted(edits):
        parts += (data[done:start], new.encode())
        done = end
    return b"".join((*parts, data[done:])).decode()
