"""Reading the first rows of the table under the cursor."""

import time
from collections.abc import Callable

from textual.content import Content

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.schema.rows import Rows
from dbjavagenix_tui.ui.jobs import Job
from dbjavagenix_tui.ui.page import Page
from dbjavagenix_tui.ui.tables.table_detail import rows_view
from dbjavagenix_tui.ui.widgets.styled_text import MUTED, WARN, wrapped
from dbjavagenix_tui.workflow.explain.sample_rows import masked_rows

JOB = "rows"
_FIRST_ROWS = 50
_REST_SECONDS = 0.08
"""Longer than a held key takes to repeat, so a table that the cursor passes gets no query."""


class FirstRows:
    def __init__(self, page: Page, arrived: Callable[[], None]) -> None:
        self._page = page
        self._arrived = arrived
        self._asked: tuple[object, ...] = ()
        self._found: Rows | UserError | None = None

    def forget(self) -> None:
        self._page.ui.jobs.cancel(JOB)
        self._asked, self._found = (), None

    def read(self, table: Table) -> None:
        """Reads a table's rows once, and again if the options change: they say what is masked."""
        workspace, loaded = self._page.session.workspace, self._page.session.connected

        def query(job: Job) -> Rows:
            time.sleep(_REST_SECONDS)
            job.progress(0, 0)
            return masked_rows(workspace, loaded, table, _FIRST_ROWS)

        def keep(found: Rows | UserError) -> None:
            self._found = found
            self._arrived()

        if self._asked != (table, workspace):
            self._asked, self._found = (table, workspace), None
            self._page.ui.jobs.start(JOB, "", query, keep, keep)

    def lines(self, width: int) -> list[Content]:
        if isinstance(self._found, Rows):
            return rows_view(self._found)
        if self._found:
            return wrapped(str(self._found), width, WARN)
        return wrapped("Reading the first rows…", width, MUTED)
