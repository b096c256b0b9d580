"""Statuses, choices and hold-backs, and what each leaves for the next run."""

import pytest

from dbjavagenix_tui.changes.choices import release, resolve, resolve_with_text, tick
from dbjavagenix_tui.changes.model import Edit, Output, Side
from dbjavagenix_tui.changes.needs import warnings
from dbjavagenix_tui.changes.plan import make_plan, plan_edits, plan_id
from dbjavagenix_tui.changes.storage.store import read_manifest
from dbjavagenix_tui.changes.write import has_work, write
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.workflow.report.diffs import unified_diff
from tests.bases import base_of, stored_bases
from tests.changes.project import DAO, ENTITY, METHOD, PAGE, PAGES, change, statuses
from tests.changes.samples import BOOK, edited, entity

RETYPED = PAGES | {"title": "Integer"}
MY_TYPE = ("private String title", "private Text title")


def paths(changes):
    return [each.path for each in changes]


def test_edits_come_first_and_shared_files_last(empty):
    plan = empty.plan(book=BOOK, edits=[Edit("recipe.toml", "recipe", None, "a\n")])
    assert paths(plan.pending) == ["recipe.toml", ENTITY, DAO, PAGE]
    assert set(statuses(plan).values()) == {"new"}


def test_update_and_merge_leave_the_generated_text_as_the_base(project):
    project.edit(ENTITY, *METHOD)
    assert not has_work(project.plan(book=BOOK))
    plan = project.plan(book=PAGES)
    assert statuses(plan) == {ENTITY: "merge", DAO: "update", PAGE: "unchanged"}
    assert "+    private Integer pages;\n" in unified_diff(change(plan, ENTITY))
    written = write(plan)
    assert (written.merged, written.updated) == ((ENTITY,), (DAO,))
    assert project.read(ENTITY) == edited(entity(PAGES), *METHOD)
    assert base_of(project.root, ENTITY) == entity(PAGES)
    assert not has_work(project.plan(book=PAGES))


def test_dropping_a_field_that_hand_written_code_uses_warns(project):
    project.edit(ENTITY, "    @Override", "    int size = title.length();\n    @Override")
    assert warnings(project.plan(book=PAGES)) == ()
    assert warnings(project.plan(book={"id": "Long"})) == (
        f"{ENTITY}:25 uses Book.title, which is removed.",
    )


def test_a_deleted_file_stays_deleted_until_it_is_ticked(project):
    (project.root / ENTITY).unlink()
    plan = project.plan(book=PAGES)
    assert warnings(plan) == (f"{ENTITY} stays deleted, but BookDao.java needs it.",)
    write(plan)
    plan = project.plan(book=PAGES)
    assert change(plan, ENTITY).status == "deleted"
    assert write(tick(plan, [ENTITY], True)).created == (ENTITY,)
    assert project.read(ENTITY) == entity(PAGES)


@pytest.mark.parametrize("had_base", [False, True])
def test_a_file_that_equals_the_new_text_gets_it_as_its_base(empty, had_base):
    if had_base:
        empty.generate(book=BOOK)
    empty.put(ENTITY, entity(PAGES))
    plan = empty.plan(book=PAGES)
    assert change(plan, ENTITY).status == "unchanged"
    write(plan)
    assert base_of(empty.root, ENTITY) == entity(PAGES)


def test_a_table_outside_the_run_is_neither_read_nor_forgotten(project):
    (project.root / ENTITY).write_bytes(b"\xff not text")
    before = read_manifest(project.root)
    plan = project.plan(book=PAGES, shelf=BOOK, only="shelf")
    assert {each.table for each in plan.changes} == {"shelf", ""}
    write(plan)
    after = read_manifest(project.root)
    assert after.tables["book"] == before.tables["book"]
    assert before.files.items() < after.files.items()


def test_unticking_keeps_the_old_base_and_warns_of_what_needs_the_file(project):
    plan = tick(project.plan(book=PAGES), [ENTITY], False)
    assert warnings(plan) == (f"{ENTITY} is not written, but BookDao.java needs it.",)
    write(plan)
    assert read_manifest(project.root).tables["book"].columns == BOOK
    assert paths(project.plan(book=PAGES).pending) == [ENTITY]


