"""The manifest, which lists the generated files, and finding a listed file's base."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from sys import intern
from typing import TypeVar

import msgspec
from msgspec import Struct

from dbjavagenix_tui.changes.model import FileRecord, Manifest, TableRecord
from dbjavagenix_tui.changes.storage.bases import refuse_markers, table_bases
from dbjavagenix_tui.changes.storage.disk import STORE, Disk, changed_meanwhile, check_path
from dbjavagenix_tui.errors import UserError

FORMAT = 2
MANIFEST = f"{STORE}/manifest.json"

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


class _Table(Struct):
    """Files stand under their table, so that a new table is one insertion for git to merge."""

    read: TableRecord | None = None
    files: dict[str, _File] = {}


class _Stored(_Header):
    generator: str
    tables: dict[str, _Table]
    seen: list[str] = []


def read_manifest(root: Path) -> Manifest:
    return manifest_of(Disk(root))


def manifest_of(disk: Disk) -> Manifest:
    text = _text(disk)
    if text is None:
        return Manifest()
    digest = hashlib.sha256(text.encode()).digest()
    if (manifest := _last_read.get(digest)) is None:
        # Opening a project brings its format up to date, so this one has been put there since.
        if _format_of(text) < FORMAT:
            raise changed_meanwhile(MANIFEST)
        manifest = parse_manifest(text)
    _last_read.clear()
    _last_read[digest] = manifest
    return manifest


def manifest_format(disk: Disk) -> int | None:
    """None if there is no manifest. A newer format is refused."""
    text = _text(disk)
    return None if text is None else _format_of(text)


def _text(disk: Disk) -> str | None:
    if disk.size(MANIFEST) > _MAX_MEGABYTES * 1024 * 1024:
        raise UserError(
            f"Cannot read {MANIFEST}", f"it is larger than {_MAX_MEGABYTES} MB.", _RESTORE
        )
    return disk.text(MANIFEST)


def _format_of(text: str) -> int:
    found = _decode(text, _Header).format
    if found > FORMAT:
        raise UserError(
            f"Cannot read {MANIFEST}",
            f"it has format {found}, from a newer dbjavagenix-tui; this one reads format {FORMAT}.",
            "Upgrade dbjavagenix-tui.",
        )
    return found


def parse_manifest(text: str) -> Manifest:
    stored = _decode(text, _Stored)
    files = {
        path: FileRecord(
            name,
            intern(file.layer),
            intern(file.template),
            file.usual_path,
            tuple(map(intern, file.imports)),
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
    """Sorted, with one line for each column, file and seen table, for git to diff and merge."""
    files: dict[str, dict[str, str]] = {name: {} for name in manifest.tables}
    for path, each in sorted(manifest.files.items()):
        line = _line(_File(each.layer, each.template, each.usual_path, each.imports))
        files.setdefault(each.table, {})[path] = line
    tables = {name: _table(manifest.tables.get(name), files.pop(name)) for name in sorted(files)}
    members = {
        "format": _line(FORMAT),
        "generator": _line(manifest.generator),
        "tables": _object(tables),
        "seen": _indented("[]", map(_line, manifest.seen)),
    }
    return _object(members) + "\n"


def _table(record: TableRecord | None, files: Mapping[str, str]) -> str:
    members = {}
    if record:
        read = {key: _line(value) for key, value in msgspec.to_builtins(record).items()}
        columns = {name: _line(text) for name, text in record.columns.items()}
        members["read"] = _object(read | {"columns": _object(columns)})
    return _object(members | {"files": _object(files)})


def _line(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()


def _object(members: Mapping[str, str]) -> str:
    return _indented("{}", (f"{_line(key)}: {value}" for key, value in members.items()))


def _indented(brackets: str, items: Iterable[str]) -> str:
    inner = ",\n".join(items).replace("\n", "\n\t")
    return f"{brackets[0]}\n\t{inner}\n{brackets[1]}" if inner else brackets


def base_text(disk: Disk, manifest: Manifest, path: str) -> str | None:
    """The text that was last generated for a file. None if the manifest or the store lacks it."""
    record = manifest.files.get(path)
    return table_bases(disk, record.table).get(path) if record else None


def base_table(manifest: Manifest, path: str, table: str) -> str:
    """The table that a file's base is stored under. `table` serves if the manifest is lost."""
    return manifest.files[path].table if path in manifest.files else table
