"""A file laid out for reading: whole, as a diff in one column or two, or with its conflicts."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate, pairwise, zip_longest
from typing import NamedTuple

from rich.cells import chop_cells
from textual.content import Content

from dbjavagenix_tui.ui.widgets.highlight import highlight, plain_lines
from dbjavagenix_tui.ui.widgets.lines import LazyLines, widest
from dbjavagenix_tui.ui.widgets.styled_text import (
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

SIDE_BY_SIDE_FROM = 120

_CONTEXT = 3
# Two columns are laid out all at once, which only so many lines allow without a pause.
_MOST_BESIDE = 4000
SIGNS = {
    " ": ("", ""),
    "+": (GOOD, "on $tint-added"),
    "-": (BAD, "on $tint-removed"),
    "<": (WARN, "on $tint-mine"),
    ">": (GOOD, "on $tint-added"),
}
_MARKERS = {"<<<<<<< mine": "<", "=======": ">", ">>>>>>> generated": " "}


class Listing(NamedTuple):
    lines: Sequence[Content]
    changes: list[int]
    """The line at which each change starts."""
    added: int = 0
    removed: int = 0
    main: int = 0
    """The first changed line that is no import."""


_Line = tuple[int, str, Content]
"""Its number (0 for none), its sign and its code."""


def _draw(each: _Line, width: int) -> Content:
    number, sign, code = each
    colour, tint = SIGNS[sign]
    drawn = Content.assemble((f"{number or '':>3}", FAINT), (sign, colour), " ", code)
    return (
        drawn.pad_right(max(width - drawn.cell_length, 0)).stylize_before(tint) if tint else drawn
    )


def _beside(left: Sequence[_Line], right: Sequence[_Line], width: int) -> list[Content]:
    """Long lines are folded, since two columns cannot scroll sideways."""
    half = (width - 1) // 2

    def folded(each: _Line | None) -> list[Content]:
        if each is None:
            return []
        number, sign, code = each
        room = half - _gutter(number)
        parts = code.fold(room) if code.cell_length > room else [code]
        return [_draw((0 if at else number, sign, part), half) for at, part in enumerate(parts)]

    return [
        line(fit(one, half), ("│", FAINT), other)
        for pair in zip_longest(left, right)
        for one, other in zip_longest(*map(folded, pair), fillvalue=BLANK)
    ]


def _gutter(number: int) -> int:
    return max(len(str(number)), 3) + 2


def _matcher(before: str | None, after: str | None) -> SequenceMatcher[str]:
    """Matches lines but not blank ones, which would pair a removed field with its neighbour."""
    return SequenceMatcher(lambda text: not text, plain_lines(before), plain_lines(after))


def whole(path: str, before: str | None, after: str | None, width: int) -> Listing:
    """The text as it will be, with a sign on the lines that are new to a file that exists."""
    new = highlight(path, after)
    signs, changes = [" "] * len(new), []
    if before not in (None, after):
        for tag, _, _, start, end in _matcher(before, after).get_opcodes():
            if tag != "equal":
                changes.append(min(start, len(new) - 1))
                signs[start:end] = "+" * (end - start)

    def draw(index: int) -> Content:
        return _draw((index + 1, signs[index], new[index]), width)

    return Listing(LazyLines(len(new), draw, widest(new) + _gutter(len(new))), changes)


class _Part(NamedTuple):
    """What one row shows of a line."""

    number: int
    sign: str
    start: int = 0
    end: int | None = None


def _parts(index: int, sign: str, text: str, width: int) -> list[_Part]:
    """A changed line is folded, so that the change is never off the screen."""
    room = width - _gutter(index + 1)
    if sign == " " or (text.isascii() and len(text) <= room):
        return [_Part(index + 1, sign)]
    cuts = accumulate(map(len, chop_cells(text, room)), initial=0)
    return [_Part(index + 1, sign, *each) for each in pairwise(cuts)]


@lru_cache(maxsize=4)  # Each key of a search lays the file out again.
def diff(path: str, before: str | None, after: str | None, width: int) -> Listing:
    old, new = highlight(path, before), highlight(path, after)
    old_texts, new_texts = plain_lines(before), plain_lines(after)
    two_columns = width >= SIDE_BY_SIDE_FROM and old and new and len(old) + len(new) <= _MOST_BESIDE
    rows: list[Content | _Part] = []
    changes, added, removed, main = [], 0, 0, None

    for group in _matcher(before, after).get_grouped_opcodes(_CONTEXT):
        if rows:
            rows.append(clean("┈" * width, FAINT))
        for tag, a, b, c, d in group:
            minus, plus = "  " if tag == "equal" else "-+"
            if tag != "equal":
                changes.append(len(rows))
                added, removed = added + d - c, removed + b - a
                texts = (*old_texts[a:b], *new_texts[c:d])
                if main is None and any(each and not each.startswith("import ") for each in texts):
                    main = len(rows)
            if two_columns:
                left = [(at + 1, minus, old[at]) for at in range(a, b)]
                rows += _beside(left, [(at + 1, plus, new[at]) for at in range(c, d)], width)
                continue
            for at in range(a, b) if tag != "equal" else ():
                rows += _parts(at, minus, old_texts[at], width)
            for at in range(c, d):
                rows += _parts(at, plus, new_texts[at], width)
    if not rows:
        return Listing([clean("The text stays as it is.", MUTED)], [])

    def draw(index: int) -> Content:
        if isinstance(row := rows[index], Content):
            return row
        code = (old if row.sign == "-" else new)[row.number - 1]
        return _draw((0 if row.start else row.number, row.sign, code[row.start : row.end]), width)

    cells = 0 if two_columns else max(widest(code) + _gutter(len(code)) for code in (old, new))
    return Listing(LazyLines(len(rows), draw, cells), changes, added, removed, main or 0)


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
                lines.append(_draw((number, sign, code), width))
            else:
                sides[sign].append((number if sign == "<" else 0, sign, code))
        elif (sign := _MARKERS[text]) == " ":
            changes.append(len(lines))
            lines += wrapped(reason, width, WARN) if len(changes) == 1 else []
            lines += _both_sides(sides["<"], sides[">"], width)
            sides = {"<": [], ">": []}
    return Listing(lines, changes)


def _both_sides(mine: list[_Line], generated: list[_Line], width: int) -> list[Content]:
    left = [(0, "<", clean("mine: m keeps it", HEADING)), *mine]
    right = [(0, ">", clean("generated: t takes it", HEADING)), *generated]
    if width >= SIDE_BY_SIDE_FROM:
        return _beside(left, right, width)
    return [_draw(each, width) for each in (*left, *right)]
