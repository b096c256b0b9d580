"""A pane's scrollbar follows the length of what it shows."""

from textual.app import App

from dbjavagenix_tui.ui.widgets.panes import RowList
from dbjavagenix_tui.ui.widgets.styled_text import line


class _OneList(App):
    CSS = "RowList { height: 10; }"

    def compose(self):
        yield RowList(lambda row, width: line(str(row)))


async def test_the_scrollbar_comes_grows_and_goes_with_the_rows():
    async with _OneList().run_test(size=(40, 10)) as pilot:
        rows = pilot.app.query_one(RowList)
        bar = rows.vertical_scrollbar
        for count, top in ((100, 90), (500, 490), (20, 10), (10, 0), (11, 1)):
            rows.show(range(count), cursor=count - 1)
            await pilot.pause()
            assert rows.scroll_y == top
            assert bool(bar.region) == (count > 10)
            if count > 10:
                assert (bar.window_virtual_size, bar.window_size, bar.position) == (count, 10, top)


async def test_a_list_says_that_nothing_matches_only_once_it_is_filled():
    async with _OneList().run_test(size=(40, 10)) as pilot:
        rows = pilot.app.query_one(RowList)
        assert rows.render_line(0).text.strip() == ""
        rows.show([])
        assert rows.render_line(0).text.strip() == "Nothing matches."
