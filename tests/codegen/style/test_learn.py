import pytest

from dbjavagenix_tui.codegen.detect.style.learn import Style, learn
from dbjavagenix_tui.codegen.recipe.model import Flavor
from tests.codegen.style.layout_projects import (
    JPA,
    PLUS,
    layered,
    learned,
    plus,
    project_of,
    single,
    sliced,
    source,
)


def changed(files, old, new):
    assert any(old in text for text in files.values())
    return {path: text.replace(old, new) for path, text in files.items()}


def test_a_project_without_features_has_no_style(tmp_path):
    assert learn(project_of(tmp_path, single(JPA)), [], Flavor.JPA) == Style()


def test_each_convention_has_its_own_id_and_counted_evidence(tmp_path):
    style = learn(project_of(tmp_path, layered()), [], Flavor.MYBATIS, "Shelf")
    by_id = {each.id: each for each in style.learned}
    assert len(by_id) == len(style.learned)
    assert by_id["style:name:service"].evidence == "3 of 3 services, such as IShelfService.java"


def test_values_come_from_entities_and_xml(tmp_path):
    options, _ = learned(tmp_path, layered())
    assert (
        options.items()
        >= {
            "date_type": "Date",
            "date_format": "dd.MM.yyyy HH:mm",
            "soft_delete_column": "gone",
            "soft_delete_live": "N",
            "soft_delete_deleted": "Y",
            "update_skips_missing": True,
            "indent": "\t",
        }.items()
    )
    assert options["superclasses"] == ["com.acme.stock.Row"]


def test_a_mark_that_differs_from_row_to_row_is_not_guessed(tmp_path):
    options, missing = learned(tmp_path, changed(layered(), "set gone = 'Y'", "set gone = id"))
    assert "soft_delete_column" in missing
    assert "soft_delete_column" not in options


def test_soft_deletes_by_annotation(tmp_path):
    marks = ("soft_delete_column", "soft_delete_live", "soft_delete_deleted")
    options, _ = learned(tmp_path / "plus", plus())
    assert [options[key] for key in marks] == ["is_active", "1", "0"]
    sql = '@SQLDelete(sql = "UPDATE loans SET ended = now() WHERE id = ?")'
    head = f'@Entity {sql} @SQLRestriction("ended IS NULL") '
    files = changed(single(JPA) | sliced("loans", "Loan"), "@Entity ", head)
    options, _ = learned(tmp_path / "jpa", files)
    assert [options[key] for key in marks] == ["ended", "null", "now"]


def test_bases_annotations_and_libraries(tmp_path):
    options, missing = learned(tmp_path, plus())
    assert options["extends.dao"] == "com.acme.Store<{entity}>"
    assert options["annotations.entity"] == ["@org.audit.Tracked(org.audit.Level.FULL)"]
    assert "annotations.entity" in missing  # @Topic names its feature.
    assert (options["lombok"], options["records"]) == (False, False)


@pytest.mark.parametrize(
    "base",
    [
        "public interface Store<T> { default void touch() {} }",
        "public interface Store<T> extends BaseMapper<T> { T newest(); }",
    ],
)
def test_a_base_that_our_dao_could_not_extend_is_not_learned(tmp_path, base):
    options, missing = learned(tmp_path, plus(base))
    assert "extends.dao" in missing
    assert "extends.dao" not in options


def test_the_header_that_most_files_share(tmp_path):
    header = "/*\n * (c) Acme\n */"
    files = changed(single(JPA) | sliced("loans", "Loan"), "package ", f"{header}\npackage ")
    options, _ = learned(tmp_path, files)
    assert (options["header"], options["indent"]) == (header, "  ")


def test_the_nearest_code_decides_the_flavor_unless_the_user_has(tmp_path):
    files = single(PLUS) | sliced("loans", "Loan")
    assert learned(tmp_path, files)[0]["flavor"] == "jpa"
    chosen = learn(project_of(tmp_path, files), [], Flavor.MYBATIS)
    assert all("flavor" not in each.options for each in chosen.learned)


@pytest.mark.parametrize(("package", "usable"), [("com.acme.stock", True), ("com.acme.web", False)])
def test_services_throw_nothing_from_the_controllers_module(tmp_path, package, usable):
    body = f'void get() {{ if (binDao.find() == null) throw new {package}.Gone("not found"); }}'
    files = changed(layered(), "class BinServiceImpl {}", f"class BinServiceImpl {{ {body} }}")
    gone = "public class Gone extends RuntimeException { public Gone(String message) {} }"
    files |= source(f"{package}.Gone", gone, "stock" if usable else "app")
    options, missing = learned(tmp_path, files)
    assert ("not_found" in options, "not_found" in missing) == (usable, not usable)
