"""What tests/cases/mysql.sql and the awkward schema call right, beyond the common contract."""

import re
from datetime import datetime

from tests.java.cells import on_cells
from tests.java.contract.probe import expect_problem

pytestmark = on_cells("cases", on="mysql")


def test_only_tinyint_1_is_a_boolean(app):
    assert app.java("lamp") == {
        "id": "Integer",
        "lit": "Boolean",
        "mode": "Boolean",
        "hue": "Integer",
    }
    lamp = {"id": 1, "lit": True, "mode": False, "hue": -7}
    assert app.http.post(app.route("lamp"), lamp) == lamp


def test_unsigned_integers_keep_their_range(app):
    assert list(app.java("meter").values()) == ["Long", "Integer", "Integer", "Long"]
    largest = {"a": 255, "b": 65535, "c": 4294967295}
    made = app.http.post(app.route("meter"), largest)
    assert made == largest | {"id": made["id"]}
    assert app.sql(f"SELECT a, b, c FROM meter WHERE id = {made['id']}") == [(*largest.values(),)]
    for name, limit in largest.items():
        for bad in (-1, limit + 1):
            expect_problem(app.http.call("POST", app.route("meter"), {name: bad}), 400, name)


def test_unsigned_bigint_is_a_long_only_as_a_generated_key(app):
    assert app.java("digest") == {"id": "Long", "hash64": "BigInteger"}
    assert app.java("tenant_detail")["tenant_id"] == "Long"
    made = app.http.post(app.route("digest"), {"hash64": 2**64 - 1})
    assert app.http.get(f"{app.route('digest')}/{made['id']}")["hash64"] == 2**64 - 1


def test_a_year_is_a_number(app):
    app.http.post(app.route("wine"), {"id": 1, "vintage": 2019})
    assert app.http.get(f"{app.route('wine')}/1") == {"id": 1, "vintage": 2019}


def test_an_enum_goes_by_its_labels(app):
    types = app.java("shirt")
    assert types["extras"] == "String"
    assert len(re.findall(r'^    \w+\(".*"\)[,;]$', app.source(types["fit"]), re.MULTILINE)) == 4
    for number, label in enumerate(("slim", "x-large", "it's, big", ""), 1):
        shirt = {"id": number, "fit": label, "extras": "tag,box"}
        assert app.http.post(app.route("shirt"), shirt) == shirt
        assert app.sql(f"SELECT fit + 0 FROM shirt WHERE id = {number}") == [(number,)]
    found = app.http.get(app.route("shirt"), fit="it's, big")["content"]
    assert {each["fit"] for each in found} == {"it's, big"}


def test_a_long_id_is_a_number_until_javascript_would_round_it(app):
    for sent, shown in ((2**53 - 1, 2**53 - 1), (2**53 + 1, "9007199254740993")):
        assert app.http.post(app.route("post"), {"id": sent}) == {"id": shown, "parentId": None}


def test_java_keywords_get_legal_names(app):
    names = app.java("seat", "java_name")
    assert "getClass()" not in app.source("Seat")
    app.http.post(app.route("seat"), {"id": 1, names["class"]: "first", names["default"]: 2})
    assert app.sql("SELECT `class`, `default` FROM seat WHERE id = 1") == [("first", 2)]


def test_sql_keywords_work_as_names(app):
    route, order = app.route("order"), {"id": 1, "key": "k", "rank": 1, "virtual": 2, "desc": "d"}
    assert app.http.post(route, order) == order
    assert app.http.put(f"{route}/1", order | {"rank": 5}) == order | {"rank": 5}
    assert app.http.get(f"{route}/1")["rank"] == 5
    for name in order:
        assert len(app.http.get(route, id=1, sort=f"{name},desc")["content"]) == 1
    app.http.delete(f"{route}/1")


def test_a_one_letter_word_keeps_one_json_key(app):
    plot = {"id": 1, "xAxis": 5, "eMail": "a@b"}
    assert app.http.post(app.route("plot"), plot) == plot


def test_defaults_apply_and_on_update_timestamps_are_read_only(app):
    route, forged = app.route("card"), {"touchedAt": "2001-01-01T00:00:00"}
    app.http.call("POST", route, {"memo": "m"} | forged).expect(400)
    card = app.http.post(route, {"memo": "m"})
    assert card["level"] == 3
    changed = app.http.put(f"{route}/{card['id']}", {"memo": None, "level": 4} | forged)
    assert app.sql(f"SELECT memo, level FROM card WHERE id = {card['id']}") == [(None, 4)]
    assert min(datetime.fromisoformat(each["touchedAt"]).year for each in (card, changed)) > 2001


def test_user_and_users_stay_apart(app):
    user, users = app.entry("user"), app.entry("users")
    assert list(app.java("user")) == ["id", "login", "password_hash"]
    assert user["class"] != users["class"]
    assert user["route"] != users["route"]
    body = {"login": "ada", "passwordHash": "h" * 60}
    assert app.http.post(user["route"], body).keys() == {"id", "login"}
    expect_problem(app.http.call("POST", user["route"], body), 409)


def test_paging_works_beside_columns_of_the_same_names(app):
    route = app.route("page")
    for number in (1, 2, 3):
        app.http.post(route, {"id": number, "page": 77, "size": 10 - number, "sort": number})
    found = app.http.get(route, pageEquals=77, page=1, size=2, sort="size,asc")
    assert (found["content"], found["totalElements"]) == (
        [{"id": 1, "page": 77, "size": 9, "sort": 1}],
        3,
    )


def test_a_geometry_is_warned_of_and_left_alone(app):
    assert any("spot" in str(warning) for warning in app.generated["warnings"])
    app.sql("INSERT INTO place (id, spot) VALUES (1, POINT(1, 2))")
    assert app.http.put(f"{app.route('place')}/1", {"name": "here"})["name"] == "here"
    assert app.sql("SELECT ST_AsText(spot) FROM place WHERE id = 1") == [("POINT(1 2)",)]


def test_a_key_that_cannot_be_read_back_must_be_sent(app):
    assert any("voucher" in str(warning) for warning in app.generated["warnings"])
    expect_problem(app.http.call("POST", app.route("voucher"), {"worth": 1}), 400, "code")


def test_a_value_that_only_the_database_refuses_gets_400(app):
    expect_problem(
        app.http.call("POST", app.route("shirt"), {"id": 9, "fit": "slim", "extras": "?"}), 400
    )
    expect_problem(app.http.call("POST", app.route("wine"), {"id": 9, "vintage": 1500}), 400)
