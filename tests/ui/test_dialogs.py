"""Leaving a form, and a picker's filter."""

from tests.ui.driving import using


async def test_one_esc_closes_a_form_unless_a_field_was_filled_in(shop):
    async with using(shop.root) as user:
        await user.press("+", "x", "escape")
        assert user.app.screen is user.app.step_screen
        await user.press("+", "down")
        assert "Engine" in user.cursor_line
        await user.press("tab", "h", "tab", "escape")
        assert "mysql://h:3306" in user.text
        await user.press("escape")
        assert user.app.screen is user.app.step_screen


async def test_a_picker_says_that_it_is_filtered_until_the_filter_is_cleared(shop):
    async with using(shop.root) as user:
        await user.move_to("Open a SQLite file")
        await user.press("enter", "/")
        await user.type("pom")
        await user.click("pom.xml")
        assert not user.app.page.typing
        assert "/pom: 1 of " in user.text
        await user.press("backspace")
        assert "shown" not in user.text
        assert "src/" in user.text
        assert "pom.xml" in user.cursor_line
