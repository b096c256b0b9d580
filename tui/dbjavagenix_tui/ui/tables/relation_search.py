"""Working out the relations between the ticked tables, as a write would."""

from collections.abc import Callable

from dbjavagenix_tui.ui.context.suggestion_rows import answers_of
from dbjavagenix_tui.ui.page import Page
from dbjavagenix_tui.workflow.plan.draft import prepare
from dbjavagenix_tui.workflow.recipe.suggestions import Answered


def find_relations(page: Page, done: Callable[[Answered], None]) -> None:
    session = page.session
    workspace, loaded, answers = session.opened, session.connected, answers_of(session)
    names = [table.id for table in session.ticked_tables]

    def found(answered: Answered) -> None:
        session.keep_suggestions(answered)
        done(answered)

    page.run_job("relations", "", lambda job: prepare(workspace, loaded, names, answers), found)
