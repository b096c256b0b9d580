"""What an agent pays for the MCP server: its listings, and the calls and tokens of four tasks.

Each figure comes from the real command on the demo project. Tokens are characters // 4.
"""

import json
import os
import sqlite3
import statistics
import sys
import tempfile
import tomllib
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import anyio

from dbjavagenix_tui.workflow.new_project.starters import open_demo
from tests.mcp.agent import LAYERS, RBAC, listing_tokens, on_stdio
from tests.ui.driving import using

_ENTITY = "src/main/java/com/example/shop/entity/{}.java"
_SEARCHES = {
    "Tuning set": "tests/mcp/queries.toml",
    "Held out": "benchmarks/mcp_queries.toml",
}


class Meter:
    """Makes calls, and counts them and the characters that go each way."""

    def __init__(self, agent):
        self._agent = agent
        self.calls = self.sent = 0
        self.received = ""

    async def __call__(self, tool, **arguments):
        result = await self._agent.client.call_tool(tool, arguments)
        text = "".join(part.text for part in result.content)
        reply = json.loads(text or "{}")
        if result.is_error or not any(reply.values()) or reply.get("files") == []:
            sys.exit(f"{tool} gave an empty or failed reply: {text}")
        self.calls += 1
        self.sent += len(json.dumps({"name": tool, "arguments": arguments}, ensure_ascii=False))
        self.received += text
        return reply

    @property
    def tokens(self):
        return self.sent // 4 + len(self.received) // 4

    def __str__(self):
        return f"{self.calls} | {self.sent // 4:,} | {len(self.received) // 4:,}"


async def _render(call, connection, table, layers=LAYERS):
    context = await call("codegen_build_context", **connection, table_name=table)
    for layer in layers:
        await call(f"codegen_render_{layer}", context=context["context"])


async def _write(call, connection, tables):
    plan = await call("db_codegen_generate", **connection, table_name=tables)
    await call("db_codegen_generate", **connection, table_name=tables, confirm=plan["plan_id"])


async def describe_in_steps(call, connection):
    for part in ("columns", "primary_keys", "foreign_keys", "indexes"):
        await call(f"db_table_{part}", **connection, table="product")
    await call("db_codegen_analyze", **connection, table_name="product")


async def describe(call, connection):
    await call("db_table_describe", **connection, table="product")


async def entity_in_steps(call, connection):
    await call("db_query_tables", **connection)
    await call("db_table_describe", **connection, table="product")
    await call("springboot_validate_project")
    await entity(call, connection)


async def entity(call, connection):
    await _render(call, connection, "product", ["entity"])


async def rbac_in_steps(call, connection):
    for table in RBAC.split(","):
        await _render(call, connection, table)
    await rbac(call, connection)


async def rbac(call, connection):
    await _write(call, connection, RBAC)


async def regenerate_in_steps(call, connection):
    await call("db_table_describe", **connection, table="sys_user")
    await _render(call, connection, "sys_user")
    await regenerate(call, connection)


async def regenerate(call, connection):
    await _write(call, connection, "sys_user")


async def _connect(call):
    return {"connection_id": (await call("db_connect_test"))["connection_id"]}


async def migrated(project):
    """The RBAC tables have been written, and one has gained a column since."""
    async with on_stdio(project) as agent:
        await rbac(agent.call, await _connect(agent.call))
    _execute(project, "ALTER TABLE sys_user ADD COLUMN nick_name VARCHAR(20)")


async def indexed(project):
    """So that each part of the description has something to say."""
    _execute(project, "CREATE INDEX product_by_name ON product (name)")


def _execute(project, sql):
    with closing(sqlite3.connect(project / "demo.db")) as database:
        database.execute(sql)


@dataclass(frozen=True)
class Task:
    name: str
    in_steps: Callable
    shortest: Callable
    keys: str
    """For the terminal UI, from its start."""
    proof: str
    """What must have been shown or, if `file` is set, be in that file."""
    file: str = ""
    prepare: Callable | None = None

    async def project(self, scratch):
        project = open_demo(Path(tempfile.mkdtemp(dir=scratch)))
        if self.prepare:
            await self.prepare(project)
        return project

    def check(self, project, shown):
        if self.proof not in ((project / self.file).read_text() if self.file else shown):
            sys.exit(f"{self.name}: {self.proof} is missing from the outcome")


TASKS = (
    Task(
        "Describe a table",
        describe_in_steps,
        describe,
        "enter j j j j",
        "BigDecimal",
        prepare=indexed,
    ),
    Task(
        "Preview one entity",
        entity_in_steps,
        entity,
        "enter j j j j space enter enter",
        "public class Product",
    ),
    Task(
        "Write the three RBAC tables",
        rbac_in_steps,
        rbac,
        "enter G p enter enter enter enter",
        "roleId",
        _ENTITY.format("SysUserRole"),
    ),
    Task(
        "Regenerate after a new column",
        regenerate_in_steps,
        regenerate,
        "enter enter enter",
        "nickName",
        _ENTITY.format("SysUser"),
        migrated,
    ),
)


async def measure(task, way, scratch):
    project = await task.project(scratch)
    async with on_stdio(project) as agent:
        meter = Meter(agent)
        await way(meter, await _connect(meter))
    task.check(project, meter.received)
    return meter


async def count_keys(task, scratch):
    project, keys = await task.project(scratch), task.keys.split()
    async with using(project) as user:
        await user.press(*keys)
        task.check(project, user.text)
    return len(keys)


async def print_listings(scratch):
    print("| Tool set | Tools | Tokens |\n|---|--:|--:|")
    for tools in ("full", "read-only", "progressive"):
        async with on_stdio(scratch, "--tools", tools) as agent:
            listing = await agent.listing()
        print(f"| `{tools}` | {len(listing)} | {listing_tokens(listing):,} |")


async def print_searches(scratch):
    print("| Searches | Count | Tool first | Tool in the top three |\n|---|--:|--:|--:|")
    async with on_stdio(scratch) as agent:
        for name, path in _SEARCHES.items():
            wanted = tomllib.loads((Path(__file__).parents[1] / path).read_text("utf-8"))
            first = near = 0
            for query, tool in wanted.items():
                reply = await agent.call("search_tools", query=query, limit=3)
                hits = [each["name"] for each in reply["results"]]
                first += tool in hits[:1]
                near += tool in hits
            print(f"| {name}, `{path}` | {len(wanted)} | {first} | {near} |")


async def print_tasks(scratch):
    print(
        "| Task | Step by step: calls | in | out | Shortest: calls | in | out "
        "| Fewer calls | Fewer tokens | UI keys |\n|---|" + "--:|" * 9
    )
    savings = []
    for task in TASKS:
        long, short = [await measure(task, way, scratch) for way in (task.in_steps, task.shortest)]
        calls, tokens = 1 - short.calls / long.calls, 1 - short.tokens / long.tokens
        savings.append((calls, tokens))
        keys = await count_keys(task, scratch)
        print(f"| {task.name} | {long} | {short} | {calls:.0%} | {tokens:.0%} | {keys} |")
    calls, tokens = map(statistics.median, zip(*savings, strict=True))
    print(f"| Median |{' |' * 6} {calls:.0%} | {tokens:.0%} | |")


async def main():
    with tempfile.TemporaryDirectory() as scratch:
        # The user's own database and saved connections would take the demo's place.
        os.environ.pop("DBJAVAGENIX_URL", None)
        os.environ["XDG_CONFIG_HOME"] = scratch
        for print_table in (print_listings, print_searches, print_tasks):
            await print_table(scratch)
            print()


if __name__ == "__main__":
    anyio.run(main)
