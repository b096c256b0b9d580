"""What the generated code must never lose or get wrong, on the end of schemas/relations.sql."""

import base64
import json
from concurrent.futures import ThreadPoolExecutor

from tests.databases import dialect
from tests.java.cells import SUGGESTED, on_cells
from tests.java.contract.probe import expect_errors, expect_problem

relations = on_cells("relations", suggested=SUGGESTED)
BILLS = "/api/bills"


def create(app, route, **body):
    """The row, and its path."""
    row = app.http.post(route, body)
    return row, f"{route}/{row['id']}"


def lines(*amounts):
    return [{"position": at, "amount": each} for at, each in enumerate(amounts, 1)]


@relations
def test_one_rule_holds_for_every_write_and_survives_a_regeneration(app):
    bill, path = create(app, BILLS, title="Tea", lines=lines(2, 3))
    first, second = bill["lines"]
    put = app.http.put(path, bill | {"lines": [first | {"amount": 10}, second]})
    patched = app.http.patch(path, {"lines": [put["lines"][1], {"position": 5, "amount": 4}]})
    untouched = app.http.patch(path, {"weight": 1.5})
    batch = app.http.post(f"{BILLS}/batch", [{"lines": lines(1)}, {"lines": lines(6, 6)}])

    answers = (bill, put, patched, untouched, *batch)
    assert [each["total"] for each in answers] == [5, 13, 7, 7, 1, 12]
    assert [each["version"] for each in answers] == [0, 1, 2, 3, 0, 0]
    assert untouched["lines"] == patched["lines"]
    assert app.sql(f"SELECT total FROM bill WHERE id = {bill['id']}") == [(7,)]
    assert "@author Every file changes" in app.source("BillServiceImpl")


@relations
def test_a_child_has_no_endpoint_unless_the_recipe_asks(app):
    assert [app.route(each) for each in ("bill_line", "person_skill")] == [None, None]
    app.http.call("GET", "/api/bill-lines").expect(404)
    assert app.http.get(app.route("invoice_item"))["page"] == 0


@relations
def test_a_put_needs_the_version(app):
    bill, path = create(app, BILLS, title="First")

    expect_errors(app.http.call("PUT", path, {"title": "Second"}), 400, "version")

    assert app.http.get(path) == bill


@relations
def test_a_put_of_a_row_from_a_list_keeps_what_the_list_left_out(app):
    scan = base64.b64encode(b"scan").decode()
    bill, path = create(app, BILLS, scan=scan, lines=lines(1))
    [listed] = app.http.get(BILLS, id=bill["id"])["content"]

    assert app.http.put(path, listed | {"weight": 2}) == bill | {"weight": 2, "version": 1}
    assert "scan" not in app.http.patch(path, {"scan": None})


@relations
def test_javascript_deletes_the_row_that_it_has_read(app):
    app.database.execute(
        "INSERT INTO message VALUES (1838271947261849601, 'first'), (1838271947261849600, 'second')"
        ", (7, 'small')"
    )
    text = app.http.call("GET", "/api/messages").text
    small, _, first = json.loads(text, parse_int=lambda digits: int(float(digits)))["content"]

    app.http.delete(f"/api/messages/{first['id']}")

    assert small["id"] == 7
    assert sorted(app.sql("SELECT body FROM message")) == [("second",), ("small",)]


@relations
def test_a_key_that_is_made_large_is_always_a_string(app):
    app.database.execute("INSERT INTO flake VALUES (1, 'imported')")
    made, _ = create(app, "/api/flakes")
    note, _ = create(app, "/api/flake-notes", flakeId="1")

    assert int(made["id"]) > 2**53
    assert (app.http.get("/api/flakes/1")["id"], note["flakeId"], note["flake"]["id"]) == ("1",) * 3


@relations
def test_no_part_of_a_value_is_dropped(app):
    for body, field in (
        ({"lines": [{"position": 1, "amount": 2.9}]}, "lines[0].amount"),
        ({"issuedAt": "2026-03-01T09:00:00Z"}, "issuedAt"),
    ):
        expect_errors(app.http.call("POST", BILLS, body), 400, field)
    person = {"email": "half@example.org", "skillIds": [1.5]}
    expect_errors(app.http.call("POST", "/api/people", person), 400, "skillIds[0]")
    assert create(app, BILLS, lines=lines(2.0))[0]["total"] == 2