def test_unticking_a_shared_file_warns(empty):
    assert warnings(empty.plan(book=BOOK)) == ()
    assert PAGE in warnings(tick(empty.plan(book=BOOK), [PAGE], False))[0]


def test_edits_alone_leave_generated_files_be(project):
    project.put("pom.xml", "a\r\n")
    before = read_manifest(project.root)
    written = write(plan_edits(project.root, [Edit("pom.xml", "build", "a\r\n", "a\r\nb\n")]))
    assert written.updated == ("pom.xml",)
    assert project.read("pom.xml") == "a\r\nb\r\n"
    assert read_manifest(project.root) == before
    assert not plan_edits(project.root, [Edit("pom.xml", "build", "a\n", "a\nb\n")]).pending
    with pytest.raises(UserError, match=r"pom\.xml has changed"):
        plan_edits(project.root, [Edit("pom.xml", "build", "a\n", "a\nc\n")])


def test_the_plan_id_follows_what_was_seen_and_what_is_chosen(project):
    plan = project.plan(book=PAGES)
    assert plan_id(plan) == plan_id(project.plan(book=PAGES))
    ids = {plan_id(plan), plan_id(tick(plan, [DAO], False)), plan_id(project.plan(book=RETYPED))}
    project.edit(PAGE, "{}", "{ }")
    assert len(ids | {plan_id(project.plan(book=PAGES))}) == 4


class TestConflict:
    @pytest.fixture
    def plan(self, project):
        project.edit(ENTITY, *METHOD, *MY_TYPE)
        return project.plan(book=RETYPED, shelf=BOOK)

    def test_it_holds_back_its_own_table_only(self, project, plan):
        mine = project.read(ENTITY)
        assert change(plan, DAO).held_by == ENTITY
        assert tick(plan, [ENTITY], True) == plan
        assert write(plan).created == ("src/Shelf.java", "src/dao/ShelfDao.java")
        assert project.read(ENTITY) == mine
        assert read_manifest(project.root).tables["book"].columns == BOOK
        assert change(project.plan(book=RETYPED, shelf=BOOK), ENTITY).status == "conflict"

    @pytest.mark.parametrize(("side", "kept"), [(Side.MINE, "Text"), (Side.GENERATED, "Integer")])
    def test_a_choice_settles_the_clash_alone_and_is_remembered(self, project, plan, side, kept):
        settled = resolve(plan, statuses(plan), side)
        assert tick(settled, [ENTITY], False) == plan
        assert write(settled).updated == (DAO,)
        expected = edited(
            entity(RETYPED), *METHOD, "private Integer title", f"private {kept} title"
        )
        assert project.read(ENTITY) == expected
        assert not has_work(project.plan(book=RETYPED, shelf=BOOK))

    def test_an_edited_text_settles_it_once_the_markers_are_gone(self, project, plan):
        marked = change(plan, ENTITY).result
        for text in (marked, edited(marked, "<<<<<<< mine\n", "", ">>>>>>> generated\n", "")):
            with pytest.raises(UserError, match="still has conflict markers"):
                resolve_with_text(plan, ENTITY, text)
        write(resolve_with_text(plan, ENTITY, "/**\r\n * =======\r\n */ class Book {}\r\n"))
        assert project.read(ENTITY) == "/**\n * =======\n */ class Book {}\n"
        assert not has_work(project.plan(book=RETYPED, shelf=BOOK))


