"""Checks that the generated code keeps to what the project's own code does."""

from collections.abc import Iterator

from dbjavagenix_tui.codegen.api.guards import has_guards
from dbjavagenix_tui.codegen.api.json_names import NAMINGS
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.detect.access import GUARDS
from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.findings import Finding, Severity
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.workflow.workspace import Workspace


def check_frameworks(project: Project, options: Options, layers: set[Layer]) -> Iterator[Finding]:
    yield from _tenancy(project, options)
    if Layer.CONTROLLER not in layers:
        return
    json = project.json
    if json.naming and json.naming not in NAMINGS:
        yield Finding(
            Severity.WARNING,
            f"Filters, sort and errors use Java's names: the strategy {json.naming} is not known.",
            "",
        )
    if json.custom_times:
        types = " and ".join(json.custom_times)
        message = f"Filters take {types} in ISO 8601, whatever format the project's JSON has."
        yield Finding(Severity.WARNING, message, "")


def check_guards(workspace: Workspace, options: Options, layers: set[Layer]) -> Iterator[Finding]:
    """For the controllers that are written. A new one is asked about, and held back."""
    guarded = workspace.project.guards if GUARDS not in workspace.recipe.declined else ""
    is_served = any(each.route for each in workspace.manifest.tables.values())
    if guarded and is_served and Layer.CONTROLLER in layers and not has_guards(options):
        yield Finding(
            Severity.WARNING,
            f"The generated endpoints check no permission, while those of {guarded} do.",
            f"Follow it with `generate --like`, or set controller_annotations in {RECIPE_FILE}.",
        )


def _tenancy(project: Project, options: Options) -> Iterator[Finding]:
    tenancy = project.tenancy
    if tenancy is None:
        return
    if not options.tenant_column:
        yield Finding(
            Severity.WARNING,
            f"{tenancy.source} separates tenants by a column that is not known, "
            "so a request could name another tenant.",
            f"Set tenant_column in {RECIPE_FILE}.",
        )
