"""A CHECK gives the same validation from SQL files as from the server, which rewrites it."""

from contextlib import suppress

import pytest

from tests.codegen.generating import generate, read
from tests.replay.comparing import replay, replay_text
from tests.replay.test_against_servers import client

# With bars between them. Each server takes most of them.
CONDITIONS = r"""
n > 0 | 0 < n | NOT (n <= 0) | NOT n < 1 | n > '0' | n >= -5 | n >= +1 | n <= 1e3 | n > 1 + 1
n BETWEEN 1 AND 9 | n NOT BETWEEN 1 AND 9 | n IN (1) | n IN ('1', '2') | n = 1 OR n = 2 | n != 0
n IS NULL OR n > 0 | {table}.n > 0 | n > 0 AND (n < 5 AND n < 4) | n >= 007 | n IN (TRUE, FALSE)
n > 0 && n < 5 | n < 3000000000 | d > .5 | d <= 100.00 | d > 5. | d BETWEEN -1.5 AND 1.5
d >= CAST(0 AS decimal) | d IN (1, 2.5) | f >= 0 | f > -1 | s IN ("a", "b") | s IN (N'a', 'b')
s IN ('it''s', 'é') | s IN ('a\\b', 'c') | s != '' | NOT s = '' | s = 'a' | length(s) > 1
char_length(s) BETWEEN 1 AND 5 | character_length(s) <= 5 | length(trim(s)) > 0 | s LIKE 'a%'
s = ANY (ARRAY['a', 'b']) | s IN ('a'::varchar, 'b') | s IN ('a' 'b', 'c') | c IN ('Y', 'N')
pg_catalog.length(s) > 1
"""
COLUMNS = "id INT PRIMARY KEY, n INT, d DECIMAL(6,2), f DOUBLE PRECISION, s VARCHAR(9), c CHAR(2)"


def validation(schema):
    generated = generate(schema)
    return {each.table.id: generated.checks(each.table.id) for each in generated.context.entities}


@pytest.mark.parametrize("engine", ["mysql", "mariadb", "postgresql"])
def test_as_written_and_as_dumped(engine, make_database, tmp_path):
    database, taken = make_database(engine), []
    with database.connect() as connection:
        for number, condition in enumerate(CONDITIONS.strip().replace("\n", " | ").split(" | ")):
            table = f"t{number}"
            sql = f"CREATE TABLE {table} ({COLUMNS}, CHECK ({condition.format(table=table)}));"
            with suppress(connection.Error):
                connection.cursor().execute(sql)
                taken.append(sql)
    live = validation(read(database))
    assert len(taken) > 35
    assert live["t0"]["n"] == "@Min(1)"
    assert validation(replay_text(engine, tmp_path, "\n".join(taken))) == live
    (tmp_path / "dump.sql").write_bytes(client(database, True))
    assert validation(replay(engine, tmp_path / "dump.sql")) == live
