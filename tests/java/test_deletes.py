"""What a DELETE does to children and links, on cases/defaults and schemas/relations.sql."""

from tests.java.cells import SUGGESTED, on_cells
from tests.java.contract.probe import expect_errors

defaults = on_cells("shop", suggested=SUGGESTED)
relations = on_cells("relations", suggested=SUGGESTED)


def create(app, table, **body):
    """The row, and its path."""
    row = app.http.post(app.route(table), body)
    return row, f"{app.route(table)}/{row['id']}"


def stored(app, table, column, row):
    return app.sql(f"SELECT * FROM {table} WHERE {column} = {row['id']} ORDER BY 1, 2")


def expect_hidden(app, table, row, **filters):
    path = f"{app.route(table)}/{row['id']}"
    for method, body in (("GET", None), ("PUT", row), ("PATCH", {}), ("DELETE", None)):
        app.http.call(method, path, body).expect(404)
    page = app.http.get(app.route(table), **filters)
    assert (page["content"], page["totalElements"]) == ([], 0)


@defaults
def test_a_key_that_restricts_keeps_the_parent_and_its_children(app):
    invoice, path = create(app, "invoice", number="1", lines=[{"position": 1, "quantity": 2}])

    expect_errors(app.http.call("DELETE", path), 409, "lines")
    assert app.http.get(path) == invoice

    app.http.patch(path, {"lines": [], "version": invoice["version"]})
    app.http.delete(path)


@defaults
def test_a_key_that_cascades_deletes_the_children(app):
    plan, path = create(app, "plan", name="Move", items=[{"name": "Pack"}, {"name": "Go"}])

    app.http.delete(path)

    assert stored(app, "plan_item", "plan_id", plan) == []


@defaults
def test_clearing_the_mark_of_a_deleted_parent_restores_the_whole(app):
    label, _ = create(app, "label", name="urgent")
    board, path = create(app, "board", name="Week", items=[{"text": "a"}], labelIds=[label["id"]])
    before = [stored(app, table, "board_id", board) for table in ("board_item", "board_label")]

    app.http.delete(path)

    expect_hidden(app, "board_item", board["items"][0], boardId=board["id"])
    assert app.http.get(app.route("board_label"), boardId=board["id"])["content"] == []
    late = app.http.call("POST", app.route("board_item"), {"boardId": board["id"]})
    expect_errors(late, 409, "boardId")
    assert [stored(app, t, "board_id", board) for t in ("board_item", "board_label")] == before

    app.sql(f"UPDATE board SET deleted_at = NULL WHERE id = {board['id']}")
    assert app.http.get(path) == board
    assert (len(board["items"]), len(board["labels"])) == (1, 1)


@relations
def test_a_deleted_parent_hides_the_children_of_its_children(app):
    invoice, path = create(app, "invoice", items=[{"title": "Desk", "parts": [{"title": "Leg"}]}])
    item = app.http.get(f"{app.route('invoice_item')}/{invoice['items'][0]['id']}")

    app.http.delete(path)

    expect_hidden(app, "invoice_item", item, invoiceId=invoice["id"])
    expect_hidden(app, "invoice_item_part", item["parts"][0], itemId=item["id"])
    body = {"itemId": item["id"], "title": "Late"}
    expect_errors(app.http.call("POST", app.route("invoice_item_part"), body), 409, "itemId")

    app.sql(f"UPDATE invoice SET deleted = 0 WHERE id = {invoice['id']}")
    assert app.http.get(f"{app.route('invoice_item')}/{item['id']}") == item


@relations
def test_a_cascade_removes_children_that_are_soft_deletable_with_theirs(app):
    crate, path = create(app, "crate", items=[{"parts": [{}]}, {"parts": [{}]}])
    app.http.patch(path, {"items": crate["items"][:1]})
    assert len(stored(app, "crate_item", "crate_id", crate)) == 2

    app.http.delete(path)

    assert stored(app, "crate_item", "crate_id", crate) == []
    assert [stored(app, "crate_item_part", "item_id", each) for each in crate["items"]] == [[], []]


@relations
def test_a_child_that_a_sibling_refers_to_can_be_removed(app):
    crate, _ = create(app, "crate", items=[{"parts": [{}]}])
    item = crate["items"][0]["id"]
    path = f"{app.route('crate_item')}/{item}"
    [first] = app.http.get(path)["parts"]
    second, _ = create(app, "crate_item_part", itemId=item, afterId=first["id"])

    [left] = app.http.patch(path, {"parts": [{"id": second["id"]}]})["parts"]

    assert (left["id"], left["after"]) == (second["id"], None)


@relations
def test_children_without_a_constraint_keep_their_parent(app):
    empty, empty_path = create(app, "shelf")
    shelf, path = create(app, "shelf", items=[{}], lines=[{"details": [{}]}])
    both = f"{app.route('shelf')}?ids={empty['id']},{shelf['id']}"

    expect_errors(app.http.call("DELETE", path), 409, "lines")
    expect_errors(app.http.call("DELETE", both), 409, "lines")
    expect_errors(app.http.call("PUT", path, shelf | {"lines": []}), 409, "lines.details")

    assert (app.http.get(empty_path), app.http.get(path)) == (empty, shelf)


@relations
def test_a_cascade_without_a_constraint_only_marks_children_that_are_soft_deletable(app):
    shelf, path = create(app, "shelf", items=[{}])

    app.http.delete(path)

    assert app.sql(f"SELECT deleted FROM shelf_item WHERE shelf_id = {shelf['id']}") == [(1,)]
