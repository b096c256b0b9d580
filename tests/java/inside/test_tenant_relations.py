"""Tenant 1 calls. Rows 101 are its own, and rows 102 another's, though some lead to each other."""

from tests.java.contract.probe import expect_errors
from tests.java.inside.hosts import on_hosts

related = on_hosts("related")


@related
def test_no_relation_shows_another_tenants_row(app):
    deal = app.http.get("/api/deals/101")

    assert (deal["client_id"], deal["client"]) == (102, None)
    assert [each["short_title"] for each in deal["lines"]] == ["ours"]
    assert deal["marks"] == [{"id": 101, "label": "ours"}]
    assert [each["id"] for each in app.http.get("/api/deals", mark_id=101)["content"]] == [101]
    assert app.http.get("/api/deals", mark_id=102)["content"] == []
    assert app.http.get("/api/deals", q="THEIRS")["content"] == []
    [root] = app.http.get("/api/clients/tree")
    assert (root["full_name"], root["children"]) == ("ours", [])


@related
def test_no_relation_leads_a_write_to_another_tenants_row(app):
    before = app.sql("SELECT * FROM deal_line WHERE tenant_id = 2")
    refused = [
        ({"client_id": 102}, 409, "client_id"),
        ({"mark_ids": [101, 102]}, 409, "mark_ids[1]"),
        ({"lines": [{"id": 103}]}, 400, "lines[0].id"),
        ({"lines": [{"short_title": "too long"}]}, 400, "lines[0].short_title"),
        ({"lines": [{"shortTitle": "x"}]}, 400, "lines[0].shortTitle"),
    ]
    for body, status, field in refused:
        expect_errors(app.http.call("POST", "/api/deals", body), status, field)
    expect_errors(app.http.call("POST", "/api/deal-lines", {"deal_id": 102}), 409, "deal_id")
    app.http.call("PATCH", "/api/deals/102", {"lines": None}).expect(404)
    app.http.call("DELETE", "/api/deals/102").expect(404)

    assert app.sql("SELECT * FROM deal_line WHERE tenant_id = 2") == before


@related
def test_lists_are_stored_for_the_caller(app):
    body = {"client_id": 101, "mark_ids": [101], "lines": [{"short_title": "new"}]}
    deal = app.http.post("/api/deals", body)
    path = f"/api/deals/{deal['id']}"

    for table in ("deal_line", "deal_mark"):
        assert app.sql(f"SELECT tenant_id FROM {table} WHERE deal_id = {deal['id']}") == [(1,)]
    assert app.http.put(path, deal) == deal
    assert app.http.patch(path, {"client_id": None})["client"] is None
    assert app.http.get("/api/deals", client_id_is_null="true")["total_elements"] == 1
    expect_errors(app.http.call("DELETE", path), 409, "lines")
    app.http.patch(path, {"lines": []})
    app.http.delete(path)
