"""Changing many files as one: a journal that can be rolled back until it is committed.

All of it happens in one folder under `.dbjavagenix/local`, whose name is the state:

1. `open/` gets a copy of each file that will be replaced, its new text, and then the journal.
   The project is untouched until the journal is there.
2. The project's files change; removed ones move into `open/`. A failure, or the next run after a
   kill, rolls all that back.
3. The folder is renamed after its Purpose. That is the commit: only tidying is left.
"""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from dbjavagenix_tui.changes.storage.busy import explained, patiently, remove_tree
from dbjavagenix_tui.changes.storage.disk import BINARY, Disk
from dbjavagenix_tui.changes.storage.journal import (
    JOURNAL,
    LOCAL,
    OPEN,
    UNDO,
    Journal,
    Operation,
    Progress,
    Purpose,
    Step,
    digest,
    encoded,
    old_copy,
    read_journal,
    refuse_foreign,
)
from dbjavagenix_tui.changes.storage.seal import seal
from dbjavagenix_tui.errors import UserError

_CREATE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | BINARY


def transact(
    disk: Disk,
    purpose: Purpose,
    operations: Sequence[Operation],
    old_folders: Sequence[str] = (),
    progress: Progress | None = None,
    merge: str = "",
) -> None:
    """Applies all the operations, in order, or none. The caller holds the lock.

    A WRITE gives its new texts in UTF-8, and each is stored in its file's own encoding.
    """
    root = disk.root
    if purpose is Purpose.WRITE:
        operations = [_as_stored(disk, operation) for operation in operations]
    journal = Journal(purpose, [], _new_folders(disk, operations), [*old_folders], merge)
    path = OPEN
    try:
        os.mkdir(f"{root}/{OPEN}")
        seal(f"{root}/{OPEN}")
        for index, operation in enumerate(operations):
            path = operation.path
            _stage(root, index, operation)
        path = f"{OPEN}/{JOURNAL}"
        steps = (Step(each.path, digest(each.before), digest(each.after)) for each in operations)
        _create(f"{root}/{path}.new", encoded(journal, steps))
        patiently(os.replace, f"{root}/{path}.new", f"{root}/{path}")
        for path in journal.new_folders:
            os.mkdir(f"{root}/{path}")
        for index, operation in enumerate(operations):
            path = operation.path
            _apply(root, index, operation)
            if progress:
                progress(index + 1, len(operations))
        path = OPEN
        patiently(os.replace, f"{root}/{OPEN}", f"{root}/{LOCAL}/{purpose}")
    except BaseException as error:
        _roll_back_whole(root)
        if isinstance(error, OSError):
            raise cannot_write(path, error) from error
        raise
    # The change is whole by now; if tidying fails, the next run does it.
    with suppress(OSError):
        _finish(root, purpose, journal)


def recover_interrupted(root: str) -> str | None:
    """Finishes or rolls back what an earlier run left, and says which. Needs the lock."""
    refuse_foreign(Path(root))
    for purpose in Purpose:
        if os.path.exists(f"{root}/{LOCAL}/{purpose}"):
            _finish(root, purpose, read_journal(Disk(Path(root)), f"{LOCAL}/{purpose}"))
            return f"An interrupted {purpose} was finished."
    return _roll_back_whole(root) if os.path.exists(f"{root}/{OPEN}") else None


def cannot_write(path: str, error: OSError) -> UserError:
    cause, fix = explained(error) or (
        f"{error.strerror or error}.",
        "Check the folder's permissions and free space, and try again.",
    )
    return UserError(f"Cannot write {path}", cause, f"Nothing was changed. {fix}")


def remove_empty(root: str, folders: Sequence[str]) -> None:
    disk = Disk(Path(root))
    for folder in sorted(folders, reverse=True):
        with suppress(OSError, UserError):
            disk.exists(folder)  # Refuses a link that leads out of the project.
            os.rmdir(f"{root}/{folder}")


def _as_stored(disk: Disk, operation: Operation) -> Operation:
    given = bytes(operation.after or b"")
    if (data := disk.charsets.from_utf_8(operation.path, given)) is given:
        return operation
    return msgspec.structs.replace(operation, after=data)


