"""What is asked, offered and refused about tenants, owners and rights."""

import tomllib

import pytest

from tests.java.project import configure
from tests.shop import JAVA, Shop, run

SQL = """
CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT, role TEXT, is_admin BOOLEAN);
CREATE TABLE actor (id INTEGER PRIMARY KEY, role TEXT);
CREATE TABLE contract (id INTEGER PRIMARY KEY, tenant_id INT NOT NULL, title TEXT);
CREATE TABLE payment (id INTEGER PRIMARY KEY, contract_id INT NOT NULL REFERENCES contract (id));
CREATE TABLE receipt (id INTEGER PRIMARY KEY, payment_id INT NOT NULL, text TEXT);
CREATE VIEW totals AS SELECT count(*) AS payments FROM payment;
CREATE TABLE note (id INTEGER PRIMARY KEY, user_id INT NOT NULL REFERENCES users (id), text TEXT);
"""
MAPPERS = "src/main/resources/com/example/shop/dao"


@pytest.fixture
def made(make_database, tmp_path):
    def made(*flags, more=""):
        made.database = make_database("sqlite", SQL + more)
        url = made.database.url
        run("new", tmp_path / "app", "--package", "com.example.shop", "--url", url, *flags)
        return Shop(tmp_path / "app")

    return made


def held(report):
    return {
        each["table"]: each["held_by"]
        for each in report["files"]
        if "held_by" in each and each["table"]
    }


def served(report):
    return {each["name"] for each in report["tables"] if each["endpoints"] and each["route"]}


def test_the_question_holds_back_all_that_takes_its_tenant_from_a_table(made):
    shop = made("--no-security")
    report = shop.json("generate", "--tables", "receipt,totals,actor", expect=1)
    assert held(report) == dict.fromkeys(("receipt", "totals"), "tenant:tenant_id")
    assert served(shop.json("generate", "--accept", "tenant")) == {"actor"}


def test_a_tenant_column_alone_is_no_answer(made):
    shop = made("--no-security")
    configure(shop.root, '[options]\ntenant_column = "tenant_id"')
    report = shop.json("generate", "--tables", "contract", expect=1)
    assert held(report) == {"contract": "tenant:tenant_id"}


def test_in_a_new_project_accepting_reads_the_claim_and_asks_about_a_view(made):
    shop = made()
    assert set(held(shop.json("generate", "--tables", "receipt,totals", expect=1))) == {
        "receipt",
        "totals",
    }
    assert held(shop.json("generate", "--accept", "tenant", expect=1)) == {"totals": "scope:totals"}
    assert 'claim("tenant_id")' in shop.read(f"{JAVA}/support/CurrentCaller.java")
    through = "SELECT id FROM payment WHERE contract_id IN (SELECT id FROM contract WHERE tenant_id"
    assert through in shop.read(f"{MAPPERS}/ReceiptDao.xml")

    configure(shop.root, "[table.payment]\nshared = true")
    assert served(shop.json("generate", "--decline", "unscoped")) == {"receipt", "totals"}
    assert "tenant" not in shop.read(f"{MAPPERS}/ReceiptDao.xml")


def test_an_owner_is_optional(made):
    shop = made()
    shop.run("generate", "--tables", "note", "--suggested")
    assert "userId}" not in shop.read(f"{MAPPERS}/NoteDao.xml").partition("<insert")[0]
    shop.run("generate", "--accept", "owner:note:user_id")
    assert "AND user_id = #{userId}" in shop.read(f"{MAPPERS}/NoteDao.xml")
    shop.run("check")


@pytest.mark.parametrize(
    ("recipe", "said"),
    [
        ('[table.note]\nowner = "usr_id"', "names no column: usr_id"),
        ('[table.note]\nowner = "user_id"', "current_user_id"),
        ('[options]\ncurrent_tenant = "a.B.c()"', "tenant_column is missing"),
        ('[options]\ntenant_column = "a"\ntenant_claim = "a"', "needs bearer tokens"),
        ('[options]\ntenant_column = "tenantid"\ncurrent_tenant = "a.B.c()"', "no table has"),
        ('[options]\nhash_password = "a.B.c()"', "{value}"),
    ],
)
def test_a_setting_that_cannot_hold_stops_the_run(made, recipe, said):
    shop = made("--no-security")
    configure(shop.root, recipe)
    assert said in shop.run("generate", "--tables", "note", expect=2).output


