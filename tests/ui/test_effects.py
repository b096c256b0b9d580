"""Context shows the generated lines that the row under the cursor changes."""

import shutil

import pytest

from tests.shop import JAVA, Shop
from tests.styled import with_features
from tests.ui.driving import using

WIDE = (140, 40)
ALL = ("enter", "a", "enter")
ONE = ("enter", "space", "enter")


async def test_the_lines_are_those_in_which_the_written_files_differ(shop, tmp_path):
    twin = Shop(shutil.copytree(shop.root, tmp_path / "twin"))
    twin.run("generate", "--tables", "category", "--suggested")
    async with using(shop.root, WIDE) as user:
        await user.press(*ONE)
        await user.move_to("MapStruct")
        await user.press("z")
        shown = [each.plain.strip() for each in user.app.screen.detail.lines]
        assert "in 1 file, for category" in user.text
        await user.press("space", "4", "enter", "enter")
    old, new = (
        {
            line.strip()
            for line in each.read(f"{JAVA}/converter/CategoryConverter.java").splitlines()
        }
        for each in (twin, shop)
    )
    added, removed = ({e[1:].strip() for e in shown if e.startswith(sign)} for sign in "+-")
    code = {line for line in old ^ new if not line.startswith(("import ", "/*", "*"))}
    assert code & new <= added <= new
    assert code & old <= removed <= old
    assert added
    assert removed


async def test_the_one_table_that_a_suggestion_changes_is_found_among_many(shop):
    shop.sql(";".join(f"CREATE TABLE a{n:02} (code TEXT PRIMARY KEY)" for n in range(25)))
    shop.sql("CREATE TABLE z_memo (id INTEGER PRIMARY KEY, body TEXT, deleted INT DEFAULT 0)")
    async with using(shop.root, WIDE) as user:
        await user.press(*ALL)
        await user.move_to("Deleted rows are kept")
        assert "- @Lossless Integer deleted)" in user.prose
        assert "for z_memo" in user.text
        await user.find("Show user, a row of sys_user, in orders")
        assert "for orders" in user.text
        await user.find("ids as strings")
        assert "It changes nothing in the 20 of 34 tables that were tried." in user.prose


async def test_it_says_when_nothing_changes_or_only_paths_do(shop):
    async with using(shop.root, WIDE) as user:
        await user.press(*ONE)
        await user.find("ids as strings")
        assert "It changes nothing in the code of the ticked table." in user.prose
        await user.find("author")
        assert "+ * @author Jane Doe" in user.prose
        await user.find("tenant")
        assert "It changes nothing until you set it." in user.prose
        await user.find("xml location")
        await user.fill("sql/*.xml")
        assert "It changes only where files go. Their text stays." in user.prose
        assert "+ src/main/resources/sql/CategoryDao.xml" in user.prose


@pytest.mark.parametrize("size", [(80, 12), (80, 24)])
async def test_a_small_terminal_shows_the_first_change_and_zooms(shop, size):
    async with using(shop.root, size) as user:
        await user.press(*ALL)
        await user.open("Suggestions")
        await user.move_to("Strip the prefix")
        assert "❯   [ ] Strip the prefix sys_" in user.text
        assert "- public class SysRole { + public class Role {" in user.prose
        await user.press("z", "j", "j", "j")
        assert "Strip the prefix sys_  in" not in user.text
        assert '+ @RequestMapping("/api/roles")' in user.prose
        await user.press("backspace")
        assert "❯   [ ] Strip the prefix sys_" in user.text


async def test_a_house_style_has_its_lines(shop):
    async with using(with_features(shop).root, WIDE) as user:
        await user.press(*ALL)
        await user.find("Follow the house")
        assert "Contract.java is added + package com.example.shop.admin.domain;" in user.prose


async def test_rules_and_overrides_have_their_lines(shop):
    shop.write(
        "dbjavagenix.toml",
        '[types]\ndatetime = "String"\n[table.orders]\nclass = "Purchase"\n',
    )
    async with using(shop.root, WIDE) as user:
        await user.press(*ALL)
        await user.find("type rules")
        assert "- private LocalDateTime placedAt; + private String placedAt;" in user.prose
        await user.find("tables orders")
        assert "- public class Order { + public class Purchase {" in user.prose


async def test_a_broken_template_is_named_and_the_list_still_works(shop):
    shop.write(".dbjavagenix/templates/common/controller.java.j2", "{{ nothing }}")
    async with using(shop.root, WIDE) as user:
        await user.press(*ONE)
        await user.move_to("Flavor")
        assert "No code can be shown." in user.prose
        assert "controller.java.j2" in user.prose
        await user.move_to("Lombok")
        await user.press("space")
        assert "[x]" in user.cursor_line
