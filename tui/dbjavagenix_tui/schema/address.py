"""Where a database is and how to log in, read from any of the URL forms that users have at hand."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from urllib.parse import quote, unquote, urlencode

from msgspec import Struct
from msgspec.structs import replace

from dbjavagenix_tui import windows
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.jdbc import JDBC_PREFIX
from dbjavagenix_tui.schema.model import Engine
from dbjavagenix_tui.schema.parameters import Options, Parameters
from dbjavagenix_tui.schema.url_options import mysql, postgresql
from dbjavagenix_tui.text import full_path


class _Syntax(Struct, frozen=True):
    port: int
    read_options: Callable[[Parameters], Options]
    jdbc_options: Callable[[Options, list[str]], Options]


_SERVERS = {
    Engine.MYSQL: _Syntax(3306, mysql.read_options, mysql.jdbc_options),
    Engine.POSTGRESQL: _Syntax(5432, postgresql.read_options, postgresql.jdbc_options),
}
_ENGINES = {
    "mysql": Engine.MYSQL,
    "mariadb": Engine.MYSQL,
    "postgres": Engine.POSTGRESQL,
    "postgresql": Engine.POSTGRESQL,
    "sqlite": Engine.SQLITE,
    "sqlite3": Engine.SQLITE,
    "file": Engine.SQLITE,
}
_UNSUPPORTED = {
    "h2": "H2 runs inside the JVM. Its tables are read from SQL files, with --sql and --engine h2.",
    "hsqldb": "HSQLDB runs inside the JVM, where no other program can read it.",
    "derby": "Derby runs inside the JVM, where no other program can read it.",
    "tc": "a Testcontainers database exists only while the application's tests run.",
    "oracle": "there is no reader for Oracle.",
    "sqlserver": "there is no reader for SQL Server.",
    "mssql": "there is no reader for SQL Server.",
}

_SCHEME = re.compile(
    rf"(?P<jdbc>{JDBC_PREFIX})?(?P<name>[a-z][\w-]*)(?:\+(?P<driver>\w+))?:"
    r"(?:(?:load-?balance(?:-read)?|replication|sequential|failover|aurora|aws):)?(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)
_HOST = r"(?:\[[\w:.%]+\]|[\w.-]*)(?::\d+)?"
# The login ends at the first @ after which the rest makes sense, so a password needs no escapes.
_LOCATION = re.compile(
    rf"//(?![^?]*;password=)(?:(?P<login>.*?)@)??(?P<hosts>{_HOST}(?:,{_HOST})*)"
    r"(?:/(?P<database>[^@?;]*))?(?:\?&?(?P<query>[\w.-]+(?:[=&].*)?)?)?\Z",
    re.DOTALL,
)
_BARE_NAME = r"(?s)(?:/|[^:/?]*)(?:\?.*)?"  # jdbc:postgresql:shop
_SECRET_NAME = r"[\w.-]*(?:pass(?:word|wd)?\d?|pwd|secret|token|access_?key)\s*=\s*"
_SECRET_PARAMETERS = (
    re.compile(rf"([?&]{_SECRET_NAME})(?:[^&]|&(?![\w.-]+=))*", re.IGNORECASE),
    re.compile(rf"((?:^|[;:,(\s]){_SECRET_NAME})(?:\{{.*\}}|[^;]*)", re.IGNORECASE),
)
_ANY_LOGIN = re.compile(r"(//[^:/@]*:|^jdbc:oracle:\w+:[^/@]+/|^(?!jdbc:)[^:/@]*:(?!//)).*@", re.S)
_EXAMPLE = "Write it like postgresql://user@localhost:5432/shop, or give a SQLite file's path."


class Address(Struct, frozen=True):
    engine: Engine
    host: str = ""
    port: int = 0
    user: str = ""
    password: str | None = None
    database: str = ""
    """On SQLite, the file's absolute path."""
    options: tuple[tuple[str, str], ...] = ()
    """The connection options from the URL's parameters, under the engine's names for them."""
    fallbacks: tuple[tuple[str, int], ...] = ()
    """The further hosts and ports of a URL that names several."""

    @property
    def hosts(self) -> tuple[tuple[str, int], ...]:
        return ((self.host, self.port), *self.fallbacks)

    @property
    def account(self) -> tuple[Engine, str, int, str]:
        """Engine, host, port and user: the key under which a password is kept."""
        return self.engine, self.host, self.port, self.user

    @property
    def url(self) -> str:
        """The URL without its password, in a form that `parse_url` accepts."""
        if self.engine not in _SERVERS:
            return f"sqlite:///{_escape_path(self.database)}"
        login = f"{quote(self.user, safe='')}@" if self.user else ""
        return f"{self.engine}://{login}{self._location(dict(self.options))}"

    @property
    def jdbc_url(self) -> str:
        """The JDBC URL for an application's configuration, without user and password."""
        if self.engine is Engine.H2:
            return f"jdbc:h2:file:./{self.database}"
        if self.engine not in _SERVERS:
            path = f"file:{_escape_path(self.database)}" if "?" in self.database else self.database
            return f"jdbc:sqlite:{path}?foreign_keys=true"
        names = [host for host, _ in self.hosts]
        options = _SERVERS[self.engine].jdbc_options(dict(self.options), names)
        return f"jdbc:{self.engine}://{self._location(options)}"

    @property
    def server(self) -> str:
        """`host:port`, or several with commas between them."""
        return ",".join(f"[{h}]:{port}" if ":" in h else f"{h}:{port}" for h, port in self.hosts)

    @property
    def label(self) -> str:
        """A short name for people: `shop on localhost:5432`, `shop.db`."""
        if self.engine not in _SERVERS:
            return Path(self.database).name
        return f"{self.database} on {self.server}" if self.database else self.server

    def path_from(self, folder: Path) -> str | None:
        """A SQLite file's path from a resolved folder, with slashes. None if it is elsewhere."""
        if self.engine in _SERVERS:
            return None
        file = Path(self.database)
        spellings = (file, windows.real_path(file.parent) / file.name)
        inside = (each.relative_to(folder) for each in spellings if each.is_relative_to(folder))
        return next((each.as_posix() for each in inside), None)

    def with_login(self, user: str | None = None, password: str | None = None) -> "Address":
        """A copy with this user and password. None keeps the current value."""
        return replace(
            self,
            user=self.user if user is None else user,
            password=self.password if password is None else password,
        )

    def with_database(self, name: str) -> "Address":
        return replace(self, database=name)

    def with_schema(self, name: str) -> "Address":
        """A copy whose default schema is this one. On MySQL, a schema is a database."""
        if self.engine is not Engine.POSTGRESQL:
            return self.with_database(name) if self.engine is Engine.MYSQL else self
        quoted = '"' + name.replace('"', '""') + '"'
        path = name if re.fullmatch("[a-z_][a-z0-9_]*", name) else quoted
        options = dict(self.options) | {"currentSchema": path}
        return replace(self, options=tuple(sorted(options.items())))

    def _location(self, options: Options) -> str:
        query = urlencode(options, safe="/,", quote_via=quote)
        return f"{self.server}/{quote(self.database, safe='')}{'?' if query else ''}{query}"

    def __repr__(self) -> str:
        return f"Address({self.url!r})"

    def __rich_repr__(self) -> Iterator[str]:  # type: ignore[override]
        # Rich's tracebacks would otherwise print every field.
        yield self.url


