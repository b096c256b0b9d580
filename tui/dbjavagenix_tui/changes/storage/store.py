"""What a project keeps in git about its generated files: the manifest and the bases."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path
from sys import intern
from typing import TypeVar

import msgspec
from msgspec import Struct

from dbjavagenix_tui.changes.model import FileRecord, Manifest, TableRecord
from dbjavagenix_tui.changes.storage.disk import STORE, Disk, check_path
from dbjavagenix_tui.changes.storage.disk import base_path as base_path
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import has_markers

FORMAT = 1
MANIFEST = f"{STORE}/manifest.json"
ATTRIBUTES = f"{STORE}/base/.gitattributes"
ATTRIBUTES_TEXT = "* linguist-generated=true\n"

_MAX_MEGABYTES = 200
_RESTORE = "Restore it from git, or delete it and generate again."
_T = TypeVar("_T")
# A run reads it to open the project, to plan and to write. The text is too large to be the key.
_last_read: dict[bytes, Manifest] = {}


class _Header(Struct):
    format: int


class _File(Struct, omit_defaults=True):
    layer: str
    template: str
    usual_path: str = ""
    imports: tuple[str, ...] = ()


class _Table(Struct, omit_defaults=True):
    """Files stand under their table, so that a new table is one insertion for git to merge."""

    read: TableRecord | None = None
    files: dict[str, _File] = {}


class _Stored(_Header):
    generator: str
    tables: dict[str, _Table]
    seen: list[str] = []


def refuse_markers(path: str, text: str) -> None:
    if has_markers(text):
        raise UserError(
            f"Cannot read {path}",
            "it holds git conflict markers.",
            "Run `dbjavagenix-tui resolve` while git waits in that merge. If the markers were "
            f"committed, restore {STORE} and the generated files from an earlier commit.",
        )


def read_manifest(root: Path) -> Manifest:
    return manifest_of(Disk(root))


def manifest_of(disk: Disk) -> Manifest:
    if disk.size(MANIFEST) > _MAX_MEGABYTES * 1024 * 1024:
        raise UserError(
            f"Cannot read {MANIFEST}", f"it is larger than {_MAX_MEGABYTES} MB.", _RESTORE
        )
    text = disk.text(MANIFEST)
    if text is None:
        return Manifest()
    digest = hashlib.sha256(text.encode()).digest()
    manifest = _last_read.get(digest) or _parse(text)
    _last_read.clear()
    _last_read[digest] = manifest
    return manifest


def _parse(text: str) -> Manifest:
    found = _decode(text, _Header).format
    if found > FORMAT:
        raise UserError(
            f"Cannot read {MANIFEST}",
            f"it has format {found}, from a newer dbjavagenix-tui; this one reads format {FORMAT}.",
            "Upgrade dbjavagenix-tui.",
        )
    stored = _decode(text, _Stored)
    files = {
        path: FileRecord(
            name, intern(file.layer), intern(file.template), file.usual_path, file.imports
        )
        for name, table in stored.tables.items()
        for path, file in table.files.items()
    }
    for path in files:
        check_path(path)
    tables = {name: table.read for name, table in stored.tables.items() if table.read}
    return Manifest(stored.generator, tables, files, tuple(sorted(set(stored.seen))))


def _decode(text: str, kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        refuse_markers(MANIFEST, text)
        raise UserError(f"Cannot read {MANIFEST}", f"{error}.", _RESTORE) from error
    except RecursionError:
        raise UserError(f"Cannot read {MANIFEST}", "it is nested too deeply.", _RESTORE) from None


def manifest_text(manifest: Manifest) -> str:
    return msgspec.json.format(_encoded(manifest), indent=2).decode() + "\n"


def _encoded(manifest: Manifest) -> bytes:
    names = {*manifest.tables, *(record.table for record in manifest.files.values())}
    tables = {name: _Table(manifest.tables.get(name)) for name in sorted(names)}
    for path in sorted(manifest.files):
        record = manifest.files[path]
        tables[record.table].files[path] = _File(
            record.layer, record.template, record.usual_path, record.imports
        )
    return msgspec.json.encode(_Stored(FORMAT, manifest.generator, tables, [*manifest.seen]))


def base_text(disk: Disk, manifest: Manifest, path: str) -> str | None:
    """The text that was last generated for a file. None if the manifest or the store lacks it."""
    return disk.text(base_path(path)) if path in manifest.files else None


def written_words(disk: Disk, paths: Iterable[str]) -> set[str]:
    """Every word of these files as they were last generated."""
    return {word for path in paths for word in re.findall(r"\w+", disk.text(base_path(path)) or "")}
