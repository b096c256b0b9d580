"""Choosing a project's folder, from a list or by its path."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.ui.dialogs.picker import Choice, FilePicker
from dbjavagenix_tui.ui.widgets.prompt import Question
from dbjavagenix_tui.workflow.workspace import is_project_root, require_root

_BY_PATH = Choice("Type or paste a path…")


class ProjectPicker(FilePicker):
    """Enter opens a folder that is a project, and looks into any other."""

    def __init__(self, folder: Path, chosen: Callable[[Path], object]) -> None:
        super().__init__(folder, chosen)
        self.heading = "Open a project"
        self._open_project = chosen

    def listing(self, folder: Path) -> list[Choice]:
        names = [each.name for each in super().listing(folder) if each.name.endswith("/")]
        return [
            _BY_PATH,
            *(Choice(name, "project" * is_project_root(folder / name)) for name in names),
        ]

    def paste(self, text: str) -> None:
        if not self.typing:
            self._ask_for_path()
        super().paste(text)

    def _ask_for_path(self) -> None:
        self.ask(Question("Folder", "", self._take, placeholder="the one with the build file"))

    def _take(self, path: str) -> None:
        # Windows Explorer copies a path in quotes.
        folder = self.folder / os.path.expanduser(path.strip().strip('"'))
        try:
            require_root(folder)
        except UserError as error:
            raise UserError(error.title, error.cause) from error  # Its advice is about flags.
        self.close(partial(self._open_project, folder.resolve()))

    def action_accept(self) -> None:
        choice = self.list.current
        if choice is _BY_PATH:
            self._ask_for_path()
        elif choice and choice.note:
            self.close(partial(self._open_project, (self.folder / choice.name).resolve()))
        else:
            super().action_accept()
