"""Hand edits survive what the other branch does to their table, class or folder."""

import shutil

import pytest

from dbjavagenix_tui.changes.git import folders, resolution
from dbjavagenix_tui.changes.git.branches import Joined
from dbjavagenix_tui.changes.merge import files
from dbjavagenix_tui.text import has_markers
from tests.changes.git import commit, git
from tests.changes.refactoring import move_class
from tests.shop import JAVA, Shop, run

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="install git")

SHOP, MIGRATIONS = "com.example.shop", "src/main/resources/db/migration"
CLIENT, CUSTOMER = f"{JAVA}/entity/Client.java", f"{JAVA}/entity/Customer.java"
METHOD = "    boolean isNamed(Client other) {\n        return name != null;\n    }\n"
RENAME = "ALTER TABLE client RENAME TO customer"
TABLES = """
CREATE TABLE client (id INTEGER PRIMARY KEY, name TEXT, town TEXT);
CREATE TABLE tag (id INTEGER PRIMARY KEY, label TEXT);
"""


class Team(Shop):
    """Its tables are read from migrations, which git merges along with the code."""

    def migrate(self, version, sql, *flags):
        self.write(f"{MIGRATIONS}/V{version}__change.sql", f"{sql};\n")
        self.run("generate", *flags)

    def add(self, path, member=METHOD):
        self.replace(path, "\n}\n", f"\n\n{member}}}\n")

    def feature(self, regenerates=True):
        """A branch that adds a method, and main checked out again."""
        git(self.root, "checkout", "-b", "feature")
        if regenerates:
            self.migrate(2, "ALTER TABLE client ADD weight INT")
        self.add(CLIENT)
        commit(self.root)
        git(self.root, "checkout", "main")

    def join(self, command="merge", expect=1):
        commit(self.root)
        git(self.root.parent, command, "feature", expect=expect)

    def move_folder(self, name):
        git(self.root.parent, "mv", self.root.name, name)
        self.root = self.root.with_name(name)

    def move_package(self, old, new):
        for path in sorted((self.root / JAVA / old).iterdir()):
            move_class(self.root, f"{SHOP}.{old}.{path.stem}", f"{SHOP}.{new}.{path.stem}")

    def assert_settled(self):
        assert not self.statuses("check")
        assert not [p for p, data in self.snapshot().items() if data and has_markers(data.decode())]


@pytest.fixture
def team(tmp_path):
    (tmp_path / "tables.sql").write_text(TABLES)
    root = tmp_path / "repository/shop"
    run(
        "new",
        root,
        "--no-security",
        "--package",
        SHOP,
        "--sql",
        tmp_path / "tables.sql",
        "--engine",
        "sqlite",
    )
    team = Team(root)
    team.run("generate", "--all")
    git(root.parent, "init", "-b", "main")
    commit(root)
    return team


@pytest.mark.parametrize("command", ["merge", "rebase", "cherry-pick"])
def test_a_method_follows_a_migration_that_renames_its_table(team, command):
    team.feature()
    team.migrate(3, f"{RENAME}; ALTER TABLE customer RENAME name TO title")
    team.join(command)
    assert "yours from now on" not in team.run("resolve").stdout
    assert METHOD.replace("Client", "Customer").replace("name", "title") in team.read(CUSTOMER)
    assert "weight" in team.read(CUSTOMER)
    assert not list(team.root.rglob("Client*"))
    team.assert_settled()


def test_a_clean_merge_never_puts_a_method_into_the_bases(team):
    team.feature(regenerates=False)
    team.migrate(3, RENAME)
    team.join(expect=0)
    team.run("generate")
    assert [p for p, data in team.snapshot().items() if data and b"isNamed" in data] == [CUSTOMER]


def test_a_rename_can_be_stated_after_a_first_resolve(team):
    team.feature()
    again = "CREATE TABLE customer (id INTEGER PRIMARY KEY, name TEXT, town TEXT)"
    team.migrate(3, f"DROP TABLE client; {again}", "--rename=client=customer")
    team.join()
    assert team.json("resolve", expect=1)["unresolved"] == [CLIENT]
    team.run("resolve", "--rename=client=customer")
    assert "isNamed(Customer other)" in team.read(CUSTOMER)
    team.assert_settled()


