"""A table in the Tables screen: its row in the list, its columns, and its first rows."""

import json
import re
from collections.abc import Collection, Iterator, Sequence

from textual.content import Content

from dbjavagenix_tui.codegen.model import Entity, Property
from dbjavagenix_tui.schema.model import Column, Table, TableKind
from dbjavagenix_tui.schema.rows import Rows, Value
from dbjavagenix_tui.ui.widgets.styled_text import (
    ACCENT,
    BAD,
    BLANK,
    GOOD,
    HEADING,
    MUTED,
    NAME,
    WARN,
    aligned,
    clean,
    fit,
    fit_middle,
    line,
    spread,
    tick_box,
    wrapped,
)
from dbjavagenix_tui.workflow.report.drift import Mark

_MARK_STYLES = {Mark.NEW: GOOD, Mark.CHANGED: WARN, Mark.GONE: BAD}
_NAME_CELLS = 20
_REMARK_CELLS = 12
_VALUE_CELLS = 30
# PostgreSQL prints the SQL standard's long names. These are the ones that people write.
_SHORT_TYPES = (
    (r"^character varying\b", "varchar"),
    (r"^character\b", "char"),
    (r"^bit varying\b", "varbit"),
    (r"^(time(?:stamp)?)(\(\d\))? with time zone", r"\1tz\2"),
    (r"^(time(?:stamp)?(?:\(\d\))?) without time zone", r"\1"),
)


def table_row(
    table: Table, ticked: bool, mark: Mark | None, passed_over: bool, name_cells: int, width: int
) -> Content:
    tags = [clean(mark, _MARK_STYLES[mark])] if mark else []
    if table.kind is TableKind.VIEW:
        tags.append(clean("view", NAME))
    elif table.columns and not table.primary_key:
        tags.append(clean("! no key", WARN))
    if passed_over and not ticked:
        tags.append(clean("skip", MUTED))
    right = Content(" ").join(tags)
    name = clean(table.id, f"strike {MUTED}" if mark is Mark.GONE else "")
    room = width - 4 - (right.cell_length + 1 if right else 0)
    if table.id != table.name and name.cell_length > room:
        name = fit_middle(name, room)  # Or a long schema would leave nothing of the table's name.
    left = line("    " if mark is Mark.GONE else line(tick_box(ticked), " "), name)
    start = max(left.cell_length, 4 + min(name_cells, width // 2)) + 1
    if table.comment and width - start - right.cell_length > 4:
        left = line(fit(left, start), (table.comment, MUTED))
    return spread(left, right, width)


def columns_view(
    table: Table, entity: Entity | None, ticked: Collection[str], notes: list[str], width: int
) -> list[Content]:
    lines = wrapped(table.comment, width, "italic") if table.comment else []
    if entity:
        route = line((" at ", MUTED), (entity.route, GOOD)) if entity.route else BLANK
        lines += wrapped(line(("class ", MUTED), (entity.name, f"bold {NAME}"), route), width)
    for note in notes:
        lines += wrapped(note, width, WARN, clean("! ", WARN))
    lines += [BLANK, *_columns(table, entity, width)]
    for title, facts in (("Keys", _keys(table, ticked)), ("Indexes", _indexes(table))):
        if found := [each for fact in facts for each in wrapped(fact, width, lead=Content(" "))]:
            lines += [BLANK, clean(title, HEADING), *found]
    return lines


def _columns(table: Table, entity: Entity | None, width: int) -> list[Content]:
    """One line for each where that fits, or else the Java side under the SQL side."""
    properties = entity.by_column if entity else {}
    referring = table.foreign_key_columns
    rows = []
    for column in table.columns:
        marks = ["PK"] * (column.name in table.primary_key) + ["FK"] * (column.name in referring)
        found = properties.get(column.name)
        java = line((found.java_type, NAME), " ", found.name) if found else clean("left out", MUTED)
        sql = line((_short_type(column), MUTED), (" " * bool(marks) + " ".join(marks), ACCENT))
        rows.append((clean(column.name, "bold"), sql, java, _remarks(column, found)))
    single, used = _fitting(rows, width)
    lines = []
    shown = 4 if used + _REMARK_CELLS <= width else 3
    one_line = iter(aligned((rows[index][:shown] for index in sorted(single)), width))
    name_cells = 0 if single else min(max((r[0].cell_length for r in rows), default=0), _NAME_CELLS)
    for index, (name, sql, java, remarks) in enumerate(rows):
        if index in single:
            lines.append(next(one_line))
        else:
            padded = fit(name, max(name.cell_length, name_cells))
            lines += [line(padded, "  ", sql), line(("  └ ", MUTED), java, "  ", remarks)]
    return lines


def _fitting(rows: Sequence[Sequence[Content]], width: int) -> tuple[set[int], int]:
    """The rows whose first three cells fit, and the width that they use. None, unless most do."""
    sizes = [[cell.cell_length for cell in row[:3]] for row in rows]
    order = sorted(range(len(rows)), key=lambda index: sum(sizes[index]))
    widest, fitting = [0, 0, 0], set()
    for index in order:
        wider = list(map(max, widest, sizes[index]))
        if sum(wider) + 4 <= width:
            widest = wider
            fitting.add(index)
    return fitting if len(fitting) * 3 >= len(rows) * 2 else set(), sum(widest) + 4


def _short_type(column: Column) -> str:
    text = column.type.raw
    for long, short in _SHORT_TYPES:
        text = re.sub(long, short, text)
    return text


def _remarks(column: Column, found: Property | None) -> Content:
    facts = {
        "secret": found is not None and found.secret,
        "generated": column.generated,
        "not null": not column.nullable and not column.generated,
    }
    words = ", ".join(word for word, holds in facts.items() if holds)
    return line((words + "  " * bool(words), MUTED), (column.comment, f"italic {MUTED}")).rstrip()


def _keys(table: Table, ticked: Collection[str]) -> Iterator[Content]:
    if table.primary_key:
        yield line(("PK ", ACCENT), ", ".join(table.primary_key))
    for key in table.foreign_keys:
        note = "" if key.target in ticked or table.id not in ticked else " (not ticked)"
        yield line(("FK ", ACCENT), f"{', '.join(key.columns)} → {key.target}", (note, WARN))


def _indexes(table: Table) -> Iterator[Content]:
    for index in table.indexes:
        unique = "unique " if index.unique else ""
        yield line((unique, ACCENT), ", ".join(index.columns), (f"  {index.name}", MUTED))


def rows_view(rows: Rows) -> list[Content]:
    header = [clean(name, HEADING) for name in rows.columns]
    body = ([_cell(v).truncate(_VALUE_CELLS, ellipsis=True) for v in row] for row in rows.rows)
    widest = max((_VALUE_CELLS, *(name.cell_length for name in header)))
    lines = aligned(([*cells, BLANK] for cells in (header, *body)), widest)
    if rows.truncated or not rows.rows:
        lines.append(clean("… and more" if rows.truncated else "It has no rows.", MUTED))
    return lines


def _cell(value: Value) -> Content:
    if value is None:
        return clean("NULL", f"italic {MUTED}")
    if isinstance(value, str):
        return clean(value[: _VALUE_CELLS + 1])
    return clean(json.dumps(value, ensure_ascii=False)[: _VALUE_CELLS + 1], ACCENT)
