"""`resolve`, in merges and rebases that git itself has stopped in."""

import shutil
import tomllib

import pytest

from dbjavagenix_tui.changes.storage.store import read_manifest
from tests.bases import base_of, recorded_bases, stored_bases
from tests.changes.git import commit, git
from tests.changes.refactoring import move_class
from tests.shop import JAVA, Shop

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="install git")

ENTITY, REQUEST = f"{JAVA}/entity/Product.java", f"{JAVA}/dto/ProductRequest.java"
RECIPE = "dbjavagenix.toml"
OURS = (ENTITY, "private String name;", "@Deprecated\n    private String name;")
THEIRS = (ENTITY, "this.price = price;", "this.price = price.abs();")


class Team(Shop):
    """Each branch has its own database, and the merge has both branches' changes."""

    def branches(self, ours, theirs, both=None, command="merge"):
        """Each is some SQL, edits, and flags for `generate`."""
        database = (self.root / "demo.db").read_bytes()
        for checkout, (sql, edits, *flags) in ((("-b", "other"), theirs), (("main",), ours)):
            git(self.root, "checkout", *checkout)
            self.sql(sql)
            for edit in edits:
                edit() if callable(edit) else self.replace(*edit)
            self.run("generate", *flags)
            commit(self.root)
            (self.root / "demo.db").write_bytes(database)
        self.sql(both or f"{ours[0]}; {theirs[0]}")
        git(self.root, command, "other", expect=1)

    def assert_fresh_with(self, *edits):
        expected = {path: base_of(self.root, path) for path in read_manifest(self.root).files}
        for path, old, new in edits:
            assert old in expected[path]
            expected[path] = expected[path].replace(old, new, 1)
        assert {path: self.read(path) for path in expected} == expected
        on_disk = {p.relative_to(self.root).as_posix() for p in self.root.rglob("Product*.*")}
        assert on_disk <= {*expected}
        assert stored_bases(self.root) == recorded_bases(self.root)
        assert not self.statuses("check")


def add(column):
    return f"ALTER TABLE product ADD {column} TEXT"


@pytest.fixture
def team(shop):
    shop.sql("DROP VIEW low_stock")
    shop.run("generate", "--tables", "product")
    shop.write(".gitignore", "demo.db\n")
    git(shop.root.parent, "init", "-b", "main")  # The project is a folder in the repository.
    commit(shop.root)
    return Team(shop.root)


@pytest.mark.parametrize("command", ["merge", "rebase", "cherry-pick"])
def test_each_branch_adds_a_column_and_an_edit(team, command):
    team.branches((add("colour"), [OURS]), (add("weight"), [THEIRS]), command=command)
    assert "`dbjavagenix-tui resolve`" in team.run("generate", expect=2).stderr
    conflicted = team.snapshot()
    assert "-<<<<<<<" in team.run("resolve", "--dry-run", "--diff").stdout
    assert team.snapshot() == conflicted
    assert f"git {command} --continue" in team.run("resolve").stderr
    team.assert_fresh_with(OURS, THEIRS)
    assert "String colour;\n\n    private String weight;" in team.read(ENTITY)
    assert not team.statuses("resolve")
    team.run("undo")
    assert team.snapshot() == conflicted
    team.run("resolve")
    git(team.root, "add", "--all")
    git(team.root, command, "--continue")
    resolved = team.snapshot()
    assert "merge that is over" in team.run("undo", expect=1).stderr
    assert team.snapshot() == resolved
    assert "Nothing to resolve" in team.run("resolve", expect=2).stderr


def test_only_a_clash_between_hand_edits_is_left(team):
    other = (*THEIRS[:2], "this.price = price.negate();")
    team.branches((add("colour"), [OURS, other]), (add("weight"), [THEIRS]))
    assert team.json("resolve", expect=1)["unresolved"] == [ENTITY]
    clash = f"<<<<<<< ours\n        {other[2]}\n=======\n        {THEIRS[2]}\n>>>>>>> theirs\n"
    assert team.read(ENTITY).count("<<<<<<<") == 1
    assert "has git conflict markers" in team.run("check", expect=1).stderr
    team.replace(ENTITY, clash, "        this.price = null;\n")
    team.run("resolve")
    team.assert_fresh_with(OURS, (*THEIRS[:2], "this.price = null;"))


def test_work_done_since_git_stopped_is_not_overwritten(team):
    team.branches((add("colour"), []), (add("weight"), []))
    team.write(ENTITY, f"// Since.\n{team.read(ENTITY)}")
    before = team.snapshot()
    assert ENTITY in team.run("resolve", expect=1).stderr
    assert team.snapshot() == before
    git(team.root, "checkout", "--merge", "--", ENTITY)
    git(team.root, "checkout", "--ours", "--", REQUEST)
    team.run("resolve")
    team.assert_fresh_with()


