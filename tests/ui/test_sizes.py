"""Each screen and its error state, at each size, in each look, with awkward names."""

import pytest
from rich.cells import cell_len

from dbjavagenix_tui.ui.widgets.styled_text import clean, fit, fit_end, fit_middle
from dbjavagenix_tui.workflow.sources.user_state import SavedConnection, save_connection, save_theme
from tests.shop import JAVA
from tests.ui.awkward import AWKWARD, LONG
from tests.ui.driving import using


def usable(user, *texts):
    width, height = user.app.size
    assert [cell_len(line) for line in user.lines] == [width] * height
    assert "\x1b" not in user.text
    assert f"[{user.app.step.value} {user.step}]" in user.lines[0]
    assert user.app.page.typing or user.lines[-1].endswith("? Help  q Quit ")
    for text in texts:
        assert text in user.prose, user.text


@pytest.mark.parametrize(
    ("size", "look"),
    [((80, 24), "textual-light"), ((80, 12), "NO_COLOR"), ((200, 50), "ansi-dark")],
)
async def test_every_screen_is_usable(shop, monkeypatch, size, look):
    if look == "NO_COLOR":
        monkeypatch.setenv(look, "1")
    else:
        save_theme(look)
    shop.sql(AWKWARD)
    async with using(shop.root, size, url="jdbc:h2:mem:[/]") as user:
        await user.press("enter")
        usable(user, "H2 runs inside the JVM")
        await user.press("j", "enter", "space")
        usable(user, "❯ [x] a[/]b [bold]c", f"[ ] {LONG[:20]}", "…", "[red]x[/red]")
        await user.press("j", "space", "G", "space", "[")
        usable(user, "❯ [x] 订单明细", "北京市[/]朝阳区")
        shop.sql('ALTER TABLE "订单明细" RENAME TO other')
        await user.press("r")
        usable(user, "no such table")
        await user.press("enter")
        await user.find("bold")
        usable(user, "❯ a[/]b [bold]c", "a[/]b [bold]c → com.example.shop.entity.")
        await user.seek("flavor")
        usable(user, "❯ Flavor", "+ @TableName(")
        await user.press("j")
        await user.fill("[/]")
        usable(user, "not a legal Java package", "Base package [/]")
        shop.write(".dbjavagenix/templates/common/controller.java.j2", "{{ 不 }}")
        await user.press("escape", "enter")
        usable(user, "line 1")
        shop.write(".dbjavagenix/templates/common/controller.java.j2", "")
        await user.press("3", "4")
        usable(user, "❯ [x] ABBoldC.java new", "package com.example.shop.entity;")
        await user.press("enter")
        usable(user, "[ Write ")
        shop.write(f"{JAVA}/entity/ABBoldC.java", "")
        await user.press("enter")
        usable(user, "has changed since the preview")


async def test_no_theme_draws_text_in_the_colour_behind_it(conflicted):
    async with using(conflicted.root) as user:
        await user.press("enter")
        for theme in user.app.available_themes:
            user.app.theme = theme
            await user.drawn()
            strips = user.app.screen._compositor.render_strips()
            words = [each for strip in strips for each in strip if each.text.strip()]
            coloured = [each for each in words if not each.style.color.is_default]
            assert [w.text for w in coloured if w.style.color == w.style.bgcolor] == [], theme


async def test_a_conflict_stays_in_view_when_the_terminal_shrinks(conflicted):
    async with using(conflicted.root, (200, 50)) as user:
        await user.press("enter")
        await user.resize(80, 12)
        assert "private Object note;" in user.text
        assert "private Integer note;" in user.text


async def test_an_error_grows_when_the_terminal_narrows(shop):
    async with using(shop.root, (200, 50), url=f"{LONG}.db") as user:
        await user.press("enter")
        await user.resize(80, 24)
        assert "Check the path." in user.text


async def test_a_connections_long_name_shows_whole_in_the_details(shop):
    save_connection(SavedConnection("生产库[x] with a long name", "sqlite:///a.db"))
    async with using(shop.root) as user:
        await user.press("j")
        assert "生产库[x] with a long name" in user.text


async def test_a_long_value_scrolls_in_its_field(shop):
    async with using(shop.root) as user:
        await user.press("enter", "/")
        await user.type(f"start{LONG}{LONG}end")
        assert "room_forend" in user.lines[-2]
        await user.press("home")
        assert "/ starta_table" in user.lines[-2]


async def test_the_field_borrows_the_status_lines_row(shop):
    async with using(shop.root) as user:
        await user.press("enter", "space")
        before = user.lines
        assert "Ticked 1 table" in before[-2]
        await user.press("/")
        assert user.lines[:-2] == before[:-2]
        assert user.lines[-2].startswith(" / ")
        await user.press("enter")
        assert user.lines == before


async def test_help_and_quit_stay_in_a_narrow_footer(shop):
    async with using(shop.root, (30, 12)) as user:
        await user.press("enter")
        assert user.lines[-1].endswith("? Help  q Quit ")


@pytest.mark.parametrize("width", range(1, 24))
def test_a_name_is_cut_by_cells_and_the_cut_is_marked(width):
    name = "订单a明细OrderItem服务.java"
    for cut in (fit(clean(name), width), fit_middle(clean(name), width), fit_end(name, width)):
        assert cell_len(cut.plain) <= width
        assert "…" in cut.plain
