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
    def made(*flags):
        url = make_database("sqlite", SQL).url
        run("new", tmp_path / "app", "--package", "com.example.shop", "--url", url, *flags)
        return Shop(tmp_path / "app")

    return made


def held(report):
    return {each["table"]: each["held_by"] for each in report["files"] if "held_by" in each}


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
    assert served(shop.json("generate")) == {"receipt", "totals"}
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
        ('[options]\nhash_password = "a.B.c()"', "{value}"),
    ],
)
def test_a_setting_that_cannot_hold_stops_the_run(made, recipe, said):
    shop = made("--no-security")
    configure(shop.root, recipe)
    assert said in shop.run("generate", "--tables", "note", expect=2).output


def test_only_a_users_role_grants_rights(made):
    shop = made()
    shop.run("generate", "--tables", "users,actor")
    grants = {"grants": True}
    assert tomllib.loads(shop.read("dbjavagenix.toml"))["table"] == {
        "users": {"columns": {"role": grants, "is_admin": grants}}
    }


def test_without_may_grant_nobody_may(made):
    shop = made()
    configure(shop.root, '[options]\nmay_grant = ""')
    shop.run("generate", "--tables", "users")
    service = shop.read(f"{JAVA}/service/impl/UserServiceImpl.java")
    assert "if (!Objects.deepEquals(before, after)) {" in service
