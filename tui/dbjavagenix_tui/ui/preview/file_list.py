"""Preview's list: a Plan's files by table or by folder, limited by status and by a filter."""

from collections.abc import Callable, Mapping, Sequence

from textual.content import Content

from dbjavagenix_tui.changes.model import Change, Status
from dbjavagenix_tui.ui.preview.file_rows import FileRows, Row, Section, section_of
from dbjavagenix_tui.ui.preview.plan_rows import (
    STYLES,
    FileGroup,
    draw_change,
    draw_group,
    file_name,
)
from dbjavagenix_tui.ui.widgets.panes import RowList
from dbjavagenix_tui.ui.widgets.styled_text import MUTED, clean, fit_middle, line

_CHANGED, _ALL = "changed", "all"


def _table(change: Change) -> str:
    return change.table or ("(project)" if change.in_place else "(shared)")


def _folder(change: Change) -> str:
    return f"{change.path.rpartition('/')[0] or '.'}/"


class FileList(RowList[Row]):
    def __init__(self, moved: Callable[[], None]) -> None:
        super().__init__(self._draw_row, moved, "No files yet.")
        self.changes: Sequence[Change] = ()
        self._indexes: Mapping[str, int] = {}
        self._planned = False
        self._warnings: Mapping[str, list[str]] = {}
        self._group_of = _table
        self._status = _ALL
        self._filter = ""
        self._sections: dict[str, Section] = {}

    def change(self, path: str) -> Change:
        return self.changes[self._indexes[path]]

    @property
    def path(self) -> str:
        """The path of the file under the cursor; empty on a group."""
        return self.current if isinstance(self.current, str) else ""

    @property
    def selected(self) -> list[Change]:
        """The file under the cursor, or the group's."""
        row = self.current
        paths = row.paths if isinstance(row, FileGroup) else [row] if row else []
        return [self.change(path) for path in paths]

    @property
    def shown(self) -> list[Change]:
        return [self.change(row) for row in self.rows if isinstance(row, str)]

    def show_unplanned(self, changes: Sequence[Change]) -> None:
        """Lists files that are rendered, but whose status is not known yet."""
        self._planned, self._warnings, self._status = False, {}, _ALL
        self._take(changes)
        self._regroup(self.path)

    def plan(self, changes: Sequence[Change], warnings: Mapping[str, list[str]], at: str) -> None:
        self._planned, self._warnings = True, warnings
        self._take(changes)
        self._status = self._statuses()[0]
        self._regroup(at)

    def _take(self, changes: Sequence[Change]) -> None:
        self.changes = changes
        self._indexes = {each.path: at for at, each in enumerate(changes)}

    def decided(self, changes: Sequence[Change]) -> None:
        """The same files with other ticks. A file stays in the list though its status changed."""
        self.changes = changes
        self.redraw()

    def next_status(self) -> None:
        statuses = self._statuses()
        here = statuses.index(self._status) if self._status in statuses else -1
        self._status = statuses[(here + 1) % len(statuses)]
        self._regroup(self.path)

    def other_grouping(self) -> None:
        self._group_of = _table if self._group_of is _folder else _folder
        self._regroup(self.path)

    def filter(self, text: str) -> None:
        self._filter = text
        self._list(self.path)

    def next_changed(self, direction: int) -> bool:
        """Moves to the next file that is not unchanged, if there is one."""
        for index in range(
            self.cursor + direction, len(self.rows) if direction > 0 else -1, direction
        ):
            row = self.rows[index]
            if isinstance(row, str) and self.change(row).status is not Status.UNCHANGED:
                self.go_to(index)
                return True
        return False

    def _statuses(self) -> list[str]:
        """What the list can be limited to. It starts on the first."""
        present = {change.status for change in self.changes}
        mixed = Status.UNCHANGED in present and len(present) > 1
        return [*[_CHANGED] * mixed, _ALL, *(each for each in STYLES if each in present)]

    def _regroup(self, at: str) -> None:
        wanted = {_ALL: set(Status), _CHANGED: set(Status) - {Status.UNCHANGED}}
        statuses = wanted.get(self._status) or {Status(self._status)}
        groups: dict[str, list[Change]] = {}
        for change in self.changes:
            if change.status in statuses:
                groups.setdefault(self._group_of(change), []).append(change)
        if self._group_of is _folder:
            groups = dict(sorted(groups.items()))
        elif self._status in wanted:
            # A table that was skipped has warnings and no files.
            tables = {change.table for change in self.changes}
            groups |= {name: [] for name in self._warnings if name and name not in tables}
        self._sections = {
            name: section_of(name, changes, self._warnings.get(name, ()))
            for name, changes in groups.items()
        }
        self._list(at)

    def _list(self, at: str) -> None:
        rows = FileRows(self._sections.values(), self._filter)
        home = self._sections.get(self._group_of(self.change(at))) if at in self._indexes else None
        cursor = rows.index_of(home, at) if home else None
        status = "" if self._status == _ALL else f": {self._status}"
        self.border_title = clean(f"Files{status}{' /' * bool(self._filter)}{self._filter}")
        empty = "Nothing matches." if self._filter and self._planned else "No files yet."
        self.show(rows, self._first_file(rows) if cursor is None else cursor, empty)

    def _first_file(self, rows: FileRows) -> int:
        """The row of the first generated file, or else of the recipe or a build file."""
        first = None
        for index, row in enumerate(rows):
            if isinstance(row, str):
                if not self.change(row).in_place:
                    return index
                first = first or index
        return first or 0

    def _draw_row(self, row: Row, width: int) -> Content:
        if isinstance(row, FileGroup):
            return draw_group(row, width)
        if self._planned:
            return draw_change(self.change(row), width)
        return line((" …  ", MUTED), fit_middle(clean(file_name(row)), width - 4))
