"""Step 2: ticking the tables to generate code for."""

from collections.abc import Iterable, Sequence, Set
from functools import partial
from itertools import compress

from textual.content import Content

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.connect import connection, projects
from dbjavagenix_tui.ui.context.grid import Grid
from dbjavagenix_tui.ui.current_run import Built
from dbjavagenix_tui.ui.requests import as_generated
from dbjavagenix_tui.ui.session import Step
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.ui.tables import rows
from dbjavagenix_tui.ui.tables.diagram import diagram
from dbjavagenix_tui.ui.tables.export import Export
from dbjavagenix_tui.ui.tables.relation_rows import relation_lines
from dbjavagenix_tui.ui.tables.relation_search import find_relations
from dbjavagenix_tui.ui.tables.relations_dialog import Relations
from dbjavagenix_tui.ui.tables.table_detail import columns_view, table_row
from dbjavagenix_tui.ui.widgets.filters import matcher
from dbjavagenix_tui.ui.widgets.panes import Pager, Pane, RowList
from dbjavagenix_tui.ui.widgets.styled_text import MUTED, clean, fit_end, tabs, wrapped
from dbjavagenix_tui.workflow.explain.entities import describe
from dbjavagenix_tui.workflow.explain.related_tables import same_prefix, with_parents
from dbjavagenix_tui.workflow.recipe.mapping import context_of
from dbjavagenix_tui.workflow.recipe.ownership import narrowed
from dbjavagenix_tui.workflow.recipe.relation_choices import relation_choices
from dbjavagenix_tui.workflow.recipe.selection import invert_ticks, passed_over, toggle_all
from dbjavagenix_tui.workflow.report.drift import Mark, table_marks
from dbjavagenix_tui.workflow.sources.connection import LoadedSource, reread
from dbjavagenix_tui.workflow.workspace import Workspace

_VIEWS = _COLUMNS, _RELATIONS, _ROWS = ("Columns", "Relations", "Rows")


