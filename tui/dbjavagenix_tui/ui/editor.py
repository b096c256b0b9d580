"""Hands a text to the user's own editor."""

import os
import shlex
import subprocess
import tempfile
from contextlib import nullcontext
from pathlib import Path

from textual.app import App

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import decode

_WINDOWS = os.name == "nt"
_FIX = "Set EDITOR to a command that waits until the file is closed, such as vim or code --wait."


def edit_text(app: App[None], name: str, text: str) -> str:
    """Edits a temporary file, so that the project changes only when the Plan is written."""
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    editor = editor or ("notepad" if _WINDOWS else "vi")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, name)
        file.write_bytes(text.encode())
        # Textual takes the terminal back only if no exception leaves this block.
        with nullcontext() if app.is_headless else app.suspend():
            problem = _run(editor, file)
        if problem:
            raise UserError(f"The editor {editor} failed", problem, _FIX)
        return decode(file.read_bytes(), name)


def _run(editor: str, file: Path) -> str:
    try:
        code = subprocess.call([*shlex.split(editor, posix=not _WINDOWS), str(file)])
    except (OSError, ValueError) as error:
        return f"{error}."
    if not file.is_file():
        return "it removed the file."
    return f"it ended with code {code}, so its text was not taken." if code else ""
