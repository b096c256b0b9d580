"""Reading users' files, and making outside text safe to show in a terminal."""

import difflib
import re
from collections.abc import Iterable
from pathlib import Path

from dbjavagenix_tui.errors import UserError

MAX_SETTINGS_BYTES = 5 * 1024 * 1024

# Control characters other than tab and newline, and the marks that reorder text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# A line of equals signs is left out: comments use it as a rule.
_MARKER = re.compile(r"^(?:<{7}|>{7}|\|{7})(?: |$)", re.MULTILINE)


def decode(data: bytes, name: str) -> str:
    """UTF-8, with or without a BOM. Line ends stay as they are."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(
            f"Cannot read {name}", f"line {line} is not UTF-8 text.", "Save the file as UTF-8."
        ) from error


def read_settings(root: Path, path: str) -> str:
    """A build, configuration or recipe file, named in errors by its path in the project."""
    try:
        with (root / path).open("rb") as file:
            data = file.read(MAX_SETTINGS_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}", f"{error.strerror}.") from error
    if len(data) > MAX_SETTINGS_BYTES:
        raise UserError(f"Cannot read {path}", "it is larger than 5 MB.", "Make it smaller.")
    return decode(data, path)


def has_markers(text: str) -> bool:
    """Whether git, or a merge in the editor, has left a conflict in it."""
    return _MARKER.search(text) is not None


def printable(text: str) -> str:
    """The text with nothing left in it that a terminal would act on."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 file`, `2 files`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def likely_fix(typed: str, known: Iterable[str]) -> str:
    """Names the nearest of the known words, or else the first few of them."""
    words = {word.casefold(): word for word in known}
    if close := difflib.get_close_matches(typed.casefold(), words, n=1):
        return f"Did you mean {words[close[0]]}?"
    shown = list(words.values())[:25]
    return f"Choose from {', '.join(shown)}{', ...' if len(words) > len(shown) else '.'}"