class TestForeign:
    @pytest.fixture
    def plan(self, empty):
        empty.put(ENTITY, "class Book {}\n")
        return empty.plan(book=BOOK)

    def test_it_is_kept_and_holds_back_its_table(self, empty, plan):
        assert change(plan, ENTITY).loses_edits
        assert not change(plan, DAO).loses_edits
        assert write(plan).created == (PAGE,)
        assert empty.read(ENTITY) == "class Book {}\n"

    def test_keeping_mine_adopts_it(self, empty, plan):
        write(resolve(plan, [ENTITY], Side.MINE))
        assert empty.read(ENTITY) == "class Book {}\n"
        assert "pages" in change(empty.plan(book=PAGES), ENTITY).result
        assert not has_work(empty.plan(book=BOOK))

    def test_ticking_overwrites_it(self, empty, plan):
        assert tick(plan, [ENTITY], True) == resolve(plan, [ENTITY], Side.GENERATED)
        write(tick(plan, [ENTITY], True))
        assert empty.read(ENTITY) == entity()


class TestOrphans:
    def test_unedited_ones_go_with_their_records_and_folders(self, project):
        assert project.generate().removed == (ENTITY, PAGE, DAO)
        manifest = read_manifest(project.root)
        assert not manifest.files
        assert not manifest.tables
        assert not (project.root / "src").exists()

    def test_an_edited_one_keeps_its_table_and_the_shared_files_it_needs(self, project):
        project.edit(ENTITY, *METHOD)
        plan = project.plan()
        assert change(plan, ENTITY).loses_edits
        assert [each.held_by for each in plan.changes] == [None, DAO, ENTITY]
        assert not has_work(plan)
        assert len(write(tick(plan, [ENTITY], True)).removed) == 3

    @pytest.mark.parametrize(("word", "is_edit"), [("\n * row", False), ("record", True)])
    def test_reformatting_is_no_edit_but_rewording_a_comment_is(self, project, word, is_edit):
        project.edit(ENTITY, "row", word, "    private", "\tprivate")
        assert change(project.plan(), ENTITY).loses_edits == is_edit
        assert len(project.plan().pending) == (0 if is_edit else 3)

    def test_an_unticked_one_keeps_what_it_names(self, project):
        assert not tick(project.plan(), [DAO], False).pending
        assert paths(tick(project.plan(), [ENTITY], False).pending) == [PAGE, DAO]

    def test_a_released_one_is_the_users_with_what_it_needs(self, project):
        project.edit(DAO, "}", "void mine();}")
        assert write(release(project.plan(), [DAO])).removed == ()
        assert project.plan().changes == ()
        assert (project.root / ENTITY).exists()

    def test_a_base_without_a_file_is_dropped(self, project):
        (project.root / DAO).unlink()
        project.generate()
        assert DAO not in dict(stored_bases(project.root))

    def test_removing_what_hand_written_code_names_warns(self, project):
        project.generate(book=BOOK, shelf=BOOK)
        project.edit(ENTITY, "    @Override", "    Shelf shelf;\n\n    @Override")
        assert warnings(project.plan(book=BOOK)) == (f"{ENTITY}:37 uses Shelf, which is removed.",)


