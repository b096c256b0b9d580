"""Only a command that writes recovers, and only from a journal of this copy of the project."""

import json
import os
import shutil
import subprocess

import pytest

import dbjavagenix_tui
from dbjavagenix_tui.changes.storage.journal import digest
from dbjavagenix_tui.changes.write import write
from tests.shop import JAVA, Shop

LOCAL = ".dbjavagenix/local"
MINE = f"{JAVA}/Mine.java"
TEXT = "package com.example.shop;\n\nclass Mine {}\n"
READERS = (["check"], ["doctor"], ["generate", "--dry-run"], ["inspect"])
WRITERS = (["generate"], ["doctor", "--fix"], ["undo"])


def everything(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def git(shop, *arguments):
    identity = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
    subprocess.run(["git", *identity, *arguments], cwd=shop.root, check=True, capture_output=True)


def plant(shop, folder, folders):
    """A journal by which the hand-written file and these folders were made by a write."""
    shop.write(MINE, TEXT)
    steps = [[MINE, None, digest(TEXT.encode()), None]]
    journal = {"purpose": "write", "steps": steps, "new_folders": folders, "old_folders": folders}
    shop.write(f"{LOCAL}/{folder}/journal.json", json.dumps(journal))


def kill_a_write(shop):
    project = dbjavagenix_tui.open_project(shop.root)
    plan = dbjavagenix_tui.make_plan(project, dbjavagenix_tui.read_schema(project), "product")
    if (child := os.fork()) == 0:
        write(plan._draft.plan, lambda done, _: done >= 3 and os._exit(0))
        os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
    return project


@pytest.fixture
def written(shop):
    shop.run("generate", "--tables", "orders")
    return shop


@pytest.mark.parametrize("folder", ["open", "write", "undo", "creation"])
def test_a_journal_that_came_with_the_project_is_never_acted_on(written, tmp_path, folder):
    (tmp_path / "outside/empty").mkdir(parents=True)
    (written.root / "link").symlink_to(tmp_path / "outside")
    plant(written, folder, ["link/empty"])
    before = everything(tmp_path)
    for command in (["check"], *WRITERS):
        said = written.run(*command, expect=1).stderr
        assert f"Cannot use {LOCAL}/{folder}: it records a write that was not made in" in said
    assert everything(tmp_path) == before
    shutil.rmtree(written.root / LOCAL / folder)
    written.run("check")


def test_commands_that_only_read_leave_a_killed_write_as_it_is(written):
    whole = written.snapshot()
    project = kill_a_write(written)
    before = everything(written.root)
    for command in READERS:
        said = written.run(*command, expect=1).stderr
        assert "half written" in said
        assert "`dbjavagenix-tui undo`" in said
    with pytest.raises(dbjavagenix_tui.UserError, match="half written"):
        dbjavagenix_tui.read_schema(project)
    assert everything(written.root) == before
    assert "rolled back" in written.run("generate").stderr
    assert written.snapshot() == whole


def test_a_killed_write_is_recovered_after_a_move_and_not_in_a_copy(written, tmp_path):
    kill_a_write(written)
    copy = Shop(shutil.copytree(written.root, tmp_path / "copy"))
    assert "not made in this copy" in copy.run("undo", expect=1).stderr
    moved = Shop(written.root.rename(tmp_path / "moved"))
    assert "rolled back" in moved.run("undo").stderr


def test_recovery_removes_no_folder_through_a_link(written, tmp_path):
    kill_a_write(written)
    (tmp_path / "outside/empty").mkdir(parents=True)
    (written.root / "link").symlink_to(tmp_path / "outside")
    written.replace(f"{LOCAL}/open/journal.json", '"new_folders":[', '"new_folders":["link/empty"')
    written.run("undo")
    assert (tmp_path / "outside/empty").is_dir()


@pytest.mark.parametrize("name", ["", "/open", "/write", "/last-write", "/lock", "/.gitignore"])
def test_a_link_among_the_local_files_is_refused(shop, name):
    shop.write(MINE, TEXT)
    link = shop.root / f"{LOCAL}{name}"
    link.parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(shop.root / (MINE if name in ("/lock", "/.gitignore") else JAVA))
    before = everything(shop.root)
    assert "symbolic link" in shop.run("generate", "--tables", "orders", expect=2).stderr
    assert everything(shop.root) == before


def test_a_committed_record_of_a_write_is_not_undone_in_a_clone(written, tmp_path):
    git(written, "init")
    git(written, "add", "--force", ".")
    git(written, "commit", "-m", "All of it")
    git(written, "clone", ".", str(tmp_path / "clone"))
    clone = Shop(tmp_path / "clone")
    before = clone.snapshot()
    assert "Nothing to undo" in clone.run("undo", expect=2).stderr
    assert clone.snapshot() == before
    written.run("undo")


def test_the_last_write_of_an_earlier_release_can_be_undone(written):
    (written.root / LOCAL / "last-write/seal").unlink(missing_ok=True)
    git(written, "init")
    written.run("undo")
    assert not (written.root / JAVA / "entity").exists()


def test_a_journal_that_is_written_in_pieces_can_be_undone(shop, monkeypatch):
    monkeypatch.setattr("dbjavagenix_tui.changes.storage.journal._STEPS_AT_ONCE", 7)
    before = shop.snapshot()
    shop.run("generate", "--tables", "orders")
    shop.run("undo")
    assert shop.snapshot() == before
