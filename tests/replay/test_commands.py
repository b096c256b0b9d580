"""Generating and checking from SQL files, through the commands."""

import tomllib
import zlib

import pytest

from dbjavagenix_tui import open_project, read_schema
from tests.mcp.agent import in_process
from tests.servers import free_port
from tests.shop import JAVA, Shop, run
from tests.ui.driving import FIRST_RUN, using

MIGRATIONS = "src/main/resources/db/migration"
CONFIG = "src/main/resources/application.yml"
BOOK = "CREATE TABLE book (id INT PRIMARY KEY, title VARCHAR(20) NOT NULL);\n"
HISTORY = """CREATE TABLE flyway_schema_history (installed_rank INT PRIMARY KEY,
    version VARCHAR(50), description VARCHAR(200), type VARCHAR(20),
    checksum INT, success BOOLEAN);"""


def project_on(url, tmp_path):
    run("new", tmp_path / "app", "--package", "com.example.shop", "--url", url, "--no-security")
    return Shop(tmp_path / "app")


@pytest.fixture
def app(tmp_path, monkeypatch):
    """On PostgreSQL, with one migration and no server."""
    project = project_on(f"postgresql://me@127.0.0.1:{free_port()}/shop", tmp_path)
    project.write(f"{MIGRATIONS}/V1__book.sql", BOOK)
    monkeypatch.chdir(project.root)
    return project


def connection_of(project):
    return tomllib.loads(project.read("dbjavagenix.toml"))["connection"]


def test_the_first_write_pins_the_files_and_check_sees_a_new_migration(app):
    assert f"--sql {MIGRATIONS}" in app.run("generate", "--all", expect=2).stderr
    app.run("generate", "--all", "--sql", MIGRATIONS)
    assert connection_of(app) == {"sql": [MIGRATIONS], "engine": "postgresql"}
    assert "In step" in app.run("check").stderr
    app.write(f"{MIGRATIONS}/V2__pages.sql", "ALTER TABLE book ADD pages int;")
    assert app.json("check", expect=1)["drift"][0]["details"] == ["column pages added"]
    assert read_schema(open_project(app.root), sql=app.root / MIGRATIONS).tables == ("book",)


@pytest.mark.parametrize("first", ["files", "database"])
def test_switching_between_the_sources_is_no_drift(first, engine_name, make_database, tmp_path):
    sql = BOOK + (
        "CREATE TABLE page (id INT PRIMARY KEY, book_id INT NOT NULL, n INT DEFAULT '1' "
        "CHECK (n BETWEEN 1 AND 9), UNIQUE (book_id, n), "
        "FOREIGN KEY (book_id) REFERENCES book (id));"
    )
    url = make_database(engine_name, sql).url
    project = project_on(url, tmp_path)
    project.write("schema.sql", sql)
    files = ["--sql", project.root / "schema.sql", "--engine", engine_name]
    one, other = (files, ["--url", url]) if first == "files" else (["--url", url], files)
    project.run("generate", "--all", "--suggested", *one)
    assert project.statuses("check", *other) == {}
    assert project.statuses("generate", "--suggested", *other) == {}


def test_a_project_with_migrations_and_no_datasource_needs_no_flag(app):
    app.write(CONFIG, "spring.application.name: shop\n")
    assert [table["name"] for table in app.json("inspect")["tables"]] == ["book"]


def test_flyway_is_read_as_the_project_configures_it(app):
    app.write(
        CONFIG,
        "spring.flyway:\n  locations: classpath:sql/{vendor}, classpath:absent, filesystem:more\n"
        "  sql-migration-prefix: M\n  placeholders.prefix: shop\n  target: 2\n",
    )
    app.write("src/main/resources/sql/postgresql/M1__a.sql", "CREATE TABLE ${prefix}_a (id int);")
    app.write("src/main/resources/sql/mysql/M1__a.sql", "CREATE TABLE other (id int);")
    app.write("more/M2__b.sql", "CREATE TABLE ${Mine}_b (id int);")
    app.write("more/M3__c.sql", "CREATE TABLE too_late (id int);")
    assert "more/M2__b.sql:1: the placeholder ${Mine}" in app.run("inspect", expect=2).stderr
    app.write("dbjavagenix.toml", 'format = 1\n[connection]\nplaceholders = { mine = "my" }\n')
    assert [table["name"] for table in app.json("inspect")["tables"]] == ["my_b", "shop_a"]


