"""Runs the tests of a cell together on one application, and records how each cell did."""

from collections import Counter, defaultdict
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.java import results
from tests.java.app import running_app
from tests.java.inside.hosts import HOSTS
from tests.java.maven import UnresolvedError

_NOT_BUILT = "not built"

_test_counts = Counter()
_outcomes = defaultdict(dict)


@pytest.fixture(scope="session")
def _app_for(make_database, tmp_path_factory):
    """Only one application runs at a time, and one that did not start is not tried again."""
    current = {}
    with ExitStack() as stack:

        def app_for(cell):
            if cell not in current:
                stack.close()
                current.clear()
                current[cell] = pytest.fail.Exception("See this cell's first test.", pytrace=False)
                root = tmp_path_factory.mktemp(cell.id) / "shop"
                try:
                    current[cell] = stack.enter_context(running_app(cell, root, make_database))
                except UnresolvedError as error:
                    current[cell] = pytest.skip.Exception(f"{_NOT_BUILT}: {error}")
                except pytest.skip.Exception as missing:
                    current[cell] = missing
                except AssertionError as error:
                    raise pytest.fail.Exception(str(error), pytrace=False) from None
            if isinstance(current[cell], BaseException):
                raise current[cell]
            return current[cell]

        yield app_for


@pytest.fixture
def app(cell, _app_for):
    running = _app_for(cell)
    running.http.trouble()
    yield running
    print(*running.http.trouble()[-3:], sep="\n")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    _test_counts.update(filter(None, map(_recorded_as, items)))
    cells = dict.fromkeys(filter(None, map(_cell_of, items)))
    order = {cell: position for position, cell in enumerate(cells, 1)}
    items.sort(key=lambda item: order.get(_cell_of(item), 0))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    cell = _recorded_as(item)
    if cell and _records(item.config):
        seen = _outcomes[cell]
        if report.failed:
            seen[item.nodeid] = "failed"
        elif report.skipped:
            seen[item.nodeid] = _NOT_BUILT if _NOT_BUILT in str(call.excinfo.value) else "not run"
        elif report.when == "call":
            seen[item.nodeid] = "passed"
        if report.when == "teardown" and len(seen) == _test_counts[cell]:
            ranking = ("failed", _NOT_BUILT, "not run", "passed")
            results.record(cell, min(seen.values(), key=ranking.index))
    return report


def _cell_of(item):
    return item.callspec.params.get("cell") if hasattr(item, "callspec") else None


def _recorded_as(item):
    host = item.callspec.params.get("host") if hasattr(item, "callspec") else None
    return host if host in HOSTS else _cell_of(item)


def _records(config):
    """In a run of the matrix that collected whole folders, and so knows all tests of a cell."""
    marks = config.option.markexpr
    asked = "matrix" in marks and "not matrix" not in marks
    return asked and all(Path(argument).is_dir() for argument in config.args)
