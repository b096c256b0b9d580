"""A pool hands a server's connection on to other applications, so nothing may stay on it."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from dbjavagenix_tui.schema.address import parse_url
from dbjavagenix_tui.schema.mysql.connection import DRIVER
from tests.schema.reading import failure, open_database
from tests.servers import MissingServerError, pgbouncer

SETTINGS = "SELECT name, setting FROM pg_settings ORDER BY name"


@pytest.fixture
def pooled(make_database):
    database = make_database(
        "postgresql", "CREATE TABLE book (id int); CREATE SCHEMA own; CREATE TABLE own.t (id int)"
    )
    try:
        with pgbouncer(database) as port:
            yield replace(database, port=port)
    except MissingServerError as missing:
        pytest.skip(str(missing))


def on_each_connection(pooled, sql):
    """The answers of all the pool's connections, since each open transaction holds one."""
    with closing(pooled.connect()) as one, closing(pooled.connect()) as other:
        for client in (one, other):
            client.execute("BEGIN")
        answers = [client.execute(sql).fetchall() for client in (one, other)]
        for client in (one, other):
            client.execute("COMMIT")
    return answers


def test_other_applications_behind_pgbouncer_notice_nothing(pooled):
    before = on_each_connection(pooled, SETTINGS)
    database = open_database(f"{pooled.url}?currentSchema=own")
    calls = [
        lambda: database.read_schema().default_schema == "own",
        lambda: database.query("SELECT count(*) FROM t").rows == ((0,),),
        lambda: database.query("SELECT set_config('search_path', 'gone', false)").rows,
        lambda: database.query("SELECT pg_advisory_lock(1)").rows,
        lambda: "missing" in failure(database.query, "SELECT missing").cause,
        lambda: "too long" in failure(database.query, "SELECT pg_sleep(9)", seconds=0.1).title,
    ]
    for call in calls:
        works = call()
        assert on_each_connection(pooled, SETTINGS) == before
        assert on_each_connection(pooled, "SELECT count(*) FROM book") == [[(0,)]] * 2
        assert works
    assert pooled.query("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'") == [(0,)]


def session_of(connection):
    cursor = connection.cursor()
    cursor.execute("SHOW SESSION VARIABLES")
    # These differ for every connection, or every statement.
    own = ("pseudo_thread_id", "timestamp", "rand_seed", "statement_id", "warning_count", "error")
    variables = {name: value for name, value in cursor if not name.startswith(own)}
    cursor.execute("SHOW GLOBAL STATUS LIKE 'Prepared_stmt_count'")
    return variables | dict(cursor)


@pytest.mark.parametrize("engine", ["mariadb", "mysql"])
def test_a_mysql_session_is_as_it_was_once_its_transaction_ends(make_database, engine):
    database = make_database(engine, "CREATE TABLE t (id int)")
    with closing(database.connect()) as fresh:
        before = session_of(fresh)
    with closing(DRIVER.connect(parse_url(database.url, Path("/")))) as connection:
        with pytest.raises(DRIVER.errors):
            DRIVER.select(connection, "SHOW TABLES", 5, 9)
        assert not DRIVER.select(connection, "SELECT id FROM t", 5, 9)[1]
        connection.rollback()
        assert session_of(connection) == before


@pytest.mark.parametrize("engine", ["mariadb", "mysql"])
@pytest.mark.parametrize(
    "sql",
    [
        "SELECT n FROM d",
        "/* select */ WITH w AS (SELECT 'select', n FROM d) SELECT n FROM w",
        "(SELECT n FROM d) UNION ALL (SELECT n FROM d)",
    ],
)
def test_a_mysql_server_gets_the_limits_with_the_statement(make_database, engine, sql):
    database = make_database(engine, "CREATE TABLE d (n int); INSERT INTO d VALUES (1), (2), (3)")
    address = parse_url(database.url, Path("/"))
    tables = ", ".join(f"d d{number}" for number in range(30))
    endless = sql.replace("n FROM d", f"sum(d0.n + d29.n) AS n FROM {tables}")
    with closing(DRIVER.connect(address)) as connection:
        assert len(DRIVER.select(connection, sql, 2, 9)[1]) == 2
    with closing(DRIVER.connect(address)) as connection, pytest.raises(DRIVER.errors, match="time"):
        DRIVER.select(connection, endless, 2, 0.05)
