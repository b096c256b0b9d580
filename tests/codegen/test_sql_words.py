"""Holds the word lists against real servers, by using every keyword as a bare name."""

import _sqlite3
import ctypes
import re
import sqlite3
from contextlib import closing

import psycopg
import pymysql
import pytest

from dbjavagenix_tui.codegen.engines.sql_words import needs_quotes
from dbjavagenix_tui.schema.model import Engine
from tests.databases import dialect

EVERYDAY = """
    account action active address admin amount category city class code comment content cost count
    country created_at customer data date deleted description domain duration email enabled event
    file flag format id image item label language last level link location locked log member
    message method mode name note number operator orders owner parent password path period phone
    position price priority quantity reason remark result role score sequence session size sort
    source state status subject summary tag target tenant_id text time timestamp title token total
    type unit url username users uuid version view weight zone
"""
# Special somewhere, though missing from that program's own list of keywords.
UNLISTED = """
    _filename _rowid _rowid_ _utf8 adddate bit_and bit_or bit_xor cast curdate curtime date_add
    date_sub excluded extract false group_concat json_arrayagg json_objectagg max mid min new now
    oid old rowid rownum session_user st_collect std stddev stddev_pop stddev_samp subdate substr
    substring sum sysdate system_user systime systimestamp today trim true var_pop var_samp variance
"""

# Each statement with the rows that it gives. `{0}` is the name on trial, and `{quoted}` the same
# in quotes. No keyword has one of these numbers for its value.
_AS_COLUMN = {
    "CREATE TEMPORARY TABLE t1 (k1 int, {quoted} int PRIMARY KEY){storage}": "",
    "INSERT INTO t1 ({0}, k1) VALUES (41, 11)": "",
    "INSERT INTO t1 (k1, {0}) VALUES (12, 52)": "",
    "UPDATE t1 SET {0} = 42 WHERE {0} = 41": "",
    "UPDATE t1 SET k1 = 13, {0} = COALESCE({0}, 0) + 1 WHERE ({0} IN (52, 99))": "",
    "UPDATE t1 SET {0} = {0} + 1 WHERE k1 = 13 AND {0} >= 53": "",
    "SELECT {0} FROM t1 WHERE {0} IS NULL OR {position}({0}{as_text}, '4') > 1": "54",
    "SELECT {0}, {0} AS x1, {0} FROM t1 ORDER BY {0} DESC, {0} LIMIT 1 OFFSET 0": "54 54 54",
    "SELECT {0} AS x1 FROM t1 WHERE ({0} = 42 AND {0} IS NOT NULL) ORDER BY {0}": "42",
    "DELETE FROM t1 WHERE {0} IN (42, 99)": "",
    "select t1_0.{0},t1_0.k1 from t1 t1_0 where t1_0.{0}>=42 order by t1_0.{0}": "54 13",
}
_AS_TABLE = {
    "CREATE TEMPORARY TABLE {quoted} (k1 int PRIMARY KEY, v1 int){storage}": "",
    "INSERT INTO {0} (k1, v1) VALUES (11, 41)": "",
    "INSERT INTO {schema}.{0} (k1, v1) VALUES (12, 52)": "",
    "UPDATE {0} SET v1 = 42 WHERE k1 = 11": "",
    "DELETE FROM {0} WHERE k1 = 12": "",
    "SELECT v1 FROM {0}": "42",
    "SELECT v1 FROM {0} WHERE k1 = 11": "42",
    "SELECT v1 FROM {0} ORDER BY k1": "42",
    "SELECT v1 FROM {schema}.{0} LIMIT 1": "42",
    "select t1_0.v1 from {0} t1_0": "42",
}
ON_CONFLICT = (
    {
        "INSERT INTO t1 (k1, {0}) VALUES (14, 54) ON CONFLICT ({0}) DO UPDATE"
        " SET {0} = EXCLUDED.{0}, k1 = t1.{0} + 1 RETURNING {0}, k1, {0}": "54 55 54"
    },
    {
        "INSERT INTO {0} (k1, v1) VALUES (11, 70) ON CONFLICT (k1) DO UPDATE"
        " SET v1 = COALESCE({0}.v1, 0) + 1, k1 = {0}.k1 + 1 RETURNING v1": "43"
    },
)
ON_DUPLICATE_KEY = (
    {
        "INSERT INTO t1 (k1, {0}) VALUES (14, 54) ON DUPLICATE KEY UPDATE"
        " {0} = VALUES({0}), k1 = t1.{0} + 1": "",
        "SELECT k1 FROM t1": "55",
    },
    {
        "INSERT INTO {0} (k1, v1) VALUES (11, 70) ON DUPLICATE KEY UPDATE"
        " v1 = COALESCE({0}.v1, 0) + 1, k1 = {0}.k1 + 1": "",
        "SELECT v1, k1 FROM {0}": "43 12",
    },
)


def script(name, quoted, table, upsert=({}, {}), **spelling):
    """The statements that use a name, each with its right answer."""
    statements = {**(_AS_TABLE if table else _AS_COLUMN), **upsert[table]}
    statements["DROP TABLE {quoted}" if table else "DROP TABLE t1"] = ""
    spelling = {"position": "INSTR", "as_text": "", "storage": "", **spelling}
    return [(sql.format(name, quoted=quoted, **spelling), rows) for sql, rows in statements.items()]


