"""A pytest plugin that leaves out on Windows what `left_out.py` names, and says why."""

import ctypes
import os
from collections import Counter
from pathlib import Path

import pytest

from tests.windows import left_out

TESTS = Path(__file__).parents[1]
IS_WINDOWS = os.name == "nt"
IS_WINE = IS_WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")

_TABLES = [left_out.ON_WINDOWS] * IS_WINDOWS + [left_out.IN_WINE] * IS_WINE
_REASONS = {name: why for table in _TABLES for why, names in table.items() for name in names}
_LACKING = {left_out.NO_SERVER, left_out.NO_PERMISSIONS} if IS_WINDOWS else set()
_LACKING |= {left_out.NO_GIT, left_out.NO_MCP, left_out.NO_LINKS} if IS_WINE else set()


def skip_if(reason):
    """Skips the test on a system of which that reason is true."""
    if reason in _LACKING:
        pytest.skip(reason)


def has_stated_reason(skipped):
    return _reason(skipped) in {*_LACKING, *_REASONS.values()}


def _reason(skipped):
    return skipped.longrepr[2].removeprefix("Skipped: ")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    with pytest.MonkeyPatch.context() as patch:
        if IS_WINE:  # There it reports success and does nothing.
            patch.setattr(os, "symlink", lambda *_, **__: skip_if(left_out.NO_LINKS))
        return (yield)


def pytest_ignore_collect(collection_path):
    names = _REASONS if IS_WINDOWS else ["windows"]
    return any(collection_path == TESTS / name for name in names) or None


def pytest_collection_modifyitems(items):
    for item in items if _REASONS else ():
        file = item.path.relative_to(TESTS).as_posix()
        for name in (item.name, item.originalname):
            if why := _REASONS.get(f"{file}::{name}"):
                item.add_marker(pytest.mark.skipif(True, reason=why), append=False)


def pytest_terminal_summary(terminalreporter):
    if not IS_WINDOWS:
        return
    terminalreporter.section("left out")
    for why, count in Counter(map(_reason, terminalreporter.stats.get("skipped", ()))).items():
        terminalreporter.line(f"{count} skipped: {why}")
    for name, why in _REASONS.items():
        if "::" not in name:
            terminalreporter.line(f"{name}: {why}")
