"""The ways to name a database, and where stored passwords may go."""

import os
from dataclasses import replace

import anyio
import pytest

from tests.databases import PASSWORD, dialect
from tests.mcp.agent import RBAC_SQL, in_process, make_project

servers = pytest.mark.parametrize("engine", ["postgresql", "mariadb"])


def parts(database):
    return {
        "database_type": database.engine,
        "host": database.host,
        "port": database.port,
        "username": database.user,
    }


@servers
async def test_a_login_by_parts_reaches_the_servers_other_databases(
    tmp_path, make_database, engine
):
    database, empty = make_database(engine, RBAC_SQL), make_database(engine)
    first = {"database": empty.name} if engine == "postgresql" else {}
    async with in_process(tmp_path) as agent:
        login = parts(database) | first | {"password": PASSWORD, "charset": "utf8mb4"}
        connection = {
            "connection_id": (await agent.call("db_connect_test", **login))["connection_id"]
        }
        tables = await agent.call("db_query_tables", **connection, database=database.name)
        assert tables["count"] == 3
        nothing = await agent.call("db_query_tables", **connection, database=empty.name)
        assert nothing == {"tables": [], "count": 0}
        assert "nowhere" in await agent.refused("db_query_tables", **connection, database="nowhere")


async def test_a_sqlite_path_starts_at_the_servers_folder(tmp_path, database):
    os.link(database.name, tmp_path / "shop.db")
    async with in_process(tmp_path) as agent:
        for login in ({"url": "shop.db"}, {"database_type": "SQLite", "database": "shop.db"}):
            connection = (await agent.call("db_connect_test", **login))["connection_id"]
            reply = await agent.call("db_query_tables", connection_id=connection, database="main")
            assert reply["count"] == 3
        assert "does not exist" in await agent.refused("db_connect_test", url="typo.db")
        (tmp_path / "shop.db").unlink()
        assert "Check the path" in await agent.refused("db_query_tables", connection_id=connection)
    assert list(tmp_path.iterdir()) == []


@servers
@pytest.mark.parametrize("variable", ["DBJAVAGENIX_PASSWORD", "PGPASSWORD", "DB_PASSWORD"])
async def test_a_stored_password_does_not_go_to_a_server_that_the_caller_names(
    tmp_path, monkeypatch, make_database, engine, variable
):
    """The server would accept it, so a refusal shows that it was not sent."""
    database = make_database(engine)
    project = make_project(tmp_path / "shop", replace(database, host="localhost"))
    monkeypatch.setenv(variable, PASSWORD)
    async with in_process(project) as agent:
        for login in (
            {"url": database.url.replace(f":{PASSWORD}", "")},
            parts(database) | {"database": database.name},
        ):
            assert "stored password is used only" in await agent.refused("db_connect_test", **login)


@servers
async def test_the_projects_own_server_gets_the_projects_password(
    tmp_path, monkeypatch, make_database, engine
):
    database = make_database(engine, RBAC_SQL)
    project = make_project(tmp_path / "shop", database)
    monkeypatch.setenv("DB_PASSWORD", PASSWORD)
    by_parts = parts(database) | {"database": database.name}
    async with in_process(project) as agent:
        for login in ({}, {"profile": "default"}, by_parts):
            reply = await agent.call("db_connect_test", **login)
            assert reply["database_type"] == dialect(engine)
        assert "Login refused" in await agent.refused("db_connect_test", password="wrong")
        assert "Choose from default" in await agent.refused("db_connect_test", profile="live")
    (tmp_path / "elsewhere").mkdir()
    async with in_process(tmp_path / "elsewhere") as agent:
        assert "not below" in await agent.refused("db_connect_test", project_path="../shop")
    async with in_process(tmp_path) as agent:
        assert await agent.call("db_connect_test", project_path="shop")


async def test_a_wildcard_in_pgpass_does_not_answer_for_the_caller(
    tmp_path, monkeypatch, make_database
):
    url = make_database("postgresql").url.replace(f":{PASSWORD}", "")
    (tmp_path / "pgpass").write_text(f"*:*:*:*:{PASSWORD}\n")
    (tmp_path / "pgpass").chmod(0o600)
    monkeypatch.setenv("PGPASSFILE", str(tmp_path / "pgpass"))
    async with in_process(tmp_path) as agent:
        for login in ({"url": url}, {"url": url, "password": ""}):
            assert "Login refused" in await agent.refused("db_connect_test", **login)
        monkeypatch.setenv("DBJAVAGENIX_URL", url)
        assert await agent.call("db_connect_test")


