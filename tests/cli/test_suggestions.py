"""What a run applies and what it offers, and how a write remembers the answers."""

import tomllib
from pathlib import Path

import pytest

from dbjavagenix_tui import make_plan, open_project, read_schema, write
from tests.mcp.agent import in_process
from tests.shop import JAVA

SOFT, LOCK = "soft-delete:deleted:1", "version:version"
MARKED = {"deleted": {"live": "0", "deleted": "1"}}
USER = "relation:orders:reference:user_id"
TESTS = {"tests": False}
DEFAULTS = Path(__file__).parents[1] / "cases/defaults.postgresql.sql"
EXHIBIT = """CREATE TABLE {} (id INTEGER PRIMARY KEY, creator VARCHAR(80), created DATETIME,
                             version INT, removed_at DATETIME);"""


@pytest.fixture
def shop(shop):
    shop.sql(
        """CREATE TABLE memo (id INTEGER PRIMARY KEY, body TEXT, deleted INT NOT NULL DEFAULT 0);
        CREATE TABLE page (id INTEGER PRIMARY KEY, body TEXT, deleted INT NOT NULL DEFAULT 0,
                           version INT NOT NULL DEFAULT 0);"""
    )
    return shop


def recipe(shop):
    return tomllib.loads(shop.read("dbjavagenix.toml"))


def columns(shop):
    return {name: own.get("columns") for name, own in recipe(shop).get("table", {}).items()}


def accepted(report):
    return {each["id"]: each["accepted"] for each in report["suggestions"]}


def test_a_first_write_applies_them_and_pins_them_for_its_tables(shop):
    assert shop.json("generate", "--tables", "page", "--dry-run")["suggestions"][1] == {
        "id": LOCK,
        "text": "Lock optimistically by version",
        "evidence": "in page",
        "accepted": True,
        "automatic": True,
        "required": False,
    }
    said = shop.run("generate", "--tables", "memo,page").stderr
    assert f"applied {SOFT}: Soft-delete by deleted" in said
    assert "(in 2 tables, such as memo)" in said
    assert columns(shop) == {"memo": MARKED, "page": MARKED | {"version": {"version": True}}}
    assert accepted(shop.json("check")) == TESTS


def test_a_table_that_comes_later_gets_them_too(shop):
    shop.run("generate", "--tables", "product")
    shop.run("generate", "--tables", "memo")
    assert columns(shop)["memo"] == MARKED


def test_the_flag_takes_no_optional_one(shop):
    shop.run("generate", "--all")
    again = shop.json("generate", "--suggested")
    assert again["written"] == []
    assert accepted(again) == TESTS | dict.fromkeys(
        ("strip-prefix:sys_", "group:sys_", "relation:sys_role:links:sys_user_role.role_id"), False
    )


def test_a_name_that_may_be_business_data_is_an_ordinary_column(shop):
    shop.run("generate", "--sql", DEFAULTS, "--engine", "postgresql", "--all", "--fix-build")
    report = shop.json("generate", "--suggested")
    assert "exhibit" not in recipe(shop)["table"]
    assert {name for name in accepted(report) if name.endswith(":uncertain")} == {
        "soft-delete:removed_at:now:uncertain",
        "version:version:uncertain",
        "server-column:creator:user:uncertain",
        "server-column:created:clock:uncertain",
    }
    shop.run("generate", "--accept", "server-column:creator")
    assert columns(shop)["exhibit"] == {"creator": {"set_by": "user"}}


def test_it_stays_so_in_a_table_that_is_made_after_another_got_the_setting(shop):
    shop.run("generate", "--tables", "page")
    shop.sql(EXHIBIT.format("exhibit"))
    shop.run("generate", "--tables", "exhibit")
    assert "exhibit" not in columns(shop)
    assert "Stale" not in shop.read(f"{JAVA}/service/impl/ExhibitServiceImpl.java")


def test_such_a_name_in_most_tables_is_bookkeeping(shop):
    shop.sql("".join(EXHIBIT.format(f"t{number}") for number in range(10)))
    shop.run("generate", "--tables", "t0")
    assert set(columns(shop)["t0"]) == {"creator", "created", "version", "removed_at"}


def test_an_id_takes_the_uncertain_ones_only_where_it_stands_for_no_other(shop):
    shop.sql(EXHIBIT.format("exhibit"))
    report = shop.json("generate", "--tables", "page,exhibit", "--accept", LOCK)
    assert (accepted(report)[LOCK], accepted(report)[f"{LOCK}:uncertain"]) == (True, False)


def test_what_would_add_a_field_to_a_table_with_code_is_offered(shop):
    shop.run("generate", "--tables", "orders")
    said = shop.run("generate", "--tables", "sys_user,orders").stderr
    assert f"suggested {USER}: " in said
    assert "--suggested accepts" in said
    assert "run again with its id: --accept " in said
    assert accepted(shop.json("check")) == TESTS | {USER: False}
    assert accepted(shop.json("generate", "--suggested")) == TESTS | {USER: True}
    assert " user" in shop.read(f"{JAVA}/dto/OrderResponse.java")


