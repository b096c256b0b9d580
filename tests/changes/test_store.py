"""The stored files, as git and other people's machines treat them."""

import subprocess

import pytest

from dbjavagenix_tui.changes.plan import make_plan, plan_id
from dbjavagenix_tui.changes.storage.bases import bases_path
from dbjavagenix_tui.changes.storage.store import MANIFEST, read_manifest
from dbjavagenix_tui.changes.write import has_work, write
from dbjavagenix_tui.errors import UserError
from tests.bases import put_base
from tests.changes.project import ENTITY, METHOD, PAGES
from tests.changes.samples import BOOK, edited, entity


def test_a_crlf_checkout_gives_the_same_plan_and_stays_crlf(project):
    project.edit(ENTITY, *METHOD)
    expected = plan_id(project.plan(book=PAGES))
    files = [path for path, content in project.state().items() if content]
    for path in files:
        project.put(path, project.read(path).replace("\n", "\r\n"))
    assert not has_work(project.plan(book=BOOK))
    assert plan_id(project.plan(book=PAGES)) == expected
    project.generate(book=PAGES)
    assert not [path for path in files if "\n" in project.read(path).replace("\r\n", "")]


def test_a_file_keeps_its_bom_its_mode_and_each_lines_own_end(project):
    odd = ("package shop.entity;\n", "\ufeffpackage shop.entity;\r\n")
    project.edit(ENTITY, *odd)
    (project.root / ENTITY).chmod(0o600)
    mode = (project.root / ENTITY).stat().st_mode
    assert project.generate(book=PAGES).merged == ()
    assert project.read(ENTITY) == edited(entity(PAGES), *odd)
    assert (project.root / ENTITY).stat().st_mode == mode


def test_a_file_that_is_not_utf8_is_named(project):
    (project.root / ENTITY).write_bytes("// 书".encode("gbk"))
    with pytest.raises(UserError, match=f"{ENTITY}: line 1 is not UTF-8"):
        project.plan(book=BOOK)


@pytest.mark.parametrize("path", [MANIFEST, bases_path("book")])
def test_conflict_markers_are_an_error_that_says_how_to_recover(project, path):
    project.put(path, f"<<<<<<< HEAD\r\n{project.read(path)}=======\n>>>>>>> other\n")
    with pytest.raises(UserError, match=r"(?s)git conflict markers.*dbjavagenix-tui resolve"):
        project.plan(book=BOOK)


def test_a_rule_of_equals_signs_is_no_marker(project):
    project.edit(ENTITY, "A row", "\n=======\n")
    put_base(project.root, ENTITY, project.read(ENTITY))
    assert ENTITY in project.generate(book=BOOK).updated


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (('"format": 2,', '"format": 3, "tables": 5,'), "format 3.*\nUpgrade"),
        (('"tables"', '"other"'), "missing required field"),
        ((ENTITY, "../outside"), "not a plain path"),
    ],
)
def test_a_manifest_that_cannot_be_trusted_is_refused(project, edit, message):
    project.edit(MANIFEST, *edit)
    with pytest.raises(UserError, match=message):
        read_manifest(project.root)


def test_deleting_the_manifest_loses_no_edit(project):
    project.edit(ENTITY, *METHOD)
    (project.root / MANIFEST).unlink()
    assert project.generate(book=PAGES).merged == (ENTITY,)


def test_version_and_seen_tables_are_recorded_but_are_no_reason_to_write(project):
    assert not has_work(project.plan(book=BOOK, generator="2"))
    project.generate(book=PAGES, generator="2")
    assert read_manifest(project.root).generator == "2"
    write(make_plan(project.root, [], [], {}, "2", seen=["b", "a"]))
    assert read_manifest(project.root).seen == ("a", "b")
    assert not has_work(make_plan(project.root, [], [], {}, "2", seen=["c"]))


def test_git_merges_two_peoples_runs_and_ignores_the_local_folder(project):
    def git(*arguments):
        identity = ["-c", "user.name=t", "-c", "user.email=t@example.com"]
        command = ["git", *identity, *arguments]
        return subprocess.run(command, cwd=project.root, check=True, capture_output=True).stdout

    def commit(**tables):
        project.generate(**tables)
        git("add", "-A")
        git("commit", "-m", "generate")

    git("init", "-b", "one")
    commit(book=BOOK, shelf=BOOK)
    git("branch", "two")
    commit(author=BOOK, book=PAGES, shelf=BOOK)
    git("switch", "two")
    commit(book=BOOK, shelf=PAGES, tag=BOOK)
    git("merge", "one", "-m", "merge")
    assert not has_work(project.plan(author=BOOK, book=PAGES, shelf=PAGES, tag=BOOK))
    assert b"local" not in git("ls-files")
