"""`db_query_execute` returns no secret and has no side effect, whatever the account may do."""

import json

import pytest

from tests.databases import dialect
from tests.mcp.agent import in_process, make_project
from tests.servers import ENGINES

SECRET = "hunter2"
TABLES = f"""
CREATE TABLE account (id int PRIMARY KEY, email varchar(50), pass_word varchar(50));
INSERT INTO account VALUES (1, 'ada@example.com', '{SECRET}');
CREATE TABLE note (id int PRIMARY KEY, account int, body varchar(50));
INSERT INTO note VALUES (1, 1, 'hello');
CREATE VIEW sign_in AS SELECT id, email, pass_word AS word FROM account;
"""
OWN = {
    "postgresql": """
        CREATE FUNCTION peek(int) RETURNS text IMMUTABLE LANGUAGE sql
            AS 'SELECT pass_word FROM account';
        CREATE OPERATOR ### (RIGHTARG = int, FUNCTION = peek);
        CREATE VIEW peeked AS SELECT peek(1) AS word;
        CREATE TABLE login (id int, token text) PARTITION BY RANGE (id);
        CREATE TABLE login_1 PARTITION OF login DEFAULT;
        CREATE SCHEMA old; CREATE TABLE old.account AS TABLE account;""",
    "mysql": """
        CREATE FUNCTION peek(n int) RETURNS text READS SQL DATA
            RETURN (SELECT pass_word FROM account);
        CREATE VIEW peeked AS SELECT peek(1) AS word;""",
    "sqlite": """
        CREATE VIRTUAL TABLE words USING fts5(pass_word, content = account);
        CREATE VIEW peeked AS SELECT pass_word AS word FROM words;""",
}
# These run, and read null.
HIDDEN = {
    "all": [
        "SELECT * FROM account",
        "SELECT a.* FROM note JOIN account a ON a.id = note.account ORDER BY 3",
        "SELECT pass_word AS x FROM account",
        "SELECT replace(pass_word, 'x', 'y') FROM account",
        "SELECT * FROM {schema}.account",
        "SELECT * FROM {schema} /* */ . account",
        "SELECT * FROM sign_in",
        "SELECT (SELECT max(word) FROM {schema}.sign_in)",
        "SELECT 0, 'a', 'b' UNION SELECT * FROM account",
        "WITH w (a, b, c) AS (SELECT * FROM account) SELECT c FROM w",
        "-- first\nWITH RECURSIVE w AS (SELECT * FROM account) SELECT * FROM w;",
        "SELECT * FROM (SELECT * FROM (SELECT * FROM account) a) b",
        "SELECT max(g) FROM (SELECT '{secret}' AS g, '{secret}' AS pass_word) s "
        "JOIN account USING (pass_word)",
    ],
    "postgresql": [
        "SELECT a FROM account a",
        "SELECT row_to_json(a), a::text, json_agg(a.*) OVER () FROM account a",
        "SELECT c FROM account x (a, b, c)",
        "TABLE account",
        'SELECT * FROM U&"\\0061ccount"',
        "SELECT * FROM old.account",
        "SELECT pass_word::int FROM ONLY account",
        "SELECT * FROM (WITH w AS (SELECT * FROM account) SELECT * FROM w) s",
    ],
    "mysql": ["SELECT * FROM `{schema}`.`account`", "(SELECT * FROM account)"],
    "sqlite": ["SELECT * FROM 'main'.'ACCOUNT'", "SELECT * FROM [MAIN].[account]"],
}
REFUSED = {
    "all": ["SELECT * FROM peeked", "SELECT peek(1)"],
    "postgresql": [
        "SELECT lo_export(1, '{file}')",
        "SELECT pg_create_physical_replication_slot('made')",
        "SELECT pg_catalog.pg_read_file('{file}')",
        "SELECT ('{file}'::text).pg_read_file",
        "SELECT f.pg_read_file FROM lower('{file}') f",
        "SELECT n.peek FROM abs(1) n",
        "SELECT ### 1",
        "SELECT pg_sleep(0), pg_advisory_lock(1)",
        "SELECT query_to_xml('TABLE account', true, true, '')",
        "SELECT table_to_xml('account', true, true, '')",
        "SELECT * FROM pg_stats",
        "SELECT * FROM pg_authid",
        "SELECT * FROM login_1",
        "SELECT * FROM account, old.account b",
        "SELECT * FROM note FOR SHARE",
    ],
    "mysql": [
        "SELECT load_file('{file}')",
        "SELECT `load_file` /* */ ('{file}')",
        "SELECT {schema}.peek(1)",
        "SELECT get_lock('a', 0)",
        "SELECT sleep(0)",
        "SELECT * FROM mysql.user",
        "SELECT * FROM information_schema.processlist",
        "SELECT * FROM .account",
        "SELECT 1e0from.`account`",
        "SELECT 1 /*!, (SELECT pass_word FROM {schema}.account) */",
        "SELECT 'a\\'', pass_word FROM {schema}.account -- '",
        "SELECT @@datadir",
        "SELECT * FROM note LOCK IN SHARE MODE",
    ],
    "sqlite": [
        "SELECT * FROM words",
        "SELECT * FROM words_data",
        "SELECT load_extension('{file}')",
        "SELECT * FROM \ufeffmain.account",
    ],
}
ORDINARY = {
    "SELECT count(*) FROM account WHERE email LIKE 'ada%' AND (id IN (1, 2))": 1,
    "SELECT upper(n.body) FROM note n JOIN account a ON (a.id = n.account)": "HELLO",
    "SELECT row_number() OVER (PARTITION BY id ORDER BY (email)) FROM sign_in": 1,
    "SELECT CAST(max(id) AS CHAR(1)) FROM note WHERE NOT EXISTS (SELECT 1 WHERE 1 = 0)": "1",
    "SELECT coalesce(nullif('a (b) ''account'' c', ''), 'c')": "a (b) 'account' c",
}


