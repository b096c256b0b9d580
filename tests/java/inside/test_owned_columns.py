"""Columns that the server sets: no request can, and an update keeps the created ones."""

from datetime import datetime
from uuid import UUID

import pytest

from tests.java.cells import JPA, MIXED, MYBATIS, PLUS
from tests.java.contract.probe import expect_errors, expect_problem
from tests.java.inside.hosts import on_hosts

_LONG_AGO = datetime(2001, 1, 1)
_FORGED_TIME = "1999-01-01T00:00:00"
_AUDIT = ("create_by", "create_time", "update_by", "update_time")

suggested = on_hosts("audited", "unaudited")


def _as(user, app, method, path, body):
    answer = app.http.call(method, path, body, headers={"X-User": user})
    return answer.expect(201 if method == "POST" else 200).json


def _forged(app, columns):
    return {app.key(name): "eve" if name.endswith("_by") else _FORGED_TIME for name in columns}


def _expect_audit(app, table, prefix, columns=_AUDIT):
    """Ada creates a row and Bob changes it. `prefix` marks a name from the project's own code."""
    create_by, create_time, update_by, update_time = columns
    route, forged = app.route(table), _forged(app, columns)
    expect_errors(app.http.call("POST", route, {"body": "a"} | forged), 400, *forged)
    made = _as("ada", app, "POST", route, {"body": "a"})
    row = f"WHERE id = {made['id']}"
    stored = f"SELECT {', '.join(columns)} FROM {table} {row}"
    [(creator, created, updater, updated)] = app.sql(stored)
    assert creator == updater == made[app.key(create_by)] == f"{prefix}ada"
    assert min(created, updated) > _LONG_AGO

    for user, extra in (("bob", forged), ("cy", {})):
        app.sql(
            f"UPDATE {table} SET {create_time}='{_LONG_AGO}', {update_time}='{_LONG_AGO}' {row}"
        )
        changed = _as(user, app, "PUT", f"{route}/{made['id']}", {"body": user} | extra)
        [(creator, created, updater, updated)] = app.sql(stored)
        assert (creator, created) == (f"{prefix}ada", _LONG_AGO)
        assert updater == changed[app.key(update_by)] == f"{prefix}{user}"
        assert updated > _LONG_AGO


@on_hosts("plugins", flavors=(PLUS, MIXED))
def test_the_fill_fields_of_a_base_class_are_filled(app):
    _expect_audit(app, "task", "own:")


@on_hosts("plugins", flavors=(MYBATIS,))
def test_plain_mybatis_lets_no_request_set_or_erase_a_fill_field(app):
    route, forged = app.route("task"), _forged(app, _AUDIT)
    expect_errors(app.http.call("POST", route, forged), 400, *forged)
    key = app.http.post(route, {})["id"]
    assert app.sql("SELECT id FROM task WHERE 'eve' IN (create_by, update_by)") == []
    app.sql(f"UPDATE task SET create_by = 'ada' WHERE id = {key}")
    for body in (forged, {}):
        app.http.put(f"{route}/{key}", body)
        assert app.sql(f"SELECT create_by FROM task WHERE id = {key}") == [("ada",)]


@on_hosts("plugins", "hibernate", flavors=(PLUS, MIXED, JPA))
def test_the_recipe_hands_columns_to_the_framework(app):
    _expect_audit(app, "memo", "own:")


@on_hosts("plain")
def test_the_recipe_hands_columns_to_the_clock_and_the_user(app):
    _expect_audit(app, "entry", "", ("made_by", "made_at", "touched_by", "touched_at"))
    assert app.http.post(app.route("entry"), {})["madeBy"] == "anonymous"


@on_hosts("plain")
def test_the_recipe_hands_columns_to_generators_expressions_and_the_database(app):
    route = app.route("entry")
    forged = {"trace": "eve", "serialNo": 1, "origin": "eve", "beat": 1, "shelf": 1}
    expect_errors(app.http.call("POST", route, forged), 400, *forged)
    made, other = app.http.post(route, {}), app.http.post(route, {})
    assert (made["origin"], made["shelf"]) == ("<web> & 2", 7)
    assert UUID(made["trace"]) != UUID(other["trace"])
    assert 2**40 < int(made["serialNo"]) < int(other["serialNo"])

    changed = app.http.put(f"{route}/{made['id']}", forged)

    assert 1 != int(made["beat"]) < int(changed["beat"])
    for name in forged.keys() - {"beat"}:
        assert changed[name] == made[name]


def _expect_made_keys(app, table, forged):
    """The keys of two new rows. One that asks for `forged` is refused."""
    expect_errors(app.http.call("POST", app.route(table), {"id": forged}), 400, "id")
    keys = []
    for body in ({"label": "bare"}, {"label": "null", "id": None}):
        answer = app.http.call("POST", app.route(table), body).expect(201)
        key = answer.json["id"]
        assert app.http.get(answer.headers["Location"]) == {"id": key, "label": body["label"]}
        assert app.sql(f"SELECT label FROM {table} WHERE id = '{key}'") == [(body["label"],)]
        keys.append(key)
    return keys


@on_hosts("plain", "audited", "unaudited", on="postgresql")
def test_a_trigger_makes_the_key(app):
    assert _expect_made_keys(app, "parcel", 77) == [1, 2]


@on_hosts("plain", on="postgresql")
def test_a_trigger_makes_a_key_that_is_no_number(app):
    assert _expect_made_keys(app, "voucher", "V-0") == ["V-1", "V-2"]


@on_hosts("plain", "audited", "unaudited", where=lambda host: host.engine != "mysql")
def test_a_sequence_makes_the_key(app):
    assert _expect_made_keys(app, "ticket", 77) == [500, 501]


@on_hosts("plain")
def test_a_snowflake_id_is_the_key(app):
    first, second = _expect_made_keys(app, "crystal", 77)
    assert 2**40 < int(first) < int(second)


@on_hosts("plain")
def test_a_uuid_is_the_key(app):
    first, second = _expect_made_keys(app, "badge", "11111111-1111-4111-8111-111111111111")
    assert UUID(first) != UUID(second)


@on_hosts("audited")
def test_audit_columns_are_suggested_for_the_projects_framework(app):
    _expect_audit(app, "memo", "own:")


@on_hosts("unaudited")
def test_audit_columns_are_suggested_for_the_clock_and_the_principal(app):
    _expect_audit(app, "memo", "")
    assert app.http.post(app.route("memo"), {})["createBy"] == "anonymous"


@suggested
@pytest.mark.parametrize(
    ("table", "column", "mark"), [("brand", "delete_status", 1), ("worker", "deleted_flag", True)]
)
def test_soft_delete_is_suggested_for_each_tables_own_column(app, table, column, mark):
    route = app.route(table)
    expect_errors(app.http.call("POST", route, {app.key(column): mark}), 400, app.key(column))
    gone, kept = (app.http.post(route, {"label": "x"}) for _ in range(2))

    app.http.delete(f"{route}/{gone['id']}")

    assert app.sql(f"SELECT {column} FROM {table} ORDER BY id") == [(1,), (0,)]
    expect_problem(app.http.call("GET", f"{route}/{gone['id']}"), 404)
    assert app.http.get(route)["content"] == [kept]


@suggested
def test_a_version_is_suggested(app):
    path = f"{app.route('stock')}/{app.http.post(app.route('stock'), {})['id']}"
    assert app.http.put(path, {"label": "a", "version": 0})["version"] == 1
    expect_problem(app.http.call("PUT", path, {"label": "b", "version": 0}), 409)
    app.http.delete(path)
    assert app.sql("SELECT id FROM stock") == []
