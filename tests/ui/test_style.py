"""The house style in Context."""

import shutil
import tomllib

import pytest

from dbjavagenix_tui.codegen.house import choice
from tests.shop import Shop
from tests.styled import with_features
from tests.ui.driving import FIRST_RUN, using

WRITE = ("4", "enter", "enter")


@pytest.fixture
def shop(shop):
    return with_features(shop)


@pytest.fixture
def twin(shop, tmp_path):
    return Shop(shutil.copytree(shop.root, tmp_path / "twin"))


def recipe(shop):
    return tomllib.loads(shop.read("dbjavagenix.toml"))


async def test_a_first_run_learns_once_and_writes_what_the_flag_does(shop, twin, monkeypatch):
    twin.run("generate", "--all", "--suggested", expect=1)
    asked, learn = [], choice.lesson_for
    monkeypatch.setattr(choice, "lesson_for", lambda *a: asked.append(a) or learn(*a))
    async with using(shop.root) as user:
        await user.press(*FIRST_RUN[:2])
        assert asked == []
        await user.press(FIRST_RUN[2])
        assert "[x] Follow the house style" in user.text
        await user.press(*FIRST_RUN[3:])
        assert "New permissions" in user.prose
    assert len(asked) == 1
    assert shop.snapshot() == twin.snapshot()


async def test_a_picked_feature_and_a_word_are_the_flags(shop, twin):
    for each in (shop, twin):
        each.run("generate", "--tables", "contract", "--suggested")
    twin.run("generate", "--tables", "refund", "--like", "VenueController", "--feature", "money")
    async with using(shop.root) as user:
        await user.press("enter", "2")
        await user.move_to("refund")
        await user.press("space", "enter")
        await user.open("House style")
        await user.move_to("Like")
        await user.press("space", "slash", *"venue", "enter", "j")
        await user.fill("money")
        await user.press(*WRITE)
    assert shop.snapshot() == twin.snapshot()


async def test_a_style_outlasts_unticking_the_table_that_it_was_for(shop):
    shop.run("generate", "--tables", "contract", "--decline", "style", "--decline", "guards")
    async with using(shop.root) as user:
        await user.press("enter", "2")
        await user.move_to("refund")
        await user.press("space", "enter")
        await user.move_to("Follow the house style")
        await user.press("space")
        assert "[x] Follow the house style" in user.text
        await user.press("2")
        await user.move_to("refund")
        await user.press("space")
        assert "Unticked 1 table" in user.text
        assert "class Refund" in user.text
        await user.press("space", "enter")
        assert "[x] Follow the house style" in user.text


async def test_one_row_declines_it_all_and_takes_that_back(shop):
    async with using(shop.root) as user:
        await user.press(*FIRST_RUN[:3])
        await user.move_to("Follow the house style")
        await user.press("space", "space")
        assert "[x] Follow the house style" in user.cursor_line
        await user.press("space", *WRITE)
    assert (recipe(shop)["declined"], "like" in recipe(shop)) == (["style"], False)


async def test_preview_shows_a_file_beside_its_origin(shop):
    shop.run("generate", "--tables", "contract", "--like", "DeskResource")
    async with using(shop.root) as user:
        await user.press("enter", "2")
        await user.move_to("refund")
        await user.press("space", "4")
        await user.move_to("RefundResource")
        await user.press("v")
        assert "admin/web/DeskResource.java" in user.text
        assert "- public class DeskResource {" in user.text
        assert "+ public class RefundResource {" in user.text
