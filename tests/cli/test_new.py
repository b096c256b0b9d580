"""What `new` writes beside the application: a README, a database to start, and the wrapper."""

import json
import os
import sys

import pytest
import yaml

from tests.shop import Shop, run


def new(root, *flags, env=None):
    return run("new", root, "--package", "com.acme", *flags, env=env)


@pytest.mark.parametrize(
    ("url", "image", "port", "secret"),
    [
        ("postgresql://app:hunter2@localhost:5544/shop", "postgres", "5544:5432", "POSTGRES"),
        ("mysql://root:hunter2@127.0.0.1/shop", "mysql", "3306:3306", "MYSQL_ROOT"),
        ("mysql://app:hunter2@127.0.0.1/shop", "mysql", "3306:3306", "MYSQL"),
        ("mariadb://app:hunter2@127.0.0.1/shop", "mariadb", "3306:3306", "MARIADB"),
    ],
)
def test_compose_starts_its_database_on_loopback(tmp_path, url, image, port, secret):
    new(tmp_path, "--url", url)
    [service] = yaml.safe_load((tmp_path / "compose.yaml").read_bytes())["services"].values()
    assert service["image"].startswith(f"{image}:")
    assert service["ports"] == [f"127.0.0.1:{port}"]
    assert service["environment"][f"{secret}_PASSWORD"].startswith("${DB_PASSWORD:?")
    assert "shop" in service["environment"].values()
    assert not any(b"hunter2" in (data or b"") for data in Shop(tmp_path).snapshot().values())
    assert "docker compose up" in Shop(tmp_path).read("README.md")


def test_a_name_stays_text_in_compose(tmp_path):
    new(tmp_path, "--url", "postgresql://%24HOME%22%0Aa%3A%20b@localhost/shop")
    service = yaml.safe_load((tmp_path / "compose.yaml").read_bytes())["services"]["database"]
    assert service["environment"]["POSTGRES_USER"] == '$$HOME"\na: b'


@pytest.mark.parametrize("url", ["shop.db", "postgresql://app@db.invalid/shop"])
def test_a_file_or_another_host_gets_no_compose(tmp_path, url):
    new(tmp_path, "--url", url)
    assert not (tmp_path / "compose.yaml").exists()
    assert "docker" not in Shop(tmp_path).read("README.md").lower()


def test_a_repository_keeps_its_own_files(tmp_path):
    project = Shop(tmp_path)
    for name in ("README.md", "compose.yaml"):
        project.write(name, "mine")
    new(tmp_path, "--url", "postgresql://app@localhost/shop")
    assert project.read("README.md") == project.read("compose.yaml") == "mine"


def test_h2_needs_no_sql_at_first(tmp_path):
    assert "V1__tables.sql" in new(tmp_path, "--engine", "h2").stderr
    project = Shop(tmp_path)
    tables = "CREATE TABLE book (id INT PRIMARY KEY);"
    project.write("src/main/resources/db/migration/V1__tables.sql", tables)
    assert project.statuses("generate", "--all")["BookControllerTest.java"] == "new"
    assert "*.mv.db" in project.read(".gitignore")


def test_it_can_go_without_tests(tmp_path):
    project = Shop(tmp_path)
    project.write("a.sql", "CREATE TABLE book (id INT PRIMARY KEY);")
    new(tmp_path, "--engine", "h2", "--sql", tmp_path / "a.sql", "--no-tests")
    assert "BookControllerTest.java" not in project.statuses("generate", "--all")
    assert "<scope>test" not in project.read("pom.xml")


def with_tools(folder):
    folder.mkdir(exist_ok=True)
    return {"PATH": str(folder), "DBJAVAGENIX_NO_WRAPPER": None}


def fake_gradle(folder, code):
    """A program of that name, which runs the Python code."""
    env = with_tools(folder)
    (folder / "tool.py").write_text(code)
    call = f'"{sys.executable}" "{folder / "tool.py"}"'
    (folder / "gradle.bat").write_text(f"@{call}\n")
    if os.name != "nt":
        (folder / "gradle").write_text(f"#!/bin/sh\n{call}\n")
        (folder / "gradle").chmod(0o755)
    return env


def test_only_the_wrapper_is_taken_from_what_the_tool_writes(tmp_path):
    code = "open('gradlew', 'w').close(); open('litter', 'w').close()"
    flags = "--engine", "h2", "--build", "gradle", "--json"
    env = fake_gradle(tmp_path / "bin", code)
    created = json.loads(new(tmp_path / "app", *flags, env=env).stdout)["created"]
    assert "gradlew" in created
    assert not (tmp_path / "app/litter").exists()
    assert os.access(tmp_path / "app/gradlew", os.X_OK)
    assert "./gradlew test" in Shop(tmp_path / "app").read("README.md")
    assert "gradlew" not in new(tmp_path / "other", *flags, "--no-wrapper", env=env).stdout


def test_a_tool_that_fails_or_is_missing_leaves_a_project_without_a_wrapper(tmp_path):
    env = fake_gradle(tmp_path / "bin", "open('gradlew', 'w').close(); raise SystemExit(1)")
    failed = new(tmp_path / "a", "--engine", "h2", "--build", "gradle", env=env)
    assert "`gradle wrapper` failed" in failed.stderr
    assert not (tmp_path / "a/gradlew").exists()
    assert "mvn is not installed" in new(tmp_path / "b", "--engine", "h2", env=env).stderr
    assert "\nmvn test" in Shop(tmp_path / "b").read("README.md")
