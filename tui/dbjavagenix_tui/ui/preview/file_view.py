"""The pane that shows a file of the Plan, with its views, its search and its jumps."""

import re
from collections.abc import Mapping, Sequence

from textual.content import Content
from textual.geometry import Size

from dbjavagenix_tui.changes.model import Change, Status
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.ui.preview.plan_rows import note
from dbjavagenix_tui.ui.widgets import listing
from dbjavagenix_tui.ui.widgets.panes import Drawing, Pager
from dbjavagenix_tui.ui.widgets.styled_text import (
    BAD,
    BLANK,
    GOOD,
    WARN,
    clean,
    fit_end,
    line,
    tabs,
    wrapped,
)
from dbjavagenix_tui.workflow.report.diffs import unified_diff

_DIFF, _FILE, _CONFLICTS, _ORIGIN = "Diff", "File", "Conflicts", "Origin"
_GIT_MARKER = re.compile("^<<<<<<< (?!mine$)", re.MULTILINE)


def _after(change: Change) -> str | None:
    """The text that the disk is compared with."""
    if change.status is Status.UNCHANGED:
        return change.disk
    is_unsettled = change.status is Status.FOREIGN or _has_two_sides(change)
    return change.generated if is_unsettled else change.result


def _has_two_sides(change: Change) -> bool:
    """Whether it is a conflict between the user and the generator, and not two git branches."""
    return change.status is Status.CONFLICT and not _GIT_MARKER.search(change.result or "")


def _views(change: Change) -> tuple[str, ...]:
    if change.status is Status.CONFLICT:
        return (_CONFLICTS if _has_two_sides(change) else _FILE), _DIFF
    return (_FILE,) if change.disk in (None, _after(change)) else (_DIFF, _FILE)


class FileView(Pager):
    def __init__(self) -> None:
        super().__init__("detail")
        self.change: Change | None = None
        self.search = ""
        self.questions: Mapping[str, str] = {}
        """The text of each open question, by its id."""
        self.origins: Mapping[str, tuple[str, str]] = {}
        """By path: the path and the text of the file that a house style made it from."""
        self._wanted = 0
        """Which of a file's views the user prefers."""
        self._stops: list[int] = []
        self._stop = -1
        self._main = 0
        """The line of a diff that must be in view when it opens."""
        self._shown_in = Size()

    def _views(self, change: Change) -> tuple[str, ...]:
        return *_views(change), *[_ORIGIN] * (change.path in self.origins)

    @property
    def view(self) -> str:
        views = self._views(self.change) if self.change else (_FILE,)
        return views[self._wanted % len(views)]

    @property
    def text(self) -> str:
        """What is shown, as it is copied."""
        if self.change is None:
            return ""
        if self.view == _DIFF:
            return unified_diff(self.change)
        return self.change.result or self.change.disk or ""

    def show_other(self, title: str, drawing: Drawing) -> None:
        self.change, self._stops = None, []
        self.border_title, self.border_subtitle = clean(title), BLANK
        self.show(drawing)

    def show_change(self, change: Change) -> None:
        same_file = self.change is not None and self.change.path == change.path
        same_view = same_file and self.change is not None and self.change.status is change.status
        if change != self.change:
            self.change = change
            self._restart(keep_place=same_view)

    def next_view(self, steps: int) -> bool:
        """Switches the view. Returns False if the file has only one."""
        if self.change is None or len(self._views(self.change)) == 1:
            return False
        self._wanted += steps
        self._restart()
        return True

    def find(self, text: str) -> None:
        if text != self.search:
            self.search = text
            self._restart()
            self.jump(1)

    def jump(self, direction: int) -> bool:
        """Scrolls to the next change or match in that direction. Returns False if there is none."""
        stop = self._stop + direction
        if self.search and self._stops:
            stop %= len(self._stops)
        if not 0 <= stop < len(self._stops):
            return False
        self._stop = stop
        self.show_line(self._stops[stop])
        if self.search:
            self._show_match(self.lines[self._stops[stop]])
        return True

    def _show_match(self, found: Content) -> None:
        """Scrolls sideways only as far as its end needs, and never past its start."""
        if match := self._pattern.search(found.plain):
            start, end = (found[:at].cell_length for at in match.span())
            self.scroll_x = self.scroll_target_x = max(min(end + 2 - self.room, start), 0)

    @property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(re.escape(self.search), re.IGNORECASE)

    @property
    def position(self) -> str:
        kind = "Match" if self.search else "Change"
        return f"{kind} {self._stop + 1} of {len(self._stops)}." if self._stops else "No match."

    def on_resize(self) -> None:
        """A change that was jumped to stays in view."""
        super().on_resize()
        if self.size != self._shown_in and 0 <= self._stop < len(self._stops):
            self.show_line(self._stops[self._stop])
        self._shown_in = self.size

    def _restart(self, keep_place: bool = False) -> None:
        if self.change:
            self.show(self._lay_out, keep_place)
            if not keep_place:
                self._stop = -1
                if self.view == _CONFLICTS and not self.search:
                    self.jump(1)
                elif self._main >= self.size.height * 3 // 4 > 0:
                    self.show_line(self._main)

    def _lay_out(self, width: int) -> Sequence[Content]:
        change = self.change
        if change is None:
            return []
        path, after = change.path, _after(change)
        if self.view == _CONFLICTS:
            found = listing.conflicts(path, change.result, change.reason, width)
        elif self.view == _ORIGIN:
            path, origin = self.origins[path]
            found = listing.diff(path, origin, after, width)
        elif self.view == _DIFF:
            found = listing.diff(path, change.disk, after, width)
        else:
            found = listing.whole(path, change.disk, change.disk if after is None else after, width)
        shows_reason = self.view == _CONFLICTS and found.changes
        said = "" if shows_reason else note(change, self.questions)
        top = [*wrapped(said, width, WARN), BLANK] if said else []
        lines = [*top, *found.lines] if top else found.lines
        self._stops = [len(top) + index for index in found.changes]
        self._main = found.main and len(top) + found.main
        if self.search:
            pattern = self._pattern
            lines = list(lines)
            self._stops = [i for i, each in enumerate(lines) if pattern.search(each.plain)]
            for index in self._stops:
                lines[index] = lines[index].highlight_regex(pattern, style="reverse")
        counts = line(" ", (f"+{found.added}", GOOD), " ", (f"-{found.removed}", BAD))
        found_in = counted(len(self._stops), "line")
        searched = f" {found_in}: /{self.search}" if self.search else ""
        title = tabs(self._views(change), self.view)
        self.border_title = line(title, counts if self.view == _DIFF else BLANK, searched)
        self.border_subtitle = fit_end(path, width - 3)
        return lines
