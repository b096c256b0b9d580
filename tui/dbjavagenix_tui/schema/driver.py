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
    """One engine's functions. `Any` is the driver's DB-API connection."""

    dialect: str
    """SQLAlchemy's name for the dialect and driver, such as `mysql+pymysql`."""
    errors: tuple[type[Exception], ...]
    """The exceptions that the driver raises when a connection or a statement fails."""
    connect: Callable[[Address], Any]
    """Gives a connection whose statements run in one read-only transaction."""
    select: Callable[[Any, str, int, float], Fetched]
    """Runs the SQL if it is a single query, with a row limit and a time limit in seconds."""
    interrupt: Callable[[Any, Address], None]
    """Stops the running statement, from another thread."""
    explain: Callable[[Exception, Address], UserError | None]
    """Turns a connection failure into a UserError. None if the statement was at fault."""
    message: Callable[[Exception], str]
    server: Callable[[Catalog], str]
    read: Callable[[Catalog, Sequence[str]], Schema]
    databases: Callable[[Catalog], tuple[str, ...]]
    schemas: Callable[[Catalog], tuple[str, ...]]