@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_a_method_follows_a_project_whose_folder_was_moved(team, command):
    team.feature()
    team.migrate(3, "ALTER TABLE client ADD colour TEXT")
    commit(team.root)
    team.move_folder("backend")
    git(team.root.parent, "commit", "-m", "Move")
    if command == "rebase":
        git(team.root, "checkout", "feature")
    git(team.root.parent, command, "main" if command == "rebase" else "feature", expect=1)
    team.run("resolve")
    assert all(part in team.read(CLIENT) for part in (METHOD, "weight", "colour"))
    team.assert_settled()


def test_a_file_that_git_leaves_in_the_old_folder_is_named(team):
    git(team.root, "config", "merge.directoryRenames", "false")
    team.feature()
    team.migrate(3, "ALTER TABLE client ADD colour TEXT")
    team.move_folder("backend")
    git(team.root.parent, "add", "--all")
    team.join()
    assert team.json("resolve", expect=1)["unresolved"] == [f"../shop/{MIGRATIONS}/V2__change.sql"]
    assert METHOD in team.read(CLIENT)


@pytest.mark.parametrize("regenerates", [True, False])
def test_a_method_follows_a_class_that_was_renamed_in_an_ide(team, regenerates):
    team.feature()
    team.migrate(3, "ALTER TABLE client ADD colour TEXT")
    move_class(team.root, f"{SHOP}.entity.Client", f"{SHOP}.model.Buyer")
    if regenerates:
        team.run("generate")
    team.join()
    team.run("resolve")
    text = team.read(f"{JAVA}/model/Buyer.java")
    assert all(part in text for part in (METHOD.replace("Client", "Buyer"), "weight", "colour"))
    assert not (team.root / CLIENT).exists()
    team.assert_settled()


def test_a_deleted_file_does_not_stop_the_merge_of_its_table(team):
    team.feature()
    (team.root / f"{JAVA}/controller/ClientController.java").unlink()
    team.migrate(3, "ALTER TABLE client ADD colour TEXT")
    team.join()
    team.run("resolve")
    assert team.statuses("check") == {"ClientController.java": "deleted"}


@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_a_class_that_one_branch_released_gets_the_others_edits(team, command):
    team.feature()
    team.add(CLIENT, "    void released() {}\n")
    team.migrate(3, "DROP TABLE client", "--prune", "--release")
    team.join(command)
    team.run("resolve")
    assert all(part in team.read(CLIENT) for part in (METHOD, "void released() {}"))
    team.assert_settled()


@pytest.mark.parametrize("is_merge", [False, True])
def test_a_revert_takes_back_its_own_commit_alone(team, is_merge):
    team.feature()
    git(team.root, "merge", "feature", "--no-ff" if is_merge else "--ff-only")
    team.migrate(3, "ALTER TABLE client ADD colour TEXT")
    team.add(CLIENT, "    void later() {}\n")
    commit(team.root)
    git(team.root, "revert", "HEAD^", *["-m", "1"] * is_merge, expect=1)
    assert "git revert --continue" in team.run("resolve").stderr
    found = [word for word in ("isNamed", "weight", "colour", "later") if word in team.read(CLIENT)]
    assert found == ["colour", "later"]
    team.assert_settled()


def test_a_new_table_meets_a_package_that_the_other_branch_has_moved(team):
    git(team.root, "checkout", "-b", "feature")
    team.migrate(2, "CREATE TABLE note (id INTEGER PRIMARY KEY, text TEXT)", "--all")
    commit(team.root)
    git(team.root, "checkout", "main")
    team.move_package("dto", "model")
    team.join()
    assert (team.root / f"{JAVA}/model/NoteRequest.java").exists()  # In the package `dto`.
    team.run("resolve")
    assert [each.parent.name for each in team.root.rglob("NoteRequest.java")] == ["dto"]
    team.assert_settled()


@pytest.mark.parametrize("regenerates", [True, False])
def test_a_renamed_class_is_not_doubled_by_the_revert_of_its_packages_move(team, regenerates):
    team.move_package("dto", "model")
    team.run("generate")
    commit(team.root)
    move_class(team.root, f"{SHOP}.model.ClientFilter", f"{SHOP}.model.Search")
    team.add(f"{JAVA}/model/Search.java", "    void own() {}\n")
    if regenerates:
        team.run("generate")
    commit(team.root)
    git(team.root, "revert", "HEAD^", expect=1)
    assert "package com.example.shop.dto;" in team.read(f"{JAVA}/dto/Search.java")
    team.run("resolve")
    assert [each.parent.name for each in team.root.rglob("Search.java")] == ["model"]
    assert "void own() {}" in team.read(f"{JAVA}/model/Search.java")
    team.assert_settled()


