"""The journal of a write, which shows whether it has finished and how to undo it.

A later run acts only on a journal that is sealed, and so was written in this copy of the project.
"""

import hashlib
import os
from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import islice
from pathlib import Path

import msgspec
from msgspec import Struct

from dbjavagenix_tui.changes.storage.busy import patiently
from dbjavagenix_tui.changes.storage.disk import STORE, Disk, check_path
from dbjavagenix_tui.changes.storage.repository import is_tracked
from dbjavagenix_tui.changes.storage.seal import is_sealed
from dbjavagenix_tui.changes.storage.spool import Spooled
from dbjavagenix_tui.errors import Kind, UserError

LOCAL = f"{STORE}/local"
UNDO = f"{LOCAL}/last-write"
OPEN = f"{LOCAL}/open"
JOURNAL = "journal.json"
_STEPS_AT_ONCE = 1000

Progress = Callable[[int, int], None]


class Purpose(StrEnum):
    WRITE = "write"
    """Becomes what `undo` takes back."""
    UNDO = "undo"
    """Uses up what `undo` takes back."""
    CREATE = "creation"
    """Leaves `undo` alone."""


class Operation(Struct, frozen=True):
    """One file's bytes before and after. None stands for no file."""

    path: str
    before: bytes | None
    after: bytes | Spooled | None
    mode_of: str | None = None
    """The file whose permissions it gets, if not its own."""


class Step(Struct, frozen=True, array_like=True):
    """An Operation in the journal, with digests for bytes."""

    path: str
    before: str | None
    after: str | None


class Journal(Struct, frozen=True):
    purpose: Purpose
    steps: list[Step]
    new_folders: list[str]
    old_folders: list[str]
    """To be removed after the commit, if they are empty."""
    merge: str = ""
    """The id of the git merge that the write has resolved."""


def digest(data: bytes | Spooled | None) -> str | None:
    return None if data is None else hashlib.sha1(bytes(data), usedforsecurity=False).hexdigest()


def old_copy(folder: str, index: int) -> str:
    return f"{folder}/{index}.old"


def read_journal(disk: Disk, folder: str) -> Journal | None:
    data = disk.read(f"{folder}/{JOURNAL}")
    if data is None:
        return None
    try:
        journal = msgspec.json.decode(data, type=Journal)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(
            f"Cannot read {folder}/{JOURNAL}",
            f"{error}.",
            "Delete that folder, and compare the project with git.",
        ) from error
    for path in (
        *(step.path for step in journal.steps),
        *journal.new_folders,
        *journal.old_folders,
    ):
        check_path(path, allow_store=True)
    return journal


def replace_journal(root: str, folder: str, journal: Journal) -> None:
    path = f"{root}/{folder}/{JOURNAL}"
    Path(f"{path}.new").write_bytes(msgspec.json.encode(journal))
    patiently(os.replace, f"{path}.new", path)


def has_journal(root: Path, folder: str) -> bool:
    """Whether the folder holds a journal that this copy of the project may act on."""
    if not os.path.exists(f"{root}/{folder}/{JOURNAL}"):
        return False
    # An undo is asked for, so it also serves a copied project.
    return is_sealed(f"{root}/{folder}") or (folder == UNDO and not is_tracked(root, folder))


def is_interrupted(root: Path) -> bool:
    return any(os.path.exists(root / LOCAL / name) for name in ("open", *Purpose))


def refuse_unfinished(root: Path) -> None:
    refuse_foreign(root)
    if has_journal(root, OPEN):
        raise UserError(
            "The project is half written",
            "another run is writing to it, or was stopped while it did.",
            "Try again. If it stays so, `dbjavagenix-tui undo` rolls that write back.",
            Kind.ATTENTION,
        )


def refuse_foreign(root: Path) -> None:
    for folder in (OPEN, *(f"{LOCAL}/{purpose}" for purpose in Purpose)):
        # In this order, since another run may rename the folder between the two looks.
        if not is_sealed(f"{root}/{folder}") and os.path.exists(f"{root}/{folder}/{JOURNAL}"):
            raise UserError(
                f"Cannot use {folder}",
                "it records a write that was not made in this copy of the project.",
                f"Delete that folder, keep {LOCAL} out of git, and run `check`.",
                Kind.ATTENTION,
            )


def encoded(journal: Journal, steps: Iterator[Step]) -> Iterator[bytes]:
    """The journal's JSON with these steps, in pieces, since a large write has many steps."""
    head, opening, tail = msgspec.json.encode(journal).partition(b'"steps":[')
    yield head + opening
    comma = b""
    while some := list(islice(steps, _STEPS_AT_ONCE)):
        yield comma + msgspec.json.encode(some)[1:-1]
        comma = b","
    yield tail
