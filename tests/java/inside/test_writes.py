"""Writes whose outcome the database decides: tests/cases/writes.*.sql, and more of their kind."""

from base64 import b64encode, urlsafe_b64encode
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from uuid import uuid4

import pytest

from tests.java.application import Client
from tests.java.contract.probe import expect_problem
from tests.java.inside.hosted import warnings_in, warns
from tests.java.inside.hosts import on_hosts
from tests.java.inside.setups import LABELS

postgresql = on_hosts("plain", on="postgresql")
mysql = on_hosts("plain", on="mysql")
versioned = on_hosts("plain", "plugins", "hibernate")


def _expect_refusal(answer, *statuses):
    expect_problem(answer, answer.expect(*statuses).status)


@postgresql
def test_row_level_security_refuses_with_4xx(app):
    route = app.route("diary")
    expect_problem(app.http.call("POST", route, {"owner": "other"}), 403)
    _expect_refusal(app.http.call("PUT", f"{route}/100", {"owner": "other", "body": "x"}), 403, 404)
    _expect_refusal(app.http.call("DELETE", f"{route}/100"), 403, 404)
    assert app.sql("SELECT id, body FROM diary") == [(100, "theirs")]

    own = f"{route}/{app.http.post(route, {'owner': 'clerk'})['id']}"
    assert app.http.put(own, {"owner": "clerk", "body": "mine"})["body"] == "mine"
    expect_problem(app.http.call("PUT", own, {"owner": "other"}), 403)
    app.http.delete(own)


@postgresql
@pytest.mark.parametrize(
    ("table", "statuses"), [("statute", [403]), ("relic", [400, 403, 404, 409])]
)
def test_a_write_that_is_forbidden_or_dropped_is_no_success(app, table, statuses):
    route = app.route(table)
    _expect_refusal(app.http.call("POST", route, {"id": 2, "label": "x"}), *statuses)
    _expect_refusal(app.http.call("PUT", f"{route}/1", {"label": "x"}), *statuses)
    _expect_refusal(app.http.call("DELETE", f"{route}/1"), *statuses)
    assert app.sql(f"SELECT * FROM {table}") == [(1, "kept")]


@versioned
def test_a_put_of_the_same_values_is_a_success(app):
    route = app.route("item_line")
    line = {app.key("item_no"): 1, app.key("line_no"): 1, "remark": "same"}
    assert app.http.post(route, line) == app.http.put(f"{route}/1/1", line) == line


@postgresql
def test_a_row_that_a_trigger_routes_elsewhere_gets_201_or_a_warning(app):
    answer = app.http.call("POST", app.route("sample"), {"val": 5})
    assert answer.status == 201 or warns(app.report, "sample", r"trigger\w*"), answer
    assert answer.status < 500, answer
    assert app.sql("SELECT val FROM sample") == ([(5,)] if answer.status == 201 else [])


@postgresql
@pytest.mark.parametrize("table", ["lease", "era"])
def test_an_infinite_time_can_be_sent_back(app, table):
    path, stored = f"{app.route(table)}/1", f"SELECT to_jsonb(t) - 'note' FROM {table} t"
    before = app.sql(stored)
    row = app.http.get(path) | {"note": "seen"}
    assert app.http.put(path, row) == row
    assert app.sql(stored) == before


@postgresql
def test_a_malformed_value_gets_400(app):
    route = app.route("topic")
    made = app.http.post(route, {"path": "a.b"})
    assert made["path"] == "a.b"
    expect_problem(app.http.call("POST", route, {"path": "a..c"}), 400)
    expect_problem(app.http.call("PUT", f"{route}/{made['id']}", {"path": "a..c"}), 400)