class TestMoves:
    def test_a_renamed_class_takes_its_edits_along(self, project):
        edit = ("    @Override", "    Book twin;\n\n    @Override")
        project.edit(ENTITY, *edit)
        (project.root / ENTITY).chmod(0o750)
        mode = (project.root / ENTITY).stat().st_mode
        plan = project.plan(book=PAGES, names={"book": "Volume"})
        assert "uses Book, which is renamed to Volume" in warnings(plan)[0]
        assert write(plan).moved[ENTITY] == "src/Volume.java"
        assert project.read("src/Volume.java") == edited(entity(PAGES, "Volume"), *edit)
        assert (project.root / "src/Volume.java").stat().st_mode == mode
        assert not [path for path in project.state() if "Book" in path]
        assert not has_work(project.plan(book=PAGES, names={"book": "Volume"}))

    @pytest.mark.parametrize(
        "names",
        [
            {"book": "Shelf", "shelf": "Book"},
            {"book": "Shelf", "shelf": "Rack"},
            {"book": "BOOK", "shelf": "Shelf"},
            {"book": "Volume", "shelf": "Shelf", "added": "Book"},
        ],
        ids=["swap", "chain", "letter case", "path reused"],
    )
    def test_paths_may_change_hands(self, project, names):
        project.generate(book=BOOK, shelf=PAGES)
        project.edit(ENTITY, *METHOD)
        tables = {table: BOOK if table == "book" else PAGES for table in names}
        project.generate(names=names, **tables)
        for table, name in names.items():
            edits = METHOD if table == "book" else ()
            assert project.read(f"src/{name}.java") == edited(entity(tables[table], name), *edits)
        assert len(list(project.root.glob("src/*.java"))) == len(names) + 1
        assert not has_work(project.plan(names=names, **tables))

    def test_a_file_that_cannot_move_keeps_its_path(self, project):
        project.generate(book=BOOK, shelf=BOOK)
        project.edit(ENTITY, *MY_TYPE)
        plan = project.plan(book=RETYPED, shelf=BOOK, names={"book": "Shelf", "shelf": "Book"})
        assert not has_work(plan)

    def test_a_table_outside_the_run_keeps_its_path(self, project):
        with pytest.raises(UserError, match="belongs to book"):
            project.plan(book=BOOK, new=BOOK, names={"book": "Old", "new": "Book"}, only="new")

    def test_a_move_onto_the_users_file_loses_neither(self, project):
        project.edit(ENTITY, *METHOD)
        project.put("src/Volume.java", "class Volume {}\n")
        plan = project.plan(book=BOOK, names={"book": "Volume"})
        assert statuses(plan).items() >= {"src/Volume.java": "foreign", ENTITY: "orphan"}.items()
        assert not has_work(plan)

    def test_a_file_that_the_user_renamed_first_is_merged_where_it_is(self, project):
        (project.root / ENTITY).unlink()
        project.put("src/Volume.java", edited(entity(BOOK, "Volume"), *METHOD))
        project.generate(book=PAGES, names={"book": "Volume"})
        assert project.read("src/Volume.java") == edited(entity(PAGES, "Volume"), *METHOD)
        assert ENTITY not in read_manifest(project.root).files

    def test_a_deleted_file_stays_deleted_through_a_swap(self, project):
        project.generate(book=BOOK, shelf=PAGES)
        (project.root / DAO).unlink()
        swapped = {"book": BOOK, "shelf": PAGES, "names": {"book": "Shelf", "shelf": "Book"}}
        project.generate(**swapped)
        assert change(project.plan(**swapped), "src/dao/ShelfDao.java").status == "deleted"

    def test_a_renamed_table_keeps_the_files_of_its_class(self, project):
        project.edit(ENTITY, *METHOD)
        project.generate(books=PAGES, names={"books": "Book"})
        assert project.read(ENTITY) == edited(entity(PAGES), *METHOD)
        assert list(read_manifest(project.root).tables) == ["books"]


class TestPaths:
    def plan(self, project, *files):
        return make_plan(project.root, [Output(f, f, "own", "t", "") for f in files], [], {}, "1")

    @pytest.mark.parametrize(
        "path",
        ["../a", "a/../../b", "/a", "C:/a", "a\\b", "", ".git/a", "a/.GIT/b", ".dbjavagenix/a"],
    )
    def test_a_path_outside_the_projects_own_files_is_refused(self, empty, path):
        with pytest.raises(UserError, match="Cannot write"):
            self.plan(empty, path)

    @pytest.mark.parametrize("other", ["a/B", "A/b", "a/b/c"])
    def test_two_files_cannot_share_a_path(self, empty, other):
        with pytest.raises(UserError, match="would share"):
            self.plan(empty, "a/b", other)

    @pytest.mark.parametrize("link", ["a", "a/b", "a/b/c", ".dbjavagenix"])
    def test_a_link_out_of_the_project_is_refused(self, empty, tmp_path, link):
        (empty.root / link).parent.mkdir(parents=True, exist_ok=True)
        (empty.root / link).symlink_to(tmp_path)
        with pytest.raises(UserError, match="symbolic link"):
            self.plan(empty, "a/b/c")

    def test_a_linked_folder_inside_the_project_is_followed(self, empty):
        (empty.root / "real").mkdir()
        (empty.root / "a").symlink_to("real")
        write(self.plan(empty, "a/b"))
        assert (empty.root / "real/b").exists()
