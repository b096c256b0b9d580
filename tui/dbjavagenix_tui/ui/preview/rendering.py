"""Making the Draft that Preview shows: one table's files at once, and then the whole Plan."""

from collections.abc import Callable
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

from dbjavagenix_tui.changes.model import Change, Output, Status
from dbjavagenix_tui.ui.context.suggestion_rows import answers_of
from dbjavagenix_tui.ui.jobs import Job
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.workflow.plan.draft import Draft, make_draft, prepare, render_table
from dbjavagenix_tui.workflow.recipe.adjustments import carry_choices, ticked_selection
from dbjavagenix_tui.workflow.renames.stated import NO_RENAMES
from dbjavagenix_tui.workflow.sources.connection import LoadedSource, reread
from dbjavagenix_tui.workflow.sources.ownership import narrowed
from dbjavagenix_tui.workflow.workspace import Workspace, reopen


class _Rendered(NamedTuple):
    workspace: Workspace
    loaded: LoadedSource
    draft: Draft


def render(
    screen: StepScreen, show_early: Callable[[Change], None], done: Callable[[], None], afresh: bool
) -> None:
    """`show_early` gets the first table's files. `afresh` rereads the project and the database."""
    session = screen.session
    opened, connected, ticked = session.opened, session.connected, session.ticked
    old, chosen = session.draft, frozenset(session.chosen)
    answers = answers_of(session)
    if afresh:
        session.forget_renames()
    renames = reduce(or_, session.renames, NO_RENAMES)

    def work(job: Job) -> _Rendered:
        workspace, loaded = (reopen(opened), reread(connected)) if afresh else (opened, connected)
        selection = ticked_selection(opened, narrowed(workspace, loaded), loaded.schema, ticked)
        for first in selection.tables[:1]:
            early = narrowed(
                prepare(workspace, loaded, [first], answers, selection).workspace, loaded
            )
            for output in render_table(early, loaded.schema, first):
                job.post(partial(show_early, _unplanned(output)))
        draft = make_draft(
            workspace,
            loaded,
            selection,
            fix_build=True,
            prune=True,
            progress=job.progress,
            answers=answers,
            renames=renames,
        )
        if old and chosen:
            draft = draft.with_plan(carry_choices(old.plan, draft.plan, chosen))
        return _Rendered(workspace, loaded, draft)

    def rendered(result: _Rendered) -> None:
        session.workspace, session.loaded, session.draft = result
        session.ticked = frozenset(result.draft.selection.tables)
        session.keep_suggestions(result.draft)
        done()

    session.outdate_draft()
    screen.recover()
    screen.run_job("draft", "Rendering", work, rendered, partial(screen.fail, lasting=True))


def _unplanned(output: Output) -> Change:
    """A file whose status is not known yet, in the shape in which files are shown."""
    known_as = output.path, output.table, output.layer, output.template
    return Change(*known_as, Status.NEW, None, None, output.text, output.text, False)
