"""Writing while another program has a file open."""

import _winapi
import os
from contextlib import ExitStack
from unittest.mock import patch

import pytest

from dbjavagenix_tui.changes.storage import busy, transaction
from dbjavagenix_tui.changes.storage.journal import LOCAL
from dbjavagenix_tui.changes.write import undo, write
from dbjavagenix_tui.errors import UserError
from tests.changes.project import DAO, ENTITY, PAGES, Project
from tests.changes.samples import BOOK

SHARE_READ = 1
ALSO_FOLDERS = 0x02000000
HELD = [DAO, "src/Shelf.java", f"{LOCAL}/open"]


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    project.generate(book=BOOK, shelf=BOOK)
    return project


@pytest.fixture
def other(monkeypatch):
    """The other program's open files. No time passes while the write waits for it."""
    monkeypatch.setattr(busy, "sleep", lambda seconds: None)
    with ExitStack() as files:
        yield files


def _write_with_open(project, other, path, sharing=SHARE_READ):
    """The file or folder is opened once the write has changed its first file."""
    apply = transaction._apply

    def opens(root, index, operation):
        apply(root, index, operation)
        if index == 0:
            name, how = str(project.root / path), _winapi.OPEN_EXISTING
            handle = _winapi.CreateFile(
                name, _winapi.GENERIC_READ, sharing, 0, how, ALSO_FOLDERS, 0
            )
            other.callback(_winapi.CloseHandle, handle)

    with patch.object(transaction, "_apply", opens):
        return write(project.plan(book=PAGES))


@pytest.mark.parametrize("path", [*HELD, f"{LOCAL}/last-write/seal"])
def test_a_file_that_is_soon_closed_is_waited_for(project, other, monkeypatch, path):
    before, waits = project.state(), []
    monkeypatch.setattr(busy, "sleep", lambda seconds: waits.append(other.close()))
    assert _write_with_open(project, other, path).updated == (ENTITY, DAO)
    assert waits
    undo(project.root)
    assert project.state() == before


@pytest.mark.parametrize("path", HELD)
def test_a_file_that_stays_open_is_named_and_nothing_changes(project, other, path):
    before = project.state()
    with pytest.raises(UserError, match=f"Cannot write {path}: another program has"):
        _write_with_open(project, other, path)
    assert project.state() == before
    other.close()
    assert project.generate(book=PAGES).updated == (ENTITY, DAO)


def test_a_file_that_no_one_else_may_read_is_named_and_the_write_rolls_back(project, other):
    before = project.state()
    with pytest.raises(UserError, match=f"Cannot write {DAO}: another program has it open"):
        _write_with_open(project, other, DAO, sharing=0)
    with pytest.raises(UserError, match=f"Cannot read {DAO}: another program has it open"):
        project.plan(book=PAGES)
    other.close()
    assert project.state() == before


def test_the_copy_of_a_read_only_file_blocks_no_later_write(project, other):
    os.chmod(project.root / "src/Shelf.java", 0o444)
    project.generate(book=BOOK)
    project.generate(book=PAGES)
    assert sorted(os.listdir(project.root / LOCAL)) in (
        [".gitignore", "last-write"],
        [".gitignore", "last-write", "lock"],
    )
    assert undo(project.root).updated == (ENTITY, DAO)
