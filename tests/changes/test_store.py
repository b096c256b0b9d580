"""The stored files, as git and other people's machines treat them."""

import re
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dbjavagenix_tui.changes.model import Output, TableRecord
from dbjavagenix_tui.changes.needs import warnings
from dbjavagenix_tui.changes.plan import make_plan, plan_id
from dbjavagenix_tui.changes.storage.bases import BASES, bases_path, bases_text, parse_bases
from dbjavagenix_tui.changes.storage.line_ends import plain
from dbjavagenix_tui.changes.storage.store import MANIFEST, read_manifest
from dbjavagenix_tui.changes.write import has_work, write
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import has_markers
from tests.bases import put_base, recorded_bases, stored_bases
from tests.changes.git import commit, git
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
    def generate(**tables):
        project.generate(**tables)
        commit(project.root)

    git(project.root, "init", "-b", "one")
    generate(book=BOOK, shelf=BOOK)
    git(project.root, "branch", "two")
    generate(author=BOOK, book=PAGES, shelf=BOOK)
    git(project.root, "switch", "two")
    generate(book=BOOK, shelf=PAGES, tag=BOOK)
    git(project.root, "merge", "one", "-m", "merge")
    assert not has_work(project.plan(author=BOOK, book=PAGES, shelf=PAGES, tag=BOOK))
    assert b"local" not in subprocess.check_output(["git", "ls-files"], cwd=project.root)


LINES = st.sampled_from(["\n", "|", "[end]", 'file "a"', "<<<<<<< a", "=======", "\r", " ", "\0"])


@given(st.dictionaries(st.text(), st.lists(LINES | st.text()).map("".join), min_size=1))
def test_any_text_comes_back_from_a_base_file_with_either_line_end(bases):
    bases = {path: plain(plain(text)) for path, text in bases.items()}
    text = bases_text(bases)
    assert not has_markers(text)
    assert parse_bases(text) == parse_bases(plain(text.replace("\n", "\r\n"))) == bases


def test_every_table_has_a_file_name_of_its_own_on_any_system():
    tables = ["", "_shared", "shared", "book", "Book", "BOOK", "hr.book", "hr_book", "a/b", "a\\b"]
    tables += ["con", "NUL", "com1", "..", "é", "e\u0301", "书", "x" * 300, "x" * 301, "a:b", "a "]
    names = [bases_path(table).removeprefix(f"{BASES}/") for table in tables]
    assert len(set(names)) == len(tables)
    assert all(re.fullmatch(r"[a-z0-9_-]{1,53}\.txt", name) for name in names)
    assert {"con.txt", "nul.txt", "com1.txt"}.isdisjoint(names)
    assert "book.txt" in names


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-20],
        lambda text: text.replace("\n|", "\n", 3),
        lambda text: text + text,
        lambda text: "",
    ],
)
def test_a_damaged_base_file_is_named(project, damage):
    project.put(bases_path("book"), damage(project.read(bases_path("book"))))
    with pytest.raises(UserError, match=r"book\.txt: it was edited or cut short"):
        project.plan(book=BOOK)


def test_a_run_for_one_table_reads_no_other_tables_bases(project):
    project.generate(book=BOOK, shelf=BOOK)
    project.put(bases_path("shelf"), "unreadable")
    plan = project.plan(book=PAGES, shelf=BOOK, only="book")
    assert warnings(plan) == ()
    assert ENTITY in write(plan).updated


def test_the_bases_of_many_tables_are_written_whole(empty, monkeypatch):
    monkeypatch.setattr("dbjavagenix_tui.changes.operations._WORTH_SPOOLING", 0)
    empty.generate(book=BOOK, shelf=BOOK)
    empty.generate(book=PAGES, tag=BOOK)
    assert stored_bases(empty.root) == recorded_bases(empty.root)
    assert not has_work(empty.plan(book=PAGES, tag=BOOK))


def test_git_never_moves_an_edit_of_a_renamed_entity_into_the_store(empty):
    def generate(table, columns):
        output = Output(f"src/{table}.java", table, "entity", "entity", entity(columns, table))
        write(make_plan(empty.root, [output], [], {table: TableRecord(columns)}, "1"))
        commit(empty.root)

    git(empty.root, "init", "-b", "main")
    generate("Client", BOOK)
    git(empty.root, "checkout", "-b", "other")
    empty.edit("src/Client.java", *METHOD)
    commit(empty.root)
    git(empty.root, "checkout", "main")
    generate("Customer", BOOK)
    git(empty.root, "merge", "--no-edit", "-X", "find-renames=10%", "other")
    assert "void mine()" in empty.read("src/Customer.java")
    assert "void mine()" not in empty.read(bases_path("Customer"))
