"""Two branches that each generate, merged by git itself."""

import shutil
import subprocess

import pytest

from tests.shop import JAVA

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="install git")


def git(shop, *arguments, expect=0):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    done = subprocess.run(["git", *settings, *arguments], cwd=shop.root, capture_output=True)
    assert done.returncode == expect, done.stdout + done.stderr


def commit(shop, *flags):
    shop.run("generate", *flags)
    git(shop, "add", "--", ".", ":!demo.db")
    git(shop, "commit", "-m", "Generate")


@pytest.fixture
def branched(shop):
    git(shop, "init", "-b", "main")
    commit(shop, "--tables", "product")
    git(shop, "checkout", "-b", "other")
    return shop


def test_each_branch_adds_a_table(branched):
    commit(branched, "--tables", "sys_role")
    git(branched, "checkout", "main")
    commit(branched, "--tables", "category")
    git(branched, "merge", "--no-edit", "other")
    tables = [table["name"] for table in branched.json("check")["tables"]]
    assert tables == ["category", "product", "sys_role"]


def test_each_branch_adds_a_column_and_the_errors_advice_recovers_both(branched):
    branched.sql("ALTER TABLE product ADD COLUMN theirs TEXT")
    commit(branched)
    git(branched, "checkout", "main")
    branched.sql("ALTER TABLE product RENAME COLUMN theirs TO ours")
    commit(branched)
    branched.sql("ALTER TABLE product ADD COLUMN theirs TEXT")
    git(branched, "merge", "other", expect=1)
    advice = branched.run("generate", expect=2).stderr.split("`")[1]
    branched.run(*advice.split()[1:])
    entity = branched.read(f"{JAVA}/entity/Product.java")
    assert "String ours;\n\n    private String theirs;" in entity
    branched.run("check")
