"""After each round, every value must come back under its own name."""

import sqlite3
from contextlib import closing

import pytest

from tests.java.application import started
from tests.java.campaign.history import History
from tests.java.campaign.javac import compiled, libraries_of
from tests.java.campaign.tables import camel
from tests.java.cells import FLAVORS, JPA, MYBATIS

QUICK = [pytest.param(*each, 2, marks=pytest.mark.java) for each in ((MYBATIS, 3), (JPA, 4))]
LONG = [pytest.param(f, seed, 6, marks=pytest.mark.matrix) for f in FLAVORS for seed in (1, 2)]


@pytest.mark.parametrize(("flavor", "seed", "rounds"), [*QUICK, *LONG])
def test_every_value_comes_back_under_its_own_name(tmp_path, flavor, seed, rounds):
    history = History(tmp_path / "campaign", flavor, seed, tables=10)
    libraries = libraries_of(history.root)
    for number in range(rounds):
        (history.branch if number % 2 else history.work)()
        history.assert_edits_are_kept()
        assert not history.statuses("check")
        routes = {each["name"]: each["route"] for each in history.json("check")["tables"]}
        class_path = compiled(history.root, libraries, history.root.glob("src/main/**/*.java"))
        with started(history.root, class_path) as http:
            for table in history.tables:
                probe(http, routes[table.name], table, history.database)
    print(dict(history.counts))
    for command in ("generate", "resolve"):
        assert history.counts[f"{command}: clean"] > history.counts[f"{command}: not clean"]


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
