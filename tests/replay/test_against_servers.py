"""The same SQL, replayed and applied to a real server, gives the same schema and the same code."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.codegen.generating import FLAVORS, generate, read
from tests.databases import case_sql, dialect, public_sql
from tests.replay.comparing import differences, replay, replay_text
from tests.replay.random_histories import random_history

TESTS = Path(__file__).parent.parent
PUBLIC = [
    *((name, e) for name in ("sakila", "chinook", "ruoyi") for e in ("mysql", "mariadb")),
    *((name, "postgresql") for name in ("pagila", "chinook", "petclinic")),
    *((name, "sqlite") for name in ("sakila", "chinook")),
]


def history(name):
    return (TESTS / "replay" / "histories" / f"{name}.sql").read_text("utf-8")


def code(schema, flavor):
    tables = [table.id for table in schema.tables if table.kind == "table"]
    return generate(schema, tables=tables, flavor=flavor).files


def assert_same(replayed, database, flavors):
    assert differences(replayed, database) == []
    live = read(database)
    own = [each for each in replayed.warnings if each not in live.warnings]
    assert [each for each in own if not re.search("view|virtual|may lose", each)] == []
    for flavor in flavors:
        assert code(replayed, flavor) == code(live, flavor)


@pytest.mark.parametrize(("name", "engine"), PUBLIC)
def test_a_public_schema(name, engine, make_database, tmp_path):
    sql = public_sql(name, engine)
    flavor = FLAVORS[PUBLIC.index((name, engine)) % len(FLAVORS)]
    assert_same(replay_text(engine, tmp_path, sql), make_database(engine, sql), [flavor])


def test_the_awkward_tables(engine_name, make_database, tmp_path):
    writes = TESTS / "cases" / f"writes.{dialect(engine_name)}.sql"
    sql = case_sql(engine_name) + (writes.read_text("utf-8") if writes.exists() else "")
    assert_same(replay_text(engine_name, tmp_path, sql), make_database(engine_name, sql), FLAVORS)


def test_a_foreign_key_says_whether_a_delete_cascades(engine_name, make_database, tmp_path):
    rules = {
        "a": "ON DELETE CASCADE",
        "b": "ON UPDATE CASCADE",
        "c": "ON UPDATE CASCADE ON DELETE SET NULL",
        "d": "ON UPDATE RESTRICT ON DELETE CASCADE",
        "e": "ON DELETE RESTRICT",
        "f": "",
    }
    columns = [f"{name} INT" for name in rules]
    keys = [f"FOREIGN KEY ({name}) REFERENCES p (id) {rule}" for name, rule in rules.items()]
    sql = f"CREATE TABLE p (id INT PRIMARY KEY); CREATE TABLE c ({', '.join(columns + keys)});"

    for schema in (replay_text(engine_name, tmp_path, sql), read(make_database(engine_name, sql))):
        found = schema.tables[0].foreign_keys
        assert sorted(key.columns[0] for key in found if key.cascades) == ["a", "d"]


def test_awkward_ddl(engine_name, make_database, tmp_path):
    replayed = replay_text(engine_name, tmp_path, sql := history(dialect(engine_name)))
    assert replayed.unread == ()
    assert_same(replayed, make_database(engine_name, sql), ["mybatis"])


@pytest.mark.parametrize("engine", ["mysql", "mariadb"])
def test_ddl_that_only_one_of_mysql_and_mariadb_runs(engine, make_database, tmp_path):
    sql = history(f"only_{engine}")
    assert_same(replay_text(engine, tmp_path, sql), make_database(engine, sql), ["jpa"])


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.matrix) for n in range(1, 40))]
)
def test_a_random_history(seed, engine_name, make_database, tmp_path):
    database = make_database(engine_name, first := "CREATE TABLE kept (id INT PRIMARY KEY)")
    # Out of the history's sight, which may drop every table that it sees.
    (tmp_path / "R__last.sql").write_text(last := "CREATE TABLE spare (id INT PRIMARY KEY)")
    (tmp_path / "V0__first.sql").write_text(first)
    for version, statement in enumerate(random_history(database, seed, 60), 1):
        (tmp_path / f"V{version}__step.sql").write_text(f"{statement};\n")
        if version % 20 == 0:
            database.execute(last)
            found = differences(replayed := replay(engine_name, tmp_path), database)
            if "may lose" in str(replayed.warnings) and ".foreign_keys" in str(found):
                pytest.xfail("MariaDB has lost a foreign key, as the replay warned")
            assert found == [], version
            database.execute("DROP TABLE spare")
    database.execute(last)
    assert_same(replay(engine_name, tmp_path), database, [FLAVORS[seed % len(FLAVORS)]])


def test_the_comparison_sees_a_difference(make_database, tmp_path):
    sql = "CREATE TABLE t (n int CHECK (n > {}), s text DEFAULT '{}')"
    replayed = replay_text("postgresql", tmp_path, sql.format(1, "a"))
    found = differences(replayed, make_database("postgresql", sql.format(2, "b")))
    assert [each.partition(":")[0] for each in found] == [
        "t.columns.s.default",
        "t.checks.t_n_check.condition",
    ]


def client(database, dumping, *flags, script=None):
    if database.engine == "postgresql":
        command = ["pg_dump"] if dumping else ["psql", "-X", "-vON_ERROR_STOP=1"]
        command += [*flags, database.url]
    else:
        login = [f"-h{database.host}", f"-P{database.port}", f"-u{database.user}"]
        command = ["mariadb-dump" if dumping else "mariadb", "--no-defaults", *login]
        command += [f"-p{database.password}", *flags, database.name]
    return subprocess.run(command, input=script, capture_output=True, check=True).stdout


ROWS = {
    "postgresql": "INSERT INTO codes VALUES (E'\\\\.'), (E'a;\\nDROP TABLE kid; ''')",
    "mariadb": "INSERT INTO kinds (w, u) VALUES (x'ff27005c3b', '''; DROP TABLE kid; -- \\\\')",
}


@pytest.mark.parametrize(
    ("engine", "flags"),
    [
        ("postgresql", []),
        ("postgresql", ["--clean", "--if-exists", "--create", "--inserts"]),
        ("mariadb", ["--routines"]),
        ("mariadb", ["--add-drop-database", "--databases"]),
    ],
)
def test_a_dump_with_rows(engine, flags, make_database, tmp_path):
    database = make_database(engine, history(dialect(engine)))
    database.execute(ROWS[engine])
    (tmp_path / "dump.sql").write_bytes(dump := client(database, True, *flags))
    client(copy := make_database(engine), False, script=dump)
    restored = database if {"--create", "--databases"} & set(flags) else copy
    assert_same(replay(engine, tmp_path / "dump.sql"), restored, [])
