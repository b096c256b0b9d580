"""The databases that an application's profiles point to."""

import re
from dataclasses import replace

from dbjavagenix_tui.jdbc import JDBC_PREFIX
from dbjavagenix_tui.project.model import Datasource
from dbjavagenix_tui.project.placeholders import unfilled
from dbjavagenix_tui.project.spring.configuration import Configuration
from dbjavagenix_tui.project.spring.documents import TOKEN
from dbjavagenix_tui.project.spring.profiles import DEFAULT, expanded, names_in
from dbjavagenix_tui.project.spring.settings import Settings, relaxed

_PREFIX = "spring.datasource"
_POOLS = ("hikari", "druid", "tomcat", "dbcp2")
_DYNAMIC = re.compile(
    r"spring\.datasource\.dynamic\.data[-_]?source(?:\.?\[(?P<bracketed>.+)\]|\.(?P<name>[^.]+))"
    rf"(?P<pool>\.(?:{'|'.join(_POOLS)}))?",
    re.IGNORECASE,
)
_URL_KEYS = ("jdbc-url", "url")
_PRIMARY_NAMES = ("", "master", "primary")
_ENGINE = re.compile(rf"{JDBC_PREFIX}([\w-]+)(?:\+\w+)?:")
_SUPPORTED = ("mysql", "mariadb", "postgresql", "sqlite")
_ENGINE_NAMES = {"oracle": "Oracle", "sqlserver": "SQL Server", "hsqldb": "HSQLDB"}
_TOKEN = re.compile(rf"(?<!\w){TOKEN.pattern}")
_ENCRYPTED = re.compile(r"ENC\(.*\)|\{cipher\}.*")


def find_datasources(configuration: Configuration) -> tuple[Datasource, ...]:
    """The datasources that the application starts on, then those of its other profiles."""
    common = _datasources(configuration.settings([]))
    by_profile: dict[str, list[Datasource]] = {}
    for profile in configuration.profiles:
        found = _datasources(configuration.settings([profile]))
        if found != common or any(each.profile == profile for each in found):
            by_profile[profile] = found
    stated = configuration.stated_profiles
    active = _datasources(configuration.settings(stated))
    names = [
        *(name for name in reversed(stated) if by_profile.get(name) == active),
        *(name for name in reversed(expanded(configuration.base, stated)) if name in by_profile),
        DEFAULT,
    ]
    if common and common[0].profile == DEFAULT:
        by_profile.setdefault(DEFAULT, common)
    by_profile.pop(names[0], None)
    return (
        *(replace(each, profile=names[0], active=each is active[0]) for each in active),
        *(replace(each, profile=name) for name, found in by_profile.items() for each in found),
        *(
            Datasource(name, "", "", "", "", problem=f"{error.title}: {error.cause}")
            for name, error in configuration.unreadable.items()
        ),
    )


def _datasources(settings: Settings) -> list[Datasource]:
    """One for each block under `spring.datasource` that has a URL, the primary one first."""
    blocks: dict[str, list[str]] = {"": [f"{_PREFIX}.{pool}" for pool in _POOLS] + [_PREFIX]}
    dynamic_blocks: dict[str, list[str]] = {}
    for key in settings.names_under(_PREFIX):
        *path, last = key.split(".")
        if not path or relaxed(last) not in ("url", "jdbcurl"):
            continue
        own = ".".join([_PREFIX, *path])
        names = [part for part in path if relaxed(part) not in (*_POOLS, "dynamic", "datasource")]
        if entry := _DYNAMIC.fullmatch(own):
            block = [own, own.removesuffix(entry["pool"] or "")]
            dynamic_blocks.setdefault(entry["bracketed"] or entry["name"], block)
        elif len(names) == 1:
            parent = [own.rpartition(".")[0]] if path[-1] in _POOLS else []
            blocks.setdefault(names[0], [own, *parent])

    def read(blocks: dict[str, list[str]]) -> list[Datasource]:
        return [each for name in blocks if (each := _datasource(settings, name, blocks[name]))]

    plain = sorted(read(blocks), key=lambda each: each.name not in _PRIMARY_NAMES)
    primary = (settings.get(f"{_PREFIX}.dynamic.primary") or "master").strip()
    # `primary` may also name a group: `master` stands for `master_1` and `master_2`.
    dynamic = sorted(
        read(dynamic_blocks),
        key=lambda each: (each.name != primary, each.name.partition("_")[0] != primary),
    )
    if settings.is_off(f"{_PREFIX}.dynamic"):
        return plain + dynamic
    return [replace(each, dynamic=True) for each in dynamic] + plain


def _datasource(settings: Settings, name: str, prefixes: list[str]) -> Datasource | None:
    def first_key(*endings: str) -> str:
        keys = [f"{prefix}.{ending}" for prefix in prefixes for ending in endings]
        return next((key for key in keys if settings.get(key)), keys[0])

    url_key = first_key(*_URL_KEYS)
    url, origin = (settings.get(url_key) or "").strip(), settings.origin(url_key)
    if not url or origin is None or settings.is_off(prefixes[0]):
        return None
    username = (settings.get(first_key("username", "user")) or "").strip()
    password = settings.get(first_key("password")) or ""
    # A password that is missing or encrypted is asked for when the database wants one.
    if unfilled(password) or TOKEN.fullmatch(password) or _ENCRYPTED.fullmatch(password):
        password = ""
    named = [origin.profile, *(name for each in origin.conditions for name in names_in(each))]
    profile = next(filter(None, named), DEFAULT)
    # A named block that has `jdbc-url` is bound to Hikari as it is.
    pools = [f"{prefixes[-1]}.hikari", *([prefixes[0]] if name and "jdbc-url" in url_key else [])]
    if "hikari" not in (settings.get(f"{prefixes[-1]}.type") or "hikari").lower():
        pools = []

    def of_pool(key: str) -> str:
        values = (settings.get(f"{pool}.{key}") for pool in pools)
        return next(filter(None, values), "").strip()

    schema, catalog = of_pool("schema"), of_pool("catalog")
    return Datasource(
        profile,
        url,
        origin.source,
        username,
        password,
        name,
        problem=_problem(url, f"{username} {schema} {catalog}"),
        schema=schema,
        catalog=catalog,
    )


def _problem(url: str, others: str) -> str:
    engine = _ENGINE.match(url.lower())
    if engine and engine[1] == "tc":
        return "Testcontainers makes this database only while the application runs."
    if engine and engine[1] == "h2":
        return "H2 runs inside the application. Its tables are read from SQL files or a changelog."
    if engine and engine[1] not in _SUPPORTED:
        name = _ENGINE_NAMES.get(engine[1], engine[1])
        return f"{name} is not supported: only MySQL, MariaDB, PostgreSQL, SQLite and H2 are."
    if missing := unfilled(f"{url} {others}"):
        return f"No value for {', '.join(missing)}: set it in the environment."
    if tokens := _TOKEN.findall(f"{url} {others}"):
        return f"No value for @{tokens[0]}@: no Maven profile that is active by default sets it."
    return "" if engine else "Its URL is not a JDBC URL."
