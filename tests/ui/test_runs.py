"""Whole runs, and the keys that work on every screen."""

import subprocess
import sys

import pytest

from dbjavagenix_tui.codegen import context as contexts
from dbjavagenix_tui.workflow.sources.user_state import load_state
from tests.shop import JAVA
from tests.ui.driving import FIRST_RUN, TO_PREVIEW, using


async def test_a_first_run_is_six_keys_and_a_repeat_run_three(shop):
    before = shop.snapshot()
    assert FIRST_RUN == ("enter", "a", "enter", "enter", "enter", "enter")
    async with using(shop.root) as user:
        await user.press(*FIRST_RUN[:-1])
        assert shop.snapshot() == before
        await user.press("enter")
        assert "Start it with mvn spring-boot:run" in user.text
        assert "no authentication" in user.prose
        assert "mvn spring-boot:run" in "\n".join(user.session.summary)
    shop.run("check")

    shop.sql("ALTER TABLE orders ADD total DECIMAL(10, 2)")
    async with using(shop.root) as user:
        await user.press("enter")
        assert user.step == "Preview"
        await user.press("enter", "enter")
    assert "BigDecimal total" in shop.read(f"{JAVA}/entity/Order.java")
    shop.run("check")


async def test_a_repeat_run_shows_a_new_table_until_the_next_write(written):
    written.sql("CREATE TABLE flyway_schema_history (installed_rank INT PRIMARY KEY)")
    written.sql("CREATE TABLE refund (id INTEGER PRIMARY KEY, order_id INT REFERENCES orders)")
    written.sql("ALTER TABLE orders ADD total INT")
    async with using(written.root) as user:
        await user.press("enter")
        assert "1 new table since the last write: refund." in user.lines[-2]
        assert "[ ] refund" in user.cursor_line
        await user.press("space")
        assert "[x] order a row of orders" in user.prose
        await user.press("space", "4", "enter", "enter")
    async with using(written.root) as user:
        await user.press("enter")
        assert user.step == "Preview"


async def test_preview_points_to_a_relation_that_a_written_table_could_gain(written):
    written.sql("ALTER TABLE orders ADD product_id INT REFERENCES product")
    async with using(written.root) as user:
        await user.press("enter")
        assert "Press 3 for 1 suggestion." in user.lines[-2]


async def test_a_whole_run_needs_no_escape_control_or_function_key(shop):
    async with using(shop.root) as user:
        await user.press("?", "backspace", ":", "backspace", "+", "up", "backspace", "enter")
        await user.find("order")
        await user.press("a", "backspace", "enter")
        await user.move_to("Base package")
        await user.press("space", "up")
        await user.fill("com.example.shop.sales")
        await user.press("enter", "z", "backspace", "backspace", "backspace")
        assert "2 of 8 ticked" in user.text
        await user.press("4", "enter", "enter")
        assert (shop.root / JAVA / "sales/entity/OrderItem.java").exists()
        await user.press("q")
        assert user.app._exit


async def test_a_step_that_is_not_ready_says_why(shop):
    async with using(shop.root) as user:
        await user.press("3")
        assert (user.step, "Connect to a database first" in user.text) == ("Connect", True)
        await user.press("enter", "enter")
        assert (user.step, "Tick a table first" in user.text) == ("Tables", True)
        await user.press("space", "5")
        assert (user.step, "Preview first" in user.text) == ("Tables", True)
        await user.press("4", "2", "5")
        assert user.step == "Write"
        await user.press("2", "j", "space", "5")
        assert (user.step, "Preview first" in user.text) == ("Tables", True)


async def test_enter_typed_ahead_never_writes(written):
    written.sql("ALTER TABLE orders ADD total INT")
    before = written.snapshot()
    async with using(written.root) as user:
        await user.press("enter", "2")
        user.send(*["enter"] * 20)
        await user.idle()
        assert user.step == "Write"
    assert written.snapshot() == before


async def test_a_first_run_typed_at_once_gets_as_far_as_preview(shop):
    before = shop.snapshot()
    async with using(shop.root) as user:
        user.send(*FIRST_RUN)
        await user.idle()
        assert (user.step, len(user.session.ticked)) == ("Preview", 8)
    assert shop.snapshot() == before


async def test_a_run_typed_at_once_outside_a_project_creates_none(shop, tmp_path_factory):
    empty = tmp_path_factory.mktemp("empty")
    async with using(empty, url=str(shop.root / "demo.db")) as user:
        user.send(*FIRST_RUN)
        await user.idle()
        assert user.step == "Tables"
    assert list(empty.iterdir()) == []


