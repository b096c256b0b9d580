"""Which relations are suggested, and which of the recipe's can be generated."""

from pathlib import Path

import pytest

from dbjavagenix_tui.codegen.detect.relations import relations
from dbjavagenix_tui.codegen.mapping.inferred_keys import foreign_keys
from dbjavagenix_tui.errors import UserError
from tests.codegen.generating import FLAVORS, generate

KEY = "id INTEGER PRIMARY KEY"
ORDERS = f"""
CREATE TABLE users ({KEY}, api_token TEXT UNIQUE, login TEXT UNIQUE, photo BLOB);
CREATE TABLE orders ({KEY}, user_id INTEGER REFERENCES users, note TEXT,
                     api_token TEXT REFERENCES users (api_token));
CREATE TABLE order_lines ({KEY}, order_id INTEGER NOT NULL REFERENCES orders);
"""
USER = """[table.orders.relations]
user = { kind = "reference", target = "users", columns = ["user_id"] }
"""
LINES = """[table.orders.relations.lines]
kind = "children"
target = "order_lines"
columns = ["order_id"]
"""


def suggested(schema, **options):
    """`table.name kind`, with a question mark for one that is optional."""
    found = relations(
        schema.tables, foreign_keys(schema.tables), generate(schema, **options).mappings, {}, False
    )
    return {
        f"{table}.{name} {setting.kind}{'' if each.automatic else '?'}": each.evidence
        for each in found
        for table, own in each.tables.items()
        for name, setting in own.relations.items()
    }


def test_without_foreign_keys_they_are_inferred_and_say_so(schema_of):
    found = suggested(
        schema_of(f"""
        CREATE TABLE biz_contract ({KEY}, parent_id INT, open_id TEXT, region_id TEXT);
        CREATE TABLE biz_contract_detail ({KEY}, contract_id INT NOT NULL, item_id INT);
        CREATE TABLE sys_region (region_id INTEGER PRIMARY KEY);
        CREATE TABLE sys_user ({KEY}, detail_id INT);
        CREATE TABLE app_user ({KEY});
        CREATE TABLE visit ({KEY}, user_id INT);
        CREATE TABLE sys_user_region (user_id INT, region_id INT,
                                      PRIMARY KEY (user_id, region_id))""")
    )
    assert found.keys() == {
        *("biz_contract.parent reference", "biz_contract.children tree"),
        *("biz_contract.details children", "biz_contract_detail.contract reference"),
        *("sys_user_region.user reference", "sys_user_region.region reference"),
        *("sys_user.regions links", "sys_region.users links?"),
    }
    assert all(evidence.startswith("inferred") for evidence in found.values())


def test_only_a_part_of_its_parent_is_a_child(schema_of):
    found = suggested(
        schema_of(f"""
        CREATE TABLE customer ({KEY}, created_by INTEGER REFERENCES customer);
        CREATE TABLE customer_order ({KEY}, customer_id INTEGER NOT NULL REFERENCES customer);
        CREATE TABLE customer_item ({KEY}, customer_id INTEGER REFERENCES customer);
        CREATE TABLE profile (customer_id INTEGER PRIMARY KEY REFERENCES customer);
        CREATE TABLE phone (customer_id INTEGER REFERENCES customer, no INT,
                            PRIMARY KEY (customer_id, no));
        CREATE TABLE log ({KEY}, customer_id INTEGER)""")
    )
    assert {name for name in found if "reference" not in name} == {"customer.phones children"}
    assert {"log.customer reference?", "customer.createdByCustomer reference"} <= found.keys()


def test_a_secret_is_in_no_relation_and_no_label(schema_of):
    schema = schema_of(ORDERS)
    assert not [name for name in suggested(schema) if "oken" in name]
    assert "User::getLogin" in generate(schema, USER).text("OrderConverter.java")
    with pytest.raises(UserError, match=r"table\.users\.label names api_token, a secret"):
        generate(schema, f'{USER}[table.users]\nlabel = "api_token"')


def test_a_joined_label_that_is_a_keyword_has_its_quotes_only_in_the_sql(schema_of):
    sql = """CREATE TABLE users (id INT PRIMARY KEY, date VARCHAR(10));
    CREATE TABLE orders (id INT PRIMARY KEY, user_id INT REFERENCES users (id))"""
    recipe = USER.replace("user =", "userToCall =") + '[table.users]\nlabel = "date"'
    mapper = generate(schema_of(sql, "mariadb"), recipe, flavor="mybatis").text("OrderDao.xml")
    assert "AS `utc_date`" in mapper
    assert 'column="utc_date"' in mapper


