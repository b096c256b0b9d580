"""Recognises a Liquibase changelog, which only Liquibase can turn into SQL."""

import re
from pathlib import Path

from dbjavagenix_tui.errors import UserError

_CHANGELOG = re.compile(rb"databaseChangeLog|\A\W*--\s*liquibase formatted sql", re.IGNORECASE)
_FORMATS = (".xml", ".yaml", ".yml", ".json")
OFFLINE_MODE = (
    "Get its SQL with no database, and name that file with --sql:\n"
    "liquibase update-sql --url=offline:ENGINE "
    "--changelog-file=CHANGELOG --output-file=schema.sql\n"
    "Delete databasechangelog.csv before each run, or Liquibase leaves out what it printed before."
)


def refuse_changelog(path: Path, name: str, named: bool = True) -> None:
    """`named` is False for a file that was only found in a folder."""
    suffix = path.suffix.lower()
    if suffix not in (*_FORMATS, ".sql"):
        return
    try:
        with path.open("rb") as file:
            found = _CHANGELOG.search(file.read(4096))
    except OSError as error:
        raise UserError(f"Cannot read {name}", f"{error.strerror}.") from error
    # The SQL that Liquibase prints names its table DATABASECHANGELOG.
    if found and (suffix in _FORMATS or b"--" in found[0]):
        raise UserError(f"Cannot replay {name}", "it is a Liquibase changelog.", OFFLINE_MODE)
    if named and suffix in _FORMATS:
        raise UserError(f"Cannot replay {name}", "it is not SQL.", "Name a SQL file or a folder.")
