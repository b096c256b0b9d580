"""Connects to PostgreSQL through psycopg, and runs a user's query there."""

import os
import re
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.types.string import TextLoader

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema import failures
from dbjavagenix_tui.schema.address import Address
from dbjavagenix_tui.schema.driver import CONNECT_SECONDS, Driver, Fetched
from dbjavagenix_tui.schema.postgresql import reader

# libpq gives no error code before a session exists, only its own or the server's words.
_BY_WORDS = {
    "password authentication failed|no password supplied": failures.login_refused,
    r'role ".*" does not exist': failures.login_refused,
    r'database ".*" does not exist|permission denied for database': failures.unknown_database,
    "resolve host|translate host name|name resolution": failures.unknown_host,
    "Name or service not known|nodename nor servname|getaddrinfo failed": failures.unknown_host,
    "Connection refused": failures.port_closed,
    "timeout expired": failures.no_answer,
    "closed the connection|connection is (lost|closed)|consuming input": failures.connection_lost,
}
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl", "passfile")
# Python's types hold neither `infinity`, years BC, 24:00 nor months.
_KEPT_AS_TEXT = ("date", "time", "timetz", "interval")


class _TimestampLoader(TextLoader):
    def load(self, data: Buffer) -> str:
        text = bytes(data).decode().replace(" ", "T", 1)
        return re.sub(r"[-+]\d\d$", r"\g<0>:00", text)


def _connect(address: Address) -> Any:
    options: dict[str, Any] = {
        "host": ",".join(host for host, _ in address.hosts),
        "port": ",".join(str(port) for _, port in address.hosts),
        **{k: os.path.expanduser(v) if k in _FILES else v for k, v in address.options},
    }
    search_path = options.pop("currentSchema", "")
    connection = psycopg.connect(
        user=address.user or None,
        password=address.password,
        dbname=address.database or None,
        connect_timeout=CONNECT_SECONDS,
        keepalives_idle=10,
        keepalives_interval=5,
        keepalives_count=3,
        client_encoding="utf8",
        application_name="dbjavagenix-tui",
        prepare_threshold=None,
        **options,
    )
    connection.read_only = True
    connection.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
    if search_path:
        connection.execute("SELECT set_config('search_path', %s, true)", [search_path])
    return connection


def _select(connection: Any, sql: str, rows: int, seconds: float) -> Fetched:
    connection.execute(
        "SELECT set_config('statement_timeout', %s, true), set_config('DateStyle', 'ISO', true), "
        "set_config('IntervalStyle', 'iso_8601', true)",
        [str(int(seconds * 1000))],
    )
    for name in _KEPT_AS_TEXT:
        connection.adapters.register_loader(name, TextLoader)
    for name in ("timestamp", "timestamptz"):
        connection.adapters.register_loader(name, _TimestampLoader)
    # DECLARE takes only a query that writes nothing, and psycopg sends it as a single statement.
    with connection.cursor(name="query") as cursor:
        cursor.execute(sql)
        return [column.name for column in cursor.description or ()], cursor.fetchmany(rows)


def _interrupt(connection: Any, address: Address) -> None:
    connection.cancel_safe(timeout=CONNECT_SECONDS)


def _explain(error: Exception, address: Address) -> UserError | None:
    if isinstance(error, psycopg.errors.AdminShutdown):
        return failures.connection_lost(address)
    if not isinstance(error, psycopg.OperationalError) or error.sqlstate:
        return None
    for words, failure in _BY_WORDS.items():
        if re.search(words, str(error)):
            return failure(address)
    if re.search("SSL|certificate", str(error)) and "pg_hba.conf" not in str(error):
        return failures.tls_failed(address, _message(error).rpartition("failed: ")[2])
    return None


def _message(error: Exception) -> str:
    primary = error.diag.message_primary if isinstance(error, psycopg.Error) else None
    return primary or str(error).partition("\n")[0]


DRIVER = Driver(
    dialect="postgresql+psycopg",
    errors=(psycopg.Error, UnicodeError),
    connect=_connect,
    select=_select,
    interrupt=_interrupt,
    explain=_explain,
    message=_message,
    server=reader.server,
    read=reader.read,
    databases=reader.databases,
    schemas=reader.schemas,
)
