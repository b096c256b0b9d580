"""Rendering a selection, without rendering again what the project's bases already hold.

A table's stamp is a digest of all that goes into its files together with what came out. If its
bases give the stamp that was last noted, they are what rendering would give. The notes are kept in
the user's cache folder, and losing them costs only time.
"""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path

import msgspec
from msgspec import structs
from platformdirs import user_cache_path

from dbjavagenix_tui import codegen
from dbjavagenix_tui.changes.disk import Disk
from dbjavagenix_tui.changes.journal import Progress
from dbjavagenix_tui.changes.model import Output
from dbjavagenix_tui.changes.store import base_path
from dbjavagenix_tui.codegen.context import Context
from dbjavagenix_tui.codegen.files import FileSpec
from dbjavagenix_tui.codegen.render import Renderer, builtin_templates
from dbjavagenix_tui.workflow.workspace import OWN_TEMPLATES, Workspace


def _own_templates(workspace: Workspace | None) -> Path | None:
    folder = workspace.root / OWN_TEMPLATES if workspace else None
    return folder if folder and folder.is_dir() else None


def renderer_for(workspace: Workspace | None, context: Context) -> Renderer:
    return Renderer(context, _own_templates(workspace))


def output_of(file: FileSpec, text: str | None) -> Output:
    return Output(file.path, file.table, file.layer, file.template, text)


def render_outputs(
    workspace: Workspace,
    context: Context,
    files: Sequence[FileSpec],
    scope: frozenset[str] | None,
    progress: Progress | None,
) -> list[Output]:
    """Tables outside the scope get no text."""
    renderer = renderer_for(workspace, context)
    # A project's own templates may read any table, so no stamp could vouch for them.
    stamps = None if _own_templates(workspace) else _Stamps(workspace.root, context)
    outputs: list[Output] = []
    for table, grouped in groupby(files, key=lambda file: file.table):
        group = list(grouped)
        texts: Iterable[str | None]
        if table and scope is not None and table not in scope:
            texts = [None] * len(group)
        elif table and stamps:
            texts = stamps.texts(table, group, renderer)
        else:
            texts = map(renderer.render, group)
        outputs += map(output_of, group, texts)
        if progress:
            progress(len(outputs), len(files))
    if stamps:
        stamps.save()
    return outputs


class _Stamps:
    def __init__(self, root: Path, context: Context) -> None:
        self._disk = Disk(root)
        self._entities = {entity.table.id: entity for entity in context.entities}
        shared = structs.replace(context, entities=(), skipped=(), warnings=(), settled={})
        self._shared = _digest(_generator(), shared)
        self._file = user_cache_path("dbjavagenix-tui") / "stamps" / _digest(bytes(root))
        self._noted: dict[str, str] = {}
        self._new: dict[str, str] = {}
        with suppress(OSError, msgspec.DecodeError):
            self._noted = msgspec.json.decode(self._file.read_bytes(), type=dict[str, str])

    def texts(self, table: str, files: list[FileSpec], renderer: Renderer) -> Sequence[str | None]:
        inputs = _digest(self._shared, self._entities[table], files)
        if table in self._noted:
            bases = [self._disk.text(base_path(file.path)) for file in files]
            if _digest(inputs, bases) == self._noted[table]:
                return bases
        texts = [renderer.render(file) for file in files]
        self._new[table] = _digest(inputs, texts)
        return texts

    def save(self) -> None:
        if self._new:
            with suppress(OSError):
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._file.write_bytes(msgspec.json.encode(self._noted | self._new))


def _digest(*values: object) -> str:
    return hashlib.sha1(msgspec.msgpack.encode(values), usedforsecurity=False).hexdigest()


@cache
def _generator() -> str:
    """The code itself, since two checkouts of one version can differ."""
    sources = sorted(Path(codegen.__file__).parent.rglob("*.py"))
    return _digest([path.read_bytes() for path in sources], builtin_templates())
