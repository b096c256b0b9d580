"""The protocol: lists the tools and runs each call in a thread of its own, over stdio."""

import logging
import traceback
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import anyio
import anyio.to_thread
import msgspec
from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import NotificationOptions, Server
from mcp.server.stdio import stdio_server

from dbjavagenix_tui import __version__
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.mcp.results import error_result
from dbjavagenix_tui.mcp.session import Session
from dbjavagenix_tui.mcp.tool import Tool
from dbjavagenix_tui.mcp.toolset import ToolSet, UnknownToolError
from dbjavagenix_tui.workflow.report.reports import Json
from dbjavagenix_tui.workflow.sources.open_sources import stoppable_queries

_CALLS_AT_ONCE = 64
# From this version of the protocol on, no request may change the listing.
_STATELESS = "2026-07-28"

_log = logging.getLogger(__name__)


def serve(root: Path, tools: str) -> None:
    """Runs until the client closes stdin. `tools` is `full`, `progressive` or `read-only`."""
    if not root.is_dir():
        raise UserError("No such folder", f"{root} is not a folder.", "Correct --project.")
    anyio.run(_run, make_server(root, tools), tools == "progressive")


async def _run(server: Server[Session], grows: bool) -> None:
    options = server.create_initialization_options(NotificationOptions(tools_changed=grows))
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, options)


def make_server(root: Path, tools: str) -> Server[Session]:
    """The SDK's low-level server: only that one tells older clients that the listing can change."""
    toolset = ToolSet(tools)
    # Apart from the default pool, which reads stdin and must never be full of slow queries.
    threads = anyio.CapacityLimiter(_CALLS_AT_ONCE)

    @asynccontextmanager
    async def lifespan(_: Server[Session]) -> AsyncIterator[Session]:
        session = Session(root)
        try:
            yield session
        finally:
            session.close()

    def listed(request: ServerRequestContext[Session]) -> list[Tool]:
        return toolset.fixed if request.protocol_version >= _STATELESS else toolset.growing

    async def list_tools(
        request: ServerRequestContext[Session], page: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        if page and page.cursor is not None:
            raise MCPError(types.INVALID_PARAMS, "Invalid cursor: the listing has one page.")
        return types.ListToolsResult(tools=[_listed(tool) for tool in listed(request)])

    async def call_tool(
        request: ServerRequestContext[Session], call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        before = len(listed(request))
        try:
            tool = toolset.named(call.name)
        except UnknownToolError as error:
            said = "{title}: {cause} {fix}".format_map(error_result(error)["error"])
            raise MCPError(types.INVALID_PARAMS, said) from None
        except UserError as error:
            return _result(error_result(error), failed=True)
        async with _ending_its_queries():
            result = await anyio.to_thread.run_sync(
                _answer,
                tool,
                request.lifespan_context,
                call.arguments or {},
                abandon_on_cancel=not tool.writes,
                limiter=threads,
            )
        if len(listed(request)) != before:
            await request.session.send_tool_list_changed()
        return result

    return Server(
        "dbjavagenix-tui",
        version=__version__,
        lifespan=lifespan,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


@asynccontextmanager
async def _ending_its_queries() -> AsyncIterator[None]:
    """A task of its own hears of a cancellation, even while the call waits for a write to end."""

    async def watch() -> None:
        try:
            await anyio.sleep_forever()
        finally:
            stop()

    with stoppable_queries() as stop:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(watch)
            yield
            tasks.cancel_scope.cancel()


def _listed(tool: Tool) -> types.Tool:
    hints = {"annotations": {"readOnlyHint": not tool.writes}}
    return types.Tool.model_validate(tool.listing | hints)


def _answer(tool: Tool, session: Session, arguments: Mapping[str, Any]) -> types.CallToolResult:
    try:
        return _result(tool.call(session, arguments))
    except UserError as error:
        return _result(error_result(error, list(_values(arguments))), failed=True)
    except Exception as fault:  # noqa: BLE001
        # Its message may quote an argument, and so a password. Its type and place cannot.
        kind, place = type(fault).__name__, "".join(traceback.format_tb(fault.__traceback__))
        _log.error("%s failed with %s at:\n%s", tool.name, kind, place)
        bug = UserError("Internal error", f"{kind}.", "Report it, with the server's stderr.")
        return _result(error_result(bug), failed=True)


def _values(arguments: Mapping[str, Any]) -> Iterator[object]:
    """At any depth, as `call_tool` wraps those of another tool."""
    for value in arguments.values():
        yield from _values(value) if isinstance(value, dict) else [value]


def _result(value: Json, failed: bool = False) -> types.CallToolResult:
    text = msgspec.json.encode(value).decode()
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=failed)
