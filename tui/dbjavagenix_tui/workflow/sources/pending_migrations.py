"""Warns of a project's migrations that a live database has not had."""

from __future__ import annotations

import zlib
from typing import TYPE_CHECKING

from msgspec import structs

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Schema
from dbjavagenix_tui.schema.replay.model import SqlFiles
from dbjavagenix_tui.schema.replay.scripts import Role, Script, migrations_in, parse_version
from dbjavagenix_tui.text import counted

if TYPE_CHECKING:
    from dbjavagenix_tui.schema.database import Database

_MOST_NAMED = 5
_MOST_ROWS = 10_000
_Row = dict[str, object]


def with_pending(schema: Schema, database: Database, files: SqlFiles | None) -> Schema:
    """A database without Flyway's history table gets no warning, as nothing can be told of it."""
    history = [each for each in schema.tables if files and each.name == files.flyway.table]
    if not (files and history):
        return schema
    table = min(
        history, key=lambda each: each.schema != (*files.flyway.schemas, schema.default_schema)[0]
    )
    try:
        found = database.first_rows(table, _MOST_ROWS)
        rows: list[_Row] = [dict(zip(found.columns, row, strict=True)) for row in found.rows]
        names = [each.path.name for each in _pending(migrations_in(files), rows)]
    except (UserError, OSError) as error:
        cause = error.cause if isinstance(error, UserError) else f"{error}."
        warning = f"Could not tell whether the database has had all migrations: {cause}"
    else:
        if found.truncated or not names:
            return schema
        more = ", ..." if len(names) > _MOST_NAMED else ""
        warning = (
            f"The database is {counted(len(names), 'migration')} behind the project: "
            f"{', '.join(names[:_MOST_NAMED])}{more}. Migrate it, or read the files with --sql "
            f"{' --sql '.join(map(files.name_of, files.paths))}"
        )
    return structs.replace(schema, warnings=(*schema.warnings, warning))


def _pending(scripts: list[Script], rows: list[_Row]) -> list[Script]:
    applied: dict[object, _Row] = {}
    baseline: tuple[int, ...] = ()
    for row in rows:
        version, kind = parse_version(str(row.get("version"))), str(row.get("type"))
        key = version or row.get("description")
        if kind == "DELETE" or kind.startswith("UNDO"):
            applied.pop(key, None)
        elif row.get("success") in (True, 1, "1"):
            applied[key] = row
            baseline = version or baseline if "BASELINE" in kind else baseline
    return [
        each
        for each in scripts
        if (each.role is Role.VERSIONED and each.version > baseline and each.version not in applied)
        or (each.role is Role.REPEATABLE and _has_changed(each, applied.get(each.description)))
    ]


def _has_changed(script: Script, row: _Row | None) -> bool:
    """Flyway's checksum is a CRC of the lines, after it has filled in placeholders."""
    if row is None:
        return True
    data = script.path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    checksum = row.get("checksum")
    if b"${" in data or not isinstance(checksum, int):
        return False
    return zlib.crc32(b"".join(data.splitlines())) != checksum % 2**32
