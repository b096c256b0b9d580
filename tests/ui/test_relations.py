"""The Relations view shows what will be generated, and changes it."""

import tomllib

from tests.shop import JAVA
from tests.ui.driving import using

WRITE = ("4", "enter", "enter")


async def relations_of(user, table):
    await user.press("enter", "a")
    await user.move_to(table)
    await user.press("v")


async def test_the_view_lists_the_relations_of_a_ticked_table(shop):
    async with using(shop.root) as user:
        await relations_of(user, "orders")
        assert "[x] user a row of sys_user" in user.prose
        assert "[x] items its rows of order_item" in user.prose
        await user.move_to("sys_user")
        await user.press("space")
        assert "Tick the table to see its relations." in user.prose
        await user.move_to("orders")
        assert "a row of sys_user" not in user.prose


async def test_a_relation_is_renamed_and_another_turned_off(shop):
    async with using(shop.root) as user:
        await relations_of(user, "orders")
        await user.press("e", "e")
        await user.type("status")
        await user.press("enter")
        assert "gives a second property status" in user.prose
        await user.press("escape", "e")
        await user.type("buyer")
        await user.press("enter", "j", "space", "enter")
        assert "[x] buyer a row of sys_user [ ] items" in user.prose
        await user.press(*WRITE)

    recipe = tomllib.loads(shop.read("dbjavagenix.toml"))
    assert list(recipe["table"]["orders"]["relations"]) == ["buyer"]
    assert recipe["declined"] == ["relation:orders:children:order_item.order_id"]
    response = shop.read(f"{JAVA}/dto/OrderResponse.java")
    assert "RowReference<Long> buyer" in response
    assert "items" not in response
    assert shop.statuses("generate", "--suggested") == {}


async def test_an_optional_relation_is_turned_on_and_a_label_chosen(shop):
    async with using(shop.root) as user:
        await relations_of(user, "sys_role")
        assert "[ ] users links to sys_user" in user.prose
        await user.press("e", "space", "G")
        assert "space Choose  d Reset" in user.lines[-1]
        await user.press("space")
        assert "role_code" in user.cursor_line
        await user.move_to("description")
        await user.press("enter", "enter", *WRITE)

    assert "> users" in shop.read(f"{JAVA}/dto/SysRoleResponse.java")
    links = shop.read(f"{JAVA}/service/impl/SysRoleServiceImpl.java")
    assert "SysRole::getDescription" in shop.read(f"{JAVA}/service/impl/SysUserServiceImpl.java")
    assert "replaceUsers(" in links


async def test_context_folds_many_relations(shop):
    async with using(shop.root) as user:
        await user.press("enter", "a", "enter")
        await user.move_to("▸ Related rows are shown")
        assert user.cursor_line.split()[-4:] == ["10", "of", "10", "ticked"]
        await user.press("space")
        assert "[x] Show parent, a row of category, in category" in user.text
