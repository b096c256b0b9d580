"""States of the demo project that each face must be able to get out of."""

import shutil

import pytest

from tests.changes.git import commit, git
from tests.shop import JAVA

PRODUCT = f"{JAVA}/entity/Product.java"
RESPONSE, VIEW = f"{JAVA}/dto/ProductResponse.java", f"{JAVA}/dto/ProductView.java"
TENANT = "tenant:tenant_id"
MEMO, MEMO_CONTROLLER = f"{JAVA}/entity/AMemo.java", f"{JAVA}/controller/AMemoController.java"


def with_question(shop):
    """The first table has a tenant's column, and the project has no tenancy."""
    shop.sql("CREATE TABLE a_memo (id INTEGER PRIMARY KEY, body TEXT, tenant_id INT NOT NULL)")
    return shop


def with_lookalike(shop):
    """RESPONSE is gone, VIEW is a copy of it that nothing uses, and their table has changed."""
    shop.run("generate", "--tables", "product,category")
    shop.write(VIEW, shop.read(RESPONSE).replace("ProductResponse", "ProductView"))
    (shop.root / RESPONSE).unlink()
    shop.sql("ALTER TABLE product ADD weight INT")
    return shop


def in_merge(shop, clash=False):
    """Each branch has added a column and a table. With `clash`, each has edited the same line."""
    if not shutil.which("git"):
        pytest.skip("install git")
    shop.run("generate", "--tables", "product")
    shop.write(".gitignore", "demo.db\n")
    git(shop.root, "init", "-b", "main")
    commit(shop.root)
    database = (shop.root / "demo.db").read_bytes()
    branches = ((("-b", "other"), "weight", "sys_role"), (("main",), "colour", "sys_user"))
    for checkout, column, table in branches:
        git(shop.root, "checkout", *checkout)
        (shop.root / "demo.db").write_bytes(database)
        shop.sql(f"ALTER TABLE product ADD {column} TEXT")
        if clash:
            shop.replace(PRODUCT, "this.price = price;", f"this.price = {column}(price);")
        shop.run("generate", "--tables", f"product,{table}")
        commit(shop.root)
    shop.sql("ALTER TABLE product ADD weight TEXT")
    git(shop.root, "merge", "other", expect=1)
    assert "<<<<<<<" in shop.read("dbjavagenix.toml")
    return shop


def resolved_by_the_command(shop, *flags, expect=0):
    """The project's files after `resolve`, which is then undone."""
    shop.run("resolve", *flags, expect=expect)
    files = outside_git(shop)
    shop.run("undo")
    return files


def outside_git(shop):
    return {path: data for path, data in shop.snapshot().items() if not path.startswith(".git/")}
