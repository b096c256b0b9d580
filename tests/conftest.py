"""Fixtures for every test: real databases, and nothing read from or left in the user's account."""

import gc
import os
import shutil
import tempfile
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.servers import ENGINES, MissingServerError, running
from tests.windows import selection

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

# As the command does. By default, collecting over all the loaded libraries slows every test.
gc.set_threshold(100_000, 50, 100)


def pytest_configure(config):
    config.pluginmanager.register(selection)


@pytest.fixture(scope="session")
def settings_folders(tmp_path_factory):
    return tmp_path_factory.mktemp("config")


@pytest.fixture(autouse=True, scope="session")
def _isolated_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("DBJAVAGENIX_NO_WRAPPER", "1")
        yield


@pytest.fixture(autouse=True)
def _isolated_user(monkeypatch, settings_folders):
    # Not mktemp, which lists every earlier test's folder to find the next number.
    config = tempfile.mkdtemp(dir=settings_folders)
    monkeypatch.setenv("XDG_CONFIG_HOME", config)
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", config)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.delenv("DBJAVAGENIX_URL", raising=False)
    monkeypatch.delenv("DBJAVAGENIX_PASSWORD", raising=False)


@pytest.fixture(scope="session")
def database_server():
    """`database_server(engine)`, started when first asked for and stopped with the session."""
    started = {}
    # Hundreds of databases are made and removed, which is quicker in memory.
    roomy = os.path.isdir("/dev/shm") and shutil.disk_usage("/dev/shm").free > 8 * 2**30
    parent = "/dev/shm" if roomy else "/tmp"
    with ExitStack() as stack:

        def server(engine):
            if engine not in started:
                try:
                    started[engine] = stack.enter_context(running(engine, parent))
                except MissingServerError as missing:
                    pytest.skip(str(missing))
            return started[engine]

        yield server


@pytest.fixture(scope="session")
def make_database(database_server):
    """`make_database(engine, sql)` gives a new TestDatabase with the script loaded."""
    return lambda engine, sql="": database_server(engine).create_database(sql)


@pytest.fixture(params=ENGINES)
def engine_name(request):
    """Runs a test once on each engine."""
    return request.param


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))


def _forbid_skip(report):
    if not report.skipped or hasattr(report, "wasxfail") or selection.has_stated_reason(report):
        return report
    if os.environ.get("DBJAVAGENIX_NO_SKIPS") == "1":
        report.outcome = "failed"
        report.longrepr = f"DBJAVAGENIX_NO_SKIPS=1 allows no skipped test. {report.longrepr[2]}"
    return report


@pytest.fixture
def shop(tmp_path):
    """A fresh demo project, with nothing generated yet."""
    from dbjavagenix_tui.workflow.new_project.starters import open_demo
    from tests.shop import Shop

    return Shop(open_demo(tmp_path))
