"""db_codegen_generate takes every choice that `generate` and `resolve` take."""

import json
import re
import shutil
from contextlib import asynccontextmanager

import pytest
from msgspec import structs

from dbjavagenix_tui.workflow.request import Answers, Request
from tests.mcp.agent import in_process
from tests.shop import JAVA, Shop
from tests.situations import (
    MEMO,
    MEMO_CONTROLLER,
    PRODUCT,
    TENANT,
    VIEW,
    in_merge,
    outside_git,
    resolved_by_the_command,
    with_lookalike,
    with_question,
)

TOOL = "db_codegen_generate"
FLAG = re.compile(r"--[a-z]|dbjavagenix-tui")


@asynccontextmanager
async def connected(shop):
    async with in_process(shop.root) as agent:
        yield agent, {"connection_id": (await agent.call("db_connect_test"))["connection_id"]}


def written(shop):
    shop.run("generate", "--tables", "product,sys_role")


def conflicted(shop):
    written(shop)
    shop.replace(PRODUCT, "private Integer stock;", "private Object stock;")
    shop.sql(
        "DROP VIEW low_stock; ALTER TABLE product DROP stock; ALTER TABLE product ADD stock TEXT"
    )


def foreign(shop):
    shop.write(PRODUCT, "package com.example.shop.entity; public class Product {}\n")
    shop.write("dbjavagenix.toml", 'tables = ["product"]\n')


def orphaned(shop):
    written(shop)
    shop.sql("DROP TABLE sys_role")


def edited_orphan(shop):
    orphaned(shop)
    shop.replace(f"{JAVA}/entity/SysRole.java", "public class", "// Mine.\npublic class")


def deleted(shop):
    written(shop)
    (shop.root / JAVA / "controller/ProductController.java").unlink()


def renamed(shop):
    written(shop)
    shop.replace(PRODUCT, "this.price = price;", "this.price = price.abs();")
    shop.sql("ALTER TABLE product RENAME price TO cost")


async def test_every_field_of_a_request_is_an_argument(shop):
    async with in_process(shop.root) as agent:
        [tool] = [each for each in await agent.listing() if each["name"] == TOOL]
    fields = {each.name for kind in (Request, Answers) for each in structs.fields(kind)}
    named_otherwise = {"tables", "schemas", "ticked", "options", "class_names", "answers"}
    assert fields - set(tool["inputSchema"]["properties"]) == named_otherwise


@pytest.mark.parametrize(
    ("prepare", "argument", "value"),
    [
        (conflicted, "keep_mine", True),
        (conflicted, "take_generated", True),
        (foreign, "overwrite_foreign", True),
        (orphaned, "prune", True),
        (edited_orphan, "release", True),
        (deleted, "restore", True),
        (renamed, "rename", ["product.price=cost"]),
        (with_lookalike, "follow", [VIEW]),
    ],
)
async def test_a_plan_names_the_argument_that_does_what_the_flag_does(
    shop, tmp_path, prepare, argument, value
):
    prepare(shop)
    twin = Shop(shutil.copytree(shop.root, tmp_path / "twin"))
    twin.run("generate", f"--{argument.replace('_', '-')}", *(() if value is True else value))
    async with connected(shop) as (agent, connection):
        plan = await agent.call(TOOL, **connection)
        advice = json.dumps([plan["note"], plan["warnings"], plan["files"]])
        assert f"{argument} " in advice
        assert not FLAG.search(advice)
        chosen = connection | {argument: value}
        assert "stale" in await agent.refused(TOOL, **chosen, confirm=plan["plan_id"])
        await agent.generate(**chosen)
    assert shop.snapshot() == twin.snapshot()


async def test_all_tables_are_those_that_the_flag_picks(shop, tmp_path):
    shop.sql("CREATE TABLE flyway_schema_history (installed_rank INTEGER PRIMARY KEY)")
    twin = Shop(shutil.copytree(shop.root, tmp_path / "twin"))
    twin.run("generate", "--all")
    async with connected(shop) as (agent, connection):
        assert "Pass table_name or all_tables" in await agent.refused(TOOL, **connection)
        await agent.generate(**connection, all_tables=True)
    assert shop.snapshot() == twin.snapshot()


@pytest.mark.parametrize(("answer", "has_endpoints"), [("accept", False), ("decline", True)])
async def test_a_question_holds_back_its_files_until_it_is_answered(shop, answer, has_endpoints):
    async with connected(with_question(shop)) as (agent, connection):
        done = await agent.generate(**connection, table_name="a_memo,category")
        assert {each["table"] for each in done["files"] if "held_by" in each} == {"a_memo"}
        assert "accept or decline" in done["note"]
        assert f"{JAVA}/entity/Category.java" in done["written"]
        assert not (shop.root / MEMO).exists()
        assert MEMO in (await agent.generate(**connection, **{answer: [TENANT]}))["written"]
    assert (shop.root / MEMO_CONTROLLER).exists() == has_endpoints
    shop.run("check")


@pytest.mark.parametrize("clash", [False, True])
async def test_resolve_writes_what_the_command_does(shop, clash):
    expected = resolved_by_the_command(in_merge(shop, clash), expect=int(clash))
    async with connected(shop) as (agent, connection):
        assert "with resolve" in await agent.refused(TOOL, **connection)
        assert "no choice but" in await agent.refused(TOOL, **connection, resolve=True, prune=True)
        done = await agent.generate(**connection, resolve=True)
    assert done["unresolved"] == [PRODUCT] * clash
    assert "git merge --continue" in done["note"]
    assert outside_git(shop) == expected
