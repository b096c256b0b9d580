"""The layer `test` is offered, repaired for, held back and merged as any other."""

import re

import pytest

from tests.java.project import configure

TESTS = "src/test/java/com/example/shop/controller"
PRODUCT = f"{TESTS}/ProductControllerTest.java"
ACCEPT = "generate", "--all", "--accept=tests", "--fix-build"


def written(shop):
    return {each.stem.removesuffix("ControllerTest") for each in (shop.root / TESTS).glob("*")}


def test_they_wait_for_their_id_and_for_their_library(shop):
    suggestions = shop.json("generate", "--all", "--suggested")["suggestions"]
    assert [each["accepted"] for each in suggestions if each["id"] == "tests"] == [False]
    assert "starter-test" in shop.run("generate", "--accept=tests", expect=1).output
    assert not (shop.root / "src/test").exists()

    shop.run(*ACCEPT)
    assert re.search(r"starter-test</artifactId>\s*<scope>test<", shop.read("pom.xml"))
    assert written(shop) == {"Category", "LowStock", "Order", "Product", "SysRole", "SysUser"}
    assert "tests" not in [each["id"] for each in shop.json("generate")["suggestions"]]
    shop.run("check")


def test_spring_security_needs_its_test_library(shop):
    shop.run(*ACCEPT)
    shop.add_dependency("org.springframework.boot:spring-boot-starter-security")
    assert "spring-security-test" in shop.run("doctor", expect=1).output
    shop.run("doctor", "--fix")
    assert "spring-security-test" in shop.read("pom.xml")


def test_an_edit_is_merged_with_a_new_column(shop):
    shop.run(*ACCEPT)
    shop.replace(PRODUCT, '"name1"', '"Teapot"')
    shop.sql("ALTER TABLE product ADD weight INT CHECK (weight > 500)")
    assert shop.statuses("generate")["ProductControllerTest.java"] == "merge"
    assert '"Teapot"' in shop.read(PRODUCT)
    assert '.with("weight", 501, 502)' in shop.read(PRODUCT)


def test_a_run_for_one_table_writes_what_a_whole_run_would(shop):
    shop.run(*ACCEPT)
    shop.sql("CREATE TABLE review (id INTEGER PRIMARY KEY, product_id NOT NULL REFERENCES product)")
    shop.run("generate", "--tables", "review", "--decline=relation")
    assert "ProductControllerTest.sample(api)" in shop.read(f"{TESTS}/ReviewControllerTest.java")
    shop.run("check")

    configure(shop.root, '[table.product]\nclass = "Article"')
    shop.run("generate", "--tables", "product")
    assert "ArticleControllerTest.sample(api)" in shop.read(f"{TESTS}/ReviewControllerTest.java")
    assert "Product" not in written(shop)
    shop.run("check")


def test_a_moved_test_is_followed(shop):
    shop.run(*ACCEPT)
    old, new = (f"{folder}/CategoryControllerTest.java" for folder in (TESTS, f"{TESTS}/catalog"))
    shop.write(new, shop.read(old).replace("shop.controller;", "shop.controller.catalog;"))
    (shop.root / old).unlink()
    shop.sql("ALTER TABLE category ADD motto TEXT")
    shop.run("generate")
    assert '"motto"' in shop.read(new)
    assert "import com.example.shop.controller.catalog.CategoryControllerTest;" in shop.read(
        PRODUCT
    )


def test_a_parent_without_a_test_is_looked_up(shop):
    shop.run("generate", "--tables", "product", "--accept=tests", "--fix-build")
    assert 'storedRow("SELECT code FROM category LIMIT 1")' in shop.read(PRODUCT)


def test_a_parent_with_other_shared_classes_is_looked_up(shop):
    group = 'tables = ["category"]\noptions.package = "com.example.shop.catalog"'
    configure(shop.root, f"[groups.catalog]\n{group}")
    shop.run(*ACCEPT)
    assert len(list(shop.root.rglob("CrudApiTest.java"))) == 2
    assert "CategoryControllerTest" not in shop.read(PRODUCT)


def test_a_table_that_is_to_have_no_endpoints_gets_no_test(shop):
    shop.sql("CREATE TABLE memo (id INTEGER PRIMARY KEY, tenant_id INT NOT NULL)")
    shop.run(*ACCEPT, expect=1)
    assert "Memo" not in written(shop)
    shop.run("generate", "--accept=tenant")
    assert list(shop.root.rglob("MemoService.java"))
    assert not list(shop.root.rglob("MemoController*"))


def test_they_wait_with_their_controllers(shop):
    guarded = "@RestController @PreAuthorize(\"hasRole('A')\") public class"
    shop.add_class("own", "OwnController", guarded)
    assert "question guards" in shop.run(*ACCEPT, "--decline=style", expect=1).stderr
    assert not written(shop)
    shop.run("generate", "--decline=guards")
    assert "Product" in written(shop)


@pytest.mark.parametrize("setting", ['endpoints.list.path = "list"', 'paging.page = "pageNo"'])
def test_other_endpoints_get_a_warning_in_place_of_a_test(shop, setting):
    configure(shop.root, f"[options]\n{setting}")
    assert "product: It gets no test" in shop.run(*ACCEPT).stderr
    assert not (shop.root / "src/test").exists()


def test_names_and_labels_stay_text(shop):
    label = '"); System.exit(1); //'
    shop.sql(f"""CREATE TABLE odd (id INTEGER PRIMARY KEY, "a""b" TEXT UNIQUE,
        kind TEXT CHECK (kind IN ('{label}', 'b')))""")
    shop.run(*ACCEPT)
    code = re.sub(r'"(?:\\.|[^"\\\n])*"', "", shop.read(f"{TESTS}/OddControllerTest.java"))
    assert "System.exit" in shop.read(f"{TESTS}/OddControllerTest.java")
    assert not re.search('"|System', code)
