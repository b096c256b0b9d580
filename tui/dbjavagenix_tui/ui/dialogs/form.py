"""A dialog of a few values, with the same keys as the Context screen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from textual.app import ComposeResult

from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.dialogs.dialog import Dialog
from dbjavagenix_tui.ui.settings import Command, Setting, change_row, draw_row, has_choices
from dbjavagenix_tui.ui.widgets.panes import Pager, Pane, RowList
from dbjavagenix_tui.ui.widgets.styled_text import MUTED, wrapped

Values = dict[str, Any]


class Entry(NamedTuple):
    label: str
    value: str | bool = ""
    help: str = ""
    choices: tuple[str, ...] = ()
    placeholder: str = ""
    secret: bool = False


class Form(Dialog):
    KEYS = keys.FORM
    HINTS = ("accept", "change", "next_row")
    TYPING_HINTS = ("finish_typing", "next_field", "cancel_typing")

    def __init__(
        self, title: str, entries: Sequence[Entry], submit: Callable[[Values], None]
    ) -> None:
        """`submit` gets the values by their labels. If it raises UserError, the form stays."""
        super().__init__(title)
        self.list: RowList[Setting | Command] = RowList(draw_row, self._explain)
        self.hint = Pager("hint")
        self.hint.can_focus = False
        self.entries = entries
        self.values: Values = {entry.label: entry.value for entry in entries}
        self._untouched: Values = {}
        self._submit = submit

    @property
    def panes(self) -> list[Pane]:
        return [self.list]

    def body(self) -> ComposeResult:
        yield self.list
        yield self.hint

    def enter(self) -> None:
        self._untouched = dict(self.values)
        self.redraw()
        if self.values[self.entries[0].label] == "":
            self.action_change()

    def shown_entries(self) -> Sequence[Entry]:
        return self.entries

    def store(self, label: str, value: str | bool) -> None:
        self.values[label] = value
        self.redraw()

    def redraw(self) -> None:
        self.list.show(
            [
                Setting(
                    entry.label,
                    self.values[entry.label],
                    partial(self.store, entry.label),
                    entry.help,
                    entry.choices,
                    placeholder=entry.placeholder,
                    secret=entry.secret,
                )
                for entry in self.shown_entries()
            ]
        )

    def _explain(self) -> None:
        text = self.list.current.help if self.list.current else ""
        self.hint.show(lambda width: wrapped(text, width, MUTED))

    def action_change(self) -> None:
        if row := self.list.current:
            change_row(self, row)

    def action_cancel_typing(self) -> None:
        """Closes the form too, unless that would lose what was filled in before."""
        self.stop_typing()
        if self.values == self._untouched:
            self.close()

    def action_move_typing(self, rows: int) -> None:
        self.stop_typing()
        self.list.move(rows)

    def action_next_field(self) -> None:
        self.action_finish_typing()
        self.action_next_row()

    def action_next_row(self) -> None:
        self.list.go_to((self.list.cursor + 1) % len(self.list.rows))
        row = self.list.current
        if row and isinstance(row.value, str) and not has_choices(row):
            self.action_change()

    def action_sideways(self, direction: int) -> None:
        if (row := self.list.current) and has_choices(row):
            change_row(self, row, direction)

    def action_accept(self) -> None:
        self._submit(self.values)
        self.close()
