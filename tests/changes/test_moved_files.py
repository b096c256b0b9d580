"""A generated file that was renamed or moved in an IDE is followed."""

import re

import pytest

from dbjavagenix_tui.changes.storage.store import read_manifest
from tests.changes.refactoring import move_class
from tests.shop import JAVA

SHOP = "com.example.shop"
WEIGHT = "ALTER TABLE product ADD COLUMN weight INT"
RESPONSE, VIEW = f"{JAVA}/dto/ProductResponse.java", f"{JAVA}/dto/ProductView.java"


@pytest.fixture
def written(shop):
    shop.run("generate", "--tables", "product,category")
    return shop


def sources(shop):
    return {
        p.relative_to(shop.root / JAVA).as_posix(): p.read_text()
        for p in shop.root.glob("src/**/*.java")
    }


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("dto.ProductResponse", "dto.ProductView"),
        ("dto.ProductRequest", "api.ProductRequest"),
        ("entity.Product", "catalog.Article"),
        ("service.impl.ProductServiceImpl", "service.impl.Products"),
    ],
)
def test_it_gets_later_columns_where_it_is(written, old, new):
    move_class(written.root, f"{SHOP}.{old}", f"{SHOP}.{new}")
    assert not written.statuses("check")
    paths = sources(written).keys()
    for column in ("weight", "height"):
        written.sql(f"ALTER TABLE product ADD COLUMN {column} INT")
        assert set(written.statuses("generate").values()) <= {"update", "merge"}
        assert column in sources(written)[f"{new.replace('.', '/')}.java"]
    assert sources(written).keys() == paths
    assert not [path for path, text in sources(written).items() if f"{SHOP}.{old};" in text]
    assert not written.statuses("check")


@pytest.mark.parametrize("flavor", ["mybatis", "mybatis-plus-mixed", "jpa"])
def test_the_old_name_may_stay_in_comments_and_strings(shop, flavor):
    shop.sql('CREATE TABLE "Seat" (line INT, place INT, label TEXT, PRIMARY KEY (line, place))')
    shop.run("generate", "--tables", "Seat", "--flavor", flavor, "--fix-build")
    move_class(shop.root, f"{SHOP}.entity.Seat", f"{SHOP}.entity.Chair")
    assert "The key of Seat." in sources(shop)["entity/SeatKey.java"]
    assert shop.statuses("generate") == {"SeatKey.java": "update"}
    assert "The key of Chair." in sources(shop)["entity/SeatKey.java"]
    shop.sql('ALTER TABLE "Seat" ADD COLUMN price INT')
    assert shop.statuses("generate")["Chair.java"] in ("update", "merge")
    assert "price" in sources(shop)["entity/Chair.java"]


def test_a_class_that_only_an_old_comment_ties_to_its_table_is_followed(shop):
    shop.sql('CREATE TABLE "Seat" (line INT, place INT, label TEXT, PRIMARY KEY (line, place))')
    shop.replace("dbjavagenix.toml", "[options]", '[table.Seat]\nlayers = ["entity"]\n[options]')
    shop.run("generate", "--tables", "Seat", "--flavor", "mybatis-plus", "--fix-build")
    shop.replace(f"{JAVA}/entity/SeatKey.java", "public class", "@Deprecated\npublic class")
    move_class(shop.root, f"{SHOP}.entity.Seat", f"{SHOP}.entity.Chair")
    shop.run("generate")
    assert "The key of Seat." in sources(shop)["entity/SeatKey.java"]
    move_class(shop.root, f"{SHOP}.entity.SeatKey", f"{SHOP}.keys.Position")
    assert not shop.statuses("check")


def test_a_moved_controller_is_no_clash_and_can_be_moved_back(written):
    names = f"{SHOP}.controller.ProductController", f"{SHOP}.web.Products"
    move_class(written.root, *names)
    assert "is now com.example.shop.web.Products" in written.run("generate").stderr
    move_class(written.root, *reversed(names))
    assert not written.statuses("generate")
    assert "usual_path" not in written.read(".dbjavagenix/manifest.json")