@pytest.mark.parametrize(("flags", "stays"), [((), True), (("--take-generated",), False)])
def test_an_edit_on_a_column_that_the_other_branch_dropped_is_not_lost(team, flags, stays):
    team.branches((add("colour"), [OURS]), (f"ALTER TABLE product DROP name; {add('weight')}", []))
    team.run("resolve", *flags, expect=int(stays))
    assert ("@Deprecated" in team.read(ENTITY)) == stays == ("<<<<<<< mine" in team.read(ENTITY))


def test_a_conflict_that_one_branch_has_settled_stays_settled(team):
    team.replace(*OURS)
    commit(team.root)
    dropped = (f"ALTER TABLE product DROP name; {add('weight')}", [], "--take-generated")
    team.branches((add("colour"), []), dropped)
    team.run("resolve")
    team.assert_fresh_with()


def test_a_rename_on_one_branch_takes_the_others_edits_and_settings(team):
    setting = (RECIPE, "[options]", "[table.product.columns.name]\nsecret = true\n\n[options]")
    sql = "ALTER TABLE product RENAME name TO title; ALTER TABLE product RENAME TO article"
    flags = "--rename=product=article", "--rename=product.name=title"
    team.branches((add("colour"), [OURS, setting]), (sql, [THEIRS], *flags))
    unaided = team.json("resolve", "--dry-run", expect=1)
    assert (unaided["unresolved"], unaided["likely_renames"]) == ([ENTITY], ["product=article"])
    team.run("resolve", *flags)
    article = ENTITY.replace("Product", "Article")
    team.assert_fresh_with(
        (article, *(text.replace("name", "title") for text in OURS[1:])), (article, *THEIRS[1:])
    )
    settings = tomllib.loads(team.read(RECIPE))["table"]
    assert settings == {"article": {"columns": {"title": {"secret": True}}}}


def test_a_class_that_one_branch_moved_gets_the_others_edits(team):
    def move():
        move_class(team.root, "com.example.shop.entity.Product", "com.example.shop.model.Ware")

    team.branches((add("colour"), [OURS]), (add("weight"), [THEIRS, move]))
    team.run("resolve")
    text = team.read(f"{JAVA}/model/Ware.java")
    assert all(part in text for part in (OURS[2], THEIRS[2], "colour;", "weight;"))
    assert not (team.root / ENTITY).exists()
    assert not team.statuses("check")


@pytest.mark.parametrize("setting", ["merge.conflictStyle=diff3", "core.autocrlf=true"])
def test_the_recipe_gets_both_branches_tables_settings_and_comments(team, setting):
    git(team.root, "config", *setting.split("="))

    def section(text):
        return lambda: team.write(RECIPE, f"{team.read(RECIPE)}\n[table.product]\n{text}\n")

    team.branches(
        ("", [section('route = "goods" # Ours.')], "--tables", "sys_user,product"),
        ("", [section("# Theirs.\ncolumns.stock.omit = true")], "--tables", "sys_role,product"),
    )
    team.run("resolve")
    recipe = tomllib.loads(team.read(RECIPE))
    assert recipe["tables"] == ["product", "sys_role", "sys_user"]
    assert recipe["table"]["product"] == {"route": "goods", "columns": {"stock": {"omit": True}}}
    assert all(comment in team.read(RECIPE) for comment in ("# Ours.", "# Theirs."))
    team.assert_fresh_with()


def test_two_values_for_one_setting_are_the_users_to_settle(team):
    ours, theirs = ((RECIPE, "[options]", f'[options]\nauthor = "{name}"') for name in "AB")
    team.branches(("", [ours]), ("", [theirs]))
    assert "different values to options.author" in team.run("resolve", expect=1).stderr
    team.replace(RECIPE, '"B"', '"A"')
    team.run("resolve")
    team.assert_fresh_with()


def test_a_table_that_one_branch_dropped_goes_unless_the_other_edited_it(team):
    team.run("generate", "--tables", "category")
    commit(team.root)
    team.branches((add("colour"), [OURS]), ("DROP TABLE product", [], "--prune"))
    assert team.json("resolve", expect=1)["unresolved"] == [ENTITY]
    assert [path.name for path in team.root.rglob("Product*")] == ["Product.java"]
    assert not team.statuses("check")


def test_a_database_that_lacks_a_branchs_column_is_named(team):
    team.branches((add("colour"), []), (add("weight"), []), both=add("colour"))
    assert "product.weight is new on one branch" in team.run("resolve", "--dry-run").stderr


def test_doctor_warns_if_git_ignores_the_stored_files(team):
    assert "ignores" not in team.run("doctor").stdout
    team.write(".gitignore", ".dbjavagenix/\n")
    assert "git ignores .dbjavagenix" in team.run("doctor").stdout