class TablesScreen(StepScreen):
    STEP = Step.TABLES
    ABOUT = (
        "Tick the tables and views to generate code for. Marks say what is new, changed or gone "
        "since the last write. Ticking all passes over the tables marked skip: a tool's own "
        "records, and tables that the project maps by hand."
    )
    KEYS = keys.TABLES
    HINTS = ("accept", "change", "tick_all", "filter", "view(1)", "edit", "tick_parents", "zoom")
    FILTER_HINT = "a name, a comment, or a glob such as sys_*"
    JOBS = ("tables", rows.JOB, "marks", "relations")

    def __init__(self) -> None:
        super().__init__()
        self.list: RowList[Table] = RowList(self._draw, self._moved)
        self.detail = Pager("detail")
        self._view = _COLUMNS
        self._tables: Sequence[Table] = ()
        self._ids: frozenset[str] = frozenset()
        """The ids of the listed tables, without those that the database has lost."""
        self._searched: list[str] = []
        self._name_cells = 0
        self._marks: dict[str, Mark] = {}
        self._passed_over: dict[str, str] = {}
        self._rows = rows.FirstRows(self, self._describe)
        self._listed: Schema | None = None
        self._described: Table | None = None
        self._related: tuple[object, Built | None] = (), None
        """The choices for which the relations were last worked out, and the result."""
        self._generated: tuple[object, Workspace | None] = (), None

    @property
    def panes(self) -> list[Pane]:
        return [self.list, self.detail]

    def place(self) -> str:
        loaded = self.session.loaded
        names = (loaded.source.name, loaded.schema.database) if loaded else ()
        return ": ".join(dict.fromkeys(filter(None, names)))

    def enter(self) -> None:
        workspace, schema = self.session.workspace, self.session.schema
        if schema is not self._listed:
            self._listed, self._marks = schema, {}
        self._passed_over = passed_over(workspace, schema)
        self._rows.forget()
        self._related = (), None
        self._list_tables()
        if self.session.new_tables:
            self._point_out(self.session.new_tables)
            self.session.new_tables = ()
        if workspace and workspace.manifest.tables:
            manifest = narrowed(workspace, self.session.connected).manifest
            self.run_job("marks", "", lambda job: table_marks(manifest, schema), self._marked)
        elif self._marks:
            self._marked({})

    def _point_out(self, new: Sequence[str]) -> None:
        self._view, self._described = _RELATIONS, None
        self.clear_filter()
        self.list.go_to([table.id for table in self._tables].index(new[0]))
        self.ui.say(f"{counted(len(new), 'new table')} since the last write: {', '.join(new)}.")

    def _marked(self, marks: dict[str, Mark]) -> None:
        self._marks = marks
        self._list_tables()

    def _list_tables(self) -> None:
        gone = [Table(name, "", name, ()) for name, m in self._marks.items() if m is Mark.GONE]
        self._tables = tables = (*self.session.schema.tables, *gone)
        self._ids = frozenset(table.id for table in self.session.schema.tables)
        self._searched = [f"{t.id}\n{t.name}\n{t.comment}".casefold() for t in tables]
        self._name_cells = max(len(table.id) for table in tables)
        self._described = None
        self._show_matches()

    def _show_matches(self, cursor: int | None = None) -> None:
        matching = map(matcher(self.filter), self._searched)
        self.list.show([*compress(self._tables, matching)] if self.filter else self._tables, cursor)
        self._count()

    def _count(self) -> None:
        total, shown = len(self.session.schema.tables), len(self.list.rows)
        title = f"/{self.filter}: {shown:,} shown" if self.filter else "Tables"
        self.list.border_title = clean(title)
        self.list.border_subtitle = clean(f"{len(self.session.ticked):,} of {total:,} ticked")

    def _draw(self, table: Table, width: int) -> Content:
        ticked, skipped = table.id in self.session.ticked, table.id in self._passed_over
        return table_row(table, ticked, self._marks.get(table.id), skipped, self._name_cells, width)

    def _moved(self) -> None:
        """Describes the table under the cursor, unless it is the same one as before."""
        if self._described is None or self.list.current is not self._described:
            self._describe()

    def _describe(self, keep_place: bool = False) -> None:
        self.detail.border_title = tabs(_VIEWS, self._view)
        self._described = table = self.list.current
        if self._view == _RELATIONS:
            self._find_relations()
        if self._view == _ROWS and table and self._marks.get(table.id) is not Mark.GONE:
            self._rows.read(table)
        else:
            self._rows.forget()
        self.detail.show(partial(self._detail, table), keep_place)

    def _find_relations(self) -> None:
        inputs = self.session.inputs

        def found(built: Built) -> None:
            self._related = inputs, built
            self._describe(keep_place=True)

        if self.session.workspace and self.session.ticked and self._related[0] != inputs:
            self._related = inputs, None
            find_relations(self, found)

    def _relations(self, table: Table) -> Built | str:
        """The table's relations, or a sentence that says why they are not known."""
        if self.session.workspace is None:
            return "Relations are kept in a project: open or create one first."
        if table.id not in self.session.ticked:
            return "Tick the table to see its relations."
        return self._related[1] or "Looking for relations…"

    def _detail(self, table: Table | None, width: int) -> list[Content]:
        session = self.session
        self.detail.border_subtitle = fit_end(table.id if table else "", width - 3)
        if table is None or session.loaded is None:
            return []
        if self._marks.get(table.id) is Mark.GONE:
            text = "The database no longer has this table. Preview offers to remove its files."
            return wrapped(text, width, MUTED)
        if self._view == _RELATIONS:
            known = self._relations(table)
            choices = known if isinstance(known, str) else relation_choices(*known, table.id)
            drawn = diagram(session.schema, table, session.ticked, width)
            return [*relation_lines(choices, width), *drawn]
        if self._view == _ROWS:
            return self._rows.lines(width)
        notes = []
        if reason := self._passed_over.get(table.id):
            notes.append(f"Ticking all passes over it: {reason}.")
        try:
            workspace = self._as_generated()
            context = describe(workspace, session.schema, [table])
            skipped = context.skipped
            if workspace and context.options.flavor is not workspace.options.flavor:
                skipped = context_of(workspace, session.schema, [table]).skipped
        except UserError as error:
            return columns_view(table, None, session.ticked, [*notes, str(error)], width)
        notes += [f"It is skipped: {each.reason} (e edits it)." for each in skipped]
        notes += [each.message for each in context.warnings if each.table]
        entity = next(iter(context.entities), None)
        return columns_view(table, entity, session.ticked, notes, width)

    def _as_generated(self) -> Workspace | None:
        """The workspace with its accepted suggestions. It is cached until a choice changes."""
        session = self.session
        choices = session.inputs, session.suggestions, session.style
        if self._generated[0] != choices:
            workspace = session.workspace
            self._generated = choices, workspace and as_generated(session, workspace)
        return self._generated[1]

    @property
    def _shown(self) -> frozenset[str]:
        if not self.filter:
            return self._ids
        return self._ids & {row.id for row in self.list.rows if isinstance(row, Table)}

    @property
    def _table(self) -> Table | None:
        """The table under the cursor, if the database has it."""
        table = self.list.current
        if table and self._marks.get(table.id) is Mark.GONE:
            self.refuse(f"{table.id} is gone from the database.")
            return None
        return table

    def _set_ticks(self, ticked: Iterable[str], note: str = "") -> None:
        before = self.session.ticked
        self.session.ticked = now = frozenset(ticked)
        changes = {"ticked": len(now - before), "unticked": len(before - now)}
        said = " and ".join(f"{verb} {counted(n, 'table')}" for verb, n in changes.items() if n)
        self.ui.say(f"{said.capitalize() or 'Nothing to tick'}. {note}")
        self.list.redraw()
        self._count()
        self._describe(keep_place=True)

    def _toggle(self, group: Set[str]) -> None:
        ticked, left = toggle_all(self.session.ticked, group, self._passed_over)
        self._set_ticks(ticked, f"Passed over {len(left):,}: {', '.join(left)}" if left else "")

    def action_change(self) -> None:
        if table := self._table:
            self._set_ticks(self.session.ticked ^ {table.id})

    def action_tick_all(self) -> None:
        self._toggle(self._shown)

    def action_invert(self) -> None:
        self._set_ticks(invert_ticks(self.session.ticked, self._shown, self._passed_over))

    def action_tick_prefix(self) -> None:
        if table := self._table:
            if group := same_prefix(self.session.schema, table):
                self._toggle(group)
            else:
                self.refuse(f"{table.name} has no prefix such as sys_.")

    def action_tick_parents(self) -> None:
        self._set_ticks(with_parents(self.session.schema, self.session.ticked))

    def refilter(self) -> None:
        """Clearing the filter leaves the cursor on the table that it found."""
        found = None if self.filter else self.list.current
        self._show_matches(self._tables.index(found) if found else 0)

    def action_view(self, steps: int) -> None:
        self._view = _VIEWS[(_VIEWS.index(self._view) + steps) % len(_VIEWS)]
        self._describe()

    def action_reload(self) -> None:
        loaded = self.session.connected
        if self._view == _ROWS:
            self._rows.forget()
            self._describe()
        else:
            self.run_job("tables", "Reading the tables", lambda job: reread(loaded), self._reread)

    def _reread(self, loaded: LoadedSource) -> None:
        connection.use_source(self, loaded)
        self.enter()

    def action_edit(self) -> None:
        if self.session.workspace is None:
            self.refuse("Names are kept in a project: open or create one first.")
        elif (table := self._table) and self._view != _RELATIONS:
            self.ui.open(Grid(table, self._describe))
        elif table and isinstance(known := self._relations(table), Built):
            self.ui.open(Relations(table, known, self._describe))
        elif table:
            self.refuse(str(known))

    def action_export(self) -> None:
        if tables := self.session.ticked_tables:
            self.ui.open(Export(tables))
        else:
            self.refuse("Tick the tables to draw first.")

    def action_accept(self) -> None:
        session = self.session
        if session.ticked and projects.is_outside_a_project(session):
            projects.create_project(self, session.connected.address, super().action_accept)
        else:
            super().action_accept()
