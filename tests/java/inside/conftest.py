"""Runs the tests of a host together on one application."""

from contextlib import ExitStack

import pytest

from tests.java.inside import setups, upgrades
from tests.java.inside.hosted import HostedApp
from tests.java.inside.hosts import HOSTS

_SETUPS = {
    setup.__name__: setup
    for setup in (
        *(setups.plugins, setups.hibernate, setups.plain, setups.audited, setups.unaudited),
        *(setups.related, setups.datasources, upgrades.stored, upgrades.released),
    )
}


@pytest.fixture(scope="package")
def _hosted(make_database, tmp_path_factory):
    """Only one application runs at a time, and one that did not start is not tried again."""
    current = {}
    with ExitStack() as stack:

        def hosted(host):
            if host not in current:
                stack.close()
                current.clear()
                current[host] = pytest.fail.Exception("See this host's first test.", pytrace=False)
                root = tmp_path_factory.mktemp(host.id) / "shop"
                app = stack.enter_context(HostedApp(host, root, make_database))
                try:
                    _SETUPS[host.kind](app)
                    app.start()
                    current[host] = app
                except pytest.skip.Exception as missing:
                    current[host] = missing
            if isinstance(current[host], BaseException):
                raise current[host]
            return current[host]

        yield hosted


@pytest.fixture
def app(host, _hosted):
    running = _hosted(host)
    running.http.trouble()
    yield running
    print(*running.http.trouble()[-3:], sep="\n")


def pytest_collection_modifyitems(items):
    """Sorts the tests that have a host among themselves, and moves no other."""
    places = [place for place, item in enumerate(items) if _host_of(item) in HOSTS]
    ours = sorted((items[place] for place in places), key=lambda item: HOSTS.index(_host_of(item)))
    for place, item in zip(places, ours, strict=True):
        items[place] = item


def _host_of(item):
    return item.callspec.params.get("host") if hasattr(item, "callspec") else None