def test_migrations_may_have_no_prefix(app):
    app.write(CONFIG, "spring.flyway:\n  locations: classpath:sql\n  sql-migration-prefix: ''\n")
    app.write("src/main/resources/sql/1__book.sql", BOOK)
    app.write("src/main/resources/sql/R__view.sql", "CREATE VIEW ids AS SELECT id FROM book;")
    assert [table["name"] for table in app.json("inspect")["tables"]] == ["book", "ids"]


def test_a_rename_in_a_migration_carries_hand_edits(app):
    app.run("generate", "--all", "--sql", MIGRATIONS)
    app.replace(
        f"{JAVA}/entity/Book.java", "public class Book {", "public class Book {\n    int mine;\n"
    )
    app.replace(
        f"{JAVA}/entity/Book.java",
        "private String title;",
        "@Deprecated\n    private String title;",
    )
    app.write(f"{MIGRATIONS}/V2__a.sql", "ALTER TABLE book RENAME title TO heading;")
    app.write(
        f"{MIGRATIONS}/V3__b.sql",
        "ALTER TABLE book RENAME TO work; ALTER TABLE work RENAME heading TO name;",
    )
    app.run("generate")
    entity = app.read(f"{JAVA}/entity/Work.java")
    assert "int mine;" in entity
    assert "@Deprecated\n    private String name;" in entity
    assert not (app.root / JAVA / "entity/Book.java").exists()
    assert app.statuses("check") == {}


def test_a_table_that_is_rebuilt_under_its_name_is_not_renamed(app):
    app.run("generate", "--all", "--sql", MIGRATIONS)
    app.write(f"{MIGRATIONS}/V2__rebuild.sql", "ALTER TABLE book RENAME TO book_old;" + BOOK)
    assert app.statuses("generate") == {}


def test_a_view_that_cannot_be_typed_keeps_its_code(make_database, tmp_path):
    sql = BOOK + "CREATE VIEW loud AS SELECT id, CONCAT(title, '!') AS title FROM book;"
    url = make_database("mariadb", sql).url
    project = project_on(url, tmp_path)
    project.run("generate", "--all", "--url", url)
    project.write("schema.sql", sql)
    files, before = (
        ["--sql", project.root / "schema.sql", "--engine", "mariadb"],
        project.snapshot(),
    )
    result = project.run("check", *files)
    assert "The view loud is skipped: the type of title cannot be worked out" in result.stderr
    assert "dropped" not in result.output
    assert "no longer" not in project.run("generate", "--prune", *files).output
    assert project.snapshot() == before
    assert (
        "Cannot use the view loud"
        in project.run("generate", "--tables=loud", *files, expect=2).stderr
    )


def test_a_live_database_that_is_behind_gets_a_warning(engine_name, make_database, tmp_path):
    checksum = (zlib.crc32(b"SELECT 1;SELECT 2;") + 2**31) % 2**32 - 2**31
    rows = f"""INSERT INTO flyway_schema_history VALUES (1, '2', 'start', 'BASELINE', NULL, TRUE),
        (2, '3.0', 'c', 'SQL', 1, TRUE), (3, '4', 'd', 'SQL', 1, FALSE),
        (4, NULL, 'same one', 'SQL', {checksum}, TRUE), (5, NULL, 'edited', 'SQL', 1, TRUE);"""
    url = make_database(engine_name, BOOK + HISTORY + rows).url
    project = project_on(url, tmp_path)
    for name in ("V1__a", "V3__c", "R__same_one"):
        project.write(f"{MIGRATIONS}/{name}.sql", "SELECT 1;\r\nSELECT 2;\r\n")
    assert "behind" not in project.run("generate", "--all", "--url", url).stderr
    for name in ("V4__d", "V10__e", "R__edited"):
        project.write(f"{MIGRATIONS}/{name}.sql", "SELECT 1;")
    behind = "3 migrations behind the project: V4__d.sql, V10__e.sql, R__edited.sql."
    assert behind in project.run("check", "--url", url).stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--sql", "nowhere"], "nowhere does not exist"),
        (["--sql", ""], "its path is empty"),
        (["--sql", "src/main/java"], "there is no SQL file"),
        (["--sql", "pom.xml"], "it is not SQL"),
        (["--sql", MIGRATIONS, "--engine", "postgre"], "Did you mean postgresql?"),
        (["--sql", MIGRATIONS, "--url", "x.db"], "Name one of them"),
    ],
)
def test_a_bad_flag_is_named(flags, message, app):
    assert message in app.run("inspect", *flags, expect=2).stderr


