import pytest

from dbjavagenix_tui.codegen.artifacts import Role
from dbjavagenix_tui.codegen.detect.style.examples import find_feature, nearest, typical
from dbjavagenix_tui.codegen.detect.style.features import (
    features_of,
)
from dbjavagenix_tui.errors import UserError
from tests.codegen.style.layout_projects import (
    JPA,
    layered,
    plus,
    project_of,
    single,
    sliced,
    source,
)


def test_classes_with_one_stem_are_a_feature(tmp_path):
    truck = find_feature(features_of(project_of(tmp_path, plus())), "TruckController")
    assert (truck.name, truck.table, truck.word) == ("Truck", "t_truck", "fleet")
    assert {role.value: each.name for role, each in truck.classes.items()} == {
        "controller": "TruckController",
        "entity": "TruckPO",
        "dao": "TruckMapper",
        "request": "TruckForm",
        "response": "TruckVO",
        "filter": "TruckQuery",
    }


def test_a_plain_class_is_the_entity_of_its_dao_in_any_module(tmp_path):
    shelf = find_feature(features_of(project_of(tmp_path, layered())), "shelf")
    assert (shelf.table, shelf.word) == ("shelf", "depot")
    assert shelf.classes[Role.ENTITY].module == "stock"
    assert shelf.classes[Role.SERVICE].name == "IShelfService"


@pytest.mark.parametrize("name", ["LoansController", "LoanRestControllerV2", "LoanAPI"])
def test_a_controller_in_the_plural_or_with_a_version_belongs_to_its_entity(tmp_path, name):
    files = single(JPA) | sliced("loans", "Loan")
    files |= source(f"com.acme.loans.{name}", f"@RestController class {name} {{}}")
    assert find_feature(features_of(project_of(tmp_path, files)), name).name == "Loan"


def test_the_application_class_is_no_controller(tmp_path):
    text = "@SpringBootApplication @RestController public class LoanRun {}"
    files = single(JPA) | sliced("loans", "Loan") | source("com.acme.LoanRun", text)
    with pytest.raises(UserError, match="named LoanRun"):
        find_feature(features_of(project_of(tmp_path, files)), "LoanRun")


@pytest.mark.parametrize("name", ["truckpo", "T_TRUCK", "com.acme.rest.fleet.TruckController"])
def test_a_feature_is_found_by_any_of_its_names(tmp_path, name):
    assert find_feature(features_of(project_of(tmp_path, plus())), name).name == "Truck"


def test_a_wrong_name_gets_the_likely_one(tmp_path):
    with pytest.raises(UserError, match="Did you mean TruckController"):
        find_feature(features_of(project_of(tmp_path, plus())), "TrukController")


def test_a_name_that_two_features_have_lists_both(tmp_path):
    files = single(JPA) | sliced("loans", "Note") | sliced("books", "Note")
    features = features_of(project_of(tmp_path, files))
    with pytest.raises(UserError, match=r"books\.web\.NoteResource, .*loans\.web\.NoteResource"):
        find_feature(features, "NoteResource")
    chosen = find_feature(features, "com.acme.loans.web.NoteResource")
    assert chosen.classes[Role.ENTITY].package == "com.acme.loans.internal"


def test_the_typical_feature_is_complete_and_the_nearest_share_its_package(tmp_path):
    about = "@RestController public class AboutController {}"
    files = layered() | source("com.acme.web.misc.AboutController", about, "app")
    features = features_of(project_of(tmp_path, files))
    assert typical(features).name == typical(features[::-1]).name == "Bin"
    order = nearest(features, find_feature(features, "Shelf"))
    assert [each.name for each in order] == ["Shelf", "Bin", "Vendor", "About"]
