"""A folder without a project: the welcome, and its three ways to start."""

from pathlib import Path

import pytest
from textual import events

from dbjavagenix_tui.workflow.sources.user_state import SavedConnection, save_connection
from tests.shop import JAVA
from tests.ui.driving import FIRST_RUN, using

BOOK = "CREATE TABLE book (id int PRIMARY KEY)"
CONFIGURATION = "app/src/main/resources/application.yml"


async def test_the_three_ways_show_without_an_error_and_the_demo_opens(tmp_path):
    save_connection(SavedConnection("library", "sqlite:///a.db"))
    async with using(tmp_path, (80, 12)) as user:
        assert "Open a project" in user.cursor_line
        for text in ("Welcome", "Create a project", "Try the demo", "enter Choose"):
            assert text in user.text
        assert "✗" not in user.text
        await user.press("j", "j", "enter")
        assert "Welcome" not in user.text
        await user.press(*FIRST_RUN)
    assert (tmp_path / "dbjavagenix-demo" / JAVA / "entity/Order.java").exists()


async def test_a_project_is_opened_from_a_list_with_its_own_ticks(written):
    async with using(written.root.parent, url=str(written.root / "demo.db")) as user:
        await user.press("enter", "space", "1", "g", "enter")
        assert f"{written.root.name}/" in user.cursor_line
        await user.press("enter", "enter")
        assert (user.step, user.session.ticked) == ("Preview", {"orders", "product"})


async def test_a_project_is_opened_by_its_path(shop, tmp_path_factory):
    async with using(tmp_path_factory.mktemp("empty")) as user:
        await user.press("enter", "enter")
        await user.type([*".", "enter"])
        assert "there is no pom.xml" in user.prose
        await user.press("escape")
        user.app.post_message(events.Paste(f'"{shop.root}"'))
        await user.press("enter")
        assert "demo.db" in user.cursor_line


async def test_a_project_is_created_on_the_way(tmp_path, make_database):
    async with using(tmp_path, url=make_database("sqlite", BOOK).url) as user:
        await user.press("enter", "a", "enter", "j")
        await user.fill("org.1library")
        await user.press("enter")
        assert "not a legal Java package" in user.prose
        assert list(tmp_path.iterdir()) == []
        await user.fill("org.library")
        await user.press("enter")
        assert user.step == "Context"
        await user.press("enter", "enter", "enter")
    assert (tmp_path / "app/src/main/java/org/library/entity/Book.java").exists()


async def test_a_project_is_created_for_the_database_that_was_named(tmp_path, make_database):
    database = make_database("postgresql", BOOK)
    async with using(tmp_path, url=database.url) as user:
        await user.move_to("Create a project")
        assert f"for {database.name} on " in user.cursor_line
        await user.press("enter", "enter")
        assert "book" in user.cursor_line
        await user.press("1")
        assert user.text.count(f"postgresql {database.name} on ") == 1
        assert "From --url, src/main/resources/application.yml" in user.prose
    assert f"{database.port}/{database.name}" in (tmp_path / CONFIGURATION).read_text()


async def test_a_project_is_created_for_a_saved_connection(tmp_path, make_database):
    file = make_database("sqlite", BOOK).name
    save_connection(SavedConnection("server", "mysql://someone@db.example"))
    save_connection(SavedConnection("library", f"sqlite:///{file}"))
    async with using(tmp_path) as user:
        await user.press("j", "enter")
        await user.find("server")
        assert "no database on it is named" in user.prose
        await user.press("enter")
        await user.find("library")
        await user.press("enter")
        assert "book" in user.cursor_line
    assert Path(file).name in (tmp_path / CONFIGURATION).read_text()


async def test_a_project_is_created_for_a_new_connection(tmp_path, make_database):
    async with using(tmp_path) as user:
        await user.press("j", "enter", "enter")
        await user.type(make_database("sqlite", BOOK).url)
        await user.press("enter", "enter", "G", "k", "space", "enter")
        assert "book" in user.cursor_line
        assert "curl -u user:PASSWORD" in " ".join(user.session.summary)
    assert "starter-security" in (tmp_path / "app/build.gradle").read_text()


@pytest.mark.parametrize(
    ("column", "engine"),
    [
        ("id bigserial PRIMARY KEY, tags jsonb", "postgresql"),
        ("`id` int AUTO_INCREMENT PRIMARY KEY", "mysql"),
        ("id INTEGER PRIMARY KEY AUTOINCREMENT -- was `serial`, `bigserial`\n", "sqlite"),
    ],
)
async def test_the_engine_picker_starts_at_the_engine_that_the_sql_shows(tmp_path, column, engine):
    (tmp_path / "V1__note.sql").write_text(f"CREATE TABLE note ({column});")
    async with using(tmp_path) as user:
        await user.move_to("Open SQL files")
        await user.press("enter", "enter")
        assert user.cursor_line.split()[1:] == [engine, "the", "SQL", "looks", "like", "it"]
        await user.press("enter")
        assert "[ ] note" in user.text
