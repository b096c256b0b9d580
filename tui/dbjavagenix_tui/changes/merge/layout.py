"""Putting merged children together again: the space and the commas between them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from dbjavagenix_tui.changes.merge.sql_lists import is_comma
from dbjavagenix_tui.changes.merge.tree import (
    CLOSERS,
    COMMA,
    ITEM,
    OPENERS,
    Node,
    is_import,
    rebuilt,
)

_INDENTED = re.compile(r"^([ \t]+)([^\s*].*)", re.MULTILINE)


class Sides(NamedTuple):
    base: Node
    mine: Node
    new: Node


class Place(NamedTuple):
    """Where a child stands among each side's children, if it is there."""

    base: int | None = None
    mine: int | None = None
    new: int | None = None


class Placed(NamedTuple):
    node: Node
    place: Place


def joined(sides: Sides, children: Sequence[Placed]) -> Node:
    """The user's layout wherever two children were neighbours there, else the generator's."""
    nodes = _with_commas([child.node for child in children], sides.mine)
    gaps = [_gap(sides, left, right) for left, right in pairwise(children)]
    return rebuilt(sides.mine, nodes, gaps)


def indented_like(mine: str, base: str, new: str) -> tuple[str, str]:
    """Base and new with the user's unit of indentation, so that what is taken fits in."""
    lines = _INDENTED.findall(base)
    unit = min((indent for indent, _ in lines), key=len, default="")
    outermost = {line for indent, line in lines if indent == unit}
    outermost -= {line for indent, line in lines if indent != unit}
    votes = Counter(indent for indent, line in _INDENTED.findall(mine) if line in outermost)
    theirs = max(votes, key=votes.__getitem__, default=unit)
    if theirs == unit or '"""' in new:  # In a text block, indentation is content.
        return base, new
    levels = re.compile(f"^(?:{unit})+", re.MULTILINE)
    base, new = (
        levels.sub(lambda match: theirs * (len(match[0]) // len(unit)), text)
        for text in (base, new)
    )
    return base, new


def _gap(sides: Sides, left: Placed, right: Placed) -> str:
    base, mine, new = (
        side.gaps[before] if before is not None and after == before + 1 else None
        for side, before, after in zip(sides, left.place, right.place, strict=True)
    )
    gap = new if mine is None or (mine == base and new is not None) else mine
    if gap is None:
        gap = _new_gap(sides, left, right)
    return "\n" + gap if left.node.ends_line and "\n" not in gap and right.node.text else gap


def _new_gap(sides: Sides, left: Placed, right: Placed) -> str:
    """For two children that meet for the first time: the wider of the gaps that they had."""
    if is_import(left.node) and is_import(right.node):
        return "\n"
    after = _gaps_beside(sides, left.place, 1)
    before = _gaps_beside(sides, right.place, -1)
    if right.node.kind in CLOSERS or is_comma(right.node):
        choices = before
    elif left.node.kind in OPENERS:
        choices = [pair for pair in after if pair[1].kind not in CLOSERS] or before
    else:
        choices = [
            *[pair for pair in before if pair[1].kind not in OPENERS][:1],
            *[pair for pair in after if pair[1].kind not in CLOSERS][:1],
        ] or [pair for pair in before if pair[0]]
        choices.sort(key=lambda pair: (pair[0].count("\n"), bool(pair[0])), reverse=True)
    return choices[0][0] if choices else " "


def _gaps_beside(sides: Sides, place: Place, step: int) -> list[tuple[str, Node]]:
    """The gap on one side of a child, with the neighbour beyond it: the user's, then the new."""
    return [
        (side.gaps[min(index, index + step)], side.children[index + step])
        for side, index in ((sides.mine, place.mine), (sides.new, place.new))
        if index is not None and 0 <= index + step < len(side.children)
    ]


def _with_commas(nodes: list[Node], mine: Node) -> list[Node]:
    listed = [index for index, node in enumerate(nodes) if node.listed]
    last = next((child for child in reversed(mine.children) if child.listed), None)
    trailing = last is not None and _has_comma(last)
    for index in listed:
        nodes[index] = _with_comma(nodes[index], trailing or index != listed[-1])
    return nodes


def _has_comma(item: Node) -> bool:
    return any(child.kind == COMMA for child in item.children)


def _with_comma(item: Node, wanted: bool) -> Node:
    if _has_comma(item) == wanted:
        return item
    children, gaps = list(item.children), list(item.gaps)
    if wanted:
        index = [child.key for child in children].index(ITEM)
        children.insert(index + 1, Node(COMMA, COMMA, "", key=COMMA))
        gaps.insert(index, "")
    else:
        index = [child.kind for child in children].index(COMMA)
        del children[index], gaps[index - 1]
    return rebuilt(item, children, gaps)
