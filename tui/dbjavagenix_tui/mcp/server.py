"""The protocol: lists the tools and runs each call in a thread of its own, over stdio."""

import logging
import traceback
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import anyio
import anyio.to_thread
import msgspec
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import NotificationOptions, Server
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged

from dbjavagenix_tui import __version__
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.mcp.results import error_result
from dbjavagenix_tui.mcp.session import Session
from dbjavagenix_tui.mcp.tool import Tool
from dbjavagenix_tui.mcp.toolset import ToolSet
from dbjavagenix_tui.workflow.report.reports import Json
from dbjavagenix_tui.workflow.sources.open_sources import stoppable_queries

_CALLS_AT_ONCE = 64

_log = logging.getLogger(__name__)


def serve(root: Path, tools: str) -> None:
    """Runs until the client closes stdin. `tools` is `full`, `progressive` or `read-only`."""
    if not root.is_dir():
        raise UserError("No such folder", f"{root} is not a folder.", "Correct --project.")
    anyio.run(_run, make_server(root, tools))


async def _run(server: Server[Session]) -> None:
    options = server.create_initialization_options(NotificationOptions(tools_changed=True))
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, options)


def make_server(root: Path, tools: str) -> Server[Session]:
    """The SDK's low-level server: only that one tells older clients that the listing can change."""
    toolset, listeners = ToolSet(tools), InMemorySubscriptionBus()
    # Apart from the default pool, which reads stdin and must never be full of slow queries.
    threads = anyio.CapacityLimiter(_CALLS_AT_ONCE)

    @asynccontextmanager
    async def lifespan(_: Server[Session]) -> AsyncIterator[Session]:
        session = Session(root)
        try:
            yield session
        finally:
            session.close()

    async def list_tools(*_: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_listed(tool) for tool in toolset.listed])

    async def call_tool(
        request: ServerRequestContext[Session], call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        listed = len(toolset.listed)
        try:
            tool = toolset.named(call.name)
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
        if len(toolset.listed) != listed:
            # Clients of 2026-07-28 hear only the first, and earlier ones only the second.
            await listeners.publish(ToolsListChanged())
            await request.session.send_tool_list_changed()
        return result

    return Server(
        "dbjavagenix-tui",
        version=__version__,
        lifespan=lifespan,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_subscriptions_listen=ListenHandler(listeners),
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
        return _result(error_result(error, arguments.values()), failed=True)
    except Exception as fault:  # noqa: BLE001
        # Its message may quote an argument, and so a password. Its type and place cannot.
        kind, place = type(fault).__name__, "".join(traceback.format_tb(fault.__traceback__))
        _log.error("%s failed with %s at:\n%s", tool.name, kind, place)
        bug = UserError("Internal error", f"{kind}.", "Report it, with the server's stderr.")
        return _result(error_result(bug), failed=True)


def _result(value: Json, failed: bool = False) -> types.CallToolResult:
    text = msgspec.json.encode(value).decode()
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=failed)
