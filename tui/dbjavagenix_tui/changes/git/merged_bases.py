"""The bases while git has stopped in a merge, when their files may hold conflict markers."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from dbjavagenix_tui.changes.git.branches import Branches, joined_base
from dbjavagenix_tui.changes.model import Overlay, Replacement
from dbjavagenix_tui.changes.storage.bases import (
    ATTRIBUTES,
    BASES,
    bases_path,
    bases_text,
    parse_bases,
)
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.line_ends import plain


def merged_bases(
    disk: Disk, branches: Branches, tables: Mapping[str, str]
) -> tuple[dict[str, str], Overlay]:
    """The bases of the files in `tables`, and the overlay that leaves just those in the store.

    `tables` gives each path's table. A base that cannot be read on disk comes from the branches.
    """
    files = (each for each in Path(disk.root, BASES).rglob("*") if not each.is_dir())
    paths = (each.relative_to(disk.root).as_posix() for each in files)
    stored = {path: disk.read(path) for path in paths if path != ATTRIBUTES}
    texts = {path: plain((data or b"").decode(errors="replace")) for path, data in stored.items()}
    on_disk = {
        path: base for text in texts.values() for path, base in (parse_bases(text) or {}).items()
    }
    by_table: dict[str, dict[str, str]] = defaultdict(dict)
    for path, table in tables.items():
        base = on_disk[path] if path in on_disk else joined_base(branches, path)
        if base is not None:
            by_table[table][path] = base
    wanted = {bases_path(table): bases_text(own) for table, own in by_table.items()}
    overlay = {
        path: Replacement(stored.get(path), wanted.get(path))
        for path in sorted({*stored, *wanted})
        if wanted.get(path) != texts.get(path)
    }
    return {path: base for own in by_table.values() for path, base in own.items()}, overlay
