"""Windows's paths, names and shells, as far as they are text and so hold on every system."""

import ntpath
import os
import re
from pathlib import Path

import pytest

from dbjavagenix_tui import windows
from dbjavagenix_tui.schema import address
from dbjavagenix_tui.workflow.build.compiler import start_command
from dbjavagenix_tui.workflow.workspace import open_workspace
from tests.project.samples import lay_out
from tests.shop import run
from tests.windows.left_out import IN_WINE, ON_WINDOWS

CONFIGURATION = "src/main/resources/application"


@pytest.fixture
def on_windows(monkeypatch):
    monkeypatch.setattr(windows, "IS_WINDOWS", True)


@pytest.mark.parametrize(
    ("file", "urls"),
    [
        (
            r"C:\my data\a@b.db",
            [
                r"C:\my data\a@b.db",
                "C:/my data/a@b.db",
                r"\\?\C:\my data\a@b.db",
                "file:///C:/my%20data/a@b.db",
                "file:/C%3A/my%20data/a@b.db",
                "file://localhost/C:/my data/a@b.db",
                "file://C:/my data/a@b.db",
                "jdbc:sqlite:/C:/my data/a@b.db?foreign_keys=on",
                "jdbc:sqlite:file:///C:/my%20data/a@b.db",
                r"jdbc:sqlite:C:\my data\a@b.db",
                r"jdbc:sqlite:\\?\C:\my data\a@b.db?foreign_keys=on",
                r"sqlite:///C:\my data\a@b.db",
                "sqlite:////C:/my data/a@b.db",
            ],
        ),
        (
            r"\\server\share\shop.db",
            [
                r"\\server\share\shop.db",
                "//server/share/shop.db",
                r"\\?\UNC\server\share\shop.db",
                "file://server/share/shop.db",
                "file:////server/share/shop.db",
                "file://///server/share/shop.db",
                "jdbc:sqlite://server/share/shop.db",
                r"jdbc:sqlite:\\server\share\shop.db",
                r"sqlite:///\\server\share\shop.db",
            ],
        ),
        (r"D:\app\data\shop.db", [r"data\shop.db", r".\data\shop.db", "file:data/shop.db"]),
    ],
)
@pytest.mark.usefixtures("on_windows")
def test_each_spelling_of_a_sqlite_file_is_read(file, urls, monkeypatch):
    if os.name != "nt":  # Only the joining is the system's own.
        monkeypatch.setattr(address, "full_path", lambda path: str(path).removeprefix("base/"))
        monkeypatch.setattr(
            os.path, "abspath", lambda path: ntpath.normpath(ntpath.join(r"D:\app", path))
        )
    base = Path(r"D:\app" if os.name == "nt" else "base")
    read = {url: address.parse_url(url, base) for url in urls}
    assert {url: each.database for url, each in read.items()} == dict.fromkeys(urls, file)
    parsed = read[urls[0]]
    assert address.parse_url(parsed.url, base) == address.parse_url(parsed.jdbc_url, base) == parsed


