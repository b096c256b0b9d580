"""A repeated filter matches any of its values."""

import pytest

from tests.java.contract.probe import expect_problem
from tests.java.inside.hosts import on_hosts
from tests.java.inside.items import MATCHES, codes

pytestmark = on_hosts("plain", "plugins", "hibernate")


@pytest.mark.parametrize("case", MATCHES)
def test_a_filter_matches(app, case):
    query, wanted = MATCHES[case]
    assert codes(app.http, **query) == wanted


@pytest.mark.parametrize(
    "query",
    [
        {"amountFrom": [1, 3]},
        {"bornTo": ["2024-01-01", "2024-01-03"]},
        {"amount": [1, "x"]},
        {"state": ["PAID", "nonesuch"]},
    ],
    ids=lambda query: next(iter(query)),
)
def test_a_repeated_bound_or_one_bad_value_gets_400(app, query):
    expect_problem(app.http.call("GET", "/api/items", query=query), 400)
