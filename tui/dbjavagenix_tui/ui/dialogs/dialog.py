"""The frame of a dialog, and the two simplest ones: a text to read and a question to confirm."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Vertical

from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.page import Page
from dbjavagenix_tui.ui.widgets.panes import Drawing, Pager, Pane
from dbjavagenix_tui.ui.widgets.styled_text import GOOD, clean, wrapped


class Dialog(Page):
    SHARED_KEYS = keys.DIALOG

    def __init__(self, title: str) -> None:
        super().__init__()
        self.frame = Vertical(id="frame")
        self.frame.border_title = clean(title)

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self.body()
            yield self.notice
            yield self.prompt
        yield self.key_bar

    def body(self) -> ComposeResult:
        yield from self.panes

    def close(self, then: Callable[[], object] | None = None) -> None:
        self.ui.close(self, then)

    def action_back(self) -> None:
        self.close()


class Reader(Dialog):
    KEYS: ClassVar[tuple[keys.Key, ...]] = keys.READER
    HINTS: ClassVar[tuple[str, ...]] = ("move(1)", "move(-1)", "copy")

    def __init__(self, title: str, drawing: Drawing) -> None:
        super().__init__(title)
        self.pager = Pager("text")
        self._drawing = drawing

    @property
    def panes(self) -> list[Pane]:
        return [self.pager]

    def enter(self) -> None:
        self.pager.show(self._drawing)

    def action_accept(self) -> None:
        self.close()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard("".join(f"{each.plain}\n" for each in self.pager.lines))
        self.frame.border_subtitle = clean("Copied", GOOD)


class Confirm(Reader):
    """Only `y` agrees, so that no habit of pressing Enter can."""

    KEYS = keys.CONFIRM
    HINTS = ("yes", "no")

    def __init__(self, title: str, text: str, agreed: Callable[[], None]) -> None:
        question = f"{text}\n\nPress y to do it, or n to leave it."
        super().__init__(title, lambda width: wrapped(question, width))
        self._agreed = agreed

    def action_yes(self) -> None:
        self.close(self._agreed)

    def action_no(self) -> None:
        self.close()
