"""The ticked tables as a Mermaid diagram: shown first, then copied or saved."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.dialogs.dialog import Confirm, Reader
from dbjavagenix_tui.ui.widgets.prompt import Question
from dbjavagenix_tui.ui.widgets.styled_text import clean, short_path
from dbjavagenix_tui.workflow.report.mermaid import mermaid


class Export(Reader):
    KEYS = keys.EXPORT
    HINTS = ("export", "copy")

    def __init__(self, tables: Sequence[Table]) -> None:
        self._text = mermaid(tables)
        lines = [clean(each) for each in self._text.splitlines()]
        super().__init__(f"Mermaid diagram of {counted(len(tables), 'table')}", lambda width: lines)

    def action_export(self) -> None:
        self.ask(Question("Save as", "schema.mmd", self._named))

    def _named(self, name: str) -> None:
        workspace = self.session.workspace
        folder = workspace.root if workspace else self.session.start.resolve()
        path = folder / os.path.expanduser(name.strip())
        if os.path.isfile(path):
            text = f"{short_path(path)} exists, and its text would be lost."
            self.ui.open(Confirm("Replace the file?", text, partial(self._save, path)))
        else:
            self._save(path)

    def _save(self, path: Path) -> None:
        try:
            path.write_text(self._text, encoding="utf-8")
        except OSError as error:
            raise UserError(f"Cannot write {path}", f"{error.strerror}.") from error
        self.session.summary.append(f"Saved a diagram as {path}.")
        self.ui.say(f"Saved the diagram as {short_path(path)}.")
        self.close()
