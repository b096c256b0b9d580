"""A row that holds a value, as Context and the forms show and change it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from textual.content import Content

from dbjavagenix_tui.ui.page import Page
from dbjavagenix_tui.ui.widgets.prompt import Question
from dbjavagenix_tui.ui.widgets.styled_text import (
    ACCENT,
    MUTED,
    NAME,
    clean,
    clickable,
    fit,
    fit_end,
    line,
    spread,
    tick_box,
)

if TYPE_CHECKING:
    from dbjavagenix_tui.workflow.explain.comparisons import Compare

_LABEL_CELLS = 24


class Setting(NamedTuple):
    label: str
    value: str | bool
    store: Callable[[Any], None]
    """Takes a value of the same type, and refuses it by raising UserError."""
    help: str = ""
    choices: tuple[str, ...] = ()
    origin: str = ""
    reset: Callable[[], None] | None = None
    placeholder: str = ""
    secret: bool = False
    key: str = ""
    """The recipe's name for it."""
    compare: Compare | None = None
    """For showing the code that it changes."""


class Command(NamedTuple):
    """A row that does something."""

    label: str
    run: Callable[[], None]
    help: str = ""
    value: str = ""
    mark: str = "+"
    reset: Callable[[], None] | None = None
    compare: Compare | None = None


def label_cells(width: int) -> int:
    return min(_LABEL_CELLS, width * 2 // 5)


def draw_row(row: Setting | Command, width: int, indent: str = "") -> Content:
    cells = label_cells(width)
    if isinstance(row, Command):
        label = line(indent, (f"{row.mark} " if row.mark else "", ACCENT), row.label)
        return line(fit(label, cells), " ", (row.value, NAME)) if row.value else label
    value = _value(row)
    room = max(width - cells - 3 - value.cell_length, 12)
    origin = fit_end(row.origin, room, ACCENT if row.origin == "your choice" else MUTED)
    return spread(line(fit(line(indent, row.label), cells), " ", value), origin, width)


def _value(setting: Setting) -> Content:
    value = setting.value
    if isinstance(value, bool):
        return tick_box(value)
    if setting.choices:
        return line(
            clickable(clean("‹ ", ACCENT), "sideways(-1)"),
            (value, NAME),
            clickable(clean(" ›", ACCENT), "sideways(1)"),
        )
    if not value:
        return clean(setting.placeholder or "none", f"italic {MUTED}")
    return clean("•" * 8 if setting.secret else value, NAME)


def change_row(page: Page, row: Setting | Command, direction: int = 1) -> None:
    if isinstance(row, Command):
        row.run()
    elif isinstance(row.value, bool):
        row.store(not row.value)
    elif row.choices:
        here = row.choices.index(row.value) if row.value in row.choices else -direction
        row.store(row.choices[(here + direction) % len(row.choices)])
    else:
        store = row.store if row.secret else lambda text: row.store(text.strip())
        page.ask(Question(row.label, row.value, store, row.secret, placeholder=row.placeholder))


def has_choices(row: object) -> bool:
    return isinstance(row, Setting) and bool(row.choices)
