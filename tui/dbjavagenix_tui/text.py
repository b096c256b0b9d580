"""Reading users' files, and making outside text safe to show in a terminal."""

import difflib
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from dbjavagenix_tui import charsets
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.windows import plain_path

MAX_SETTINGS_BYTES = 5 * 1024 * 1024

_MAX_LEVELS = 100
_TOML_KEY = r"""(?:[\w-]++|"(?>[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_TOML_KEY = rf"(?m)(?:^|[\[{{,])(?:[ \t]*+{_TOML_KEY}[ \t]*+\.){{{_MAX_LEVELS}}}"
# Control characters other than tab and newline, and the marks that reorder text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# A line of equals signs is left out: comments use it as a rule.
_MARKER = re.compile(r"^(?:<{7}|>{7}|\|{7})(?:[<>|]{0,2} |$)", re.MULTILINE)


def read_settings(root: Path, path: str, suffix: str = "") -> str:
    """A build, configuration or recipe file, named in errors by its path in the project.

    It is decoded as its format says. `suffix` names the format, if the path does not.
    """
    try:
        with (root / path).open("rb") as file:
            data = file.read(MAX_SETTINGS_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}", f"{error.strerror}.") from error
    if len(data) > MAX_SETTINGS_BYTES:
        raise UserError(f"Cannot read {path}", "it is larger than 5 MB.", "Make it smaller.")
    return charsets.decode(data, path, charsets.Charsets().of(suffix or path, data))


def parse_toml(text: str, path: str) -> dict[str, Any]:
    """Raises tomllib's own error for a mistake in the syntax."""
    import tomllib

    too_deep = UserError(
        f"Cannot read {path}", f"it is nested over {_MAX_LEVELS} levels deep.", "Correct the TOML."
    )
    # tomllib's time and memory grow with the square of a key's parts.
    if re.search(_LONG_TOML_KEY, text):
        raise too_deep
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError:
        raise
    except ValueError as error:
        raise UserError(f"Cannot read {path}", "a number in it is too long.") from error
    level: list[Any] = [data]
    for _ in range(_MAX_LEVELS):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for values in inner for each in values if isinstance(each, dict | list)]
    if level:
        raise too_deep
    return data


def full_path(path: Path) -> Path:
    """A relative path starts at the working folder, which may have been deleted."""
    try:
        return Path(plain_path(str(path))).absolute()
    except FileNotFoundError:
        raise UserError(
            "No such folder", "the working folder has been deleted.", "Change to one that exists."
        ) from None


def has_markers(text: str) -> bool:
    """Whether git, or a merge in the editor, has left a conflict in it."""
    return _MARKER.search(text) is not None


def is_marker(line: str) -> bool:
    """git makes its markers longer where both branches have renamed the file."""
    return has_markers(line) or (len(line) >= 7 and not line.strip("="))


def printable(text: str) -> str:
    """The text with nothing left in it that a terminal would act on."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 file`, `2 files`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def first_few(names: Sequence[str], most: int = 5) -> str:
    """`a, b and 3 more`."""
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")


def likely_fix(typed: str, known: Iterable[str]) -> str:
    """Names the nearest of the known words, or else the first few of them."""
    words = {word.casefold(): word for word in known}
    if close := difflib.get_close_matches(typed.casefold(), words, n=1):
        return f"Did you mean {words[close[0]]}?"
    shown = list(words.values())[:25]
    return f"Choose from {', '.join(shown)}{', ...' if len(words) > len(shown) else '.'}"
