"""What the Java and XML readers share in walking a tree-sitter tree."""

from collections.abc import Callable, Iterator
from sys import intern

from tree_sitter import Node as Syntax
from tree_sitter import Tree

from dbjavagenix_tui.changes.merge.tree import Unparsable
from dbjavagenix_tui.java.syntax import error_line


def checked_root(tree: Tree) -> Syntax:
    if tree.root_node.has_error:
        raise Unparsable(error_line(tree.root_node))
    return tree.root_node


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
    # Not `node.children`, whose list the node keeps: the whole tree would stay in memory.
    cursor, children = node.walk(), []
    more = cursor.goto_first_child()
    while more and (child := cursor.node):
        children.append((intern(cursor.field_name or ""), child))
        more = cursor.goto_next_sibling()
    return children[::-1]
