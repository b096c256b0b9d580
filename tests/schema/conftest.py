import pytest

from tests.schema.reading import open_database


@pytest.fixture(scope="session")
def read(make_database):
    """`read(engine, sql)` loads a script and gives its tables by id."""

    def tables(engine, sql):
        schema = open_database(make_database(engine, sql).url).read_schema()
        return {table.id: table for table in schema.tables}

    return tables


@pytest.fixture(params=["postgresql", "mariadb", "mysql"])
def server_engine(request):
    return request.param