def test_without_a_project_the_engine_must_be_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.sql").write_text(BOOK)
    assert "--engine" in run("inspect", "--sql", "a.sql", expect=2).stderr
    assert "Book" in run("inspect", "--sql", "a.sql", "--engine", "MySQL").stdout


def test_new_copies_migrations_as_they_are(app, tmp_path):
    app.write(f"{MIGRATIONS}/deep/R__view.sql", "CREATE VIEW v AS SELECT id FROM book;\r\n")
    run("new", tmp_path / "b", "--package", "a.b", "--sql", MIGRATIONS, "--engine", "mariadb")
    made = Shop(tmp_path / "b")
    assert (made.root / MIGRATIONS / "R__view.sql").read_bytes().endswith(b";\r\n")
    assert "flyway-mysql" in made.read("pom.xml")
    assert "jdbc:mariadb://localhost:3306/b" in made.read(CONFIG)
    assert [table["name"] for table in made.json("generate", "--all")["tables"]] == ["book", "v"]


def test_new_takes_the_old_server_out_of_a_dump(tmp_path):
    ties = "\\connect shop\nALTER TABLE book OWNER TO ada;\nGRANT ALL ON book TO ada;\n"
    rows = "COPY public.flyway_schema_history (a) FROM stdin;\n1\n\\.\n"
    (tmp_path / "my dump.sql").write_text(f"CREATE DATABASE shop;\n{BOOK}{ties}{HISTORY}\n{rows}")
    files = ["--sql", tmp_path / "my dump.sql", "--url", "postgresql://me@localhost/shop"]
    assert "leaves out 6 statements" in run("new", tmp_path / "b", "--package=a.b", *files).stderr
    assert Shop(tmp_path / "b").read(f"{MIGRATIONS}/V1__my_dump.sql").strip() == BOOK.strip()


def test_new_creates_nothing_from_sql_that_cannot_be_replayed(tmp_path):
    (tmp_path / "a.sql").write_text("ALTER TABLE book ADD n INT;")
    run(
        "new",
        tmp_path / "b",
        "--package=a.b",
        "--sql",
        tmp_path / "a.sql",
        "--engine=mysql",
        expect=2,
    )
    assert not (tmp_path / "b").exists()


async def test_an_agent_generates_from_sql(app, tmp_path):
    (tmp_path / "outside.sql").write_text(BOOK)
    async with in_process(app.root) as agent:
        assert "not below" in await agent.refused("db_connect_test", sql="../outside.sql")
        connected = await agent.call("db_connect_test", sql=MIGRATIONS)
        assert connected["server_info"] == "PostgreSQL, from 1 SQL file"
        own = {"connection_id": connected["connection_id"]}
        assert "no rows" in await agent.refused("db_query_execute", **own, query="SELECT 1")
        app.write(f"{MIGRATIONS}/V2__page.sql", "CREATE TABLE page (id int PRIMARY KEY);")
        await agent.generate(**own, table_name="page")
        assert "2 SQL files" in (await agent.call("db_connect_test"))["server_info"]
    assert (app.root / JAVA / "entity/Page.java").exists()


async def test_connect_lists_the_projects_sql(app):
    app.write("src/main/resources/schema.sql", BOOK)
    async with using(app.root) as user:
        assert "schema.sql" in user.text
        await user.move_to("Flyway")
        await user.press(*FIRST_RUN)
    assert connection_of(app) == {"engine": "postgresql"}
    assert (app.root / JAVA / "entity/Book.java").exists()


async def test_outside_a_project_one_is_created_from_a_picked_file(tmp_path):
    (tmp_path / "dump.sql").write_text(BOOK)
    async with using(tmp_path) as user:
        await user.move_to("Open SQL files")
        await user.press("enter", "enter")
        assert "Which engine" in user.text
        await user.press("enter", "a", "enter", "enter")
        assert user.step == "Context"
        await user.press("enter", "enter", "enter")
    made = Shop(tmp_path / "app")
    assert connection_of(made) == {"sql": [MIGRATIONS], "engine": "mysql"}
    assert "In step" in made.run("check").stderr
