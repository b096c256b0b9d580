"""Makes the Draft that Preview shows, and passes on the first files as they are rendered."""

from collections.abc import Callable
from functools import partial

from dbjavagenix_tui.changes.model import Change, Output, Status
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.ui.jobs import Job
from dbjavagenix_tui.ui.requests import merge_request_of, run_of
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.workflow.branches.resolution import (
    OpenMerge,
    reopen_with_merge,
    resolved_draft,
)
from dbjavagenix_tui.workflow.plan.draft import Draft
from dbjavagenix_tui.workflow.plan.file_choices import carry_choices
from dbjavagenix_tui.workflow.recipe.ownership import narrowed
from dbjavagenix_tui.workflow.recipe.selection import saved_selection
from dbjavagenix_tui.workflow.run import finish_draft
from dbjavagenix_tui.workflow.sources.connection import LoadedSource, reread
from dbjavagenix_tui.workflow.workspace import Workspace

_Reread = tuple[Workspace, OpenMerge | None, LoadedSource, frozenset[str]]


def render(
    screen: StepScreen, show_early: Callable[[Change], None], done: Callable[[], None], afresh: bool
) -> None:
    """`show_early` gets the first table's files. `afresh` rereads the project and the database."""
    session = screen.session
    session.outdate_draft()
    screen.recover()
    failed = partial(screen.fail, lasting=True)
    if afresh:
        again = partial(render, screen, show_early, done, afresh=False)
        _reread(screen, again, failed)
        return
    old, chosen, merge = session.draft, frozenset(session.chosen), session.merge
    run, loaded, request = run_of(session), session.connected, merge_request_of(session)

    def work(job: Job) -> Draft:
        if merge:
            return resolved_draft(merge, loaded, request)
        resolved, context = run.built()
        first = {each.table.id for each in context.entities[:1]}

        def watch(output: Output, done: int, total: int) -> None:
            if output.table in first and (output.text or "").strip():
                job.post(partial(show_early, _unplanned(output)))
            job.progress(done, total)

        draft = finish_draft(resolved, context, watch)
        if old and chosen:
            draft = draft.with_plan(carry_choices(old.plan, draft.plan, chosen))
        return draft

    def rendered(draft: Draft) -> None:
        session.draft = draft
        session.ticked = frozenset(draft.selection.tables)
        session.keep_suggestions(draft)
        done()

    screen.run_job("draft", "Rendering", work, rendered, failed)


def _reread(
    screen: StepScreen, then: Callable[[], None], failed: Callable[[UserError], None]
) -> None:
    """The ticks stay, unless the recipe's own list of tables was edited meanwhile."""
    session = screen.session
    before, source, ticked = session.opened, session.connected, session.ticked

    def work(job: Job) -> _Reread:
        (workspace, merge), loaded = reopen_with_merge(before, recovers=True), reread(source)
        if workspace.saved_recipe.tables == before.saved_recipe.tables:
            return workspace, merge, loaded, ticked
        saved = saved_selection(narrowed(workspace, loaded), loaded.schema)
        return workspace, merge, loaded, frozenset(saved.tables)

    def read(found: _Reread) -> None:
        workspace, merge, session.loaded, session.ticked = found
        session.use_project(workspace, merge)
        session.forget_renames()
        then()

    screen.run_job("draft", "Rendering", work, read, failed)


def _unplanned(output: Output) -> Change:
    """A file whose status is not known yet, in the shape in which files are shown."""
    known_as = output.path, output.table, output.layer, output.template
    return Change(*known_as, Status.NEW, None, None, output.text, output.text, False)
