"""A project that the first release wrote and someone edited takes the corrections."""

import re

from tests.java.cells import JPA
from tests.java.inside.hosts import on_hosts
from tests.shop import run

pytestmark = on_hosts("stored", "released")


def test_the_merge_is_clean(app):
    statuses = {each["path"].rpartition("/")[2]: each["status"] for each in app.report["files"]}
    for shared in ("Paging.java", "Conditions.java") * (app.host.flavor == JPA):
        assert statuses.pop(shared) == "orphan"
        assert not list((app.root / "src").rglob(shared))
    assert set(statuses.values()) <= {"unchanged", "update", "merge", "new"}
    assert "merge" in statuses.values()
    assert "isUntitled()" in app.source("Volume")
    run("check", "--project", app.root)


def test_no_endpoint_is_added(app):
    controllers = [path.stem for path in (app.root / "src").rglob("*Controller.java")]
    assert controllers == ["VolumeController"]
    assert re.findall(r'@(\w+)Mapping(?:\("(.*)"\))?', app.source("VolumeController")) == [
        ("Request", "/v1/books"),
        ("Get", ""),
        ("Get", "/{id}"),
        ("Post", ""),
        ("Put", "/{id}"),
        ("Delete", "/{id}"),
        ("Get", "/own/total"),
    ]


def test_it_answers_with_the_edits_and_the_corrections(app):
    route = "/v1/books"
    made = [app.http.post(route, {"heading": f" {heading} "}) for heading in "abc"]
    assert [row["heading"] for row in made] == ["a", "b", "c"]
    assert app.http.get(f"{route}/own/total") == 3
    assert app.http.get(route, heading=["a", "c"])["content"] == [made[0], made[2]]
    assert app.http.put(f"{route}/{made[0]['id']}", {"heading": "z"})["heading"] == "z"
    app.http.delete(f"{route}/{made[0]['id']}")
    assert app.http.get(f"{route}/own/total") == 2
