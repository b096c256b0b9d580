"""One tool: what is listed of it, how it is found, and what runs."""

from collections.abc import Callable, Mapping
from typing import Any, get_type_hints

from msgspec import Struct

from dbjavagenix_tui.mcp.arguments import Arguments, input_schema, parse
from dbjavagenix_tui.mcp.session import Session
from dbjavagenix_tui.workflow.report.reports import Json


class Tool(Struct, frozen=True):
    name: str
    handler: Callable[[Session, Any], Json]
    """The annotation of its second parameter says which arguments the tool takes."""
    description: str
    tags: str
    """Further words that a search finds it by. They are not listed, so they cost nothing."""
    core: bool = False
    """Listed from the start in the progressive set."""
    writes: bool = False

    @property
    def listing(self) -> Json:
        schema = input_schema(self._arguments)
        return {"name": self.name, "description": self.description, "inputSchema": schema}

    def call(self, session: Session, given: Mapping[str, Any]) -> Json:
        return self.handler(session, parse(self._arguments, given))

    @property
    def _arguments(self) -> type[Arguments]:
        kind: type[Arguments] = list(get_type_hints(self.handler).values())[1]
        return kind
