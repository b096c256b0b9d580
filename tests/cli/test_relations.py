"""Relations in the recipe, through runs on a few tables, renames and own templates."""

import re
import tomllib

import pytest

from tests.shop import JAVA


@pytest.fixture
def shop(shop):
    shop.run("generate", "--all")
    return shop


def relations(report):
    return {
        table["name"]: {each["name"]: (each["kind"], each["target"]) for each in table["relations"]}
        for table in report["tables"]
    }


def covered(shop, table):
    return {each["name"] for each in shop.json("generate", "--tables", table)["tables"]}


def test_the_demo_has_every_kind(shop):
    found = relations(shop.json("check"))
    assert found["orders"] == {
        "user": ("reference", "sys_user"),
        "items": ("children", "order_item"),
    }
    assert found["sys_user"] == {"roles": ("links", "sys_role")}
    assert found["category"]["children"] == ("tree", "category")


def test_a_run_on_one_table_covers_a_related_one_only_if_both_change(shop):
    shop.sql("ALTER TABLE product ADD colour TEXT")
    assert covered(shop, "orders") == {"orders"}
    assert covered(shop, "product") == {"product"}

    shop.sql("ALTER TABLE product RENAME name TO title")
    assert covered(shop, "product") == {"product", "order_item"}
    assert all(name.startswith("LowStock") for name in shop.statuses("check", expect=1))


def test_a_relation_that_goes_takes_both_sides_with_it(shop):
    text = shop.read("dbjavagenix.toml")
    shop.write("dbjavagenix.toml", re.sub(r"(?m)^items = .*\n", "", text))

    assert covered(shop, "order_item") == {"order_item", "orders"}
    assert "OrderItem" not in shop.read(f"{JAVA}/service/impl/OrderServiceImpl.java")


def test_a_rename_carries_the_relations_across(shop):
    shop.sql(
        "ALTER TABLE order_item RENAME TO basket; ALTER TABLE basket RENAME order_id TO sale_id"
    )

    report = shop.json(
        "generate",
        "--prune",
        "--rename",
        "order_item=basket",
        "--rename",
        "basket.order_id=sale_id",
    )

    assert relations(report)["orders"]["baskets"] == ("children", "basket")
    assert relations(report)["basket"]["sale"] == ("reference", "orders")
    pinned = tomllib.loads(shop.read("dbjavagenix.toml"))["table"]["orders"]["relations"]
    assert pinned["baskets"]["columns"] == ["sale_id"]
    assert "items" not in pinned


def test_a_relation_that_the_user_has_named_keeps_that_name_through_a_rename(shop):
    shop.replace("dbjavagenix.toml", "items = {", "contents = {")
    shop.run("generate")
    shop.sql("ALTER TABLE order_item RENAME TO basket")

    report = shop.json("generate", "--prune", "--rename", "order_item=basket")

    assert relations(report)["orders"]["contents"] == ("children", "basket")


def test_a_dropped_column_leaves_its_relation_out_with_a_warning(shop):
    shop.sql("ALTER TABLE category DROP parent_code")

    report = shop.json("generate")

    assert relations(report)["category"] == {}
    warning = "category: The relation parent is left out: category has no column parent_code."
    assert warning in report["warnings"]


def test_a_template_that_expects_columns_is_named_and_works_without_relations(shop):
    shop.run("undo")
    loop = "{% for each in entity.response.members %}{{ each.property.java_type }}{% endfor %}"
    shop.write(".dbjavagenix/templates/types.j2", loop)
    extra = '[[templates]]\ntemplate = "types.j2"\npath = "{{ entity.name }}.txt"\n'
    shop.write("dbjavagenix.toml", shop.read("dbjavagenix.toml") + extra)

    assert "types.j2, line 1" in shop.run("generate", "--all", expect=2).stderr
    report = shop.json("generate", "--all", "--decline", "relation")

    assert not any(relations(report).values())


def test_a_declined_relation_stays_declined_after_a_rename(shop):
    shop.run("undo")
    shop.run(
        "generate",
        "--all",
        "--suggested",
        "--decline",
        "relation:orders:children:order_item.order_id",
    )
    shop.sql("ALTER TABLE orders RENAME TO sale; ALTER TABLE order_item RENAME order_id TO sale_id")

    renames = ("--rename", "orders=sale", "--rename", "order_item.order_id=sale_id")
    report = shop.json("generate", "--suggested", "--prune", *renames)

    assert list(relations(report)["sale"]) == ["user"]
