"""Makes the Draft that Preview shows, and passes on the first files as they are rendered."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from dbjavagenix_tui.changes.model import Change, Output, Status
from dbjavagenix_tui.ui.current_run import CurrentRun
from dbjavagenix_tui.ui.jobs import Job
from dbjavagenix_tui.ui.requests import run_of
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.workflow.plan.draft import Draft
from dbjavagenix_tui.workflow.plan.file_choices import carry_choices
from dbjavagenix_tui.workflow.recipe.ownership import narrowed
from dbjavagenix_tui.workflow.recipe.selection import saved_selection
from dbjavagenix_tui.workflow.run import finish_draft
from dbjavagenix_tui.workflow.sources.connection import reread
from dbjavagenix_tui.workflow.workspace import reopen


def render(
    screen: StepScreen, show_early: Callable[[Change], None], done: Callable[[], None], afresh: bool
) -> None:
    """`show_early` gets the first table's files. `afresh` rereads the project and the database."""
    session = screen.session
    old, chosen = session.draft, frozenset(session.chosen)
    if afresh:
        session.forget_renames()
    current = run_of(session)

    def work(job: Job) -> tuple[CurrentRun, Draft]:
        run = _reread(current) if afresh else current
        resolved, context = run.built()
        first = {each.table.id for each in context.entities[:1]}

        def watch(output: Output, done: int, total: int) -> None:
            if output.table in first and (output.text or "").strip():
                job.post(partial(show_early, _unplanned(output)))
            job.progress(done, total)

        draft = finish_draft(resolved, context, watch)
        if old and chosen:
            draft = draft.with_plan(carry_choices(old.plan, draft.plan, chosen))
        return run, draft

    def rendered(result: tuple[CurrentRun, Draft]) -> None:
        run, draft = session.run, session.draft = result
        session.workspace, session.loaded, _ = run.inputs
        session.ticked = frozenset(draft.selection.tables)
        session.keep_suggestions(draft)
        done()

    session.outdate_draft()
    screen.recover()
    screen.run_job("draft", "Rendering", work, rendered, partial(screen.fail, lasting=True))


def _reread(run: CurrentRun) -> CurrentRun:
    """The ticks stay, unless the recipe's own list of tables was edited meanwhile."""
    before, loaded, request = run.inputs
    workspace, loaded = reopen(before), reread(loaded)
    if workspace.saved_recipe.tables != before.saved_recipe.tables:
        saved = saved_selection(narrowed(workspace, loaded), loaded.schema)
        request = structs.replace(request, ticked=frozenset(saved.tables))
    return CurrentRun(workspace, loaded, request)


def _unplanned(output: Output) -> Change:
    """A file whose status is not known yet, in the shape in which files are shown."""
    known_as = output.path, output.table, output.layer, output.template
    return Change(*known_as, Status.NEW, None, None, output.text, output.text, False)
