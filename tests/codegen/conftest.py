from functools import cache

import pytest

from tests.codegen.generating import read
from tests.databases import case_sql


@pytest.fixture(scope="session")
def schema_of(make_database):
    """`schema_of(sql, engine)` is what a real database makes of the script."""
    return cache(lambda sql, engine="sqlite": read(make_database(engine, sql)))


@pytest.fixture(scope="session")
def mysql(schema_of):
    return schema_of(case_sql("mariadb"), "mariadb")


@pytest.fixture(scope="session")
def postgresql(schema_of):
    return schema_of(case_sql("postgresql"), "postgresql")


@pytest.fixture(scope="session")
def sqlite(schema_of):
    return schema_of(case_sql("sqlite"))
