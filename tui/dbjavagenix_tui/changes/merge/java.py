"""Java as a tree to merge: which parts are matched by name, and what their names are."""

import re
import textwrap

from msgspec.structs import replace
from tree_sitter import Node as Syntax

from dbjavagenix_tui.changes.merge.imports import import_key
from dbjavagenix_tui.changes.merge.syntax import checked_root, parts
from dbjavagenix_tui.changes.merge.tree import COMMENT, IMPORT, Known, Node, Source
from dbjavagenix_tui.java.elements import ANNOTATIONS, CALL, CONSTRUCTOR, FIELDS, METHOD, TYPES
from dbjavagenix_tui.java.syntax import field_text, parse_java, simple_name, text_of

LABEL = "$argument$"
"""Arguments that are all written as `$argument$name=value` are matched by those names."""

_METHODS = {METHOD, CONSTRUCTOR, "annotation_type_element_declaration"}
_ACCESS = {"public", "protected", "private"}

# Their parts are matched by role: type, name, body, each annotation and each modifier.
_DECLARATIONS = {
    *TYPES,
    *FIELDS,
    *_METHODS,
    *ANNOTATIONS,
    "compact_constructor_declaration",
    "element_value_pair",
    "enum_constant",
    "formal_parameter",
    "variable_declarator",
}

_SHARED = {*_METHODS, *FIELDS, "expression_statement"}

# Kind to whether its items are matched by name, and which of them commas separate.
_ALL: frozenset[str] = frozenset()
_LISTS: dict[str, tuple[bool, frozenset[str] | None]] = {
    "class_body": (True, None),
    "interface_body": (True, None),
    "annotation_type_body": (True, None),
    "enum_body": (True, frozenset({"enum_constant"})),
    "formal_parameters": (True, _ALL),
    "annotation_argument_list": (True, _ALL),
    "super_interfaces": (True, _ALL),
    "extends_interfaces": (True, _ALL),
    "throws": (True, _ALL),
    "block": (False, None),
    "constructor_body": (False, None),
    "switch_block": (False, None),
    "argument_list": (False, _ALL),
    "array_initializer": (False, _ALL),
    "element_value_array_initializer": (False, _ALL),
}

# Levels of the grammar that only get in the way of matching.
_TRANSPARENT = {"modifiers", "enum_body_declarations", "type_list"}
# `a + b + c` and `a.b().c()` nest to the left, but grow like lists.
_CHAINS = {"binary_expression", CALL}
_KEYWORDS = {"implements", "extends", "throws"}

_BLOCK_WORD = re.compile(rb"\n[ \t]*\*+|<p>|((?:(?!<p>)\S)+)")
_LINE_WORD = re.compile(rb"\n[ \t]*//|(\S+)")
_NOT_ERASED = re.compile(r"<.*>|\w+\s*\.(?!\.)|\s", re.DOTALL)


def read_java(text: str, known: Known | None = None) -> Node:
    source = Source(text, known)
    root = checked_root(parse_java(source.data))
    return source.file(source.items(_children(source, root)))


def label_of(argument: Syntax) -> str:
    name = field_text(argument, "left") if argument.type == "assignment_expression" else ""
    return name.removeprefix(LABEL) if name.startswith(LABEL) else ""


def _is_labelled(syntax: Syntax) -> bool:
    arguments = syntax.named_children if syntax.type == "argument_list" else ()
    return any(map(label_of, arguments))


def _node(source: Source, syntax: Syntax) -> Node:
    if syntax.type in _SHARED:
        return source.once(syntax.type, *syntax.byte_range, lambda: _new_node(source, syntax))
    return _new_node(source, syntax)


def _new_node(source: Source, syntax: Syntax) -> Node:
    kind, start, end = syntax.type, syntax.start_byte, syntax.end_byte
    if kind == "block_comment":
        opening = "/**" if source.data.startswith(b"/**", start, end - 2) else "/*"
        comment = source.comment(start, end, (opening, "*/"), _BLOCK_WORD)
        return replace(comment, key=opening) if opening == "/**" else comment
    if kind == "line_comment":
        return source.comment(start, end, ("//", ""), _LINE_WORD)
    if kind == "string_literal":
        leaf = source.leaf(kind, start, end)
        opening, _, block = leaf.text.partition("\n")
        return replace(leaf, tokens=opening + textwrap.dedent(block))
    if not syntax.child_count:
        return source.leaf("keyword" if kind in _KEYWORDS else kind, start, end)
    children = _children(source, syntax)
    if kind in _LISTS:
        keyed, listed = _LISTS[kind]
        keyed = keyed or _is_labelled(syntax)
        return source.branch(kind, source.items(children, listed), keyed)
    name = "annotation" if kind in ANNOTATIONS else kind
    return source.branch(name, children, keyed=kind in _DECLARATIONS)