def test_new_names_a_database_in_the_project_from_there(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new", "app", "--package", "com.acme", "--url", os.path.join("app", "data", "shop.db"))
    text = (tmp_path / f"app/{CONFIGURATION}.yml").read_text("utf-8")
    assert "jdbc:sqlite:data/shop.db?" in text


class TestNames:
    @pytest.mark.parametrize("package", ["com.acme.aux", "con.acme", "com.Lpt1.shop"])
    def test_a_package_named_after_a_device_is_refused(self, shop, tmp_path, package):
        before = shop.snapshot()
        result = shop.run("generate", "--tables", "product", "--package", package, expect=1)
        assert "it allows no file or folder named" in result.stderr
        assert shop.snapshot() == before
        result = run("new", tmp_path / "app", "--package", package, "--url", "a.db", expect=2)
        assert "it allows no file or folder named" in result.stderr
        assert not (tmp_path / "app").exists()

    def test_such_a_package_that_is_there_already_is_only_warned_of(self, shop):
        shop.add_class("aux", "Mine", "class")
        result = shop.run("generate", "--tables", "product", "--package", "com.example.shop.aux")
        assert "warning: Windows cannot create or check out src/main/java/com/" in result.stderr

    def test_long_paths_are_warned_of(self, shop):
        def said(letters):
            package = f"com.example.shop.{'x' * letters}"
            return shop.run("generate", "--tables", "product", "--package", package, "--dry-run")

        length = int(re.search(r"takes (\d+) characters", said(200).stderr)[1])
        assert "too long for Windows in 1 file" in said(200 - length + 260).stderr
        assert "too long for Windows" not in said(200 - length + 259).stderr


class TestStartCommand:
    @pytest.mark.parametrize(
        ("flags", "profile"),
        [
            ((), None),
            (("--profile", "staging"), "staging"),
            (("--url", "staging.db"), "staging"),
            (("--profile", "default"), None),
        ],
    )
    def test_it_names_the_profile_that_was_read(self, shop, flags, profile, monkeypatch):
        monkeypatch.chdir(shop.root)
        (shop.root / "staging.db").write_bytes((shop.root / "demo.db").read_bytes())
        shop.write(f"{CONFIGURATION}-staging.yml", "spring.datasource.url: jdbc:sqlite:staging.db")
        said = shop.run("generate", "--tables", "product", *flags).stderr.replace('"', "")
        chosen = f" -Dspring-boot.run.profiles={profile}" if profile else ""
        assert f"Start the application with: mvn spring-boot:run{chosen}\n" in said

    @pytest.mark.parametrize(
        ("build", "posix", "for_windows"),
        [
            (
                "maven",
                "./mvnw spring-boot:run -Dspring-boot.run.profiles=dev",
                r'.\mvnw.cmd spring-boot:run "-Dspring-boot.run.profiles=dev"',
            ),
            (
                "gradle",
                "./gradlew bootRun --args=--spring.profiles.active=dev",
                r'.\gradlew.bat bootRun "--args=--spring.profiles.active=dev"',
            ),
            (
                "modules",
                "./mvnw install -DskipTests && "
                "./mvnw -pl app spring-boot:run -Dspring-boot.run.profiles=dev",
                r'cmd /c ".\mvnw.cmd install -DskipTests && '
                r'.\mvnw.cmd -pl app spring-boot:run -Dspring-boot.run.profiles=dev"',
            ),
        ],
    )
    def test_it_is_written_for_the_shell(self, tmp_path, monkeypatch, build, posix, for_windows):
        folder, tool = (tmp_path / "app", "maven") if build == "modules" else (tmp_path, build)
        run("new", folder, "--package", "com.acme", "--url", "a.db", "--build", tool)
        if build == "modules":
            pom = "<artifactId>all</artifactId><modules><module>app</module></modules>"
            lay_out(tmp_path, {"pom.xml": f"<project>{pom}</project>"})
        lay_out(tmp_path, dict.fromkeys(("mvnw", "mvnw.cmd", "gradlew", "gradlew.bat"), ""))
        project = open_workspace(tmp_path).project
        for is_windows, expected in ((False, posix), (True, for_windows)):
            monkeypatch.setattr(windows, "IS_WINDOWS", is_windows)
            assert start_command(project, "dev") == expected


@pytest.mark.parametrize(
    "line",
    [
        r'"C:\Program Files\Editor\edit.exe" --wait',
        r"'C:\Program Files\Editor\edit.exe' --wait",
        r'C:\"Program Files"\Editor\edit.exe "--wait"',
    ],
)
@pytest.mark.usefixtures("on_windows")
def test_an_editors_path_loses_its_quotes_and_keeps_its_backslashes(line):
    assert windows.split_command(line) == [r"C:\Program Files\Editor\edit.exe", "--wait"]


def test_each_test_that_is_left_out_on_windows_exists():
    for table in (ON_WINDOWS, IN_WINE):
        for name in (name for names in table.values() for name in names):
            path, _, test = name.partition("::")
            file = Path(__file__).parent / path
            assert file.exists(), name
            assert not test or f"def {test.partition('[')[0]}(" in file.read_text("utf-8"), name
