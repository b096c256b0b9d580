"""Working out the relations between the ticked tables, as a write would."""

from collections.abc import Callable

from dbjavagenix_tui.ui.current_run import Built
from dbjavagenix_tui.ui.page import Page
from dbjavagenix_tui.ui.requests import run_of


def find_relations(page: Page, done: Callable[[Built], None]) -> None:
    run = run_of(page.session)

    def found(built: Built) -> None:
        page.session.keep_suggestions(built.resolved)
        done(built)

    page.run_job("relations", "", lambda job: run.built(), found)