async def test_keys_typed_while_connecting_are_dropped_by_a_failure_or_a_move(shop):
    async with using(shop.root, url="missing.db") as user:
        user.send("enter", "a", "enter")
        await user.idle()
        assert "does not exist" in user.prose
        user.send("j", "enter", "a", "k", "j")
        await user.idle()
        assert (user.step, user.session.ticked) == ("Tables", set())


async def test_keys_typed_ahead_keep_their_order(shop):
    async with using(shop.root) as user:
        await user.press("enter")
        user.send("/", *"sysx", "backspace", *"_u", "enter", "a", "?", "q", "enter", "j", "j")
        user.send("space")
        await user.idle()
        assert user.session.ticked == {"sys_user", "sys_user_role"}
        assert user.session.workspace.options.lombok


async def test_help_and_the_palette_follow_the_screen(shop):
    async with using(shop.root) as user:
        await user.press("?")
        assert "Delete a saved connection" in user.text
        await user.press("?", "enter", "?")
        assert "Invert the ticks" in user.text
        await user.press("q", ":")
        await user.type("invert")
        await user.press("enter")
        assert len(user.session.ticked) == 8
        assert "Ticked 8 tables" in user.text


async def test_a_theme_is_tried_as_the_cursor_moves_and_remembered(shop):
    async with using(shop.root) as user:
        first = user.app.theme
        await user.press("T", "j")
        assert user.app.theme != first
        await user.press("backspace")
        assert (user.app.theme, load_state().theme) == (first, "")
        await user.press("T")
        await user.find("nord")
    async with using(shop.root) as user:
        assert user.app.theme == "nord"


async def test_the_mouse_alone_does_a_run(shop):
    async with using(shop.root) as user:
        await user.click("demo.db", times=2)
        await user.click("[ ] product")
        await user.click("Relations")
        assert "category_code" in user.text
        await user.click("3 Context")
        await user.click("enter Next")
        await user.click("ProductDao.xml")
        assert "<mapper" in user.text
        await user.click("5 Write")
        await user.click("[ Write")
    assert shop.statuses("check") == {}
    assert [table["name"] for table in shop.json("check")["tables"]] == ["product"]


async def test_the_status_line_says_what_a_step_did_and_how_long_it_took(shop):
    async with using(shop.root) as user:
        await user.press("enter")
        assert "Read 8 tables from SQLite" in user.lines[-2]
        assert user.lines[-2].split()[-1] in ("ms", "s")
        await user.press(*TO_PREVIEW[1:])
        assert " new, 1 update." in user.lines[-2]


async def test_the_report_of_a_bug_shows_no_password(shop, monkeypatch, capsys):
    monkeypatch.setattr("dbjavagenix_tui.ui.connect.connection_form.parse_url", lambda *_: 1 / 0)
    url = "mysql://app:hunter2@127.0.0.1/shop"

    async def crash():
        async with using(shop.root) as user:
            user.send("+", *url)
            await user.press("enter")

    with pytest.raises(ZeroDivisionError):
        await crash()
    report = "".join(capsys.readouterr())
    assert "ZeroDivisionError" in report
    assert "hunter2" not in report


def test_the_first_frame_loads_nothing_heavy():
    code = (
        "import sys, dbjavagenix_tui.ui.app, dbjavagenix_tui.ui.connect.screen;"
        "print(*{name.split('.')[0] for name in sys.modules})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "textual" in loaded
    assert not {"sqlalchemy", "jinja2", "tree_sitter", "keyring", "yaml", "tomlkit"} & set(loaded)


async def test_a_run_builds_one_context_of_all_tables(shop, monkeypatch):
    # The pane that shows a row's effect builds small ones, from a sample of 20 tables.
    shop.sql(";".join(f"CREATE TABLE a{n:02} (id INTEGER PRIMARY KEY)" for n in range(25)))
    built, complete = [], contexts.Context

    def counted(*arguments, **keywords):
        built.append(context := complete(*arguments, **keywords))
        return context

    monkeypatch.setattr(contexts, "Context", counted)
    async with using(shop.root) as user:
        await user.press(*FIRST_RUN)
        assert "Created" in user.text
        tables = len(user.session.ticked)
    assert [len(each.entities) for each in built].count(tables) == 1
