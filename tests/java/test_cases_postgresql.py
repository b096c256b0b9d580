"""What tests/cases/postgresql.sql and the awkward schema call right, beyond the common contract."""

import html
import re
from datetime import datetime, time
from decimal import Decimal
from uuid import UUID

from tests.java.cells import JPA, on_cells
from tests.java.contract.probe import expect_problem

everywhere = on_cells("cases", on="postgresql")


@everywhere
def test_numerics_are_exact_and_limited_only_as_declared(app):
    assert list(app.java("ledger").values())[1:] == ["BigDecimal"] * 4
    assert app.source("LedgerRequest").count("@Digits") == 3
    free = Decimal("1234567890123456789012345678901234567890.0123456789")
    ledger = {
        "id": 1,
        "yen": 10**13 - 1,
        "big": 10**30 - 1,
        "free": free,
        "rate": Decimal("1.2345"),
    }
    assert app.http.post(app.route("ledger"), ledger) == ledger
    too_fine = {"id": 2, "rate": Decimal("1.23456")}
    expect_problem(app.http.call("POST", app.route("ledger"), too_fine), 400, "rate")


@everywhere
def test_json_is_written_as_json(app):
    route = app.route("profile")
    made = app.http.post(route, {"prefs": {"a": 1}, "raw": [1, 2]})
    changed = app.http.put(f"{route}/{made['id']}", {"prefs": {"a": 2}, "raw": "text"})
    stored = app.sql(f"SELECT prefs -> 'a', json_typeof(raw) FROM profile WHERE id = {made['id']}")
    app.http.delete(f"{route}/{made['id']}")
    assert (made["raw"], changed["prefs"], changed["raw"]) == ([1, 2], {"a": 2}, "text")
    assert stored == [(2, "string")]
    assert not re.search(r"\braw\b", app.source("ProfileFilter"))
    expect_problem(app.http.call("POST", route, b'{"prefs": {not json}'), 400)


@everywhere
def test_a_uuid_key_comes_from_the_database(app):
    assert app.java("ticket") == {"id": "UUID", "owner_ref": "UUID"}
    made = app.http.post(app.route("ticket"), {})
    assert (UUID(made["id"]),) in app.sql("SELECT id FROM ticket")


@everywhere
def test_a_null_array_is_not_an_empty_one(app):
    assert app.java("note") == {"id": "Integer", "labels": "String[]", "marks": "Integer[]"}
    for marks in (None, [], [1, None]):
        made = app.http.post(app.route("note"), {"marks": marks})
        assert (made["labels"], made["marks"]) == ([], marks)
        assert app.sql(f"SELECT marks FROM note WHERE id = {made['id']}") == [(marks,)]


@everywhere
def test_two_tables_share_one_enum(app):
    assert app.java("task")["phase"] == app.java("epic")["phase"] == "Phase"
    assert "enum Phase" in app.source("Phase")
    route = app.route("task")
    task = app.http.post(route, {"phase": "2nd pass"})
    task = app.http.put(f"{route}/{task['id']}", {"phase": "in-review"})
    found = app.http.get(route, phase="in-review", size=200)["content"]
    assert task in found
    assert {each["phase"] for each in found} == {"in-review"}


@everywhere
def test_an_instant_survives_the_time_zone_of_the_jvm(app):
    assert list(app.java("ping").values())[1:] == ["OffsetDateTime", "LocalDateTime", "OffsetTime"]
    seen, wall, opens = "2024-03-01T23:30:00-08:00", "2024-03-01T23:30:00", "09:00:00+02:00"
    app.http.post(app.route("ping"), {"id": 1, "seen": seen, "wall": wall, "opens": opens})
    ping = app.http.get(f"{app.route('ping')}/1")
    wanted = (datetime.fromisoformat(seen), datetime.fromisoformat(wall), time.fromisoformat(opens))
    answered = [datetime.fromisoformat(ping[name]) for name in ("seen", "wall")]
    assert (*answered, time.fromisoformat(ping["opens"])) == wanted
    same = f"seen = '{seen}' AND wall = '{wall}' AND opens = '{opens}'"
    assert app.sql(f"SELECT id FROM ping WHERE {same}") == [(1,)]


@everywhere
def test_is_active_and_active_stay_apart(app):
    account = {"id": 1, "isActive": True, "active": False, "isbn": "978"}
    assert app.http.post(app.route("account"), account) == account
    assert app.sql("SELECT is_active, active FROM account WHERE id = 1") == [(True, False)]


