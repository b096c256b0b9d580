"""What the awkward schemas call right on every engine, beyond the common contract."""

from urllib.parse import urlsplit

from tests.java.cells import on_cells
from tests.java.contract.probe import expect_problem

pytestmark = on_cells("cases")


def test_a_failed_check_gets_400(app):
    route, stock = app.route("stock"), {"amount": 1, "apiToken": "t"}
    expect_problem(app.http.call("POST", route, stock | {"amount": -1}), 400)
    made = app.http.post(route, stock)
    expect_problem(app.http.call("PUT", f"{route}/{made['id']}", {"amount": -1}), 400)


def test_a_put_that_breaks_a_unique_index_gets_409(app):
    route = app.route("tenant")
    app.http.post(route, {"slug": "taken"})
    other = app.http.post(route, {"slug": "free"})
    expect_problem(app.http.call("PUT", f"{route}/{other['id']}", {"slug": "taken"}), 409)


def test_a_time_that_the_zone_of_the_jvm_skips_survives(app):
    in_the_gap = "2021-09-26T03:00:00"
    made = app.http.post(app.route("every_time"), {"moment": in_the_gap})
    [(stored,)] = app.sql(f"SELECT moment FROM every_time WHERE id = {made['id']}")
    assert (made["moment"], str(stored)) == (in_the_gap, "2021-09-26 03:00:00")


def test_empty_text_and_zero_are_values(app):
    sku = {"code": "zero", "id": 0, "title": ""}
    assert app.http.post(app.route("sku"), sku) == sku
    assert app.http.get(app.route("sku"), id=0)["content"] == [sku]


def test_sorting_by_several_properties(app):
    route = app.route("sku")
    for code, number in (("a", 1), ("b", 2), ("c", 1)):
        app.http.post(route, {"code": code, "id": number, "title": "trio"})
    found = app.http.get(route, title="trio", sort=["id,asc", "code,desc"])["content"]
    assert [each["code"] for each in found] == ["c", "a", "b"]


def test_a_key_shorter_than_its_char_column_finds_its_row(app):
    rate = {"day": "1990-01-01", "currency": "X", "price": 1}
    rate |= {"side": "bid"} if "side" in app.java("rate") else {}
    made = app.http.call("POST", app.route("rate"), rate).expect(201)
    path = urlsplit(made.headers["Location"]).path

    assert app.http.get(path) == made.json
    assert app.http.put(path, {"price": 2})["price"] == 2
    app.http.delete(path)
