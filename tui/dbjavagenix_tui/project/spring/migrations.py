"""Finds a project's migrations where Spring Boot would."""

import glob
import posixpath
import re
from collections.abc import Iterable, Sequence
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
_PLACE = re.compile(r"(?:optional:)?(?:(classpath\*?|filesystem|file):)?(.*)", re.DOTALL)


def read_migrations(root: Path, class_path: Sequence[Module], settings: Settings) -> Migrations:
    """`class_path` starts with the application's module."""

    def existing(places: Iterable[str]) -> tuple[str, ...]:
        paths = dict.fromkeys(path for place in places for path in _paths(place, class_path))
        return tuple(p for p in paths if glob.glob(re.sub(r"\{\w+\}", "*", p), root_dir=root))

    def first(*keys: str) -> list[str]:
        return next(filter(None, map(settings.items, keys)), [])

    platform = [*first("spring.sql.init.platform", "spring.datasource.platform"), "all"][0]
    scripts = first("spring.sql.init.schema-locations", "spring.datasource.schema")
    changelog = first("spring.liquibase.change-log") or ["db/changelog/db.changelog-master.*"]
    names = settings.names_under("spring.flyway.placeholders")
    values = {name: settings.get(f"spring.flyway.placeholders.{name}") or "" for name in names}
    return Migrations(
        locations=existing(
            first("spring.flyway.locations", "flyway.locations") or ["db/migration"]
        ),
        settings={
            key: value
            for key in _FLYWAY
            if (value := settings.get(f"spring.flyway.{key}")) is not None
        },
        placeholders={name.strip("[]"): v for name, v in values.items() if not unfilled(v)},
        schema_files=existing(scripts or [f"schema-{platform}.sql", "schema.sql"]),
        changelog=(*existing(changelog), "")[0],
    )


def _paths(place: str, class_path: Sequence[Module]) -> list[str]:
    found = _PLACE.fullmatch(place)
    scheme, path = found.groups("") if found else ("", place)
    if scheme.startswith("file"):
        return [inside(class_path[0].name, path)]
    folders = (folder for module in class_path for folder in module.resource_dirs)
    return [posixpath.normpath(f"{folder}/{path}") for folder in folders]
