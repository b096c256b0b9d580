"""Connect: where databases come from, passwords, failures, and starting without a project."""

import shutil
import socket
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from textual import events

from dbjavagenix_tui.workflow.sources.user_state import SavedConnection, load_state, save_connection
from tests.databases import PASSWORD
from tests.schema.proxy import proxy
from tests.servers import free_port
from tests.ui.driving import FIRST_RUN, using

BOOK = "CREATE TABLE book (id int PRIMARY KEY)"
CONFIGURATION = "src/main/resources/application.yml"


def without_password(database):
    return database.url.replace(f":{PASSWORD}", "")


async def failure(shop, url):
    """What the screen says, after which the user goes on with the project's own database."""
    before = shop.snapshot()
    async with using(shop.root, url=str(url)) as user:
        await user.press("enter")
        said = user.prose
        assert user.step == "Connect"
        await user.press("j", "enter")
        assert user.step == "Tables"
    assert shop.snapshot() == before
    return said


async def test_a_missing_file(shop):
    assert "does not exist" in await failure(shop, shop.root / "missing.db")


async def test_a_file_that_is_no_database(shop):
    assert "not a SQLite database" in await failure(shop, shop.root / "pom.xml")


async def test_an_empty_database(shop, make_database):
    assert "no tables" in await failure(shop, make_database("sqlite").url)


async def test_a_closed_port(shop):
    port = free_port()
    said = await failure(shop, f"postgresql://someone@127.0.0.1:{port}/shop")
    assert f"127.0.0.1:{port}" in said.partition("✗")[2]


async def test_a_connection_lost_halfway(shop, make_database):
    database = make_database("postgresql", BOOK)
    with proxy(database.port, cut_at=b"pg_attribute") as port:
        assert "lost" in await failure(shop, replace(database, port=port).url + "?sslmode=disable")


async def test_an_unsupported_datasource_is_listed_with_its_reason(shop):
    shop.write("src/main/resources/application.yml", "spring.datasource.url: jdbc:h2:mem:shop\n")
    async with using(shop.root) as user:
        assert "! unusable" in user.cursor_line
        assert "H2 runs inside the application" in user.prose


async def test_a_wrong_password_is_asked_for_again_and_never_shown(shop, make_database):
    database = make_database("postgresql", BOOK)
    async with using(shop.root, url=replace(database, password="wr0ng").url) as user:
        await user.press("enter")
        assert "refused" in user.prose
        assert "The password came from the URL." in user.prose
        await user.type("wr0ng")
        await user.press("enter")
        assert "came from what you typed" in user.prose
        await user.type(PASSWORD)
        assert "wr0ng" not in user.text
        assert PASSWORD not in user.text
        await user.press("enter")
        assert "book" in user.cursor_line


async def test_a_typed_password_is_asked_for_once(shop, make_database):
    database = make_database("postgresql", BOOK)
    async with using(shop.root, url=without_password(database)) as user:
        await user.press("D")
        assert f"Password for {database.user} on {database.host}:{database.port}" in user.prose
        assert "refused" not in user.prose
        await user.type([*PASSWORD, "enter"])
        assert "Which database?" in user.text
        assert "Not connected" not in user.text
        await user.press("q", "enter")
        assert user.step == "Tables"
        await user.press("1", "g", "D")
        assert "Which database?" in user.text
        assert PASSWORD not in repr(user.session)


async def test_a_failure_leaves_the_earlier_connection_and_says_so(shop):
    async with using(shop.root, url=str(shop.root / "missing.db")) as user:
        await user.press("j", "enter", "1", "g", "enter")
        assert "Still connected to demo.db." in user.text


@pytest.mark.parametrize("configured", ["", PASSWORD])
async def test_the_write_says_if_the_application_lacks_the_password(
    shop, make_database, configured
):
    database = make_database("postgresql", BOOK)
    url = f"jdbc:postgresql://{database.host}:{database.port}/{database.name}"
    settings = f"{{url: '{url}', username: {database.user}, password: '{configured}'}}"
    shop.write("src/main/resources/application.yml", f"spring.datasource: {settings}\n")
    async with using(shop.root, url=database.url) as user:
        await user.press(*FIRST_RUN)
        assert "Start it with" in user.prose
        assert ("set SPRING_DATASOURCE_PASSWORD" in user.prose) == (not configured)


async def test_a_database_named_in_chinese_is_readable(shop):
    async with using(shop.root, url="mysql://someone@127.0.0.1:1/生产库") as user:
        assert "mysql://someone@127.0.0.1:1/生产库" in user.text


async def test_a_hanging_connection_can_be_cancelled_and_does_not_hold_up_quitting(shop):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"mysql://someone@127.0.0.1:{silent.getsockname()[1]}/shop"
        async with using(shop.root, url=url) as user:
            before = set(threading.enumerate())
            user.send("enter")
            await user.drawn()
            assert "Connecting to shop" in user.text
            await user.press("ctrl+c")
            assert "Cancelled" in user.text
            assert not user.app._exit
            user.send("enter")
            await user.drawn()
            hanging = set(threading.enumerate()) - before
            await user.press("q")
            assert user.app._exit
        assert hanging
        assert all(thread.daemon and thread.is_alive() for thread in hanging)


