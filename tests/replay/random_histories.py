"""Seeded random DDL. A real server decides which statements are valid, and only those are kept."""

import random
import re
from contextlib import closing

# In a pattern, <x> is a random one of the grammar's x. <T> is the statement's table, and <C> is one
# of its columns. <t> and <c> are any names, and <k> is the name of one of its keys.
_COMMON = {
    "t": [
        "shop",
        "item",
        "tag",
        "note",
        "sale",
        "Memo",
        "a_rather_long_name_for_a_table_of_this_kind_x",
    ],
    "c": ["a", "b", "c", "d", "e", "f", "Ref", "id", "a_rather_long_name_for_a_column_too"],
    "n": ["k1", "k2", "k3", "k4", "k5", "k6", "a", "b_2"],
    "cols": ["<C>", "<C>", "<C>, <C>"],
    "named": ["", "", "CONSTRAINT <n>"],
    "condition": ["<C> > 0", "<C> IN (1, 2)", "<C> <> <C>", "<C> IS NOT NULL"],
    "key": [
        "<named> UNIQUE (<cols>)",
        "<named> PRIMARY KEY (<cols>)",
        "<named> FOREIGN KEY (<C>) REFERENCES <t> (id)",
        "<named> FOREIGN KEY (<C>) REFERENCES <t> (id)",
        "<named> CHECK (<condition>)",
    ],
    "clause": [
        "ADD <c> <column>",
        "ADD COLUMN <c> <column>",
        "DROP COLUMN <C>",
        "ADD <key>",
        "ADD <key>",
        "DROP CONSTRAINT <k>",
        "ALTER COLUMN <C> SET DEFAULT <value>",
        "ALTER <C> DROP DEFAULT",
    ],
    "value": ["1", "'2'", "-3", "0.5", "'x'", "NULL", "TRUE"],
    "extra": ["", "", "", "NOT NULL", "NULL", "UNIQUE", "CHECK (<C> > 1)", "REFERENCES <t> (id)"],
    "column": [
        "INT <extra>",
        "INT <extra> <extra>",
        "<type> <extra>",
        "<type> DEFAULT <value> <extra>",
    ],
    "type": [
        "INT",
        "BIGINT",
        "VARCHAR(20)",
        "CHAR(3)",
        "TEXT",
        "DECIMAL(7,2)",
        "BOOLEAN",
        "REAL",
        "DATE",
    ],
    "statement": [
        "CREATE TABLE <t> (id INT PRIMARY KEY, a INT, b <column>, c <column>)",
        "CREATE TABLE IF NOT EXISTS <t> (id INT PRIMARY KEY, a INT, b <column>, <key>, <key>)",
        *["ALTER TABLE <T> <clause>"] * 8,
        *["ALTER TABLE <T> <clause>, <clause>"] * 4,
        "ALTER TABLE <T> RENAME TO <t>",
        "ALTER TABLE <T> RENAME COLUMN <C> TO <c>",
        "CREATE INDEX <n> ON <T> (<cols>)",
        "CREATE UNIQUE INDEX <n> ON <T> (<cols>)",
        "DROP TABLE IF EXISTS <t>",
    ],
}
_MYSQL = {
    "type": [
        "INT8",
        "TINYINT(1)",
        "INT UNSIGNED",
        "ENUM('x','2')",
        "BIT(2)",
        "JSON",
        "TEXT(99)",
        "FLOAT",
    ],
    "extra": ["COMMENT 'it''s'", "AUTO_INCREMENT"],
    "place": ["", "", "FIRST", "AFTER <C>"],
    "key": [
        "KEY (<cols>)",
        "INDEX <n> (<cols>)",
        "KEY (<C>(2))",
        "FOREIGN KEY <n> (<C>) REFERENCES <t> (id)",
    ],
    "clause": [
        "ADD <c> <column> <place>",
        "ADD (<c> <column>, <c> <column>)",
        "MODIFY <C> <column> <place>",
        "CHANGE <C> <c> <column> <place>",
        "RENAME COLUMN <C> TO <c>",
        "DROP INDEX <k>",
        "DROP FOREIGN KEY <k>",
        "DROP PRIMARY KEY",
        "RENAME INDEX <k> TO <n>",
        "RENAME TO <t>",
        "CONVERT TO CHARACTER SET <charset>",
        "DEFAULT CHARSET <charset>",
    ],
    "charset": ["latin1", "utf8mb3", "utf8mb4"],
    "statement": ["RENAME TABLE <T> TO <t>", "CREATE TABLE <t> LIKE <T>", "DROP INDEX <k> ON <T>"],
}
_POSTGRESQL = {
    "type": ["serial", "int[]", "jsonb", "timestamptz(3)", "int GENERATED ALWAYS AS IDENTITY"],
    "clause": [
        "ALTER <C> TYPE <type>",
        "ALTER <C> SET NOT NULL",
        "ALTER <C> DROP NOT NULL",
        "DROP <C> CASCADE",
        "DROP CONSTRAINT <k> CASCADE",
        "ADD COLUMN IF NOT EXISTS <c> <column>",
        "ADD <named> UNIQUE USING INDEX <k>",
        "ALTER <C> DROP IDENTITY IF EXISTS",
    ],
    "statement": [
        "CREATE INDEX ON <T> (<cols>)",
        "CREATE UNIQUE INDEX ON <T> (<C>) WHERE <condition>",
        "CREATE TABLE <t> (LIKE <T> INCLUDING ALL)",
        "CREATE TABLE <t> (e <column>) INHERITS (<T>)",
        "CREATE VIEW <n>_view AS SELECT <C> FROM <T>",
        "DROP TABLE <t> CASCADE",
        "DROP INDEX <k> CASCADE",
        "ALTER INDEX <k> RENAME TO <n>",
        "ALTER TABLE <T> RENAME CONSTRAINT <k> TO <n>",
        "COMMENT ON COLUMN <T>.<C> IS 'it''s'",
    ],
}
_OWN = {"mysql": _MYSQL, "mariadb": _MYSQL, "postgresql": _POSTGRESQL, "sqlite": {}}
_SCHEMA = {"postgresql": "current_schema", "mysql": "database()", "mariadb": "database()"}


