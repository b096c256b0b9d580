"""A pytest plugin that leaves out what `left_out.py` names, and says why."""

import os
from pathlib import Path

from tests.servers import ENGINES
from tests.windows.left_out import IN_WINE, ON_WINDOWS

TESTS = Path(__file__).parents[1]


def _reasons():
    if os.name != "nt":
        return {}
    import ctypes

    return ON_WINDOWS | (IN_WINE if hasattr(ctypes.windll.ntdll, "wine_get_version") else {})


REASONS = _reasons()
_NAMES = {name for names in REASONS.values() for name in names}


def pytest_ignore_collect(collection_path):
    if os.name != "nt":
        return collection_path == TESTS / "windows" or None
    return any(collection_path == TESTS / name for name in _NAMES) or None


def pytest_collection_modifyitems(config, items):
    if left_out := {item for item in items if REASONS and _is_left_out(item)}:
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]


def _is_left_out(item):
    file = item.path.relative_to(TESTS).as_posix()
    engine = item.callspec.params.get("engine_name") if hasattr(item, "callspec") else None
    is_named = {f"{file}::{item.name}", f"{file}::{item.originalname}"} & _NAMES
    return bool(is_named) or engine in set(ENGINES) - {"sqlite"}


def pytest_terminal_summary(terminalreporter):
    if REASONS:
        terminalreporter.section("left out, as tests/windows/left_out.py lists")
        for reason in REASONS:
            terminalreporter.line(reason)
