"""The tests that a new project gets pass, leave no row behind, and notice a broken mapping."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.databases import PASSWORD, public_sql
from tests.java import maven
from tests.java.access.cases import ACCESS, CLINIC, Case
from tests.java.cells import FLAVORS, JPA, MIXED, MYBATIS, PLUS
from tests.java.project import configure
from tests.java.sources import SOURCES
from tests.replay.test_h2_application import SQL as H2_TABLES
from tests.shop import Shop, run

CI, LONG = pytest.mark.java, pytest.mark.matrix
SHOP = (Path(__file__).parents[1] / "cases/shop.postgresql.sql").read_text("utf-8")
# Rows that a test's own could collide with, and those that a circle of required keys needs.
ROWS = {
    "shop": """
        INSERT INTO tags (name) VALUES ('name001'), ('name002');
        INSERT INTO customers (email, full_name) VALUES ('email001@example.com', 'Ada');
        INSERT INTO orders (order_number, customer_id) VALUES ('ordernumber001', 1);""",
    "chinook": "INSERT INTO Artist VALUES (1, 'a'); INSERT INTO Album VALUES (1, 'b', 1);",
    "petclinic": "INSERT INTO types (name) VALUES ('cat');",
    "ruoyi": "INSERT INTO sys_role (role_name, role_key, role_sort, status) VALUES (1, 1, 1, 0);",
    "sakila": """
        SET FOREIGN_KEY_CHECKS = 0;
        INSERT INTO country (country) VALUES ('a');
        INSERT INTO city (city, country_id) VALUES ('a', 1);
        INSERT INTO address (address, district, city_id, phone) VALUES ('a', 'a', 1, '1');
        INSERT INTO store (manager_staff_id, address_id) VALUES (1, 1);
        INSERT INTO staff (first_name, last_name, address_id, store_id, username)
        VALUES ('a', 'a', 1, 1, 'a');""",
}

# The schema does not say which dates have a partition, so the user has to.
PARTITIONED = {"cases": ("Hit", "2026-06"), "pagila": ("Payment", "2022-07")}
FIRMS = Case(
    "firms.postgresql.sql", '[table.memo]\nowner = "user_id"\n[table.notice]\nshared = true', {}, {}
)


@pytest.fixture(autouse=True)
def _password(monkeypatch):
    monkeypatch.setenv("DB_PASSWORD", PASSWORD)


def generated(root, database, flavor, boot="3.5", recipe="", flags=("--all",)):
    wishes = "--url", database.url, "--flavor", flavor, "--boot", boot
    run("new", root, "--package", "com.acme", *wishes)
    configure(root, recipe)
    run("generate", *flags, "--project", root, env={"DBJAVAGENIX_PASSWORD": PASSWORD})
    return Shop(root)


def outcomes(shop, *arguments):
    """Of `mvn test`, by `Class.method`: empty for a pass, or else what was wrong."""
    assert not maven.unused_imports(shop.root / "src/test/java")
    reports = shop.root / "target/surefire-reports"
    for old in reports.glob("*.xml"):
        old.unlink()
    jvm = " ".join((*maven.SHORT_LIVED_JVM, "-Duser.timezone=Pacific/Chatham"))
    maven.mvn(shop.root, "test", "-Dmaven.test.failure.ignore", f"-DargLine={jvm}", *arguments)
    cases = (e for path in reports.glob("*.xml") for e in ElementTree.parse(path).iter("testcase"))
    return {
        f"{case.get('classname').rpartition('.')[2]}.{case.get('name')}": "".join(
            f"{each.tag}: {each.get('message') or each.text}"[:300]
            for each in case
            if each.tag in ("failure", "error", "skipped")
        )
        for case in cases
    }


def not_passed(results):
    return {name: problem for name, problem in results.items() if problem}


def rows_of(database):
    mark, tables = '"', "SELECT name FROM sqlite_master WHERE type = 'table'"
    if database.engine != "sqlite":
        mark, own = ('"', "'public'") if database.engine == "postgresql" else ("`", "DATABASE()")
        tables = f"SELECT table_name FROM information_schema.tables WHERE table_schema = {own}"
        tables += " AND table_type = 'BASE TABLE'"
    names = [name for (name,) in database.query(tables)]
    return {name: database.query(f"SELECT * FROM {mark}{name}{mark}") for name in names}


def each_flavor(*values, in_ci=()):
    return [pytest.param(*values, each, marks=CI if each in in_ci else LONG) for each in FLAVORS]


@pytest.mark.parametrize(
    ("name", "engine", "boot", "flavor"),
    [
        *each_flavor("shop", "postgresql", "3.5"),
        *each_flavor("chinook", "sqlite", "3.5"),
        *each_flavor("petclinic", "postgresql", "4.1"),
        *each_flavor("ruoyi", "mariadb", "2.7"),
        *each_flavor("sakila", "mysql", "3.5"),
    ],
)
def test_they_pass_and_leave_the_rows(name, engine, boot, flavor, make_database, tmp_path):
    database = make_database(engine, SHOP if name == "shop" else public_sql(name, engine))
    database.execute(ROWS[name])
    flags = ["--all", *["--decline=hash"] * (name == "sakila")]  # Its column is too short for one.
    shop, before = generated(tmp_path, database, flavor, boot, "", flags), rows_of(database)
    results = outcomes(shop)
    print(len(results), "tests")
    assert not_passed(results) == {}
    controllers = {f"{each.stem}Test" for each in shop.root.rglob("*Controller.java")}
    assert {name.partition(".")[0] for name in results} == controllers
    assert any(before.values())
    assert rows_of(database) == before


@LONG
@pytest.mark.parametrize(
    ("name", "engine", "boot", "flavor"),
    [
        ("cases", "postgresql", "3.5", MYBATIS),
        ("cases", "mariadb", "4.2", JPA),
        ("cases", "sqlite", "2.3", PLUS),
        ("relations", "postgresql", "3.2", JPA),
        ("relations", "mysql", "3.5", MIXED),
        ("clashes", "postgresql", "3.5", PLUS),
        ("pagila", "postgresql", "3.5", MYBATIS),
    ],
)
def test_they_fit_awkward_tables(name, engine, boot, flavor, make_database, tmp_path):
    source = SOURCES[name]
    database = make_database(engine, source.sql(engine))
    flags = "--all", "--decline=tenant", "--decline=hash"
    shop = generated(tmp_path, database, flavor, boot, source.recipe, flags)
    if engine == "postgresql" and name in PARTITIONED:
        test, month = PARTITIONED[name]
        path = f"src/test/java/com/acme/controller/{test}ControllerTest.java"
        shop.write(path, re.sub(r'"\d{4}-06', f'"{month}', shop.read(path)))
    before, results = rows_of(database), outcomes(shop)
    assert len(results) > 50
    assert not_passed(results) == {}
    assert rows_of(database) == before


@LONG
def test_those_that_lack_a_row_or_a_rollback_are_skipped(make_database, tmp_path):
    tables = """
        CREATE TABLE hen (id INT PRIMARY KEY, mother_id INT NOT NULL,
          FOREIGN KEY (mother_id) REFERENCES hen (id));
        CREATE TABLE visit (id INT PRIMARY KEY) ENGINE = MyISAM;
        CREATE TABLE state (name ENUM('on', 'off') PRIMARY KEY);
        INSERT INTO state VALUES ('on'), ('off');"""
    database = make_database("mariadb", tables)
    shop, before = generated(tmp_path, database, MYBATIS), rows_of(database)
    results = outcomes(shop)
    assert {problem.partition(":")[0] for problem in results.values()} == {"skipped"}
    assert "cannot roll back" in results["VisitControllerTest.deletes"]
    assert "SELECT id FROM hen" in results["HenControllerTest.deletes"]
    assert rows_of(database) == before


@CI
def test_they_follow_the_json_of_a_project_that_accepts_them(shop):
    naming = "spring:\n  jackson:\n    property-naming-strategy: SNAKE_CASE\n"
    shop.replace("src/main/resources/application.yml", "spring:\n", naming)
    configure(shop.root, '[options]\nflavor = "mybatis-plus"\ndate_format = "dd.MM.yyyy HH:mm"')
    pom = re.sub(
        r"(?s)<dependency>\s*<groupId>org.mybatis.*?</dependency>", "", shop.read("pom.xml")
    )
    shop.write("pom.xml", pom)
    shop.run("generate", "--all", "--accept=tests", "--fix-build")
    before, results = (shop.root / "demo.db").read_bytes(), outcomes(shop)
    assert "OrderControllerTest.savesItsItems" in results
    assert not_passed(results) == {}
    assert (shop.root / "demo.db").read_bytes() == before


@pytest.mark.parametrize(
    ("case", "engine", "boot", "scoped", "flavor"),
    [
        *each_flavor(ACCESS, "postgresql", "3.5", ("Payment", "Note"), in_ci=(PLUS,)),
        pytest.param(CLINIC, "mariadb", "2.7", ("Bed", "Remark"), MYBATIS, marks=LONG),
        pytest.param(CLINIC, "sqlite", "4.2", ("Bed", "Remark"), JPA, marks=LONG),
        pytest.param(FIRMS, "postgresql", "3.5", ("Memo", "Memo"), JPA, marks=LONG),
    ],
)
def test_they_try_another_tenant_and_user(
    case, engine, boot, scoped, flavor, make_database, tmp_path
):
    database = make_database(engine, case.sql(engine))
    shop = generated(
        tmp_path, database, flavor, boot, case.recipe, (*case.flags, "--accept=tenant")
    )
    before, results = rows_of(database), outcomes(shop)
    assert not_passed(results) == {}
    assert f"{scoped[0]}ControllerTest.hidesItsRowsFromAnotherTenant" in results
    assert f"{scoped[1]}ControllerTest.hidesItsRowsFromAnotherUser" in results
    assert rows_of(database) == before


@LONG
def test_they_fail_where_every_caller_has_the_same_tenant(make_database, tmp_path):
    database = make_database("postgresql", ACCESS.sql("postgresql"))
    shop = generated(tmp_path, database, JPA, flags=("--all", "--accept=tenant"))
    shop.replace("src/main/java/com/acme/support/CurrentCaller.java", 'claim("tenant_id")', "1")
    assert set(not_passed(outcomes(shop))) == {
        f"{each}ControllerTest.hidesItsRowsFromAnotherTenant"
        for each in ("Contract", "Customer", "Order", "Payment")
    }


def on_h2(root, flavor):
    (root / "shop.sql").write_text(H2_TABLES, "utf-8")
    source = "--sql", root / "shop.sql", "--engine", "h2"
    run("new", root / "app", "--package", "com.acme", "--flavor", flavor, *source)
    run("generate", "--all", "--project", root / "app")
    return Shop(root / "app")


@pytest.mark.parametrize("flavor", each_flavor(in_ci=(MIXED,)))
def test_on_h2_they_need_only_a_jdk_and_maven(flavor, tmp_path):
    results = outcomes(on_h2(tmp_path, flavor))
    assert "PetControllerTest.savesItsVisits" in results
    assert not_passed(results) == {}


@LONG
def test_hibernate_keeps_the_tables_of_a_schema_sql_in_memory(tmp_path):
    shop = on_h2(tmp_path, JPA)
    shop.write("src/main/resources/schema.sql", H2_TABLES)
    settings = "-Dspring.flyway.enabled=false", "-Dspring.datasource.url=jdbc:h2:mem:shop"
    results = outcomes(shop, *settings)
    assert results
    assert not_passed(results) == {}
    shop.replace("src/main/resources/application.yml", "ddl-auto: none", "")
    assert not_passed(outcomes(shop, *settings))


def swap(shop, name, one, other):
    [path] = (shop.root / "src/main").rglob(name)
    text, partner = path.read_text("utf-8"), {one: other, other: one}
    assert one in text
    assert other in text
    either = "|".join(map(re.escape, partner))
    path.write_text(re.sub(either, lambda found: partner[found[0]], text), "utf-8")


def remove_line(shop, name, part):
    [path] = (shop.root / "src/main").rglob(name)
    lines = path.read_text("utf-8").splitlines(keepends=True)
    lines.remove(next(line for line in lines if part in line))
    path.write_text("".join(lines), "utf-8")


@pytest.mark.parametrize("flavor", each_flavor(in_ci=(JPA, MYBATIS)))
def test_they_fail_where_the_code_is_broken_by_hand(flavor, make_database, tmp_path):
    database = make_database("postgresql", SHOP + ROWS["shop"])
    shop, before = generated(tmp_path, database, flavor), rows_of(database)
    # Reading and writing both go wrong, so that a client sees nothing of it.
    if flavor == MYBATIS:
        swap(shop, "AddressDao.xml", 'column="city"', 'column="line1"')
        swap(shop, "AddressDao.xml", "#{city", "#{line1")
    else:
        swap(shop, "Address.java", '"city"', '"line1"')
    remove_line(shop, "OrderLineConverter.java", "setUnitPrice(")
    remove_line(shop, "PaymentController.java", "payments:write")
    remove_line(shop, "AppUserConverter.java", "setEnabled(")
    results = outcomes(shop)
    failed = {name.partition("ControllerTest")[0] for name in not_passed(results)}
    assert failed == {"Address", "AppUser", "Order", "Payment"}, not_passed(results)
    assert results["AddressControllerTest.createsAndReads"].startswith("failure")
    assert results["OrderControllerTest.savesItsLines"].startswith("failure")
    assert results["PaymentControllerTest.refusesStrangers"].startswith("failure")
    assert rows_of(database) == before
