"""A table drawn with its parents above it and its children below. Arrows point at parents."""

from collections.abc import Collection, Iterable

from textual.content import Content

from dbjavagenix_tui.schema.model import ForeignKey, Schema, Table
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.ui.widgets.styled_text import (
    ACCENT,
    BLANK,
    GOOD,
    MUTED,
    NAME,
    clean,
    fit,
    line,
)
from dbjavagenix_tui.workflow.explain.related_tables import children

_MOST_CHILDREN = 40


def diagram(schema: Schema, table: Table, ticked: Collection[str], width: int) -> list[Content]:
    def box(name: str, key: ForeignKey, wires: Iterable[str]) -> list[Content]:
        label = line(("[x] ", GOOD) if name in ticked else ("[ ] ", MUTED), name)
        label = fit(label, min(label.cell_length, width - 10))
        rule = "─" * (label.cell_length + 2)
        above, beside, below = wires
        joined = f"{', '.join(key.columns)} → {', '.join(key.target_columns)}"
        return [
            line((above, ACCENT), (f"╭{rule}╮", MUTED)),
            line((beside, ACCENT), ("│ ", MUTED), label, (" │ ", MUTED), (joined, MUTED)),
            line((below, ACCENT), (f"╰{rule}╯", MUTED)),
        ]

    up = [key for key in table.foreign_keys if key.target != table.id]
    down = [
        (child.id, key)
        for child in children(schema, table)
        for key in child.foreign_keys
        if key.target == table.id
    ]
    lines = []
    for number, key in enumerate(up):
        first = ("      ", "  ╭──▶", "  │   ")
        lines += box(key.target, key, ("  │   ", "  ├──▶", "  │   ") if number else first)
    lines += _centre(table, bool(up), width)
    shown = down[:_MOST_CHILDREN]
    for number, (name, key) in enumerate(shown, 1):
        above = "  ▲   " if number == 1 else "  │   "
        last = number == len(shown)
        lines += box(
            name, key, (above, "  ╰───", "      ") if last else (above, "  ├───", "  │   ")
        )
    if len(down) > len(shown):
        lines.append(clean(f"      and {counted(len(down) - len(shown), 'other')}", MUTED))
    if not table.foreign_keys and not down:
        lines += [BLANK, clean("No foreign key leads here or away.", MUTED)]
    return lines


def _centre(table: Table, has_parents: bool, width: int) -> list[Content]:
    inside = [clean(table.id, f"bold {NAME}")]
    if table.primary_key:
        inside.append(line(("PK ", ACCENT), ", ".join(table.primary_key)))
    for key in table.foreign_keys:
        itself = " ↺ itself" if key.target == table.id else ""
        inside.append(line(("FK ", ACCENT), ", ".join(key.columns), (itself, MUTED)))
    cells = min(max(each.cell_length for each in inside), width - 4)
    return [
        clean(f"┏━{'┷' if has_parents else '━'}{'━' * cells}┓", NAME),
        *(line(("┃ ", NAME), fit(each, cells), (" ┃", NAME)) for each in inside),
        clean(f"┗{'━' * (cells + 2)}┛", NAME),
    ]
