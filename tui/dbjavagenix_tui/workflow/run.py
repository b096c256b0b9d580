"""The pipeline that every face runs.

    Request + Workspace + Schema -> Recipe -> Context -> Outputs -> Plan -> Written
                                   resolve    build      render     plan    write

A face gets the Workspace from `workspace.py`, and the Schema from `sources/connection.py`.
`make_draft` takes the first four steps, and changes nothing: *render* is `lay_out` and
`render_outputs`, and *plan* is `draft_of`. `write_draft` takes the last step.

A new flag starts as a field of `Request`, and a new recipe option as a field of `Options` in
`codegen/recipe/model.py`. A new check is called from `checks/validation.py`. A new command has
its work in this package and its flags in `cli/main.py`. docs/architecture.md has the rest.
"""

from pathlib import Path

from msgspec import structs

from dbjavagenix_tui.changes import write
from dbjavagenix_tui.changes.git.resolution import Resolution
from dbjavagenix_tui.changes.model import Written
from dbjavagenix_tui.changes.storage.journal import Progress
from dbjavagenix_tui.codegen.context import complete_context
from dbjavagenix_tui.codegen.model import Context
from dbjavagenix_tui.workflow.checks.validation import Validation, require_valid, validate
from dbjavagenix_tui.workflow.plan.draft import Draft, draft_of
from dbjavagenix_tui.workflow.plan.layout import lay_out
from dbjavagenix_tui.workflow.plan.outputs import Watcher, render_outputs
from dbjavagenix_tui.workflow.recipe.ownership import narrowed
from dbjavagenix_tui.workflow.recipe.resolve import Resolved, resolve
from dbjavagenix_tui.workflow.request import Request
from dbjavagenix_tui.workflow.sources.connection import LoadedSource
from dbjavagenix_tui.workflow.workspace import Workspace, reopen, require_root


def make_draft(
    workspace: Workspace,
    loaded: LoadedSource,
    request: Request,
    watcher: Watcher | None = None,
    planner: Resolution | None = None,
) -> Draft:
    """All that a write would do. A git merge that has stopped brings its own `planner`."""
    resolved = resolve(workspace, loaded, request)
    context = build(resolved)
    layout = lay_out(resolved, context, planner)
    if not resolved.suffices_for(layout.tables):
        # Rare: a run for a few tables turns out to change the code of distant ones.
        resolved = resolve(workspace, loaded, request, map_all=True)
        context = build(resolved)
        layout = lay_out(resolved, context, planner)
    outputs = render_outputs(resolved, context, layout, watcher)
    return draft_of(resolved, context, layout, outputs, planner)


def build(resolved: Resolved) -> Context:
    """Every decision about the code: names, types, relations and endpoints."""
    return complete_context(resolved.mappings, narrowed(resolved.workspace, resolved.loaded).recipe)


def validate_context(resolved: Resolved, context: Context) -> Validation:
    """The Draft's validation, for a face that shows it before anything is rendered."""
    files = lay_out(resolved, context).files
    return validate(resolved.workspace, resolved.loaded.schema.engine, context, files)


def finish_draft(resolved: Resolved, context: Context, watcher: Watcher | None = None) -> Draft:
    """The rest of `make_draft`, for a face that has shown the Context of all selected tables."""
    layout = lay_out(resolved, context)
    outputs = render_outputs(resolved, context, layout, watcher)
    return draft_of(resolved, context, layout, outputs)


def revalidate(draft: Draft) -> Draft:
    """Validates against the project as it is now, for a Draft that has waited on a person."""
    if draft.plan.resolves_merge:  # Its recipe on disk may hold conflict markers.
        return draft
    now = structs.replace(draft.workspace, project=reopen(draft.workspace).project)
    validation = validate(now, draft.schema.engine, draft.context, draft.files)
    return structs.replace(draft, validation=validation)


def write_draft(draft: Draft, progress: Progress | None = None) -> Written:
    """All or nothing, and nothing unless the project is valid once its build is repaired."""
    if draft.plan.pending:
        require_valid(draft.validation, draft.repaired)
    return write.write(draft.plan, progress)


def undo_write(start: Path) -> Written:
    """Takes back the last write into the project at or above `start`."""
    return write.undo(require_root(start))