def test_a_table_that_is_generated_later_uses_a_moved_shared_class(written):
    move_class(written.root, f"{SHOP}.support.PageQuery", f"{SHOP}.common.Paging")
    written.run("generate", "--tables", "orders")
    assert f"import {SHOP}.common.Paging;" in sources(written)["service/OrderService.java"]
    assert f"import {SHOP}.support.SortOrder;" in sources(written)["common/Paging.java"]
    assert "support/PageQuery.java" not in sources(written)


def test_all_of_a_tables_classes_can_move_at_once(written):
    for path in sources(written):
        if "Product" in path:
            name = path.removesuffix(".java").replace("/", ".")
            move_class(written.root, f"{SHOP}.{name}", f"{SHOP}.{name.replace('Product', 'Ware')}")
    written.sql(WEIGHT)
    statuses = written.statuses("generate")
    assert set(statuses.values()) <= {"update", "merge"}
    assert {
        "Ware.java",
        "WareRequest.java",
        "WareResponse.java",
        "WareFilter.java",
    } < statuses.keys()


def test_a_moved_mapper_is_followed(written):
    folder = written.root / "src/main/resources"
    (folder / "com/example/shop/dao/ProductDao.xml").rename(folder / "products.xml")
    written.sql(WEIGHT)
    assert written.statuses("generate")["products.xml"] == "update"


def test_another_tables_class_is_not_taken_for_a_deleted_one(written):
    controller = f"{JAVA}/controller/%sController.java"
    written.write(controller % "Tag", written.read(controller % "Category").replace("ategor", "at"))
    (written.root / (controller % "Product")).unlink()
    written.sql("ALTER TABLE product RENAME id TO number")
    assert written.statuses("generate")["ProductController.java"] == "deleted"


@pytest.mark.parametrize("copy", ["dto.ProductSummary", "old.ProductResponse"])
def test_a_copy_that_nothing_uses_does_not_hide_the_renamed_class(written, copy):
    package, name = copy.split(".")
    text = written.read(RESPONSE).replace("ProductResponse", name)
    move_class(written.root, f"{SHOP}.dto.ProductResponse", f"{SHOP}.dto.ProductView")
    written.write(f"{JAVA}/{package}/{name}.java", text.replace(".dto;", f".{package};"))
    written.sql(WEIGHT)
    assert written.statuses("generate")["ProductView.java"] in ("update", "merge")
    assert "weight" not in sources(written)[f"{package}/{name}.java"]


class TestInDoubt:
    @pytest.fixture
    def doubted(self, written):
        """A copy under another name, which nothing uses yet."""
        written.write(VIEW, written.read(RESPONSE).replace("ProductResponse", "ProductView"))
        (written.root / RESPONSE).unlink()
        assert written.statuses("check") == {"ProductResponse.java": "deleted"}
        written.sql(WEIGHT)
        return written

    def test_its_table_is_held_back(self, doubted):
        before = doubted.snapshot()
        assert f"{VIEW} may be that file" in doubted.run("generate", expect=1).stdout
        assert doubted.snapshot() == before

    def test_the_user_can_say_that_it_is_the_file(self, doubted):
        assert "no such file" in doubted.run("generate", "--follow", "A.java", expect=2).stderr
        doubted.run("generate", "--follow", VIEW)
        assert "weight" in doubted.read(VIEW)

    @pytest.mark.parametrize(
        ("flag", "exists"), [("--keep-mine", False), ("--take-generated", True)]
    )
    def test_or_that_it_is_not(self, doubted, flag, exists):
        doubted.run("generate", flag)
        assert (doubted.root / RESPONSE).exists() == exists
        assert "weight" not in doubted.read(VIEW)
        doubted.run("check")


