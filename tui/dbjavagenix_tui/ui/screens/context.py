"""Step 3: the project as validated, and every choice that the recipe holds."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content

from dbjavagenix_tui.codegen.output.files import list_files
from dbjavagenix_tui.codegen.recipe.model import TableOverride
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.dialogs.grid import Grid
from dbjavagenix_tui.ui.dialogs.picker import Choice, Picker
from dbjavagenix_tui.ui.filters import matcher
from dbjavagenix_tui.ui.flows import projects
from dbjavagenix_tui.ui.jobs import Job
from dbjavagenix_tui.ui.option_rows import option_rows
from dbjavagenix_tui.ui.rule_rows import rule_rows
from dbjavagenix_tui.ui.session import Step
from dbjavagenix_tui.ui.settings import Command, Setting, change_row, draw_row, has_choices
from dbjavagenix_tui.ui.source_rows import platform
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.ui.style_option_rows import section_of, style_option_rows
from dbjavagenix_tui.ui.style_rows import Folds, style_rows
from dbjavagenix_tui.ui.styled_text import ACCENT, MUTED, clean, spread, wrapped
from dbjavagenix_tui.ui.suggestion_rows import (
    SuggestionRow,
    answers_of,
    as_generated,
    draw_suggestion,
    suggestion_rows,
)
from dbjavagenix_tui.ui.views.findings import example_lines, validation_lines
from dbjavagenix_tui.ui.widgets.panes import Heading, Pager, Pane, RowList
from dbjavagenix_tui.workflow.adjustments import with_modules
from dbjavagenix_tui.workflow.checks.validation import Validation, validate
from dbjavagenix_tui.workflow.draft import context_for, prepare
from dbjavagenix_tui.workflow.suggestions import Answered
from dbjavagenix_tui.workflow.workspace import Workspace, override_of, with_override

_RELATIONS = "relation:"
_Row = Setting | Command | SuggestionRow | Table


class _Checked(NamedTuple):
    validation: Validation
    answered: Answered


class ContextScreen(StepScreen):
    STEP = Step.CONTEXT
    ABOUT = (
        "Each option starts from what the project already does, and says where it came from. "
        "Your choices go into dbjavagenix.toml with the write, and not before."
    )
    KEYS = keys.CONTEXT
    HINTS = ("accept", "change", "edit", "filter", "delete", "back")
    FILTER_HINT = "an option, a heading or a table"
    JOBS = ("check",)

    def __init__(self) -> None:
        super().__init__()
        self.project = Pager("project")
        self.list: RowList[_Row] = RowList(self._draw, self._describe)
        self.detail = Pager("detail")
        self.detail.border_title = clean("Example")
        self._tables: list[Table] = []
        self._unfolded: set[str] = set()
        self._styled: tuple[object, Workspace] | None = None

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
            self.project.show(lambda width: [clean("Validating…", MUTED)])
        self._list_rows()
        self._check()

    def _check(self, said: str = "") -> None:
        workspace, link = self.session.opened, self.session.connected
        names, answers = [table.id for table in self._tables], answers_of(self.session)

        def check(job: Job) -> _Checked:
            answered = prepare(workspace, link, names, answers)
            validation = validate(answered.workspace, link.schema.engine, answered.context)
            return _Checked(validation, answered)

        done = partial(self._checked, said)
        self.run_job("check", "", check, done, partial(self.fail, lasting=True))

    def _checked(self, said: str, checked: _Checked) -> None:
        self.recover()
        self.project.show(partial(validation_lines, checked.validation))
        found = len(checked.validation.findings)
        self.project.border_subtitle = clean(counted(found, "finding") if found else "")
        self.report(said or f"Validated the project for {counted(len(self._tables), 'table')}.")
        session, answered = self.session, checked.answered
        suggestions = tuple(each.suggestion for each in answered.offers)
        now = suggestions, answered.style, answered.not_learned, answered.only
        if now != (session.suggestions, session.style, session.not_learned, session.only):
            session.suggestions, session.style, session.not_learned, session.only = now
            self._list_rows()

    def _rows(self) -> Iterator[_Row | Heading]:
        workspace, generated = self.session.opened, self._generated
        folds = Folds(lambda name: bool(self.filter) or name in self._unfolded, self._unfold)
        yield from style_rows(self, self._changed, folds)
        unfold = None if folds.is_open(_RELATIONS) else partial(folds.open, _RELATIONS)
        yield from suggestion_rows(self.session, self._changed, unfold)
        yield from option_rows(workspace, self._apply, generated)
        yield from self._module_rows()
        yield from rule_rows(self, self._apply)
        yield from style_option_rows(workspace, self._apply, generated, *folds)
        yield Heading("Tables: class, route, key and columns")
        yield from self._tables

    def _unfold(self, key: str) -> None:
        self._unfolded.add(section_of(key) or key)
        self._list_rows()
        settings = ((i, row) for i, row in enumerate(self.list.rows) if isinstance(row, Setting))
        self.list.go_to(
            next((i for i, row in settings if row.help.startswith(key)), self.list.cursor)
        )

    def _module_rows(self) -> Iterator[Command | Heading]:
        project = self.session.opened.project
        if len(project.modules) == 1 and len(project.applications) == 1:
            return
        application = projects.qualified(project.application)
        reachable = (project.module.name, *project.module.siblings)

        def move(module: str, target: str) -> None:
            workspace = self.session.opened
            self.run_job(
                "project",
                "Reading the project",
                lambda job: with_modules(workspace, module, target),
                self._moved,
                vital=True,
            )

        def choose(name: str) -> None:
            home = next(a.module for a in project.applications if projects.qualified(a) == name)
            move(name, home)

        targets = partial(Picker, "Write to which module?", [Choice(name) for name in reachable])
        yield Heading("Modules")
        yield Command(
            "Application",
            partial(projects.choose_application, self, project.applications, choose),
            "The application that the code is for.",
            f"{project.module.name} ({project.application.name})",
            "",
        )
        yield Command(
            "Target module",
            lambda: self.ui.open(targets(partial(move, application), project.target.name)),
            "Where the files go: the application's module, or one that it depends on.",
            project.target.name,
            "",
        )

    def _moved(self, workspace: Workspace) -> None:
        self.session.workspace = workspace
        self._reopened()

    def _reopened(self) -> None:
        if self.ui.step is self.STEP:
            self.enter()

    def _list_rows(self, cursor: int | None = None) -> None:
        """The cursor stays on its option when suggestions come and go above it."""
        rows = list(_matching(self._rows(), self.filter) if self.filter else self._rows())
        current = self.list.current
        if cursor is None and (wanted := _identity(current)):
            same = (i for i, row in enumerate(rows) if _identity(row) == wanted)
            cursor = min(same, key=lambda i: abs(i - self.list.cursor), default=None)
        self.list.border_title = clean(f"/{self.filter}" if self.filter else "Options")
        self.list.show(rows, cursor)

    def _draw(self, row: _Row, width: int) -> Content:
        if isinstance(row, SuggestionRow):
            return draw_suggestion(row, width)
        if not isinstance(row, Table):
            return draw_row(row, width)
        own = override_of(self.session.opened.recipe, row.id)
        edited = own != TableOverride(datasource=own.datasource)
        return spread(clean(row.id), clean("has overrides" if edited else "", ACCENT), width)

    @property
    def _generated(self) -> Workspace:
        """It is kept, since each move of the cursor needs it."""
        session = self.session
        inputs = *session.inputs, session.suggestions, session.style
        if self._styled is None or self._styled[0] != inputs:
            try:
                self._styled = inputs, as_generated(session, session.opened)
            except UserError:  # The check of all tables meets the same error, and shows it.
                self._styled = inputs, session.opened
        return self._styled[1]

    @property
    def _example(self) -> Table | None:
        """The table under the cursor, or else the one that shows the options best."""
        row = self.list.current
        if isinstance(row, Table):
            return row
        options = self._generated.options
        prefixes = (*options.strip_prefixes, *options.prefix_groups)
        telling = (t for t in self._tables if t.name.startswith(prefixes)) if prefixes else iter(())
        return next(telling, next(iter(self._tables), None))

    def _describe(self) -> None:
        row, table = self.list.current, self._example
        help = "Press space to edit it." if isinstance(row, Table) else row.help if row else ""
        names = [table.id] if table else []
        try:
            context = context_for(self._generated, self.session.schema, names)
            files = [file for file in list_files(context) if file.table]
        except UserError:  # The check of all tables meets the same error, and shows it.
            self.detail.show(lambda width: wrapped(help, width, MUTED))
            return
        if context.entities:
            self.detail.show(partial(example_lines, context.entities[0], files, help))
        else:
            skipped = [f"{each.name} is skipped: {each.reason}" for each in context.skipped]
            self.detail.show(lambda width: wrapped("\n".join([*skipped, help]), width, MUTED))

    def _apply(self, workspace: Workspace) -> None:
        table = self._example
        generated = as_generated(self.session, workspace)
        list_files(context_for(generated, self.session.schema, [table.id] if table else []))
        self.session.workspace = workspace
        self._changed()

    def _changed(self, said: str = "") -> None:
        self._list_rows()
        self._check(said)

    def action_change(self) -> None:
        row = self.list.current
        if isinstance(row, Table):
            self.ui.open(Grid(row, self._changed))
        elif isinstance(row, SuggestionRow):
            row.run()
        elif row:
            change_row(self, row)

    def action_sideways(self, direction: int) -> None:
        row = self.list.current
        if self.pane is self.list and isinstance(row, Setting) and has_choices(row):
            change_row(self, row, direction)
        else:
            super().action_sideways(direction)

    def action_delete(self) -> None:
        row = self.list.current
        if isinstance(row, Table):
            datasource = override_of(self.session.opened.recipe, row.id).datasource
            bare = TableOverride(datasource=datasource)
            self._apply(with_override(self.session.opened, row.id, bare))
        elif row and row.reset:
            row.reset()
        else:
            self.refuse("This row holds no choice to drop.")

    def action_edit(self) -> None:
        tables = {table.id: table for table in self._tables}

        def edit(name: str) -> None:
            self.ui.open(Grid(tables[name], self._changed))

        if isinstance(self.list.current, Table):
            self.action_change()
        elif len(tables) == 1:
            edit(*tables)
        elif not tables:
            self.refuse("No table is ticked.")
        else:
            choices = [Choice(name, table.comment) for name, table in tables.items()]
            self.ui.open(Picker("Edit which table?", choices, edit))

    def refilter(self) -> None:
        self._list_rows(0)

    def action_reload(self) -> None:
        projects.open_project(self, self._reopened, self.fail)


def _identity(row: _Row | Heading | None) -> tuple[str, ...]:
    if isinstance(row, SuggestionRow | Table):
        return (row.id,)
    return (row.label, row.help) if isinstance(row, Setting) else ()


def _matching(rows: Iterator[_Row | Heading], text: str) -> Iterator[_Row | Heading]:
    """The rows that match by their own name or by their heading's, under their headings."""
    matches = matcher(text)
    waiting: Sequence[Heading] = ()
    section = ""
    for row in rows:
        if isinstance(row, Heading):
            waiting, section = [row], row.text.partition(":")[0]
        elif matches(f"{row.id if isinstance(row, Table) else row.label}\n{section}".casefold()):
            yield from (*waiting, row)
            waiting = ()
