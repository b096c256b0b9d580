"""A coding agent's side of the protocol, and the database and project that it works on."""

import json
import os
import sys
from contextlib import asynccontextmanager

from dbjavagenix_tui.codegen.model.blueprint import Blueprint
from dbjavagenix_tui.schema.address import parse_url
from dbjavagenix_tui.workflow.new_project.starters import new_project
from tests.databases import PASSWORD
from tests.windows.left_out import NO_MCP
from tests.windows.selection import skip_if

PROTOCOLS = {"2025-11-25": "legacy", "2026-07-28": "auto"}
LAYERS = ("entity", "dao", "service", "controller", "mapper", "dto")
RBAC = "sys_user,sys_role,sys_user_role"
RBAC_SQL = """
CREATE TABLE sys_user (
    id BIGINT PRIMARY KEY,
    user_name VARCHAR(40) NOT NULL,
    email VARCHAR(120),
    password_hash VARCHAR(100) NOT NULL,
    born_on DATE,
    credit DECIMAL(10, 2)
);
CREATE UNIQUE INDEX user_name_once ON sys_user (user_name);
CREATE TABLE sys_role (id BIGINT PRIMARY KEY, role_code VARCHAR(30) NOT NULL);
CREATE TABLE sys_user_role (
    user_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    PRIMARY KEY (user_id, role_id),
    FOREIGN KEY (user_id) REFERENCES sys_user (id),
    FOREIGN KEY (role_id) REFERENCES sys_role (id)
);
INSERT INTO sys_user VALUES (1, 'ada', NULL, 'x', '1815-12-10', 12.25);
"""


class Agent:
    """Every reply must be JSON without the password, and fail exactly when it is expected to."""

    def __init__(self, client):
        self.client = client
        self.called = set()

    async def call(self, tool, /, **arguments):
        return await self._reply(tool, arguments, failed=False)

    async def refused(self, tool, /, **arguments):
        """The error's title, cause and fix, as one text."""
        return " ".join((await self._reply(tool, arguments, failed=True))["error"].values())

    async def connect(self, database):
        return (await self.call("db_connect_test", url=database.url))["connection_id"]

    async def generate(self, **arguments):
        plan = await self.call("db_codegen_generate", **arguments)
        return await self.call("db_codegen_generate", **arguments, confirm=plan["plan_id"])

    async def listed(self):
        return [tool.name for tool in (await self.client.list_tools()).tools]

    async def listing(self):
        """The parts of each tool that go into a prompt."""
        shown = {"name", "description", "input_schema"}
        tools = (await self.client.list_tools()).tools
        return [tool.model_dump(include=shown, by_alias=True) for tool in tools]

    async def _reply(self, tool, arguments, failed):
        result = await self.client.call_tool(tool, arguments)
        [content] = result.content
        assert result.is_error == failed, content.text
        assert PASSWORD not in content.text
        assert "Internal error" not in content.text
        self.called.add(tool)
        return json.loads(content.text)


def listing_tokens(listing):
    return sum(len(json.dumps(tool, ensure_ascii=False)) for tool in listing) // 4


@asynccontextmanager
async def in_process(root, tools="full", **settings):
    skip_if(NO_MCP)
    from mcp import Client

    from dbjavagenix_tui.mcp.server import make_server

    async with Client(make_server(root, tools), **settings) as client:
        yield Agent(client)


def command(*flags):
    return [sys.executable, "-m", "dbjavagenix_tui", "mcp", *flags]


@asynccontextmanager
async def on_stdio(root, *flags, log=sys.__stderr__, **settings):
    """The real command, started in `root`."""
    skip_if(NO_MCP)
    from mcp import Client, StdioServerParameters
    from mcp.client.stdio import stdio_client

    program, *arguments = command(*flags)
    process = StdioServerParameters(command=program, args=arguments, cwd=root, env=dict(os.environ))
    async with Client(stdio_client(process, errlog=log), **settings) as client:
        yield Agent(client)


def make_project(folder, database):
    """Its configuration names the database, and takes the password from DB_PASSWORD."""
    new_project(folder, Blueprint("com.acme.shop"), parse_url(database.url, folder))
    return folder


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
