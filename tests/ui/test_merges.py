"""The UI resolves a merge that git has stopped in."""

import pytest

from tests.changes.git import git
from tests.situations import PRODUCT, in_merge, outside_git, resolved_by_the_command
from tests.ui.driving import using


@pytest.mark.parametrize("clash", [False, True])
async def test_three_keys_write_what_the_command_does(shop, clash):
    expected = resolved_by_the_command(in_merge(shop, clash), expect=int(clash))
    conflicted = outside_git(shop)
    async with using(shop.root) as user:
        assert "Git has stopped in a merge" in user.text
        await user.press("enter")
        assert "Resolves git's merge" in user.text
        await user.press("r", "space")
        assert "resolved as a whole" in user.text
        await user.press("3")
        assert user.step == "Preview"
        await user.press("enter", "enter")
        assert outside_git(shop) == expected
        assert "git merge --continue" in user.prose
        assert (f"Left to you, with a conflict: {PRODUCT}" in user.prose) == clash
        await user.press("u")
        assert outside_git(shop) == conflicted
        await user.press("4", "enter", "enter")
    assert outside_git(shop) == expected


async def test_m_keeps_what_was_edited_since_git_stopped(shop):
    in_merge(shop).write(PRODUCT, "// Mine.\n")
    async with using(shop.root) as user:
        await user.press("enter")
        assert "would be lost" in user.prose
        await user.press("m", "enter", "enter")
    assert shop.read(PRODUCT) == "// Mine.\n"
    assert "<<<<<<<" not in shop.read("dbjavagenix.toml")


async def test_once_they_are_added_to_git_the_run_is_as_usual(shop):
    in_merge(shop).run("resolve")
    git(shop.root, "add", "--all")
    async with using(shop.root) as user:
        await user.press("enter", "2")
        assert user.step == "Tables"
