"""A `configtree:` folder, in which each file's path is a key and its content the value."""

import os
import re
from contextlib import suppress
from pathlib import Path

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.spring.settings import Document

_MAX_ENTRIES = 5000
_MAX_VALUE_BYTES = 10_000


def read_tree(root: Path, folder: str) -> Document:
    entries, seen = {}, 0
    for current, folders, names in os.walk(root / folder, followlinks=True):
        seen += len(folders) + len(names)
        if seen > _MAX_ENTRIES:
            cause = f"as a configtree it has more than {_MAX_ENTRIES:,} files and folders."
            raise UserError(f"Cannot read {folder}", cause, "Name the folder of the settings.")
        # Kubernetes keeps the real files in folders such as ..data, and links to them.
        folders[:] = (name for name in folders if not name.startswith(".."))
        for path in (Path(current, name) for name in names if not name.startswith("..")):
            # A key store or another user's secret may lie there too, and is no setting of ours.
            with suppress(OSError, UnicodeDecodeError):
                if path.is_file() and path.stat().st_size <= _MAX_VALUE_BYTES:
                    key = ".".join(path.relative_to(root / folder).parts)
                    entries[key] = _trimmed(path.read_bytes().decode())
    return Document(folder, entries, secret=True)


def _trimmed(value: str) -> str:
    """Spring takes the line end off a value of one line."""
    return re.sub(r"\r?\n\Z", "", value) if value.count("\n") == 1 else value
