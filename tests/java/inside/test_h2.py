"""Code for a schema of plain names, generated from PostgreSQL or MySQL, also runs on H2."""

from decimal import Decimal

import pytest

from tests.java.contract.probe import expect_problem
from tests.java.inside.hosts import on_hosts
from tests.java.inside.items import MATCHES, codes

pytestmark = on_hosts("plain")

_ITEM = {
    "code": "e",
    "name": "new",
    "amount": 5,
    "price": Decimal("5.25"),
    "active": True,
    "born": "2024-02-29",
    "seen": "2024-02-29T23:59:58",
    "tag": "55555555-5555-4555-8555-555555555555",
    "state": "on hold",
}


@pytest.fixture
def h2(app):
    yield app.h2
    print(*app.h2.trouble()[-3:], sep="\n")


def test_filters(h2):
    found = {case: codes(h2, **query) for case, (query, _) in MATCHES.items()}
    assert found == {case: wanted for case, (_, wanted) in MATCHES.items()}


def test_sorting_and_paging(h2):
    assert codes(h2, sort="price,desc", amountTo=4) == "dcba"
    page = h2.get("/api/items", sort="name", amountTo=4, page=1, size=3)
    assert ([row["code"] for row in page["content"]], page["totalPages"]) == (["c"], 2)


def test_a_row_with_an_identity(app, h2):
    made = h2.post("/api/items", _ITEM)
    path = f"/api/items/{made['id']}"
    assert made == h2.get(path) == _ITEM | {"id": made["id"], "grade": 3}
    assert app.sql("SELECT id FROM item WHERE code = 'e'") == []

    changed = made | {"name": None, "active": False, "state": "PAID"}
    assert h2.put(path, changed) == h2.get(path) == changed
    assert h2.put(path, {"code": "e"})["state"] is None
    h2.delete(path)
    expect_problem(h2.call("GET", path), 404)


def test_a_row_with_a_composite_key(h2):
    route, line = "/api/item-lines", {"itemNo": 1, "lineNo": 2, "remark": "r"}
    assert h2.post(route, line) == line
    expect_problem(h2.call("POST", route, line), 409)
    assert h2.put(f"{route}/1/2", {"remark": "s"}) == line | {"remark": "s"}
    h2.delete(f"{route}/1/2")
    expect_problem(h2.call("DELETE", f"{route}/1/2"), 404)


def test_a_duplicate_gets_409(h2):
    expect_problem(h2.call("POST", "/api/items", {"code": "a"}), 409)
    expect_problem(h2.call("PUT", "/api/items/2", {"code": "a"}), 409)


def test_a_version(h2):
    path = f"/api/counters/{h2.post('/api/counters', {})['id']}"
    assert h2.put(path, {"label": "a", "version": 0})["version"] == 1
    expect_problem(h2.call("PUT", path, {"label": "b", "version": 0}), 409)
