"""What the server keeps between one client's calls."""

import secrets
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import Struct

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.mcp.folder import Folder
from dbjavagenix_tui.workflow.sources.open_sources import Connection, SqlConnection
from dbjavagenix_tui.workflow.sources.trust import Trust

_T = TypeVar("_T")


class Handles(Generic[_T]):
    """Values under short ids. They are random, so one from an earlier run reaches nothing."""

    def __init__(self, prefix: str, noun: str, advice: str) -> None:
        self._prefix, self._noun, self._advice = prefix, noun, advice
        self._values: dict[str, _T] = {}

    def add(self, value: _T) -> str:
        handle = self._prefix + secrets.token_hex(4)
        self._values[handle] = value
        return handle

    def get(self, handle: str) -> _T:
        if (value := self._values.get(handle)) is None:
            # The id stays out of the message: a caller may have put a URL in its place.
            cause = "it was closed, or this run of the server never gave it out."
            raise UserError(f"Unknown {self._noun}", cause, self._advice)
        return value

    def remove(self, handle: str) -> _T:
        value = self.get(handle)
        self._values.pop(handle, None)
        return value

    def values(self) -> list[_T]:
        return list(self._values.values())


class Subject(Struct, frozen=True):
    """The table and options behind a context handle. Each use rereads them."""

    connection_id: str
    database: str
    schema: str
    table: str
    project_path: str
    options: dict[str, object]
    class_name: str
    """As the context gave it out, like `package`: a different one is the caller's edit."""
    package: str


class Session:
    def __init__(self, root: Path) -> None:
        self.folder = Folder(root)
        self.connections: Handles[Connection | SqlConnection] = Handles(
            "c", "connection_id", "Call db_connect_test, and use the connection_id that it returns."
        )
        self.contexts: Handles[Subject] = Handles(
            "x", "context", "Call codegen_build_context, and pass on the context that it returns."
        )
        self.trust = Trust()

    def close(self) -> None:
        for connection in self.connections.values():
            connection.close()
