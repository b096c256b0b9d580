"""Where either answer could lose or expose data, the files that depend on it wait for one."""

from pathlib import Path

import pytest

from dbjavagenix_tui.schema.address import parse_url
from tests.changes.git import commit, git
from tests.shop import JAVA
from tests.styled import with_features

TENANT, SOFT = "tenant:tenant_id", "soft-delete:deleted_at:now:product"
LEASES = """
CREATE TABLE tenant (tenant_id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE lease (id INTEGER PRIMARY KEY, tenant_id INT NOT NULL, rent INT);
CREATE TABLE visit (id INTEGER PRIMARY KEY, lease_id INT REFERENCES lease (id));
"""


def questions(report):
    return [
        each["id"] for each in report["suggestions"] if each["required"] and not each["accepted"]
    ]


def held(report):
    return {each["table"]: each["held_by"] for each in report["files"] if "held_by" in each}


def classes(shop):
    return {path.stem for path in (shop.root / JAVA).rglob("*.java")}


@pytest.mark.parametrize("flags", [(), ("--suggested",)])
def test_an_unknown_tenancy_holds_back_its_table_and_those_that_need_it(shop, flags):
    shop.sql(LEASES)
    report = shop.json("generate", "--tables", "lease,visit,tenant,category", *flags, expect=1)
    assert questions(report) == [TENANT]
    assert held(report) == {"lease": TENANT, "visit": TENANT}
    assert {"Category", "Tenant"} <= classes(shop)
    assert not [name for name in classes(shop) if name.startswith(("Lease", "Visit"))]
    assert f"question {TENANT}: " in shop.run("check", expect=1).stderr
    shop.run("generate", "--tables", "category")


@pytest.mark.parametrize(("answer", "served"), [("--accept", False), ("--decline", True)])
def test_it_is_asked_once(shop, answer, served):
    shop.sql(LEASES)
    shop.run("generate", "--tables", "lease,visit", expect=1)
    shop.run("generate", answer, TENANT)
    assert {"LeaseService", "VisitController"} <= classes(shop)
    assert ("LeaseController" in classes(shop)) is served
    assert shop.statuses("check") == {}


def test_accepting_empties_the_controller_of_a_table_that_gains_a_tenant(shop):
    shop.run("generate", "--tables", "category")
    shop.sql("ALTER TABLE category ADD tenant_id INT")
    assert questions(shop.json("generate", expect=1)) == [f"{TENANT}:category"]
    assert shop.json("generate", "--accept", "tenant")["tables"][0]["endpoints"] == []
    assert "@GetMapping" not in shop.read(f"{JAVA}/controller/CategoryController.java")


def test_guards_that_are_not_reproduced_hold_back_the_controller_alone(shop):
    with_features(shop)
    result = shop.run("generate", "--tables", "refund", "--decline", "style", expect=1)
    assert "Start the application" not in result.stderr
    report = shop.json("generate", expect=1)
    assert [Path(each["path"]).stem for each in report["files"] if "held_by" in each] == [
        "RefundController"
    ]
    assert "RefundService" in classes(shop)
    shop.run("generate", "--decline", "guards")
    assert "RefundController" in classes(shop)


def test_a_table_whose_code_would_go_on_removing_rows_is_asked_about(shop):
    shop.run("generate", "--all")
    shop.sql("ALTER TABLE product ADD deleted_at DATETIME; ALTER TABLE sys_role ADD note TEXT")
    before = shop.read(f"{JAVA}/entity/Product.java")

    report = shop.json("generate", "--suggested", expect=1)

    assert questions(report) == [SOFT]
    assert set(held(report).values()) == {SOFT}
    assert shop.read(f"{JAVA}/entity/Product.java") == before
    assert " note;" in shop.read(f"{JAVA}/entity/SysRole.java")
    shop.run("generate", "--accept", SOFT)
    assert "deleted_at IS NULL" in shop.read(
        "src/main/resources/com/example/shop/dao/ProductDao.xml"
    )
    assert shop.statuses("check") == {}


def test_declining_for_one_table_leaves_the_settings_and_questions_of_the_others(shop):
    shop.sql("ALTER TABLE orders ADD deleted_at DATETIME")
    shop.run("generate", "--all")
    shop.sql("ALTER TABLE product ADD deleted_at DATETIME")
    shop.run("generate", "--decline", SOFT)
    assert "deleted_at IS NULL" in shop.read("src/main/resources/com/example/shop/dao/OrderDao.xml")
    shop.sql("ALTER TABLE category ADD deleted_at DATETIME")
    assert questions(shop.json("check", expect=1)) == ["soft-delete:deleted_at:now:category"]


def test_a_rename_waits_with_a_table_that_is_asked_about(shop):
    shop.run("generate", "--tables", "sys_role")
    shop.sql("ALTER TABLE sys_role RENAME TO duty; ALTER TABLE duty ADD version INT DEFAULT 0")
    before = shop.snapshot()
    shop.run("generate", "--rename", "sys_role=duty", expect=1)
    assert shop.snapshot() == before
    shop.run("generate", "--rename", "sys_role=duty", "--accept", "version")
    assert "Duty" in classes(shop)


def test_resolve_writes_no_file_that_a_question_holds_back(shop):
    shop.sql(LEASES)
    shop.run("generate", "--tables", "lease,category", expect=1)
    git(shop.root, "init", "-b", "main")
    commit(shop.root)
    for branch in ("ours", "theirs"):
        git(shop.root, "checkout", "-b", branch, "main")
        shop.write("NOTES", branch)
        commit(shop.root)
    git(shop.root, "merge", "ours", expect=1)
    assert shop.json("resolve", expect=1)["unresolved"] == ["NOTES"]
    assert "LeaseController" not in classes(shop)


def test_a_second_datasource_that_nothing_routes_to_is_asked_about(shop, make_database):
    second = make_database("sqlite", "CREATE TABLE product_log (id INTEGER PRIMARY KEY, note TEXT)")
    shop.write(
        "src/main/resources/application.yml",
        "spring.datasource.main.url: jdbc:sqlite:demo.db\n"
        f"spring.datasource.logs.url: {parse_url(second.url, shop.root).jdbc_url}\n",
    )
    shop.run("generate", "--tables", "product")
    flags = ("generate", "--profile", "default/logs", "--all")
    assert held(shop.json(*flags, expect=1)) == {"product_log": "datasource:logs"}
    shop.run(*flags, "--decline", "datasource")
    assert "ProductLogController" in classes(shop)