@relations
def test_a_patch_does_not_round_a_float_that_it_was_not_sent(app):
    bill, path = create(app, BILLS)
    app.database.execute(f"UPDATE bill SET weight = 1234567.875 WHERE id = {bill['id']}")
    weight = f"SELECT weight * 8 FROM bill WHERE id = {bill['id']}"

    app.http.patch(path, {"title": "Weighed"})
    assert app.sql(weight) == [(9876543,)]

    app.http.patch(path, {"weight": 0.5})
    assert app.sql(weight) == [(4,)]


@relations
def test_a_post_cannot_set_what_the_server_sets(app):
    for field, value in (("createdAt", "2026-03-01T09:00:00"), ("total", 9), ("id", 1)):
        expect_errors(app.http.call("POST", BILLS, {field: value}), 400, field)


@relations
def test_links_that_a_put_has_edited_are_refused(app):
    one, other = (create(app, "/api/skills", title=each)[0]["id"] for each in ("One", "Other"))
    person, path = create(app, "/api/people", email="links@example.org", skillIds=[one])
    edited = person | {"skills": [{"id": other, "label": "Other"}]}

    expect_errors(app.http.call("PUT", path, edited), 400, "skillIds")
    assert app.http.put(path, person) == person
    assert app.http.put(path, person | {"skillIds": [other]})["skills"] == edited["skills"]


@relations
def test_a_link_to_a_deleted_row_comes_back_with_it(app):
    one, other = (create(app, "/api/skills", title=each)[0]["id"] for each in ("One", "Other"))
    person, path = create(app, "/api/people", email="back@example.org", skillIds=[one, other])

    app.http.delete(f"/api/skills/{other}")
    app.http.patch(path, {"skillIds": [one]})
    app.database.execute(f"UPDATE skill SET deleted = 0 WHERE id = {other}")

    assert app.http.get(path) == person


@relations
def test_children_can_swap_and_shift_a_unique_position(app):
    bill, path = create(app, BILLS, lines=lines(1, 2, 3))
    a, b, c = bill["lines"]

    swapped = app.http.patch(path, {"lines": [a | {"position": 2}, b | {"position": 1}, c]})
    shifted = [each | {"position": each["position"] + 1} for each in swapped["lines"][:2]]
    after = app.http.patch(path, {"lines": [{"position": 1, "amount": 9}, *shifted]})

    assert [(each["id"], each["position"]) for each in after["lines"][:2]] == [
        (a["id"], 3),
        (b["id"], 2),
    ]
    assert [each["amount"] for each in after["lines"]] == [1, 2, 9]


@relations
def test_a_new_child_can_take_the_value_that_another_gives_up(app):
    bill, path = create(app, BILLS, lines=[{"position": 1, "amount": 1, "code": "A"}])
    entries = [{"position": 2, "amount": 2, "code": "A"}, bill["lines"][0] | {"code": "B"}]

    assert [each["code"] for each in app.http.patch(path, {"lines": entries})["lines"]] == [
        "B",
        "A",
    ]
    taken = app.http.call("POST", BILLS, {"lines": [{"position": 1, "amount": 1, "code": "A"}]})
    expect_problem(taken, 409, "code")


@relations
def test_rows_that_refer_to_each_other_are_removed_in_an_order_that_works(app):
    plan, path = create(app, "/api/plans", items=[{"name": name} for name in "abcd"])
    a, b, c, d = (each["id"] for each in plan["items"])
    after = {a: b, b: a, c: d, d: c}
    items = [{"id": each, "afterId": after[each]} for each in after]
    app.http.patch(path, {"firstId": a, "items": items})

    left = app.http.patch(path, {"firstId": c, "items": items[2:]})
    assert (left["firstId"], [each["afterId"] for each in left["items"]]) == (c, [d, c])
    app.http.call("PATCH", path, {"items": items[2:3]}).expect(409)
    assert app.http.get(path) == left

    app.http.delete(path)
    assert app.sql(f"SELECT id FROM plan_item WHERE plan_id = {plan['id']}") == []


