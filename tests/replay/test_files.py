"""Which files are replayed, in which order, and what stops a run or gets a warning."""

import pytest

from dbjavagenix_tui.schema.model import Engine
from dbjavagenix_tui.schema.replay import scripts, statements
from dbjavagenix_tui.schema.replay.model import Flyway
from dbjavagenix_tui.schema.replay.portable import portable
from tests.replay.comparing import replay, replay_text
from tests.schema.reading import failure

TABLE = "CREATE TABLE t (id INT);\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def adding(*names):
    """Each file adds a column, named by its place in this list."""
    return {name: f"ALTER TABLE t ADD c{n} INT;" for n, name in enumerate(names)}


def columns(schema, table=0):
    return [each.name for each in schema.tables[table].columns]


def test_migrations_run_in_flyways_order(engine_name, tmp_path):
    ordered = ["V1.2__a.sql", "z/V1_10__a.sql", "V2__a.sql", "V010__a.SQL", "afterVersioned.sql"]
    ordered += ["R__a.sql", "R__b.sql", "afterMigrateApplied__a.sql"]
    idle = ["U2__a.sql", ".old/V3__a.sql", "afterClean.sql", "v4__a.sql", "V5_a.sql"]
    write(tmp_path, {"V1__t.sql": TABLE} | adding(*ordered, "afterMigrate.sql", *idle))
    schema = replay(engine_name, tmp_path)
    assert columns(schema) == ["id", *(f"c{n}" for n in range(9))]
    assert [each.rpartition(": ")[2] for each in schema.warnings] == ["V5_a.sql, v4__a.sql."]


def test_the_latest_baseline_stands_for_all_before_it(tmp_path):
    write(tmp_path, {"B3__t.sql": TABLE} | adding("V4__a.sql", "V3__a.sql", "B2__a.sql"))
    assert columns(replay("mysql", tmp_path)) == ["id", "c0"]


def test_other_files_run_by_their_numbers_and_without_their_undoing(tmp_path):
    undone = "-- migrate:up\nALTER TABLE t ADD z INT;\n-- migrate:down\nDROP TABLE t;"
    files = {"1.sql": TABLE, "11.sql": undone, "2.down.sql": "DROP TABLE t;"}
    files["10/down.sql"] = "DROP TABLE t;"
    write(tmp_path, files | adding("2.up.sql", "10/up.sql"))
    assert columns(replay("postgresql", tmp_path)) == ["id", "c0", "c1", "z"]


def test_an_undo_mark_is_a_line_of_its_own_and_means_nothing_to_flyway(tmp_path):
    sql = f"{TABLE}UPDATE t SET id = 1\n  -- //@UNDO\n;ALTER TABLE t ADD x INT;"
    write(tmp_path, {"1.sql": sql, "V1__a.sql": sql})
    assert columns(replay("postgresql", tmp_path / "1.sql")) == ["id"]
    assert columns(replay("postgresql", tmp_path / "V1__a.sql")) == ["id", "x"]
    assert b"ADD x" not in portable(tmp_path / "1.sql", "1.sql", Engine.POSTGRESQL)[0]


def test_two_migrations_of_one_version_stop_the_run(tmp_path):
    write(tmp_path, {"h2/V1__a.sql": TABLE, "mysql/V1.0__b.sql": TABLE})
    assert failure(replay, "mysql", tmp_path).cause == "h2/V1__a.sql and mysql/V1.0__b.sql."


def test_java_migrations_are_named(tmp_path):
    write(
        tmp_path,
        {"resources/db/V1__t.sql": TABLE, "java/db/V2__Fill.java": "", "java/db/Util.java": ""},
    )
    [warning] = replay("mysql", tmp_path / "resources/db").warnings
    assert warning.startswith("Skipped 1 Java migration: V2__Fill.java.")


def test_a_callback_that_flyway_would_run_is_named(tmp_path):
    write(tmp_path, {"V1__t.sql": TABLE} | adding("afterEachMigrate.sql", "beforeClean.sql"))
    [warning] = replay("mysql", tmp_path).warnings
    assert warning.startswith("Skipped callbacks: afterEachMigrate.sql.")


@pytest.mark.parametrize("engine", ["mysql", "postgresql"])
def test_a_migration_may_alter_flyways_own_table(engine, tmp_path):
    write(tmp_path, {"V1__t.sql": f"ALTER TABLE flyway_schema_history ADD x INT; {TABLE}"})
    assert [each.id for each in replay(engine, tmp_path).tables] == ["t"]


def test_a_foreign_key_finds_a_table_that_it_spells_in_another_case(tmp_path):
    sql = f"{TABLE}CREATE TABLE u (t_id INT, FOREIGN KEY (t_id) REFERENCES T (ID))"
    [key] = replay_text("mysql", tmp_path, sql).tables[1].foreign_keys
    assert (key.target, key.target_columns) == ("t", ("id",))


