import pytest

from tests.codegen.generating import read

TABLE = """
CREATE TABLE item (
    id INT PRIMARY KEY,
    kind VARCHAR(9), -- check (this)
    amount INT,
    CONSTRAINT kinds CHECK (kind IN ('a)', 'it''s', '€')),
    CONSTRAINT few CHECK (amount <= 9))
"""


@pytest.mark.parametrize(
    ("engine", "few", "kinds"),
    [
        ("sqlite", "amount <= 9", "kind IN ('a)', 'it''s', '€')"),
        ("mariadb", "`amount` <= 9", "`kind` in ('a)','it\\'s','€')"),
        ("mysql", "(`amount` <= 9)", "(`kind` in (_utf8mb4'a)',_utf8mb4'it\\'s',_utf8mb4'€'))"),
        (
            "postgresql",
            "(amount <= 9)",
            "((kind)::text = ANY ((ARRAY['a)'::character varying, 'it''s'::character varying, "
            "'€'::character varying])::text[]))",
        ),
    ],
)
def test_checks_are_read_with_their_names(make_database, engine, few, kinds):
    [table] = read(make_database(engine, TABLE)).tables

    assert [(each.name, each.condition) for each in table.checks] == [
        ("few", few),
        ("kinds", kinds),
    ]
