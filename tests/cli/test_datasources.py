"""A table belongs to a datasource, and a run on one leaves the tables of the others alone."""

import tomllib

import pytest

from dbjavagenix_tui.schema.address import parse_url
from tests.mcp.agent import in_process
from tests.shop import JAVA
from tests.ui.driving import using

SLAVE = ("--profile", "default/slave")
BOOKS = """CREATE TABLE book (id int PRIMARY KEY, title varchar(20));
CREATE TABLE config (id int PRIMARY KEY, body varchar(20));"""
EVENTS = """CREATE TABLE event (id int PRIMARY KEY, note varchar(20), version int NOT NULL);
CREATE TABLE books (id int PRIMARY KEY, isbn varchar(20));
CREATE TABLE config (id int PRIMARY KEY, body varchar(20));"""


@pytest.fixture
def configure(shop, make_database):
    def configure(first="sqlite", second=None, scripts=(BOOKS, EVENTS)):
        engines = (first, second or first)
        databases = [make_database(*each) for each in zip(engines, scripts, strict=True)]
        lines = ["spring.datasource.dynamic.datasource:"]
        for name, database in zip(("master", "slave"), databases, strict=True):
            lines += [f"  {name}:", f"    url: {parse_url(database.url, shop.root).jdbc_url}"]
            lines += [f"    username: {database.user}", f"    password: {database.password}"]
        shop.write("src/main/resources/application.yml", "\n".join(lines))
        return databases

    return configure


@pytest.fixture
def both(shop, configure):
    databases = configure()
    shop.run("generate", "--tables", "book")
    shop.run("generate", *SLAVE, "--tables", "event")
    return databases


def recipe(shop):
    return tomllib.loads(shop.read("dbjavagenix.toml"))


def assert_settled(shop):
    before = shop.snapshot()
    for flags in (("--profile", "default"), SLAVE):
        report = shop.json("generate", "--prune", *flags)
        assert [each for each in report["warnings"] if "@DS" not in each] == []
        assert shop.statuses("check", *flags) == {}
    assert shop.snapshot() == before


def test_each_run_leaves_the_other_datasource_alone(shop, configure, engine_name):
    configure(engine_name)
    shop.write(
        "dbjavagenix.toml",
        '[columns]\ntitle = { name = "heading" }\n[table.book]\nroute = "volumes"\n',
    )
    shop.run("generate", "--tables", "book", "--fix-build")
    report = shop.json("generate", *SLAVE, "--tables", "event", "--prune")
    assert {each["table"] for each in report["files"]} == {"event", None}
    assert recipe(shop)["tables"] == ["book", "event"]
    assert recipe(shop)["connection"] == {"profile": "default"}
    assert recipe(shop)["table"] == {"book": {"route": "volumes"}, "event": {"datasource": "slave"}}
    assert_settled(shop)


def test_check_says_what_it_did_not_check(shop, both):
    said = shop.run("check").stderr
    assert "Not checked: event, of the datasource slave" in said
    assert "`dbjavagenix-tui check --profile default/slave`" in said
    assert shop.json("check", *SLAVE)["unchecked"] == [{"datasource": None, "tables": ["book"]}]


def test_a_url_is_known_by_its_database_and_a_copy_by_its_tables(shop, both, make_database):
    shop.run("generate", "--url", both[1].url, "--tables", "config")
    assert recipe(shop)["table"]["config"] == {"datasource": "slave"}
    assert shop.statuses("check", "--url", make_database("sqlite", EVENTS).url) == {}


def test_a_new_table_takes_no_class_or_route_of_another_datasource(shop, both):
    report = shop.json("generate", *SLAVE, "--tables", "books")
    assert [(t["class"], t["route"]) for t in report["tables"]] == [("Books", "/api/books-2")]
    assert "title" in shop.read(f"{JAVA}/entity/Book.java")
    assert_settled(shop)


def test_one_name_cannot_be_selected_in_both(shop, both):
    shop.run("generate", "--tables", "config")
    before = shop.snapshot()
    said = shop.run("generate", *SLAVE, "--all", expect=2).stderr
    assert "the primary datasource has a selected table of that name" in said
    assert shop.snapshot() == before


def test_shared_classes_stay_while_another_datasource_uses_them(shop, both):
    shop.replace("dbjavagenix.toml", "[options]", '[options]\nauthor = "Ann"')
    report = shop.json("generate", *SLAVE, "--accept", "version:version")
    assert any("generate --profile default`" in each for each in report["warnings"])
    shop.run("generate", "--prune", "--tables", "book")
    [stale] = shop.root.glob("src/**/StaleVersionException.java")
    assert_settled(shop)

    both[1].execute("DROP TABLE event")
    assert shop.statuses("check") == {}
    shop.run("generate", *SLAVE, "--prune")
    assert not stale.exists()
    assert stale.with_name("PageResult.java").exists()
    assert recipe(shop)["tables"] == ["book"]
    assert_settled(shop)


