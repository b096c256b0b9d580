"""A project that `new --engine h2` made runs with no server, on each flavor."""

from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pytest

from tests.java import maven
from tests.java.application import started
from tests.java.contract.probe import expect_problem
from tests.shop import Shop, run

pytestmark = pytest.mark.java

SQL = (
    (Path(__file__).parent.parent / "cases/shop.h2.sql").read_text()
    + """
CREATE SEQUENCE tickets START WITH 70;
CREATE TABLE sample (
  id BIGINT DEFAULT NEXT VALUE FOR tickets PRIMARY KEY, code VARCHAR(5) NOT NULL UNIQUE,
  tiny TINYINT CHECK (tiny > 0), price NUMERIC(8, 2), loose DECFLOAT, ratio REAL, weight DOUBLE,
  done BOOLEAN DEFAULT TRUE NOT NULL, born DATE, opens TIME(3), zoned TIME WITH TIME ZONE,
  seen TIMESTAMP, sent TIMESTAMP WITH TIME ZONE, tag UUID, doc JSON, sizes INT ARRAY, photo BLOB,
  mark VARBINARY(4), "value" INT, "ORDER" INT, "Mixed Case" INT, twice INT AS tiny * 2);
CREATE TABLE token (id UUID DEFAULT RANDOM_UUID() PRIMARY KEY, label VARCHAR(9));
CREATE TABLE visit (
  pet_id BIGINT REFERENCES pet ON DELETE CASCADE, n INT GENERATED ALWAYS AS IDENTITY,
  note VARCHAR(9), PRIMARY KEY (pet_id, n));
CREATE TABLE topic (
  id IDENTITY PRIMARY KEY, parent_id BIGINT REFERENCES topic, name VARCHAR(9) NOT NULL,
  version INT DEFAULT 0 NOT NULL, deleted_at TIMESTAMP);
CREATE TABLE pet_topic (
  pet_id BIGINT REFERENCES pet ON DELETE CASCADE, topic_id BIGINT REFERENCES topic,
  PRIMARY KEY (pet_id, topic_id));
CREATE TABLE diary (line VARCHAR(9), mood INT DEFAULT 4);
CREATE VIEW surnames AS SELECT id, surname FROM keeper;
"""
)
SAMPLE = {
    "code": "a",
    "tiny": 3,
    "price": Decimal("5.25"),
    "loose": Decimal("0.125"),
    "done": False,
    "ratio": Decimal("1.5"),
    "weight": Decimal("2.5"),
    "born": "2024-02-29",
    "opens": "08:30:01.123",
    "zoned": "08:30:01+02:00",
    "seen": "2024-09-29T02:50:01.123456",
    "sent": "2024-02-29T23:59:58Z",
    "tag": "55555555-5555-4555-8555-555555555555",
    "doc": {"a": [1, "é"]},
    "sizes": [1, None],
    "photo": "AQI=",
    "mark": "AwQ=",
    "value": 1,
    "order": 2,
    "mixedCase": 3,
}
UPSERTS = """package com.acme;
@org.springframework.stereotype.Component
class Upserts {
    Upserts(com.acme.dao.KeeperDao dao) {
        com.acme.entity.Keeper keeper = new com.acme.entity.Keeper();
        keeper.setId(900);
        for (String surname : new String[] {"first", "second"}) {
            keeper.setSurname(surname);
            dao.upsert(keeper);
        }
    }
}"""


SETUPS = [
    *((flavor, "3.5") for flavor in ("mybatis", "mybatis-plus", "mybatis-plus-mixed", "jpa")),
    *(pytest.param(("jpa", boot), marks=pytest.mark.matrix) for boot in ("2.7", "4.0")),
]


