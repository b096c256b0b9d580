"""The renderer for a project, with the project's own templates and charsets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dbjavagenix_tui.codegen.model import Context
from dbjavagenix_tui.codegen.recipe.file import OWN_TEMPLATES
from dbjavagenix_tui.workflow.workspace import Workspace, unwritten_templates

if TYPE_CHECKING:
    from dbjavagenix_tui.codegen.output.renderer import Renderer


def renderer_for(workspace: Workspace | None, context: Context) -> Renderer:
    # Imported here: many commands render nothing, and need no Jinja.
    from dbjavagenix_tui.codegen.output.renderer import Renderer

    folder = workspace.root / OWN_TEMPLATES if workspace else None
    charsets = workspace.project.charsets if workspace else None
    unwritten = unwritten_templates(workspace.root) | workspace.learned if workspace else {}
    return Renderer(context, folder if folder and folder.is_dir() else None, charsets, unwritten)
