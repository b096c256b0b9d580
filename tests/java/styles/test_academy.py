"""MyBatis-Plus with Swagger 2 and a query class. The wrapper and the page come from a library."""

import pytest

from tests.java.styles.houses import Feature, House, library_jar, signed_in

COURSE = Feature("edu_course", "course", "credits")
OWN = (COURSE, Feature("edu_room", "room", "seats"), Feature("edu_exam", "exam", "marks", odd=True))
TUTOR = Feature("edu_tutor", "tutor", "hours")


def good(value=None):
    return {"good": True, "reason": None, "value": value}


def refused(reason):
    return {"good": False, "reason": reason, "value": None}


def check_answers(house, http, feature):
    route = f"/v2/{feature.name}"

    def read(path, **query):
        return http.get(f"{route}/{path}", **query)

    def write(path, body=None, **query):
        right = f"{feature.name}_{path}".upper()
        without = http.call("POST", f"{route}/{path}", body, query, signed_in("none"))
        assert without.expect(200).json == refused(f"Lacks {right}")
        return http.call("POST", f"{route}/{path}", body, query, signed_in(right)).expect(200).json

    for key, title in enumerate("abc", 1):
        assert write("create", {"title": title}) == good(key)
    assert write("create", {}) == refused("Invalid")

    batch = read("page", current=2, limit=2)["value"]
    assert batch.keys() == {"overall", "entries"}
    assert ([row["title"] for row in batch["entries"]], batch["overall"]) == (["c"], 3)
    assert read("page", title="b")["value"]["overall"] == 1

    changed = {"id": 1, "title": "z", feature.extra: 7}
    assert write("modify", changed) == good()
    assert read("get", id=1)["value"].items() >= (changed | {"author": "ada"}).items()

    assert write("remove", id=1) == good()
    marks = house.database.query(f"SELECT archived FROM {feature.table} ORDER BY id")
    assert marks == [(1,), (0,), (0,)]
    assert read("get", id=1) == refused(f"{feature.name.capitalize()} is unknown")


@pytest.mark.java
@pytest.mark.parametrize("xml", [False, True], ids=["plus", "mixed"])
def test_a_new_feature_answers_as_its_neighbours_do(make_database, tmp_path, xml):
    values = {"xml": xml, "library": library_jar(tmp_path)}
    root = tmp_path / "academy"
    house = House("academy", root, make_database, "postgresql", OWN, (TUTOR,), **values)

    house.generate(TUTOR, "--like", "edu_course")

    sources = house.sources()
    assert sources.items() >= house.handwritten.items()
    assert sources.keys() >= house.counterparts(COURSE, TUTOR)
    assert any(path.endswith("TutorMapper.xml") for path in sources) == xml
    java = "src/main/java/edu/academy"
    assert "@ApiOperation(" in sources[f"{java}/api/TutorApi.java"]
    assert "extends RootMapper<TutorPO>" in sources[f"{java}/store/TutorMapper.java"]
    assert "extends Recorded" in sources[f"{java}/store/po/TutorPO.java"]
    with house.running() as http:
        for feature in (COURSE, TUTOR):
            check_answers(house, http, feature)
