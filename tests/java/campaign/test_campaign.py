"""After each round, every value must come back under its own name."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.java import maven
from tests.java.application import started
from tests.java.campaign.history import History
from tests.java.campaign.tables import camel
from tests.java.cells import FLAVORS, JPA, MYBATIS

QUICK = [pytest.param(*each, 2, marks=pytest.mark.java) for each in ((MYBATIS, 3), (JPA, 4))]
LONG = [pytest.param(f, seed, 6, marks=pytest.mark.matrix) for f in FLAVORS for seed in (1, 2)]


@pytest.mark.parametrize(("flavor", "seed", "rounds"), [*QUICK, *LONG])
def test_every_value_comes_back_under_its_own_name(tmp_path, flavor, seed, rounds):
    history = History(tmp_path / "campaign", flavor, seed, tables=10)
    libraries = maven.build(history.root).partition(os.pathsep)[2]
    (history.root / "strict-pom.xml").unlink()
    for number in range(rounds):
        (history.branch if number % 2 else history.work)()
        history.assert_edits_are_kept()
        assert not history.statuses("check")
        routes = {each["name"]: each["route"] for each in history.json("check")["tables"]}
        with started(history.root, compiled(history.root, libraries)) as http:
            for table in history.tables:
                probe(http, routes[table.name], table, history.database)
    print(dict(history.counts))
    for command in ("generate", "resolve"):
        assert history.counts[f"{command}: clean"] > history.counts[f"{command}: not clean"]


def compiled(root, libraries):
    """The class path. After the first build, javac alone is quicker than Maven."""
    classes = root / "target/classes"
    shutil.rmtree(classes)
    command = [maven.jdk_home() / "bin/javac", *(f"-J{each}" for each in maven.SHORT_LIVED_JVM)]
    command += ["-parameters", "-proc:none", "-d", classes, "-classpath", libraries]
    done = subprocess.run(
        [*command, *root.glob("src/main/**/*.java")], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[:3000]
    return os.pathsep.join((str(classes), str(root / "src/main/resources"), libraries))


def probe(http, route, table, database):
    """Each column has a value of its own, in the answers and in the table."""
    own = {mark: f"{mark}-value" for mark in table.marks if mark.startswith("own")}
    key = {table.columns[number].name: number + 1 for number in table.key}
    path = f"{route}/{'/'.join(map(str, key.values()))}"
    for turn, send in enumerate((lambda b: http.post(route, b), lambda b: http.put(path, b)), 1):
        row = {
            column.name: f"{column.name} {turn}" if "TEXT" in column.sql else 10 * number + turn
            for number, column in table.columns.items()
        } | key
        body = {camel(name): value for name, value in row.items()}
        assert send(body) == http.get(path) == body | own
        with closing(sqlite3.connect(database)) as connection:
            stored = connection.execute(f"SELECT {', '.join(row)} FROM {table.name}").fetchall()
        assert stored == [tuple(row.values())]
    assert http.get(route, **body)["content"] == [body | own]
    http.delete(path)