@everywhere
def test_names_that_java_forbids_become_distinct_ones(app):
    names = app.java("20-survey", "java_name")
    assert len(set(names.values())) == 4
    body = dict(zip(names.values(), (1, True, 2, 3), strict=True))
    assert app.http.post(app.route("20-survey"), body) == body
    stored = app.sql('SELECT "2fa", "unit price", unit_price FROM "20-survey" WHERE id = 1')
    assert stored == [(True, 2, 3)]


@everywhere
def test_a_composite_key_goes_in_key_order(app):
    route = app.route("line")
    assert app.entry("line")["key"] == ["invoiceNo", "lineNo"]
    assert '"/{invoiceNo}/{lineNo}"' in app.source("LineController")
    for number in (1, 2):
        app.http.post(route, {"invoiceNo": 7, "lineNo": number})
    app.http.delete(f"{route}/7/1")
    assert app.sql("SELECT line_no FROM line WHERE invoice_no = 7") == [(2,)]


@everywhere
def test_tables_of_key_columns_alone(app):
    app.http.call("PUT", f"{app.route('task_epic')}/1/1", {}).expect(405)
    made = app.http.post(app.route("counter"), {})
    assert (made["id"],) in app.sql("SELECT id FROM counter")


@on_cells("cases", on="postgresql", where=lambda cell: cell.flavor != JPA)
def test_a_keyless_table_is_listed_and_added_to_and_a_view_only_listed(app):
    app.http.post(app.route("log"), {"at": "1999-05-05T06:00:00Z", "msg": "hello"})
    assert app.http.get(app.route("log"), msg="hello")["totalElements"] == 1
    assert app.http.get(app.route("daily"), day="1999-05-05")["content"] == [
        {"day": "1999-05-05", "n": 1}
    ]
    app.http.call("DELETE", f"{app.route('log')}/1").expect(404)
    app.http.call("POST", app.route("daily"), {}).expect(405)


@everywhere
def test_a_computed_column_is_in_the_answer(app):
    made = app.http.post(app.route("tile"), {"w": 2, "h": 3})
    assert made["area"] == 6
    assert app.http.put(f"{app.route('tile')}/{made['id']}", {"w": 2, "h": 4})["area"] == 8


@everywhere
def test_a_partitioned_table_is_one_class(app):
    assert [each["name"] for each in app.generated["tables"] if "hit" in each["name"]] == ["hit"]
    outside = {"id": 1, "day": "1999-01-01"}
    expect_problem(app.http.call("POST", app.route("hit"), outside), 400)


@everywhere
def test_tables_of_one_name_in_two_schemas_stay_apart(app):
    shop, hr = app.entry("shop.member"), app.entry("hr.member")
    assert shop["class"] != hr["class"]
    assert app.http.post(shop["route"], {"id": 1}) == {"id": 1, "points": None}
    assert app.http.post(hr["route"], {"badge": "b"}) == {"badge": "b", "grade": None}


@everywhere
def test_comments_can_still_be_read(app):
    javadoc = html.unescape(" ".join(app.source("Job").split()))
    assert "runs ${daily} or #{never} ]]> {{ 7 * 7 }}" in javadoc
    assert r"like */5, kept in C:\users\x, a < b & c -- ok" in javadoc


@everywhere
def test_columns_of_unknown_types_are_warned_of_and_left_alone(app):
    assert any("spot" in str(warning) for warning in app.generated["warnings"])
    made = app.http.post(app.route("exotic"), {"name": "a"})
    app.http.put(f"{app.route('exotic')}/{made['id']}", {"name": "b"})
    stored = app.sql(f"SELECT name, spot::text, grid FROM exotic WHERE id = {made['id']}")
    assert stored == [("b", "(1,2)", [[1, 2], [3, 4]])]


@everywhere
def test_a_domain_brings_its_rules(app):
    route = app.route("every_text")
    expect_problem(app.http.call("POST", route, {}), 400, "nick")
    expect_problem(app.http.call("POST", route, {"nick": "x" * 13}), 400, "nick")
    expect_problem(app.http.call("POST", app.route("every_number"), {"cost": -1}), 400)


@on_cells("cases", on="postgresql", where=lambda cell: cell.flavor != JPA)
def test_a_materialized_view_is_empty_until_it_is_refreshed(app):
    assert app.http.get(app.route("later"))["content"] == []
    app.sql("REFRESH MATERIALIZED VIEW later")
    assert app.http.get(app.route("later"))["content"] == [{"n": 1}]
    app.sql("REFRESH MATERIALIZED VIEW later WITH NO DATA")