@postgresql
def test_keys_that_are_secrets_are_never_returned(app):
    partner = app.http.post(app.route("partner"), {"hmacKey": "hush", "sortKey": "s"})
    key = app.http.post(app.route("api_keys"), {"name": "n", "value": "hush"})
    assert (partner, key) == ({"id": 1, "sortKey": "s"}, {"id": 1, "name": "n"})
    assert app.sql("SELECT hmac_key, value FROM partner, api_keys") == [("hush", "hush")]
    app.http.call("GET", app.route("api_keys"), query={"value": "hush"}).expect(400)


@mysql
def test_a_binary_key_can_be_a_uuid(app):
    route, key = app.route("device"), uuid4()
    device = {"id": str(key), "label": "d"}
    assert app.http.post(route, device) == app.http.get(f"{route}/{key}") == device
    assert app.sql("SELECT id FROM device") == [(key.bytes,)]
    assert app.http.get(route, id=[key, uuid4()])["content"] == [device]
    expect_problem(app.http.call("POST", route, {"id": "0102"}), 400)
    expect_problem(app.http.call("GET", f"{route}/0102"), 400)
    assert app.http.put(f"{route}/{key}", {"label": "e"})["label"] == "e"
    app.http.delete(f"{route}/{key}")


@mysql
@pytest.mark.parametrize("length", [15, 17])
def test_a_binary_key_of_the_wrong_length_gets_400(app, length):
    route, wrong = app.route("gizmo"), b"k" * length
    expect_problem(app.http.call("POST", route, {"id": b64encode(wrong).decode()}), 400, "id")
    path = f"{route}/{urlsafe_b64encode(wrong).decode().rstrip('=')}"
    for method, body in (("GET", None), ("PUT", {"label": "x"}), ("DELETE", None)):
        expect_problem(app.http.call(method, path, body), 400)

    right = app.http.call("POST", route, {"id": b64encode(b"k" * 16).decode()}).expect(201)
    app.http.delete(right.headers["Location"])
    assert app.sql("SELECT id FROM gizmo") == []


@mysql
def test_no_post_where_a_required_column_is_left_out(app):
    assert warns(app.report, "kiosk", "spot", "POST"), warnings_in(app.report)
    app.http.call("POST", app.route("kiosk"), {}).expect(405)
    app.sql("INSERT INTO kiosk VALUES (1, POINT(1, 2))")
    assert app.http.get(app.route("kiosk"))["content"] == [{"id": 1}]


@mysql
def test_species_is_its_own_singular(app):
    assert app.entry("species")["class"].rpartition(".")[2] == "Species"
    assert app.http.post("/api/species", {"id": 1}) == {"id": 1}


@on_hosts("plain")
def test_an_enum_too_large_for_javac_is_a_string(app):
    assert warns(app.report, "hue", "String"), warnings_in(app.report)
    route, paint = app.route("paint"), {"id": 1, "hue": LABELS[-1]}
    assert app.http.post(route, paint) == paint
    assert app.http.get(route, hue=[LABELS[0], LABELS[-1]])["content"] == [paint]
    expect_problem(app.http.call("POST", route, {"id": 2, "hue": "nonesuch"}), 400)


def _put_from_20_clients(app, body, times, method="PUT"):
    """How often each status came back, and the version that the row then has."""
    route = app.route("counter")
    path = f"{route}/{app.http.post(route, {})['id']}"

    def put(number):
        with closing(Client(app.http.port, None)) as client:
            bodies = (body | {"label": f"{number}-{turn}"} for turn in range(times))
            return [client.call(method, path, each).status for each in bodies]

    with ThreadPoolExecutor(20) as pool:
        statuses = Counter(status for found in pool.map(put, range(20)) for status in found)
    return statuses, app.http.get(path)["version"]


@versioned
def test_only_a_patch_needs_no_version(app):
    assert _put_from_20_clients(app, {}, times=1) == ({400: 20}, 0)
    assert _put_from_20_clients(app, {}, times=10, method="PATCH") == ({200: 200}, 200)


@versioned
def test_of_puts_with_one_version_only_one_wins(app):
    assert _put_from_20_clients(app, {"version": 0}, times=1) == ({200: 1, 409: 19}, 1)
