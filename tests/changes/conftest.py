import pytest

from tests.changes.project import Project
from tests.changes.samples import BOOK


@pytest.fixture
def empty(tmp_path):
    (tmp_path / "project").mkdir()
    return Project(tmp_path / "project")


@pytest.fixture
def project(empty):
    """With the table `book` written."""
    empty.generate(book=BOOK)
    return empty
