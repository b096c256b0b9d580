"""The listings, the tool sets and the search."""

import tomllib
from pathlib import Path

import anyio
import pytest
from mcp import MCPError, types

from tests.databases import PASSWORD
from tests.mcp.agent import PROTOCOLS, files_in, in_process, listing_tokens, on_stdio

CORE = [
    "db_connect_test",
    "db_query_tables",
    "db_table_describe",
    "codegen_build_context",
    "springboot_validate_project",
    "search_tools",
]
WRITERS = {"db_codegen_generate", "codegen_undo"}
QUERIES = tomllib.loads(Path(__file__).with_name("queries.toml").read_text("utf-8"))


async def found(agent, query, **arguments):
    reply = await agent.call("search_tools", query=query, **arguments)
    return [each["name"] for each in reply["results"]]


@pytest.mark.parametrize("mode", PROTOCOLS.values())
@pytest.mark.parametrize(
    ("tools", "count", "budget"), [("full", 26, 2600), ("progressive", 6, 700)]
)
async def test_listing_stays_within_its_tokens(tmp_path, tools, count, budget, mode):
    async with in_process(tmp_path, tools, mode=mode) as agent:
        listed = await agent.listing()
    assert len(listed) == count
    assert listing_tokens(listed) <= budget


async def test_listing_is_the_same_in_another_process_and_project(tmp_path, project, database):
    async with in_process(tmp_path) as agent:
        here = (await agent.client.list_tools()).tools
    async with on_stdio(project) as agent:
        await agent.connect(database)
        await found(agent, "undo")
        there = (await agent.client.list_tools()).tools
    assert [t.model_dump_json() for t in there] == [t.model_dump_json() for t in here]
    assert {tool.name for tool in here if not tool.annotations.read_only_hint} == WRITERS


async def test_each_plain_query_finds_its_tool_in_the_top_three(tmp_path):
    async with in_process(tmp_path) as agent:
        hits = {query: await found(agent, query, limit=3) for query in QUERIES}
    assert len(hits) == 30
    assert {query: names for query, names in hits.items() if QUERIES[query] not in names} == {}


async def test_a_tool_comes_first_for_its_name_and_is_given_as_listed(tmp_path):
    async with in_process(tmp_path) as agent:
        assert (await found(agent, "render dao"))[0] == "codegen_render_dao"
        for tool in await agent.listing():
            reply = await agent.call("search_tools", query=tool["name"], limit=1)
            assert reply == {"results": [tool]}


async def test_a_search_without_hits_names_the_tools(tmp_path):
    async with in_process(tmp_path) as agent:
        assert await agent.call("search_tools", query="zebra") == {
            "results": [],
            "tools": await agent.listed(),
        }
        assert len(await found(agent, "")) == 10


async def test_for_an_older_client_the_set_grows_at_its_end_and_hides_nothing(tmp_path, database):
    async with in_process(tmp_path, "progressive", mode=PROTOCOLS["2025-11-25"]) as agent:
        assert await agent.listed() == CORE
        connection = await agent.connect(database)
        assert await agent.call("db_query_table_exists", connection_id=connection, table="sys_role")
        assert await agent.listed() == CORE
        await found(agent, "undo")
        await found(agent, "render dao", limit=1)
        await found(agent, "undo")
        assert await agent.listed() == [*CORE, "codegen_undo", "codegen_render_dao"]


async def test_an_older_client_hears_that_the_listing_grew(tmp_path, monkeypatch):
    monkeypatch.setenv("DBJAVAGENIX_PROGRESSIVE", "1")
    heard = anyio.Event()

    async def hear(message):
        if isinstance(message, types.ToolListChangedNotification):
            heard.set()

    async with on_stdio(tmp_path, mode=PROTOCOLS["2025-11-25"], message_handler=hear) as agent:
        assert agent.client.server_capabilities.tools.list_changed
        await found(agent, "undo")
        with anyio.fail_after(20):
            await heard.wait()
        assert await agent.listed() == [*CORE, "codegen_undo"]