def failing(run, scripts):
    """The words whose script gets a wrong answer. `run` answers a list of statements."""
    steps = [(word, sql, right) for word, steps in scripts.items() for sql, right in steps]
    answers = run([sql for _, sql, _ in steps])
    return {word for (word, _, right), got in zip(steps, answers, strict=True) if got != right}


def with_common_words(keywords):
    words = {word.lower() for word in [*keywords, *EVERYDAY.split(), *UNLISTED.split()]}
    return sorted(word for word in words if re.fullmatch("[a-z_][a-z0-9_]*", word))


def keywords_of(database):
    if database.engine == "sqlite":
        return list(_sqlite_keywords())
    if database.engine == "postgresql":
        return [word for (word,) in database.query("SELECT word FROM pg_get_keywords()")]
    queries = [
        "SELECT word FROM information_schema.keywords",
        "SELECT CONCAT('_', character_set_name) FROM information_schema.character_sets",
    ]
    if database.engine == "mariadb":
        queries.append("SELECT `function` FROM information_schema.sql_functions")
    return [word for query in queries for (word,) in database.query(query)]


def _sqlite_keywords():
    library = ctypes.CDLL(getattr(_sqlite3, "__file__", None))
    if not hasattr(library, "sqlite3_keyword_name"):
        pytest.skip("use a Python that links to SQLite as a shared library")
    for number in range(library.sqlite3_keyword_count()):
        start, length = ctypes.c_void_p(), ctypes.c_int()
        library.sqlite3_keyword_name(number, ctypes.byref(start), ctypes.byref(length))
        yield ctypes.string_at(start, length.value).decode()


def refused_by(database, words, table, quote=False):
    mark, upsert, spelling = {
        "mysql": ("`", ON_DUPLICATE_KEY, {"schema": database.name, "storage": " ENGINE=MEMORY"}),
        "postgresql": (
            '"',
            ON_CONFLICT,
            {"schema": "pg_temp", "position": "strpos", "as_text": "::text"},
        ),
        "sqlite": ('"', ON_CONFLICT, {"schema": "temp"}),
    }[dialect(database.engine)]
    scripts = {}
    for word in words:
        quoted = f"{mark}{word}{mark}"
        scripts[word] = script(quoted if quote else word, quoted, table, upsert, **spelling)
    with closing(database.connect()) as connection:
        cursor = connection.cursor()
        if dialect(database.engine) == "mysql":
            cursor.execute("SET sql_mode = CONCAT(@@sql_mode, ',IGNORE_SPACE')")
        return failing(lambda statements: [_answer(cursor, sql) for sql in statements], scripts)


def _answer(cursor, sql):
    try:
        cursor.execute(sql)
        rows = cursor.fetchall() if cursor.description else []
    except (sqlite3.Error, psycopg.Error, pymysql.Error) as error:
        return f"refused: {error}"
    return " ".join(str(value) for row in rows for value in row)


@pytest.mark.slow
@pytest.mark.parametrize("table", [False, True], ids=["column", "table"])
def test_every_keyword_left_bare_works_bare(make_database, engine_name, table):
    database = make_database(engine_name)
    engine = Engine(dialect(engine_name))
    keywords = keywords_of(database)
    assert len(keywords) > 100
    bare = [word for word in with_common_words(keywords) if not needs_quotes(engine, word, table)]

    refused = refused_by(database, [*bare, "select"], table)

    # An upsert's own row has this name, with or without quotes.
    beyond_help = {"excluded"} if table and engine is Engine.POSTGRESQL else set()
    assert refused == {"select", *beyond_help}
    assert refused_by(database, refused, table, quote=True) == beyond_help


def test_a_name_that_gives_a_wrong_value_without_an_error_is_quoted(make_database):
    database = make_database(
        "postgresql", 'CREATE TABLE t ("user" text); INSERT INTO t VALUES (41)'
    )
    assert database.query("SELECT user FROM t") == [(database.user,)]
    assert needs_quotes(Engine.POSTGRESQL, "user")


def as_stored(engine, bare):
    return bare.upper() if engine is Engine.H2 else bare


@pytest.mark.parametrize("engine", Engine)
def test_everyday_names_stay_bare(engine):
    names = as_stored(engine, EVERYDAY).split()
    assert [name for name in names if needs_quotes(engine, name)] == []
    functions = ["count", "position"] if engine is Engine.MYSQL else []
    assert [name for name in names if needs_quotes(engine, name, True)] == functions


@pytest.mark.parametrize("engine", Engine)
@pytest.mark.parametrize("name", ["", "名称", "café", "\u212a", "2fa", "a b", "a-b", "a$", "a\n"])
def test_what_is_no_plain_identifier_is_quoted(engine, name):
    assert needs_quotes(engine, name)
    assert needs_quotes(engine, name, table=True)


@pytest.mark.parametrize("engine", Engine)
def test_capitals_are_quoted_only_where_they_would_be_folded(engine):
    assert needs_quotes(engine, "AlbumId") == (engine in (Engine.POSTGRESQL, Engine.H2))
    assert needs_quotes(engine, "Order")
    assert not needs_quotes(engine, as_stored(engine, "_album_2"))


def test_a_word_of_one_engine_stays_bare_on_the_others():
    assert [each for each in Engine if needs_quotes(each, as_stored(each, "rank"))] == [
        Engine.MYSQL
    ]
    assert [engine for engine in Engine if needs_quotes(engine, "_UTF8mb4")] == [
        Engine.MYSQL,
        Engine.POSTGRESQL,
        Engine.H2,
    ]