def test_placeholders_are_filled_in_migrations_only(tmp_path):
    sql = "CREATE TABLE t (id INT COMMENT '${a}'); GRANT ALL ON t TO ${unset};"
    write(tmp_path, {"V1__t.sql": sql, "dump.sql": sql})
    flyway = Flyway(placeholders={"A": "filled"})
    read = (replay("mysql", tmp_path / name, flyway=flyway) for name in ("V1__t.sql", "dump.sql"))
    assert [each.tables[0].columns[0].comment for each in read] == ["filled", "${a}"]


def test_a_file_saved_on_windows_gives_the_same_schema(engine_name, tmp_path):
    sql = "-- é\nCREATE TABLE t (\n  s VARCHAR(9) DEFAULT 'é\nx'\n)\n"
    write(tmp_path, {"a.sql": sql, "b.sql": sql.replace("\n", "\r\n").encode("utf-8-sig")})
    assert replay(engine_name, tmp_path / "a.sql") == replay(engine_name, tmp_path / "b.sql")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (TABLE.encode("utf-16"), "not UTF-8"),
        ("CREATE TABLE t (\ns INT COMMENT '名');".encode("gbk"), "line 2 is not UTF-8"),
        (b"PGDMP\x01\x0e", "pg_restore"),
        (TABLE.encode() + b"INSERT INTO t VALUES ('cut", "a.sql:2: a quote or a comment is never"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(data, message, tmp_path):
    assert message in str(failure(replay, "mysql", write(tmp_path, {"a.sql": data}) / "a.sql"))


@pytest.mark.parametrize("engine", ["mysql", "postgresql"])
def test_a_carriage_return_ends_a_comment_between_statements(engine, tmp_path):
    sql = f"{TABLE}-- more\rALTER TABLE t ADD x INT;"
    assert columns(replay_text(engine, tmp_path, sql)) == ["id", "x"]


def test_a_dump_as_navicat_writes_it(tmp_path):
    schema = replay_text(
        "mysql",
        tmp_path,
        """/*\n Navicat Premium Data Transfer\n Source Server : it's local\n*/
        SET NAMES utf8mb4;\nSET FOREIGN_KEY_CHECKS = 0;\n-- ----\nDROP TABLE IF EXISTS `a`;
        CREATE TABLE `a`  (`id` bigint(0) UNSIGNED NOT NULL AUTO_INCREMENT COMMENT '编号',
          `b_id` int(0) NULL DEFAULT NULL,
          `at` datetime(0) NULL DEFAULT NULL ON UPDATE CURRENT_TIMESTAMP(0),
          PRIMARY KEY (`id`) USING BTREE, INDEX `k`(`b_id` ASC) USING BTREE,
          CONSTRAINT `f` FOREIGN KEY (`b_id`) REFERENCES `b` (`id`)
          ON DELETE RESTRICT ON UPDATE RESTRICT
        ) ENGINE = InnoDB AUTO_INCREMENT = 2 CHARACTER SET = utf8mb4
        COLLATE = utf8mb4_bin ROW_FORMAT = Dynamic;
        BEGIN;\nINSERT INTO `a` VALUES (1, NULL, NULL);\nCOMMIT;
        delimiter ;;
        CREATE TRIGGER `g` BEFORE INSERT ON `a` FOR EACH ROW SET NEW.at = NOW()\n;;\ndelimiter ;
        CREATE TABLE `b` (`id` int(0) NOT NULL, PRIMARY KEY (`id`));""",
    )
    table = schema.tables[0]
    assert [each.type.raw for each in table.columns] == ["bigint unsigned", "int", "datetime"]
    assert (table.foreign_keys[0].target, table.columns[2].set_on_insert) == ("b", True)


def test_a_view_of_the_catalog_does_not_name_the_database(tmp_path):
    view = "CREATE VIEW v AS SELECT table_name FROM information_schema.tables;"
    schema = replay_text("mysql", tmp_path, f"{TABLE}{view} ALTER TABLE shop.t ADD x INT")
    assert (schema.database, columns(schema)) == ("shop", ["id", "x"])


def test_a_key_that_mariadb_may_lose_is_named(tmp_path):
    sql = "CREATE TABLE t (id INT KEY, p INT REFERENCES t (id)); ALTER TABLE t ADD x INT, RENAME u"
    [warning] = replay_text("mariadb", tmp_path, sql).warnings
    assert "may lose the foreign key from u to itself" in warning


def test_a_dump_of_two_databases_gives_the_first_or_the_one_named(tmp_path):
    sql = "".join(f"CREATE DATABASE {d}; USE {d}; CREATE TABLE in_{d} (id INT);" for d in "ab")
    first, named = (
        replay_text("mysql", tmp_path, sql),
        replay_text("mysql", tmp_path, sql, database="b"),
    )
    assert [each.tables[0].id for each in (first, named)] == ["in_a", "in_b"]
    assert "also fill the database b" in first.warnings[0]


@pytest.mark.parametrize(
    ("engine", "statement", "cause"),
    [
        ("mysql", "ALTER TABLE t ADD x INT WITH SPARKLES", "`WITH SPARKLES` is not understood"),
        ("mysql", "ALTER TABLE t ADD x MONEY", "the type MONEY is not known"),
        ("mysql", "SOURCE other.sql", "`SOURCE other.sql` is not understood"),
        ("mysql", "ALTER TABLE u ADD x INT", "there is no table u"),
        ("mysql", "CREATE TABLE u SELECT id + 1 AS x FROM t", "the type of x cannot be worked out"),
        ("mariadb", "ALTER TABLE t ADD SYSTEM VERSIONING", "VERSIONING"),
        ("mariadb", "ALTER TABLE t DROP INDEX k", "t has no index k"),
        ("postgresql", "ALTER TABLE t MODIFY id bigint", "syntax error"),
        ("postgresql", "ALTER TABLE t ADD x datetime", "there is no type datetime"),
        ("postgresql", "CREATE TABLE u AS SELECT f(id) FROM t", "the type of f cannot be worked"),
        ("postgresql", "ALTER TABLE t INHERIT t", "inherit from itself"),
        ("postgresql", "CREATE TABLE p PARTITION OF t (x NOT NULL) DEFAULT", "no column x"),
        ("mariadb", "ALTER TABLE t CONVERT PARTITION p TO TABLE u", "CONVERT"),
        ("sqlite", "BEGIN; DROP TABLE t; ROLLBACK", "rolled back"),
        ("postgresql", "BEGIN; DROP TABLE t; ROLLBACK", "rolled back"),
        (
            "postgresql",
            "DO $$ BEGIN ALTER TABLE t ADD x int, ADD id int; EXCEPTION WHEN OTHERS THEN END $$",
            "undoes a part of the block",
        ),
        ("postgresql", "UPDATE pg_attribute SET attnotnull = true", "edits the catalog"),
        ("postgresql", "IMPORT FOREIGN SCHEMA a FROM SERVER b INTO c", "IMPORT FOREIGN SCHEMA"),
        ("postgresql", "\\i other.sql", "\\i is not followed"),
        ("sqlite", "ALTER TABLE u ADD x", "no such table"),
        ("sqlite", "UPDATE sqlite_master SET sql = ''", "edits SQLite's catalog"),
    ],
)
def test_what_is_not_understood_stops_the_run_at_its_line(engine, statement, cause, tmp_path):
    error = failure(replay_text, engine, tmp_path, f"{TABLE}/* two\nlines */\n{statement};")
    assert error.title == "Cannot replay schema.sql:4"
    assert cause in error.cause
    assert "live database" in error.fix


@pytest.mark.parametrize(
    ("engine", "sql"),
    [
        ("postgresql", "DO $$ BEGIN IF (SELECT count(*) FROM t) = 0 THEN {ddl}; END IF; END $$"),
        ("postgresql", "DO $$ BEGIN IF random() > 0 THEN RETURN; END IF; {ddl}; END $$"),
        ("postgresql", "DO $$ BEGIN FOR i IN 1..2 LOOP EXECUTE '{ddl}' || i; END LOOP; END $$"),
        ("postgresql", "DO LANGUAGE plperl $$ spi_exec_query('{ddl}') $$"),
        (
            "postgresql",
            "CREATE FUNCTION f() RETURNS void LANGUAGE sql AS '{ddl}'; SELECT f() FROM t",
        ),
        (
            "postgresql",
            "CREATE FUNCTION f(name text) RETURNS void LANGUAGE plpgsql AS $$ BEGIN IF random() > 0"
            " THEN EXECUTE format('DROP TABLE %I', name); END IF; END $$; SELECT f('t')",
        ),
        (
            "postgresql",
            "CREATE FUNCTION f() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN {ddl}; END'; "
            "CREATE EVENT TRIGGER e ON sql_drop EXECUTE FUNCTION f()",
        ),
        ("postgresql", "SELECT AddGeometryColumn('t', 'g', Find_SRID('a', 'b', 'c'), 'POINT', 2)"),
        ("mysql", "SET @s = IF(RAND() > 0, '{ddl}', 'DO 0'); PREPARE s FROM @s; EXECUTE s"),
        ("mysql", "CREATE PROCEDURE p() BEGIN WHILE @n DO {ddl}; END WHILE; END; CALL p()"),
        (
            "mysql",
            "CREATE PROCEDURE p() BEGIN DECLARE n, done INT; DECLARE c CURSOR FOR SELECT id FROM t;"
            " DECLARE CONTINUE HANDLER FOR NOT FOUND SET done = 1; OPEN c; FETCH c INTO n;"
            " IF done THEN {ddl}; END IF; END; CALL p()",
        ),
        ("mariadb", "IF EXISTS (SELECT 1 FROM t) THEN {ddl}; END IF"),
    ],
)
def test_ddl_that_only_a_server_could_decide_is_named_with_its_tables(engine, sql, tmp_path):
    schema = replay_text(engine, tmp_path, TABLE + sql.format(ddl="ALTER TABLE t ADD x INT"))
    [warning] = schema.warnings
    assert warning.startswith("schema.sql:2: DDL is not applied")
    assert warning.endswith("It mentions t.")
    assert columns(schema) == ["id"]


def test_a_stop_names_the_ddl_that_was_not_applied_before_it(tmp_path):
    block = "DO $$ BEGIN IF random() > 0 THEN ALTER TABLE t ADD x int; END IF; END $$;"
    error = failure(replay_text, "postgresql", tmp_path, f"{TABLE}{block}\nALTER TABLE t DROP x")
    assert "the DDL at schema.sql:2" in error.fix


def test_a_delimiter_may_stand_on_the_next_line_as_flyway_allows(tmp_path):
    assert columns(replay_text("mysql", tmp_path, "DELIMITER\n$$\nCREATE TABLE t (id INT)$$")) == [
        "id"
    ]


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        ("\\c a\nCREATE TABLE u (a int);\n\\c b\nCREATE TABLE v (a int)", "several databases"),
        ("ALTER ROLE app SET search_path = shop", "search_path of later sessions"),
        ("CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION f()", "calls f"),
        ("ALTER TABLE t ADD k int UNIQUE DEFAULT coalesce(1, 2)", "t.k is kept as written"),
    ],
)
def test_what_could_differ_on_postgresql_gets_a_warning(sql, words, tmp_path):
    [warning] = replay_text("postgresql", tmp_path, TABLE + sql).warnings
    assert words in warning


