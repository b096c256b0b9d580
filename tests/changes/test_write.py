"""Stale plans, undo, creating files, and runs that meet."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from dbjavagenix_tui import windows
from dbjavagenix_tui.changes import write as writing
from dbjavagenix_tui.changes.model import Edit, Output, Written
from dbjavagenix_tui.changes.plan import make_plan
from dbjavagenix_tui.changes.storage.bases import bases_path, bases_text
from dbjavagenix_tui.changes.storage.store import MANIFEST
from dbjavagenix_tui.changes.write import can_undo, create_files, recover, undo, write
from dbjavagenix_tui.errors import Kind, UserError
from tests.bases import stored_bases
from tests.changes.project import DAO, ENTITY, METHOD, PAGES
from tests.changes.samples import BOOK


def test_a_write_with_nothing_to_do_touches_nothing_and_keeps_the_undo(project):
    def times():
        return {path: path.stat().st_mtime_ns for path in project.root.rglob("*")}

    before = times()
    assert project.generate(book=BOOK) == Written()
    assert recover(project.root) is None
    assert times() == before
    assert can_undo(project.root)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (ENTITY, "edited"),
        (ENTITY, None),
        ("src/Shelf.java", "appeared"),
        (bases_path("book"), bases_text({DAO: "pulled"})),
        (MANIFEST, None),
        ("pom.xml", "edited"),
    ],
)
def test_a_change_since_the_preview_stops_the_write(project, path, text):
    project.put("pom.xml", "a")
    plan = project.plan(book=PAGES, shelf=BOOK, edits=[Edit("pom.xml", "build", "a", "b")])
    if text:
        project.put(path, text)
    else:
        (project.root / path).unlink()
    before = project.state(local=True)
    with pytest.raises(UserError, match=f"{path} has changed since") as raised:
        write(plan)
    assert raised.value.kind is Kind.ATTENTION
    assert project.state(local=True) == before


def test_progress_counts_files_and_can_cancel(empty):
    def cancel(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write(empty.plan(book=BOOK), cancel)
    assert empty.state(local=True) == {}
    calls = []
    write(empty.plan(book=BOOK), lambda *call: calls.append(call))
    assert calls == [(1, 3), (2, 3), (3, 3)]


def test_a_linked_file_is_not_replaced(project):
    (project.root / ENTITY).rename(project.root / "real")
    (project.root / ENTITY).symlink_to("../real")
    with pytest.raises(UserError, match="symbolic link"):
        project.generate(book=PAGES)


def test_two_runs_at_once_do_not_mix(project):
    first, second = project.plan(book=PAGES), project.plan(book=BOOK, shelf=BOOK)
    has_begun, go_on = threading.Event(), threading.Event()

    def pause(done, total):
        has_begun.set()
        assert go_on.wait(30)

    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(write, first, pause)]
        assert has_begun.wait(30)
        try:
            with pytest.raises(UserError, match="half written"):
                project.plan(book=PAGES)
            runs += pool.submit(write, second), pool.submit(recover, project.root)
        finally:
            go_on.set()
    assert runs[0].result().updated == (ENTITY, DAO)
    assert runs[1].exception().kind is Kind.ATTENTION
    assert runs[2].result() is None
    assert project.generate(book=PAGES) == Written()


def test_a_folder_that_another_run_has_open_on_windows_is_waited_for(project, monkeypatch):
    plan, scandir, refusals = project.plan(book=PAGES), os.scandir, [PermissionError(13, "busy")]

    def busy_at_first(folder):
        if str(folder).endswith(".dbjavagenix") and refusals:
            raise refusals.pop()
        return scandir(folder)

    monkeypatch.setattr(windows, "IS_WINDOWS", True)
    monkeypatch.setattr(os, "scandir", busy_at_first)
    assert write(plan).updated == (ENTITY, DAO)
    assert not refusals


def test_a_second_ctrl_c_does_not_stop_the_rollback(project, monkeypatch):
    before, replace, calls = project.state(), os.replace, count(1)

    def interrupted(source, target):
        if next(calls) % 2:
            raise KeyboardInterrupt
        replace(source, target)

    def press(done, total):
        if done == total:
            monkeypatch.setattr(os, "replace", interrupted)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write(project.plan(book=PAGES, shelf=BOOK), press)
    assert next(calls) > 4
    assert project.state() == before
    assert recover(project.root) is None


class TestUndo:
    def test_the_second_of_two_at_once_has_nothing_to_undo(self, empty, monkeypatch):
        empty.generate(book=BOOK)
        waiting, runs = threading.Event(), []
        transact, sleep = writing.transact, time.sleep

        def first(*arguments):
            runs.append(pool.submit(undo, empty.root))
            assert waiting.wait(30)
            transact(*arguments)

        monkeypatch.setattr(writing, "transact", first)
        monkeypatch.setattr(time, "sleep", lambda seconds: (waiting.set(), sleep(seconds)))
        with ThreadPoolExecutor() as pool:
            assert undo(empty.root).removed
        assert runs[0].exception().title == "Nothing to undo"
        assert empty.state(local=True) == {}

    def test_a_first_write_leaves_no_trace(self, empty):
        empty.put("pom.xml", "\ufeffa\r\n")
        (empty.root / "src").mkdir()
        before = empty.state(local=True)
        edits = [Edit("pom.xml", "build", "a\n", "b\n"), Edit("recipe.toml", "recipe", None, "r")]
        empty.generate(book=BOOK, edits=edits)
        undone = undo(empty.root)
        assert (undone.updated, len(undone.removed)) == (("pom.xml",), 4)
        assert empty.state(local=True) == before

    @pytest.mark.parametrize(
        "run", [{"book": PAGES}, {"book": PAGES, "names": {"book": "BOOK"}}, {"book": BOOK}]
    )
    def test_it_restores_every_byte_once(self, project, run):
        project.generate(book=BOOK, shelf=BOOK)
        project.edit(ENTITY, *METHOD)
        (project.root / "src/Shelf.java").chmod(0o700)
        before = project.state()
        project.generate(**run)
        undo(project.root)
        assert project.state() == before
        assert not can_undo(project.root)
        with pytest.raises(UserError, match="Nothing to undo"):
            undo(project.root)

    @pytest.mark.parametrize("cancelled", [False, True])
    def test_a_file_whose_name_alone_changes_its_letter_case_is_kept(self, empty, cancelled):
        def plan(path):
            return make_plan(empty.root, [Output(path, "book", "xml", "xml", "a\n")], (), {}, "1")

        def cancel(done, total):
            raise KeyboardInterrupt

        write(plan("src/book.txt"))
        before = empty.state()
        if cancelled:
            with pytest.raises(KeyboardInterrupt):
                write(plan("src/Book.txt"), cancel)
        else:
            write(plan("src/Book.txt"))
            assert empty.state().keys() - before.keys() == {"src/Book.txt"}
            assert [*dict(stored_bases(empty.root))] == ["src/Book.txt"]
            assert empty.read("src/Book.txt") == "a\n"
            undo(empty.root)
        assert empty.state() == before

    @pytest.mark.parametrize("path", [ENTITY, "src/Shelf.java", MANIFEST])
    def test_it_refuses_to_discard_an_edit(self, project, path):
        project.generate(book=PAGES, shelf=BOOK)
        project.put(path, project.read(path) + "\n")
        before = project.state(local=True)
        with pytest.raises(UserError, match=f"{path} changed after the write"):
            undo(project.root)
        assert project.state(local=True) == before

    def test_it_leaves_the_users_new_files_in_a_folder_it_made(self, project):
        project.put("src/dao/Mine.java", "mine")
        undo(project.root)
        assert set(project.state(local=True)) == {"src", "src/dao", "src/dao/Mine.java"}


class TestCreateFiles:
    def test_it_makes_the_folder_and_nothing_of_its_own(self, empty):
        create_files(empty.root / "a/b", {"c/d.txt": "é\n", "e.db": b"\0"})
        assert set(empty.state(local=True)) == {"a", "a/b", "a/b/c", "a/b/c/d.txt", "a/b/e.db"}
        assert empty.read("a/b/c/d.txt") == "é\n"

    def test_it_never_overwrites_and_leaves_undo_alone(self, project):
        before = project.state(local=True)
        with pytest.raises(UserError, match="exists already"):
            create_files(project.root, {"new": "", ENTITY: ""})
        assert project.state(local=True) == before
        create_files(project.root, {".dbjavagenix/templates/a.j2": ""})
        assert ENTITY in undo(project.root).removed

    def test_a_failure_removes_the_folder_again(self, empty):
        with pytest.raises(UserError, match="too long"):
            create_files(empty.root / "a/b", {"c": "", "d" * 300: ""})
        assert empty.state(local=True) == {}