def _new_folders(disk: Disk, operations: Sequence[Operation]) -> list[str]:
    folders = set()
    for folder in {op.path.rpartition("/")[0] for op in operations if op.after is not None}:
        while folder and not os.path.isdir(f"{disk.root}/{folder}"):
            folders.add(folder)
            folder = folder.rpartition("/")[0]
    return sorted(folders)


def _stage(root: str, index: int, operation: Operation) -> None:
    if operation.after is None:
        return
    if operation.before is not None:
        patiently(shutil.copy2, f"{root}/{operation.path}", f"{root}/{old_copy(OPEN, index)}")
    staged = f"{root}/{OPEN}/{index}.new"
    _create(staged, [bytes(operation.after)])
    if operation.mode_of or operation.before is not None:
        shutil.copymode(f"{root}/{operation.mode_of or operation.path}", staged)


def _apply(root: str, index: int, operation: Operation) -> None:
    target = f"{root}/{operation.path}"
    if operation.after is None:
        patiently(os.replace, target, f"{root}/{old_copy(OPEN, index)}")
    else:
        patiently(os.replace, f"{root}/{OPEN}/{index}.new", target)


def _create(path: str, pieces: Iterable[bytes]) -> None:
    descriptor = os.open(path, _CREATE, 0o666)
    try:
        for data in pieces:
            while data:
                data = data[os.write(descriptor, data) :]
    finally:
        os.close(descriptor)


def _roll_back_whole(root: str) -> str:
    """Ctrl+C does not stop it: the user who presses it again wants the old files all the more."""
    while True:
        with suppress(KeyboardInterrupt):
            return _roll_back(root)


def _roll_back(root: str) -> str:
    """Can be stopped and run again. A file that was edited in the meantime stays."""
    disk = Disk(Path(root))
    journal = read_journal(disk, OPEN)
    edited = []
    try:
        if journal:
            for index, step in reversed(list(_started_steps(disk, journal))):
                if not _restore(disk, index, step):
                    edited.append(step.path)
            remove_empty(root, journal.new_folders)
            patiently(os.unlink, f"{root}/{OPEN}/{JOURNAL}")
    except OSError as error:
        known = explained(error)
        path = error.filename2 or error.filename
        raise UserError(
            "Cannot roll back an unfinished write",
            f"{path}: {known[0]}" if known else f"{error.strerror}: {error.filename}.",
            "Put that right and run again: the next run rolls it back.",
        ) from error
    with suppress(OSError):
        remove_tree(f"{root}/{OPEN}")
    message = f"An interrupted {journal.purpose if journal else 'write'} was rolled back."
    if edited:
        message += f" Edited since, and left as they are: {', '.join(sorted(edited))}."
    return message


def _started_steps(disk: Disk, journal: Journal) -> Iterator[tuple[int, Step]]:
    """Stops at the first removal without an old copy, or the first text that is still staged."""
    for index, step in enumerate(journal.steps):
        if step.after is None and not disk.exists(old_copy(OPEN, index)):
            return
        if disk.exists(f"{OPEN}/{index}.new"):
            return
        yield index, step


def _restore(disk: Disk, index: int, step: Step) -> bool:
    """False if the file holds something that the journal did not put there."""
    data = disk.read(step.path)
    if digest(data) == step.before:
        return True
    if digest(data) != step.after:
        return False
    target = f"{disk.root}/{step.path}"
    if step.before is None:
        patiently(os.unlink, target)
    else:
        os.makedirs(os.path.dirname(target), exist_ok=True)
        patiently(os.replace, f"{disk.root}/{old_copy(OPEN, index)}", target)
    return True


def _finish(root: str, purpose: Purpose, journal: Journal | None) -> None:
    if journal:
        remove_empty(root, journal.old_folders)
    if purpose is not Purpose.CREATE and os.path.exists(f"{root}/{UNDO}"):
        remove_tree(f"{root}/{UNDO}")
    if purpose is Purpose.WRITE:
        patiently(os.replace, f"{root}/{LOCAL}/{purpose}", f"{root}/{UNDO}")
    else:
        # The journal goes first, so that a kill never leaves it without its seal.
        Path(root, LOCAL, purpose, JOURNAL).unlink(missing_ok=True)
        remove_tree(f"{root}/{LOCAL}/{purpose}")
