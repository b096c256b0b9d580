"""A Plan as the rows of Preview's list, and in a few words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.content import Content

from dbjavagenix_tui.changes.model import UNSETTLED, Change, Plan, Side, Status
from dbjavagenix_tui.ui.widgets.findings import warning_lines
from dbjavagenix_tui.ui.widgets.styled_text import (
    ACCENT,
    BAD,
    BLANK,
    GOOD,
    HEADING,
    MUTED,
    NAME,
    WARN,
    clean,
    clickable,
    fit,
    fit_end,
    fit_middle,
    line,
    spread,
    tick_box,
)

STYLES = {
    Status.NEW: GOOD,
    Status.UPDATE: NAME,
    Status.MERGE: ACCENT,
    Status.CONFLICT: f"bold {BAD}",
    Status.FOREIGN: f"bold {BAD}",
    Status.ORPHAN: WARN,
    Status.DELETED: WARN,
    Status.UNCHANGED: MUTED,
}

_MOST_LISTED = 100
_SIDES = {Side.MINE: "your text", Side.GENERATED: "the generated text", None: "your edit"}


class FileGroup(NamedTuple):
    name: str
    paths: list[str]
    warnings: Sequence[str]


def file_name(path: str) -> str:
    return path.rpartition("/")[2]


def without_folders(text: str) -> str:
    """A sentence with each path in it cut down to its file's name."""
    return " ".join(map(file_name, text.split(" ")))


def draw_group(group: FileGroup, width: int) -> Content:
    count = clean(f"{len(group.paths):,}", MUTED)
    name = clean(group.name, HEADING)
    if group.name.endswith("/"):
        name = fit_end(group.name, width - count.cell_length - 1, HEADING)
    return spread(name, count, width)


def draw_change(change: Change, width: int) -> Content:
    box, word, style = tick_box(change.ticked), change.status.value, STYLES[change.status]
    if change.status in UNSETTLED:
        box = clickable(clean("[!]", style), "change")
    elif change.status is Status.UNCHANGED:
        box, word = clean("   "), "same"
    elif change.held_by:
        box, word, style = clickable(clean("[-]", WARN), "change"), "held", WARN
    elif change.released and change.status is Status.ORPHAN:
        word = "yours"
    name = clean(file_name(change.path), MUTED if change.status is Status.UNCHANGED else "")
    status = clean(word, style)
    return line(box, " ", fit_middle(name, width - 5 - status.cell_length), " ", status)


def note(change: Change, questions: Mapping[str, str]) -> str:
    """What the user should know of a file before deciding about it."""
    if question := questions.get(change.held_by or ""):
        return f"Held back by a question: {question}? Press 3 to answer it."
    if change.held_by:
        return f"Held back by {file_name(change.held_by)}: decide about that file first."
    if change.settled:
        return f"Settled with {_SIDES[change.side]}. Space takes that back."
    if change.status is Status.ORPHAN:
        if change.released:
            return "It stays, and is yours from now on."
        fate = "The write removes it." if change.ticked else "Space removes it, o makes it yours."
        return f"No longer generated{', and you edited it' * change.edited}. {fate}"
    notes = {
        Status.CONFLICT: without_folders(change.reason).replace(
            "say it with `generate --follow PATH`", "press f"
        ),
        Status.FOREIGN: "A file of yours is at this path: m keeps it, t replaces it.",
        Status.DELETED: "The write brings it back."
        if change.ticked
        else "You deleted it. Space brings it back.",
    }
    return notes.get(change.status, f"Moved from {change.moved_from}." if change.moved_from else "")


def totals(plan: Plan) -> str:
    counts = Counter("held back" if each.held_by else each.status.value for each in plan.changes)
    return ", ".join(f"{counts[word]:,} {word}" for word in (*STYLES, "held back") if counts[word])


def first_to_show(changes: Sequence[Change]) -> str:
    """The file to open on: one that needs a decision, or else generated code that changes."""
    return min(
        changes,
        key=lambda c: (
            c.status not in UNSETTLED,
            not c.held_by,
            c.status is Status.UNCHANGED,
            c.in_place,
        ),
    ).path


def group_lines(group: FileGroup, changes: Sequence[Change], width: int) -> list[Content]:
    lines = [each for text in group.warnings for each in (*warning_lines(text, width), BLANK)]
    for change in changes[:_MOST_LISTED]:
        status = fit(clean(change.status, STYLES[change.status]), 10)
        lines.append(line(status, fit_end(change.path, width - 10, MUTED)))
    if len(changes) > _MOST_LISTED:
        lines.append(clean(f"and {len(changes) - _MOST_LISTED:,} more", MUTED))
    return lines
