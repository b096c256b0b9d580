"""Keeps the tables in docs/compatibility.md, a cell at a time, so the matrix can run in parts.

A cell has "failed" if it did not compile or start, or a test failed. It is "not built" if Maven
could not resolve an artifact, and "not run" if a server, a JDK or the public schemas were missing.
"""

import getpass
import re
import tempfile
from pathlib import Path

from filelock import FileLock

from tests.java.cells import FLAVORS, ROWS
from tests.java.inside.hosts import HOSTS, Host

PAGE = Path(__file__).parents[2] / "docs/compatibility.md"

_TABLE = re.compile(r"(?<=<!-- results -->\n).*?(?=<!-- /results -->)", re.DOTALL)
_ENGINES = {"mysql": "MySQL", "mariadb": "MariaDB", "postgresql": "PostgreSQL", "sqlite": "SQLite"}
_HOSTS = re.compile(r"(?<=<!-- hosts -->\n).*?(?=<!-- /hosts -->)", re.DOTALL)


def record(cell, result, page=PAGE):
    if isinstance(cell, Host):
        table, headings, label = _HOSTS, ("Project", "Server", "Boot"), _host_label(cell)
        places = [(_host_label(host), host.flavor) for host in HOSTS]
    else:
        table, headings = _TABLE, ("Schema", "Server", "Boot", "JDK", "Turned on")
        label = _label(cell.row)
        places = [(_label(row), flavor) for row in ROWS for flavor in FLAVORS]
    with FileLock(Path(tempfile.gettempdir(), f"dbjavagenix-{getpass.getuser()}.lock")):
        text = page.read_text("utf-8")
        results = _read(table.search(text)[0]) | {(label, cell.flavor): result}
        page.write_text(table.sub(lambda _: _write(headings, places, results), text), "utf-8")


def _host_label(host):
    return (host.kind, _ENGINES[host.engine], host.boot)


def _label(row):
    server = _ENGINES[row.engine] + (", own driver" if row.mariadb_driver else "")
    switches = (*row.switches, *["suggestions"] * row.suggested)
    return (row.source, server, row.boot, str(row.jdk), ", ".join(switches))


def _read(table):
    results = {}
    for line in table.splitlines()[2:]:
        *label, summary = (word.strip() for word in line.split("|")[1:-1])
        for part in summary.split("; "):
            result, _, named = part.partition(": ")
            flavors = named.split(", ") if named else FLAVORS
            results |= {(tuple(label), flavor): result for flavor in flavors}
    return results


def _write(headings, places, results):
    rows = {}
    for label, flavor in dict.fromkeys(places):
        result = results.get((label, flavor), "not run")
        rows.setdefault(label, {}).setdefault(result, []).append(flavor)
    lines = [(*headings, "Result"), *((*label, _summary(row)) for label, row in rows.items())]
    head, *body = (f"| {' | '.join(line)} |\n" for line in lines)
    return "".join([head, "|---" * (len(headings) + 1) + "|\n", *body])


def _summary(flavors_by_result):
    """The bare result if every flavor has it, or else such as "passed: mybatis; failed: jpa"."""
    return "; ".join(
        result if len(flavors) == len(FLAVORS) else f"{result}: {', '.join(flavors)}"
        for result, flavors in flavors_by_result.items()
    )
