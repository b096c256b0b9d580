"""Merges in which a branch, or both, were begun in format 1."""

import json
import shutil
import tomllib

import pytest

from dbjavagenix_tui.changes.storage.store import MANIFEST
from tests.bases import recorded_bases, stored_bases
from tests.changes.git import commit, git
from tests.shop import JAVA
from tests.stored.projects import EDITS, ENTITY, routes, unpacked

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="install git")

RECIPE = "dbjavagenix.toml"
CUSTOMER = f"{JAVA}/entity/Customer.java"
METHOD = "\n    void mine() {}\n}\n"


@pytest.fixture
def team(tmp_path):
    shop = unpacked("second-mybatis", tmp_path / "shop")
    shop.sql("ALTER TABLE orders DROP COLUMN version")
    shop.write(".gitignore", "demo.db\n")
    git(shop.root, "init", "-b", "main")
    commit(shop.root)
    return shop


def regenerate_in_format_1(shop, path, comment):
    """Changes a file, its base and the manifest, as a run of that release would."""
    for each in (path, f".dbjavagenix/base/{path}.base"):
        shop.replace(each, "\n/**\n", f"\n/**\n * {comment}\n")
    shop.replace(MANIFEST, '"0.1.0"', f'"{comment}"')


def assert_resolved(shop, *flags):
    conflicted = shop.snapshot()
    shop.run("resolve", *flags)
    assert json.loads(shop.read(MANIFEST))["format"] == 2
    assert stored_bases(shop.root) == recorded_bases(shop.root)
    assert shop.statuses("check") == {}
    resolved = shop.snapshot()
    shop.run("resolve", *flags)
    assert shop.snapshot() == resolved
    shop.run("undo")
    assert shop.snapshot() == conflicted
    shop.run("resolve", *flags)


@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_a_branch_of_format_1_meets_a_migrated_one(team, command):
    git(team.root, "checkout", "-b", "other")
    regenerate_in_format_1(team, ENTITY, "Theirs.")
    team.replace(*EDITS[0])
    team.replace(RECIPE, "[options]", '[options]\nauthor = "Ann"\nrepeated_filters = false')
    commit(team.root)
    git(team.root, "checkout", "main")
    served = routes(team)
    team.run("generate")
    team.replace(*EDITS[1])
    commit(team.root)
    git(team.root, command, "other", expect=1)
    assert_resolved(team)
    assert routes(team) == served
    assert "isNoted()" in team.read(ENTITY)
    assert EDITS[1][2] in team.read(EDITS[1][0])
    assert tomllib.loads(team.read(RECIPE))["options"]["author"] == "Ann"


def test_a_merge_of_two_branches_of_format_1_migrates_them(team):
    served = routes(team)
    for checkout, edit in ((("-b", "other"), EDITS[0]), (("main",), EDITS[1])):
        git(team.root, "checkout", *checkout)
        regenerate_in_format_1(team, ENTITY, checkout[-1])
        team.replace(*edit)
        commit(team.root)
    git(team.root, "merge", "other", expect=1)
    assert_resolved(team)
    assert routes(team) == served
    assert "isNoted()" in team.read(ENTITY)
    assert EDITS[1][2] in team.read(EDITS[1][0])


def test_a_table_that_a_branch_of_format_1_adds_is_pinned(team):
    served, whole = routes(team), team.snapshot()
    manifest = json.loads(team.read(MANIFEST))
    for path in manifest["tables"].pop("order_line")["files"]:
        (team.root / path).unlink()
        (team.root / f".dbjavagenix/base/{path}.base").unlink()
    team.write(MANIFEST, json.dumps(manifest, indent=2) + "\n")
    team.replace(RECIPE, '    "order_line",\n', "")
    commit(team.root)
    git(team.root, "checkout", "-b", "other")
    for path, data in whole.items():
        if data and not path.startswith(".git"):
            (team.root / path).write_bytes(data)
    commit(team.root)
    git(team.root, "checkout", "main")
    team.run("generate")
    commit(team.root)
    git(team.root, "merge", "other", expect=1)
    assert_resolved(team)
    assert routes(team) == served


def test_an_edit_follows_a_table_that_the_migrated_branch_has_renamed(team):
    git(team.root, "checkout", "-b", "other")
    regenerate_in_format_1(team, CUSTOMER, "Theirs.")
    team.replace(CUSTOMER, "\n}\n", METHOD)
    commit(team.root)
    git(team.root, "checkout", "main")
    team.sql("ALTER TABLE customer RENAME TO client")
    team.run("generate", "--rename", "customer=client")
    commit(team.root)
    git(team.root, "merge", "other", expect=1)
    assert_resolved(team, "--rename", "customer=client")
    assert METHOD in team.read(f"{JAVA}/entity/Client.java")


def test_git_cannot_hide_an_edit_in_the_bases_of_a_table_that_was_renamed(team):
    """The branch leaves the entity's base as it was: the same text as the entity had."""
    git(team.root, "checkout", "-b", "other")
    team.replace(CUSTOMER, "\n}\n", METHOD)
    commit(team.root)
    git(team.root, "checkout", "main")
    team.sql("ALTER TABLE customer RENAME TO client")
    team.run("generate", "--rename", "customer=client")
    commit(team.root)
    git(team.root, "merge", "other", "--no-commit", expect=None)
    team.run("resolve", "--rename", "customer=client")
    having = [path for path, data in team.snapshot().items() if data and b"void mine()" in data]
    assert having == [f"{JAVA}/entity/Client.java"]
    assert team.statuses("check") == {}
