"""Files that another program has open, which Windows lets no one replace, move or remove.

A virus scanner or an IDE opens each new file for a moment, and another run its folders, so an
operation is tried again.
"""

import os
import shutil
import stat
from collections.abc import Callable
from time import sleep
from typing import TypeVar

from dbjavagenix_tui import windows

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)

T = TypeVar("T")


def patiently(operation: Callable[..., T], *paths: str) -> T:
    for pause in _PAUSES if windows.IS_WINDOWS else ():
        try:
            return operation(*paths)
        except PermissionError:
            sleep(pause)
    return operation(*paths)


def remove_tree(folder: str) -> None:
    patiently(_remove_tree, folder)


def _remove_tree(folder: str) -> None:
    try:
        shutil.rmtree(folder)
    except PermissionError:
        if not windows.IS_WINDOWS:
            raise
        # Windows removes no read-only file, and the copy of one is read-only too.
        for entry in list(os.scandir(folder)):
            os.chmod(entry, stat.S_IWRITE)
        shutil.rmtree(folder)


def explained(error: OSError) -> tuple[str, str] | None:
    """The cause and the fix, where Windows's own words for an error would mislead."""
    if not windows.IS_WINDOWS:
        return None
    paths = [str(path) for path in (error.filename, error.filename2) if path]
    if isinstance(error, FileNotFoundError) and any(map(_is_too_long, paths)):
        fix = "Move the project to a shorter path, or switch on long paths in Windows."
        return "its full path is too long for Windows.", fix
    if not isinstance(error, PermissionError) or not paths:
        return None
    if os.path.isfile(paths[-1]) and not os.access(paths[-1], os.W_OK):
        return "it is read-only.", "Make it writable, and try again."
    if os.path.isdir(paths[0]) and error.filename2:
        return (
            "another program has it, or a file in it, open.",
            "Close that program, and try again.",
        )
    if any(map(os.path.isfile, paths)):
        # Windows gives one error for both.
        cause = "another program has it open, or you have no right to it."
        return cause, "Close it there, and try again."
    return None


def _is_too_long(path: str) -> bool:
    # A folder must leave room for a name of 8.3 letters.
    return len(path) >= windows.MAX_PATH - 12