@pytest.mark.parametrize("flavor", FLAVORS)
def test_a_relation_to_a_table_that_is_not_selected_is_left_out(schema_of, flavor):
    schema = schema_of(ORDERS)
    alone, plain = (generate(schema, r, tables=["orders"], flavor=flavor) for r in (USER, ""))
    own = [spec.path for spec in plain.specs if spec.table]
    assert [alone.files[path] for path in own] == [plain.files[path] for path in own]
    assert alone.warnings == ""


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        ('"reference", target = "people", columns = ["user_id"]', "there is no table people"),
        ('"reference", target = "users", columns = ["note"]', "note is a String, and refers to"),
        ('"reference", target = "users", columns = ["id", "note"]', "do not match the key"),
        ('"tree", target = "users", columns = ["user_id"]', "the table's own key"),
        ('"children", target = "orders", columns = ["user_id"]', "a part of itself"),
    ],
)
def test_a_relation_that_does_not_fit_says_why(schema_of, setting, reason):
    made = generate(schema_of(ORDERS), f"[table.orders.relations]\nother = {{ kind = {setting} }}")
    assert "orders: The relation other is left out: " in made.warnings
    assert reason in made.warnings


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("user =", "note =", "gives a second property note"),
        ("user =", "class =", "has no legal name"),
        ('"reference"', '"links"', "needs through and target_columns"),
        ('["user_id"]', "[]", "columns is empty"),
        ('"reference"', '"ref"', "kind cannot be"),
        (" }", ', on_delete = "cascade" }', "on_delete is only for a relation of children"),
        (" }", ', on_delete = "always" }', "on_delete cannot be"),
    ],
)
def test_a_bad_relation_is_refused(schema_of, old, new, problem):
    with pytest.raises(UserError, match=problem):
        generate(schema_of(ORDERS), USER.replace(old, new))


def test_a_read_only_child_is_shown_and_never_written(schema_of):
    recipe = f'{LINES}[table.order_lines]\noperations = ["list", "get"]'
    made = generate(schema_of(ORDERS), recipe)
    assert "lines" in made.text("OrderResponse.java")
    assert "lines" not in made.text("OrderRequest.java")
    assert "deleteAllLines" not in made.text("OrderServiceImpl.java")


def test_a_read_only_child_keeps_its_parent_even_with_a_cascade_in_the_recipe(schema_of):
    recipe = f'{LINES}on_delete = "cascade"\n[table.order_lines]\noperations = ["list", "get"]'
    service = generate(schema_of(ORDERS), recipe).text("OrderServiceImpl.java")
    assert 'throw ConflictException.inUse("lines");' in service


@pytest.mark.parametrize(
    ("operations", "verbs"),
    [(["update"], ["PUT"]), (["patch"], ["PATCH"]), ([], [])],
)
def test_put_and_patch_are_operations_of_their_own(schema_of, operations, verbs):
    endpoints = generate(schema_of(ORDERS), operations=operations).entity("orders").endpoints
    assert [each.verb for each in endpoints] == verbs


@pytest.mark.parametrize(
    "recipe", ['[types]\njsonb = "String"', '[table.note.columns]\nbody = { type = "String" }']
)
def test_json_is_nested_unless_its_type_is_set_to_string(schema_of, recipe):
    schema = schema_of("CREATE TABLE note (id serial PRIMARY KEY, body jsonb)", "postgresql")
    assert "EmbeddedJson" in "".join(generate(schema).files.values())
    assert "EmbeddedJson" not in "".join(generate(schema, recipe).files.values())


def test_a_table_of_two_keys_can_be_more_than_a_link(schema_of):
    two = "film_id INTEGER NOT NULL REFERENCES film, shop_id INTEGER NOT NULL REFERENCES shop"
    found = suggested(
        schema_of(f"""
        CREATE TABLE film ({KEY}); CREATE TABLE shop ({KEY});
        CREATE TABLE film_copy ({KEY}, {two});
        CREATE TABLE rental ({KEY}, copy_id INTEGER REFERENCES film_copy);
        CREATE TABLE shop_window ({KEY}, {two}, UNIQUE (shop_id));
        CREATE TABLE screening ({KEY}, {two})""")
    )
    links = {name: evidence for name, evidence in found.items() if "links" in name}
    assert links.keys() == {"film.shops links?", "shop.films links?"}
    assert all("screening" in evidence for evidence in links.values())


def test_a_link_whose_columns_have_no_telling_names_is_named_after_the_other_table(schema_of):
    sql = (Path(__file__).parents[1] / "cases/implicit-links.postgresql.sql").read_text("utf-8")
    assert suggested(schema_of(sql, "postgresql")).keys() == {
        "Article.topics links",
        "Topic.articles links?",
        "_ArticleToTopic.article reference",
        "_ArticleToTopic.topic reference",
    }


def test_a_link_is_named_after_its_table_where_that_says_more(schema_of):
    pair = "user_id INT REFERENCES users, book_id INT REFERENCES books"
    found = suggested(
        schema_of(f"""
        CREATE TABLE users ({KEY});
        CREATE TABLE books ({KEY});
        CREATE TABLE user_books ({pair}, PRIMARY KEY (user_id, book_id));
        CREATE TABLE user_favorite_books ({pair}, PRIMARY KEY (user_id, book_id))""")
    )
    assert {each for each in found if each.endswith("links")} == {
        "users.books links",
        "users.favoriteBooks links",
    }
