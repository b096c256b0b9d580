"""All that an order screen asks of the shop, with no hand-written Java."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from itertools import count
from pathlib import Path

import pytest

from tests.java.cells import JPA, SUGGESTED, on_cells
from tests.java.contract.probe import expect_errors

shop = on_cells("shop", suggested=SUGGESTED)
_numbers = count(1)


class Shop:
    def __init__(self, http):
        self.http, self.number = http, next(_numbers)
        body = {"email": f"ann{self.number}@example.org", "fullName": "Ann Lee"}
        self.ann = http.post("/api/customers", body)["id"]
        self.drinks = self.category("Drinks")
        self.tea, self.pot = self.product("Green tea"), self.product("Teapot")

    def category(self, name, parent=None):
        body = {"name": name, "slug": f"slug{next(_numbers)}", "parentId": parent}
        return self.http.post("/api/categories", body)["id"]

    def product(self, name):
        body = {"categoryId": self.drinks, "sku": f"S{next(_numbers)}", "name": name, "price": 5}
        return self.http.post("/api/products", body)["id"]

    def line(self, number, product, **more):
        return {"lineNo": number, "productId": product, "quantity": 2, "unitPrice": 4.5} | more

    def order(self, **more):
        lines = [self.line(1, self.tea), self.line(2, self.pot)]
        return {"orderNumber": f"N{next(_numbers)}", "customerId": self.ann, "lines": lines} | more

    def place(self, **more):
        return self.http.post("/api/orders", self.order(**more))


@pytest.fixture
def store(app):
    return Shop(app.http)


@shop
def test_an_order_is_created_listed_and_read_with_its_relations(app, store):
    created = store.place()

    [listed] = app.http.get("/api/orders", customerId=store.ann)["content"]
    assert listed["customer"] == {"id": store.ann, "label": "Ann Lee"}
    assert listed["shippingAddress"] is None
    assert "lines" not in listed
    read = app.http.get(f"/api/orders/{created['id']}")
    assert read == created
    assert [(each["product"]["label"], each["lineTotal"]) for each in read["lines"]] == [
        ("Green tea", 9),
        ("Teapot", 9),
    ]
    assert {
        (each["kind"], each["name"], each["target"]) for each in app.entry("orders")["relations"]
    } == {
        ("reference", "customer", "customers"),
        ("reference", "shippingAddress", "addresses"),
        ("reference", "createdByUser", "app_users"),
        ("children", "lines", "order_lines"),
    }


@shop
def test_only_the_status_changes(app, store):
    before = store.place(note="Ring twice")

    after = app.http.patch(f"/api/orders/{before['id']}", {"status": "PAID"})

    assert after == before | {"status": "PAID", "version": 1, "updatedAt": after["updatedAt"]}
    stale = app.http.call("PATCH", f"/api/orders/{before['id']}", {"note": "x", "version": 0})
    assert stale.status == 409


@shop
def test_two_patches_at_once_both_take_effect(app, store):
    def patch(path, body):
        with app.http.another() as http:
            http.patch(path, body)

    for _ in range(10):
        path = f"/api/orders/{store.place()['id']}"
        with ThreadPoolExecutor() as pool:
            list(pool.map(patch, [path] * 2, [{"status": "PAID"}, {"note": "Urgent"}]))
        assert (
            app.http.get(path).items() >= {"status": "PAID", "note": "Urgent", "version": 2}.items()
        )


@shop
def test_a_product_is_tagged_and_has_json(app, store):
    tag = app.http.post("/api/tags", {"name": f"organic {store.number}"})
    path = f"/api/products/{store.tea}"
    precise = Decimal("0.12345678901234567890")

    app.http.patch(path, {"attributes": {"size": {"g": 100, "oz": 3}, "leaf": True}})
    product = app.http.patch(
        path, {"tagIds": [tag["id"]], "attributes": {"size": {"oz": None}, "dust": precise}}
    )

    assert product["tags"] == [{"id": tag["id"], "label": tag["name"]}]
    assert product["attributes"] == {"size": {"g": 100}, "leaf": True, "dust": precise}
    tagged = app.http.get("/api/products", tagId=tag["id"])["content"]
    assert [each["id"] for each in tagged] == [store.tea]


@shop
def test_the_categories_are_a_tree(app, store):
    store.category("Green", store.category("Tea", store.drinks))

    [root] = [each for each in app.http.get("/api/categories/tree") if each["id"] == store.drinks]

    [tea] = root["children"]
    assert (tea["name"], tea["parent"]["label"]) == ("Tea", "Drinks")
    assert [(each["name"], each["children"]) for each in tea["children"]] == [("Green", [])]


@shop
def test_orders_are_filtered_and_searched(app, store):
    paid, placed, _ = (store.place(status=each) for each in ("PAID", "PLACED", "DRAFT"))
    noted = store.place(note="Leave at the BACK door")

    def found(**query):
        return [
            o["id"] for o in app.http.get("/api/orders", customerId=store.ann, **query)["content"]
        ]

    assert found(status=["PAID", "PLACED"]) == [paid["id"], placed["id"]]
    assert found(status=["PAID", ""]) == [paid["id"]]
    assert found(q="back DOOR") == found(noteIsNull="false") == [noted["id"]]


@shop
def test_each_error_is_on_its_field(app, store):
    taken = store.place()["orderNumber"]
    good = store.line(1, store.tea)
    orders = [
        ({"orderNumber": None, "customerId": None}, 400, "orderNumber", "customerId"),
        ({"status": "LOST"}, 400, "status"),
        ({"colour": "red"}, 400, "colour"),
        ({"orderNumber": taken}, 409, "orderNumber"),
        ({"customerId": 999_999}, 409, "customerId"),
        ({"lines": [good, store.line(2, store.pot, quantity=0)]}, 400, "lines[1].quantity"),
        ({"lines": [good, store.line(2, store.pot, quantity="x")]}, 400, "lines[1].quantity"),
        ({"lines": [good, None]}, 400, "lines[1]"),
        ({"lines": [good, store.line(2, 999_999)]}, 409, "lines[1].productId"),
        ({"lines": [good, good]}, 409, "lines[1].orderId", "lines[1].lineNo"),
    ]
    for change, status, *fields in orders:
        expect_errors(app.http.call("POST", "/api/orders", store.order(**change)), status, *fields)
    assert app.http.get("/api/orders", customerId=store.ann)["totalElements"] == 1

    customer = {"email": "no address", "fullName": "Bo"}
    expect_errors(app.http.call("POST", "/api/customers", customer), 400, "email")
    for field, bad in (("method", "CASH"), ("amount", 0)):
        payment = {"orderId": 1, "method": "CARD", "amount": 1} | {field: bad}
        expect_errors(app.http.call("POST", "/api/payments", payment), 400, field)


@shop
def test_a_list_of_200_sends_as_many_statements_as_one_of_2(app):
    def statements(path, **query):
        app.http.get("/statements")
        return app.http.get(path, **query), app.http.get("/statements")

    counts = []
    for rows in (2, 200):
        mark = f"bulk{rows}-"
        app.database.execute(f"""
            INSERT INTO customers (email, full_name)
              SELECT '{mark}' || n || '@example.org', '{mark}' FROM generate_series(1, {rows}) n;
            INSERT INTO addresses (customer_id, line1, city, postal_code, country)
              SELECT id, '{mark}', 'c', 'p', 'DE' FROM customers WHERE full_name = '{mark}';
            INSERT INTO orders (order_number, customer_id, shipping_address_id)
              SELECT '{mark}' || id, customer_id, id FROM addresses WHERE line1 = '{mark}'""")
        try:
            page, sent = statements("/api/orders", size=200, q=mark)
        finally:
            app.database.execute(f"""
                DELETE FROM orders WHERE order_number LIKE '{mark}%';
                DELETE FROM customers WHERE full_name = '{mark}'""")
        assert len({each["customer"]["id"] for each in page["content"]}) == rows
        counts.append(sent)
    assert counts == [2, 2]


@on_cells("shop", flavor=JPA, suggested=SUGGESTED)
def test_hand_written_code_can_walk_the_associations(app, store):
    order = store.place()["id"]
    tag = app.http.post("/api/tags", {"name": f"loose {store.number}"})
    app.http.patch(f"/api/products/{store.tea}", {"tagIds": [tag["id"]]})

    assert app.http.get(f"/walk/{order}") == [tag["name"]]


@shop
def test_the_description_has_unique_operation_ids_and_required_fields(app):
    described = app.http.get("/v3/api-docs")

    ours = (each for path, each in described["paths"].items() if path.startswith("/api/"))
    names = [operation["operationId"] for path in ours for operation in path.values()]
    assert {"listOrders", "getOrder", "patchOrder", "getTreeOfCategories"} <= set(names)
    assert [name for name in names if not name.isalpha()] == []
    schemas = described["components"]["schemas"]
    assert schemas["OrderRequest"]["required"] == ["customerId", "orderNumber"]
    assert {"id", "status"} <= set(schemas["OrderResponse"]["required"])
    patch = schemas["JsonMergePatchOrderRequest"]
    assert patch.keys().isdisjoint({"required"})
    assert patch["properties"].keys() == schemas["OrderRequest"]["properties"].keys()


@on_cells("shop", suggested=SUGGESTED, in_ci=False)
def test_a_generated_typescript_client_compiles(app, tmp_path):
    if not shutil.which("npm"):
        pytest.skip("install Node.js")
    (tmp_path / "api.json").write_text(app.http.call("GET", "/v3/api-docs").text, "utf-8")
    shutil.copy(Path(__file__).with_name("handwritten") / "shop/order_screen.ts", tmp_path)
    for command in (
        "npm install --prefix . openapi-typescript@7 openapi-fetch@0.17 typescript@5",
        "npx openapi-typescript api.json -o api.ts",
        "npx tsc --strict --noEmit --target es2022 --moduleResolution bundler order_screen.ts",
    ):
        done = subprocess.run(command.split(), cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