def test_a_hand_written_namesake_stays_where_git_has_moved_it(team):
    git(team.root, "checkout", "-b", "feature")
    team.add_class("dto", "Tag", "class")
    commit(team.root)
    git(team.root, "checkout", "main")
    team.move_package("dto", "model")
    team.join()
    team.run("resolve")
    assert "class Tag {}" in team.read(f"{JAVA}/model/Tag.java")


@pytest.mark.parametrize(
    ("sql", "name", "old", "expected"),
    [
        ("ALTER TABLE {} RENAME TO {}", "client", "first", 'target = "second"'),
        ("ALTER TABLE note RENAME {} TO {}", "client_id", "note.first", 'columns = ["second"]'),
        ("ALTER TABLE note RENAME {} TO {}", "id", "note.first", 'key = ["second"]'),
    ],
)
def test_the_recipe_follows_a_name_that_both_sides_have_changed(team, sql, name, old, expected):
    """To git, the revert of the first of two renames is another rename of the same thing."""
    relation = (
        'relations.buyer = { kind = "reference", target = "client", columns = ["client_id"] }'
    )
    recipe = team.read("dbjavagenix.toml")
    team.write("dbjavagenix.toml", f'{recipe}\n[table.note]\nkey = ["id"]\n{relation}\n')
    team.migrate(2, "CREATE TABLE note (id INT NOT NULL, client_id INT)", "--all")
    commit(team.root)
    team.migrate(3, sql.format(name, "first"))
    commit(team.root)
    team.migrate(4, sql.format("first", "second"))
    commit(team.root)
    git(team.root, "revert", "HEAD^", expect=1)
    team.write(f"{MIGRATIONS}/V4__change.sql", sql.format(name, "second"))
    assert "If first was renamed" in team.run("resolve", expect=1).stderr
    # git has brought back the files of a table's oldest name, mixed with those of its newest.
    flag, status = f"--rename={old}=second", int(name == "client")
    assert "--keep-mine" not in team.run("resolve", flag, "--dry-run", expect=status).stdout
    for path in team.json("resolve", flag, expect=status)["unresolved"]:
        assert "/Client" in path
        (team.root / path).unlink()
    assert expected in team.read("dbjavagenix.toml")
    assert "buyer" in team.read(f"{JAVA}/dto/NoteResponse.java")
    team.run("generate", "--prune")
    team.assert_settled()


def test_a_relation_goes_with_its_table_although_its_target_is_renamed(team):
    note = "CREATE TABLE note (id INTEGER PRIMARY KEY, client_id INT REFERENCES client)"
    team.migrate(2, note, "--all", "--suggested")
    commit(team.root)
    git(team.root, "checkout", "-b", "feature")
    team.migrate(3, "DROP TABLE note", "--prune")
    commit(team.root)
    git(team.root, "checkout", "main")
    team.migrate(4, RENAME)
    team.join()
    team.run("resolve")
    assert "note" not in team.read("dbjavagenix.toml")
    team.assert_settled()


def test_a_style_that_is_learned_from_released_classes_repeats_no_annotation(team):
    controller = f"{JAVA}/controller/%sController.java"
    team.add(controller % "Client", "    void released() {}\n")
    team.migrate(2, "DROP TABLE client", "--prune", "--release")
    team.migrate(3, "CREATE TABLE note (id INTEGER PRIMARY KEY, text TEXT)", "--all")
    annotations = [each for each in team.read(controller % "Note").split("\n") if each[:1] == "@"]
    assert len(annotations) == len(set(annotations)) > 1


def test_a_released_class_keeps_its_edits_where_git_gives_it_the_other_branchs_name(team):
    git(team.root, "checkout", "-b", "feature")
    move_class(team.root, f"{SHOP}.entity.Client", f"{SHOP}.entity.Buyer")
    team.migrate(2, "ALTER TABLE client ADD weight INT")
    commit(team.root)
    git(team.root, "checkout", "main")
    team.add(CLIENT, "    void released() {}\n")
    team.add(f"{JAVA}/dao/ClientDao.java", "    void mine();\n")
    team.migrate(3, "DROP TABLE client", "--prune", "--release")
    team.join()
    buyer = f"{JAVA}/entity/Buyer.java"
    assert buyer in team.json("resolve", expect=1)["unresolved"]
    assert "void released() {}" in team.read(buyer)


