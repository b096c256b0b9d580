"""Connects to MySQL and MariaDB through PyMySQL, and runs a user's query there."""

import os
import re
import socket
import ssl
import struct
import threading
from contextlib import suppress
from typing import Any

import pymysql
from pymysql.constants import CR, ER

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema import failures
from dbjavagenix_tui.schema.address import Address
from dbjavagenix_tui.schema.driver import CONNECT_SECONDS, Driver, Fetched
from dbjavagenix_tui.schema.mysql import reader
from dbjavagenix_tui.schema.parameters import Options

_READ_SECONDS = 300
_NO_PASSWORD_LOGIN = 1698
_CONNECTION_KILLED = 1927
_BY_CODE = {
    ER.ACCESS_DENIED_ERROR: failures.login_refused,
    _NO_PASSWORD_LOGIN: failures.login_refused,
    ER.BAD_DB_ERROR: failures.unknown_database,
    ER.DBACCESS_DENIED_ERROR: failures.unknown_database,
    ER.SERVER_SHUTDOWN: failures.connection_lost,
    _CONNECTION_KILLED: failures.connection_lost,
    CR.CR_SERVER_GONE_ERROR: failures.connection_lost,
    CR.CR_SERVER_LOST: failures.connection_lost,
}
_BY_SOCKET_ERROR = {
    socket.gaierror: failures.unknown_host,
    ConnectionRefusedError: failures.port_closed,
    TimeoutError: failures.no_answer,
}
_TOKEN = re.compile(
    r"""(?P<idle>[\s;]+|(?:--(?=\s|$)|#)[^\n]*|/\*(?!M?!).*?\*/)"""
    r"""|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|\w+|.""",
    re.DOTALL,
)


class _Connection(pymysql.Connection):
    address: Address
    """For opening a second connection, which is the only way to stop a query."""


def _connect(address: Address) -> Any:
    *others, last = address.hosts
    for host, port in others:
        try:
            return _connect_to(address, host, port)
        except pymysql.OperationalError as error:
            if error.args[0] not in (CR.CR_CONN_HOST_ERROR, CR.CR_SERVER_LOST):
                raise
    return _connect_to(address, *last)


def _connect_to(address: Address, host: str, port: int) -> Any:
    options = dict(address.options)
    connection = _Connection(
        host=host,
        port=port,
        unix_socket=options.get("unix_socket"),
        user=address.user or None,
        password=(address.password or "").encode(),  # PyMySQL would take it for Latin-1.
        database=address.database or None,
        ssl=_tls(options),
        ssl_disabled=options.get("sslMode") == "DISABLED",
        connect_timeout=CONNECT_SECONDS,
        read_timeout=_READ_SECONDS,
        init_command="START TRANSACTION READ ONLY",
        autocommit=None,  # Any other value would be set on the session.
        defer_connect=True,
    )
    connection.address = address
    _log_in(connection)
    return connection


def _log_in(connection: _Connection) -> None:
    """On a thread that can be left behind: PyMySQL's connect_timeout does not cover the login."""
    errors: list[Exception] = []

    def connect() -> None:
        try:
            connection.connect()
        except Exception as error:  # noqa: BLE001 - It is raised on the caller's thread.
            errors.append(error)

    thread = threading.Thread(target=connect, daemon=True)
    thread.start()
    thread.join(CONNECT_SECONDS)
    if thread.is_alive():
        raise pymysql.OperationalError(CR.CR_CONN_HOST_ERROR, "timed out") from TimeoutError()
    if errors:
        raise errors[0]


def _tls(options: Options) -> ssl.SSLContext | None:
    """With a context PyMySQL insists on TLS. Without one it uses TLS if the server offers it."""
    mode = options.get("sslMode", "PREFERRED")
    versions = options.get("tlsVersions", "")
    newest_only = "1.3" in versions and "1.2" not in versions
    files = {k: os.path.expanduser(v) for k, v in options.items() if k.startswith("ssl_")}
    if mode == "DISABLED" or (mode == "PREFERRED" and not files and not newest_only):
        return None
    try:
        context = ssl.create_default_context(cafile=files.get("ssl_ca"))
        if "ssl_cert" in files:
            context.load_cert_chain(files["ssl_cert"], files.get("ssl_key"), password="")
    except OSError as error:
        raise UserError(
            "Cannot read a certificate",
            f"{' or '.join(files.values())}: {error.strerror}.",
            "Name PEM files that exist, and a key without a passphrase.",
        ) from None
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # The certificates MySQL makes would fail it.
    context.check_hostname = mode == "VERIFY_IDENTITY"
    if not mode.startswith("VERIFY") and "ssl_ca" not in files:
        context.verify_mode = ssl.CERT_NONE
    if newest_only:
        context.minimum_version = ssl.TLSVersion.TLSv1_3
    return context


