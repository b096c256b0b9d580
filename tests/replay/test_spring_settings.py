"""The files are found and read as Spring Boot and Flyway would."""

import pytest

from tests.replay.test_commands import BOOK, CONFIG, MIGRATIONS, connection_of, project_on
from tests.shop import JAVA

RESOURCES = "src/main/resources"
PAGES = "ALTER TABLE book ADD pages int;"


@pytest.fixture
def app(tmp_path, monkeypatch):
    """Its build has PostgreSQL's driver, and its configuration names no database."""
    project = project_on("postgresql://me@127.0.0.1/shop", tmp_path)
    project.write(CONFIG, "")
    monkeypatch.chdir(project.root)
    return project


def columns(app, *flags):
    tables = app.json("inspect", *flags)["tables"]
    return {table["name"]: [each["name"] for each in table["columns"]] for table in tables}


def test_check_sees_a_new_file_that_a_wildcard_matches(app):
    app.write("sql/1.sql", BOOK)
    app.run("generate", "--all", "--sql", "sql/*.sql")
    assert connection_of(app)["sql"] == ["sql/*.sql"]
    app.write("sql/2.sql", PAGES)
    assert app.json("check", expect=1)["drift"][0]["details"] == ["column pages added"]


@pytest.mark.parametrize("locations", ["classpath:db/*", "classpath:db/a, classpath:db/b"])
def test_check_sees_a_new_location_of_flyways(locations, app):
    app.write(CONFIG, f"spring.flyway.locations: {locations}")
    app.write(f"{RESOURCES}/db/a/V1__book.sql", BOOK)
    app.run("generate", "--all")
    app.write(CONFIG, app.read(CONFIG) + "\nspring.datasource.url: jdbc:postgresql://127.0.0.1/a")
    assert "In step" in app.run("check").stderr
    app.write(f"{RESOURCES}/db/b/V2__pages.sql", PAGES)
    assert app.json("check", expect=1)["drift"][0]["details"] == ["column pages added"]


@pytest.mark.parametrize("name", ["U1__book.sql", "afterClean.sql", "notes.sql"])
def test_a_location_without_migrations_is_not_run_as_plain_sql(name, app):
    app.write(CONFIG, "spring.flyway.locations: classpath:db/migration, classpath:db/other")
    app.write(f"{MIGRATIONS}/V1__book.sql", BOOK)
    app.write(f"{RESOURCES}/db/other/{name}", "ALTER TABLE book DROP title;")
    assert columns(app) == {"book": ["id", "title"]}


def test_a_wildcard_does_not_run_the_undo_scripts_that_it_matches(app):
    app.write("sql/V1__book.sql", BOOK)
    app.write("sql/U1__book.sql", "DROP TABLE IF EXISTS book; CREATE TABLE undone (id int);")
    assert list(columns(app, "--sql", "sql/*.sql")) == ["book"]


@pytest.mark.parametrize(
    ("config", "file"), [("spring.flyway.enabled: false", "V1__old.sql"), ("", ".gitkeep")]
)
def test_schema_sql_counts_when_flyway_is_off_or_has_nothing(config, file, app):
    app.write(CONFIG, config)
    app.write(f"{MIGRATIONS}/{file}", "CREATE TABLE old (id int);")
    app.write(f"{RESOURCES}/schema.sql", BOOK)
    assert list(columns(app)) == ["book"]


def test_java_migrations_of_any_package_are_named(app):
    app.write(f"{MIGRATIONS}/V1__book.sql", BOOK)
    app.write(f"{JAVA}/setup/V2__Fill.java", "class V2__Fill extends Step {}")
    app.write(f"{JAVA}/setup/Bean.java", "@Component class Bean implements JavaMigration {}")
    app.write(f"{JAVA}/setup/Step.java", "abstract class Step extends BaseJavaMigration {}")
    assert "2 Java migrations: Bean.java, V2__Fill.java." in app.run("inspect").stderr


def test_flyways_own_placeholders_and_those_of_the_environment(app, monkeypatch):
    monkeypatch.setenv("SPRING_FLYWAY_PLACEHOLDERS_TABLE_PREFIX", "shop")
    app.write(CONFIG, "spring.datasource: {url: 'jdbc:postgresql://127.0.0.1/a', username: ada}")
    app.write(
        f"{MIGRATIONS}/V1__a.sql",
        "CREATE TABLE ${table.prefix}_a (${flyway:user} int, ${flyway:environment}_id int,"
        "made timestamp DEFAULT '${flyway:timestamp}', at text "
        "DEFAULT '${flyway:workingDirectory}')",
    )
    assert columns(app, "--engine=postgresql") == {"shop_a": ["ada", "default_id", "made", "at"]}


@pytest.mark.parametrize("engine", ["mysql", "postgresql", "sqlite"])
def test_the_separator_of_schema_sql(engine, app):
    app.write(CONFIG, "spring.sql.init.separator: ^;")
    script = f"{BOOK}INSERT INTO book VALUES (1, 'a;');{PAGES}".replace(");", ") ^;")
    app.write(f"{RESOURCES}/schema.sql", script)
    assert columns(app, "--engine", engine) == {"book": ["id", "title", "pages"]}


def test_continue_on_error_passes_over_what_the_server_refuses(app):
    app.write(f"{RESOURCES}/schema.sql", f"{BOOK}ALTER TABLE book ADD title int;{PAGES}")
    assert "has a column title already" in app.run("inspect", expect=2).stderr
    app.write(CONFIG, "spring.sql.init.continue-on-error: true")
    assert columns(app) == {"book": ["id", "title", "pages"]}
    assert "schema.sql:2: passed over" in app.run("inspect").stderr


def test_the_vendor_is_that_of_the_url_whatever_the_server(app):
    app.write(
        CONFIG,
        "spring.flyway.locations: classpath:db/{vendor}\n"
        "spring.datasource.url: jdbc:mysql://127.0.0.1/a",
    )
    for vendor in ("mysql", "mariadb"):
        app.write(f"{RESOURCES}/db/{vendor}/V1__a.sql", f"CREATE TABLE of_{vendor} (id int);")
    assert list(columns(app, "--engine=mariadb")) == ["of_mysql"]


@pytest.mark.parametrize(("boot", "table"), [("2.7.18", "book"), ("3.2.0", "baseline")])
def test_boot_2_has_no_baseline_migrations(boot, table, app):
    version = app.read("pom.xml").partition("<version>")[2].partition("<")[0]
    app.replace("pom.xml", version, boot)
    app.write(f"{MIGRATIONS}/V1__book.sql", BOOK)
    app.write(f"{MIGRATIONS}/B1__all.sql", "CREATE TABLE baseline (id int);")
    assert list(columns(app)) == [table]
