"""Merging one file: by structure for Java and XML, by line for the rest.

A file with conflicts is merged twice, once for each side. The lines in which the two results
differ are the conflicts, and either result is what choosing that side gives.
"""

from collections import Counter
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import partial
from pathlib import PurePosixPath

from msgspec import Struct

from dbjavagenix_tui.changes.merge.java import read_java
from dbjavagenix_tui.changes.merge.layout import Sides, indented_like
from dbjavagenix_tui.changes.merge.nodes import Merger
from dbjavagenix_tui.changes.merge.sql_writes import with_sound_writes
from dbjavagenix_tui.changes.merge.tree import Node, Unparsable, is_import, walk
from dbjavagenix_tui.changes.merge.xml import read_xml
from dbjavagenix_tui.changes.model import Side
from dbjavagenix_tui.changes.storage.sources import is_too_large, refuse_too_large
from dbjavagenix_tui.text import has_markers

_Reader = Callable[[str], Node]
_READERS = {".java": read_java, ".xml": read_xml}
_BOTH_CHANGED = "You and the generator changed the same place."
_GIT_MARKERS = "Your file holds git conflict markers: finish that merge first."


class Merged(Struct, frozen=True):
    mine: str
    """The result if the user's side settles the conflicts."""
    generated: str
    conflict: str = ""
    """Why it needs settling; empty if it does not."""

    def settled(self, side: Side) -> str:
        return self.mine if side is Side.MINE else self.generated

    @property
    def text(self) -> str:
        """The result, with git's markers round each conflict."""
        if not self.conflict:
            return self.mine
        mine, new = self.mine.split("\n"), self.generated.split("\n")
        lines = []
        for tag, a, b, c, d in SequenceMatcher(None, mine, new, autojunk=False).get_opcodes():
            if tag == "equal":
                lines += mine[a:b]
            else:
                lines += ("<<<<<<< mine", *mine[a:b], "=======", *new[c:d], ">>>>>>> generated")
        return "\n".join(lines)


def merge(path: str, base: str, mine: str, new: str) -> Merged:
    if mine == base:
        return Merged(new, new)
    if new in (base, mine):
        return Merged(mine, mine)
    refuse_too_large(path, base, mine, new)
    read = _reader(path)
    if read is None:
        return _by_line(base, mine, new)
    try:
        return _by_syntax(read, base, mine, new)
    except RecursionError:
        return _unparsable(base, mine, new, "The file nests too deeply to merge by structure.")


def is_reformatted(path: str, base: str, mine: str) -> bool:
    """Whether the two differ in nothing but layout and the order of imports."""
    read = None if is_too_large(base, mine) else _reader(path)
    try:
        return read is not None and _meaning(read(base)) == _meaning(read(mine))
    except (Unparsable, RecursionError):
        return False


def _meaning(tree: Node) -> tuple[set[str], list[str]]:
    imports = {child.tokens for child in tree.children if is_import(child)}
    return imports, [child.tokens for child in tree.children if not is_import(child)]


def _reader(path: str) -> _Reader | None:
    read = _READERS.get(PurePosixPath(path).suffix.lower())
    return partial(read, known={}) if read else None


def _by_syntax(read: _Reader, base: str, mine: str, new: str) -> Merged:
    try:
        my_tree = read(mine)
    except Unparsable as error:
        why = (
            _GIT_MARKERS if has_markers(mine) else f"Line {error.line} of your file does not parse."
        )
        return _unparsable(base, mine, new, why)
    try:
        base_tree, new_tree = map(read, indented_like(mine, base, new))
    except Unparsable as error:
        return _unparsable(
            base, mine, new, f"Line {error.line} of the generated text does not parse."
        )
    return _by_structure(read, Sides(base_tree, my_tree, new_tree))


def _by_structure(read: _Reader, sides: Sides) -> Merged:
    merger = Merger(Side.MINE)
    mine, in_sql = with_sound_writes(merger.file(sides).text, sides.mine.text, sides.new.text)
    fault = _fault(read, mine, sides)
    if not (merger.conflicted or fault or in_sql):
        return Merged(mine, mine)
    new = Merger(Side.GENERATED).file(sides).text
    new, _ = with_sound_writes(new, sides.new.text, sides.mine.text)
    if mine == new and not fault:
        return Merged(mine, mine)
    return Merged(
        sides.mine.text if fault else mine,
        sides.new.text if _fault(read, new, sides) else new,
        _BOTH_CHANGED if merger.conflicted else fault or in_sql,
    )


def _fault(read: _Reader, text: str, sides: Sides) -> str:
    try:
        doubled = _doubled(read(text))
    except Unparsable:
        return "The merged file would not parse."
    if doubled and (caused := doubled - _doubled(sides.mine) - _doubled(sides.new)):
        return f"The merged file would have {min(caused)} twice."
    return ""


def _doubled(tree: Node) -> set[str]:
    return {
        name
        for node in walk(tree)
        if node.keyed
        for name, count in Counter(n for child in node.children for n in child.declares).items()
        if count > 1
    }


def _by_line(base: str, mine: str, new: str) -> Merged:
    sides = Sides(*map(_lines, (base, mine, new)))
    mine, new = (
        "\n".join(line.node.text for line in Merger(side).children(sides))
        for side in (Side.MINE, Side.GENERATED)
    )
    return Merged(mine, new, "" if mine == new else _BOTH_CHANGED)


def _lines(text: str) -> Node:
    lines = tuple(Node("line", line, line) for line in text.split("\n"))
    return Node("file", text, text, lines, ("\n",) * (len(lines) - 1))


def _unparsable(base: str, mine: str, new: str, why: str) -> Merged:
    """No parser can check the result, so even a clean merge by line counts as a conflict."""
    merged = _by_line(base, mine, new)
    if merged.generated == mine:
        return merged
    return Merged(merged.mine if merged.conflict else mine, merged.generated, why)
