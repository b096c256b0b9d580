"""With no flag, every face writes the same bytes."""

import shutil
from pathlib import Path

import pytest

from dbjavagenix_tui import make_plan, open_project, read_schema, write
from tests.databases import public_sql
from tests.java.project import configure
from tests.mcp.agent import in_process
from tests.shop import run, snapshot
from tests.ui.driving import FIRST_RUN, using

SHOP_SQL = (Path(__file__).parent / "cases/shop.postgresql.sql").read_text("utf-8")


async def in_the_ui(root):
    async with using(root) as user:
        await user.press(*FIRST_RUN)


async def through_mcp(root):
    async with in_process(root) as agent:
        connection = (await agent.call("db_connect_test"))["connection_id"]
        await agent.generate(connection_id=connection, table_name="*")


async def in_python(root):
    project = open_project(root)
    write(make_plan(project, read_schema(project), all_tables=True))


async def by_command(root):
    run("generate", "--all", "--project", root)


@pytest.mark.parametrize(
    ("name", "engine", "flavor"),
    [
        ("shop", "postgresql", "jpa"),
        ("sakila", "mysql", "mybatis"),
        ("ruoyi", "mariadb", "mybatis-plus"),
        ("chinook", "sqlite", "mybatis-plus-mixed"),
    ],
)
async def test_they_write_what_the_flag_suggested_does(
    make_database, tmp_path, monkeypatch, name, engine, flavor
):
    database = make_database(engine, SHOP_SQL if name == "shop" else public_sql(name, engine))
    monkeypatch.setenv("DB_PASSWORD", database.password or "")
    blank = tmp_path / "blank"
    run("new", blank, "--package", "com.acme", "--url", database.url, "--flavor", flavor)
    if name == "sakila":  # Its password column is too short for a hash, which is a question.
        configure(blank, 'declined = ["hash:password"]')
    suggested = shutil.copytree(blank, tmp_path / "suggested")
    assert (
        "applied relation:"
        in run("generate", "--all", "--suggested", "--project", suggested).stderr
    )

    for face in (in_the_ui, by_command, through_mcp, in_python):
        root = shutil.copytree(blank, tmp_path / face.__name__)
        await face(root)
        assert snapshot(root) == snapshot(suggested), face.__name__
