import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from dbjavagenix_tui.codegen.recipe.file import parse_recipe
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, Connection, Recipe, TableOverride
from dbjavagenix_tui.codegen.recipe.text import recipe_text
from dbjavagenix_tui.errors import UserError

TYPED = """\
# 我们的配置
format = 1
tables = [
    "orders",  # the big one
    "product",
]

[options]
flavor   = 'jpa'   # agreed in March
packages.dao = "repo"

[table.orders]
columns = { total = { name = "sum" } }
"""


@pytest.mark.parametrize(
    ("text", "line", "cause", "fix"),
    [
        ("[options]\n\nlombock = true", 3, "options.lombock is not a known key", "lombok?"),
        ('[options]\nflavor = "JPA"', 2, 'options.flavor cannot be "JPA"', "Did you mean jpa?"),
        ('[options]\nlombok = "yes"', 2, "options.lombok cannot be", "true or false"),
        ('[options]\nlayers = ["entities"]', 2, "options.layers cannot be", "entity?"),
        ('# flavor = 1\nflavor = "jpa"', 2, "flavor is not a known key", "below [options]"),
        ('[options]\ntables = ["a"]', 2, "options.tables is not", "top of the file"),
        ('tables = "orders"', 1, "tables cannot be", "Write a list"),
        ('[table.a]\nclass = "A"\n[table."b c"]\nclas = "B"', 4, 'table."b c".clas', "class?"),
        ("[table.a.columns.b]\nsecrets = true", 2, "table.a.columns.b.secrets", "secret?"),
        ('[connection]\npassword = "x"', 2, "connection.password", "DBJAVAGENIX_PASSWORD"),
        ('[[templates]]\ntemplate = "a"', 1, "templates has no path", "path"),
        ("[options.packages]\ndao = 3", 2, "options.packages.dao cannot be 3", "quotes"),
    ],
)
def test_a_bad_recipe_names_the_line_the_key_and_the_likely_fix(text, line, cause, fix):
    with pytest.raises(UserError) as caught:
        parse_recipe(text)
    assert caught.value.title == f"Cannot read dbjavagenix.toml, line {line}"
    assert cause in caught.value.cause
    assert fix in caught.value.fix


def test_broken_toml_names_the_line():
    with pytest.raises(UserError, match=r"dbjavagenix\.toml.*line 2"):
        parse_recipe("format = 1\ntables = [orders]\n")


def test_a_newer_format_is_refused_before_its_keys_are_judged():
    with pytest.raises(UserError, match=r"format 3.*\nUpgrade"):
        parse_recipe("format = 3\nnovelty = true")


def test_soft_delete_values_may_be_typed_without_quotes():
    recipe = parse_recipe("[options]\nsoft_delete_live = false\nsoft_delete_deleted = 2")
    assert recipe.options == {"soft_delete_live": "false", "soft_delete_deleted": "2"}


def test_an_unchanged_recipe_keeps_every_byte():
    text = TYPED.replace("\n", "\r\n")
    assert recipe_text(parse_recipe(text), text) == text


def test_a_changed_recipe_keeps_comments_and_spelling():
    recipe = parse_recipe(TYPED)
    changed = structs.replace(
        recipe,
        tables=("orders", "user"),
        connection=Connection(profile="dev"),
        options=recipe.options | {"lombok": True, "packages": {"dao": "repo", "dto": "api"}},
        table={"orders": structs.replace(recipe.table["orders"], route="sales")},
    )
    text = recipe_text(changed, TYPED)
    assert parse_recipe(text) == changed
    kept = [line for line in TYPED.splitlines() if "product" not in line]
    assert [line for line in text.splitlines() if line and line in kept] == list(filter(None, kept))


names = st.text(min_size=1, max_size=8)
columns = st.dictionaries(names, st.builds(ColumnOverride, name=names), max_size=2)
recipes = st.builds(
    Recipe,
    tables=st.lists(names, unique=True, max_size=3).map(lambda found: tuple(sorted(found))),
    options=st.fixed_dictionaries({}, optional={"author": names, "lombok": st.booleans()}),
    table=st.dictionaries(
        names, st.builds(TableOverride, route=names, columns=columns), max_size=2
    ),
)


@given(recipes, recipes)
def test_any_recipe_written_over_any_other_reads_back(first, second):
    read = parse_recipe(recipe_text(second, recipe_text(first, None)))
    assert structs.replace(read, tables=tuple(sorted(read.tables))) == second


def test_a_tables_first_settings_go_to_its_place_in_the_alphabet():
    before = 'format = 2\n\n[table.a]\nroute = "x"\n\n# Sales.\n[table."c d"]\nroute = "y"\n'
    added = TableOverride(label="n", columns={"é \x7f": ColumnOverride(live="0", deleted="1")})
    old = parse_recipe(before)
    new = structs.replace(old, table=old.table | {"d": added, "b": added})

    text = recipe_text(new, before)

    assert parse_recipe(text) == new
    assert [line for line in text.splitlines() if line.startswith(("[", "#"))] == [
        *("[table.a]", "[table.b]", "[table.b.columns]"),
        *("# Sales.", '[table."c d"]', "[table.d]", "[table.d.columns]"),
    ]


@pytest.mark.parametrize(
    "before",
    [
        'table = { a = { route = "x" } }\n',
        '[table]\na.route = "x"\n',
        'table.a.route = "x"\n[options]\nheader = """\n[table.z]\n"""\n',
    ],
)
def test_they_are_added_however_the_others_are_spelt(before):
    old = parse_recipe(before)
    new = structs.replace(old, table=old.table | {"b": TableOverride(route="y")})
    assert parse_recipe(recipe_text(new, before)) == new
