"""What Windows spells in its own way: paths, the names of files, and command lines."""

import os
import re
import shlex
from pathlib import Path

IS_WINDOWS = os.name == "nt"
MAX_PATH = 260
"""A path must be shorter than this, unless long paths are switched on."""
DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
"""Windows has devices of these names, in every folder and with any ending."""

_VERBATIM = re.compile(r"[\\/]{2}[?.][\\/](?:(?=[A-Z]:)|(?P<share>UNC[\\/]))", re.IGNORECASE)
_SLASHED_DRIVE = re.compile(r"\A[\\/]+(?=[A-Za-z]:[\\/])")
_PLAIN_WORD = re.compile(r"[\w.:/\\=+-]+")


def without_prefix(text: str) -> str:
    r"""A path, or a URL with one in it, without `\\?\`. After that, a slash is no separator."""
    if not IS_WINDOWS:
        return text
    return _VERBATIM.sub(lambda found: r"\\" if found["share"] else "", text, count=1)


def plain_path(text: str) -> str:
    r"""`C:/a` for `/C:/a`, as Java and URLs write it, and `C:\a` for `\\?\C:\a`."""
    return _SLASHED_DRIVE.sub("", without_prefix(text)) if IS_WINDOWS else text


def real_path(path: Path) -> Path:
    """Resolved, and in the one spelling that can be compared and joined with slashes."""
    return Path(without_prefix(str(path.resolve())))


def is_full_path(text: str) -> bool:
    """Whether it starts with a drive or a share."""
    return IS_WINDOWS and re.match(r"[A-Za-z]:[\\/]|\\\\", text) is not None


def shell_word(word: str) -> str:
    """One argument of a command for the user to type. On Windows, in cmd or in PowerShell."""
    if not IS_WINDOWS:
        return shlex.quote(word)
    # PowerShell cuts -Da.b in two.
    is_plain = _PLAIN_WORD.fullmatch(word) and not re.match(r"-.*\.", word)
    return word if is_plain else '"' + word.replace('"', '""') + '"'


def in_turn(*commands: list[str]) -> str:
    """One line that runs each command if the one before it has succeeded."""
    if IS_WINDOWS and len(commands) > 1:
        # PowerShell 5 has no &&, and cmd has nothing else.
        return 'cmd /c "' + " && ".join(" ".join(words) for words in commands) + '"'
    return " && ".join(" ".join(map(shell_word, words)) for words in commands)


def split_command(line: str) -> list[str]:
    """Raises ValueError for an open quote. On Windows, a backslash stands for itself."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if IS_WINDOWS:
        words.escape = ""
    return list(words)
