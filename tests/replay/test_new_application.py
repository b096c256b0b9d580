"""A project that `new --sql` made from a dump starts on an empty database."""

import pytest

from tests.java import maven
from tests.java.application import started
from tests.replay.test_against_servers import client
from tests.shop import Shop, run

SQL = """CREATE TABLE book (id INT PRIMARY KEY, title VARCHAR(20) DEFAULT '${none}');
CREATE VIEW titles AS SELECT title FROM book;
INSERT INTO book (id) VALUES (1);"""
LONG = pytest.mark.matrix


@pytest.mark.parametrize(
    ("engine", "boot"),
    [
        pytest.param("postgresql", "3.5", marks=pytest.mark.java),
        *(pytest.param(engine, "3.5", marks=LONG) for engine in ("mysql", "mariadb", "sqlite")),
        *(pytest.param(e, b, marks=LONG) for e in ("postgresql", "mysql") for b in ("2.7", "4.0")),
    ],
)
def test_it_makes_its_tables_and_serves_them(engine, boot, make_database, tmp_path):
    old, empty = make_database(engine, SQL), make_database(engine)
    if engine == "sqlite":
        dump = "\n".join(old.connect().iterdump()).encode()
    else:
        dump = client(old, True, "--create" if engine == "postgresql" else "--databases")
    (tmp_path / "dump.sql").write_bytes(dump)
    source = ["--sql", tmp_path / "dump.sql", "--engine", engine, "--url", empty.url]
    run("new", tmp_path / "app", "--package", "com.acme", "--boot", boot, *source, "--no-security")
    project = Shop(tmp_path / "app")
    [route] = [each["route"] for each in project.json("generate", "--tables", "book")["tables"]]
    class_path = maven.build(project.root, 17, release=8 if boot < "3" else 17)
    with started(project.root, class_path) as http:
        assert http.get(f"{route}/1") == {"id": 1, "title": "${none}"}
    assert "behind" not in project.run("check", "--url", empty.url).stderr
    project.write("src/main/resources/db/migration/V2__more.sql", "SELECT 1;")
    assert "1 migration behind" in project.run("check", "--url", empty.url).stderr
