"""Step 3: the project as validated, and every choice that the recipe holds."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult

from dbjavagenix_tui.codegen.model import Entity
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.connect import projects
from dbjavagenix_tui.ui.connect.source_rows import platform
from dbjavagenix_tui.ui.context.effect_pane import (
    JOB,
    EffectPane,
    Shown,
    classes_of,
    code_changed_by,
)
from dbjavagenix_tui.ui.context.grid import Grid
from dbjavagenix_tui.ui.context.outline import Listed, Section, SuggestionRow, listed
from dbjavagenix_tui.ui.context.outline_list import OutlineList
from dbjavagenix_tui.ui.context.rows import leading_rows, option_sections, table_section
from dbjavagenix_tui.ui.context.style_rows import followed_style, style_choices
from dbjavagenix_tui.ui.dialogs.picker import Choice, Picker
from dbjavagenix_tui.ui.jobs import Job
from dbjavagenix_tui.ui.requests import as_generated, choices_of, run_of
from dbjavagenix_tui.ui.session import Step
from dbjavagenix_tui.ui.settings import Setting, change_row, has_choices
from dbjavagenix_tui.ui.step_screen import Destination, StepScreen
from dbjavagenix_tui.ui.widgets.findings import example_line, validation_lines
from dbjavagenix_tui.ui.widgets.panes import Pager, Pane
from dbjavagenix_tui.ui.widgets.styled_text import MUTED, clean
from dbjavagenix_tui.workflow.checks.validation import Validation
from dbjavagenix_tui.workflow.explain.comparisons import of_table
from dbjavagenix_tui.workflow.explain.entities import file_names
from dbjavagenix_tui.workflow.explain.sample_tables import example_entity
from dbjavagenix_tui.workflow.recipe.adjustments import has_overrides, without_overrides
from dbjavagenix_tui.workflow.recipe.mapping import context_of
from dbjavagenix_tui.workflow.recipe.resolve import Resolved
from dbjavagenix_tui.workflow.run import validate_context
from dbjavagenix_tui.workflow.workspace import Workspace

_NOTHING = Shown("", lambda width: ())


class _Checked(NamedTuple):
    validation: Validation
    resolved: Resolved
    example: Entity | None


class ContextScreen(StepScreen):
    STEP = Step.CONTEXT
    ABOUT = (
        "Questions come first, and then what was applied to the ticked tables. Each option "
        "says where its value came from, and the other pane shows the code that the row changes. "
        "Your choices go into dbjavagenix.toml with the write, and not before."
    )
    KEYS = keys.CONTEXT
    HINTS = ("accept", "change", "zoom", "filter", "edit", "delete", "back")
    FILTER_HINT = "an option, a section or a table"
    JOBS = ("check", JOB)

    def __init__(self) -> None:
        super().__init__()
        self.project = Pager("project")
        self.list = OutlineList(self._describe, self._has_overrides)
        self.detail = EffectPane()
        self._tables: list[Table] = []
        self._example: Entity | None = None
        self._untouched = False
        """The cursor is at the top, and goes to the first suggestion once they are found."""

    @property
    def panes(self) -> list[Pane]:
        return [self.list, self.project, self.detail]

    def body(self) -> ComposeResult:
        yield from (self.project, self.list, self.detail)

    def place(self) -> str:
        return counted(len(self.session.ticked), "table")

    def enter(self) -> None:
        self._tables = self.session.ticked_tables
        self.project.border_title = clean(platform(self.session.opened.project))
        if not self.project.lines:
            self.project.show(lambda width: [clean("Not validated yet.", MUTED)])
        self._untouched = True
        self._list_rows()
        self._check(label="Validating")

    def leave(self) -> None:
        super().leave()
        self.detail.forget()

    def _changed(self, said: str = "") -> None:
        self._untouched = False
        self._list_rows()
        self._check(said)

    def _check(self, said: str = "", label: str = "") -> None:
        """With a `label` it can be cancelled. After a choice, the status line is for that."""
        run = run_of(self.session)

        def check(job: Job) -> _Checked:
            resolved, context = run.built()
            job.progress(0, 0)
            validation = validate_context(resolved, context)
            return _Checked(validation, resolved, example_entity(context))

        if said:
            self.ui.say(said)
        self.run_job("check", label, check, partial(self._checked, said), self._check_failed)

    def _check_failed(self, error: UserError) -> None:
        self._untouched = False
        self._describe()
        self.fail(error, lasting=True)

    def _checked(self, said: str, checked: _Checked) -> None:
        self.recover()
        found = len(checked.validation.findings)
        self.set_class(found > 0, "-findings")
        self.project.show(partial(validation_lines, checked.validation))
        self.project.border_subtitle = clean(counted(found, "finding") if found else "")
        self._example = checked.example
        self._show_example()
        self.report(said or f"Validated the project for {counted(len(self._tables), 'table')}.")
        to_top, self._untouched = self._untouched, False
        if self.session.keep_suggestions(checked.resolved):
            self._list_rows(to_top)
        else:
            self._describe()

    def _show_example(self) -> None:
        width = self.list.size.width - 4
        self.list.border_subtitle = example_line(self._example, width) if self._example else ""

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_example)

    def _list_rows(self, to_top: bool = False) -> None:
        try:
            generated = as_generated(self.session, self.session.opened)
        except UserError:  # The check of all tables meets the same error, and shows it.
            generated = self.session.opened
        rows = [
            *leading_rows(self, self._changed, generated),
            *option_sections(self, self._apply, generated, self._reopened),
            table_section(self._tables),
        ]
        self.detail.forget()
        self.list.show_outline(rows, to_top)

    def _has_overrides(self, table: Table) -> bool:
        return has_overrides(self.session.opened, table.id)

    def _reopened(self) -> None:
        if self.ui.step is self.STEP:
            self.enter()

    def destinations(self) -> Iterator[Destination]:
        session, changed = self.session, self._changed
        style = (
            (*followed_style(self, changed), *style_choices(self, changed))
            if session.loaded
            else ()
        )
        options = option_sections(self, self._apply, session.opened, self._reopened)
        for each in listed((*style, *options), None):
            if isinstance(each, Listed):
                where = each.sections[-1] if each.sections else "Context"
                note = f"{where}: {each.key}" if each.key else where
                yield Destination(each.label, note, partial(self._show, each))

    def _show(self, wanted: Listed) -> None:
        self._untouched = False
        self.show_list()
        self.list.reveal(wanted)

    def _describe(self) -> None:
        current, jobs = self.list.current, self.ui.jobs
        row = current.row if current else None
        self._untouched &= self.list.cursor <= 1 and not self.filter
        if self._untouched:
            self.detail.show_now(jobs, "Questions and suggestions follow the validation.", _NOTHING)
        elif current is None or row is None:
            self.detail.show_now(jobs, "", _NOTHING)
        elif isinstance(row, Section):
            inside = partial(self.list.inside, row, current.sections)
            self.detail.show_now(jobs, row.help, Shown(row.label, inside))
        elif isinstance(row, Table):
            edited = partial(code_changed_by, partial(of_table, row.id))
            show = edited if self._has_overrides(row) else partial(classes_of, row)
            work = partial(show, choices_of(self.session))
            self.detail.show_later(jobs, "Space edits it.", current.identity, work)
        elif row.compare:
            work = partial(code_changed_by, row.compare, choices_of(self.session))
            self.detail.show_later(jobs, row.help, (current.identity, self.list.cursor), work)
        else:
            self.detail.show_now(jobs, row.help, _NOTHING._replace(title=current.label))

    def _apply(self, workspace: Workspace, said: str = "") -> None:
        """Keeps a choice, after trying it on one table. An invalid one raises UserError."""
        sample = [self._example.table] if self._example else self._tables[:1]
        file_names(context_of(as_generated(self.session, workspace), self.session.schema, sample))
        self.session.workspace = workspace
        self._changed(said)

    def action_change(self) -> None:
        row = self.list.row
        if isinstance(row, Section):
            self.list.fold()
        elif isinstance(row, Table):
            self.ui.open(Grid(row, self._changed))
        elif isinstance(row, SuggestionRow):
            row.run()
        elif row:
            change_row(self, row)

    def action_sideways(self, direction: int) -> None:
        row = self.list.row
        if self.pane is not self.list:
            super().action_sideways(direction)
        elif isinstance(row, Setting) and has_choices(row):
            change_row(self, row, direction)
        else:
            self.list.fold(direction > 0)

    def action_delete(self) -> None:
        row = self.list.row
        if isinstance(row, Table):
            self._apply(without_overrides(self.session.opened, row.id))
        elif row and not isinstance(row, Section) and row.reset:
            row.reset()
        else:
            self.refuse("This row holds no choice to drop.")

    def action_edit(self) -> None:
        tables = {table.id: table for table in self._tables}

        def edit(name: str) -> None:
            self.ui.open(Grid(tables[name], self._changed))

        if isinstance(self.list.row, Table):
            self.action_change()
        elif len(tables) == 1:
            edit(*tables)
        elif not tables:
            self.refuse("No table is ticked.")
        else:
            choices = [Choice(name, table.comment) for name, table in tables.items()]
            self.ui.open(Picker("Edit which table?", choices, edit))

    def refilter(self) -> None:
        self.list.narrow(self.filter)

    def action_reload(self) -> None:
        projects.open_project(self, self._reopened, self.fail)
