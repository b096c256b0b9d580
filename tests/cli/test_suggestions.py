"""Suggestions are listed until they are accepted or declined, and a write remembers both."""

import tomllib

import pytest

from dbjavagenix_tui import make_plan, open_project, read_schema, write
from dbjavagenix_tui.codegen.model.suggestion import Suggestion
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, SetBy, SetOn
from dbjavagenix_tui.workflow.recipe.accept import with_accepted
from dbjavagenix_tui.workflow.workspace import open_workspace
from tests.mcp.agent import in_process

SOFT, LOCK, API = "soft-delete:deleted:1", "version:version", "api:2"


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


def accepted(report):
    return {each["id"]: each["accepted"] for each in report["suggestions"]}


def test_without_the_flag_they_are_listed_and_are_no_drift(shop):
    said = shop.run("generate", "--tables", "memo,page").stderr
    assert f"suggested {SOFT}: Soft-delete by deleted" in said
    assert "(in 2 tables, such as memo)" in said
    assert "--suggested accepts" in said
    assert "soft_delete_column" not in recipe(shop)["options"]
    assert shop.json("check")["suggestions"][1] == {
        "id": LOCK,
        "text": "Lock optimistically by version",
        "evidence": "in page",
        "accepted": False,
        "automatic": True,
    }


def test_the_flag_pins_the_automatic_ones_only(shop):
    assert f"accepted {SOFT}" in shop.run("generate", "--all", "--suggested").stderr
    options = recipe(shop)["options"]
    assert (options["soft_delete_column"], options["version_column"]) == ("deleted", "version")
    assert "strip_prefixes" not in options
    again = shop.json("generate", "--suggested")
    assert again["written"] == []
    assert accepted(again) == dict.fromkeys(
        ("strip-prefix:sys_", "group:sys_", "relation:sys_role:links:sys_user_role.role_id"), False
    )


def test_a_decline_lasts_until_it_is_accepted(shop):
    shop.run("generate", "--tables", "memo,page", "--decline", SOFT)
    assert accepted(shop.json("generate", "--suggested")) == {LOCK: True, API: True}
    assert recipe(shop)["declined"] == [SOFT]
    assert accepted(shop.json("generate", "--accept", SOFT)) == {SOFT: True}
    assert "declined" not in recipe(shop)
    assert recipe(shop)["options"]["soft_delete_column"] == "deleted"


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (("--accept", "version:verson"), LOCK),
        (("--decline", "version:verson"), LOCK),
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


def test_a_partial_run_covers_the_tables_that_a_suggestion_reaches(shop):
    shop.run("generate", "--tables", "memo,page")
    report = shop.json("generate", "--tables", "page", "--suggested")
    assert any("also covers memo" in each for each in report["warnings"])
    assert shop.statuses("check") == {}


def test_what_the_user_says_of_a_column_stays(shop):
    shop.write(
        "dbjavagenix.toml",
        '[columns]\n"*_at" = { set_on = "create" }\n'
        '[table.memo.columns]\nBODY = { name = "text", expression = "\\"x\\"" }\n',
    )
    clock = ColumnOverride(set_by=SetBy.CLOCK, set_on=SetOn.UPDATE)
    suggestion = Suggestion("", {}, columns={"seen_at": clock}, tables={"memo": {"body": clock}})
    after = with_accepted(open_workspace(shop.root), [suggestion]).recipe
    assert after.columns["seen_at"] == ColumnOverride(set_by=SetBy.CLOCK)
    assert after.table["memo"].columns == {
        "BODY": ColumnOverride(name="text", expression='"x"', set_on=SetOn.UPDATE)
    }


def test_the_python_api_takes_the_same_answers(shop):
    project = open_project(shop.root)
    plan = make_plan(project, read_schema(project), "page", suggested=True, decline=LOCK)
    assert [(each.id, each.accepted) for each in plan.suggestions] == [(SOFT, True), (API, True)]
    write(plan)
    assert shop.statuses("generate", "--suggested") == {}


async def test_mcp_returns_the_same_list_and_accepts_it(shop):
    listed = shop.json("generate", "--tables", "page", "--dry-run")["suggestions"]
    async with in_process(shop.root) as agent:
        connection = (await agent.call("db_connect_test"))["connection_id"]
        table = {"connection_id": connection, "table_name": "page"}
        assert (await agent.call("db_codegen_generate", **table))["suggestions"] == listed
        assert accepted(await agent.generate(**table, suggested=True)) == dict.fromkeys(
            (SOFT, LOCK, API), True
        )
    assert shop.statuses("generate", "--suggested") == {}
