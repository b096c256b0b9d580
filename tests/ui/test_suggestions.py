"""Suggestions in Context, and the column settings that they stand for."""

import shutil
import tomllib

import pytest

from tests.shop import Shop
from tests.ui.driving import FIRST_RUN, using

SOFT_DELETE = {"deleted": {"live": "0", "deleted": "1"}}
WRITE = ("4", "enter", "enter")


@pytest.fixture
def shop(shop):
    shop.sql("CREATE TABLE a_memo (id INTEGER PRIMARY KEY, body TEXT, deleted INT DEFAULT 0)")
    return shop


def recipe(shop):
    return tomllib.loads(shop.read("dbjavagenix.toml"))


@pytest.mark.parametrize("way", ["key by key", "typed ahead", "without Context"])
async def test_a_first_run_writes_what_the_flag_does(shop, tmp_path, way):
    twin = Shop(shutil.copytree(shop.root, tmp_path / "twin"))
    twin.run("generate", "--all", "--suggested")
    async with using(shop.root) as user:
        if way == "typed ahead":
            user.send(*FIRST_RUN[:4])
            await user.idle()
            await user.press(*FIRST_RUN[4:])
        else:
            await user.press(*(FIRST_RUN if way == "key by key" else ("enter", "a", *WRITE)))
    assert recipe(shop)["table"]["a_memo"]["columns"] == SOFT_DELETE
    assert shop.snapshot() == twin.snapshot()


async def test_space_declines_one_and_takes_that_back(shop):
    async with using(shop.root) as user:
        await user.press("enter", "space", "enter")
        assert "[x] Deleted rows are kept  in a_memo" in user.text
        assert "Soft-delete by deleted: 0 is live, 1 is deleted (in a_memo)." in user.prose
        await user.press("g", "space")
        assert "[ ] Deleted rows are kept" in user.cursor_line
        await user.press("space")
        assert "[x] Deleted rows are kept" in user.cursor_line
        await user.press("space", *WRITE)
    assert recipe(shop)["declined"] == ["soft-delete:deleted:1"]
    assert "a_memo" not in recipe(shop).get("table", {})


async def test_they_follow_the_ticked_tables(shop):
    async with using(shop.root) as user:
        await user.press("enter", "space", "enter", "enter", "2", "space", "j", "space", "enter")
        assert "Deleted rows" not in user.text
        await user.press(*WRITE)
    assert recipe(shop)["tables"] == ["category"]
    assert "a_memo" not in recipe(shop).get("table", {})


async def test_a_table_that_has_code_is_asked_about(shop):
    shop.sql("ALTER TABLE a_memo DROP deleted")
    shop.run("generate", "--tables", "a_memo")
    shop.sql("ALTER TABLE a_memo ADD deleted INT DEFAULT 0")
    async with using(shop.root) as user:
        await user.press("enter", "3", "g")
        assert "[?] Soft-delete" in user.cursor_line
        await user.press("space", *WRITE)
    assert recipe(shop)["table"]["a_memo"]["columns"] == SOFT_DELETE


async def test_editing_a_column_keeps_its_other_settings(shop):
    rules = {"deleted": {"live": "0", "deleted": "2", "version": False}}
    shop.write(
        "dbjavagenix.toml",
        '[columns]\ndeleted = { live = "0", deleted = "2", version = false }\n'
        '[table.a_memo.columns]\nbody = { set_by = "database", set_on = "update" }\n',
    )
    async with using(shop.root) as user:
        await user.press("enter", "space", "enter", "e")
        await user.move_to("body")
        await user.fill("text")
        await user.press("enter")
        await user.find("column rules")
        await user.press("space", "j")
        await user.fill("gone")
        await user.press("enter", *WRITE)
    assert recipe(shop)["columns"] == {"deleted": rules["deleted"] | {"name": "gone"}}
    body = {"name": "text", "set_by": "database", "set_on": "update"}
    assert recipe(shop)["table"]["a_memo"]["columns"] == {"body": body}
