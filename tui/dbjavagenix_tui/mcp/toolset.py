"""Which tools a client sees and may call, and `search_tools`, which finds the rest."""

from typing import Annotated, Any

from msgspec import Meta

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.mcp.arguments import Arguments
from dbjavagenix_tui.mcp.search import search
from dbjavagenix_tui.mcp.session import Session
from dbjavagenix_tui.mcp.tool import Tool
from dbjavagenix_tui.mcp.tools import TOOLS
from dbjavagenix_tui.text import likely_fix
from dbjavagenix_tui.workflow.report.reports import Json


class _Search(Arguments, frozen=True, kw_only=True):
    query: str = ""
    limit: Annotated[int, Meta(ge=1)] = 10


class _Call(Arguments, frozen=True, kw_only=True):
    name: str
    arguments: dict[str, Any] = {}


class UnknownToolError(UserError):
    """The protocol has an error code for it."""


class ToolSet:
    def __init__(self, kind: str) -> None:
        """`kind` is `full`, `progressive` or `read-only`."""
        search_tools = Tool(
            "search_tools",
            self._search,
            "Find more tools by keyword: generate code, run SQL, dependencies, config, diagram.",
            "discover help else capability",
            core=True,
        )
        self._call_tool = Tool(
            "call_tool", self._call, "Run a tool that search_tools found.", "", writes=True
        )
        self._is_progressive = kind == "progressive"
        self._all = {tool.name: tool for tool in (*TOOLS, search_tools)}
        self._allowed = [t for t in self._all.values() if kind != "read-only" or not t.writes]
        self._first = [t for t in self._allowed if t.core or not self._is_progressive]
        self._grown = {tool.name: tool for tool in self._first}

    @property
    def growing(self) -> list[Tool]:
        """A search adds to its end, so a prompt cache keeps what it has."""
        return list(self._grown.values())

    @property
    def fixed(self) -> list[Tool]:
        """For a protocol in which no request may change the listing."""
        if not self._is_progressive:
            return self._first
        # To keep the listing small, it gives up the check of the project, which every plan makes.
        kept = (tool for tool in self._first if tool.name != "springboot_validate_project")
        return [*kept, self._call_tool]

    def named(self, name: str) -> Tool:
        """A tool can be called whether or not it is listed."""
        if self._is_progressive and name == self._call_tool.name:
            return self._call_tool
        if name not in self._all:
            names = (tool.name for tool in self._allowed)
            raise UnknownToolError("Unknown tool", f"there is no {name}.", likely_fix(name, names))
        if self._all[name] not in self._allowed:
            raise UserError(
                "The server is read-only",
                f"{name} writes files.",
                "Preview with codegen_render_*, or ask the user to start it with `--tools full`.",
            )
        return self._all[name]

    def _call(self, session: Session, asked: _Call) -> Json:
        return self.named(asked.name).call(session, asked.arguments)

    def _search(self, _: Session, asked: _Search) -> Json:
        hits = search(self._allowed, asked.query)[: asked.limit]
        self._grown.update({tool.name: tool for tool in hits})
        if not hits:
            return {"results": [], "tools": [tool.name for tool in self._allowed]}
        return {"results": [tool.listing for tool in hits]}
