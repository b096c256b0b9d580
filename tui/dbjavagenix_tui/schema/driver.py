"""What `Database` needs from an engine. Each engine's package fills in one record."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.address import Address
from dbjavagenix_tui.schema.catalog import Catalog
from dbjavagenix_tui.schema.model import Schema

CONNECT_SECONDS = 5

Fetched = tuple[Sequence[str], Sequence[Sequence[object]]]
"""Column names and rows, as the driver gives them."""


class Driver(Struct, frozen=True):
    """`Any` stands for the library's own connection."""

    dialect: str
    """SQLAlchemy's name for it."""
    errors: tuple[type[Exception], ...]
    """All that the library raises over a server, a file or a statement."""
    connect: Callable[[Address], Any]
    """Gives a connection on which every transaction is read-only."""
    select: Callable[[Any, str, int, float], Fetched]
    """Has the database admit the text as one query, and fetches at most so many rows."""
    interrupt: Callable[[Any, Address], None]
    """Stops the running statement, from another thread."""
    explain: Callable[[Exception, Address], UserError | None]
    """Names a failure of the connection. None if the statement was at fault."""
    message: Callable[[Exception], str]
    server: Callable[[Catalog], str]
    read: Callable[[Catalog, Sequence[str]], Schema]
    databases: Callable[[Catalog], tuple[str, ...]]
    schemas: Callable[[Catalog], tuple[str, ...]]
