"""Merges Java's imports by what the merged code needs."""

import re
from collections.abc import Iterable, Sequence

from dbjavagenix_tui.changes.merge.layout import Placed, Sides
from dbjavagenix_tui.changes.merge.tree import COMMENT, IMPORT, Node, is_import, walk

_JAVADOC_REFERENCE = re.compile(r"@(?:link|linkplain|see|throws|value)[\s*]+(\w+)")


def import_key(node: Node) -> str:
    """A class is imported under its simple name, so two of one name are a conflict."""
    name = _imported(node)
    shared = name.startswith("static ") or name.endswith("*")
    return f"{IMPORT} {name if shared else name.rpartition('.')[2]}"


class Imports:
    """Decides on the imports that one side lacks, given the merged code."""

    def __init__(self, mine: Node, merged: Iterable[Node]) -> None:
        self._used = _names(merged)
        self._used_by_me = _names(child for child in mine.children if not is_import(child))
        self._mine = {_imported(child) for child in mine.children if is_import(child)}

    def choose(self, base: Node | None, mine: Node | None, new: Node | None) -> Node | None:
        if mine:
            name = _imported(mine).rpartition(".")[2]
            mine_alone = base is None or base.tokens != mine.tokens
            # One that served generated code goes with it. An IDE adds those as it moves a class.
            has_comment = any(part.kind == COMMENT for part in walk(mine))
            stays = mine_alone and (has_comment or name not in self._used_by_me)
            return mine if stays or name == "*" or name in self._used else None
        if new is None:
            return None
        package, _, name = _imported(new).rpartition(".")
        if name == "*":
            return None if base else new
        # If the user's code names it without the import, it comes from somewhere else.
        does_without = base and _imported(base) == _imported(new) and name in self._used_by_me
        covered = f"{package}.*" in self._mine
        return new if name in self._used and not covered and not does_without else None


def in_my_order(sides: Sides, children: Sequence[Placed]) -> list[Placed]:
    """Where the user has the imports sorted, and not as generated, they stay sorted."""
    base, mine = ([_imported(c) for c in side.children if is_import(c)] for side in sides[:2])
    if mine == base or mine != sorted(mine, key=_static_first):
        return list(children)
    imports = [child for child in children if is_import(child.node)]
    imports.sort(key=lambda child: _static_first(_imported(child.node)), reverse=True)
    return [imports.pop() if is_import(child.node) else child for child in children]


def _static_first(name: str) -> tuple[bool, str]:
    return not name.startswith("static "), name


def _imported(node: Node) -> str:
    """`java.util.List`, `static java.util.Objects.hash`."""
    declaration = next(
        (child for child in node.children if child.kind == IMPORT and child.children), node
    )
    parts = [child.tokens for child in declaration.children[1:-1] if child.kind != COMMENT]
    return "".join("static " if part == "static" else part for part in parts).replace("\0", "")


def _names(nodes: Iterable[Node]) -> set[str]:
    names = set()
    for node in nodes:
        for part in walk(node):
            if part.kind.endswith("identifier") and not part.children:
                names.add(part.text)
            elif part.kind == COMMENT:
                names.update(_JAVADOC_REFERENCE.findall(part.text))
    return names
