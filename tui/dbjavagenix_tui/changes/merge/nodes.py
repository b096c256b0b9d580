"""The three-way merge of two trees that grew from one base, in any language."""

from collections.abc import Iterator
from typing import TypeVar

from dbjavagenix_tui.changes.merge import by_key, by_position
from dbjavagenix_tui.changes.merge.imports import Imports, in_my_order
from dbjavagenix_tui.changes.merge.layout import Place, Placed, Sides, joined
from dbjavagenix_tui.changes.merge.tree import Node, is_import, rebuilt
from dbjavagenix_tui.changes.model import Side

_T = TypeVar("_T")


class Merger:
    """Settles each conflict for one side, and notes that there was one."""

    def __init__(self, side: Side) -> None:
        self._side = side
        self.conflicted = False

    def file(self, sides: Sides) -> Node:
        places = by_key.line_up(sides)
        trios = [_at(sides, place) for place in places]
        code = {
            index: self._child(*trio)
            for index, trio in enumerate(trios)
            if not any(node and is_import(node) for node in trio)
        }
        imports = Imports(sides.mine, filter(None, code.values()))
        children = []
        for index, (place, (base, mine, new)) in enumerate(zip(places, trios, strict=True)):
            if index in code:
                node = code[index]
            else:
                node = (
                    self._child(base, mine, new)
                    if mine and new
                    else imports.choose(base, mine, new)
                )
            if node:
                children.append(Placed(node, place))
        return joined(sides, in_my_order(sides, children))

    def children(self, sides: Sides) -> Iterator[Placed]:
        line_up = by_key.line_up if sides.mine.keyed else by_position.line_up
        for entry in line_up(sides):
            if isinstance(entry, by_position.Clash):
                places = self._conflict(entry.mine, entry.new)
            else:
                places = [entry]
            for place in places:
                if node := self._child(*_at(sides, place)):
                    yield Placed(node, place)

    def _child(self, base: Node | None, mine: Node | None, new: Node | None) -> Node | None:
        if mine and new:
            base = base or _emptied(mine)
            if base:
                return self._node(Sides(base, mine, new))
            return mine if mine.tokens == new.tokens else self._conflict(mine, new)
        survivor = mine or new
        if base is None or survivor is None:
            return survivor
        return None if survivor.tokens == base.tokens else self._conflict(mine, new)

    def _node(self, sides: Sides) -> Node:
        base, mine, new = sides
        if mine.text == base.text:
            return new
        if new.tokens in (base.tokens, mine.tokens):
            return mine
        alike = all(
            node.children and (node.kind, node.keyed) == (mine.kind, mine.keyed) for node in sides
        )
        if mine.tokens == base.tokens:
            # Only reformatted: the generator's change, in the user's layout where that works.
            merged = Merger(Side.GENERATED)._parts(sides) if alike else new
            return merged if merged.tokens == new.tokens else new
        if alike:
            return self._parts(sides)
        return self._conflict(mine, new)

    def _parts(self, sides: Sides) -> Node:
        return joined(sides, list(self.children(sides)))

    def _conflict(self, mine: _T, new: _T) -> _T:
        self.conflicted = True
        return mine if self._side is Side.MINE else new


def _at(sides: Sides, place: Place) -> tuple[Node | None, Node | None, Node | None]:
    base, mine, new = (
        None if index is None else side.children[index]
        for side, index in zip(sides, place, strict=True)
    )
    return base, mine, new


def _emptied(node: Node) -> Node | None:
    """The base of a named list that both sides added, such as `implements`: one with no items."""
    rest = [child for child in node.children if not child.listed]
    if not node.keyed or len(rest) == len(node.children):
        return None
    return rebuilt(node, rest, [""] * (len(rest) - 1))
