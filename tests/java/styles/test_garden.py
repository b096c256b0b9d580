"""JPA with a package for each feature, Spring Security, Pageable, a file header and tabs."""

import re

import pytest

from tests.java.styles.houses import Feature, House, signed_in

PLOT = Feature("plot", "plot", "area")
OWN = (PLOT, Feature("seed", "seed", "grams"), Feature("tool", "tool", "weight", odd=True))
HARVEST = Feature("harvest", "harvest", "baskets")


def check_answers(house, http, feature):
    route = f"/garden/{feature.name}s"

    def call(right, method, path="", body=None, **query):
        http.call(method, route + path, body, query, signed_in("none")).expect(403)
        return http.call(method, route + path, body, query, signed_in(f"{feature.name}s.{right}"))

    for key, title in enumerate("abc", 1):
        row = call("write", "POST", body={"title": title}).expect(201).json
        assert row.items() >= {"id": key, "title": title, "enteredBy": "ada"}.items()

    listing = call("read", "GET", page=1, size=2, sort="title,desc").expect(200).json
    assert listing.keys() == {"results", "matches"}
    assert ([row["title"] for row in listing["results"]], listing["matches"]) == (["a"], 3)

    changed = {"title": "z", feature.extra: 7}
    assert call("write", "PUT", "/1", changed).expect(200).json.items() >= changed.items()
    assert call("read", "GET", "/1").expect(200).json.items() >= changed.items()

    call("strike", "DELETE", body=[1, 2]).expect(204)
    assert house.database.query(f"SELECT id FROM {feature.table}") == [(3,)]
    missing = call("read", "GET", "/1").expect(404).json
    assert missing == {"missing": f"{feature.name.capitalize()} 1"}


@pytest.mark.java
def test_a_new_feature_answers_as_its_neighbours_do(make_database, tmp_path):
    house = House("garden", tmp_path / "garden", make_database, "postgresql", OWN, (HARVEST,))

    house.generate(HARVEST, "--like", "Plot")

    sources = house.sources()
    assert sources.items() >= house.handwritten.items()
    assert sources.keys() >= house.counterparts(PLOT, HARVEST)
    for path in sources.keys() - house.handwritten.keys():
        assert sources[path].startswith(house.render("_header.j2")), path
        assert not re.search(r"^  ", sources[path], re.MULTILINE), path
        assert "Harvest" not in path or "/allotment/harvest/" in path
    stem = "src/main/java/org/allotment/harvest/Harvest"
    assert re.search(r"\ninterface HarvestRepository\s", sources[f"{stem}Repository.java"])
    assert "\npublic class HarvestService " in sources[f"{stem}Service.java"]
    assert "\nclass HarvestEndpoint " in sources[f"{stem}Endpoint.java"]
    with house.running() as http:
        for feature in (PLOT, HARVEST):
            check_answers(house, http, feature)