def test_it_stays_where_it_is_through_a_rename(written):
    move_class(written.root, f"{SHOP}.entity.Product", f"{SHOP}.catalog.Ware")
    ware = f"{JAVA}/catalog/Ware.java"
    written.replace(ware, "this.name = name;", "this.name = name.strip();")
    written.run("generate")
    written.sql("ALTER TABLE product RENAME name TO title; ALTER TABLE product RENAME TO article")
    written.run("generate", "--rename=product=article", "--rename=article.name=title")
    assert "this.title = title.strip();" in written.read(ware)
    converter = written.read(f"{JAVA}/converter/ArticleConverter.java")
    assert "update(ArticleRequest request, Ware entity)" in converter


@pytest.mark.parametrize("new", ["dto.Line", "api.OrderItemEntryRequest"])
def test_a_moved_entry_request_stays_an_entry(shop, new):
    shop.run("generate", "--all", "--suggested")
    move_class(shop.root, f"{SHOP}.dto.OrderItemEntryRequest", f"{SHOP}.{new}")
    path = f"{new.replace('.', '/')}.java"
    before = sources(shop)[path].partition("record")[2]
    shop.run("generate")
    assert sources(shop)[path].partition("record")[2] == before
    assert not shop.statuses("check")


@pytest.mark.parametrize(
    ("sql", "flag"),
    [
        ("ALTER TABLE order_item RENAME TO line", "--rename=order_item=line"),
        ("DROP TABLE order_item", "--prune"),
    ],
)
def test_an_import_that_a_move_has_added_goes_with_its_class(shop, sql, flag):
    shop.run("generate", "--all", "--suggested")
    move_class(shop.root, f"{SHOP}.dto.OrderRequest", f"{SHOP}.api.Purchase")
    assert f"import {SHOP}.dto.OrderItemEntryRequest;" in sources(shop)["api/Purchase.java"]
    shop.sql(sql)
    shop.run("generate", flag)
    assert [path for path, text in sources(shop).items() if "OrderItem" in text] == []


def test_a_needless_import_that_a_move_has_left_goes_with_its_class(shop):
    shop.run("generate", "--all", "--suggested")
    for name in ("OrderResponse", "OrderItemResponse"):
        move_class(shop.root, f"{SHOP}.dto.{name}", f"{SHOP}.api.{name}")
    shop.run("generate")
    assert f"import {SHOP}.api.OrderItemResponse;" in sources(shop)["api/OrderResponse.java"]
    shop.sql("DROP TABLE order_item")
    shop.run("generate", "--prune")
    assert "OrderItem" not in sources(shop)["api/OrderResponse.java"]


@pytest.mark.slow
@pytest.mark.parametrize("flavor", ["mybatis", "jpa"])
def test_no_class_changes_its_code_when_it_is_renamed_and_moved(shop, flavor):
    def code():
        texts = sources(shop).items()
        return {p: re.sub(r"(?m)^(import| */?\*).*|\s", "", text) for p, text in texts}

    shop.run("generate", "--all", "--suggested", "--flavor", flavor, "--fix-build")
    paths = [p for p in read_manifest(shop.root).files if re.search("OrderItem.*java|support/", p)]
    for number, path in enumerate(paths):
        old = path.removeprefix("src/main/java/").removesuffix(".java").replace("/", ".")
        move_class(shop.root, old, f"{SHOP}.moved{number % 2}.Moved{number}")
        before = code()
        assert set(shop.statuses("generate").values()) <= {"update", "merge"}, path
        assert code() == before, path
        assert not shop.statuses("check"), path


def test_a_class_is_followed_although_its_table_is_renamed_before_the_next_write(written):
    move_class(written.root, f"{SHOP}.entity.Product", f"{SHOP}.catalog.Ware")
    written.sql(f"{WEIGHT}; ALTER TABLE product RENAME TO article")
    written.run("generate", "--rename=product=article")
    assert "weight" in sources(written)["catalog/Ware.java"]
    assert not written.statuses("check")
