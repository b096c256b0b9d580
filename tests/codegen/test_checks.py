"""A CHECK gives the same annotations whether it is read as written or as a server prints it."""

import pytest

from tests.codegen.generating import generate

CASES = {
    "a": ("INT", "a BETWEEN 1 AND 9", "@Min(1) @Max(9)"),
    "b": ("SMALLINT", "b > -5 AND 10 > b", "@Min(-4) @Max(9)"),
    "c": ("BIGINT", "c IS NULL OR c <= 3000000000", '@DecimalMax("3000000000")'),
    "d": ("DECIMAL(5, 2)", "d > 0.5", '@DecimalMin(value = "0.5", inclusive = false)'),
    "e": ("INT", "e IN (1, 2, 5)", '@OneOfNumbers({"1", "2", "5"})'),
    "f": ("VARCHAR(9)", "f <> ''", "@Size(min = 1, max = 9)"),
    "g": ("VARCHAR(9)", "{length}(g) BETWEEN 2 AND 4", "@Size(min = 2, max = 4)"),
    "h": ("VARCHAR(9)", "h = 'x' OR h = 'y.z'", 'x|y\\\\.z", message = "must be one of x, y.z")'),
    "i": ("VARCHAR(9)", "i IN ('it''s', '€ ${{x}}')", "one of it's, € \\\\$\\\\{x\\\\}\")"),
}
LEFT_ALONE = {
    "p": ("INT", "p NOT BETWEEN 1 AND 9"),
    "q": ("INT", "q NOT IN (1, 2)"),
    "r": ("INT", "r < 0 OR r > 9"),
    "s": ("INT", "s + 1 > 5"),
    "t": ("INT", "NOT (t > 5 AND t < 9)"),
    "u": ("INT", "u > a"),
    "v": ("INT", "abs(v) < 5"),
    "w": ("INT", "w > 1 OR w IS NULL AND w < 0"),
}


@pytest.fixture(scope="module", params=["sqlite", "postgresql", "mysql", "mariadb"])
def annotations(request, schema_of):
    length = "length" if request.param == "sqlite" else "char_length"
    cases = CASES | LEFT_ALONE
    columns = (f"{name} {case[0]}" for name, case in cases.items())
    checks = (f"CONSTRAINT on_{n} CHECK ({c[1].format(length=length)})" for n, c in cases.items())
    sql = f"CREATE TABLE item (id INT PRIMARY KEY, {', '.join((*columns, *checks))})"
    return generate(schema_of(sql, request.param)).checks("item")


def test_a_range_a_length_or_a_list_becomes_validation(annotations):
    for name, (_, _, wanted) in CASES.items():
        assert annotations[name].endswith(wanted), name
    assert annotations["b"] == CASES["b"][2]


def test_any_other_check_is_left_to_the_database(annotations):
    named = {name: f'@FailedFields.Named("on_{name}")' for name in LEFT_ALONE} | {"u": ""}
    assert {name: annotations[name] for name in LEFT_ALONE} == named
