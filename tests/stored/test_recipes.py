"""What the settings of format 1 become."""

import tomllib

import pytest

from dbjavagenix_tui.changes.storage.store import MANIFEST
from dbjavagenix_tui.workflow.workspace import open_workspace
from tests.stored.projects import unpacked

RECIPE = "dbjavagenix.toml"
WITHOUT_PATCH = ["list", "get", "create", "update", "delete"]


def migrated(shop, recipe=None):
    if recipe is not None:
        shop.write(RECIPE, recipe)
    return tomllib.loads(open_workspace(shop.root).saved_text)


@pytest.fixture
def written(tmp_path):
    return unpacked("second-mybatis", tmp_path / "shop")


@pytest.mark.parametrize("head", ["", "format = 1\n"])
def test_a_recipe_without_a_manifest_loses_the_removed_options(shop, head):
    options = 'api = 2\nrepeated_filters = false\nrelations = true\noperations = ["update"]\n'
    options += "ignore_blank_filters = true\n"
    own = '[table.orders]\noperations = ["get", "update", "delete"]\n'
    assert migrated(shop, f'{head}declined = ["api:2", "a"]\n[options]\n{options}{own}') == {
        "format": 2,
        "declined": ["a"],
        "options": {"operations": ["update", "patch"]},
        "table": {"orders": {"operations": ["get", "update", "patch", "delete"]}},
    }


def test_update_stays_put_alone_where_it_was(shop):
    recipe = '[options]\noperations = ["update"]\n[groups.new]\noptions.api = 2\n'
    found = migrated(shop, recipe)
    assert found["options"]["operations"] == ["update"]
    assert found["groups"]["new"]["options"] == {"operations": ["update", "patch"]}


def test_a_table_is_pinned_under_the_spelling_that_the_recipe_has(written):
    group = '[groups.new]\ntables = ["ORDERS"]\noptions = { api = 2 }\n'
    recipe = f'[table.CUSTOMER]\ncolumns.Preferences.name = "preferences"\n{group}'
    assert migrated(written, recipe)["table"] == {
        "CUSTOMER": {
            "operations": WITHOUT_PATCH,
            "columns": {"Preferences": {"name": "preferences", "type": "String"}},
        },
        "order_line": {"operations": WITHOUT_PATCH},
    }


@pytest.mark.parametrize("sql", ["longtext", "my_domain not null", "jsonb default '{}'::jsonb"])
def test_json_is_pinned_whatever_the_database_calls_it(written, sql):
    written.replace(MANIFEST, '"JSON"', f'"{sql}"')
    written.replace(MANIFEST, '"VARCHAR(50) not null"', '"longtext"')
    assert migrated(written)["table"]["customer"]["columns"] == {"preferences": {"type": "String"}}


@pytest.mark.parametrize(
    "setting",
    [
        '[types]\njson = "String"',
        '[table.customer.columns.preferences]\ntype = "String"',
        '[columns."pref*"]\ntype = "String"',
    ],
)
def test_nested_json_stays_nested(written, setting):
    assert "String" not in str(migrated(written, f"[options]\napi = 2\n{setting}\n"))


def test_a_lost_recipe_is_made_again_with_the_pins(written):
    (written.root / RECIPE).unlink()
    assert migrated(written)["table"]["orders"] == {"operations": WITHOUT_PATCH}


def test_a_string_that_looks_like_a_section_is_kept(written):
    header = "/*\n# a\n[b]\n*/"
    assert migrated(written, f'[options]\nheader = """{header}"""\n')["options"] == {
        "header": header
    }


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        ("[options]\napi = 2\nlombok = 3", "line 3: options.lombok cannot be 3"),
        ("options = 3", "line 1: options cannot be 3"),
        ("groups = [1]", "line 1: groups cannot be [1]"),
        ("format = 1\n[options", "Correct the TOML"),
    ],
)
def test_a_mistake_is_reported_at_its_line_on_disk(written, recipe, message):
    written.write(RECIPE, recipe)
    assert message in written.run("generate", expect=2).stderr


def test_format_2_does_not_know_the_removed_options(shop):
    shop.write(RECIPE, "format = 2\n[options]\napi = 2\n")
    assert "options.api is not a known key" in shop.run("generate", "--all", expect=2).stderr
