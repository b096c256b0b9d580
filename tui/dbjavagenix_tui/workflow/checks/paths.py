"""Paths that Windows cannot have. They are checked on every system, since projects are shared."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from dbjavagenix_tui import windows
from dbjavagenix_tui.findings import Finding, Severity
from dbjavagenix_tui.text import counted

_BAD_NAME = re.compile(
    rf'(?:{windows.DEVICE.pattern}) *(?:\..*)?|.*[<>"|?*].*|.*[^.][. ]', re.IGNORECASE | re.DOTALL
)


def check_names(root: Path, paths: Sequence[str]) -> Iterator[Finding]:
    """A name that the project has already, as it can on another system, is only warned of."""
    by_name: dict[str, list[str]] = {}
    for place in _bad_places(paths):
        by_name.setdefault(place.rpartition("/")[2], []).append(place)
    for name, places in by_name.items():
        is_there = not windows.IS_WINDOWS and any((root / each).exists() for each in places)
        yield Finding(
            Severity.WARNING if is_there else Severity.ERROR,
            f"Windows cannot create or check out {places[0]}: "
            f"it allows no file or folder named {name}.",
            "Choose another name for that package, class or file.",
        )


def _bad_places(paths: Sequence[str]) -> list[str]:
    places = {*paths}
    for folder in {path.rpartition("/")[0] for path in paths}:
        while folder:
            places.add(folder)
            folder = folder.rpartition("/")[0]
    return sorted(each for each in places if _BAD_NAME.fullmatch(each.rpartition("/")[2]))


def check_lengths(root: Path, paths: Sequence[str]) -> Iterator[Finding]:
    around = len(f"{root}/")
    if long := [path for path in paths if around + len(path) >= windows.MAX_PATH]:
        longest = max(long, key=len)
        yield Finding(
            Severity.WARNING,
            f"Paths are too long for Windows in {counted(len(long), 'file')}: {longest} "
            f"takes {around + len(longest)} characters, and the limit is {windows.MAX_PATH - 1}.",
            "On Windows, use a shorter folder or package, or switch on long paths "
            "(LongPathsEnabled, and core.longpaths in git).",
        )
