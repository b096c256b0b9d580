import pytest

from tests.mcp.agent import RBAC_SQL, make_project


@pytest.fixture
def database(make_database):
    return make_database("sqlite", RBAC_SQL)


@pytest.fixture
def project(tmp_path, database):
    return make_project(tmp_path / "shop", database)
