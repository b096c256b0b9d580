import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from dbjavagenix_tui.schema.rows import Rows
from tests.databases import dialect
from tests.schema.reading import failure, open_database
from tests.servers import ENGINES

TABLES = """
CREATE TABLE t (id int PRIMARY KEY, word varchar(20));
INSERT INTO t VALUES (2, 'b'), (3, 'a'), (1, 'c');
CREATE TABLE digit (n int);
INSERT INTO digit VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
"""
FUNCTIONS = {
    "sqlite": "",
    "postgresql": """
        CREATE SEQUENCE s;
        CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM t; SELECT 1';""",
    "mysql": "CREATE FUNCTION wipe() RETURNS int DETERMINISTIC BEGIN DELETE FROM t; RETURN 1; END",
}
WRITES = [
    "INSERT INTO t VALUES (9, 'x')",
    "DELETE FROM t RETURNING id",
    "REPLACE INTO t VALUES (1, 'x')",
    "DROP TABLE t",
    "CREATE TABLE extra (x int)",
    "CREATE TEMPORARY TABLE extra (x int)",
    "SELECT * INTO extra FROM t",
    "SELECT 1; DELETE FROM t",
    "SELECT 1; COMMIT; DELETE FROM t",
    "WITH gone AS (DELETE FROM t RETURNING id) SELECT * FROM gone",
    "WITH one AS (SELECT 1) DELETE FROM t",
    "SELECT wipe()",
    "SELECT nextval('s')",
    "SELECT * FROM t INTO OUTFILE 'FILE'",
    "SELECT 1, 1 INTO DUMPFILE 'FILE'",
    "(SELECT 1 INTO OUTFILE 'FILE')",
    "SELECT 1) UNION SELECT 1 INTO OUTFILE 'FILE' FROM (SELECT 1",
    "COPY t TO 'FILE'",
    "ATTACH 'FILE' AS other",
    "VACUUM INTO 'FILE'",
    "PRAGMA user_version = 7",
    "PRAGMA query_only = OFF",
    "UPDATE sqlite_master SET sql = ''",
    "SET SESSION TRANSACTION READ WRITE",
    "SET default_transaction_read_only = off",
    "SELECT set_config('transaction_read_only', 'off', true), wipe()",
    "COMMIT",
    "-- only a comment",
    "",
]
DIGITS = "FROM " + ", ".join(f"digit d{n}" for n in range(11))
ENDLESS = f"SELECT sum(d0.n + d10.n) AS endless {DIGITS}"


@pytest.fixture(scope="module", params=ENGINES)
def stored(request, make_database):
    return make_database(request.param, TABLES + FUNCTIONS[dialect(request.param)])


@pytest.fixture
def database(stored):
    with open_database(stored.url) as opened:
        yield opened


def test_nothing_but_a_query_runs(stored, database, database_server):
    file = database_server(stored.engine).folder / "written"  # Where the server could write.
    before = database.read_schema(), stored.query("SELECT * FROM t")
    for statement in WRITES:
        assert "query" in failure(database.query, statement.replace("FILE'", f"{file}'")).title
    assert (database.read_schema(), stored.query("SELECT * FROM t")) == before
    assert not file.exists()


def test_into_outfile_in_a_versioned_comment_is_refused(make_database, database_server):
    for engine in ("mariadb", "mysql"):
        file = database_server(engine).folder / "commented"
        stored = make_database(engine)
        sql = f"SELECT 1 /*!50000 INTO OUTFILE '{file}' */"
        failure(open_database(stored.url).query, sql)
        assert not file.exists()
        stored.execute(sql)
        assert file.exists()


def test_a_setting_does_not_outlive_its_query(make_database):
    database = open_database(make_database("postgresql").url)
    database.query("SELECT set_config('search_path', 'elsewhere', false)")
    assert database.query("SELECT current_schema()").rows == (("public",),)


@pytest.mark.parametrize(
    ("sql", "rows"),
    [
        ("WITH w AS (SELECT id FROM t WHERE id = 2) SELECT * FROM w", [(2,)]),
        ("/* delete */ SELECT REPLACE('drop', 'o', 'i') -- insert", [("drip",)]),
        ("SELECT id FROM t ORDER BY word;", [(3,), (2,), (1,)]),
        ("SELECT '; -- x' ; -- it's done\n", [("; -- x",)]),
        ("SELECT '100% :a %s ?' FROM t WHERE word LIKE 'a%'", [("100% :a %s ?",)]),
        ("SELECT floor(nullif(id, 1)) FROM t WHERE id = 1", [(None,)]),
        ("SELECT 7 % 4 UNION ALL SELECT 1 ORDER BY 1", [(1,), (3,)]),
    ],
)
def test_queries_run_as_they_are_written(database, sql, rows):
    assert list(database.query(sql).rows) == rows


