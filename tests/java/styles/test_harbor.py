"""MyBatis in four modules, with a base controller, permissions and soft delete in XML."""

import re

import pytest

from tests.java import project
from tests.java.styles.houses import Feature, House, signed_in

SHIP = Feature("fleet_ship", "ship", "tonnage", "fleet")
BERTH = Feature("fleet_berth", "berth", "depth", "fleet", odd=True)
TARIFF = Feature("billing_tariff", "tariff", "cents", "billing")
INVOICE = Feature("billing_invoice", "invoice", "amount", "billing")
TUG = Feature("fleet_tug", "tug", "pull", "fleet")
FEE = Feature("billing_fee", "fee", "rate", "billing")

STRANGER = """\
package net.harbor.web.fleet;

import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping("/api/v9/tides%(number)d")
public class Tide%(number)dResource {

    @GetMapping("/{id}")
    public ResponseEntity<String> one(@PathVariable long id) {
        return ResponseEntity.ok("high");
    }

    @PostMapping("/new")
    public ResponseEntity<String> make(@RequestBody String tide) {
        return ResponseEntity.ok(tide);
    }
}
"""


@pytest.fixture
def harbor(make_database, tmp_path):
    own = (SHIP, BERTH, TARIFF, INVOICE)
    return House("harbor", tmp_path / "harbor", make_database, "mariadb", own, (TUG, FEE))


def check_answers(house, http, feature):
    right = f"{feature.area}:{feature.name}"
    route = f"/{feature.area}/{feature.name}"

    def call(verb, method, path="", body=None, **query):
        refused = http.call(method, route + path, body, query, signed_in("none")).expect(403)
        assert refused.json == {"status": 403, "note": f"Needs {right}:{verb}", "payload": None}
        return http.call(method, route + path, body, query, signed_in(f"{right}:{verb}"))

    def fine(payload=None):
        return {"status": 0, "note": "fine", "payload": payload}

    for key, title in enumerate("abc", 1):
        assert call("add", "POST", body={"title": title}).expect(200).json == fine(key)
    assert call("add", "POST", body={}).expect(422).json["note"] == "Check the form"

    sheet = call("browse", "GET", "/list", pageIndex=2, pageRows=2).expect(200).json
    assert sheet.keys() == {"items", "count"}
    assert ([row["title"] for row in sheet["items"]], sheet["count"]) == (["c"], 3)
    assert call("browse", "GET", "/list", title="b").json["count"] == 1

    changed = {"id": 1, "title": "z", feature.extra: 7}
    assert call("change", "PUT", body=changed).expect(200).json == fine()
    row = call("view", "GET", "/1").expect(200).json["payload"]
    assert row.items() >= (changed | {"createdBy": "ada", "updatedBy": "ada"}).items()
    assert re.fullmatch(r"\d\d\.\d\d\.\d{4} \d\d:\d\d", row["createdAt"])

    assert call("drop", "DELETE", "/1,2").expect(200).json == fine()
    marks = house.database.query(f"SELECT gone FROM {feature.table} ORDER BY id")
    assert marks == [("Y",), ("Y",), ("N",)]
    assert call("view", "GET", "/1").expect(404).json["note"] == f"No such {feature.name}"
    assert call("browse", "GET", "/list").json["count"] == 1


@pytest.mark.java
def test_features_in_two_modules_answer_as_their_neighbours_do(harbor):
    harbor.generate(TUG, "--like", "ShipController")
    first = harbor.sources()
    harbor.generate(FEE, "--like", "TariffController")

    both = harbor.sources()
    assert both.items() >= first.items() >= harbor.handwritten.items()
    assert both.keys() >= harbor.counterparts(SHIP, TUG) | harbor.counterparts(TARIFF, FEE)
    with harbor.running("harbor-web") as http:
        for feature in (SHIP, TUG, FEE):
            check_answers(harbor, http, feature)


def test_a_later_run_keeps_hand_edits_and_ignores_new_controllers(harbor):
    harbor.generate(TUG, "--like", "ShipController")
    [controller] = harbor.root.glob("harbor-web/src/**/TugController.java")
    controller.write_text(controller.read_text("utf-8") + "// Ask the pilot first.\n", "utf-8")
    for number in range(9):
        harbor.write(f"harbor-web/Tide{number}Resource.java", STRANGER % {"number": number})
    before = harbor.sources()

    project.cli("check", "--project", harbor.root)
    project.cli("generate", "--project", harbor.root)
    assert harbor.sources() == before

    harbor.database.execute("ALTER TABLE fleet_tug ADD crew INT")
    harbor.generate(TUG)
    after = harbor.sources()
    assert after.keys() == before.keys()
    assert "crew" in after["harbor-fleet/src/main/java/net/harbor/fleet/model/Tug.java"]
    assert controller.read_text("utf-8").endswith("// Ask the pilot first.\n")


@pytest.mark.matrix
def test_a_hand_written_recipe_sets_the_same_style(harbor):
    harbor.write("dbjavagenix.toml", harbor.render("_recipe.toml.j2"))
    harbor.generate(TUG, "--decline", "style")

    with harbor.running("harbor-web") as http:
        for feature in (SHIP, TUG):
            check_answers(harbor, http, feature)
    assert harbor.sources().keys() >= harbor.counterparts(SHIP, TUG)


@pytest.mark.java
def test_relations_and_patch_have_the_recipes_guards_and_answers(harbor):
    harbor.database.execute("""CREATE TABLE fleet_tug_item (id BIGINT AUTO_INCREMENT PRIMARY KEY,
        tug_id BIGINT NOT NULL, title VARCHAR(9) NOT NULL, gone CHAR(1) NOT NULL DEFAULT 'N');
        ALTER TABLE fleet_tug ADD parent_id BIGINT DEFAULT 0""")
    recipe = harbor.render("_recipe.toml.j2").replace('"update", ', '"update", "patch", ', 1)
    harbor.write("dbjavagenix.toml", recipe)
    project.generate(harbor.root, "--tables", "fleet_tug*", "--decline", "style")

    with harbor.running("harbor-web") as http:

        def call(verb, method, path="", body=None):
            http.call(method, f"/fleet/tug{path}", body, headers=signed_in("none")).expect(403)
            right = signed_in(f"fleet:tug:{verb}")
            return http.call(method, f"/fleet/tug{path}", body, headers=right).json

        assert (
            call("add", "POST", body={"title": "a", "pull": 5, "items": [{"title": "rope"}]})[
                "payload"
            ]
            == 1
        )
        assert call("add", "POST", body={"title": "b", "parentId": 1})["payload"] == 2
        assert call("change", "PATCH", "/1", {"pull": None})["note"] == "fine"
        assert call("change", "PATCH", "/1", {"items": [{}]})["note"] == "Check the form"
        row = call("view", "GET", "/1")["payload"]
        assert (row["title"], row["pull"]) == ("a", None)
        assert row["items"][0]["tug"] == {"id": 1, "label": "a"}
        assert call("change", "PUT", body=row)["note"] == "fine"
        [root] = call("browse", "GET", "/tree")["payload"]
        assert [each["title"] for each in root["children"]] == ["b"]
        call("drop", "DELETE", "/1")
    assert harbor.database.query("SELECT gone FROM fleet_tug WHERE title = 'a'") == [("Y",)]
    assert harbor.database.query("SELECT gone FROM fleet_tug_item") == [("N",)]
