"""Finds a project's migrations where Spring Boot would."""

import glob
import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from dbjavagenix_tui.project.build import inside
from dbjavagenix_tui.project.migrations import Migrations
from dbjavagenix_tui.project.model import Module
from dbjavagenix_tui.project.placeholders import unfilled
from dbjavagenix_tui.project.spring.settings import Settings

_FLYWAY = (
    "sql-migration-prefix",
    "repeatable-sql-migration-prefix",
    "baseline-migration-prefix",
    "sql-migration-separator",
    "sql-migration-suffixes",
    "target",
    "encoding",
    "placeholder-replacement",
    "placeholder-prefix",
    "placeholder-suffix",
    "default-schema",
    "schemas",
    "table",
)
_INIT = ("separator", "continue-on-error", "encoding")
_PLACE = re.compile(r"(?:optional:)?(?:(classpath\*?|filesystem|file):)?(.*)", re.DOTALL)
_LIQUIBASE = ("contexts", "label-filter", "labels", "default-schema")
_SET_IN_CODE = re.compile(rb'\.setChangeLog\(\s*"([^"\\]+)"\s*\)')
_MIGRATION_FILE = re.compile(r"/(?:V\d[\d_]*|R)__\w*\.\w+$")
_MIGRATION_CLASS = re.compile(rb"(?<!abstract )class\s[^{]{1,300}?\b(?:Base)?JavaMigration\b")


def read_migrations(
    root: Path, class_path: Sequence[Module], settings: Settings, code: Mapping[str, bytes]
) -> Migrations:
    """`class_path` starts with the application's module."""

    def existing(places: Iterable[str]) -> tuple[str, ...]:
        paths = dict.fromkeys(path for place in places for path in _paths(place, class_path))
        return tuple(p for p in paths if glob.glob(re.sub(r"\{\w+\}", "*", p), root_dir=root))

    def first(*keys: str) -> list[str]:
        return next(filter(None, map(settings.items, keys)), [])

    platform = [*first("spring.sql.init.platform", "spring.datasource.platform"), "all"][0]
    scripts = first("spring.sql.init.schema-locations", "spring.datasource.schema")
    in_code = (_SET_IN_CODE.search(text) for text in code.values() if b"setChangeLog" in text)
    changelog = [found[1].decode() for found in in_code if found]
    changelog += first("spring.liquibase.change-log") or ["db/changelog/db.changelog-master.*"]
    locations = first("spring.flyway.locations", "flyway.locations") or ["db/migration"]
    return Migrations(
        locations=() if settings.is_off("spring.flyway") else existing(locations),
        settings=_stated(settings, "spring.flyway", _FLYWAY),
        placeholders=_values(settings, "spring.flyway.placeholders"),
        classes=tuple(
            path
            for path, text in code.items()
            if _MIGRATION_FILE.search(path)
            or (b"JavaMigration" in text and _MIGRATION_CLASS.search(text))
        ),
        schema_files=existing(scripts or [f"schema-{platform}.sql", "schema.sql"]),
        init_settings=_stated(settings, "spring.datasource", _INIT)
        | _stated(settings, "spring.sql.init", _INIT),
        changelog="" if settings.is_off("spring.liquibase") else (*existing(changelog), "")[0],
        liquibase_settings=_stated(settings, "spring.liquibase", _LIQUIBASE),
        parameters=_values(settings, "spring.liquibase.parameters"),
    )


def _stated(settings: Settings, prefix: str, keys: Iterable[str]) -> dict[str, str]:
    return {key: value for key in keys if (value := settings.get(f"{prefix}.{key}")) is not None}


def _values(settings: Settings, prefix: str) -> dict[str, str]:
    """In the name of a variable, Spring reads an underscore as a dot."""
    start = prefix.upper().replace(".", "_") + "_"
    variables = (
        name.removeprefix(start) for name in settings.environment if name.startswith(start)
    )
    names = [name.lower().replace("_", ".") for name in variables]
    values = {
        name.strip("[]"): settings.get(f"{prefix}.{name}") or ""
        for name in (*names, *settings.names_under(prefix))
    }
    return {name: value for name, value in values.items() if not unfilled(value)}


def _paths(place: str, class_path: Sequence[Module]) -> list[str]:
    found = _PLACE.fullmatch(place)
    scheme, path = found.groups("") if found else ("", place)
    if scheme.startswith("file"):
        return [inside(class_path[0].name, path)]
    folders = (folder for module in class_path for folder in module.resource_dirs)
    return [posixpath.normpath(f"{folder}/{path}") for folder in folders]
