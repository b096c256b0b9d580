"""Source text as the tree that is merged: tokens, and the layout between them kept apart."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from sys import intern

from msgspec import Struct
from msgspec.structs import replace

COMMENT = "comment"
IMPORT = "import"
ITEM = "item"
WORD = "word"
COMMA = ","
OPENERS = frozenset({"start", "(", "{", "STag", "comment start"})
CLOSERS = frozenset({"end", ")", "}", "ETag", "comment end"})

# Formatters split a long string literal in two.
_STRING_JOINT = '"\0+\0"'


class Node(Struct, frozen=True, gc=False):
    kind: str
    text: str
    tokens: str
    """The text without its layout. Two nodes with the same tokens say the same."""
    children: tuple["Node", ...] = ()
    gaps: tuple[str, ...] = ()
    """The layout between each child and the next."""
    keyed: bool = False
    """Whether the children are matched by key, and not by position."""
    key: str = ""
    alias: str = ""
    """A looser key, for a node whose key has changed: a method's name without its signature."""
    declares: tuple[str, ...] = ()
    """What no sibling may declare too."""
    listed: bool = False
    """Whether a comma separates it from the next such sibling."""
    ends_line: bool = False
    """Whether it ends in a comment that runs to the end of the line."""
    start: int = 0
    end: int = 0


Known = dict[tuple[str, str], Node]
"""By kind and text."""


class Unparsable(Exception):
    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


def rebuilt(like: Node, children: Sequence[Node], gaps: Sequence[str]) -> Node:
    """The node with other children."""
    parts = [children[0].text] if children else []
    for gap, child in zip(gaps, children[1:], strict=True):
        parts += (gap, child.text)
    tokens = "\0".join(child.tokens for child in children if child.tokens)
    return replace(
        like,
        text="".join(parts),
        tokens=tokens.replace(_STRING_JOINT, ""),
        children=tuple(children),
        gaps=tuple(gaps),
        ends_line=like.ends_line if like.kind == COMMENT else children[-1].ends_line,
    )


def is_import(node: Node) -> bool:
    return node.key.startswith(f"{IMPORT} ")


def walk(node: Node) -> Iterator[Node]:
    stack = [node]
    while stack:
        node = stack.pop()
        yield node
        stack += reversed(node.children)


class Source:
    """Makes nodes from the bytes of one file."""

    def __init__(self, text: str, known: Known | None = None) -> None:
        self.data = text.encode()
        self._known = {} if known is None else known

    def once(self, kind: str, start: int, end: int, make: Callable[[], Node]) -> Node:
        """Makes a node only once for equal text, which the sides of a merge mostly have."""
        key = kind, self.text(start, end)
        if key not in self._known:
            self._known[key] = make()
        return replace(self._known[key], start=start, end=end)

    def text(self, start: int, end: int) -> str:
        return self.data[start:end].decode()

    def leaf(self, kind: str, start: int, end: int) -> Node:
        text = intern(self.text(start, end))
        return Node(intern(kind), text, text, start=start, end=end)

    def words(self, pattern: re.Pattern[bytes], start: int, end: int) -> list[Node]:
        """A leaf for each match of the pattern's first group. All else is layout."""
        matches = pattern.finditer(self.data, start, end)
        return [self.leaf(WORD, *match.span(1)) for match in matches if match[1]]

    def branch(self, kind: str, children: Sequence[Node], keyed: bool = False) -> Node:
        gaps = [intern(self.text(left.end, right.start)) for left, right in pairwise(children)]
        like = Node(
            intern(kind), "", "", keyed=keyed, start=children[0].start, end=children[-1].end
        )
        return rebuilt(like, children, gaps)

    def file(self, children: Sequence[Node]) -> Node:
        size = len(self.data)
        return self.branch(
            "file", [self.leaf("start", 0, 0), *children, self.leaf("end", size, size)], keyed=True
        )

    def comment(
        self, start: int, end: int, marks: tuple[str, str], word: re.Pattern[bytes]
    ) -> Node:
        """A comment is its words, so that reflowing it is no edit."""
        opening, closing = marks
        inner = start + len(opening), end - len(closing)
        parts = [self.leaf("comment start", start, inner[0]), *self.words(word, *inner)]
        parts.append(self.leaf("comment end", inner[1], end))
        return replace(self.branch(COMMENT, parts), alias=opening, ends_line=not closing)

    def items(self, nodes: Sequence[Node], listed: frozenset[str] | None = None) -> list[Node]:
        """Wraps each member, statement or argument with its comments and its comma.

        Brackets, and comments that stand apart, stay as they are. `listed` names the kinds that
        commas separate; if it is empty, they separate all.
        """
        groups: list[list[Node]] = []
        above: list[Node] = []
        for node in nodes:
            if above and self._line_breaks(above[-1], node) > 1:
                groups += ([comment] for comment in above)
                above = []
            if groups and self._trails(groups[-1], above, node):
                groups[-1] += (*above, node)
                above = []
            elif node.kind == COMMENT:
                above.append(node)
            elif _is_punctuation(node):
                groups += ([part] for part in (*above, node))
                above = []
            else:
                groups.append([*above, node])
                above = []
        groups += ([comment] for comment in above)
        return [self._item(group, listed) for group in groups]

    def _line_breaks(self, left: Node, right: Node) -> int:
        return self.data.count(b"\n", left.end, right.start)

    def _trails(self, group: list[Node], above: list[Node], node: Node) -> bool:
        if _core(group) is None:
            return False
        if node.kind != COMMENT:
            return node.kind == COMMA
        after_comma = group[-1].kind == COMMA and not node.ends_line
        return not above and not after_comma and not self._line_breaks(group[-1], node)

    def _item(self, group: list[Node], listed: frozenset[str] | None) -> Node:
        core = _core(group)
        if core is None:
            return group[0]
        parts = [
            replace(part, key=ITEM, alias="", declares=())
            if part is core
            else replace(part, tokens="", key=COMMA)
            if part.kind == COMMA
            else part
            for part in group
        ]
        return replace(
            self.branch(ITEM, parts, keyed=True),
            key=core.key,
            alias=core.alias,
            declares=core.declares,
            listed=listed is not None and (not listed or core.kind in listed),
        )


def _is_punctuation(node: Node) -> bool:
    return node.kind in OPENERS or node.kind in CLOSERS or node.kind in (";", COMMA, "keyword")


def _core(group: Sequence[Node]) -> Node | None:
    return next((n for n in group if n.kind != COMMENT and not _is_punctuation(n)), None)
