"""Finds the files to replay, in the order in which Flyway would apply them."""

import os
import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.replay.model import Flyway, SqlFiles
from dbjavagenix_tui.text import counted

MAX_FILES = 20_000
MAX_BYTES = 4 * 1024**3
CHANGELOG_SUFFIXES = (".xml", ".yaml", ".yml", ".json")

_MAX_ENTRIES = 10 * MAX_FILES
_VERSION = re.compile(r"\d{1,100}(?:[._]\d{1,100})*")
_CHANGELOG = re.compile(rb"databaseChangeLog")
_FORMATTED_SQL = re.compile(rb"\A\W*--\s*liquibase\s+formatted", re.IGNORECASE)
_CODE = (".java", ".kt")

Version = tuple[int, ...]


class Role(Enum):
    """In the order in which they run."""

    BEFORE = auto()
    BASELINE = auto()
    VERSIONED = auto()
    AFTER_VERSIONED = auto()
    REPEATABLE = auto()
    AFTER_APPLIED = auto()
    AFTER = auto()
    PLAIN = auto()
    """Not named as Flyway names its files."""
    CHANGELOG = auto()
    """Liquibase's."""
    IDLE = auto()
    """An undo migration, or a callback of another event."""


class Script(NamedTuple):
    path: Path
    role: Role
    version: Version = ()
    description: str = ""


_CALLBACKS = {
    "beforeMigrate": Role.BEFORE,
    "afterVersioned": Role.AFTER_VERSIONED,
    "afterMigrateApplied": Role.AFTER_APPLIED,
    "afterMigrate": Role.AFTER,
}
# Flyway runs these too when it migrates, some of them many times.
_OTHER_CALLBACKS = re.compile("(?:before|after)(?:EachMigrate|Repeatables|Validate|Connect)")
_UNDOING = re.compile(r"(?:^|\.)down\.sql$")
_MIGRATIONS = (Role.BASELINE, Role.VERSIONED, Role.REPEATABLE)


def parse_version(text: str) -> Version | None:
    """1.0 and 1 are the same version."""
    if not _VERSION.fullmatch(text):
        return None
    numbers = [int(part) for part in re.split("[._]", text)]
    while len(numbers) > 1 and not numbers[-1]:
        numbers.pop()
    return tuple(numbers)


def find_scripts(files: SqlFiles) -> tuple[list[Script], list[str]]:
    """The scripts and the warnings. All migrations run together, where the first was named."""
    found = {path: _scripts_at(files, path) for path in files.paths}
    migrates = any(each.role in _MIGRATIONS for scripts in found.values() for each in scripts)
    flyways = [path for path in found if _is_flyways(files, path, found[path], migrates)]
    _check_limits(list({script for scripts in found.values() for script in scripts}))
    own = list(dict.fromkeys(script for path in flyways for script in found[path]))
    migrations = _in_flyway_order(files, [each for each in own if each.role is not Role.PLAIN])
    ordered: list[Script] = []
    for path, scripts in found.items():
        if path not in flyways:
            ordered += _outside_flyway(files, path, scripts)
        elif path == flyways[0]:
            ordered += migrations
    return list(dict.fromkeys(ordered)), list(_left_out(files, own, flyways)) if flyways else []


def _is_flyways(files: SqlFiles, path: Path, scripts: list[Script], migrates: bool) -> bool:
    """Whether Flyway's rules apply there. `migrates` says that some path has a migration."""
    roles = {each.role for each in scripts} - {Role.CHANGELOG}
    if migrates:
        return path in files.flyway.locations or bool(roles - {Role.PLAIN})
    return path.is_dir() and bool(roles) and Role.PLAIN not in roles


def _outside_flyway(files: SqlFiles, path: Path, scripts: list[Script]) -> list[Script]:
    if path.is_dir() and (changelogs := sorted(filter(_is_changelog, walk(path)))):
        master = min(changelogs, key=lambda each: ("master" not in each.name, len(each.parts)))
        raise UserError(
            f"Cannot replay {files.name_of(path)}",
            "it holds Liquibase changelogs, whose order the master changelog gives.",
            f"Name that file, such as {files.name_of(master)}.",
        )
    return [e if e.role is Role.CHANGELOG else Script(e.path, Role.PLAIN) for e in scripts]


def _is_changelog(path: Path) -> bool:
    if (suffix := path.suffix.lower()) not in (*CHANGELOG_SUFFIXES, ".sql"):
        return False
    try:
        with path.open("rb") as file:
            return bool(
                (_FORMATTED_SQL if suffix == ".sql" else _CHANGELOG).search(file.read(4096))
            )
    except OSError as error:
        raise UserError(f"Cannot read {path}", f"{error.strerror}.") from error


def migrations_in(files: SqlFiles) -> list[Script]:
    """All of them up to the target, those that a baseline migration stands for too."""
    every = (each for path in files.paths for each in _scripts_at(files, path))
    kept = _up_to_target(files, [each for each in every if each.role in _MIGRATIONS])
    return sorted(set(kept), key=_order)


def is_migration(path: Path, flyway: Flyway) -> bool:
    return _script(path, flyway, path.suffix).role in _MIGRATIONS


def _up_to_target(files: SqlFiles, scripts: list[Script]) -> list[Script]:
    target = parse_version(files.flyway.target.removesuffix("?"))
    return [each for each in scripts if not target or each.version <= target]


def _order(script: Script) -> tuple[int, Version, str]:
    return script.role.value, script.version, script.description


