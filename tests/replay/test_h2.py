"""H2's SQL gives the tables that H2 makes of it."""

from pathlib import Path

import pytest

from dbjavagenix_tui.schema.model import Generation
from tests.replay import jars
from tests.replay.comparing import replay, replay_text
from tests.replay.h2_facts import differences, real_facts, run_scripts
from tests.replay.test_commands import BOOK, CONFIG, project_on
from tests.replay.test_liquibase import FLAGS, MASTER, SETTINGS
from tests.schema.reading import failure

HISTORY = Path(__file__).parent / "histories/h2.sql"
SHOP = Path(__file__).parent.parent / "cases/shop.h2.sql"


@pytest.mark.java
@pytest.mark.parametrize("script", [HISTORY, SHOP], ids=["history", "shop"])
def test_the_tables_are_those_that_the_real_h2_makes_and_dumps(script, tmp_path):
    url = f"jdbc:h2:{tmp_path}/db"
    run_scripts(url, script)
    real = real_facts(url, tmp_path)
    assert differences(replay("h2", script), real) == ""
    assert differences(replay("h2", tmp_path / "dump.sql"), real) == ""


@pytest.mark.java
def test_the_settings_in_the_url_decide_names_and_types(tmp_path):
    settings = {"MODE": "PostgreSQL", "DATABASE_TO_LOWER": "TRUE"}
    url = ";".join([f"jdbc:h2:{tmp_path}/db", *map("=".join, settings.items())])
    sql = 'CREATE TABLE Book (Id BIGSERIAL PRIMARY KEY, "Title" TEXT, price NUMERIC, doc JSONB)'
    schema = replay_text("h2", tmp_path, sql, h2=settings)
    run_scripts(url, tmp_path / "schema.sql")
    assert differences(schema, real_facts(url, tmp_path)) == ""


@pytest.mark.java
def test_a_changelog_gives_what_liquibase_makes_on_h2(tmp_path):
    url = f"jdbc:h2:{tmp_path}/db"
    jars.liquibase_update(url, MASTER.parent, MASTER.name, *FLAGS)
    assert differences(replay("h2", MASTER, liquibase=SETTINGS), real_facts(url, tmp_path)) == ""


def test_the_shop():
    keeper, pet = replay("h2", SHOP).tables
    assert {each.columns[0].generation for each in (keeper, pet)} == {Generation.IDENTITY}
    assert pet.columns[3].type.enum.labels == ("home", "away")
    assert [(key.columns, key.target) for key in pet.foreign_keys] == [(("KEEPER_ID",), "KEEPER")]


@pytest.mark.parametrize(
    ("config", "table"),
    [
        ("", "BOOK"),
        ("spring.datasource.url: jdbc:h2:mem:a;MODE=MySQL;DATABASE_TO_LOWER=TRUE", "book"),
        ("spring.config.activate.on-profile: a\nspring.datasource.url: jdbc:mysql://db/a", "BOOK"),
    ],
)
def test_a_project_that_starts_on_h2_is_read_from_its_sql(config, table, tmp_path):
    app = project_on("mysql://me@127.0.0.1/shop", tmp_path)
    app.add_dependency("com.h2database:h2")
    app.write(CONFIG, config)
    app.write("src/main/resources/schema.sql", BOOK)
    result = app.json("generate", "--all")
    assert [(each["name"], each["class"]) for each in result["tables"]] == [(table, "Book")]
    assert "In step" in app.run("check").stderr


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("RUNSCRIPT FROM 'more.sql'", "`RUNSCRIPT FROM 'more.sql'` is not understood"),
        ("ALTER TABLE book ADD n MONEYS", "the type MONEYS is not known"),
        ("CREATE TABLE page (b INT REFERENCES absent)", "there is no table absent"),
        (f"CREATE TABLE {'a' * 64} (n INT)", "a name is longer than 63 bytes"),
    ],
)
def test_what_is_not_understood_stops_the_run_at_its_line(statement, cause, tmp_path):
    error = failure(replay_text, "h2", tmp_path, BOOK + statement)
    assert (error.title, error.cause) == ("Cannot replay schema.sql:2", f"{cause}.")


def test_a_view_that_only_h2_can_read_is_skipped_and_named(tmp_path):
    schema = replay_text("h2", tmp_path, f"{BOOK}CREATE VIEW v AS SELECT TOP 3 id FROM book")
    assert (schema.unread, len(schema.warnings)) == (("V",), 1)
