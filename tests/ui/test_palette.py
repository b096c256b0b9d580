"""The palette finds options and tables, and goes to them."""

from tests.ui.driving import using


async def test_an_option_is_found_from_another_step_and_in_a_closed_section(shop):
    async with using(shop.root) as user:
        await user.seek("flav")
        assert (user.step, user.app.status.text) == ("Connect", "Connect to a database first.")
        await user.press("enter", "a")
        await user.seek("flav")
        assert user.step == "Context"
        assert "‹ mybatis ›" in user.cursor_line
        await user.find("lombok")
        await user.press("z")
        await user.seek("endpoints.get.path")
        await user.fill("/one/{key}")
        assert user.session.workspace.options.endpoints.get.path == "/one/{key}"
        await user.press("4")
        await user.seek("route prefix")
        assert "/api" in user.cursor_line


async def test_a_table_is_found_behind_a_filter_and_apart_from_an_option_of_its_name(shop):
    shop.sql('CREATE TABLE "Author" (id INTEGER PRIMARY KEY)')
    async with using(shop.root) as user:
        await user.press("enter", "space")
        await user.find("sys_")
        await user.press("3")
        await user.seek("orders")
        assert (user.step, "orders" in user.cursor_line) == ("Tables", True)
        await user.seek("author table")
        assert "[x] Author" in user.cursor_line
        await user.seek("author")
        assert (user.step, "Author" in user.cursor_line) == ("Context", True)
