"""Each way in which a run can fail names its cause, and leaves the disk as it was."""

import subprocess
import sys
from dataclasses import replace

import pytest

from tests.processes import bound_by_permissions
from tests.schema.proxy import proxy
from tests.servers import free_port
from tests.shop import run

TABLE = "CREATE TABLE book (id int PRIMARY KEY)"
CLEAR_TEXT = "?sslmode=disable"
SERVERS = ["postgresql", "mariadb"]


def failure(shop, url):
    before = shop.snapshot()
    result = shop.run("generate", "--all", "--url", url, expect=2)
    assert shop.snapshot() == before
    assert result.stdout == ""
    return result.stderr


@pytest.mark.parametrize("engine", SERVERS)
def test_a_wrong_password(shop, make_database, engine):
    message = failure(shop, replace(make_database(engine, TABLE), password="wr0ng").url)
    assert "refused" in message
    assert "The password came from the URL." in message
    assert "wr0ng" not in message


@pytest.mark.parametrize("scheme", ["postgresql", "mysql"])
def test_a_closed_port(shop, scheme):
    port = free_port()
    assert f"127.0.0.1:{port}" in failure(shop, f"{scheme}://someone@127.0.0.1:{port}/shop")


def test_a_missing_file(shop):
    assert "does not exist" in failure(shop, shop.root / "missing.db")


def test_a_file_that_is_no_database(shop):
    assert "not a SQLite database" in failure(shop, shop.root / "pom.xml")


@pytest.mark.parametrize("engine", ["sqlite", *SERVERS])
def test_an_empty_database(shop, make_database, engine):
    assert "no tables" in failure(shop, make_database(engine).url)


@pytest.mark.parametrize(
    ("engine", "midway"), [("postgresql", b"pg_attribute"), ("mariadb", b"statistics")]
)
def test_a_connection_lost_halfway(shop, make_database, engine, midway):
    database = make_database(engine, TABLE)
    with proxy(database.port, cut_at=midway) as port:
        assert "lost" in failure(shop, replace(database, port=port).url + CLEAR_TEXT)


def test_a_read_only_folder(shop):
    command = bound_by_permissions(sys.executable, "-m", "dbjavagenix_tui", "generate", "--all")
    before = shop.snapshot()
    (shop.root / "src/main/resources").chmod(0o555)
    done = subprocess.run(command, cwd=shop.root, capture_output=True, text=True)
    assert done.returncode == 2
    assert "Permission denied" in done.stderr
    assert "Traceback" not in done.stderr
    assert shop.snapshot() == before


def test_a_folder_that_is_no_project_fails_validation(tmp_path, shop):
    empty = tmp_path / "empty"
    empty.mkdir()
    flags = ("--project", empty, "--url", shop.root / "demo.db")
    assert "Not a Spring Boot project" in run("generate", "--all", *flags, expect=1).stderr
    assert list(empty.iterdir()) == []


@pytest.mark.parametrize("package", ["com.example.shop.class", "com.example.shop.2x", "../up", ""])
def test_an_illegal_package_fails_validation(shop, package):
    before = shop.snapshot()
    assert "package" in shop.run("generate", "--all", "--package", package, expect=1).stderr
    assert shop.snapshot() == before


def test_debug_adds_a_traceback_and_keeps_the_exit_code(shop):
    message = shop.run("inspect", "--url", "missing.db", "--debug", expect=2).stderr
    assert "Traceback" in message
    assert "does not exist" in message


@pytest.mark.parametrize("command", ["generate", "inspect"])
@pytest.mark.parametrize("names", ["", " , "])
def test_an_empty_list_of_tables_does_not_stand_for_all(shop, command, names):
    assert "No table named" in shop.run(command, "--tables", names, expect=2).stderr


@pytest.mark.parametrize(
    "arguments",
    ["{}", "inspect {}", "inspect --json --tables {}", "check --profile={}", "doctor --flavor {}"],
)
def test_a_url_in_the_wrong_place_is_quoted_without_its_password(shop, arguments):
    typed = arguments.format("mysql://app:hunter2@db/shop").split()
    output = shop.run(*typed, expect=2).output
    assert "app:***@db" in output
    assert "hunter2" not in output


def test_a_password_in_the_recipe_is_refused_and_not_shown(shop):
    shop.write("dbjavagenix.toml", '[connection]\nurl = "mysql://app:hunter2@db/shop"\n')
    output = shop.run(
        "generate", "--all", "--diff", "--url", shop.root / "demo.db", expect=2
    ).output
    assert "connection.url holds a password" in output
    assert "hunter2" not in output
