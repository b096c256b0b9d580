"""Prints a syntax tree back as it was written, but for the parts that a subclass changes."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dbjavagenix_tui.java.elements import Element

COMMA_LISTS = (
    "argument_list",
    "formal_parameters",
    "annotation_argument_list",
    "element_value_array_initializer",
    "array_initializer",
)


class Piece(NamedTuple):
    """A child of a node, with the comments that belong to it."""

    element: Element
    gap: str
    """The white space and punctuation before it."""
    before: str
    after: str


class Printer:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self._data = {path: text.encode() for path, text in texts.items()}

    def text(self, element: Element) -> str:
        return self.whole(element)

    def comment(self, text: str) -> str:
        return text

    def is_left_out(self, element: Element) -> bool:
        return False

    def source(self, place: Element, start: int, end: int | None) -> str:
        return self._data[place.file.path][start:end].decode()

    def indent_of(self, element: Element) -> str:
        data = self._data[element.file.path]
        start = data.rfind(b"\n", 0, element.node.start_byte) + 1
        line = data[start : element.node.start_byte].decode()
        return line[: len(line) - len(line.lstrip())]

    def whole(self, element: Element) -> str:
        """Its children in their own words, without those that are left out."""
        if not element.node.named_child_count:
            return element.text
        pieces, end = self.pieces(element)
        if element.kind in COMMA_LISTS:
            kept = [each for each in pieces if not self.is_left_out(each.element)]
            start = pieces[0].gap if pieces else ""
            if pieces and not kept:
                return start.strip() + end.strip(", \t\n")
            items = (e.gap * (at > 0) + self.commented(e) for at, e in enumerate(kept))
            return start + "".join(items) + end
        kept = list(self.remaining(pieces))
        start = pieces[0].gap.rstrip() if pieces and not kept else ""
        return start + "".join(each.gap + self.commented(each) for each in kept) + end

    def commented(self, piece: Piece, text: str | None = None) -> str:
        own = self.text(piece.element) if text is None else text
        return self.comment(piece.before) + own + self.comment(piece.after)

    def remaining(self, pieces: list[Piece]) -> Iterator[Piece]:
        """Where one is left out, a blank line on either side of it stays as one."""
        gap, is_first = None, True
        for each in pieces:
            if gap is not None:
                is_wider = each.gap.count("\n") > gap.count("\n") and not is_first
                each = each._replace(
                    gap=each.gap
                    if is_wider
                    else gap + each.gap.strip() + " " * bool(each.gap.strip())
                )
            gap = each.gap if self.is_left_out(each.element) else None
            if gap is None:
                is_first = False
                yield each

    def pieces(self, element: Element) -> tuple[list[Piece], str]:
        """Also what follows the last one."""
        found: list[Piece] = []
        done, opened = element.node.start_byte, None
        for node in element.node.named_children:
            gap = self.source(element, done, node.start_byte)
            if not node.is_extra:
                start = node.start_byte if opened is None else opened
                before = self.source(element, start, node.start_byte)
                gap = self.source(element, done, start)
                if marks := re.search(r"(?:\n|\*/)\s*([^\s/*]+\s*)$", before):
                    # A comment before a dot or a comma belongs to neither side.
                    gap, before = gap + self.comment(before[: marks.end(1)]), ""
                found.append(Piece(element.at(node), gap, before, ""))
                done, opened = node.end_byte, None
            elif found and opened is None and not gap.strip(" \t"):
                after = found[-1].after + self.source(element, done, node.end_byte)
                found[-1], done = found[-1]._replace(after=after), node.end_byte
            elif opened is None:
                opened = node.start_byte
        return found, self.comment(self.source(element, done, element.node.end_byte))