async def test_for_a_newer_client_no_call_changes_the_listing(project, database):
    async with on_stdio(project, "--tools", "progressive") as agent:
        assert not agent.client.server_capabilities.tools.list_changed
        before = await agent.client.list_tools()
        assert [tool.name for tool in before.tools] == [*CORE[:4], "search_tools", "call_tool"]
        assert not before.tools[-1].annotations.read_only_hint
        name, *_ = await found(agent, "generate code")
        table = {"connection_id": await agent.connect(database), "table_name": "sys_role"}
        plan = await agent.call("call_tool", name=name, arguments=table)
        confirmed = table | {"confirm": plan["plan_id"]}
        assert (await agent.call("call_tool", name=name, arguments=confirmed))["written"]
        assert (await agent.client.list_tools()).tools == before.tools


async def test_a_bad_call_through_call_tool_is_told_what_to_do_and_shows_no_password(tmp_path):
    async with in_process(tmp_path, "progressive") as agent:
        assert "Did you mean codegen_undo?" in await agent.refused("call_tool", name="codegen_und")
        said = await agent.refused("call_tool", name="db_query_tables")
        assert "missing required field `connection_id`" in said
        misplaced = {"project_path": f"mysql://app:{PASSWORD}@127.0.0.1/shop"}
        said = await agent.refused("call_tool", name="codegen_undo", arguments=misplaced)
        assert "is not a folder" in said


@pytest.mark.parametrize("mode", PROTOCOLS.values())
async def test_an_unknown_tool_or_cursor_is_an_error_of_the_protocol(tmp_path, mode):
    async with in_process(tmp_path, "read-only", mode=mode) as agent:
        with pytest.raises(MCPError, match=r"Did you mean db_query_tables\?") as tool:
            await agent.client.call_tool("db_query_table", {})
        with pytest.raises(MCPError, match="there is no call_tool") as indirect:
            await agent.client.call_tool("call_tool", {"name": "codegen_undo"})
        with pytest.raises(MCPError, match="Invalid cursor") as cursor:
            await agent.client.list_tools(cursor="2")
    assert {each.value.code for each in (tool, indirect, cursor)} == {-32602}


async def test_read_only_set_neither_lists_finds_nor_runs_the_writers(project, database):
    before = files_in(project)
    async with in_process(project, "read-only") as agent:
        assert len(await agent.listed()) == 24
        assert not WRITERS & {*await agent.listed(), *await found(agent, "write code, or undo")}
        table = {"connection_id": await agent.connect(database), "table_name": "sys_user"}
        assert "read-only" in await agent.refused("db_codegen_generate", **table)
        assert "read-only" in await agent.refused("codegen_undo")
        context = await agent.call("codegen_build_context", **table)
        await agent.call("codegen_render_entity", **context)
        await agent.call("springboot_validate_project", create_missing_dirs=True)
        await agent.call("springboot_analyze_dependencies", include_lombok=True)
    assert files_in(project) == before


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("db_query_tables", {}, "missing required field `connection_id`"),
        ("db_query_tables", {"connection_id": "c1", "tabel": "x"}, "takes: connection_id, data"),
        ("db_query_execute", {"connection_id": "c1", "query": "", "limit": "many"}, "$.limit"),
        ("search_tools", {"limit": 0}, "$.limit"),
        ("db_connect_test", {"database_type": "oracle"}, "oracle is no database_type"),
        ("db_connect_test", {"host": "localhost"}, "database_type is missing"),
        ("db_connect_test", {"url": "a.db", "profile": "dev"}, "named in two ways"),
        ("db_connect_test", {}, "Pass url"),
        ("codegen_render_dao", {"context": {"handle": "x9"}}, "Call codegen_build_context"),
        ("springboot_read_config", {"project_path": "no\0where"}, "is not a folder"),
    ],
)
async def test_a_bad_call_is_told_what_to_do(tmp_path, tool, arguments, said):
    async with in_process(tmp_path) as agent:
        assert said in await agent.refused(tool, **arguments)
