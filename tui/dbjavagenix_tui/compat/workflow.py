"""What the workflow no longer has, or has with other parameters."""

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.workflow.checks.build import BuildCheck, check_target

SECURITY_NOTE = "The endpoints have no authentication, and store secrets as they are sent."


def check_build(
    project: Project, options: Options, layers: set[Layer], driver: str | None
) -> BuildCheck:
    return check_target(project, [(options, layers)], driver)
