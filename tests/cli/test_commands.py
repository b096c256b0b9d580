import json
import sys

import pytest

from dbjavagenix_tui import __version__
from dbjavagenix_tui.workflow.new_project.starters import open_demo
from tests.processes import imported_by
from tests.shop import Shop, run, snapshot


def test_help_imports_no_heavy_library():
    imported = imported_by("--help")
    assert "click" in imported
    assert not imported & {"textual", "sqlalchemy", "jinja2", "mcp"}


def test_version():
    assert __version__ in run("--version").stdout


def test_the_ui_needs_a_terminal_and_says_what_to_run_instead(shop):
    assert "dbjavagenix-tui generate" in run("--project", shop.root, expect=2).stderr


def test_the_demo_run_again_opens_what_is_there(shop):
    shop.sql("DELETE FROM order_item")
    before = shop.snapshot()
    assert open_demo(shop.root.parent) == shop.root
    assert shop.snapshot() == before


def test_mcp_without_its_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert "'.[mcp]'" in run("mcp", expect=2).stderr


def test_inspect_needs_no_project(shop, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = ("inspect", "--url", shop.root / "demo.db", "--tables")
    [table] = json.loads(run(*flags, "orders", "--json").stdout)["tables"]
    assert (table["kind"], table["primary_key"]) == ("table", ["id"])
    assert table["columns"][0] == {
        "name": "id",
        "sql_type": "INTEGER",
        "nullable": False,
        "generated": True,
        "default": None,
        "comment": "",
        "java_name": "id",
        "java_type": "Long",
    }
    assert table["foreign_keys"][0]["target"] == "sys_user"
    assert "LocalDateTime placedAt" in run(*flags, "orders").stdout
    assert run(*flags, "orders,sys_user", "--mermaid").stdout.startswith("erDiagram")


def test_names_cannot_steer_the_terminal(shop):
    shop.sql('CREATE TABLE "a\x1b[2Jb" (id INTEGER PRIMARY KEY, "c\x1b]0;x\x07" TEXT)')
    assert "a\ufffd[2Jb" in shop.run("inspect").stdout
    assert "\x07" not in shop.run("generate", "--all", "--dry-run", "--diff").output


@pytest.mark.parametrize("build", ["maven", "gradle"])
@pytest.mark.parametrize("flavor", ["mybatis", "mybatis-plus", "mybatis-plus-mixed", "jpa"])
@pytest.mark.parametrize(("boot", "java"), [("2.7", 8), ("3.5.16", 17), ("4", 17)])
def test_a_new_project_passes_its_own_validation(tmp_path, build, flavor, boot, java):
    flags = ("--build", build, "--flavor", flavor, "--boot", boot, "--package", "org.acme")
    run("new", tmp_path / "my shop", "--url", "postgres://app:hunter2@127.0.0.1/shop", *flags)
    report = Shop(tmp_path / "my shop").json("doctor")
    assert report["findings"] == []
    assert report["boot_version"].startswith(boot)
    assert (report["build_tool"], report["flavor"], report["java_version"]) == (build, flavor, java)
    assert not [path for path, data in snapshot(tmp_path).items() if data and b"hunter2" in data]


@pytest.mark.parametrize(
    ("flags", "words"),
    [(("--boot", "1.5"), "Choose from 2.3"), (("--java", "11"), "needs Java 17")],
)
def test_new_refuses_what_would_not_build(tmp_path, flags, words):
    required = ("--package", "org.acme", "--url", "shop.db")
    assert words in run("new", tmp_path / "app", *required, *flags, expect=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_new_leaves_an_existing_project_alone(shop):
    before = shop.snapshot()
    result = run("new", shop.root, "--package", "org.acme", "--url", "shop.db", expect=2)
    assert "already has a pom.xml" in result.stderr
    assert shop.snapshot() == before


def test_new_keeps_the_gitignore_of_a_fresh_repository(tmp_path):
    (tmp_path / ".gitignore").write_text("mine\n")
    run("new", tmp_path, "--package", "com.acme", "--url", "shop.db")
    assert (tmp_path / ".gitignore").read_text() == "mine\n"
    assert (tmp_path / "pom.xml").exists()
