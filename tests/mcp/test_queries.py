"""`db_query_execute`: what it answers, what it refuses, and that others need not wait for it."""

import base64
import threading
from functools import partial

import anyio
import pytest

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.database import Database
from tests.databases import dialect
from tests.mcp.agent import PROTOCOLS, RBAC_SQL, in_process

ADD = "INSERT INTO sys_role VALUES (9, 'x')"
SETUP = {
    "sqlite": "",
    "postgresql": f"CREATE FUNCTION add_role() RETURNS int AS $$ {ADD}; SELECT 1 $$ LANGUAGE sql",
    "mysql": "CREATE FUNCTION add_role() RETURNS int DETERMINISTIC MODIFIES SQL DATA "
    f"BEGIN {ADD}; RETURN 1; END",
}
WRITES = [
    ADD,
    f"{ADD} RETURNING id",
    "DELETE FROM sys_user",
    "DROP TABLE sys_user_role",
    "CREATE TABLE made AS SELECT 1 AS a",
    "SELECT 1 AS a INTO made",
    f"SELECT 1; {ADD}",
    f"SELECT 1) AS q; COMMIT; {ADD}; SELECT * FROM (SELECT 1",
    f"WITH added AS ({ADD} RETURNING id) SELECT * FROM added",
    "WITH one AS (SELECT 1) DELETE FROM sys_user",
    "SELECT add_role()",
    "SELECT 1 INTO OUTFILE '{file}'",
    "SELECT 1) AS q INTO OUTFILE '{file}' -- ",
    "SELECT 1 INTO DUMPFILE '{file}'",
    "COPY sys_user TO '{file}'",
    "ATTACH DATABASE '{file}' AS other",
    "VACUUM INTO '{file}'",
    "PRAGMA user_version = 7",
    "PRAGMA query_only = OFF",
    "SET SESSION TRANSACTION READ WRITE",
    "SET default_transaction_read_only = off",
    "SELECT set_config('transaction_read_only', 'off', false), add_role()",
    ADD,
]
BYTES = {"sqlite": "x'00ff'", "postgresql": r"'\x00ff'::bytea", "mysql": "x'00ff'"}
DIGITS = "WITH d AS (" + " UNION ".join(f"SELECT {n} AS n" for n in range(10)) + ")"


def product(tables):
    return ", ".join(f"d AS d{number}" for number in range(tables))


async def test_no_statement_changes_anything(tmp_path, make_database, engine_name):
    database = make_database(engine_name, RBAC_SQL + SETUP[dialect(engine_name)])
    tmp_path.chmod(0o777)
    async with in_process(tmp_path) as agent:
        connection = {"connection_id": await agent.connect(database)}
        for sql in WRITES:
            query = sql.format(file=tmp_path / "out")
            assert "cannot write" in await agent.refused(
                "db_query_execute", **connection, query=query
            )
        assert (await agent.call("db_query_tables", **connection))["count"] == 3
    assert database.query("SELECT count(*) FROM sys_role") == [(0,)]
    assert database.query("SELECT count(*) FROM sys_user") == [(1,)]
    assert list(tmp_path.iterdir()) == []


async def test_queries_come_back_as_json_within_the_row_limit(tmp_path, make_database, engine_name):
    database = make_database(engine_name, RBAC_SQL)
    query = f"""/* INSERT */ WITH u AS (SELECT * FROM sys_user) -- DROP
        SELECT REPLACE(user_name, 'a', '%') AS name, born_on, credit, email,
            {BYTES[dialect(engine_name)]} AS raw FROM u;"""
    many = f"{DIGITS} SELECT d0.n FROM {product(5)}"
    async with in_process(tmp_path) as agent:
        connection = {"connection_id": await agent.connect(database)}
        [row] = (await agent.call("db_query_execute", **connection, query=query))["data"]
        for limit, rows in ((None, 100), ("7", 7), (50_000, 10_000)):
            reply = await agent.call("db_query_execute", **connection, query=many, limit=limit)
            assert (len(reply["data"]), reply["row_count"], reply["truncated"]) == (
                rows,
                rows,
                True,
            )
    assert base64.b64decode(row.pop("raw")) == b"\x00\xff"
    assert str(row.pop("credit")) == "12.25"
    assert row == {"name": "%d%", "born_on": "1815-12-10", "email": None}


@pytest.fixture
def endless():
    return f"{DIGITS} SELECT sum(d0.n + d11.n) FROM {product(12)}"


@pytest.mark.parametrize("protocol", PROTOCOLS.values())
async def test_a_cancelled_request_stops_its_query(
    tmp_path, make_database, engine_name, endless, protocol, monkeypatch
):
    started, ended, errors = threading.Event(), threading.Event(), []
    query = Database.query

    def watched(*arguments, **keywords):
        started.set()
        try:
            return query(*arguments, **keywords)
        except UserError as error:
            errors.append(error.title)
            ended.set()
            raise

    monkeypatch.setattr(Database, "query", watched)
    async with in_process(tmp_path, mode=protocol) as agent:
        connection = {"connection_id": await agent.connect(make_database(engine_name, RBAC_SQL))}
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(partial(agent.call, "db_query_execute", **connection, query=endless))
            await anyio.to_thread.run_sync(started.wait)
            assert (await agent.call("db_query_execute", **connection, query="SELECT 1"))["data"]
            tasks.cancel_scope.cancel()
        await anyio.to_thread.run_sync(ended.wait, 10)
        assert errors == ["Cancelled"]
        assert (await agent.call("db_query_execute", **connection, query="SELECT 1"))["data"]


async def test_a_slow_query_holds_up_nothing_and_ends_with_its_connection(
    tmp_path, make_database, engine_name, endless
):
    database = make_database(engine_name, RBAC_SQL)
    errors = []
    async with in_process(tmp_path) as agent, anyio.create_task_group() as tasks:
        connection = {"connection_id": await agent.connect(database)}

        async def wait_for_it():
            errors.append(await agent.refused("db_query_execute", **connection, query=endless))

        tasks.start_soon(wait_for_it)
        await anyio.wait_all_tasks_blocked()
        assert (await agent.call("db_query_tables", **connection))["count"] == 3
        assert (await agent.call("db_query_execute", **connection, query="SELECT 1"))["data"]
        assert errors == []
        await agent.call("db_disconnect", **connection)
    assert "connection was closed" in errors[0]