def _scripts_at(files: SqlFiles, path: Path) -> list[Script]:
    name = files.name_of(path)
    if path.is_file():
        if path.suffix.lower() in CHANGELOG_SUFFIXES or _is_changelog(path):
            return [Script(path, Role.CHANGELOG)]
        return [_script(path, files.flyway, path.suffix)]
    if not path.is_dir():
        problem = "is not a file or a folder" if path.exists() else "does not exist"
        raise UserError("Cannot read the SQL", f"{name} {problem}.", "Check the path.")
    inside = sorted(walk(path), key=lambda each: _natural(each.relative_to(path).as_posix()))
    return [
        _script(each, files.flyway, suffix)
        for each in inside
        for suffix in files.flyway.suffixes
        if each.name.lower().endswith(suffix.lower()) and not _UNDOING.search(each.name)
    ]


def walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise UserError(f"Cannot read {error.filename}", f"{error.strerror}.") from error

    entries, seen = 0, set()
    for place, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        again = (real := os.path.realpath(place)) in seen
        seen.add(real)
        folders[:] = [] if again else [name for name in folders if not name.startswith(".")]
        if (entries := entries + len(names) + len(folders)) > _MAX_ENTRIES:
            cause = f"{folder} holds more than {_MAX_ENTRIES:,} files."
            raise UserError("Too many files", cause, "Name the folder of the migrations itself.")
        paths = (Path(place, name) for name in names if not (again or name.startswith(".")))
        yield from filter(Path.is_file, paths)


def _natural(name: str) -> list[tuple[int, str]]:
    """2.sql comes before 10.sql."""
    return [(int(digits or -1), text) for digits, text in re.findall(r"(\d+)|(\D+)", name)]


def _script(path: Path, flyway: Flyway, suffix: str) -> Script:
    head, _, description = path.name[: len(path.name) - len(suffix)].partition(flyway.separator)
    description = description.replace("_", " ")
    if head == flyway.repeatable_prefix:
        return Script(path, Role.REPEATABLE, (), description)
    if re.fullmatch("(?:before|after)[A-Z][A-Za-z]+", head):
        return Script(path, _CALLBACKS.get(head, Role.IDLE), (), description)
    roles = {"U": Role.IDLE, flyway.baseline_prefix: Role.BASELINE, flyway.prefix: Role.VERSIONED}
    for prefix, role in roles.items():
        fits = prefix is not None and head.startswith(prefix)
        if fits and (version := parse_version(head.removeprefix(prefix or ""))):
            return Script(path, role, version, description)
    return Script(path, Role.PLAIN)


def _check_limits(scripts: list[Script]) -> None:
    fix = "Dump the schema without its rows, and read that."
    if len(scripts) > MAX_FILES:
        raise UserError("Too many SQL files", f"there are more than {MAX_FILES:,}.", fix)
    if sum(each.path.stat().st_size for each in scripts) > MAX_BYTES:
        raise UserError("Too much SQL", f"the files hold more than {MAX_BYTES // 2**30} GB.", fix)


def _in_flyway_order(files: SqlFiles, scripts: list[Script]) -> list[Script]:
    seen: dict[object, Script] = {}
    for script in (each for each in scripts if each.role in _MIGRATIONS):
        other = seen.setdefault((script.role, script.version or script.description), script)
        if other is not script:
            raise UserError(
                "Two migrations have one version",
                f"{files.name_of(other.path)} and {files.name_of(script.path)}.",
                "Renumber one. If they are for different engines, name the folder of one.",
            )
    scripts = _up_to_target(files, scripts)
    baseline = max((each.version for each in scripts if each.role is Role.BASELINE), default=())
    kept = (
        each
        for each in scripts
        if each.role is not Role.IDLE
        and (each.role is not Role.BASELINE or each.version == baseline)
        and (each.role is not Role.VERSIONED or each.version > baseline)
    )
    return sorted(kept, key=_order)


def _left_out(files: SqlFiles, scripts: list[Script], folders: list[Path]) -> Iterator[str]:
    advice = "If one changes a table, read a live database."
    if callbacks := [each for each in scripts if _OTHER_CALLBACKS.match(each.path.name)]:
        yield f"Skipped callbacks: {_names(callbacks)}. {advice}"
    if plain := [each for each in scripts if each.role is Role.PLAIN]:
        yield f"Skipped, as Flyway skips a name that is not a migration's: {_names(plain)}."
    beside = (each.path for folder in folders for each in _code_migrations(files, folder))
    if code := [
        Script(path, Role.IDLE) for path in dict.fromkeys((*beside, *files.flyway.classes))
    ]:
        yield f"Skipped {counted(len(code), 'Java migration')}: {_names(code)}. {advice}"


def _code_migrations(files: SqlFiles, folder: Path) -> Iterator[Script]:
    """Classes in the package that has the folder's place on the class path."""
    parts = folder.parts
    places = [index for index, part in enumerate(parts) if part == "resources"][-1:]
    twins = [Path(*parts[:n], code, *parts[n + 1 :]) for n in places for code in ("java", "kotlin")]
    for twin in filter(Path.is_dir, (folder, *twins)):
        classes = (each for each in sorted(walk(twin)) if each.suffix in _CODE)
        scripts = (_script(each, files.flyway, each.suffix) for each in classes)
        yield from (each for each in scripts if each.role in _MIGRATIONS)


def _names(scripts: Iterable[Script]) -> str:
    return ", ".join(each.path.name for each in scripts)
