import pytest

from tests.codegen.style.layout_projects import (
    JPA,
    layered,
    learned,
    plus,
    section,
    single,
    sliced,
    source,
)


def slices(head="@SpringBootApplication"):
    return single(JPA, head=head) | sliced("loans", "Loan") | sliced("books", "Book")


def test_a_package_for_each_feature(tmp_path):
    options, _ = learned(tmp_path, slices())
    inner = dict.fromkeys(("entity", "dao", "service", "dto", "converter"), "{feature}.internal")
    assert section(options, "packages") == inner | {"controller": "{feature}.web"}
    assert section(options, "class_names") == {
        "entity": "{name}Entity",
        "controller": "{name}Resource",
    }
    assert options["service_interface"] is False


def test_one_feature_in_a_package_of_its_name_shows_the_same(tmp_path):
    options, _ = learned(tmp_path, single(JPA) | sliced("loans", "Loan"))
    assert options["packages.entity"] == "{feature}.internal"


def test_a_class_stays_public_if_another_package_uses_it(tmp_path):
    options, _ = learned(tmp_path, slices())
    assert section(options, "visibility") == dict.fromkeys(
        ("entity", "dao", "controller"), "package"
    )


def test_a_scan_that_lists_the_features_keeps_the_files_in_one_of_them(tmp_path):
    head = '@SpringBootApplication @EntityScan({"com.acme.loans", "com.acme.books"})'
    options, _ = learned(tmp_path, slices(head), "Loan")
    assert options["packages.entity"] == "loans.internal"
    assert options["packages.controller"] == "loans.web"


def test_each_layer_goes_to_its_module(tmp_path):
    options, _ = learned(tmp_path, layered())
    assert section(options, "packages") == {
        "entity": "stock.model",
        "dao": "stock.dao",
        "service": "stock.service",
        "service_impl": "stock.service",
        "dto": "stock.dto",
        "converter": "stock.converter",
        "controller": "web.{feature}",
        "support": "stock.support",
    }
    in_stock = set(section(options, "packages")) - {"controller"}
    assert section(options, "modules") == dict.fromkeys(in_stock, "stock")
    assert options["class_names.service"] == "I{name}Service"


def test_dtos_go_where_the_services_can_see_them(tmp_path):
    files = layered() | source("com.acme.web.depot.BinVO", "public class BinVO {}", "app")
    options, _ = learned(tmp_path, files, "Bin")
    assert (options["modules.dto"], options["packages.dto"]) == ("stock", "stock.dto")


def test_a_feature_below_each_layer(tmp_path):
    options, _ = learned(tmp_path, plus())
    assert options["packages.entity"] == "po.{feature}"
    assert options["packages.dto"] == "rest.{feature}.vo"
    assert options["packages.service"] == "service.{feature}"
    assert options["class_names.request"] == "{name}Form"
    assert options["class_names.filter"] == "{name}Query"


def test_no_service_lands_under_a_mapper_scan(tmp_path):
    files = single(JPA, head='@SpringBootApplication @MapperScan("com.acme.*.internal")')
    options, _ = learned(tmp_path, files | sliced("loans", "Loan") | sliced("books", "Book"))
    assert "internal" not in options.get("packages.service", "service")
    assert "internal" not in options.get("packages.dto", "dto")


@pytest.mark.parametrize(
    ("own", "new", "stripped"),
    [
        (("t_loan", "t_book"), ("t_fee", "late_fee"), ["t_"]),
        (("lend_loan", "stock_book"), ("crm_lead",), ["crm_"]),
        (("lend_loan", "stock_book"), ("loan_item", "crm_book"), None),
        (("loan", "book"), ("crm_lead",), None),
    ],
)
def test_prefixes_are_dropped_as_the_project_drops_them(tmp_path, own, new, stripped):
    files = single(JPA) | sliced("loans", "Loan", own[0]) | sliced("books", "Book", own[1])
    assert learned(tmp_path, files, tables=new)[0].get("strip_prefixes") == stripped


def test_controllers_that_serve_no_one_entity_still_show_their_package(tmp_path):
    files = {path: text for path, text in slices().items() if "Resource" not in path}
    files |= source("com.acme.http.DeskController", "@RestController class DeskController {}")
    assert learned(tmp_path, files, "Loan")[0]["packages.controller"] == "http"
