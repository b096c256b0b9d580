"""Which columns are secrets, also behind views, from a database and from its SQL files."""

import pytest

from dbjavagenix_tui.codegen.context import build_context
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, Options, Recipe, TableOverride
from tests.replay.comparing import read, replay_text

TABLES = """
CREATE TABLE account (id int PRIMARY KEY, email varchar(50), pass_word varchar(50), pin int);
CREATE TABLE note (id int PRIMARY KEY, account_id int, body varchar(50));
"""
# In each, `a` is harmless and `b` is not.
PLAIN = [
    "SELECT email AS a, pass_word AS b FROM account",
    "SELECT n.body a, x.pin b FROM note n LEFT JOIN account x ON x.id = n.account_id",
    "SELECT s.e AS a, s.p AS b FROM (SELECT email AS e, pass_word AS p FROM account) s",
    "SELECT a, b FROM v0 WHERE b IS NOT NULL",
    "SELECT * FROM v3",
    "SELECT count(pass_word) AS a, max(pass_word) AS b FROM account",
]
COMPUTED = [
    "SELECT upper(email) AS a, CASE WHEN id > 0 THEN lower(pass_word) END AS b FROM account",
    "SELECT body AS a, body AS b FROM note UNION ALL SELECT email, pass_word FROM account",
    "SELECT body AS a, (SELECT pass_word FROM account WHERE id = account_id) AS b FROM note",
    "SELECT (SELECT email FROM account WHERE pin = 1) AS a, pin + 1 AS b FROM account",
    "WITH w (p, q) AS (SELECT email, pass_word FROM account) SELECT p AS a, q AS b FROM w",
    "SELECT a, b FROM (SELECT 1 AS i, 'x' AS a, 'y' AS b, 1 AS p UNION SELECT * FROM account) s",
    "WITH RECURSIVE r (n, x, y, z) AS (SELECT 1, pin, 0, 0 FROM account "
    "UNION ALL SELECT n + 1, 0, x, y FROM r WHERE n < 3) SELECT n AS a, z AS b FROM r",
]
POSTGRESQL = [
    "SELECT email AS a, row_to_json(x)::text AS b FROM account x",
    "SELECT DISTINCT ON (pin) e AS a, p AS b FROM account x (i, e, p)",
    "SELECT email AS a, part AS b FROM account, unnest(string_to_array(pass_word, '')) part",
    "SELECT email AS a, l.p AS b FROM account x, LATERAL (SELECT x.pass_word AS p) l",
    "SELECT email AS a, array_agg(pass_word) AS b FROM account GROUP BY 1",
]


def views(queries):
    return TABLES + "".join(f"CREATE VIEW v{n} AS {each};\n" for n, each in enumerate(queries))


def secrets(schema, recipe=None):
    context = build_context(schema, schema.tables, Options(), recipe or Recipe(), None)
    return {
        entity.table.id: " ".join(each.column.name for each in entity.properties if each.secret)
        for entity in context.entities
    }


def expected(queries):
    return {"account": "pass_word pin", "note": ""} | {f"v{n}": "b" for n in range(len(queries))}


def test_a_views_column_is_as_secret_as_what_it_selects(make_database, engine_name):
    queries = [*PLAIN, *COMPUTED, *POSTGRESQL * (engine_name == "postgresql")]
    assert secrets(read(make_database(engine_name, views(queries)))) == expected(queries)


def test_so_it_is_in_sql_files(engine_name, tmp_path):
    assert secrets(replay_text(engine_name, tmp_path, views(PLAIN))) == expected(PLAIN)


def test_a_view_follows_the_renames_of_a_migration(tmp_path):
    sql = views(PLAIN[:1]) + "ALTER TABLE account RENAME pass_word TO pwd;"
    sql += "ALTER TABLE account RENAME TO person; ALTER VIEW v0 RENAME b TO c;"
    assert secrets(replay_text("postgresql", tmp_path, sql))["v0"] == "c"


def test_a_view_follows_the_recipe(make_database):
    columns = {"email": ColumnOverride(secret=True), "pass_word": ColumnOverride(secret=False)}
    recipe = Recipe(table={"account": TableOverride(columns=columns)})
    assert secrets(read(make_database("sqlite", views(PLAIN[:1]))), recipe)["v0"] == "a"


@pytest.mark.parametrize(
    ("columns", "found"),
    [
        ("otp int, card_number bigint, tokens int, salt decimal(5, 2)", "otp card_number"),
        ("session_id text", "session_id"),
        ("session_id text REFERENCES talk (id)", ""),
        ("pin_code text", "pin_code"),
        ("pin_code text, city text", ""),
    ],
)
def test_the_type_and_the_table_tell_what_a_name_means(make_database, columns, found):
    sql = f"CREATE TABLE talk (id text PRIMARY KEY); CREATE TABLE t (id int PRIMARY KEY, {columns})"
    assert secrets(read(make_database("sqlite", sql)))["t"] == found