def test_repeated_column_names_are_told_apart(database):
    rows = database.query("SELECT a.id, b.id, 0 AS id_2 FROM t a, t b WHERE a.id + 2 = b.id")
    assert rows == Rows(("id", "id_3", "id_2"), ((1, 3, 0),))


def test_rows_are_capped(database, caplog):
    assert not database.query("SELECT * FROM t", 3).truncated
    assert database.query("SELECT * FROM t", 2).truncated
    capped = database.query(f"SELECT d0.n {DIGITS} LIMIT 90000000000", 50_000)
    assert (len(capped.rows), capped.truncated) == (10_000, True)
    assert caplog.text == ""


def test_a_mistake_gets_the_databases_own_words(database):
    assert "nothing_here" in failure(database.query, "SELECT nothing_here FROM t").cause


def test_a_slow_query_is_stopped(database):
    assert "after 0.2 seconds" in failure(database.query, ENDLESS, seconds=0.2).cause


def test_a_slow_query_blocks_no_other_call_and_ends_on_close(database):
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(failure, database.query, ENDLESS)
        assert database.query("SELECT count(*) FROM t").rows == ((3,),)
        assert len(database.read_schema().tables) == 2
        assert not slow.done()
        database.close()
        assert slow.result(timeout=20).title == "Not connected"
    assert failure(database.databases).title == "Not connected"


def test_first_rows_come_in_key_order_whatever_the_names(make_database, engine_name):
    sql = """CREATE TABLE "a %s :b ""'" ("order" varchar(3) PRIMARY KEY, "x y" int);
             INSERT INTO "a %s :b ""'" VALUES ('c', 1), ('a', NULL), ('b', 3)"""
    script = sql.replace('"', "`") if dialect(engine_name) == "mysql" else sql
    database = open_database(make_database(engine_name, script).url)
    [table] = database.read_schema().tables
    assert database.first_rows(table, 2) == Rows(("order", "x y"), (("a", None), ("b", 3)), True)


def test_first_rows_take_column_names_as_text(make_database, engine_name):
    names = ("%(id)s", "100%", ":id", "Up.per", "$1", "?", "[x]", "keys")
    columns = ", ".join(f'"{name}" int' for name in names)
    sql = f"""CREATE TABLE "T.%" ({columns}, PRIMARY KEY ("%(id)s", "keys"));
              INSERT INTO "T.%" VALUES (1, 2, 3, 4, 5, 6, 7, 8)"""
    script = sql.replace('"', "`") if dialect(engine_name) == "mysql" else sql
    database = open_database(make_database(engine_name, script).url)
    [table] = database.read_schema().tables
    assert database.first_rows(table, 2) == Rows(names, ((1, 2, 3, 4, 5, 6, 7, 8),))


def test_a_name_that_sqlalchemy_reserves_is_named_in_an_error(make_database):
    database = open_database(make_database("sqlite", 'CREATE TABLE t ("__[POSTCOMPILE_x]")').url)
    [table] = database.read_schema().tables
    assert "__[POSTCOMPILE_x]" in failure(database.first_rows, table, 2).cause


VALUES = {
    "postgresql": {
        "date '2024-02-29'": "2024-02-29",
        "date 'infinity'": "infinity",
        "timestamptz '2024-02-29 10:00+02'": "2024-02-29T08:00:00+00:00",
        "interval '1 month'": "P1M",
        "12345678901234567890.10": "12345678901234567890.10",
        "'NaN'::float8": "NaN",
        r"'\x00ff'::bytea": "AP8=",
        "ARRAY[1.5, NULL]": ["1.5", None],
        """'{"a": [true]}'::jsonb""": {"a": [True]},
        "'10.0.0.0/8'::cidr": "10.0.0.0/8",
    },
    "mysql": {
        "DATE '2024-02-29'": "2024-02-29",
        "TIMESTAMP '2024-02-29 10:00:00'": "2024-02-29T10:00:00",
        "TIME '-30:05:00'": "-30:05:00",
        "0.00000010": "0.00000010",
        "x'00ff'": "AP8=",
    },
    "sqlite": {
        "x'00ff'": "AP8=",
        "9e999": "Infinity",
        "CAST(x'ff' AS TEXT)": "\ufffd",
        "(SELECT sum(value) FROM json_each('[1, 2]'))": 3,
    },
}


def test_values_are_ready_for_json(stored, database):
    expected = VALUES[dialect(stored.engine)]
    [row] = database.query(f"SELECT {', '.join(expected)}").rows
    assert json.loads(json.dumps(row, allow_nan=False)) == list(expected.values())
