"""The grid of one table's overrides: its class, route, key and layers, and each column's."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from textual.content import Content

from dbjavagenix_tui.codegen.artifacts import TABLE_LAYERS, Layer
from dbjavagenix_tui.codegen.model import Entity, Property
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, Flavor, TableOverride
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Column, Table
from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.dialogs.dialog import Dialog
from dbjavagenix_tui.ui.dialogs.picker import Choice, TickPicker
from dbjavagenix_tui.ui.requests import as_generated
from dbjavagenix_tui.ui.settings import Command, Setting, change_row, draw_row
from dbjavagenix_tui.ui.widgets.panes import Heading, Pane, RowList
from dbjavagenix_tui.ui.widgets.prompt import Question
from dbjavagenix_tui.ui.widgets.styled_text import (
    ACCENT,
    KEY,
    MUTED,
    NAME,
    WARN,
    clean,
    clickable,
    fit,
    line,
)
from dbjavagenix_tui.workflow.explain.entities import entity_of
from dbjavagenix_tui.workflow.explain.layer_names import layer_name, what_was_kept
from dbjavagenix_tui.workflow.recipe.adjustments import column_override, with_column
from dbjavagenix_tui.workflow.recipe.settings import override_of, with_override
from dbjavagenix_tui.workflow.workspace import Workspace


class _Cell(NamedTuple):
    field: str
    """The name of a field of ColumnOverride."""
    title: str
    cells: int = 0
    """Its width; 0 to share what is left."""


_CELLS = (
    _Cell("name", "Java name"),
    _Cell("type", "Java type"),
    _Cell("omit", "Omit", 7),
    _Cell("read_only", "Read-only", 11),
    _Cell("secret", "Secret", 8),
)


class Grid(Dialog):
    KEYS = keys.GRID
    HINTS = ("accept", "change", "sideways(1)", "sideways(-1)", "delete")

    def __init__(self, table: Table, closed: Callable[[], None]) -> None:
        super().__init__(f"Edit {table.id}")
        self.frame.styles.max_height = len(table.columns) + 13
        self.list: RowList[Setting | Command | Column] = RowList(self._draw)
        self._table = table
        self._then = closed
        self._cell = 0
        self._entity: Entity | None = None

    @property
    def panes(self) -> list[Pane]:
        return [self.list]

    @property
    def _override(self) -> TableOverride:
        return override_of(self.session.opened.recipe, self._table.id)

    def enter(self) -> None:
        self._redraw()
        self._entity = self._entity_in(self.session.opened)
        self._redraw()

    def _entity_in(self, workspace: Workspace) -> Entity | None:
        return entity_of(as_generated(self.session, workspace), self.session.schema, self._table)

    def on_resize(self) -> None:
        self.call_after_refresh(self._redraw)

    def _redraw(self) -> None:
        entity, own = self._entity, self._override
        self.frame.border_subtitle = clean("* your choice")

        def text(label: str, field: str, value: str) -> Setting:
            chosen = "your choice" if getattr(own, field) is not None else ""
            store, reset = partial(self._set, field), partial(self._set, field, None)
            return Setting(label, value, store, origin=chosen, reset=reset)

        def several(label: str, field: str, value: Sequence[str], names: Sequence[str]) -> Command:
            picker = partial(TickPicker, label, [Choice(name) for name in names], value)
            store = self._set_layers if field == "layers" else partial(self._set, field)
            shown = (", ".join(value) or "none") + "*" * (getattr(own, field) is not None)
            return Command(
                label,
                lambda: self.ui.open(picker(store)),
                value=shown,
                mark="",
                reset=partial(self._set, field, None),
            )

        prefix = self.session.opened.options.route_prefix.strip("/")
        route = (entity.route or "").strip("/").removeprefix(prefix).lstrip("/") if entity else ""
        key = [each.column.name for each in entity.key] if entity else []
        layers = [n for n, layer in self._layers.items() if entity and layer in entity.layers]
        names = [column.name for column in self._table.columns]
        titles = self._row([clean(f" {cell.title}") for cell in _CELLS], "Column", self._width)
        self.list.show(
            [
                text("Class", "class_name", own.class_name or (entity.name if entity else "")),
                text("Route", "route", own.route or route),
                several("Key", "key", key, names),
                several("Layers", "layers", layers, list(self._layers)),
                Heading(""),
                Heading(f" {titles.plain}"),
                *self._table.columns,
            ]
        )

    @property
    def _width(self) -> int:
        """The width of a row, which is the same with and without a scrollbar."""
        return (self.list.size.width or 74) - 4

    def _row(self, cells: Sequence[Content], name: str, width: int) -> Content:
        share = max((width - sum(cell.cells for cell in _CELLS)) // 3, 4)
        fitted = (fit(text, cell.cells or share) for text, cell in zip(cells, _CELLS, strict=True))
        return line(fit(clean(name), share), *fitted)

    def _draw(self, row: Setting | Command | Column, width: int) -> Content:
        if not isinstance(row, Column):
            return draw_row(row, width)
        own = self._column_override(row)
        cells = []
        for index, cell in enumerate(_CELLS):
            value, chosen = self._value(row, cell.field), getattr(own, cell.field) is not None
            text = ("[x]" if value else "[ ]") if isinstance(value, bool) else value or "-"
            style = ACCENT if chosen else NAME if value else MUTED
            here = row is self.list.current and index == self._cell
            content = clean(text + "*" * chosen, f"reverse {style}" if here else style)
            cells.append(clickable(line(("▸" if here else " ", KEY), content), f"cell({index})"))
        return self._row(cells, row.name, self._width)

    def _column_override(self, column: Column) -> ColumnOverride:
        return column_override(self._override, self._table, column.name)

    def _value(self, column: Column, field: str) -> str | bool:
        properties: Sequence[Property] = self._entity.properties if self._entity else ()
        found = next((each for each in properties if each.column.name == column.name), None)
        values: dict[str, str | bool] = {
            "name": found.name if found else "",
            "type": found.java_type if found else "",
            "omit": found is None and self._entity is not None,
            "read_only": found is not None and found.read_only,
            "secret": found is not None and found.secret,
        }
        return values[field]

    def _apply(self, override: TableOverride) -> None:
        """Nothing is kept unless a class can still be made of the table."""
        workspace = with_override(self.session.opened, self._table.id, override)
        entity = self._entity_in(workspace)
        if entity is None and self._entity is not None:
            raise UserError("Bad choice", "no class could be made of the table with it.")
        self.session.workspace, self._entity = workspace, entity
        self._redraw()

    def _set(self, field: str, value: str | tuple[str, ...] | None) -> None:
        self._apply(replace(self._override, **{field: value or None}))

    @property
    def _flavor(self) -> Flavor:
        return self._entity.flavor if self._entity else self.session.opened.options.flavor

    @property
    def _layers(self) -> dict[str, Layer]:
        return {layer_name(layer, self._flavor): layer for layer in TABLE_LAYERS}

    def _set_layers(self, names: tuple[str, ...]) -> None:
        chosen = tuple(layer for name, layer in self._layers.items() if name in names)
        self._set("layers", chosen)
        if kept := what_was_kept(chosen, self._flavor):
            self.frame.border_subtitle = clean(kept, WARN)

    def _set_cell(self, column: Column, field: str, value: str | bool | None) -> None:
        value = value.strip() or None if isinstance(value, str) else value
        own = replace(self._column_override(column), **{field: value})
        self._apply(with_column(self._override, self._table, column.name, own))

    def action_sideways(self, direction: int) -> None:
        self._cell = max(min(self._cell + direction, len(_CELLS) - 1), 0)
        self.list.redraw()

    def action_cell(self, index: int) -> None:
        self._cell = index
        self.action_change()

    def action_change(self) -> None:
        row, cell = self.list.current, _CELLS[self._cell]
        if isinstance(row, Column):
            value = self._value(row, cell.field)
            store = partial(self._set_cell, row, cell.field)
            if isinstance(value, str):
                self.ask(Question(f"{cell.title} of {row.name}", value, store))
            else:
                # Pressed twice, it leaves no trace in the recipe.
                chosen = getattr(self._column_override(row), cell.field) is not None
                store(None)
                if not chosen or self._value(row, cell.field) == value:
                    store(not value)
        elif row:
            change_row(self, row)

    def action_delete(self) -> None:
        row = self.list.current
        if isinstance(row, Column):
            self._set_cell(row, _CELLS[self._cell].field, None)
        elif row and row.reset:
            row.reset()

    def action_accept(self) -> None:
        self.action_back()

    def action_back(self) -> None:
        self.close(self._then)