def _children(source: Source, parent: Syntax) -> list[Node]:
    kind = parent.type
    chain = kind if kind in _CHAINS else ""
    named = kind == "program" or (kind in _LISTS and _LISTS[kind][0]) or _is_labelled(parent)
    children: list[Node] = []
    for field, syntax in parts(parent, lambda c: c.type in _TRANSPARENT or c.type == chain):
        node = _node(source, syntax)
        if node.kind == COMMENT:
            if children and _continues(source, children[-1], node):
                node = source.comment(children.pop().start, node.end, ("//", ""), _LINE_WORD)
        elif kind in _DECLARATIONS:
            node = replace(node, key=_role(field, syntax))
        elif named:
            node = _named(node, syntax, parent)
        children.append(node)
    return children


def _continues(source: Source, above: Node, comment: Node) -> bool:
    """Whether two line comments are one paragraph."""
    if not (above.kind == COMMENT and above.ends_line and comment.ends_line):
        return False
    line_start = source.data.rfind(b"\n", 0, above.start) + 1
    alone = not source.data[line_start : above.start].strip()
    return alone and source.data.count(b"\n", above.end, comment.start) == 1


def _role(field: str, syntax: Syntax) -> str:
    if syntax.type in ANNOTATIONS and not field:
        return "annotation " + simple_name(_name(syntax))
    return "access" if syntax.type in _ACCESS else field or syntax.type


def _named(node: Node, syntax: Syntax, parent: Syntax) -> Node:
    kind = syntax.type
    if kind == "import_declaration":
        return replace(node, kind=IMPORT, key=import_key(node))
    keys, alias = _keys(syntax, parent)
    return replace(node, key=keys[0] if keys else "", alias=alias, declares=keys)


def _keys(syntax: Syntax, parent: Syntax) -> tuple[tuple[str, ...], str]:
    """What a member declares, and its alias."""
    kind = syntax.type
    if kind in TYPES:
        return (f"type {_name(syntax)}",), "type" if parent.type == "program" else ""
    if kind in FIELDS:
        declarators = syntax.children_by_field_name("declarator")
        return tuple(f"field {_name(declarator)}" for declarator in declarators), ""
    if kind in _METHODS:
        name = "constructor" if kind == CONSTRUCTOR else f"method {_name(syntax)}"
        return (f"{name}({_signature(syntax)})",), name
    if kind == "enum_constant":
        return (f"field {_name(syntax)}",), ""
    if kind == "formal_parameter":
        # A record's component is a column; a method's parameter may just be renamed.
        component = parent.parent is not None and parent.parent.type == "record_declaration"
        return (f"parameter {_name(syntax)}",), "" if component else "parameter"
    if label := label_of(syntax):
        return (f"parameter {label}",), ""
    if kind in ("package_declaration", "compact_constructor_declaration"):
        return (kind.removesuffix("_declaration").replace("_", " "),), ""
    if parent.type == "annotation_argument_list" and syntax.is_named:
        return (f"element {field_text(syntax, 'key') or 'value'}",), ""
    if kind == "generic_type":
        return (f"type {_NOT_ERASED.sub('', text_of(syntax))}",), ""
    return (), kind if kind in ("static_initializer", "block") else ""


def _name(syntax: Syntax) -> str:
    return field_text(syntax, "name")


def _signature(method: Syntax) -> str:
    parameters = method.child_by_field_name("parameters")
    types = (
        field_text(parameter, "type") or text_of(parameter).rpartition("...")[0] + "[]"
        for parameter in (parameters.named_children if parameters else ())
        if not parameter.is_extra
    )
    return ", ".join(_NOT_ERASED.sub("", name) for name in types)