def random_history(database, seed, length):
    """Applies that many statements to the database, and yields each after it has run."""
    own, chance = _OWN[database.engine], random.Random(seed)
    grammar = {name: _COMMON.get(name, []) + own.get(name, []) for name in _COMMON | own}

    def expand(pattern, local):
        return re.sub(
            r"<(\w+)>", lambda found: expand(chance.choice(local[found[1]]), local), pattern
        )

    with closing(database.connect()) as connection:
        cursor = connection.cursor()
        tables = {}
        while length:
            table = chance.choice(sorted(tables) or ["shop"])
            columns, keys = tables.get(table, (["a", "b"], []))
            local = grammar | {"T": [table], "C": columns, "k": keys or ["k1"]}
            statement = expand("<statement>", local)
            try:
                cursor.execute(statement)
            except connection.Error:
                continue
            tables, length = _names(database.engine, cursor), length - 1
            yield statement


def _names(engine, cursor):
    """Each table's columns and keys."""
    if engine == "sqlite":
        queries = ["SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c"]
    else:
        own = f"table_schema = {_SCHEMA[engine]}"
        queries = [
            f"SELECT table_name, column_name FROM information_schema.columns WHERE {own}",
            "SELECT table_name, constraint_name FROM information_schema.table_constraints "
            f"WHERE {own} AND constraint_name NOT LIKE '%not_null'",
            "SELECT tablename, indexname FROM pg_indexes WHERE schemaname = 'public'"
            if engine == "postgresql"
            else f"SELECT table_name, index_name FROM information_schema.statistics WHERE {own}",
        ]
    tables = {}
    for number, query in enumerate(queries):
        cursor.execute(query)
        for table, name in sorted(cursor.fetchall()):
            tables.setdefault(table, ([], []))[min(number, 1)].append(name)
    return {table: names for table, names in tables.items() if names[0]}
