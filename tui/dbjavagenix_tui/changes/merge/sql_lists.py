"""SQL is merged as words, with no grammar. Its commas and brackets still show where lists are."""

import re
from collections.abc import Sequence
from itertools import accumulate

from dbjavagenix_tui.changes.merge.tree import COMMA, WORD, Node, walk

_BRACKETS = {"(": 1, ")": -1}


def is_comma(node: Node) -> bool:
    return node.kind == WORD and node.text == COMMA


def brackets_opened(node: Node, children: range) -> int:
    """SQL's opening brackets minus its closing ones. Java's are paired by its tree already."""
    return sum(_bracket(node.children[index]) for index in children)


def appends_lines(node: Node, added: range) -> bool:
    """Whether these children of an element are further entries, on lines of their own."""
    if node.kind != "element" or len(added) < 2 or not is_comma(node.children[added.start]):
        return False
    return "\n" in node.gaps[added.start] and "\n" in node.gaps[added.stop - 1]


def hides_an_entry(base: Node, run: range, side: Node, added: range) -> bool:
    """Whether a change both edits an entry and adds one, so that the new one's place is unclear."""
    if _entry_commas(side, added) <= _entry_commas(base, run):
        return False
    whole = is_comma(side.children[added.start]) or _ends_entry(base.children[run.start - 1])
    return bool(run) or not whole


def are_entries(before: Node, mine: Sequence[Node], new: Sequence[Node]) -> bool:
    """Whether what both sides add after `before` can stand in one list, the generator's first."""
    if _share_a_name(mine, new) or min(accumulate(map(_bracket, (*new, *mine)))) < 0:
        return False
    if is_comma(mine[0]):
        return is_comma(new[0])
    return _ends_entry(before) and _ends_entry(new[-1])


def _share_a_name(mine: Sequence[Node], new: Sequence[Node]) -> bool:
    """The generator quotes each column and puts each parameter in braces; a user may not."""
    words = (part.text for node in new for part in walk(node) if part.kind == WORD)
    names = {word.strip('"`#{}').casefold() for word in words if word.startswith(('"', "`", "#"))}
    return any(word.casefold() in names for node in mine for word in re.findall(r"\w+", node.text))


def _entry_commas(node: Node, children: range) -> int:
    words = node.children[children.start : children.stop]
    depths = accumulate(map(_bracket, words))
    return sum(is_comma(word) and not depth for word, depth in zip(words, depths, strict=True))


def _ends_entry(node: Node) -> bool:
    return is_comma(node) or node.kind in ("element", "STag")


def _bracket(node: Node) -> int:
    return _BRACKETS.get(node.text, 0) if node.kind == WORD else 0
