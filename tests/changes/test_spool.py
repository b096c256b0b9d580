"""A run whose texts wait in a temporary file does just what any other does."""

import shutil

from dbjavagenix_tui.changes.storage.spool import Spool
from tests.shop import JAVA, Shop


def story(shop):
    """What each step of a project's life says, and what it leaves on disk."""

    def step(*arguments, expect=0):
        return shop.json(*arguments, expect=expect)["files"], shop.snapshot()

    yield step("generate", "--tables", "orders,product", "--diff")
    shop.replace(f"{JAVA}/entity/Order.java", "\n}\n", "\n    int größe;\n}\n")
    shop.write(
        f"{JAVA}/dao/OrderDao.java", shop.read(f"{JAVA}/dao/OrderDao.java").replace("\n", "\r\n")
    )
    yield step("check")
    shop.sql('ALTER TABLE orders ADD COLUMN "价格" INT')
    yield step("check", "--diff", expect=1)
    yield step("generate")
    yield step("generate", "--package", "com.example.shop.moved")
    yield shop.json("undo"), shop.snapshot()


def test_the_files_and_reports_are_the_same(shop, tmp_path, monkeypatch):
    twin = Shop(shutil.copytree(shop.root, tmp_path / "twin"))
    usual = list(story(twin))
    reads, read = [], Spool.read
    monkeypatch.setattr(Spool, "read", lambda *arguments: reads.append(1) or read(*arguments))
    monkeypatch.setattr("dbjavagenix_tui.workflow.plan.outputs._WORTH_SPOOLING", 0)
    assert list(story(shop)) == usual
    assert reads
