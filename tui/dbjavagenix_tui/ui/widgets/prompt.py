"""The line in which a filter, a password or an option's value is typed."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import Input, Static

from dbjavagenix_tui.ui.widgets.styled_text import KEY, clean


class Question(NamedTuple):
    label: str
    value: str
    accept: Callable[[str], None]
    """Takes the typed value, or refuses it by raising UserError."""
    secret: bool = False
    live: bool = False
    """A filter: `accept` is called with each change."""
    placeholder: str = ""


class Field(Input):
    BINDINGS = [replace(each, priority=True) for each in Binding.make_bindings(Input.BINDINGS)]

    # Textual's own has the whole screen laid out and painted again for each character.
    virtual_size = Reactive(Size(0, 0))

    def put(self, text: str) -> None:
        self.replace(
            clean(" ".join(text.strip("\r\n").splitlines())).plain, *sorted(self.selection)
        )


class Prompt(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self.question: Question | None = None
        self.field = Field(compact=True, select_on_focus=False)
        self.field.cursor_blink = False
        self._label = Static()
        self.display = False

    def compose(self) -> ComposeResult:
        yield self._label
        yield self.field

    def open(self, question: Question) -> None:
        self._label.update(clean(question.label, KEY))
        self.field.password = question.secret
        self.field.placeholder = question.placeholder
        self.field.value = clean(question.value).plain
        self.field.select_all()
        self.question = question
        self.display = True

    def close(self) -> None:
        self.question = None
        self.field.value = ""
        self.display = False

    def on_input_changed(self) -> None:
        self.apply()

    def apply(self) -> None:
        """Called straight after an edit, it lets the field and the list change in one frame."""
        if self.question and self.question.live:
            self.question.accept(self.field.value)