def test_filters_go_on_reading_the_commas_of_another_datasource(shop, configure):
    sizes = "CREATE TABLE shirt (id int PRIMARY KEY, size ENUM('S,M', 'L'))"
    configure("mariadb", scripts=(sizes, EVENTS))
    shop.run("generate", "--tables", "shirt", "--fix-build")
    shop.run("generate", *SLAVE, "--tables", "event")
    assert 'contains(",")' in shop.read(f"{JAVA}/support/QueryFilters.java")
    assert_settled(shop)


def test_filters_go_on_reading_the_dates_of_another_datasource(shop, configure):
    configure(scripts=(BOOKS, "CREATE TABLE event (id int PRIMARY KEY, at datetime)"))
    shop.run("generate", "--tables", "book")
    text = shop.read("dbjavagenix.toml")
    shop.write("dbjavagenix.toml", text.replace("[options]", '[options]\ndate_type = "Date"'))
    shop.run("generate")
    shop.run("generate", *SLAVE, "--tables", "event")
    assert_settled(shop)
    [filters] = shop.root.glob("src/**/QueryFilters.java")
    assert "Date::from" in filters.read_text()


@pytest.mark.parametrize("keyed", [True, False])
def test_a_project_may_start_on_the_second_datasource(shop, configure, keyed):
    configure()
    shop.run("generate", *SLAVE, "--tables", "event")
    if not keyed:
        shop.replace("dbjavagenix.toml", '[table.event]\ndatasource = "slave"', "")
    assert shop.statuses("check", "--profile", "default") == {}
    shop.run("generate", "--profile", "default", "--tables", "book", "--prune")
    assert recipe(shop)["connection"] == {"profile": "default"}
    assert recipe(shop)["table"] == {"event": {"datasource": "slave"}}
    assert_settled(shop)


def test_the_recipes_schemas_are_not_read_from_another_datasource(shop, configure):
    configure("postgresql", scripts=("CREATE SCHEMA hr; CREATE TABLE hr.pay (a int)", EVENTS))
    shop.run("generate", "--schema", "hr", "--all", "--fix-build")
    shop.run("generate", *SLAVE, "--tables", "event")
    assert recipe(shop)["connection"]["schemas"] == ["hr"]
    assert shop.statuses("check") == shop.statuses("check", *SLAVE) == {}


def test_two_engines_cannot_share_a_class_that_depends_on_the_engine(shop, configure):
    configure("sqlite", "postgresql")
    shop.run("generate", "--tables", "book")
    before = shop.snapshot()
    said = shop.run("generate", *SLAVE, "--tables", "event", "--fix-build", expect=2).stderr
    assert "CrudExceptionHandler and FailedFields would need another text for each" in said
    assert shop.snapshot() == before

    shop.replace("dbjavagenix.toml", "[options]", "[options]\nerror_handler = false")
    shop.run("generate", "--prune")
    shop.run("generate", *SLAVE, "--tables", "event", "--fix-build")
    assert_settled(shop)


def test_two_enum_types_of_one_name_must_agree(shop, configure):
    script = "CREATE TYPE mood AS ENUM ('{0}'); CREATE TABLE {0} (id int PRIMARY KEY, m mood)"
    configure("postgresql", scripts=(script.format("glad"), script.format("sad")))
    shop.run("generate", "--all", "--fix-build")
    assert "with other values" in shop.run("generate", *SLAVE, "--all", expect=2).stderr


async def test_mcp_leaves_the_other_datasource_alone(shop, both):
    async with in_process(shop.root) as agent:
        connection = (await agent.call("db_connect_test", profile="default/slave"))["connection_id"]
        table = {"connection_id": connection, "table_name": "books"}
        analysis = await agent.call("db_codegen_analyze", **table)
        report = await agent.generate(**table)
    assert analysis["table_info"]["route"] == report["tables"][0]["route"] == "/api/books-2"
    assert recipe(shop)["table"]["books"]["datasource"] == "slave"
    assert_settled(shop)


async def test_the_ui_leaves_the_other_datasource_alone(shop, both):
    async with using(shop.root, profile="default/slave") as user:
        await user.press("enter", "2")
        assert "gone" not in user.text
        await user.move_to("books")
        await user.press("space", "enter", "enter", "enter", "enter")
    assert recipe(shop)["tables"] == ["book", "books", "event"]
    assert (shop.root / JAVA / "entity/Book.java").exists()
    assert_settled(shop)