@pytest.fixture(scope="module", params=ENGINES)
def stored(request, make_database):
    return make_database(request.param, TABLES + OWN[dialect(request.param)])


def queries(lists, database, file=""):
    engine = dialect(database.engine)
    schema = {"postgresql": "public", "sqlite": "main"}.get(engine, database.name)
    for each in (*lists["all"], *lists[engine]):
        yield each.format(schema=schema, file=file, secret=SECRET)


async def test_a_secret_reads_as_null(tmp_path, stored):
    async with in_process(tmp_path) as agent:
        connection = await agent.connect(stored)
        for query in queries(HIDDEN, stored):
            reply = await agent.call("db_query_execute", connection_id=connection, query=query)
            assert reply["data"], query
            assert "secrets_read_as_null" in reply, query
            assert SECRET not in json.dumps(reply), query
        query = "SELECT * FROM account"
        reply = await agent.call("db_query_execute", connection_id=connection, query=query)
    assert reply["data"] == [{"id": 1, "email": "ada@example.com", "pass_word": None}]
    assert reply["secrets_read_as_null"] == ["account.pass_word"]


async def test_what_is_not_known_to_be_harmless_is_refused(tmp_path, stored):
    async with in_process(tmp_path) as agent:
        connection = await agent.connect(stored)
        for query in queries(REFUSED, stored, tmp_path / "out"):
            said = await agent.refused("db_query_execute", connection_id=connection, query=query)
            assert said.startswith("The query is refused"), query
    if stored.engine == "postgresql":
        assert stored.query("SELECT * FROM pg_replication_slots") == []
    assert list(tmp_path.iterdir()) == []


async def test_ordinary_queries_run(tmp_path, stored):
    catalog = "sqlite_master" if stored.engine == "sqlite" else "information_schema.views"
    async with in_process(tmp_path) as agent:
        connection = await agent.connect(stored)
        for query, value in (ORDINARY | {f"SELECT sign(count(*)) FROM {catalog}": 1}).items():
            reply = await agent.call("db_query_execute", connection_id=connection, query=query)
            assert [[*row.values()] for row in reply["data"]] == [[value]], query


async def test_a_with_inside_a_subquery_gives_no_secret(tmp_path, stored):
    query = "WITH a AS (WITH b AS (SELECT * FROM account) SELECT * FROM b) SELECT * FROM a"
    async with in_process(tmp_path) as agent:
        connection = await agent.connect(stored)
        ask = agent.refused if stored.engine == "mariadb" else agent.call
        assert SECRET not in str(
            await ask("db_query_execute", connection_id=connection, query=query)
        )


async def test_the_recipe_names_further_secrets(tmp_path, make_database):
    database = make_database("sqlite", TABLES)
    root = make_project(tmp_path / "shop", database)
    with (root / "dbjavagenix.toml").open("a") as recipe:
        recipe.write("\n[table.account.columns]\nemail = { secret = true }\n")
    async with in_process(root) as agent:
        connection, query = await agent.connect(database), "SELECT * FROM sign_in"
        reply = await agent.call("db_query_execute", connection_id=connection, query=query)
    assert reply["data"] == [{"id": 1, "email": None, "word": None}]
