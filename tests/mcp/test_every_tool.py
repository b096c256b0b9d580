"""The server, driven through all of its tools by the SDK's client."""

import json
import subprocess
from functools import partial

import pytest
from click.testing import CliRunner

from dbjavagenix_tui import make_plan, open_project, read_schema
from dbjavagenix_tui.cli.main import cli
from tests.databases import PASSWORD, dialect
from tests.mcp.agent import (
    LAYERS,
    PROTOCOLS,
    RBAC,
    RBAC_SQL,
    command,
    files_in,
    in_process,
    make_project,
    on_stdio,
)


@pytest.mark.parametrize("protocol", PROTOCOLS)
async def test_every_tool_answers(tmp_path, monkeypatch, make_database, engine_name, protocol):
    monkeypatch.setenv("DB_PASSWORD", PASSWORD)
    database = make_database(engine_name, RBAC_SQL)
    project = make_project(tmp_path / "agent" / "shop", database)
    twin = make_project(tmp_path / "shell" / "shop", database)
    shell = CliRunner().invoke(cli, ["generate", "--project", twin, "--tables", RBAC, "--json"])
    assert shell.exit_code == 0, shell.output

    with (tmp_path / "stderr").open("w") as log:
        # A process takes seconds to start, so one engine stands for all on stdio.
        server = partial(on_stdio, log=log) if engine_name == "postgresql" else in_process
        async with server(project, mode=PROTOCOLS[protocol]) as agent:
            assert agent.client.protocol_version == protocol
            connected = await agent.call("db_connect_test", profile="default")
            assert connected["database_type"] == dialect(engine_name)
            assert connected["server_info"].lower().startswith(engine_name)
            connection = {"connection_id": connected["connection_id"]}
            await read_the_database(agent, connection, database)
            await read_the_project(agent)
            await generate(agent, connection, project, twin, json.loads(shell.stdout))
            assert (await agent.call("search_tools", query="undo"))["results"]
            await agent.call("db_disconnect", **connection)
            assert "Call db_connect_test" in await agent.refused("db_query_tables", **connection)
            assert agent.called == set(await agent.listed())
    assert (tmp_path / "stderr").read_text() == ""


async def read_the_database(agent, connection, database):
    databases = (await agent.call("db_query_databases", **connection))["databases"]
    assert database.name.rpartition("/")[2] in databases
    assert await agent.call("db_query_tables", **connection) == {
        "tables": ["sys_role", "sys_user", "sys_user_role"],
        "count": 3,
    }
    user, link = connection | {"table": "sys_user"}, connection | {"table": "sys_user_role"}
    assert await agent.call("db_query_table_exists", **user) == {"exists": True}
    assert await agent.call("db_query_table_exists", **connection, table="s*") == {"exists": False}
    rows = await agent.call("db_query_execute", **connection, query="SELECT id FROM sys_user")
    assert (rows["data"], rows["row_count"]) == ([{"id": 1}], 1)
    name = (await agent.call("db_table_describe", **user))["columns"][1]
    assert (name["java_name"], name["java_type"], name["nullable"]) == ("userName", "String", False)
    plain = await agent.call("db_table_describe", **user, include_java_types=False)
    assert plain["columns"] == (await agent.call("db_table_columns", **user))["columns"]
    assert "java_type" not in plain["columns"][1]
    keys = await agent.call("db_table_primary_keys", **link)
    assert keys == {"primary_keys": ["user_id", "role_id"]}
    references = (await agent.call("db_table_foreign_keys", **link))["foreign_keys"]
    assert {key["target"] for key in references} == {"sys_user", "sys_role"}
    assert await agent.call("db_table_indexes", **user) == {
        "indexes": [{"name": "user_name_once", "columns": ["user_name"], "unique": True}]
    }
    diagram = await agent.call("db_render_er_diagram", **connection, tables=["sys_user*"])
    assert "sys_user_role" in diagram["mermaid"]
    assert "role_code" not in diagram["mermaid"]


async def read_the_project(agent):
    assert (await agent.call("springboot_validate_project"))["validation_passed"]
    libraries = await agent.call("springboot_analyze_dependencies", include_lombok=True)
    assert libraries["missing"] == ["org.projectlombok:lombok"]
    assert "<artifactId>lombok</artifactId>" in libraries["diff"]
    assert libraries["present"]
    config = await agent.call("springboot_read_config")
    assert config["base_package"] == "com.acme.shop"
    assert config["effective"]["spring.datasource.url"].startswith("jdbc:")


async def generate(agent, connection, project, twin, shell_report):
    table = connection | {"table_name": "sys_user"}
    analysis = await agent.call("db_codegen_analyze", **table)
    assert analysis["java_types"]["credit"] == "BigDecimal credit"
    assert analysis["relationships"]["referenced_by"] == ["sys_user_role"]
    context = (await agent.call("codegen_build_context", **table))["context"]
    rendered = {}
    for layer in LAYERS:
        files = (await agent.call(f"codegen_render_{layer}", context=context))["files"]
        rendered |= {file["file_path"]: file["code"].encode() for file in files}
    # A preview is of a run for that one table, so it has no relation to the other two.
    opened = open_project(project)
    alone = make_plan(opened, read_schema(opened), "sys_user").files
    *own, test = sorted((each for each in alone if each.table), key=lambda each: each.path)
    assert test.path.startswith("src/test/")  # No tool shows that layer alone.
    assert rendered == {each.path: each.text.encode() for each in own}

    before = files_in(project)
    plan = await agent.call("db_codegen_generate", **connection, table_name=RBAC)
    assert "confirm" in plan["note"]
    assert files_in(project) == before
    done = await agent.call(
        "db_codegen_generate", **connection, table_name=RBAC, confirm=plan["plan_id"]
    )
    assert {key: done[key] for key in shell_report} == shell_report
    assert tracked(project) == tracked(twin)
    assert (await agent.call("codegen_undo"))["removed"]
    assert files_in(project) == before


def tracked(project):
    return {path: data for path, data in files_in(project).items() if "/local/" not in path}


def test_stdout_holds_only_the_protocol_and_no_stream_the_password(project):
    def request(number, method, **params):
        return json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params})

    client = {"name": "test", "version": "1"}
    broken = {"url": f"postgresql://tester:{PASSWORD}@127.0.0.1:port/x"}
    lines = [
        request(1, "initialize", protocolVersion="2025-11-25", capabilities={}, clientInfo=client),
        request(2, "tools/call", name="db_connect_test", arguments=broken),
        request(3, "tools/call", name="db_connect_test", arguments={"password": [PASSWORD]}),
        request(4, "tools/call", name="db_connect_test", arguments=PASSWORD),
        request(5, "tools/call", name="db_query_tables", arguments={"connection_id": PASSWORD}),
        request(6, "tools/call", name="springboot_validate_project"),
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command(), cwd=project, text=True, **pipes) as server:
        replies = []
        for line in lines:
            print(line, file=server.stdin, flush=True)
            replies.append(server.stdout.readline())
        rest, log = server.communicate(timeout=20)
    assert [json.loads(reply)["id"] for reply in replies] == [1, 2, 3, 4, 5, 6]
    assert (rest, server.returncode) == ("", 0)
    assert PASSWORD not in "".join(replies) + log