def test_sqlite_writes_no_file(tmp_path):
    target = tmp_path / "made.db"
    replay_text("sqlite", tmp_path, f"{TABLE}VACUUM INTO '{target}';")
    assert "authoriz" in failure(replay_text, "sqlite", tmp_path, f"ATTACH '{target}' AS o;").cause
    assert not target.exists()


def test_rows_of_any_length_are_passed_over_in_a_mapped_file(engine_name, tmp_path, monkeypatch):
    monkeypatch.setattr(statements, "_WINDOW", 4096)
    monkeypatch.setattr(statements, "MAX_STATEMENT_BYTES", 1024)
    rows = "INSERT INTO t VALUES " + ",\n".join(["('a;''b')"] * 5000) + ";\n"
    if engine_name == "postgresql":
        rows += "COPY t FROM stdin;\n" + "it's;\n" * 4998 + "\\.\n"
    line = rows.count("\n") + 2
    error = failure(replay_text, engine_name, tmp_path, f"{TABLE}{rows}SELECT {'1, ' * 9000}1;")
    assert (error.title, "longer than" in error.cause) == (f"Cannot replay schema.sql:{line}", True)


@pytest.mark.parametrize(("limit", "title"), [("MAX_FILES", "Too many"), ("MAX_BYTES", "Too much")])
def test_input_past_a_limit_is_refused_unread(limit, title, tmp_path, monkeypatch):
    monkeypatch.setattr(scripts, limit, 1)
    write(tmp_path, {"V1__a.sql": "not SQL", "V2__b.sql": "not SQL"})
    assert failure(replay, "mysql", tmp_path).title.startswith(title)


@pytest.mark.slow
def test_a_script_stops_at_the_table_that_is_one_too_many(tmp_path):
    """Neither the next statement is run, nor the catalog of all the tables made."""
    tables = "".join(f"CREATE TABLE t{n} (id INT);\n" for n in range(20_001))
    error = failure(replay_text, "sqlite", tmp_path, f"{tables}not SQL;")
    assert (error.title, error.cause) == ("Too many tables", "there are more than 20,000.")


def test_former_names_follow_a_table_and_its_columns(engine_name, tmp_path):
    sql = (
        "CREATE TABLE a (id INT, x INT, gone INT); ALTER TABLE a RENAME COLUMN x TO y;"
        "ALTER TABLE a RENAME TO b; ALTER TABLE b RENAME COLUMN y TO z;"
        "ALTER TABLE b RENAME COLUMN gone TO w; ALTER TABLE b DROP COLUMN w;"
        "ALTER TABLE b ADD w INT;"
    )
    former = replay_text(engine_name, tmp_path, sql).former_names
    assert [(e.table, e.column, e.old) for e in former] == [
        ("b", "", "a"),
        ("b", "z", "x"),
        ("b", "z", "y"),
    ]
