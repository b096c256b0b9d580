"""Java's rules for names, its parser, and reading and editing the text of parsed nodes."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Tree

_KEYWORDS = """
    _ abstract assert boolean break byte case catch char class const continue default do double
    else enum extends false final finally float for goto if implements import instanceof int
    interface long native new null package private protected public return short static strictfp
    super switch synchronized this throw throws transient true try void volatile while
"""
KEYWORDS = frozenset(_KEYWORDS.split())
WORD = re.compile(r"[\w$]+")
_NOT_CODE = re.compile(
    rb'"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'|//[^\r\n]*|/\*.*?\*/',
    re.DOTALL,
)

Edit = tuple[int, int, str]
"""The start and the end of a range of bytes, and the text that replaces it."""


def simple_name(written: str) -> str:
    """`List` for `java.util.List<a.B>`."""
    return written.partition("<")[0].strip().rpartition(".")[2]


def code_only(source: bytes) -> bytes:
    """The source with a space in place of each comment and string."""
    return _NOT_CODE.sub(b" ", source)


def is_identifier(name: str) -> bool:
    return name.replace("$", "_").isidentifier() and name not in KEYWORDS


def is_qualified_name(name: str) -> bool:
    """Whether it can name a package or a class: identifiers with dots between them."""
    return all(is_identifier(part) for part in name.split("."))


@cache
def _java() -> Language:
    import tree_sitter_java
    from tree_sitter import Language

    return Language(tree_sitter_java.language())


def parse_java(source: bytes) -> Tree:
    from tree_sitter import Parser

    return Parser(_java()).parse(source)


def text_of(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


def field_text(node: Node, field: str) -> str:
    return text_of(node.child_by_field_name(field))


def error_line(node: Node) -> int:
    """The line of the first syntax error in a node that has one."""
    while broken := next((child for child in node.children if child.has_error), None):
        node = broken
    return node.start_point[0] + 1


def spliced(text: str, edits: Iterable[Edit]) -> str:
    """The text with these edits made. They must not overlap."""
    data, done = text.encode(), 0
    parts: list[bytes] = []
    for start, end, new in sorted(edits):
        parts += (data[done:start], new.encode())
        done = end
    return b"".join((*parts, data[done:])).decode()


@cache
def is_expression(source: str) -> bool:
    """Whether it is one expression, so that it can stand as a method's argument."""
    root = parse_java(f"f({source});".encode()).root_node
    call = root.named_children[0].named_children[0] if not root.has_error else None
    arguments = call.child_by_field_name("arguments") if call and root.child_count == 1 else None
    return arguments is not None and arguments.start_byte == 1 and arguments.named_child_count == 1


def capitalized(name: str) -> str:
    """With only its first letter changed: `UnitPrice` for `unitPrice`."""
    return name[:1].upper() + name[1:]


def bean_name(class_name: str) -> str:
    """Spring's name for a bean or a parameter: `URLService` stays, `S3Service` is `s3Service`."""
    return class_name if class_name[1:2].isupper() else class_name[:1].lower() + class_name[1:]
