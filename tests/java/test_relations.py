"""What the schema-driven suite cannot know of schemas/relations.sql."""

import base64
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.java.cells import SUGGESTED, on_cells
from tests.java.contract.probe import expect_errors

relations = on_cells("relations", suggested=SUGGESTED)
DOCUMENTS = "/api/documents"


@relations
def test_every_kind_of_key_gives_its_relation(app):
    found = {
        table["name"]: {f"{each['kind']} {each['name']}" for each in table["relations"]}
        for table in app.generated["tables"]
    }
    assert found["region"] == {"children details"}
    assert found["office"] == {"reference region", "reference head", "links badges"}
    assert found["transfer"] == {
        *("reference fromOffice", "reference toOffice", "reference senderPerson", "children steps")
    }
    assert found["person"] >= {"tree children", "reference manager", "links skills"}
    assert found["invoice"] == {"children items", "links skills"}
    assert found["invoice_item"] == {"reference invoice", "children parts"}


@relations
def test_a_label_is_a_name_and_never_a_secret(app):
    is_made = app.java("badge")["id"] == "UUID"
    key = {} if is_made else {"id": "abcdef00-1111-4000-8000-000000000001"}
    badge = app.http.post("/api/badges", key | {"apiToken": "t"})
    body = {"email": "ada@example.org", "firstName": "Ada", "lastName": "King"}
    ada = app.http.post("/api/people", body | {"badgeId": badge["id"]})
    office = app.http.post("/api/offices", {"name": "Labels", "headId": ada["id"]})
    transfer = app.http.post(
        "/api/transfers", {"fromOfficeId": office["id"], "sender": ada["email"]}
    )

    assert ada["badge"] == {"id": badge["id"], "label": badge["id"]}
    assert office["head"] == transfer["senderPerson"] == {"id": ada["id"], "label": "Ada King"}

    app.http.delete(f"/api/people/{ada['id']}")
    path = f"/api/offices/{office['id']}"
    assert app.http.put(path, app.http.get(path))["head"] is None
    another = app.http.call("POST", "/api/offices", {"name": "Late", "headId": ada["id"]})
    expect_errors(another, 409, "headId")


@relations
def test_a_childs_secret_is_needed_once_and_then_kept(app):
    office = app.http.post("/api/offices", {"name": "Secrets"})["id"]
    steps = [{"stepNo": 1, "password": "open"}]
    transfer = app.http.post("/api/transfers", {"fromOfficeId": office, "steps": steps})
    path = f"/api/transfers/{transfer['id']}"

    assert "open" not in str(app.http.put(path, transfer))
    stored = app.sql(f"SELECT password FROM transfer_step WHERE transfer_id = {transfer['id']}")
    assert stored == [("open",)]
    added = app.http.call("PATCH", path, {"steps": [{"stepNo": 1}, {"stepNo": 2}]})
    expect_errors(added, 400, "steps[1].password")
    expect_errors(app.http.call("PATCH", path, {"steps": steps * 2}), 400, "steps[1]")


@relations
def test_children_of_children_are_written(app):
    scan = base64.b64encode(b"scan").decode()
    item = {"title": "Desk", "scan": scan, "parts": [{"title": "Leg"}]}
    invoice = app.http.post("/api/invoices", {"items": [item]})
    path, [stored] = f"/api/invoices/{invoice['id']}", invoice["items"]
    parts = f"SELECT title FROM invoice_item_part WHERE item_id = {stored['id']}"

    again = app.http.put(path, invoice)
    assert (again["version"], again["items"][0]["scan"], app.sql(parts)) == (1, scan, [("Leg",)])
    stale = app.http.call("PATCH", path, {"items": [stored | {"version": 7}]})
    expect_errors(stale, 409, "items[0]")
    wrong = app.http.call("PATCH", path, {"items": [item | {"parts": [{"id": 0, "title": "x"}]}]})
    expect_errors(wrong, 400, "items[0].parts[0].id")


@relations
def test_a_parent_key_of_zero_marks_a_root(app):
    top = app.http.post("/api/menus", {"name": "Top"})
    app.http.post("/api/menus", {"name": "Below", "parentId": top["id"]})

    [root] = [each for each in app.http.get("/api/menus/tree") if each["id"] == top["id"]]
    assert (root["parentId"], root["parent"], root["children"][0]["name"]) == (0, None, "Below")


