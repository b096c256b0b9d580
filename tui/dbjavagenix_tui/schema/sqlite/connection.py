"""Opens a SQLite file for reading only, and runs a user's query on it."""

import os
import re
import sqlite3
from pathlib import Path

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.address import Address
from dbjavagenix_tui.schema.driver import CONNECT_SECONDS, Driver, Fetched
from dbjavagenix_tui.schema.sqlite import reader

_OLDEST = (3, 37)  # For pragma_table_list, which tells shadow tables from real ones.
_READING = {
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
}
_BY_NAME = {
    "SQLITE_NOTADB": ("is not a SQLite database, or is encrypted", "Check the path."),
    "SQLITE_CORRUPT": ("is damaged", "Restore it, or try .recover in the sqlite3 shell."),
    "SQLITE_BUSY": ("is locked by another program", "Try again when that has finished writing."),
    "SQLITE_CANTOPEN": ("cannot be opened", "Check the permissions of the file and its folder."),
    "SQLITE_READONLY_DIRECTORY": (
        "is in WAL mode, which needs a writable folder even for reading",
        "Copy it to a writable folder.",
    ),
}


def _connect(address: Address) -> sqlite3.Connection:
    path = address.database
    if sqlite3.sqlite_version_info < _OLDEST:
        raise UserError(
            "SQLite is too old",
            f"this Python has SQLite {sqlite3.sqlite_version}.",
            "Use a Python with SQLite 3.37 or later.",
        )
    if not os.path.isfile(path):
        problem = "is a folder, not a file" if os.path.isdir(path) else "does not exist"
        raise UserError("Cannot open the database", f"{path} {problem}.", "Check the path.")
    # SQLite takes no host in a URL, so the server of a Windows share goes into the path.
    uri = re.sub("^file://(?!/)", "file:////", Path(path).absolute().as_uri()) + "?mode=ro"
    return sqlite3.connect(uri, uri=True, timeout=CONNECT_SECONDS, check_same_thread=False)


def _select(connection: sqlite3.Connection, sql: str, rows: int, seconds: float) -> Fetched:
    connection.text_factory = lambda data: data.decode(errors="replace")
    connection.set_authorizer(_authorize)
    cursor = connection.execute(sql)
    if cursor.description is None:
        raise sqlite3.ProgrammingError("this is not a query")
    return [column[0] for column in cursor.description], cursor.fetchmany(rows)


def _authorize(action: int, subject: str | None, *_: str | None) -> int:
    # To set up json_each or a full-text table, SQLite itself asks for these two. The file is
    # open for reading only, so neither can change it.
    internal = (action, subject) in (
        (sqlite3.SQLITE_UPDATE, "sqlite_master"),
        (sqlite3.SQLITE_PRAGMA, "data_version"),
    )
    return sqlite3.SQLITE_OK if action in _READING or internal else sqlite3.SQLITE_DENY


def _interrupt(connection: sqlite3.Connection, address: Address) -> None:
    connection.interrupt()


def _explain(error: Exception, address: Address) -> UserError | None:
    if known := _BY_NAME.get(getattr(error, "sqlite_errorname", "")):
        return UserError("Cannot open the database", f"{address.database} {known[0]}.", known[1])
    return None


DRIVER = Driver(
    dialect="sqlite+pysqlite",
    errors=(sqlite3.Error, UnicodeError),
    connect=_connect,
    select=_select,
    interrupt=_interrupt,
    explain=_explain,
    message=str,
    server=reader.server,
    read=reader.read,
    databases=reader.databases,
    schemas=reader.schemas,
)
