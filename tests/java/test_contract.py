"""The REST contract on every table of every schema."""

import pytest

from tests.databases import dialect
from tests.java.cells import EITHER, JPA, on_cells
from tests.java.contract import suite
from tests.java.contract.resources import natural_key, resources
from tests.java.sources import SOURCES


@on_cells()
def test_only_keyless_tables_on_jpa_are_left_out(app):
    keyless = {table.id for table in app.schema.tables if not natural_key(table)} - {"reading"}
    skipped = {each["name"]: each["reason"] for each in app.generated["skipped"]}

    assert skipped.keys() == (keyless if app.cell.flavor == JPA else set())
    assert all("key" in reason for reason in skipped.values())
    assert len(app.generated["tables"]) + len(skipped) == len(app.schema.tables)
    without_route = {each["name"] for each in app.generated["tables"] if not each["route"]}
    assert without_route <= {"draft", "session_key"}


@on_cells(where=lambda cell: cell.row.source != "variants", suggested=EITHER)
def test_every_table_keeps_the_contract(app):
    row, source = app.cell.row, SOURCES[app.cell.row.source]
    found = resources(
        app.schema,
        app.generated,
        app.inspected,
        source.by_dialect.get(dialect(row.engine), source.hints),
        ids_as_strings="ids_as_strings = true" in source.recipe,
        recipe=app.recipe,
    )

    outcome = suite.run(app.http, app.database, found, source.leave)

    if outcome.failures:
        (app.root / "failures.txt").write_text("\n".join(map(str, outcome.failures)), "utf-8")
        heading = f"{len(outcome.failures)} checks failed, in {app.root}:"
        pytest.fail("\n".join([heading, *_first_of_each_table(outcome.failures)]), pytrace=False)
    assert tuple(outcome.reads_only) == source.reads_only, outcome.reads_only


@on_cells(where=lambda cell: "openapi" in cell.row.switches, suggested=EITHER)
def test_openapi_describes_every_route(app):
    described = app.http.get("/v3/api-docs")

    routes = {each["route"] for each in app.generated["tables"] if each["endpoints"]} - {None}
    assert routes <= described["paths"].keys()


def _first_of_each_table(failures):
    firsts = {}
    for failure in failures:
        firsts.setdefault(failure.table, []).append(failure)
    for first, *rest in firsts.values():
        yield str(first) + (f"\n      also: {', '.join(f.check for f in rest)}" if rest else "")