def parse_url(text: str, base: Path) -> Address:
    """A SQLAlchemy, plain or JDBC URL, or a SQLite file's path, which may be relative to `base`."""
    text = windows.without_prefix(text.strip())
    if not text:
        raise _unreadable("it is empty.")
    if windows.is_full_path(text):
        return _file_address(text, base)
    scheme = _SCHEME.fullmatch(text)
    if scheme is None or not _is_url(scheme):
        if redact(text) != text:
            raise _unreadable("it does not start with the engine's name.")
        return _file_address(text, base)
    name = scheme["name"].lower()
    if name not in _ENGINES:
        raise UserError(
            "Unsupported database",
            _UNSUPPORTED.get(name, f"there is no reader for {name}."),
            "Use a MySQL, MariaDB, PostgreSQL or SQLite database with the same tables.",
        )
    if _ENGINES[name] in _SERVERS:
        return _server_address(_ENGINES[name], scheme)
    return _file_address(_sqlite_path(scheme), base)


def redact(url: str) -> str:
    """Any URL, even a broken one or another engine's, with `***` for each password."""
    for pattern in _SECRET_PARAMETERS:
        url = pattern.sub(r"\1***", url)
    scheme = re.match(r"\s*[\w:+-]+:(?=//)", url)
    location = _LOCATION.match(url, scheme.end()) if scheme else None
    if location is None:
        return _ANY_LOGIN.sub(r"\1***@", url, count=1)
    user, colon, _ = (location["login"] or "").partition(":")
    if not colon:
        return url
    return f"{url[: location.start('login')]}{user}:***{url[location.end('login') :]}"


