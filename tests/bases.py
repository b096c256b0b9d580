"""Reads and changes the stored bases of a project's files."""

from dbjavagenix_tui.changes.storage.bases import (
    BASES,
    bases_path,
    bases_text,
    parse_bases,
    table_bases,
)
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.store import base_text, read_manifest


def base_of(root, path):
    return base_text(Disk(root), read_manifest(root), path)


def put_base(root, path, text):
    table = read_manifest(root).files[path].table
    bases = {**table_bases(Disk(root), table), path: text}
    (root / bases_path(table)).write_bytes(bases_text(bases).encode())


def stored_bases(root):
    """Every base that is on disk, whatever the manifest says, with the file that holds it."""
    files = (each for each in (root / BASES).rglob("*") if each.name != ".gitattributes")
    return sorted(
        (path, file.relative_to(root).as_posix())
        for file in files
        for path in parse_bases(file.read_text("utf-8"))
    )


def recorded_bases(root):
    """What `stored_bases` gives if the store agrees with the manifest."""
    files = read_manifest(root).files
    return sorted((path, bases_path(record.table)) for path, record in files.items())