@relations
@pytest.mark.parametrize(
    ("field", "bad", "good"),
    [
        ("kind", "axb", "it's"),
        ("copies", 3, 5),
        ("sign", "ab", "abc"),
        ("ratio", 0, 1),
        ("ratio", 1.01, 0.01),
        ("slug", "a b", "a-b"),
    ],
)
def test_a_check_names_its_field(app, field, bad, good):
    expect_errors(app.http.call("POST", DOCUMENTS, {field: bad}), 400, field)
    path = f"{DOCUMENTS}/{app.http.post(DOCUMENTS, {field: good})['id']}"
    expect_errors(app.http.call("PATCH", path, {field: bad}), 400, field)


@relations
def test_a_batch_is_all_or_nothing(app):
    def titles():
        return [each["title"] for each in app.http.get(DOCUMENTS, q="batch ")["content"]]

    rows = [{"title": "batch 1"}, {"title": "batch 2"}]
    for bad, field in (({"copies": 3}, "copies"), ({"slug": "a b"}, "slug"), ({"x": 1}, "x")):
        expect_errors(
            app.http.call("POST", f"{DOCUMENTS}/batch", [*rows, bad]), 400, f"[2].{field}"
        )
    app.http.call("POST", f"{DOCUMENTS}/batch", rows[:1] * 1001).expect(400)
    assert titles() == []
    ids = [str(each["id"]) for each in app.http.post(f"{DOCUMENTS}/batch", rows)]

    for query in ("", "?ids=", "?ids=" + ",".join(["1"] * 1001)):
        expect_errors(app.http.call("DELETE", DOCUMENTS + query), 400, "ids")
    app.http.call("DELETE", f"{DOCUMENTS}?ids={ids[0]},999999").expect(404)
    assert titles() == ["batch 1", "batch 2"]
    app.http.delete(f"{DOCUMENTS}?ids={','.join(ids)}")
    assert titles() == []


@relations
def test_a_table_can_be_read_only(app):
    assert app.entry("archive")["endpoints"] == ["GET /api/archives", "GET /api/archives/{id}"]
    app.http.call("POST", "/api/archives", {}).expect(405)


@relations
def test_a_table_can_have_no_endpoint(app):
    assert app.entry("vault")["endpoints"] == []
    app.http.call("GET", "/api/vaults").expect(404)


@relations
def test_lists_are_written_by_put_where_there_is_no_patch(app):
    shelf = app.http.post("/api/shelves", {"lines": [{"title": "Top", "details": [{}]}]})
    path, lines = f"/api/shelves/{shelf['id']}", [shelf["lines"][0] | {"title": "Low"}]

    assert app.http.put(path, shelf | {"lines": lines})["lines"] == lines
    app.http.call("PATCH", path, {}).expect(405)


@relations
def test_json_can_be_a_string(app):
    assert app.http.post("/api/shelves", {"meta": '{"a": 1}'})["meta"] == '{"a": 1}'
    expect_errors(app.http.call("POST", "/api/shelves", {"meta": {"a": 1}}), 400, "meta")


@relations
def test_two_patches_at_once_both_take_effect(app):
    def patch(path, body):
        with app.http.another() as http:
            http.patch(path, body)

    for _ in range(10):
        path = f"{DOCUMENTS}/{app.http.post(DOCUMENTS, {})['id']}"
        with ThreadPoolExecutor() as pool:
            list(pool.map(patch, [path] * 2, [{"title": "Both"}, {"copies": 2}]))
        assert app.http.get(path).items() >= {"title": "Both", "copies": 2}.items()


@relations
def test_twenty_clients_list_large_values_in_512_mb(app):
    content = bytes(2 * 1024 * 1024)
    for _ in range(20):
        app.database.query("INSERT INTO document (title, content) VALUES ('large', %s)", [content])

    def listed(_):
        with app.http.another() as http:
            return http.get(DOCUMENTS, title="large")["content"]

    try:
        with ThreadPoolExecutor(20) as pool:
            pages = list(pool.map(listed, range(20)))
        single = app.http.get(f"{DOCUMENTS}/{pages[0][0]['id']}")
    finally:
        app.sql("DELETE FROM document WHERE title = 'large'")
    assert [len(page) for page in pages] == [20] * 20
    assert not any("content" in row for row in pages[0])
    assert base64.b64decode(single["content"]) == content
