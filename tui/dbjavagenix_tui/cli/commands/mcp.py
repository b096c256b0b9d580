"""`mcp`: serves the workflow to coding agents."""

import os
from importlib.util import find_spec

from dbjavagenix_tui.cli.options import Place
from dbjavagenix_tui.errors import UserError


def mcp(place: Place, tools: str | None) -> None:
    if find_spec("mcp") is None:
        raise UserError(
            "Cannot start the MCP server",
            "the extra [mcp] is not installed.",
            "In a checkout, run: pipx install --force '.[mcp]' (or: uv tool install '.[mcp]')",
        )
    from dbjavagenix_tui.mcp.server import serve

    progressive = os.environ.get("DBJAVAGENIX_PROGRESSIVE") == "1"
    serve(place.start.resolve(), tools or ("progressive" if progressive else "full"))
