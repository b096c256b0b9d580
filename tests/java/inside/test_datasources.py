"""Under dynamic-datasource, the code of each table runs on the database that it came from."""

import re

import pytest

from tests.java.inside.hosts import on_hosts
from tests.shop import run

pytestmark = on_hosts("datasources")

_GONE = "dropped|no longer|--prune|orphan"


def test_each_table_answers_from_its_own_database(app):
    tables = (("book", app.database, "first"), ("visit", app.second, "second"))
    for table, database, label in tables:
        route = f"/api/{table}s"
        assert app.http.get(route)["content"] == [{"id": 1, "label": label}]
        app.http.post(route, {"id": 2, "label": "new"})
        app.http.put(f"{route}/2", {"label": "changed"})
        assert database.query(f"SELECT label FROM {table} WHERE id = 2") == [("changed",)]
        app.http.delete(f"{route}/2")


def test_the_second_run_leaves_the_first_databases_tables_alone(app):
    assert not re.search(_GONE, str(app.report))


@pytest.mark.parametrize("profile", [(), ("--profile", "default/reports")], ids=["first", "second"])
def test_no_later_run_calls_the_other_databases_tables_dropped(app, profile):
    for command in (("generate", "--all", "--dry-run"), ("check",)):
        said = run(*command, *profile, "--project", app.root).output
        assert not re.search(_GONE, said)
    run("generate", "--all", "--prune", *profile, "--project", app.root)
    assert "@DS" not in app.source("BookServiceImpl")
    assert '@DS("reports")' in app.source("VisitServiceImpl")
