"""Starting the user's editor and the build's wrapper, which are batch files."""

import os
import subprocess
from types import SimpleNamespace

import pytest

from dbjavagenix_tui import windows
from dbjavagenix_tui.ui.preview.editor import edit_text
from tests.shop import JAVA, run


@pytest.mark.parametrize(
    "editor", ["code --wait", '"{}\\code.cmd" --wait', "'{}/code.cmd' --wait", "{}\\code.cmd"]
)
def test_the_editor_starts(tmp_path, monkeypatch, editor):
    folder = tmp_path / "My Editor"
    folder.mkdir()
    (folder / "code.cmd").write_text('@if "%~1"=="--wait" shift\n@echo edited>>"%~1"\n')
    monkeypatch.setenv("PATH", f"{folder};{os.environ['PATH']}")
    monkeypatch.setenv("VISUAL", editor.format(folder))
    app = SimpleNamespace(is_headless=True)
    assert edit_text(app, "A.java", "text\n") == "text\nedited\r\n"


def test_verify_runs_the_wrapper_and_names_files_from_the_project(shop):
    error = f"[ERROR] /{shop.root.as_posix()}/{JAVA}/Broken.java:[3,9] incompatible types"
    shop.write("mvnw.cmd", f"@echo {error}\r\n@exit /b 1\r\n")
    [error] = shop.json("generate", "--tables", "product", "--verify", expect=1)["build"]["errors"]
    assert (error["path"], error["line"]) == (f"{JAVA}/Broken.java", 3)


@pytest.mark.parametrize(("code", "ran"), [(0, ["one", "two -Da.b=c"]), (1, ["one"])])
def test_a_second_command_runs_only_if_the_first_succeeds(tmp_path, code, ran):
    (tmp_path / "mvnw.cmd").write_text(f"@echo %*\n@exit /b {code}\n")
    line = windows.in_turn([r".\mvnw.cmd", "one"], [r".\mvnw.cmd", "two", "-Da.b=c"])
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
    assert [each.strip() for each in done.stdout.splitlines()] == ran


def test_paths_may_have_the_long_path_prefix(shop):
    root, before = rf"\\?\{shop.root}", shop.snapshot()
    run("generate", "--tables", "product", "--project", root, "--url", rf"{root}\demo.db")
    assert 'url = "./demo.db"' in shop.read("dbjavagenix.toml")
    run("undo", "--project", root)
    assert shop.snapshot() == before


def test_the_configuration_may_name_a_file_with_its_drive(shop, tmp_path):
    (shop.root / "demo.db").rename(tmp_path / "moved.db")
    url = f"jdbc:sqlite:/{tmp_path.as_posix()}/moved.db"
    (tmp_path / "outside.yml").write_text(f"spring.datasource.url: {url}")
    imported = f"spring.config.import=file:/{tmp_path.as_posix()}/outside.yml"
    shop.write("src/main/resources/application.properties", imported)
    assert shop.statuses("generate", "--tables", "product")["Product.java"] == "new"
