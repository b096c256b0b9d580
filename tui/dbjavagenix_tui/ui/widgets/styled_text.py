"""Styled text. Every outside text passes through `clean`, so none of it is markup or an escape."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from textual.content import Content
from textual.style import Style

from dbjavagenix_tui.text import printable

MUTED = "$foreground 66%"
FAINT = "$foreground 42%"
GOOD = "$text-success"
WARN = "$text-warning"
BAD = "$text-error"
ACCENT = "$text-accent"
NAME = "$text-primary"
HEADING = "bold $text-primary"
KEY = "bold $text-accent"

BLANK = Content("")


def clean(text: object, style: str = "") -> Content:
    """The text on one line, with nothing that a terminal would act on."""
    plain = printable(str(text)).replace("\n", " ").replace("\t", " ")
    return Content.styled(plain, style) if style else Content(plain)


def line(*parts: Content | str | tuple[object, str]) -> Content:
    """Joins finished parts, plain texts and (text, style) pairs."""
    return BLANK.join(
        clean(*part) if isinstance(part, tuple) else clean(part) if isinstance(part, str) else part
        for part in parts
    )


def fit(content: Content, width: int) -> Content:
    """Exactly that many cells; a cut is marked."""
    if width <= 0:
        return BLANK
    if content.cell_length > width:
        content = content.truncate(width, ellipsis=True)
    return content.pad_right(width - content.cell_length)


def fit_end(text: str, width: int, style: str = "") -> Content:
    """At most that many cells of the text's end, which is what tells paths apart."""
    content = clean(text, style)
    if content.cell_length <= width:
        return content
    content = content[-max(width - 1, 1) :]
    while content and content.cell_length >= width:
        content = content[1:]
    return line(("…", style), content)


def fit_middle(content: Content, width: int) -> Content:
    """Exactly that many cells, cut near the start: a table's files differ at their ends."""
    if content.cell_length <= width or width < 12:
        return fit(content, width)
    head = width // 4 + 1
    tail = fit_end(content.plain, width - head + 1)[1:]
    return fit(line(fit(content, head), content[-len(tail) :]), width)


def spread(left: Content, right: Content, width: int) -> Content:
    """Puts one text at each edge of a line, and cuts the left one if both do not fit."""
    if not right:
        return fit(left, width)
    return fit(line(fit(left, width - right.cell_length - 1), " ", right), width)


def wrapped(
    text: str | Content, width: int, style: str = "", lead: Content = BLANK
) -> list[Content]:
    """Wraps a paragraph, with `lead` before its first line and the others indented to match."""
    parts = [text] if isinstance(text, Content) else [clean(t, style) for t in text.split("\n")]
    room = max(width - lead.cell_length, 8)
    lines = [each.rstrip() for part in parts for each in part.wrap(room)]
    indent = Content(" " * lead.cell_length)
    return [line(indent if number else lead, each) for number, each in enumerate(lines)]


def aligned(rows: Iterable[Sequence[Content]], widest: int) -> list[Content]:
    """Rows of cells as columns. The last column is never cut."""
    table = list(rows)
    widths = [
        min(max(c.cell_length for c in column), widest) for column in zip(*table, strict=True)
    ]
    return [
        line(
            *(fit(cell, w).pad_right(2) for cell, w in zip(row[:-1], widths, strict=False) if w),
            row[-1],
        ).rstrip()
        for row in table
    ]


def clickable(content: Content, action: str) -> Content:
    """A click on it runs the screen's action."""
    return content.stylize(Style.from_meta({"action": action}))


@cache
def tick_box(ticked: bool) -> Content:
    return clickable(clean("[x]", f"bold {GOOD}") if ticked else clean("[ ]", MUTED), "change")


def tabs(names: Sequence[str], current: str) -> Content:
    """The current one is in brackets, so that it shows without colour."""
    here = names.index(current)
    return BLANK.join(
        clean(f"[{name}]", KEY)
        if name == current
        else clickable(clean(f" {name} ", f"not bold {MUTED}"), f"view({index - here})")
        for index, name in enumerate(names)
    )


def short_path(path: Path) -> str:
    home = Path.home()
    return str("~" / path.relative_to(home) if path.is_relative_to(home) else path)


def duration(seconds: float) -> str:
    return f"{max(seconds * 1000, 1):.0f} ms" if seconds < 1 else f"{seconds:.1f} s"
