"""Keeps the table in docs/compatibility.md, a cell at a time, so the matrix can run in parts."""

import getpass
import re
import tempfile
from pathlib import Path

from filelock import FileLock

from tests.java.cells import FLAVORS, ROWS

PAGE = Path(__file__).parents[2] / "docs/compatibility.md"

_TABLE = re.compile(r"(?<=<!-- results -->\n).*?(?=<!-- /results -->)", re.DOTALL)
_ENGINES = {"mysql": "MySQL", "mariadb": "MariaDB", "postgresql": "PostgreSQL", "sqlite": "SQLite"}
_HEADINGS = ("Schema", "Server", "Boot", "JDK", "Turned on")


def record(cell, result, page=PAGE):
    with FileLock(Path(tempfile.gettempdir(), f"dbjavagenix-{getpass.getuser()}.lock")):
        text = page.read_text("utf-8")
        results = _read(_TABLE.search(text)[0]) | {(_label(cell.row), cell.flavor): result}
        page.write_text(_TABLE.sub(lambda _: _write(results), text), "utf-8")


def _label(row):
    server = _ENGINES[row.engine] + (", own driver" if row.mariadb_driver else "")
    return (row.source, server, row.boot, str(row.jdk), ", ".join(row.switches))


def _read(table):
    results = {}
    for line in table.splitlines()[2:]:
        words = [word.strip() for word in line.split("|")[1:-1]]
        label, found = tuple(words[: len(_HEADINGS)]), words[len(_HEADINGS) :]
        results |= {(label, flavor): word for flavor, word in zip(FLAVORS, found, strict=True)}
    return results


def _write(results):
    lines = [(*_HEADINGS, *FLAVORS), ("---",) * (len(_HEADINGS) + len(FLAVORS))]
    for label in map(_label, ROWS):
        lines.append((*label, *(results.get((label, flavor), "not run") for flavor in FLAVORS)))
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)
