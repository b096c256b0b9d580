"""Dates as other clients store them, read and kept by a running application."""

import pytest

from tests.java import maven, project
from tests.java.application import started

pytestmark = pytest.mark.java

POSTS = """
CREATE TABLE post (id INT PRIMARY KEY, title VARCHAR(20),
  day DATE NOT NULL DEFAULT '0000-00-00', made DATETIME NOT NULL DEFAULT '0000-00-00 00:00:00');
"""


def running(root, database, flavor):
    project.new_project(root, database, flavor)
    project.generate(root)
    return started(root, maven.build(root))


@pytest.mark.parametrize("flavor", ["mybatis", "mybatis-plus", "jpa"])
def test_a_zero_date_reads_as_null_and_a_put_keeps_it(make_database, tmp_path, flavor):
    database = make_database("mariadb", POSTS)
    with running(tmp_path / "blog", database, flavor) as http:
        assert http.post("/api/posts", {"id": 1})["made"] is None
        replaced = http.put("/api/posts/1", {"title": "new", "day": "2020-01-02"})

    assert replaced == {"id": 1, "title": "new", "day": "2020-01-02", "made": None}
    [(stored,)] = database.query("SELECT CAST(made AS CHAR) FROM post")
    assert stored == "0000-00-00 00:00:00"


def test_sqlite_moments_are_read_in_any_form(make_database, tmp_path):
    forms = {
        "'2000-01-02'": "2000-01-02T00:00:00",
        "'2000-01-02T03:04Z'": "2000-01-02T03:04:00",
        "'2000-01-02 03:04:05.678'": "2000-01-02T03:04:05.678",
        "2451545.5": "2000-01-02T00:00:00",
        "1700000000": "2023-11-14T22:13:20",
        "1700000000.123": "2023-11-14T22:13:20.123",
        "1700000000123": "2023-11-14T22:13:20.123",
        "'0000-00-00 00:00:00'": None,
        "''": None,
    }
    rows = ", ".join(f"({number}, {form})" for number, form in enumerate(forms))
    database = make_database("sqlite", f"{POSTS} INSERT INTO post (id, made) VALUES {rows};")
    with running(tmp_path / "blog", database, "mybatis") as http:
        assert [row["made"] for row in http.get("/api/posts")["content"]] == list(forms.values())
        assert http.put("/api/posts/7", {"title": "new"})["title"] == "new"
