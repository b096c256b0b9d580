"""Lets a formatter rewrite the files of the last write, which can then still be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from msgspec import structs

from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.journal import (
    UNDO,
    Journal,
    digest,
    read_journal,
    replace_journal,
)
from dbjavagenix_tui.changes.storage.lock import locked
from dbjavagenix_tui.changes.storage.sources import source_bytes, source_paths


@dataclass
class Reformatted:
    written: tuple[str, ...] = ()
    """Files of the last write."""
    others: tuple[str, ...] = ()


@contextmanager
def reformatting(root: Path) -> Iterator[Reformatted]:
    """Run the formatter inside this. The result is filled in on exit, even after an error."""
    journal, before, changed = read_journal(Disk(root), UNDO), _digests(root), Reformatted()
    try:
        yield changed
    finally:
        after = _digests(root)
        paths = sorted(path for path in before if after.get(path) != before[path])
        written = {step.path for step in journal.steps} if journal else set()
        changed.written = tuple(path for path in paths if path in written)
        changed.others = tuple(path for path in paths if path not in written)
        if journal and changed.written:
            _amend(root, journal, before, after)


def _amend(root: Path, journal: Journal, before: dict[str, str], after: dict[str, str]) -> None:
    """A file that was edited before the formatter ran still stops an undo."""
    steps = [
        structs.replace(step, after=after[step.path])
        if step.path in after and before.get(step.path) == step.after and step.after
        else step
        for step in journal.steps
    ]
    with locked(root):
        if read_journal(Disk(root), UNDO) == journal:
            replace_journal(str(root), UNDO, structs.replace(journal, steps=steps))


def _digests(root: Path) -> dict[str, str]:
    files = ((path, source_bytes(root, path)) for path in source_paths(root))
    return {path: digest(data) or "" for path, data in files if data is not None}
