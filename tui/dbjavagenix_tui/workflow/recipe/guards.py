"""Generated controllers check permissions too, by their style or by a hand edit."""

from msgspec import structs

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.project.framework_code.guards import checks_a_right
from dbjavagenix_tui.project.framework_code.sources import source_or_nothing
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.workflow.workspace import Workspace


def with_written_guards(workspace: Workspace) -> Project:
    """The project is read without its generated files, so this looks into those."""
    project, files = workspace.project, workspace.manifest.files
    controllers = (path for path, each in files.items() if each.layer == Layer.CONTROLLER)
    guarded = (path for path in controllers if checks_a_right(source_or_nothing(project, path)))
    return structs.replace(project, guards=project.guards or next(guarded, ""))
