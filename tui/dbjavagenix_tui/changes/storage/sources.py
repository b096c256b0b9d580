"""The files of a project that a person may have written."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dbjavagenix_tui.errors import UserError

BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts")
_BUILD_FOLDERS = ("target", "build")
# The mapper of a table with 1,600 columns, which is PostgreSQL's most, has about 1,500,000.
_LARGEST_SOURCE = 2_000_000


def is_too_large(*texts: str | None) -> bool:
    return any(len(text or "") > _LARGEST_SOURCE for text in texts)


def refuse_too_large(path: str, *texts: str | None) -> None:
    if is_too_large(*texts):
        raise UserError(
            f"Cannot merge {path}",
            f"it has more than {_LARGEST_SOURCE:,} characters.",
            "Move your own code to another file, or leave columns out with `omit` in the recipe.",
        )


def source_paths(root: Path, suffixes: tuple[str, ...] = ("",)) -> Iterator[str]:
    """Hidden folders and what the build makes are left out."""
    for folder, inner, names in os.walk(root):
        built = _BUILD_FOLDERS if any(each in names for each in BUILD_FILES) else ()
        skipped = (*built, "node_modules")
        inner[:] = sorted(n for n in inner if not n.startswith(".") and n not in skipped)
        prefix = f"{Path(folder).relative_to(root).as_posix()}/".removeprefix("./")
        yield from (prefix + name for name in sorted(names) if name.endswith(suffixes))


def source_bytes(root: Path, path: str) -> bytes | None:
    """None for a link, or a file that is too large or cannot be read."""
    file = root / path
    with suppress(OSError):
        if file.is_file() and not file.is_symlink() and file.stat().st_size <= _LARGEST_SOURCE:
            return file.read_bytes()
    return None


def stem(path: str) -> str:
    """As PurePosixPath gives it, which takes ten times as long."""
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] or name
