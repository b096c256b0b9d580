"""Keeps the tables in docs/compatibility.md, a cell at a time, so the matrix can run in parts."""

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
_ONLY_ON = {"relations": "relations (on jpa only)"}
_HEADINGS = ("Schema", "Server", "Boot", "JDK", "Turned on")


def record(cell, result, page=PAGE):
    with FileLock(Path(tempfile.gettempdir(), f"dbjavagenix-{getpass.getuser()}.lock")):
        text = page.read_text("utf-8")
        if isinstance(cell, Host):
            table, rows, place = _HOSTS, map(_host_label, HOSTS), _host_label(cell)
        else:
            table, rows, place = _TABLE, map(_label, ROWS), _label(cell.row)
        results = _read(table.search(text)[0]) | {(place, cell.flavor): result}
        built = {(_host_label(host), host.flavor) for host in HOSTS} if table is _HOSTS else None
        page.write_text(table.sub(lambda _: _write(results, rows, built), text), "utf-8")


def _host_label(host):
    return (host.kind, _ENGINES[host.engine], host.boot)


def _label(row):
    server = _ENGINES[row.engine] + (", own driver" if row.mariadb_driver else "")
    switches = (_ONLY_ON.get(name, name) for name in row.switches)
    switches = (*switches, *["suggestions"] * row.suggested)
    return (row.source, server, row.boot, str(row.jdk), ", ".join(switches))


def _read(table):
    results = {}
    for line in table.splitlines()[2:]:
        words = [word.strip() for word in line.split("|")[1:-1]]
        label, found = tuple(words[: -len(FLAVORS)]), words[-len(FLAVORS) :]
        results |= {(label, flavor): word for flavor, word in zip(FLAVORS, found, strict=True)}
    return results


def _write(results, rows, built):
    """`built` has the places of the hosts, which do not fill their table."""
    headings = _HEADINGS if built is None else ("Project", "Server", "Boot")
    lines = [(*headings, *FLAVORS), ("---",) * (len(headings) + len(FLAVORS))]
    for label in dict.fromkeys(rows):
        places = [(label, flavor) for flavor in FLAVORS]
        words = (results.get(p, "not run") if built is None or p in built else "" for p in places)
        lines.append((*label, *words))
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)
