"""Renders the files of a selection into the outputs that a Plan is made from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import structs

from dbjavagenix_tui.changes.model import Output
from dbjavagenix_tui.changes.storage.journal import Progress
from dbjavagenix_tui.changes.storage.spool import Spool, SpooledOutput
from dbjavagenix_tui.codegen.context import Context
from dbjavagenix_tui.codegen.output.files import FileSpec
from dbjavagenix_tui.codegen.recipe.file import OWN_TEMPLATES
from dbjavagenix_tui.workflow.plan.parallel import can_share, shared_map
from dbjavagenix_tui.workflow.workspace import Workspace, unwritten_templates

if TYPE_CHECKING:
    from dbjavagenix_tui.codegen.output.renderer import Renderer

# With fewer files to render, a second process costs more than it saves.
_WORTH_SHARING = 1000
# The texts of fewer files take under 100 MB.
_WORTH_SPOOLING = 30_000


def renderer_for(workspace: Workspace | None, context: Context) -> Renderer:
    # Imported here: many commands render nothing, and need no Jinja.
    from dbjavagenix_tui.codegen.output.renderer import Renderer

    folder = workspace.root / OWN_TEMPLATES if workspace else None
    charsets = workspace.project.charsets if workspace else None
    unwritten = unwritten_templates(workspace.root) if workspace else {}
    return Renderer(context, folder if folder and folder.is_dir() else None, charsets, unwritten)


def output_of(file: FileSpec, text: str | None) -> Output:
    return Output(file.path, file.table, file.layer, file.template, text, file.needs)


def render_outputs(
    workspace: Workspace,
    context: Context,
    files: Sequence[FileSpec],
    scope: frozenset[str] | None,
    progress: Progress | None,
) -> list[Output]:
    """Tables outside the scope get no text."""
    wanted = [file for file in files if scope is None or not file.table or file.table in scope]
    render = renderer_for(workspace, context).render
    share = len(wanted) >= _WORTH_SHARING and can_share()
    spool = Spool() if len(wanted) >= _WORTH_SPOOLING else None
    outputs: dict[str, Output] = {}
    rendered = shared_map(render, wanted) if share else map(render, wanted)
    for file, text in zip(wanted, rendered, strict=True):
        outputs[file.path] = _spooled(file, text, spool) if spool else output_of(file, text)
        if progress:
            progress(len(outputs), len(wanted))
    return [outputs.get(file.path) or output_of(file, None) for file in files]


def _spooled(file: FileSpec, text: str, spool: Spool) -> Output:
    fields = structs.asdict(output_of(file, None))
    fields["text"] = spool.add(text)
    return SpooledOutput(**fields)