def _select(connection: Any, sql: str, rows: int, seconds: float) -> Fetched:
    sql = _without_ending(sql)
    cursor = connection.cursor(pymysql.cursors.SSCursor)
    if "MariaDB" in connection.get_server_info():
        limits = f"max_statement_time = {seconds:f}, sql_select_limit = {rows}"
        limited = f"SET STATEMENT {limits} FOR {sql}"
    else:
        hints = f"MAX_EXECUTION_TIME({int(seconds * 1000)}) SET_VAR(sql_select_limit = {rows})"
        sql = limited = _with_hints(sql, hints)
    # A text that parses both alone and as a subquery is one query, without INTO. Running it
    # alone keeps its ORDER BY and its repeated column names, which a derived table would not.
    _prepare(cursor, sql)
    try:
        _prepare(cursor, f"SELECT EXISTS (\n{sql}\n)")
    except pymysql.Error as error:
        # It has parsed. EXISTS takes a * for one column, which a UNION or ORDER BY 2 then misses.
        if error.args[0] not in (ER.WRONG_NUMBER_OF_COLUMNS_IN_SELECT, ER.BAD_FIELD_ERROR):
            raise
    cursor.execute(limited)
    names, fetched = [column[0] for column in cursor.description], cursor.fetchmany(rows)
    if cursor.fetchone() is not None:  # A LIMIT in the query outranks sql_select_limit.
        _stop_query(connection)
    with suppress(pymysql.OperationalError):  # A query that was stopped ends with an error.
        cursor.close()
    return names, fetched


def _prepare(cursor: Any, sql: str) -> None:
    cursor.execute("PREPARE dbjavagenix FROM %s", [sql])
    cursor.execute("DEALLOCATE PREPARE dbjavagenix")


def _stop_query(connection: Any) -> None:
    """PyMySQL reads all the rows of a result before it closes, so the server must stop sending."""
    address, host, port = connection.address, connection.host, connection.port
    with suppress(pymysql.Error), _connect_to(address, host, port) as other:
        other.cursor().execute("KILL QUERY %s", [connection.thread_id()])


def _with_hints(sql: str, hints: str) -> str:
    """MySQL takes a statement's own settings after the first of its outermost SELECTs."""
    depth, selects = 0, []
    for token in _TOKEN.finditer(sql):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if token[0].lower() == "select":
            selects.append((depth, token.end()))
    if not selects:
        return sql
    _, end = min(selects)
    return f"{sql[:end]} /*+ {hints} */{sql[end:]}"


def _without_ending(sql: str) -> str:
    """Removes trailing semicolons and comments."""
    return sql[: max((t.end() for t in _TOKEN.finditer(sql) if not t["idle"]), default=0)]


def _interrupt(connection: Any, address: Address) -> None:
    with _connect_to(address, connection.host, connection.port) as other:
        other.kill(connection.thread_id())


def _explain(error: Exception, address: Address) -> UserError | None:
    if isinstance(error, struct.error | pymysql.InternalError) and len(error.args) == 1:
        return UserError(
            "Cannot connect",
            f"what answers on {address.server} does not speak MySQL's protocol.",
            "Check the port and the engine's name in the URL.",
        )
    code = error.args[0] if error.args else None
    cause = getattr(error, "original_exception", error.__cause__ or error.__context__)
    if code == CR.CR_SSL_CONNECTION_ERROR or isinstance(cause, ssl.SSLError):
        detail = cause.strerror if isinstance(cause, ssl.SSLError) else _message(error)
        return failures.tls_failed(address, str(detail))
    for kind, failure in _BY_SOCKET_ERROR.items():
        if isinstance(cause, kind):
            return failure(address)
    return _BY_CODE[code](address) if code in _BY_CODE else None


def _message(error: Exception) -> str:
    return str(error.args[-1] if isinstance(error, pymysql.Error) and error.args else error)


DRIVER = Driver(
    dialect="mysql+pymysql",
    errors=(pymysql.Error, UnicodeError, struct.error),
    connect=_connect,
    select=_select,
    interrupt=_interrupt,
    explain=_explain,
    message=_message,
    server=reader.server,
    read=reader.read,
    databases=reader.databases,
    schemas=reader.databases,
)
