"""What the Java and XML readers share in walking a tree-sitter tree."""

from collections.abc import Callable, Iterator

from tree_sitter import Node as Syntax
from tree_sitter import Tree

from dbjavagenix_tui.changes.java.outline import text_of as text_of
from dbjavagenix_tui.changes.merge.tree import Unparsable


def checked_root(tree: Tree) -> Syntax:
    node = root = tree.root_node
    if not root.has_error:
        return root
    while broken := next((child for child in node.children if child.has_error), None):
        node = broken
    raise Unparsable(node.start_point[0] + 1)


def parts(node: Syntax, opens: Callable[[Syntax], bool]) -> Iterator[tuple[str, Syntax]]:
    """The children with their field names. One that `opens` is replaced by its own children."""
    stack = _named_children(node)
    while stack:
        field, child = stack.pop()
        if opens(child):
            stack += _named_children(child)
        else:
            yield field, child


def _named_children(node: Syntax) -> list[tuple[str, Syntax]]:
    children = enumerate(node.children)
    return [(node.field_name_for_child(index) or "", child) for index, child in children][::-1]