def test_a_new_audit_column_is_set_by_the_server_from_the_start(shop):
    shop.run("generate", "--tables", "memo")
    shop.sql("ALTER TABLE memo ADD updated_at DATETIME")
    shop.run("generate")
    assert columns(shop)["memo"]["updated_at"] == {"set_by": "clock", "set_on": "update"}


def test_a_decline_lasts_until_it_is_accepted(shop):
    shop.run("generate", "--tables", "memo,page", "--decline", SOFT)
    assert accepted(shop.json("generate", "--suggested")) == TESTS
    assert recipe(shop)["declined"] == [SOFT]
    report = shop.json("generate", "--accept", SOFT)
    assert accepted(report) == TESTS | {f"{SOFT}:memo": True, f"{SOFT}:page": True}
    assert "declined" not in recipe(shop)
    assert columns(shop)["memo"] == MARKED


@pytest.mark.parametrize("name", [SOFT, LOCK, USER, "server-column:created_at:database"])
def test_declining_after_the_write_gives_what_declining_before_it_does(shop, name):
    def code():
        return {path: data for path, data in shop.snapshot().items() if path.startswith("src")}

    shop.run("generate", "--all", "--decline", name)
    expected = code(), recipe(shop)
    shop.run("undo")
    shop.run("generate", "--all")
    assert code() != expected[0]
    shop.run("generate", "--decline", name, "--prune")
    assert (code(), recipe(shop)) == expected


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (("--accept", "version:verson"), LOCK),
        (("--decline", "version:verson"), LOCK),
        (("--decline", "version:vers"), LOCK),
        (("--accept", LOCK, "--decline", LOCK), "accepted and declined"),
    ],
)
def test_a_bad_id_writes_nothing(shop, flags, said):
    before = shop.snapshot()
    assert said in shop.run("generate", "--all", *flags, expect=2).stderr
    assert shop.snapshot() == before


def test_two_suggestions_extend_one_list(shop):
    shop.sql("CREATE TABLE t_a (id INTEGER PRIMARY KEY); CREATE TABLE t_b (id INTEGER PRIMARY KEY)")
    shop.run("generate", "--all", "--accept", "strip-prefix:t_", "--accept", "strip-prefix:sys_")
    assert sorted(recipe(shop)["options"]["strip_prefixes"]) == ["sys_", "t_"]


def test_a_partial_run_covers_the_tables_that_an_answer_reaches(shop):
    shop.run("generate", "--tables", "memo,page", "--decline", SOFT)
    report = shop.json("generate", "--tables", "page", "--accept", SOFT)
    assert any("also covers memo" in each for each in report["warnings"])
    assert shop.statuses("check") == {}


def test_what_the_user_says_of_a_column_stays(shop):
    shop.sql("ALTER TABLE memo ADD updated_at DATETIME; ALTER TABLE memo ADD updated_by TEXT")
    shop.sql("ALTER TABLE memo ADD created_at DATETIME")
    shop.write(
        "dbjavagenix.toml",
        '[columns]\n"*_at" = { set_on = "create" }\n'
        '[table.memo.columns]\nUPDATED_BY = { expression = "\\"x\\"" }\n'
        'DELETED = { name = "gone" }\ncreated_at = { read_only = false }\n',
    )
    shop.run("generate", "--tables", "memo")
    assert columns(shop)["memo"] == {
        "UPDATED_BY": {"expression": '"x"'},
        "DELETED": {"name": "gone", **MARKED["deleted"]},
        "created_at": {"read_only": False},
        "updated_at": {"set_by": "clock"},
    }


def test_the_python_api_takes_the_same_answers(shop):
    project = open_project(shop.root)
    plan = make_plan(project, read_schema(project), "page", decline=LOCK)
    assert [(each.id, each.accepted) for each in plan.suggestions] == [
        (SOFT, True),
        ("tests", False),
    ]
    write(plan)
    assert shop.statuses("generate", "--suggested") == {}


async def test_mcp_returns_the_same_list(shop):
    listed = shop.json("generate", "--tables", "page", "--dry-run")["suggestions"]
    async with in_process(shop.root) as agent:
        connection = (await agent.call("db_connect_test"))["connection_id"]
        table = {"connection_id": connection, "table_name": "page"}
        assert (await agent.generate(**table))["suggestions"] == listed
    assert shop.statuses("generate", "--suggested") == {}


def test_pruning_takes_out_what_was_pinned_for_a_dropped_table_or_column(shop):
    shop.run("generate", "--all")
    shop.replace(
        "dbjavagenix.toml", "[table.page.columns]", '[table.page.columns]\nbody.name = "a"'
    )
    shop.sql("DROP TABLE memo; DROP TABLE order_item; ALTER TABLE page DROP version")
    shop.sql("ALTER TABLE page DROP body")
    shop.run("generate", "--prune")
    pinned = recipe(shop)["table"]
    assert pinned.keys().isdisjoint({"memo", "order_item"})
    assert list(pinned["orders"]["relations"]) == ["user"]
    assert pinned["page"]["columns"] == {"body": {"name": "a"}, **MARKED}
