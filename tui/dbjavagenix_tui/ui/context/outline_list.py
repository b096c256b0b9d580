"""Context's list: rows in sections that open and close, and that a filter looks into."""

from collections.abc import Callable, Sequence
from itertools import islice

from textual.content import Content

from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.ui.context.outline import (
    Listed,
    Row,
    Searched,
    Section,
    Sections,
    SuggestionRow,
    listed,
    matching,
    searched,
)
from dbjavagenix_tui.ui.settings import draw_row, label_cells
from dbjavagenix_tui.ui.widgets.panes import Heading, RowList
from dbjavagenix_tui.ui.widgets.styled_text import (
    ACCENT,
    MUTED,
    NAME,
    WARN,
    clean,
    clickable,
    fit,
    line,
    spread,
    tick_box,
)

_UNANSWERED = clickable(clean("[?]", f"bold {WARN}"), "change")
_MOST_INSIDE = 60


class OutlineList(RowList[Listed]):
    def __init__(self, moved: Callable[[], None], has_overrides: Callable[[Table], bool]) -> None:
        super().__init__(self._draw_listed, moved)
        self.border_title = clean("Options")
        self._has_overrides = has_overrides
        self._outline: Sequence[Row | Heading] = ()
        self._every: list[Searched] = []
        """Empty until a filter needs it."""
        self._opened: set[Sections] = set()
        self._filter = ""

    @property
    def row(self) -> Row | None:
        return self.current.row if self.current else None

    def show_outline(self, outline: Sequence[Row | Heading], to_top: bool) -> None:
        self._outline, self._every = outline, []
        self._relist(None if to_top else self.current)

    def narrow(self, text: str) -> None:
        """Clearing the filter leaves the cursor on the row that it found."""
        self._filter = text
        self.border_title = clean(f"/{text}" if text else "Options")
        if not text and self.current:
            self.reveal(self.current)
        else:
            self._relist(None)

    def reveal(self, wanted: Listed) -> None:
        sections = wanted.sections
        self._opened |= {sections[: depth + 1] for depth in range(len(sections))}
        self._relist(wanted)

    def fold(self, opens: bool | None = None) -> None:
        """Opens, closes or toggles the section under the cursor, or closes the one around it."""
        current = self.current
        if current is None or self._filter:
            return
        own = (*current.sections, current.label)
        if isinstance(current.row, Section) and opens != (own in self._opened):
            self._opened ^= {own}
            self._relist(current)
            self._show_opened(len(current.row.rows) if own in self._opened else 0)
        elif opens is False and current.sections:
            *outer, label = current.sections
            self._opened.discard(current.sections)
            self._relist(Listed(Section(label, ()), tuple(outer)))

    def _show_opened(self, rows: int) -> None:
        """Scrolls them into view, as far as the cursor stays in it."""
        top = min(self.cursor + rows + 1 - self.size.height, self.cursor)
        self.scroll_y = self.scroll_target_y = max(top, self.scroll_y)

    def _all_rows(self) -> list[Searched]:
        self._every = self._every or list(searched(self._outline))
        return self._every

    def _relist(self, wanted: Listed | None) -> None:
        """The cursor goes to that row, or to the top. If the row is gone, it stays on its line."""
        if self._filter:
            rows = list(matching(self._all_rows(), self._filter))
        else:
            rows = list(listed(self._outline, self._opened))
        if wanted is None:
            self.show(rows, 0)
            return
        identity = wanted.identity
        same = (i for i, e in enumerate(rows) if isinstance(e, Listed) and e.identity == identity)
        self.show(rows, min(same, key=lambda index: abs(index - self.cursor), default=None))

    def inside(self, section: Section, outer: Sections, width: int) -> list[Content]:
        """The first rows of a closed section, for the detail pane. They cannot be clicked."""
        if (*outer, section.label) in self._opened:
            return [clean("Space or ← closes the section.", MUTED)]
        rows = (Listed(row, (*outer, section.label)) for row in islice(section.rows, _MOST_INSIDE))
        lines = [_without_clicks(self._draw_listed(each, width)) for each in rows]
        more = len(section.rows) - len(lines)
        return lines + [clean(f"and {more:,} more", MUTED)] * (more > 0)

    def _draw_listed(self, each: Listed, width: int) -> Content:
        row, indent = each.row, "  " * each.depth
        if isinstance(row, Section):
            is_open = (*each.sections, row.label) in self._opened
            label = line(
                indent, clickable(clean("▾ " if is_open else "▸ ", ACCENT), "change"), row.label
            )
            cells = max(label_cells(width), label.cell_length + 1)
            return fit(line(fit(label, cells), " ", ("" if is_open else row.note, NAME)), width)
        if isinstance(row, SuggestionRow):
            box = _UNANSWERED if row.ticked is None else tick_box(row.ticked)
            return fit(line(indent, box, " ", row.label, "  ", (row.note, MUTED)), width)
        if isinstance(row, Table):
            note = clean("has overrides" if self._has_overrides(row) else "", ACCENT)
            return spread(line(indent, row.id), note, width)
        return draw_row(row, width, indent)


def _without_clicks(content: Content) -> Content:
    return Content(content.plain, [span for span in content.spans if isinstance(span.style, str)])
