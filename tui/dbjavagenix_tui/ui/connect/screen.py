"""Step 1: which database. It is the first frame, so it is drawn before the workflow is imported."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from textual.content import Content

from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.session import Step
from dbjavagenix_tui.ui.settings import Command
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.ui.widgets.panes import Pager, Pane, RowList
from dbjavagenix_tui.ui.widgets.styled_text import MUTED, clean

if TYPE_CHECKING:
    from dbjavagenix_tui.ui.connect.sources import Row, SourceMenu


class ConnectScreen(StepScreen):
    STEP = Step.CONNECT
    ABOUT = (
        "Choose the database to read. Nothing connects before you press enter, and the database "
        "is only ever read. You can also paste a URL straight onto this screen."
    )
    KEYS = keys.CONNECT
    JOBS = ("connect",)

    def __init__(self) -> None:
        super().__init__()
        self.list: RowList[Row] = RowList(self._draw, self._describe, "Reading the project…")
        self.list.border_title = clean("Databases")
        self.detail = Pager("detail")
        self.detail.border_title = clean("Details")
        self._menu: SourceMenu | None = None

    @property
    def panes(self) -> list[Pane]:
        return [self.list, self.detail]

    def enter(self) -> None:
        if self._menu:
            self._menu.show()
            self._menu.retry_project()
        else:
            self.detail.show(
                lambda width: [clean("From database tables to Spring Boot code.", MUTED)]
            )
            self.call_after_refresh(self._load)

    def _load(self) -> None:
        module = "dbjavagenix_tui.ui.connect.sources"
        self.run_job("load", "", lambda job: import_module(module), self._loaded)

    def _loaded(self, module: object) -> None:
        from dbjavagenix_tui.ui.connect.sources import SourceMenu

        self._menu = SourceMenu(self, self.list)
        self._menu.open_project()

    def _draw(self, row: Row, width: int) -> Content:
        return self._menu.draw(row, width) if self._menu else clean("")

    def _describe(self) -> None:
        if self._menu:
            self.detail.show(partial(self._menu.describe, self.list.current))

    def idle_hints(self) -> Sequence[str]:
        return ("accept", *(self._menu.hints() if self._menu else ()), "palette")

    def relabel(self, key: keys.Key) -> keys.Key:
        chooses = key.action == "accept" and isinstance(self.list.current, Command)
        return key._replace(label="Choose") if chooses else key

    def paste(self, text: str) -> None:
        if self.typing:
            super().paste(text)
        elif self._menu and self.list.rows:
            self._menu.add(text)

    def action_accept(self) -> None:
        if self._menu:
            self._menu.choose()

    def action_add(self) -> None:
        if self._menu:
            self._menu.add()

    def action_edit(self) -> None:
        if self._menu:
            self._menu.edit()

    def action_delete(self) -> None:
        if self._menu:
            self._menu.delete()

    def action_browse(self) -> None:
        if self._menu:
            self._menu.browse()

    def action_reload(self) -> None:
        if self._menu:
            self._menu.open_project()
