"""Choosing from a list: one thing, several things, or a file."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual.content import Content

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.dialogs.dialog import Dialog
from dbjavagenix_tui.ui.widgets.filters import matcher
from dbjavagenix_tui.ui.widgets.panes import Pane, RowList
from dbjavagenix_tui.ui.widgets.prompt import Question
from dbjavagenix_tui.ui.widgets.styled_text import (
    MUTED,
    clean,
    fit_end,
    line,
    short_path,
    spread,
    tick_box,
)

_SQLITE_ENDINGS = (".db", ".sqlite", ".sqlite3", ".db3")


class Choice(NamedTuple):
    name: str
    note: str = ""


class Picker(Dialog):
    KEYS = keys.PICKER
    HINTS: ClassVar[tuple[str, ...]] = ("accept", "filter")

    def __init__(
        self,
        title: str,
        choices: Sequence[Choice],
        chosen: Callable[[str], object],
        current: str = "",
    ) -> None:
        super().__init__(title)
        self.list = RowList(self.draw, self.moved)
        self.choices = choices
        self.heading = title
        self._words = ""
        self._chosen = chosen
        self._current = current

    @property
    def panes(self) -> list[Pane]:
        return [self.list]

    def enter(self) -> None:
        names = [choice.name for choice in self.choices]
        self.list.show(self.choices, names.index(self._current) if self._current in names else 0)

    def draw(self, choice: Choice, width: int) -> Content:
        return spread(clean(choice.name), fit_end(choice.note, width // 2, MUTED), width)

    def moved(self) -> None:
        """Called when the cursor is on another choice."""

    def action_filter(self) -> None:
        self.ask(Question("/", self._words, self._filter, live=True))

    def _filter(self, text: str) -> None:
        """Clearing it leaves the cursor on what it found."""
        self._words, matches, found = text, matcher(text), self.list.current
        rows = [choice for choice in self.choices if matches(choice.name.casefold())]
        if rows != self.list.rows:
            self.list.show(rows, rows.index(found) if found in rows and not text else 0)
        self._show_heading()

    def _show_heading(self) -> None:
        shown = f"/{self._words}: {len(self.list.rows):,} of {len(self.choices):,} shown"
        # The filter comes first, since a long title is cut at its end.
        self.frame.border_title = clean(f"{shown} · " * bool(self._words) + self.heading)

    def action_finish_typing(self) -> None:
        filtering = self.prompt.question is not None and self.prompt.question.live
        super().action_finish_typing()
        if filtering:
            self.action_change()
            self._filter("")

    def action_back(self) -> None:
        if self._words:
            self._filter("")
        else:
            self.close()

    def action_change(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        if choice := self.list.current:
            self.close(partial(self._chosen, choice.name))


class TickPicker(Picker):
    """Gives what is ticked in the order of ticking, which matters for a key."""

    HINTS = ("accept", "change", "filter")

    def __init__(
        self,
        title: str,
        choices: Sequence[Choice],
        ticked: Sequence[str],
        chosen: Callable[[tuple[str, ...]], object],
    ) -> None:
        super().__init__(title, choices, lambda name: chosen(tuple(self._ticked)))
        self._ticked = list(ticked)

    def draw(self, choice: Choice, width: int) -> Content:
        return line(tick_box(choice.name in self._ticked), " ", super().draw(choice, width - 4))

    def action_change(self) -> None:
        if choice := self.list.current:
            ticked = self._ticked
            (ticked.remove if choice.name in ticked else ticked.append)(choice.name)
            self.list.redraw()

    def action_accept(self) -> None:
        self.close(partial(self._chosen, ""))


class FilePicker(Picker):
    """Folders first, then the files that look like the wanted kind, then the rest."""

    def __init__(
        self,
        folder: Path,
        chosen: Callable[[Path], object],
        kind: str = "SQLite",
        endings: tuple[str, ...] = _SQLITE_ENDINGS,
    ) -> None:
        super().__init__(f"Open a {kind} file", (), lambda name: chosen(self.folder / name))
        self.folder = folder
        self._kind, self._endings = kind, endings

    def enter(self) -> None:
        self.list.empty = "Reading the folder…"
        self._open(self.folder)

    def listing(self, folder: Path) -> list[Choice]:
        return _listing(self._kind, self._endings, folder)

    def _open(self, folder: Path) -> None:
        self.run_job("folder", "", lambda job: self.listing(folder), partial(self._opened, folder))

    def _opened(self, folder: Path, choices: list[Choice]) -> None:
        if self.is_attached:
            self.folder, self.choices, self._words = folder, choices, ""
            self._show_heading()
            self.frame.border_subtitle = fit_end(short_path(folder), 60)
            self.list.show(choices, next((i for i, c in enumerate(choices) if c.note), 0))

    def action_accept(self) -> None:
        choice = self.list.current
        if choice and choice.name.endswith("/"):
            self._open((self.folder / choice.name).resolve())
        else:
            super().action_accept()


def _listing(kind: str, endings: tuple[str, ...], folder: Path) -> list[Choice]:
    try:
        entries = [(each.is_dir(), each.name) for each in folder.iterdir()]
    except OSError as error:
        raise UserError(f"Cannot open {folder}", f"{error.strerror}.") from error
    shown = sorted((each for each in entries if not each[1].startswith(".")), key=lambda e: e[1])
    files = [name for is_folder, name in shown if not is_folder]
    return [
        Choice("../"),
        *(Choice(f"{name}/") for is_folder, name in shown if is_folder),
        *(Choice(name, kind) for name in files if name.lower().endswith(endings)),
        *(Choice(name) for name in files if not name.lower().endswith(endings)),
    ]
