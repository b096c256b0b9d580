"""One run at a time changes a project."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from dbjavagenix_tui.changes.storage.busy import explained
from dbjavagenix_tui.changes.storage.disk import STORE, Disk
from dbjavagenix_tui.changes.storage.journal import LOCAL
from dbjavagenix_tui.changes.storage.transaction import (
    cannot_write,
    recover_interrupted,
    remove_empty,
)
from dbjavagenix_tui.errors import Kind, UserError

_WAIT_SECONDS = 30
_IGNORE = ".gitignore"
_LOCK = "lock"
_T = TypeVar("_T")


@contextmanager
def locked(root: Path) -> Iterator[str | None]:
    """Holds the project's lock. Yields what became of an interrupted run, if there was one."""
    # Imported here: a run with nothing to write never needs it.
    from filelock import FileLock, Timeout

    disk = Disk(root)
    disk.exists(f"{LOCAL}/{_LOCK}")  # Refuses a link that leads out of the project.
    local = Path(disk.root, LOCAL)
    try:
        _refuse_links(local)
        lock = FileLock(local / _LOCK, timeout=_WAIT_SECONDS)
        with _acquired(lock.acquire, local):
            try:
                if not disk.read(f"{LOCAL}/{_IGNORE}"):
                    (local / _IGNORE).write_text("*\n", encoding="utf-8")
                yield recover_interrupted(disk.root)
            finally:
                _clear_if_unused(local)
    except Timeout as error:
        raise UserError(
            "Nothing was written",
            f"another run has been writing to this project for over {_WAIT_SECONDS} seconds.",
            "Try again when it is done.",
            Kind.ATTENTION,
        ) from error
    except OSError as error:
        where = error.filename if explained(error) else f"in {root}"
        raise cannot_write(where, error) from error
    finally:
        remove_empty(disk.root, [STORE, LOCAL])


def _acquired(acquire: Callable[[], _T], local: Path, tries: int = 5) -> _T:
    """A run that leaves no trace removes the folder while the next one waits there."""
    try:
        local.mkdir(parents=True, exist_ok=True)
        return acquire()
    except FileNotFoundError:
        if tries == 1:
            raise
        return _acquired(acquire, local, tries - 1)


def _refuse_links(local: Path) -> None:
    """Files in this folder are overwritten and removed without asking, so none may be a link."""
    for path in (local, *local.glob("*")):
        if path.is_symlink():
            name = path.relative_to(local.parents[1]).as_posix()
            raise UserError(f"Cannot use {name}", "it is a symbolic link.", "Delete it.")


def _clear_if_unused(local: Path) -> None:
    """So that a failed or undone first write leaves no trace."""
    with suppress(OSError):
        names = os.listdir(local)
        if set(names) <= {_IGNORE, _LOCK}:
            for name in sorted(names):
                (local / name).unlink()
