"""What each released format stored still opens whole. The folders beside this are never edited."""

import shutil
from pathlib import Path

import pytest

from dbjavagenix_tui.workflow.sources.user_state import SavedConnection, load_state
from tests.shop import JAVA, Shop

FORMAT_1 = Path(__file__).with_name("format-1")
FORMAT_2 = Path(__file__).with_name("format-2")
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


def test_a_project_of_format_2_opens_whole_and_keeps_its_edits(tmp_path):
    shop = Shop(shutil.copytree(FORMAT_2, tmp_path / "project"))
    shop.write("src/main/resources/db/migration/V2__pages.sql", "ALTER TABLE book ADD pages INT;")
    report = shop.json("generate")
    assert [(t["name"], t["class"], t["route"]) for t in report["tables"]] == [
        ("Tag", "Tag", None),
        ("book", "Volume", "/api/books"),
    ]
    assert {file["status"] for file in report["files"]} <= {"unchanged", "update", "merge", "new"}
    assert "private Integer pages;" in shop.read(BOOK)
    assert "public boolean isUntitled()" in shop.read(BOOK)
    assert "// Reviewed." in shop.read(f"{JAVA}/dto/VolumeFilter.java")
    assert shop.statuses("check") == {}


def test_a_learned_style_of_format_2_is_used_as_it_was_stored(tmp_path):
    shop = Shop(shutil.copytree(FORMAT_2.with_name("format-2-learned"), tmp_path / "project"))
    sql = "ALTER TABLE contract ADD fee INT; CREATE TABLE refund (id SERIAL PRIMARY KEY, n INT);"
    shop.write("src/main/resources/db/migration/V2__fees.sql", sql)
    report = shop.json("generate", "--tables", "contract,refund")
    assert [each["route"] for each in report["tables"]] == ["/admin/contract", "/admin/refund"]
    assert report["permissions"] == ["refund:read", "refund:add", "refund:edit", "refund:remove"]
    contract, refund = (shop.read(f"{JAVA}/admin/domain/{e}.java") for e in ("Contract", "Refund"))
    assert "private Integer fee;" in contract
    assert "public boolean isUntitled()" in contract
    assert "/** Stored. */" in refund
    assert shop.statuses("check") == {}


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
    stored.replace(path, f"{number}1", f"{number}3")
    before = stored.snapshot()
    assert "Upgrade dbjavagenix-tui" in stored.run("generate", expect=2).stderr
    assert stored.snapshot() == before


def test_a_file_that_was_written_as_utf_8_opens_and_is_corrected(stored):
    controller = f"{JAVA}/controller/VolumeController.java"
    for path in (controller, f".dbjavagenix/base/{controller}.base"):
        stored.replace(path, "// Reviewed.", "// 价格")
    stored.replace(".dbjavagenix/templates/common/controller.java.j2", "// Reviewed.", "// 价格")
    name = "project.build.sourceEncoding"
    stored.replace("pom.xml", "<properties>", f"<properties><{name}>GBK</{name}>")
    assert stored.statuses("generate")["VolumeController.java"] == "update"
    assert "// 价格" in (stored.root / controller).read_bytes().decode("gbk")
    stored.run("check")
