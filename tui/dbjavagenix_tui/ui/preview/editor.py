"""Hands a text to the user's own editor."""

import os
import shutil
import subprocess
import tempfile
from contextlib import nullcontext
from pathlib import Path

from textual.app import App

from dbjavagenix_tui import windows
from dbjavagenix_tui.charsets import decode
from dbjavagenix_tui.errors import UserError

_FIX = "Set EDITOR to a command that waits until the file is closed, such as vim or code --wait."


def edit_text(app: App[None], name: str, text: str) -> str:
    """Edits a temporary file, so that the project changes only when the Plan is written."""
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    editor = editor or ("notepad" if windows.IS_WINDOWS else "vi")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file = Path(folder, name)
        file.write_bytes(text.encode())
        # Textual takes the terminal back only if no exception leaves this block.
        with nullcontext() if app.is_headless else app.suspend():
            problem = _run(editor, file)
        if problem:
            raise UserError(f"The editor {editor} failed", problem, _FIX)
        return decode(file.read_bytes(), name)


def _command(editor: str, file: Path) -> list[str] | str:
    """The editor is a program's path as it stands, or a command line."""
    program, *flags = [editor] if os.path.isfile(editor) else windows.split_command(editor)
    # Windows finds only an .exe by itself, and `code` is code.cmd.
    words = [shutil.which(program) or program, *flags]
    if windows.IS_WINDOWS:
        # A .cmd file would take an & outside quotes for the end of the command.
        return f'{subprocess.list2cmdline(words)} "{file}"'
    return [*words, str(file)]


def _run(editor: str, file: Path) -> str:
    try:
        code = subprocess.call(_command(editor, file))
    except (OSError, ValueError) as error:
        return f"{error}."
    if not file.is_file():
        return "it removed the file."
    return f"it ended with code {code}, so its text was not taken." if code else ""
