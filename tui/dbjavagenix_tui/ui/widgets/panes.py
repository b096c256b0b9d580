"""A list and a pager. Both draw only the lines in view, so their length costs nothing."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from rich.segment import Segment
from textual import events
from textual.cache import LRUCache
from textual.content import Content
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style

from dbjavagenix_tui.ui.widgets.lines import widest
from dbjavagenix_tui.ui.widgets.styled_text import BLANK, HEADING, KEY, MUTED, clean, fit, line

T = TypeVar("T")

_NO_MATCH = "Nothing matches."

Drawing = Callable[[int], Sequence[Content]]
"""Gives the lines for a width."""


class Heading(NamedTuple):
    """A row that the cursor passes over."""

    text: str
    style: str = HEADING


class Pane(ScrollView, can_focus=True, inherit_bindings=False):
    _window = Region()
    """The part of the text that is being painted. It is too costly to work out for each line."""

    def move(self, rows: int) -> None:
        self.scroll_relative(y=rows, animate=False, immediate=True)

    def pick(self, event: events.Click) -> bool:
        """Puts the cursor on the row that was clicked, if there is one."""
        return False

    def _set_extent(self, width: int, height: int) -> None:
        """Only a pane that grows with its text has the whole screen laid out and painted again."""
        extent = Size(width, height)
        if self.styles.is_auto_height or not self.size:
            self.virtual_size = extent
        elif extent != self.virtual_size:
            self.set_reactive(ScrollView.virtual_size, extent)
            self._fit_scrollbars(extent)

    def _fit_scrollbars(self, extent: Size) -> None:
        """The screen is laid out again only if a scrollbar comes or goes."""
        if self.styles.overflow_y == "auto":
            self.show_vertical_scrollbar = extent.height > self.container_size.height
        if self.styles.overflow_x == "auto":
            self.show_horizontal_scrollbar = extent.width > self.scrollable_content_region.width
        if self.show_vertical_scrollbar:
            self.vertical_scrollbar.window_virtual_size = extent.height
        if self.show_horizontal_scrollbar:
            self.horizontal_scrollbar.window_virtual_size = extent.width
        self.scroll_x = min(self.scroll_x, self.max_scroll_x)
        self.scroll_y = min(self.scroll_y, self.max_scroll_y)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """No ANSI colour is drawn here unless the theme wants it kept, so none needs converting."""
        usual = super().get_line_filters()
        return [each for each in usual if not isinstance(each, ANSIToTruecolor)]

    def render_lines(self, crop: Region) -> list[Strip]:
        self._window = self.scrollable_content_region.at_offset(self.scroll_offset)
        return super().render_lines(crop)

    def _strip(self, content: Content, base: Style, width: int) -> Strip:
        parse_style = self.app.stylesheet.parse_style
        parts = fit(content, width).render(base, end="", parse_style=parse_style)
        return Strip([Segment(text, style.rich_style) for text, style in parts], width)


class RowList(Pane, Generic[T]):
    COMPONENT_CLASSES = {"rowlist--cursor"}

    def __init__(
        self,
        draw: Callable[[T, int], Content],
        moved: Callable[[], None] = lambda: None,
        loading: str = "",
    ) -> None:
        """`loading` is shown until there are rows to list."""
        super().__init__(id="list")
        self.rows: Sequence[T | Heading] = ()
        self.cursor = 0
        self.empty = loading
        self._draw = draw
        self._moved = moved
        self._strips: LRUCache[tuple[int, int], Strip] = LRUCache(256)
        self._theme = ""

    @property
    def current(self) -> T | None:
        row = self.rows[self.cursor] if self.rows else None
        return None if isinstance(row, Heading) else row

    def show(
        self, rows: Sequence[T | Heading], cursor: int | None = None, empty: str = _NO_MATCH
    ) -> None:
        """Lists these rows. Unless `cursor` is given, the cursor stays on its line."""
        self.rows, self.empty = rows, empty
        self._set_extent(0, max(len(rows), 1))
        self.redraw()
        self.go_to(self.cursor if cursor is None else cursor)

    def redraw(self) -> None:
        """Paints the same rows again, after their look has changed."""
        self._strips.clear()
        self.refresh()

    def notify_style_update(self) -> None:
        """Gaining or losing the focus changes only the border and the cursor's row."""
        super().notify_style_update()
        if self._theme != self.app.theme:
            self._theme = self.app.theme
            self._strips.clear()

    def go_to(self, index: int, direction: int = 1) -> None:
        index = max(min(index, len(self.rows) - 1), 0)
        down, up = range(index, len(self.rows)), range(min(index, len(self.rows) - 1), -1, -1)
        ways = (down, up) if direction > 0 else (up, down)
        stops = (each for way in ways for each in way if not isinstance(self.rows[each], Heading))
        before, self.cursor = self.cursor, next(stops, 0)
        self._reveal()
        self.refresh_line(before)
        self.refresh_line(self.cursor)
        self._moved()

    def move(self, rows: int) -> None:
        self.go_to(self.cursor + rows, rows)

    def pick(self, event: events.Click) -> bool:
        offset = event.get_content_offset(self)
        index = -1 if offset is None else offset.y + self.scroll_offset.y
        found = 0 <= index < len(self.rows) and not isinstance(self.rows[index], Heading)
        if found:
            self.go_to(index)
        return found

    def on_resize(self) -> None:
        self._reveal()

    def _reveal(self) -> None:
        """Keeps the cursor in view, with a little of what is around it."""
        if height := self.size.height:
            margin = min(2, (height - 1) // 2)
            top = self.scroll_offset.y
            if not top - 3 <= self.cursor < top + height + 3:
                top = self.cursor - height // 3
            top = min(top, self.cursor - margin, len(self.rows) - height)
            self.scroll_y = max(top, min(self.cursor + margin + 1, len(self.rows)) - height, 0)
            self.scroll_target_y = self.scroll_y

    def render_line(self, y: int) -> Strip:
        index, width = self._window.y + y, self._window.width
        if index == self.cursor:
            return self._row(index, width)
        if (index, width) not in self._strips:
            self._strips[index, width] = self._row(index, width)
        return self._strips[index, width]

    def _row(self, index: int, width: int) -> Strip:
        base = self.visual_style
        if index >= len(self.rows):
            content = BLANK if index else line(("  " + self.empty, MUTED))
        elif isinstance(row := self.rows[index], Heading):
            content = line(" ", clean(*row))
        elif index == self.cursor:
            content = line(("❯ ", KEY), self._draw(row, width - 3))
            base = self.get_visual_style("rowlist--cursor")
        else:
            content = line("  ", self._draw(row, width - 3))
        return self._strip(content, base, width)


class Pager(Pane):
    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.lines: Sequence[Content] = ()
        self._drawing: Drawing = lambda width: ()
        self._drawn_width = 0

    @property
    def room(self) -> int:
        """The width for text. The scrollbar's place is always kept, so that nothing reflows."""
        return max((self.size.width or self.app.size.width - 4) - 1, 10)

    def show(self, drawing: Drawing, keep_place: bool = False) -> None:
        self._drawing = drawing
        self._redraw()
        if not keep_place:
            self.scroll_x = self.scroll_target_x = 0
            self.show_line(0)

    def show_line(self, index: int) -> None:
        """Scrolls so that the line is near the top."""
        last = len(self.lines) - self.scrollable_content_region.height
        self.scroll_y = self.scroll_target_y = max(min(index - self.size.height // 4, last), 0)

    def on_resize(self) -> None:
        if self.room != self._drawn_width:
            self._redraw()

    def _redraw(self) -> None:
        self._drawn_width = self.room
        self.lines = self._drawing(self.room)
        self._set_extent(widest(self.lines), len(self.lines))
        self.refresh()

    def render_line(self, y: int) -> Strip:
        left, top, right, _ = self._window.corners
        content = self.lines[top + y] if top + y < len(self.lines) else BLANK
        return self._strip(content, self.visual_style, right).crop(left, right)