@pytest.fixture(scope="module", params=SETUPS, ids="-".join)
def http(request, tmp_path_factory):
    (flavor, boot), folder = request.param, tmp_path_factory.mktemp("h2")
    (folder / "shop.sql").write_text(SQL, "utf-8")
    source = ["--sql", folder / "shop.sql", "--engine", "h2", "--flavor", flavor, "--boot", boot]
    run("new", folder / "app", "--package", "com.acme", "--no-security", *source)
    app = Shop(folder / "app")
    app.run("generate", "--all")
    if is_mixed := flavor.endswith("mixed"):
        app.write("src/main/java/com/acme/Upserts.java", UPSERTS)
    settings = ["spring.jpa.hibernate.ddl-auto=validate"]
    class_path = maven.build(app.root, release=8 if boot < "3" else 17)
    with started(app.root, class_path, settings=settings) as client:
        assert not is_mixed or client.get("/api/keepers/900")["surname"] == "second"
        if flavor != "jpa":  # JPA maps nothing without a key.
            assert client.get("/api/surnames")["totalElements"] == is_mixed
            assert client.post("/api/diaries", {"line": "a"}) == {"line": "a", "mood": 4}
        yield client
        print(*client.trouble()[-5:], sep="\n")


def test_each_type_comes_back_as_it_was_sent(http):
    made = http.post("/api/samples", SAMPLE)
    path = f"/api/samples/{made['id']}"
    # Hibernate 5 gives the moment in the JVM's zone.
    assert datetime.fromisoformat(made["sent"]) == datetime.fromisoformat(SAMPLE["sent"])
    assert made == http.get(path) == SAMPLE | {"id": 70, "twice": 6, "sent": made["sent"]}
    assert http.patch(path, {"doc": [1], "tag": None}) == made | {"doc": [1], "tag": None}
    found = http.get("/api/samples", codeContains="A", bornFrom="2024-01-01", sort="price,desc")
    assert [each["id"] for each in found["content"]] == [70]
    assert http.put(path, {"code": "b"})["sizes"] is None
    duplicate = http.call("POST", "/api/samples", {"code": "b"})
    expect_problem(duplicate, 409)
    assert "code" in duplicate.text
    expect_problem(http.call("POST", "/api/samples", {"code": "c", "tiny": 0}), 400)
    http.delete(path)
    expect_problem(http.call("GET", path), 404)


def test_the_database_makes_keys_and_keeps_references(http):
    token = http.post("/api/tokens", {"label": "a"})
    assert http.get(f"/api/tokens/{token['id']}") == token
    keeper = http.post("/api/keepers", {"surname": "Ada"})["id"]
    pet = http.post("/api/pets", {"keeperId": keeper, "notes": "Long", "state": "away"})
    assert (pet["notes"], pet["state"], bool(pet["seenAt"])) == ("Long", "away", True)
    assert http.get("/api/pets", state="away", q="lon")["totalElements"] == 1
    visits = [{"note": "a"}, {"note": "b"}]
    stored = http.patch(f"/api/pets/{pet['id']}", {"visits": visits})["visits"]
    assert [(each["n"], each["note"]) for each in stored] == [(1, "a"), (2, "b")]
    assert http.call("POST", "/api/pets", {"keeperId": 12345}).status in (400, 409)
    expect_problem(http.call("DELETE", f"/api/keepers/{keeper}"), 409)
    http.delete(f"/api/pets/{pet['id']}")
    http.delete(f"/api/keepers/{keeper}")


def test_a_tree_with_versions_soft_deletes_and_links(http):
    root = http.post("/api/topics", {"name": "root"})
    leaf = http.post("/api/topics", {"name": "leaf", "parentId": root["id"]})
    path = f"/api/topics/{leaf['id']}"
    assert http.patch(path, {"name": "twig", "version": 0})["version"] == 1
    expect_problem(http.call("PATCH", path, {"name": "late", "version": 0}), 409)
    circle = http.call("PATCH", f"/api/topics/{root['id']}", {"parentId": leaf["id"]})
    assert circle.status in (400, 409)
    pet = http.post("/api/pets", {"topicIds": [leaf["id"]]})
    assert [each["label"] for each in pet["topics"]] == ["twig"]
    http.delete(f"/api/pets/{pet['id']}")
    http.delete(path)
    expect_problem(http.call("GET", path), 404)
