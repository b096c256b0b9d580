"""What each released format stored still opens whole. The folders beside this are never edited."""

import shutil
from pathlib import Path

import pytest

from dbjavagenix_tui.codegen.output.template_sources import builtin_templates
from dbjavagenix_tui.workflow.sources.user_state import SavedConnection, load_state
from tests.java import maven
from tests.shop import JAVA, Shop

FORMAT_1 = Path(__file__).with_name("format-1")
BOOK = f"{JAVA}/entity/Volume.java"


@pytest.fixture
def stored(tmp_path):
    shop = Shop(shutil.copytree(FORMAT_1 / "project", tmp_path / "project"))
    shop.sql((FORMAT_1 / "schema.sql").read_text("utf-8"))
    return shop


def test_a_project_of_format_1_keeps_its_choices_and_its_files(stored):
    report = stored.json("generate")
    assert [(t["name"], t["class"], t["route"], t["key"]) for t in report["tables"]] == [
        ("lib_book", "Volume", "/v1/books", ["id"]),
        ("lib_tag", "Tag", None, ["label"]),
    ]
    assert {file["status"] for file in report["files"]} <= {"unchanged", "update", "merge", "new"}
    assert report["warnings"] == []
    assert "private String heading;" in stored.read(BOOK)
    assert "// Reviewed." in stored.read(f"{JAVA}/controller/VolumeController.java")
    assert stored.read("ROUTES.md") == "lib_book: /v1/books\n"


def test_its_hand_edits_survive_the_next_migration(stored):
    stored.sql("ALTER TABLE lib_book ADD COLUMN pages INTEGER")
    assert "column pages added" in stored.run("check", expect=1).stdout
    assert stored.statuses("generate")["Volume.java"] == "merge"
    assert "private Long pages;" in stored.read(BOOK)
    assert "public boolean isUntitled()" in stored.read(BOOK)
    assert stored.statuses("check") == {}


def test_saved_connections_of_format_1(monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(FORMAT_1 / "config"))
    state = load_state()
    assert state.theme == "nord"
    assert state.connections == (
        SavedConnection("staging", "postgresql://app@localhost:5432/shop", ("hr",), keyring=True),
    )


@pytest.mark.parametrize(
    ("path", "number"),
    [("dbjavagenix.toml", "format = "), (".dbjavagenix/manifest.json", '"format": ')],
)
def test_a_newer_format_is_refused_and_left_alone(stored, path, number):
    stored.replace(path, f"{number}1", f"{number}2")
    before = stored.snapshot()
    assert "Upgrade dbjavagenix-tui" in stored.run("generate", expect=2).stderr
    assert stored.snapshot() == before


@pytest.mark.parametrize("where", ["a class of its own", "a generated file"])
@pytest.mark.java
def test_code_that_reads_a_filter_as_released_still_compiles(stored, where):
    reader = "String wanted(VolumeFilter filter) { return filter.heading(); }"
    if where == "a generated file":
        stored.replace(
            f"{JAVA}/controller/VolumeController.java", "@GetMapping", f"{reader} @GetMapping"
        )
    else:
        stored.write(
            f"{JAVA}/dto/Search.java", f"package com.example.shop.dto; class Search {{ {reader} }}"
        )

    [finding] = stored.json("generate")["findings"]

    assert "A repeated filter gets 400" in finding["message"]
    assert "repeated_filters = false" in stored.read("dbjavagenix.toml")
    maven.build(stored.root)


def test_a_copy_of_a_released_template_keeps_its_filters_single(stored):
    copy = builtin_templates()["common/dto.java.j2"].replace("member.type", "member.property.type")
    stored.write(".dbjavagenix/templates/common/dto.java.j2", copy)

    [finding] = stored.json("generate")["findings"]

    assert "lacks repeated filters" in finding["message"]
    assert "#{filter.heading}" in next(stored.root.glob("src/**/VolumeMapper.xml")).read_text(
        "utf-8"
    )
