"""An own template that renders nothing writes no file, and nor does what only it would use."""

import pytest

from tests.shop import JAVA

CONTROLLER = ".dbjavagenix/templates/common/controller.java.j2"
WEB = {"QueryFilters.java", "CrudApi.java", "CrudExceptionHandler.java"}
ONLY_PRODUCT = (
    '{% if entity.table.name == "product" %}'
    '{% include "builtin/common/controller.java.j2" %}{% endif %}\n'
)


def written(shop):
    return {path.name for path in (shop.root / JAVA).rglob("*.java")}


def test_a_blank_template_writes_nothing_and_clashes_with_nothing(shop):
    shop.write(CONTROLLER, " \n{# none #}\n\t\n")
    shop.add_class("web", "ProductController", "@org.springframework.stereotype.Controller class")
    assert "endpoints" not in shop.run("generate", "--tables", "product,orders").stderr
    assert written(shop).isdisjoint({"OrderController.java", *WEB})
    assert {"PageQuery.java", "SortOrder.java", "OrderService.java"} <= written(shop)
    assert shop.statuses("generate", "--tables", "orders") == {}


def test_the_earlier_files_become_orphans(shop):
    shop.run("generate", "--tables", "product")
    shop.write(CONTROLLER, "\n")
    gone = {"ProductController.java", *WEB}
    assert shop.statuses("generate", "--prune") == dict.fromkeys(gone, "orphan")
    assert written(shop).isdisjoint(gone)


@pytest.mark.parametrize("order", [("product", "orders"), ("orders", "product")])
def test_a_partial_run_keeps_what_another_table_uses(shop, order):
    shop.write(CONTROLLER, ONLY_PRODUCT)
    for table in (*order, "orders"):
        shop.run("generate", "--tables", table, "--prune")
    assert written(shop) >= WEB
    assert shop.statuses("check") == {}
