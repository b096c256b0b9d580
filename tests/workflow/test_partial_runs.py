"""A run for a few tables maps only those around them, and writes what a whole run would."""

import random
import shutil

import pytest

from dbjavagenix_tui.codegen import mappings
from dbjavagenix_tui.workflow import run as pipeline
from tests.shop import Shop

COUNT = 16


@pytest.fixture
def chain(shop):
    """Each table refers to the one before it, and each fourth has lines."""
    for n in range(COUNT):
        before = f", before_id INT REFERENCES t{n - 1} (id)" * bool(n)
        shop.sql(f"CREATE TABLE t{n} (id INTEGER PRIMARY KEY, name TEXT{before})")
        if n % 4 == 0:
            owner = f"owner_id INT NOT NULL REFERENCES t{n} (id) ON DELETE CASCADE"
            shop.sql(f"CREATE TABLE t{n}_line (id INTEGER PRIMARY KEY, name TEXT, {owner})")
    shop.run("generate", "--tables", "t*")
    return shop


def test_it_maps_the_tables_around_those_that_it_names_and_builds_one_context(chain, monkeypatch):
    mapped, map_table = [], mappings.map_table
    monkeypatch.setattr(mappings, "map_table", lambda *a: mapped.append(a[1].id) or map_table(*a))
    built, build = [], pipeline.complete_context
    monkeypatch.setattr(pipeline, "complete_context", lambda *a: built.append(a) or build(*a))
    chain.sql("ALTER TABLE t14 ADD colour TEXT")

    report = chain.json("generate", "--tables", "t14")

    assert [each["name"] for each in report["tables"]] == ["t14"]
    assert (mapped, len(built)) == (["t12", "t12_line", "t13", "t14", "t15"], 1)
    assert chain.statuses("check") == {}


def test_a_new_table_takes_no_class_or_route_of_one_that_is_not_mapped(chain):
    asked = '[table.t0_line]\noperations = ["list", "get", "create", "update", "delete"]\n'
    chain.replace("dbjavagenix.toml", "[table.t0_line.", f"{asked}[table.t0_line.")
    chain.run("generate")
    chain.sql("CREATE TABLE t0_lines (id INTEGER PRIMARY KEY)")
    [table] = chain.json("generate", "--tables", "t0_lines")["tables"]
    assert (table["class"], table["route"]) == ("T0Lines", "/api/t0-lines-2")
    assert chain.statuses("check") == {}


def test_a_table_keeps_its_endpoints_when_it_becomes_a_child(shop):
    shop.run("generate", "--tables", "order_item")

    tables = shop.json("generate", "--all")["tables"]

    [child] = [each for each in tables if each["name"] == "order_item"]
    [parent] = [each for each in tables if each["name"] == "orders"]
    assert len(child["endpoints"]) == 6
    assert {"kind": "children", "name": "items", "target": "order_item"} in parent["relations"]
    assert shop.statuses("check") == {}


def test_the_shared_classes_keep_what_a_table_that_is_not_mapped_needs(chain):
    chain.sql("CREATE TABLE far (id INTEGER PRIMARY KEY, at DATETIME, version INT DEFAULT 0)")
    chain.write("dbjavagenix.toml", chain.read("dbjavagenix.toml") + '[types]\ndatetime = "Date"')
    chain.run("generate", "--all")
    assert chain.statuses("generate", "--tables", "t3", "--prune") == {}


def changes(chance, table):
    return chance.choice(
        [
            f"ALTER TABLE {table} ADD extra_{chance.randrange(10**6)} DATETIME",
            f"ALTER TABLE {table} ADD updated_at DATETIME",
            f"ALTER TABLE {table} DROP name",
            f"CREATE TABLE {table}_note (id INTEGER PRIMARY KEY, of_id INT REFERENCES {table})",
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_runs_on_the_changed_tables_leave_what_a_whole_run_does(chain, tmp_path, seed):
    chance = random.Random(seed)
    changed = [f"t{n}" for n in chance.sample(range(COUNT), 4)]
    for table in changed:
        chain.sql(changes(chance, table))
    whole = Shop(shutil.copytree(chain.root, tmp_path / "whole"))
    whole.run("generate", "--tables", "t*", "--prune")

    for table in changed:
        chain.run("generate", "--tables", table, "--prune")
    for note in {each["name"] for each in whole.json("check")["tables"] if "note" in each["name"]}:
        chain.run("generate", "--tables", note)

    assert chain.snapshot() == whole.snapshot()
