"""Turns a table's relations on and off, renames them, and chooses its label."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from textual.content import Content

from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.current_run import Built
from dbjavagenix_tui.ui.dialogs.dialog import Dialog
from dbjavagenix_tui.ui.dialogs.picker import Choice, Picker
from dbjavagenix_tui.ui.settings import Command, draw_row
from dbjavagenix_tui.ui.tables.relation_rows import relation_row
from dbjavagenix_tui.ui.tables.relation_search import find_relations
from dbjavagenix_tui.ui.widgets.panes import Heading, Pane, RowList
from dbjavagenix_tui.ui.widgets.prompt import Question
from dbjavagenix_tui.ui.widgets.styled_text import MUTED
from dbjavagenix_tui.workflow.explain.entities import entity_of
from dbjavagenix_tui.workflow.recipe.relation_choices import (
    RelationChoice,
    label_columns,
    relation_choices,
    with_relation,
)
from dbjavagenix_tui.workflow.recipe.settings import override_of, with_override
from dbjavagenix_tui.workflow.workspace import Workspace

_LABEL_HELP = Heading("What other tables show of a row that they refer to:", MUTED)


class Relations(Dialog):
    KEYS = keys.RELATIONS
    HINTS = ("accept", "change", "edit")

    def __init__(self, table: Table, built: Built, closed: Callable[[], None]) -> None:
        super().__init__(f"Relations of {table.id}")
        self.frame.styles.max_height = len(relation_choices(*built, table.id)) + 9
        self.list: RowList[RelationChoice | Command] = RowList(self._draw)
        self._table, self._built, self._then = table, built, closed
        self._name_cells = 0

    @property
    def panes(self) -> list[Pane]:
        return [self.list]

    def hints(self) -> Sequence[str]:
        return ("accept", "change", "delete") if self._on_label else self.HINTS

    def relabel(self, key: keys.Key) -> keys.Key:
        return key._replace(label="Choose") if self._on_label and key.action == "change" else key

    @property
    def _on_label(self) -> bool:
        return isinstance(self.list.current, Command)

    def enter(self) -> None:
        self._show(self._built)

    def _show(self, built: Built) -> None:
        self._built = built
        choices = relation_choices(*built, self._table.id)
        self._name_cells = max((len(each.name) for each in choices), default=0)
        shown, fitting = label_columns(built.context, self._table.id)
        title, current = f"Which column labels a row of {self._table.id}?", "".join(shown[:1])
        picker = partial(Picker, title, [*map(Choice, fitting)], self._set_label, current)
        label = Command(
            "Label column",
            lambda: self.ui.open(picker()),
            value=" ".join(shown) or "none",
            mark="",
            reset=partial(self._set_label, None),
        )
        self.list.show([*choices, *[Heading("")] * bool(choices), _LABEL_HELP, label])

    def _draw(self, row: RelationChoice | Command, width: int) -> Content:
        if isinstance(row, Command):
            return draw_row(row, width)
        return relation_row(row, self._name_cells, width)

    def _apply(self, workspace: Workspace) -> None:
        """Keeps a choice. An invalid name raises UserError."""
        entity_of(workspace, self.session.schema, self._table)
        self.session.workspace = workspace
        find_relations(self, self._show)

    def _set_label(self, column: str | None) -> None:
        own = replace(override_of(self.session.opened.recipe, self._table.id), label=column)
        self._apply(with_override(self.session.opened, self._table.id, own))

    def _set_name(self, choice: RelationChoice, name: str) -> None:
        self.session.accepted -= {choice.id}
        self._apply(with_relation(self.session.opened, self._table.id, choice, name.strip()))

    def action_change(self) -> None:
        row = self.list.current
        if isinstance(row, RelationChoice):
            self._set_name(row, "" if row.on else row.name)
        elif row:
            row.run()

    def action_edit(self) -> None:
        row = self.list.current
        if isinstance(row, RelationChoice):
            self.ask(Question("Name in the API", row.name, partial(self._set_name, row)))
        else:
            self.action_change()

    def action_delete(self) -> None:
        row = self.list.current
        if isinstance(row, Command) and row.reset:
            row.reset()

    def action_accept(self) -> None:
        self.action_back()

    def action_back(self) -> None:
        self.close(self._then)