def redact_quoted(text: str, arguments: Iterable[object]) -> str:
    """Hides the password of each URL among `arguments` wherever `text` repeats that URL."""
    for url in (each for each in arguments if isinstance(each, str) and "://" in each):
        # Without its scheme: that may follow `--flag=`, or have lost a slash as part of a path.
        rest = url.partition("://")[2]
        text = text.replace(rest, redact(f"any://{rest}").removeprefix("any://"))
    return text


def _is_url(scheme: re.Match[str]) -> bool:
    return bool(scheme["jdbc"] or scheme["rest"].startswith("//") or scheme["name"] in _ENGINES)


def _server_address(engine: Engine, scheme: re.Match[str]) -> Address:
    rest = scheme["rest"]
    if (scheme["driver"] or "").lower() == "srv":
        raise _unreadable("its host is to be looked up in DNS SRV records, which is not supported.")
    if variant := re.match(r"[\w:+-]+:(?=//)", rest):
        raise _unreadable(f"{scheme['name']}:{variant[0]} is not a known kind of URL.")
    if scheme["jdbc"] and engine is Engine.POSTGRESQL and re.fullmatch(_BARE_NAME, rest):
        rest = f"///{rest.lstrip('/')}"
    location = _LOCATION.match(rest)
    if location is None:
        raise _unreadable("its host, port, database or parameters are not well formed.")
    syntax = _SERVERS[engine]
    parameters = Parameters(location["query"] or "", scheme["name"].lower())
    parameters.refuse_detours()
    user, colon, password = (location["login"] or "").partition(":")
    (host, port), *fallbacks = [
        _host_and_port(text, syntax.port) for text in location["hosts"].split(",")
    ]
    if not parameters.get("host").startswith("/"):
        host = parameters.take("host") or host
    return Address(
        engine,
        host=host,
        port=_port(parameters.take("port"), port),
        user=parameters.take("user", "username") or unquote(user),
        password=parameters.take("password") or (unquote(password) if colon else None),
        database=parameters.take("dbname", "database") or unquote(location["database"] or ""),
        options=tuple(sorted(syntax.read_options(parameters).items())),
        fallbacks=tuple(fallbacks),
    )


def _host_and_port(text: str, default: int) -> tuple[str, int]:
    host, *port = re.split(r":(?=\d+$)", text)
    return host.strip("[]") or "localhost", _port("".join(port), default)


def _port(text: str, default: int) -> int:
    if text and not (re.fullmatch(r"\d{1,5}", text) and 0 < int(text) < 65536):
        raise _unreadable("its port is not a number from 1 to 65535.")
    return int(text or default)


def _sqlite_path(scheme: re.Match[str]) -> str:
    path, _, query = scheme["rest"].partition("?")
    if "mode=memory" in query:
        return ":memory:"
    if scheme["name"] == "file":
        path = f"file:{path}"
    elif not scheme["jdbc"]:
        path = unquote(re.sub("^///?", "", path)) or ":memory:"
    if path.startswith("file:"):
        path = re.sub("^file:(//localhost(?=/))?", "", path)
        # On Windows, a URL's host is the server of a share.
        is_share = windows.IS_WINDOWS and re.match("//[^/]", path)
        path = unquote(path if is_share else re.sub("^//(/(?=//))?", "", path))
    return path


def _file_address(path: str, base: Path) -> Address:
    if not path or path.startswith((":memory:", ":resource:")):
        raise UserError(
            "Unsupported database",
            "a SQLite database in memory or inside a jar has no file that could be read.",
            "Give the path of a SQLite file with the same tables.",
        )
    file = full_path(base / windows.plain_path(os.path.expanduser(path)))
    return Address(Engine.SQLITE, database=os.path.abspath(file))


def _escape_path(path: str) -> str:
    return re.sub(r"[%?#]|\s$", lambda found: quote(found[0]), path)


def _unreadable(cause: str) -> UserError:
    # The URL itself stays out: in a broken one, nothing tells where the password is.
    return UserError("Cannot read the database URL", cause, _EXAMPLE)
