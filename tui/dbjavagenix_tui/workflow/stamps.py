"""Telling, without rendering, that a project's bases already hold what rendering would give.

A table's stamp is a digest of all that goes into its files together with what came out. The files
that tables share have one too. The stamps are noted in the user's cache folder, and losing them
costs only time.
"""

import hashlib
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
from msgspec import structs
from platformdirs import user_cache_path

from dbjavagenix_tui import LOADED_AT, codegen
from dbjavagenix_tui.changes.disk import Disk
from dbjavagenix_tui.changes.store import base_path
from dbjavagenix_tui.codegen.model import Context
from dbjavagenix_tui.codegen.output.files import FileSpec
from dbjavagenix_tui.codegen.output.template_sources import builtin_templates


class Stamps:
    """`files` are all those of one table."""

    def __init__(self, root: Path, context: Context) -> None:
        self._disk = Disk(root)
        self._entities = {entity.table.id: entity for entity in context.entities}
        shared = structs.replace(context, entities=(), skipped=(), warnings=(), settled={})
        self._shared = _digest(_generator(), shared)
        self._file = user_cache_path("dbjavagenix-tui") / "stamps" / _digest(bytes(root))
        self._noted: dict[str, str] = {}
        with suppress(OSError, msgspec.DecodeError):
            self._noted = msgspec.json.decode(self._file.read_bytes(), type=dict[str, str])

    def has(self, table: str) -> bool:
        return table in self._noted

    def stamp(self, files: Sequence[FileSpec], texts: Sequence[str | None]) -> str:
        return _digest(self._shared, self._entities.get(files[0].table), files, texts)

    def current_bases(self, files: Sequence[FileSpec]) -> Sequence[str | None] | None:
        """The bases, if they give the stamp that was last noted."""
        if noted := self._noted.get(files[0].table):
            bases = [self._disk.text(base_path(file.path)) for file in files]
            if self.stamp(files, bases) == noted:
                return bases
        return None

    def note(self, by_table: Mapping[str, str]) -> None:
        if by_table:
            with suppress(OSError):
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._file.write_bytes(msgspec.json.encode({**self._noted, **by_table}))


def _digest(*values: object) -> str:
    return hashlib.sha1(msgspec.msgpack.encode(values), usedforsecurity=False).hexdigest()


@cache
def _generator() -> str:
    """The code itself, since two checkouts of one version can differ."""
    sources = sorted(Path(codegen.__file__).parent.rglob("*.py"))
    # After an upgrade under a running process, what is on disk may not be what was loaded.
    if any(path.stat().st_ctime > LOADED_AT for path in sources):
        return os.urandom(16).hex()
    return _digest([path.read_bytes() for path in sources], builtin_templates())
