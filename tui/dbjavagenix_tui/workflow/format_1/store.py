"""Format 1 kept each base in a file of its own, and its manifest had no imports or routes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from dbjavagenix_tui.changes.model import Manifest, Overlay, Replacement
from dbjavagenix_tui.changes.storage.bases import BASES, bases_path, bases_text, refuse_markers
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.repository import Commit
from dbjavagenix_tui.changes.storage.sources import stem
from dbjavagenix_tui.changes.storage.store import MANIFEST, manifest_text, parse_manifest
from dbjavagenix_tui.java.syntax import WORD

_ROUTE = re.compile(r'(?m)^@RequestMapping\((?:(?:value|path) = )?"([^"]*)"')
_PACKAGE = re.compile(r"(?m)^package ([\w$.]+);")


class OldStore(NamedTuple):
    manifest: Manifest
    bases: dict[str, dict[str, str]]
    """By table, and then by the file's path."""

    def base(self, table: str, template: str) -> str:
        """Of the table's file from `TEMPLATE.java.j2`. Empty if it has none."""
        return next(self.bases_from(table, template), "")

    def bases_from(self, table: str, template: str) -> Iterator[str]:
        """Each group of tables can have its own copy of a shared class."""
        for path, text in self.bases.get(table, {}).items():
            if self.manifest.files[path].template.partition("#")[0] == f"{template}.java.j2":
                yield text


NOTHING_WRITTEN = OldStore(Manifest(), {})


def _old_path(path: str) -> str:
    return f"{BASES}/{path}.base"


def read_store(disk: Disk) -> OldStore:
    manifest = parse_manifest(disk.text(MANIFEST) or "")
    if isinstance(disk, Commit):
        disk.load((*manifest.files, *map(_old_path, manifest.files)))
    bases: dict[str, dict[str, str]] = defaultdict(dict)
    for path, record in manifest.files.items():
        if (text := disk.text(_old_path(path))) is not None:
            refuse_markers(_old_path(path), text)
            bases[record.table][path] = text
    return OldStore(manifest, dict(bases))


def store_overlay(disk: Disk, old: OldStore) -> Overlay:
    overlay = {MANIFEST: Replacement(disk.read(MANIFEST), manifest_text(_manifest(old)))}
    for table, bases in old.bases.items():
        overlay[bases_path(table)] = Replacement(disk.read(bases_path(table)), bases_text(bases))
        for path, text in bases.items():
            data = disk.read(_old_path(path))
            overlay[_old_path(path)] = Replacement(data, None)
            # The first release wrote UTF-8 whatever encoding the build stated.
            if not text.isascii() and disk.read(path) == data:
                overlay[path] = Replacement(data, text)
    return overlay


def _manifest(old: OldStore) -> Manifest:
    files, tables = dict(old.manifest.files), dict(old.manifest.tables)
    owners = defaultdict(set)
    for path, record in files.items():
        owners[stem(path)].add(record.table)
    shared = list(_shared_features(old))
    for table, bases in old.bases.items():
        features = set(shared)
        for path, text in bases.items():
            words = set(WORD.findall(text))
            if any(word.startswith("SqlText") for word in words):
                features.add("text")
            # A shared file's own table is that file alone.
            own = {table} if table else set()
            named = (w for w in words if w in owners and w != stem(path) and owners[w] - own)
            files[path] = replace(files[path], imports=tuple(sorted(named)))
        if package := _PACKAGE.search(old.base(table, "dao")):
            features.add(f"dao:{package[1]}")
        if table in tables:
            route = _ROUTE.search(old.base(table, "controller"))
            tables[table] = replace(
                tables[table], route=route[1] if route else "", features=tuple(sorted(features))
            )
    return replace(old.manifest, files=files, tables=tables)


def _shared_features(old: OldStore) -> Iterator[str]:
    """The shared classes do not say which table needed these, so every table gets them."""
    words = {word for text in old.bases_from("", "QueryFilters") for word in WORD.findall(text)}
    if "Timestamp" in words:
        yield "dates"
    if "whole" in words:
        yield "commas"
    if old.base("", "QuotedNamesStrategy"):
        yield "quoted-names"