@pytest.mark.parametrize(
    ("table", "columns", "granting"),
    [
        ("app_user", "name, role, is_admin", "role, is_admin"),
        ("member", "name, password", "password"),
        ("mail_server", "name, password", ""),
        ("cast_list", "name, role", ""),
        ("chat_message", "user_id, role", ""),
        ("role", "role_name, role_key, is_admin", "is_admin"),
        ("users_roles", "user_id, role_id, expires_at", "user_id, role_id, expires_at"),
        ("role_assignment", "user_id, role_id", "user_id, role_id"),
        ("role_menu", "role_id, menu_id", "role_id, menu_id"),
        ("group_roles", "group_id, role_id", "group_id, role_id"),
        ("membership", "user_id, role, note", "user_id, role"),
        ("invitation", "email, role_id", "role_id"),
        ("api_token", "name, scopes", "scopes"),
    ],
)
def test_which_columns_grant_rights(made, table, columns, granting):
    typed = columns.replace(",", " TEXT,")
    shop = made(more=f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, {typed} TEXT);")
    shop.run("generate", "--tables", table, "--decline", "relation", "--decline", "hash")
    own = tomllib.loads(shop.read("dbjavagenix.toml")).get("table", {}).get(table, {})
    found = [name for name, each in own.get("columns", {}).items() if each.get("grants")]
    assert set(found) == set(granting.replace(",", "").split())


TENANTS = """
CREATE TABLE tenant (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE tenant_settings (tenant_id INT PRIMARY KEY REFERENCES tenant (id), theme TEXT);
CREATE TABLE invoice (id INTEGER PRIMARY KEY, billed INT NOT NULL REFERENCES tenant (id));
CREATE TABLE attachment (id INTEGER PRIMARY KEY, contract_id INT REFERENCES contract (id));
CREATE TABLE setting (tenant_id INT NOT NULL, code TEXT NOT NULL, UNIQUE (tenant_id, code));
"""


def test_the_tenants_themselves_and_what_refers_to_them_are_separated(made):
    shop = made(more=TENANTS)
    shop.run("generate", "--tables", "tenant,tenant_settings,invoice", "--accept", "tenant")
    for name in ("Tenant", "TenantSettings", "Invoice"):
        assert "id = #{tenantId}" in shop.read(f"{MAPPERS}/{name}Dao.xml")
    report = shop.json("generate", "--tables", "attachment", expect=1)
    assert held(report) == {"attachment": "scope:attachment"}


def test_a_key_that_several_tenants_may_have_stops_the_run(made):
    shop = made(more=TENANTS)
    configure(shop.root, '[table.setting]\nkey = ["code"]')
    said = shop.run("generate", "--tables", "setting", "--accept", "tenant", expect=2).output
    assert "Add tenant_id to it" in said


def test_a_migration_that_takes_a_scope_away_is_asked_about(made, tmp_path):
    shop = made(more=TENANTS)
    shop.run("generate", "--tables", "contract,payment", "--accept", "tenant")
    made.database.execute("ALTER TABLE contract RENAME tenant_id TO org")
    report = shop.json("generate", expect=1)
    assert held(report) == {name: f"unscoped:{name}" for name in ("contract", "payment")}
    assert "tenant_id = #{tenantId}" in shop.read(f"{MAPPERS}/PaymentDao.xml")


def test_a_run_for_one_table_covers_those_that_take_their_scope_from_it(made):
    shop = made()
    shop.run(
        "generate", "--tables", "contract,receipt,actor", "--decline=relation", "--decline=tenant"
    )
    configure(shop.root, '[options]\ntenant_column = "tenant_id"\ntenant_claim = "tenant"')
    assert "also covers receipt." in shop.run("generate", "--tables", "contract").output
    assert "#{tenantId}" in shop.read(f"{MAPPERS}/ReceiptDao.xml")


def test_without_may_grant_nobody_may(made):
    shop = made()
    configure(shop.root, '[options]\nmay_grant = ""')
    shop.run("generate", "--tables", "users")
    service = shop.read(f"{JAVA}/service/impl/UserServiceImpl.java")
    assert "if (!Objects.deepEquals(before, after)) {" in service
