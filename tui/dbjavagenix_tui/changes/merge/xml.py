"""MyBatis XML as a tree to merge: statements by id, mappings by property, SQL by word."""

import re
from functools import cache

import tree_sitter_xml
from msgspec.structs import replace
from tree_sitter import Language, Parser
from tree_sitter import Node as Syntax

from dbjavagenix_tui.changes.merge.syntax import checked_root, parts
from dbjavagenix_tui.changes.merge.tree import Known, Node, Source
from dbjavagenix_tui.java.syntax import text_of

# Element to the attributes that tell its children apart.
_KEYED = {"mapper": ("id", "databaseId"), "resultMap": ("property",)}
_TAGS = {"STag", "EmptyElemTag"}
_TRANSPARENT = {"prolog", "content", "CDSect"}
_TEXT = {"CharData", "CData"}
_ATOMS = {"AttValue", "CDStart", "EntityRef", "CharRef", "PubidLiteral", "SystemLiteral"}

_SQL_WORD = re.compile(
    rb"""( '[^'\n]*' | "[^"\n]*" | `[^`\n]*` | [#$]\{[^}]*\} | --[^\n]* | [\w\x80-\xff]+ | \S )""",
    re.VERBOSE,
)
_COMMENT_WORD = re.compile(rb"(\S+)")


@cache
def _language() -> Language:
    return Language(tree_sitter_xml.language_xml())


def read_xml(text: str, known: Known | None = None) -> Node:
    source = Source(text, known)
    # The grammar misses the end of a CDATA section whose text ends in a bracket.
    masked = re.sub(rb"\]+(?=\]\]>)", lambda match: b"_" * len(match[0]), source.data)
    root = checked_root(Parser(_language()).parse(masked))
    children = [replace(node, alias=node.alias or node.kind) for node in _children(source, root)]
    return source.file(source.items(children))


def _children(source: Source, parent: Syntax, key_attributes: tuple[str, ...] = ()) -> list[Node]:
    children = []
    for _, syntax in parts(parent, lambda child: child.type in _TRANSPARENT):
        if syntax.type in _TEXT:
            words = source.words(_SQL_WORD, syntax.start_byte, syntax.end_byte)
            children += [replace(word, ends_line=word.text.startswith("--")) for word in words]
        elif syntax.type == "element" and key_attributes:
            children.append(_named(_node(source, syntax), syntax, key_attributes))
        else:
            children.append(_node(source, syntax))
    return children


def _node(source: Source, syntax: Syntax) -> Node:
    if syntax.type == "element":
        return source.once(syntax.type, *syntax.byte_range, lambda: _new_node(source, syntax))
    return _new_node(source, syntax)


def _new_node(source: Source, syntax: Syntax) -> Node:
    kind, start, end = syntax.type, syntax.start_byte, syntax.end_byte
    if kind == "Comment":
        return source.comment(start, end, ("<!--", "-->"), _COMMENT_WORD)
    if kind in _ATOMS or not syntax.child_count:
        return replace(source.leaf(kind, start, end), key=kind)
    if kind == "element":
        key_attributes = _KEYED.get(_tag(syntax), ())
        children = _children(source, syntax, key_attributes)
        if key_attributes:
            children = source.items(children)
        return source.branch(kind, children, keyed=bool(key_attributes))
    node = source.branch(kind, _children(source, syntax), keyed=kind in _TAGS)
    if kind == "Attribute":
        key = f"attribute {text_of(syntax.children[0])}"
        return replace(node, key=key, declares=(key,))
    return replace(node, key=kind)


def _named(node: Node, element: Syntax, key_attributes: tuple[str, ...]) -> Node:
    attributes = {
        text_of(attribute.children[0]): text_of(attribute.children[-1])[1:-1]
        for attribute in element.children[0].children
        if attribute.type == "Attribute"
    }
    values = [f'{name}="{attributes[name]}"' for name in key_attributes if name in attributes]
    if not values:
        return replace(node, alias=_tag(element))
    # Fragments and result maps have ids of their own; all statements share one set.
    group = _tag(element) if _tag(element) in ("sql", "resultMap") else "element"
    key = " ".join((group, *values))
    return replace(node, key=key, declares=(key,))


def _tag(element: Syntax) -> str:
    return text_of(element.children[0].children[1])
