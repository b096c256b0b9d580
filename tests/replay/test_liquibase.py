"""A changelog gives the tables that Liquibase makes of it."""

from pathlib import Path

import pytest

from dbjavagenix_tui.schema.replay.model import Liquibase
from tests.replay import jars
from tests.replay.comparing import differences, replay
from tests.replay.test_commands import CONFIG, connection_of, project_on
from tests.replay.test_files import write
from tests.schema.reading import failure
from tests.shop import JAVA

MASTER = Path(__file__).parent / "changelogs/master.xml"
SETTINGS = Liquibase(contexts="dev", labels="one and !three", parameters={"prefix": "shop"})
FLAGS = ("--context-filter=dev", "--label-filter=one and !three", "-Dprefix=shop")
TABLE = '<createTable tableName="t"><column name="id" type="int"/></createTable>'
ROWS = '<preConditions onFail="MARK_RAN"><tableIsEmpty tableName="t"/></preConditions>'


def changelog(*changes, top=""):
    sets = "".join(
        f'\n<changeSet id="{n}" author="a">{e}</changeSet>' for n, e in enumerate(changes)
    )
    return f"<databaseChangeLog>{top}{sets}</databaseChangeLog>"


@pytest.mark.java
@pytest.mark.parametrize("engine", ["postgresql", "mysql", "mariadb"])
def test_the_tables_are_those_that_the_real_liquibase_makes(engine, make_database):
    database = make_database(engine)
    jars.liquibase_update(jars.jdbc_url(database), MASTER.parent, MASTER.name, *FLAGS)
    database.execute("DROP TABLE DATABASECHANGELOG, DATABASECHANGELOGLOCK")
    assert "\n".join(differences(replay(engine, MASTER, liquibase=SETTINGS), database)) == ""


def test_contexts_labels_and_preconditions_choose_the_change_sets():
    schema = replay("postgresql", MASTER, liquibase=SETTINGS)
    assert " ".join(each.id for each in schema.tables) == (
        "LOUD book either formatted has_column has_index has_key has_primary has_table has_unique "
        "has_view in_context kinds labelled names not_mysql only_postgresql raw_one raw_two "
        "scratch shelf shop_raw"
    )
    assert (schema.files, schema.warnings) == (5, ())


@pytest.mark.parametrize("where", ["default", "setting", "code"])
def test_a_project_is_read_from_its_changelog(where, tmp_path):
    app = project_on("postgresql://me@127.0.0.1/shop", tmp_path)
    name = "db/changelog/db.changelog-master.xml" if where == "default" else "own/main.xml"
    settings = "spring.liquibase:\n  contexts: dev\n  parameters.more: pages\n"
    app.write(CONFIG, settings + f"  change-log: classpath:{name}" * (where == "setting"))
    if where == "code":
        app.write(
            f"{JAVA}/Setup.java", f'class Setup {{{{ l.setChangeLog("classpath:{name}"); }}}}'
        )
    top = '<includeAll path="steps"/><include file="absent.xml" context="test"/>'
    app.write(f"src/main/resources/{name}", changelog(top=top))
    app.write("src/main/resources/steps/1.xml", changelog(TABLE))
    app.run("generate", "--all")
    assert connection_of(app) == {"engine": "postgresql"}
    app.write("src/main/resources/steps/2.sql", "ALTER TABLE t ADD ${more} int")
    assert app.json("check", expect=1)["drift"][0]["details"] == ["column pages added"]


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_formatted_sql_gives_the_same_with_any_line_end(end, tmp_path):
    plain = MASTER.parent / "parts/2-formatted.sql"
    write(tmp_path, {"a.sql": plain.read_text().replace("\n", end).encode("utf-8-sig")})
    assert replay("mysql", tmp_path / "a.sql") == replay("mysql", plain)


def test_a_renamed_column_is_followed(tmp_path):
    rename = '<renameColumn tableName="t" oldColumnName="id" newColumnName="n"/>'
    write(tmp_path, {"a.xml": changelog(TABLE, rename)})
    [former] = replay("mysql", tmp_path / "a.xml").former_names
    assert (former.old, former.column) == ("id", "n")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ('<customChange class="a.B"/>', "what customChange does to the tables is not known"),
        ('<mergeColumns tableName="t"/>', "what mergeColumns does"),
        (f'{ROWS}<dropTable tableName="t"/>', "only a server can answer the precondition tableIs"),
        ('<dropColumn tableName="t" columnName="x"/>', "t has no column x"),
        ('<dropColumn tableName="t"/>', "dropColumn has no columnName"),
        ('<sqlFile path="../outside.sql"/>', "../outside.sql is not among the project's files"),
    ],
)
def test_what_cannot_be_followed_is_named_with_its_line(change, cause, tmp_path):
    write(tmp_path, {"app/a.xml": changelog(TABLE, change), "outside.sql": "DROP TABLE t"})
    error = failure(replay, "postgresql", tmp_path / "app/a.xml")
    assert (error.title, cause in error.cause) == ("Cannot replay a.xml:3", True)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.xml", "<databaseChangeLog>\n<a></b>", "line 2: mismatched tag"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY b SYSTEM "b.xml">]><a/>', "declares an XML entity"),
        ("a.xml", "<a>" * 200, "nested too deeply"),
        ("a.yaml", "[" * 100_000, "nest"),
        ("a.yaml", "databaseChangeLog: &a [*a]", "aliases expand too far"),
        ("a.json", '{"databaseChangeLog": [\n{,]}', "line 2"),
    ],
    ids=range(6),
)
def test_a_broken_changelog_is_named(name, text, cause, tmp_path):
    assert cause in failure(replay, "mysql", write(tmp_path, {name: text}) / name).cause


def test_a_unique_key_that_liquibase_may_miss_on_mysql_stops_the_run(tmp_path):
    key = 'tableName="t" constraintName="u"'
    guarded = f'<preConditions onFail="MARK_RAN"><not><uniqueConstraintExists {key}/></not>'
    guarded += f'</preConditions><addUniqueConstraint {key} columnNames="id"/>'
    write(tmp_path, {"a.xml": changelog(TABLE, guarded, guarded)})
    assert failure(replay, "mysql", tmp_path / "a.xml").title == "Cannot replay a.xml:4"


def test_the_script_of_a_library_is_left_out_and_named(tmp_path):
    script = '<sqlFile path="classpath:org/springframework/session/jdbc/schema-mysql.sql"/>'
    write(tmp_path, {"a.xml": changelog(TABLE, script)})
    [warning] = replay("mysql", tmp_path / "a.xml").warnings
    assert "schema-mysql.sql is in a library" in warning


def test_a_folder_of_changelogs_asks_for_the_master():
    assert "master.xml" in failure(replay, "mysql", MASTER.parent).fix