async def test_a_connection_is_saved_edited_and_deleted(shop, make_database, passwords):
    database = make_database("postgresql", BOOK)
    async with using(shop.root) as user:
        await user.press("+")
        await user.type(database.url)
        await user.press("enter")
        assert PASSWORD not in user.text
        await user.move_to("Save as")
        await user.fill("library")
        await user.press("j", "space", "enter")
        assert user.step == "Tables"
    (saved,) = load_state().connections
    assert (saved.name, passwords) == ("library", {saved.url: PASSWORD})
    assert PASSWORD not in saved.url

    async with using(shop.root) as user:
        await user.press("j")
        assert "password in the keyring" in user.cursor_line
        await user.press("e")
        await user.move_to("Save as")
        await user.fill("books")
        await user.press("enter", "enter")
        assert user.step == "Tables"
        await user.press("1", "d", "enter")
        assert [each.name for each in load_state().connections] == ["books"]
        await user.press("y")
    assert (load_state().connections, passwords) == ((), {})


async def test_the_fields_make_a_url_and_without_a_keyring_it_asks(shop, make_database):
    database = make_database("postgresql", BOOK)
    async with using(shop.root) as user:
        await user.press("+", "tab", "space", "tab")
        user.send(*database.host, "tab", *"99999")
        await user.press("tab")
        assert "not a number from 1 to 65535" in user.prose
        await user.press("escape", "space")
        for text in (str(database.port), database.user, "", database.name, "", "books"):
            await user.type([*text, "tab"])
        assert without_password(database) in user.text
        await user.press("space", "enter")
        assert f"Password for {database.user}" in user.text
        await user.type(PASSWORD)
        await user.press("enter")
        assert user.step == "Tables"
        assert "The password was not saved" in user.text


async def test_another_database_and_its_schemas_are_chosen_from_lists(shop, make_database):
    first = make_database("postgresql", BOOK)
    other = make_database(
        "postgresql", f"{BOOK}; CREATE SCHEMA sales; CREATE TABLE sales.deal (id int)"
    )
    async with using(shop.root, url=first.url) as user:
        await user.press("D")
        await user.find(other.name)
        await user.find("sales")
        assert "[x] sales" in user.cursor_line
        assert "[ ] public" in user.text
        await user.press("enter")
        assert [table.id for table in user.session.schema.tables] == ["sales.deal"]
        await user.press("1", "g")
        assert other.name in user.cursor_line
        assert "connected" in user.cursor_line


async def test_a_pasted_url_opens_the_form(shop, make_database):
    async with using(shop.root) as user:
        user.app.post_message(events.Paste(make_database("sqlite", BOOK).url + "\n"))
        await user.press("enter")
        assert "book" in user.cursor_line


async def test_a_sqlite_file_is_picked_from_folders(shop, make_database):
    (shop.root / "data [old]").mkdir()
    shutil.copy(make_database("sqlite", BOOK).name, shop.root / "data [old]/书.sqlite")
    async with using(shop.root) as user:
        await user.move_to("Open a SQLite file")
        await user.press("enter")
        await user.find("old")
        await user.press("enter")
        assert "book" in user.cursor_line


def rows_with(user, text):
    return [each for each in user.lines if text in each and " sqlite " in each]


async def test_a_database_is_listed_once_wherever_it_is_named(shop, make_database):
    url = make_database("sqlite", BOOK).url
    name = Path(url).name
    save_connection(SavedConnection("library", url))
    shop.run("generate", "--url", url, "--tables", "book")
    async with using(shop.root, url=url) as user:
        assert rows_with(user, name) == [user.lines[3]]
        assert "library" in user.cursor_line
        await user.press("d", "y")
        assert load_state().connections == ()
        assert len(rows_with(user, name)) == 1
    async with using(shop.root, url=str(shop.root / "demo.db")) as user:
        assert len(rows_with(user, "demo.db")) == 1


async def test_a_database_with_a_named_schema_is_listed_once_after_the_write(shop):
    async with using(shop.root, schemas=("main",)) as user:
        await user.press("enter", "space", "enter", "enter", "enter", "enter", "1")
        assert 'schemas = ["main"]' in shop.read("dbjavagenix.toml")
        assert len(rows_with(user, "demo.db")) == 1
        assert "connected" in user.cursor_line


async def test_a_password_typed_into_a_copy_is_the_one_that_is_used(shop, make_database):
    async with using(shop.root, url=without_password(make_database("postgresql", BOOK))) as user:
        await user.press("e")
        await user.move_to("Password")
        await user.fill(PASSWORD)
        await user.press("enter", "enter")
        assert user.step == "Tables"


async def test_two_profiles_on_one_database_stay_a_choice(shop):
    shop.write("src/main/resources/application-dev.yml", shop.read(CONFIGURATION))
    async with using(shop.root) as user:
        assert len(rows_with(user, "demo.db")) == 2


@pytest.fixture
def two_applications(shop):
    shop.add_class(
        "admin",
        "AdminApplication",
        "@org.springframework.boot.autoconfigure.SpringBootApplication public class",
    )
    return shop


async def test_one_of_several_applications_is_chosen_and_changed(two_applications):
    async with using(two_applications.root) as user:
        await user.move_to("AdminApplication")
        await user.press("enter", "enter", "space", "enter")
        assert "com.example.shop.admin.entity.Category" in user.text
        await user.find("application")
        await user.press("space")
        await user.find("shop.Application")
        assert "com.example.shop.entity.Category" in user.text


async def test_a_broken_recipe_is_shown_and_read_again(shop):
    shop.write("dbjavagenix.toml", "tables = [\n")
    async with using(shop.root) as user:
        assert "dbjavagenix.toml" in user.prose.partition("✗")[2]
        assert "Create a project" not in user.text
        await user.move_to("Open a SQLite file")
        await user.press("enter", "enter", "a", "enter")
        assert "No project is open" in user.text
        await user.press("a", "1")
        assert "dbjavagenix.toml" in user.prose.partition("✗")[2]
        shop.write("dbjavagenix.toml", 'tables = ["orders"]\n')
        await user.press("r", "enter")
        assert user.step == "Preview"