async def test_a_dropped_connection_says_so_and_its_id_works_again(tmp_path, make_database):
    database = make_database("postgresql")
    slow = "SELECT count(*) AS slow FROM generate_series(1, 99999) a, generate_series(1, 99999) b"
    drop = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
              WHERE datname = current_database() AND query LIKE 'FETCH%'"""

    async def drop_it():
        while not await anyio.to_thread.run_sync(database.query, drop):
            await anyio.sleep(0.05)

    async with in_process(tmp_path) as agent, anyio.create_task_group() as tasks:
        connection = {"connection_id": await agent.connect(database)}
        tasks.start_soon(drop_it)
        assert "try again" in await agent.refused("db_query_execute", **connection, query=slow)
        assert await agent.call("db_query_execute", **connection, query="SELECT 1")


async def test_a_write_does_not_make_a_callers_server_the_projects_own(
    project, monkeypatch, make_database
):
    database = make_database("postgresql", RBAC_SQL)
    monkeypatch.setenv("DBJAVAGENIX_PASSWORD", PASSWORD)
    async with in_process(project) as agent:
        connection = await agent.connect(database)
        await agent.generate(connection_id=connection, table_name="sys_role", fix_build=True)
        assert str(database.port) in (project / "dbjavagenix.toml").read_text()
        assert "Login refused" in await agent.refused("db_connect_test")


@pytest.mark.parametrize("argument", ["profile", "database_type", "project_path"])
async def test_a_url_in_the_wrong_argument_is_quoted_without_its_password(project, argument):
    url = f"postgresql://tester:{PASSWORD}@localhost/shop"
    async with in_process(project) as agent:
        assert "tester:***@" in await agent.refused("db_connect_test", **{argument: url})


async def test_the_url_in_the_environment_gets_the_password_there(
    tmp_path, monkeypatch, make_database
):
    url = make_database("postgresql").url.replace(f":{PASSWORD}", "")
    monkeypatch.setenv("DBJAVAGENIX_URL", url)
    monkeypatch.setenv("DBJAVAGENIX_PASSWORD", PASSWORD)
    async with in_process(tmp_path) as agent:
        assert await agent.call("db_connect_test")
        assert await agent.call("db_connect_test", url=url)


async def test_schema_picks_among_namesakes_and_hides_no_other_table(tmp_path, make_database):
    sql = "CREATE SCHEMA hr; CREATE TABLE hr.sys_user (badge int PRIMARY KEY);"
    database = make_database("postgresql", RBAC_SQL + sql)
    project = make_project(tmp_path / "shop", database)
    async with in_process(project) as agent:
        connection = {"connection_id": await agent.connect(database)}
        hr = connection | {"schema": "hr"}
        assert (await agent.call("db_query_tables", **hr))["tables"] == ["hr.sys_user"]
        assert not (await agent.call("db_query_table_exists", **hr, table="sys_role"))["exists"]
        for place, key in ((hr, "badge"), (connection, "id")):
            keys = await agent.call("db_table_primary_keys", **place, table="sys_user")
            assert keys == {"primary_keys": [key]}
        await agent.generate(**connection, table_name="sys_role")
        context = await agent.call("codegen_build_context", **hr, table_name="sys_user")
        assert "badge" in (await agent.call("codegen_render_entity", **context))["files"][0]["code"]
        done = await agent.generate(**hr, table_name="sys_*")
    assert [(table["schema"], table["name"]) for table in done["tables"]] == [("hr", "sys_user")]
    assert "orphan" not in {file["status"] for file in done["files"]}


async def test_a_diagram_too_large_to_read_is_refused(tmp_path, make_database):
    database = make_database("sqlite", "".join(f"CREATE TABLE t{n} (a INT);" for n in range(101)))
    async with in_process(tmp_path) as agent:
        connection = {"connection_id": await agent.connect(database)}
        assert "Narrow it" in await agent.refused("db_render_er_diagram", **connection)
        assert await agent.call("db_render_er_diagram", **connection, tables="t?,t1?")


async def test_schema_names_another_database_on_mysql(tmp_path, make_database):
    own = make_database("mariadb", RBAC_SQL)
    other = make_database("mariadb", "CREATE TABLE badge (code int PRIMARY KEY)")
    async with in_process(tmp_path) as agent:
        place = {"connection_id": await agent.connect(own), "schema": other.name}
        assert (await agent.call("db_query_tables", **place))["tables"] == [f"{other.name}.badge"]
        keys = await agent.call("db_table_primary_keys", **place, table="badge")
    assert keys == {"primary_keys": ["code"]}
