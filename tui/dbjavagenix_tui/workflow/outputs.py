"""Rendering a selection, without rendering again what the project's bases already hold."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from dbjavagenix_tui.changes.journal import Progress
from dbjavagenix_tui.changes.model import Output
from dbjavagenix_tui.codegen.context import Context
from dbjavagenix_tui.codegen.output.files import FileSpec
from dbjavagenix_tui.workflow.parallel import can_share, shared_map
from dbjavagenix_tui.workflow.stamps import Stamps
from dbjavagenix_tui.workflow.workspace import OWN_TEMPLATES, Workspace

if TYPE_CHECKING:
    from dbjavagenix_tui.codegen.output.renderer import Renderer

# With fewer tables to render, a second process costs more than it saves.
_WORTH_SHARING = 100
# Most tables with a stamp need only their bases read, which is this share of the work.
_STAMPED_WORK = 0.2


class _Texts(NamedTuple):
    """Of one table's files."""

    texts: Sequence[str | None]
    from_bases: bool = False
    new_stamp: str = ""


def _own_templates(workspace: Workspace | None) -> Path | None:
    folder = workspace.root / OWN_TEMPLATES if workspace else None
    return folder if folder and folder.is_dir() else None


def renderer_for(workspace: Workspace | None, context: Context) -> Renderer:
    # Imported here: a run in which nothing has changed needs no Jinja.
    from dbjavagenix_tui.codegen.output.renderer import Renderer

    return Renderer(context, _own_templates(workspace))


def output_of(file: FileSpec, text: str | None, from_base: bool = False) -> Output:
    return Output(file.path, file.table, file.layer, file.template, text, from_base)


def render_outputs(
    workspace: Workspace,
    context: Context,
    files: Sequence[FileSpec],
    scope: frozenset[str] | None,
    progress: Progress | None,
) -> list[Output]:
    """Tables outside the scope get no text."""
    renderer = cache(lambda: renderer_for(workspace, context))
    # A project's own templates may read any table, so no stamp could vouch for them.
    stamps = None if _own_templates(workspace) else Stamps(workspace.root, context)

    def texts_of(group: list[FileSpec]) -> _Texts:
        if scope is not None and group[0].table and group[0].table not in scope:
            return _Texts([None] * len(group))
        if stamps and (bases := stamps.current_bases(group)):
            return _Texts(bases, from_bases=True)
        texts = [renderer().render(file) for file in group]
        return _Texts(texts, new_stamp=stamps.stamp(group, texts) if stamps else "")

    groups = [list(group) for _, group in groupby(files, key=lambda file: file.table)]
    tables = [group[0].table for group in groups] if scope is None else scope
    work = sum(_STAMPED_WORK if stamps and stamps.has(table) else 1 for table in tables)
    share = work >= _WORTH_SHARING and can_share()
    outputs: list[Output] = []
    new_stamps = {}
    found = shared_map(texts_of, groups) if share else map(texts_of, groups)
    for group, (texts, from_bases, new_stamp) in zip(groups, found, strict=True):
        outputs += (output_of(*pair, from_bases) for pair in zip(group, texts, strict=True))
        if new_stamp:
            new_stamps[group[0].table] = new_stamp
        if progress:
            progress(len(outputs), len(files))
    if stamps:
        stamps.note(new_stamps)
    return outputs
