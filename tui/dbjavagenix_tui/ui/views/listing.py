"""A file laid out for reading: whole, as a diff in one column or two, or with its conflicts."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from textual.content import Content

from dbjavagenix_tui.ui.looks import (
    BAD,
    BLANK,
    FAINT,
    GOOD,
    HEADING,
    MUTED,
    WARN,
    clean,
    fit,
    line,
    wrapped,
)
from dbjavagenix_tui.ui.views.highlight import highlight, plain_lines

SIDE_BY_SIDE_FROM = 120

_CONTEXT = 3
_SIGNS = {
    " ": ("", ""),
    "+": (GOOD, "on $tint-added"),
    "-": (BAD, "on $tint-removed"),
    "<": (WARN, "on $tint-mine"),
    ">": (GOOD, "on $tint-added"),
}
_MARKERS = {"<<<<<<< mine": "<", "=======": ">", ">>>>>>> generated": " "}


class Listing(NamedTuple):
    lines: list[Content]
    changes: list[int]
    """The line at which each change starts."""
    added: int = 0
    removed: int = 0


class _Line(NamedTuple):
    number: int
    sign: str
    code: Content


def _numbered(code: Sequence[Content], start: int, end: int, sign: str) -> list[_Line]:
    return [_Line(index + 1, sign, code[index]) for index in range(start, end)]


def _draw(each: _Line, width: int) -> Content:
    colour, tint = _SIGNS[each.sign]
    drawn = Content.assemble(
        (f"{each.number or '':>3}", FAINT), (each.sign, colour), " ", each.code
    )
    return (
        drawn.pad_right(max(width - drawn.cell_length, 0)).stylize_before(tint) if tint else drawn
    )


def _beside(left: Sequence[_Line], right: Sequence[_Line], width: int) -> list[Content]:
    """Long lines are folded, since two columns cannot scroll sideways."""
    half = (width - 1) // 2

    def folded(each: _Line | None) -> list[Content]:
        if each is None:
            return []
        parts = each.code.fold(half - 5) if each.code.cell_length > half - 5 else [each.code]
        return [
            _draw(_Line(0 if index else each.number, each.sign, part), half)
            for index, part in enumerate(parts)
        ]

    return [
        line(fit(one, half), ("│", FAINT), other)
        for pair in zip_longest(left, right)
        for one, other in zip_longest(*map(folded, pair), fillvalue=BLANK)
    ]


def _matcher(old: Sequence[Content], new: Sequence[Content]) -> SequenceMatcher[str]:
    """Blank lines anchor nothing, or a removed field would be paired with its neighbour."""
    return SequenceMatcher(lambda text: not text, [e.plain for e in old], [e.plain for e in new])


def whole(path: str, before: str | None, after: str | None, width: int) -> Listing:
    """The text as it will be, with a sign on the lines that are new to a file that exists."""
    new = highlight(path, after)
    if before is None or before == after:
        return Listing([_draw(each, width) for each in _numbered(new, 0, len(new), " ")], [])
    lines: list[Content] = []
    changes = []
    for tag, _, _, start, end in _matcher(highlight(path, before), new).get_opcodes():
        if tag != "equal":
            changes.append(min(len(lines), len(new) - 1))
        lines += (
            _draw(e, width) for e in _numbered(new, start, end, " " if tag == "equal" else "+")
        )
    return Listing(lines, changes)


def diff(path: str, before: str | None, after: str | None, width: int) -> Listing:
    old, new = highlight(path, before), highlight(path, after)
    two_columns = width >= SIDE_BY_SIDE_FROM and old and new
    lines: list[Content] = []
    changes, added, removed = [], 0, 0
    for group in _matcher(old, new).get_grouped_opcodes(_CONTEXT):
        if lines:
            lines.append(clean("┈" * width, FAINT))
        for tag, a, b, c, d in group:
            same = tag == "equal"
            left = _numbered(old, a, b, " " if same else "-")
            right = _numbered(new, c, d, " " if same else "+")
            if not same:
                changes.append(len(lines))
                added, removed = added + len(right), removed + len(left)
            if two_columns:
                lines += _beside(left, right, width)
            else:
                lines += (_draw(each, width) for each in (right if same else (*left, *right)))
    return Listing(lines or [clean("The text stays as it is.", MUTED)], changes, added, removed)


def conflicts(path: str, marked: str | None, reason: str, width: int) -> Listing:
    """The whole file, with both sides of each conflict. The numbers follow the user's side."""
    lines: list[Content] = []
    changes = []
    sides: dict[str, list[_Line]] = {"<": [], ">": []}
    sign = " "
    number = 0
    texts = plain_lines(marked)
    # The parser would stumble over the markers.
    source = "".join("\n" if text in _MARKERS else f"{text}\n" for text in texts)
    for text, code in zip(texts, highlight(path, source), strict=True):
        if text not in _MARKERS:
            number += sign != ">"
            if sign == " ":
                lines.append(_draw(_Line(number, sign, code), width))
            else:
                sides[sign].append(_Line(number if sign == "<" else 0, sign, code))
        elif (sign := _MARKERS[text]) == " ":
            changes.append(len(lines))
            lines += wrapped(reason, width, WARN) if len(changes) == 1 else []
            lines += _both_sides(sides["<"], sides[">"], width)
            sides = {"<": [], ">": []}
    return Listing(lines, changes)


def _both_sides(mine: list[_Line], generated: list[_Line], width: int) -> list[Content]:
    left = [_Line(0, "<", clean("mine: m keeps it", HEADING)), *mine]
    right = [_Line(0, ">", clean("generated: t takes it", HEADING)), *generated]
    if width >= SIDE_BY_SIDE_FROM:
        return _beside(left, right, width)
    return [_draw(each, width) for each in (*left, *right)]