@relations
def test_new_rows_that_refer_to_each_other_are_added_in_an_order_that_works(app):
    parts = [{"code": "a", "nextCode": "b"}, {"code": "b", "nextCode": "c"}, {"code": "c"}]
    _, path = create(app, "/api/routes", startCode="a", parts=parts)
    parts = [{"code": "b", "nextCode": "x"}, {"code": "x", "nextCode": "y"}, {"code": "y"}]

    route = app.http.put(path, {"startCode": "x", "parts": parts})

    assert route["startCode"] == "x"
    assert [each["nextCode"] for each in route["parts"]] == ["x", "y", None]
    app.http.delete(path)


@relations
def test_a_name_can_be_deleted_twice(app):
    for code in ("a", "b"):
        app.http.delete(create(app, "/api/colours", name="red")[1])
        app.http.post("/api/shades", {"code": code, "name": "red"})
        app.http.delete(f"/api/shades/{code}")

    assert app.sql("SELECT COUNT(*) FROM colour WHERE deleted = id") == [(2,)]
    assert app.sql("SELECT COUNT(*) FROM shade WHERE deleted > 1700000000000") == [(2,)]


@relations
def test_a_flag_in_a_unique_key_says_what_is_in_the_way(app):
    app.http.delete(create(app, "/api/tints", name="red")[1])

    again = app.http.call("DELETE", create(app, "/api/tints", name="red")[1])

    expect_problem(again, 409, "deleted earlier")


@relations
def test_the_database_compares_the_keys_of_children(app):
    entries, items = [{"term": "a", "meaning": "small"}], [{"term": "a", "pin": "1234"}]
    glossary, path = create(app, "/api/glossaries", entries=entries, items=items)
    entries = [{"term": "A", "meaning": "large"}, *entries]

    stored = app.http.patch(path, {"entries": entries, "items": [{"term": "A"}]})

    assert {each["term"]: each["meaning"] for each in stored["entries"]} == {
        "a": "small",
        "A": "large",
    }
    kept = app.sql(f"SELECT term, pin FROM glossary_item WHERE glossary_id = {glossary['id']}")
    assert kept == [("a", "1234")]


@relations
def test_the_database_compares_a_reference(app):
    app.http.post("/api/countries", {"code": "cé", "name": "Céland"})
    app.http.post("/api/countries", {"code": "de", "name": "Deland"})
    other = "CE" if dialect(app.cell.row.engine) == "mysql" else "Cé"
    towns = [create(app, "/api/towns", countryCode=code)[0] for code in (other, "de")]

    listed = app.http.get("/api/towns", id=[each["id"] for each in towns])["content"]

    assert listed == towns
    assert [each["country"]["label"] for each in listed] == ["Céland", "Deland"]


@relations
def test_a_key_that_names_no_row_does_not_stop_a_read_or_a_change(app):
    off = {
        "mysql": "SET foreign_key_checks = 0",
        "postgresql": "SET session_replication_role = replica",
        "sqlite": "PRAGMA foreign_keys = OFF",
    }[dialect(app.cell.row.engine)]
    app.database.execute(f"{off}; INSERT INTO town (id, region_id) VALUES (9000, 404)")

    [listed] = app.http.get("/api/towns", id=9000)["content"]

    assert (listed["regionId"], listed["region"]) == (404, None)
    assert app.http.get("/api/towns/9000") == listed


@relations
def test_the_values_of_a_check_are_an_enum_that_filters_and_is_stored(app):
    town, _ = create(app, "/api/towns", state="shut")

    assert app.java("town")["state"] == "TownState"
    assert app.http.get("/api/towns", state="shut")["content"] == [town]
    assert app.sql(f"SELECT state FROM town WHERE id = {town['id']}") == [("shut",)]


@relations
def test_two_requests_at_once_make_no_cycle(app):
    def move(own, parent):
        with app.http.another() as http:
            return http.call("PATCH", f"/api/menus/{own}", {"parentId": parent}).status

    for _ in range(4):
        one, other = (create(app, "/api/menus")[0]["id"] for _ in range(2))
        with ThreadPoolExecutor() as pool:
            statuses = sorted(pool.map(move, (one, other), (other, one)))
        assert statuses in ([200, 400], [200, 409])


@relations
def test_what_is_stored_can_be_sent_back(app):
    bill, path = create(app, BILLS)
    values = ", ".join(f"({bill['id']}, {at}, 1)" for at in range(1, 1101))
    app.database.execute(f"INSERT INTO bill_line (bill_id, position, amount) VALUES {values}")
    read = app.http.get(path)

    assert app.http.put(path, read) == read | {"total": 1100, "version": 1}