def test_a_line_that_a_revert_brings_back_into_a_renamed_class_is_a_conflict(team):
    versioned = "CREATE TABLE {} (id INTEGER PRIMARY KEY, text TEXT, version INT DEFAULT 0)".format
    old, new = "support.StaleVersionException", "support.Outdated"
    own = "    void released(StaleVersionException other) {}\n"
    team.migrate(2, versioned("note"), "--all")
    team.add(f"{JAVA}/support/StaleVersionException.java", own)
    team.migrate(3, "DROP TABLE note", "--prune", "--release")
    commit(team.root)
    team.migrate(4, versioned("memo"), "--all", "--overwrite-foreign")
    commit(team.root)
    move_class(team.root, f"{SHOP}.{old}", f"{SHOP}.{new}")
    team.migrate(5, versioned("letter"), "--all")
    commit(team.root)
    git(team.root, "revert", "HEAD^", expect=1)
    assert f"{JAVA}/support/Outdated.java" in team.json("resolve", expect=1)["unresolved"]
    assert own in team.read(f"{JAVA}/support/Outdated.java")


class TestTheLastGuard:
    """To see it refuse, a test brings back a fault that the guard knows nothing of."""

    def assert_refused(self, team, command, place):
        before = team.snapshot()
        said = team.run(command, expect=1).stderr
        assert "hand-written lines would be lost" in said
        assert place in said
        assert team.snapshot() == before

    def test_a_line_that_a_revert_takes_out_is_given_up(self, team):
        """The getter that comes back has the same words as the method that goes."""
        team.add(CLIENT, "    String mine() {\n        return name;\n    }\n")
        team.migrate(2, "ALTER TABLE client DROP town")
        commit(team.root)
        team.migrate(3, "ALTER TABLE client RENAME name TO title")
        commit(team.root)
        git(team.root, "revert", "HEAD^", expect=1)
        team.run("resolve")
        assert "mine()" not in team.read(CLIENT)

    def test_a_branch_that_is_taken_for_empty(self, team, monkeypatch):
        team.feature()
        team.migrate(3, "ALTER TABLE client ADD colour TEXT")
        team.move_folder("backend")
        git(team.root.parent, "add", "--all")
        team.join()
        monkeypatch.setattr(folders, "_moved", lambda root, own, *_: own)
        self.assert_refused(team, "resolve", f"{CLIENT}:")

    def test_a_merge_that_forgets_a_branch(self, team, monkeypatch):
        def generated(plans, side):
            return {each.path: Joined(each.generated) for each in plans[0].changes}

        team.feature()
        line = git(team.root, "show", f"feature:./{CLIENT}").count("\n") - 3
        team.migrate(3, RENAME)
        team.join()
        monkeypatch.setattr(resolution, "joined_files", generated)
        self.assert_refused(team, "resolve", f"{CLIENT}:{line} of theirs")

    def test_a_dry_run_tells_of_the_refusal(self, team, monkeypatch):
        team.add(CLIENT)
        team.write(f"{MIGRATIONS}/V2__change.sql", "ALTER TABLE client ADD weight INT;")
        monkeypatch.setattr(files, "merge", lambda *texts: files.Merged(texts[-1], texts[-1]))
        [warning] = team.json("generate", "--dry-run", expect=1)["warnings"]
        assert f"hand-written lines would be lost: {CLIENT}" in warning

    @pytest.mark.parametrize("own", [METHOD, "    // private String name;\n"])
    def test_a_merge_that_forgets_the_user(self, team, monkeypatch, own):
        line = team.read(CLIENT).count("\n") + 1
        team.add(CLIENT, own)
        team.write(f"{MIGRATIONS}/V2__change.sql", "ALTER TABLE client ADD weight INT;")
        monkeypatch.setattr(files, "merge", lambda *texts: files.Merged(texts[-1], texts[-1]))
        self.assert_refused(team, "generate", f"{CLIENT}:{line}")
