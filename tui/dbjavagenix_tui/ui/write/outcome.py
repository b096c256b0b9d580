"""What a write is about to do, what it did, and how the compilation went."""

from collections import Counter
from collections.abc import Iterable, Sequence

from textual.content import Content

from dbjavagenix_tui.changes.model import Change, Status, Written
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.ui.widgets.findings import warning_lines
from dbjavagenix_tui.ui.widgets.styled_text import (
    ACCENT,
    BAD,
    BLANK,
    GOOD,
    MUTED,
    NAME,
    WARN,
    clean,
    clickable,
    duration,
    fit,
    fit_end,
    line,
    wrapped,
)
from dbjavagenix_tui.workflow.build.compiler import BuildResult

_VERBS = {
    Status.NEW: "create",
    Status.DELETED: "create",
    Status.UPDATE: "update",
    Status.MERGE: "merge",
    Status.CONFLICT: "merge",
}
_STYLES = {"create": GOOD, "update": NAME, "merge": ACCENT, "remove": WARN}
_MOST_FILES = 2000

FileAction = tuple[str, str]
"""A verb and a path."""


def planned(changes: Iterable[Change]) -> list[FileAction]:
    return [("remove" if c.result is None else _VERBS[c.status], c.path) for c in changes]


def done(written: Written) -> list[FileAction]:
    groups = written.created, written.updated, written.merged, written.removed
    return [(verb, path) for verb, paths in zip(_STYLES, groups, strict=True) for path in paths]


def totals_sentence(actions: Sequence[FileAction], ending: str = "") -> str:
    """`Create 9 files, update 4, merge 1.` The ending `d` puts it in the past."""
    counts = Counter(verb for verb, _ in actions)
    if not counts:
        return f"Update{ending} the records in .dbjavagenix, and no other file."
    first, *rest = [(verb + ending, counts[verb]) for verb in _STYLES if counts[verb]]
    others = "".join(f", {verb} {count:,}" for verb, count in rest)
    return f"{first[0].capitalize()} {counted(first[1], 'file')}{others}."


def action_lines(actions: Sequence[FileAction], ending: str, width: int) -> list[Content]:
    lines = [
        line(fit(clean(verb + ending, _STYLES[verb]), 8), fit_end(path, width - 8))
        for verb, path in actions[:_MOST_FILES]
    ]
    more = len(actions) - _MOST_FILES
    return [*lines, clean(f"and {more:,} more", MUTED)] if more > 0 else lines


def passed(text: str, width: int) -> list[Content]:
    return wrapped(text, width, "bold", clean("✓ ", f"bold {GOOD}"))


def failed(text: str, width: int) -> list[Content]:
    return wrapped(text, width, f"bold {BAD}", clean("✗ ", BAD))


def button(label: str, action: str) -> Content:
    return clickable(clean(f"[ {label} ]", "bold reverse $text-success"), action)


def command_lines(label: str, command: str, width: int) -> list[Content]:
    return wrapped(command, width, f"bold {NAME}", clean(f"  {label} ", MUTED)) if command else []


def _paths(paths: Sequence[str], width: int) -> list[Content]:
    return [line("  ", fit_end(path, width - 2, NAME)) for path in paths[:_MOST_FILES]]


def format_lines(result: BuildResult, width: int) -> list[Content]:
    if result.ok:
        lines = passed(result.formatted_note, width)
    else:
        said = "was cancelled" if result.cancelled else "failed: see its output"
        lines = warning_lines(f"The formatter {said}.", width)
    if result.also_formatted:
        lines += warning_lines(result.also_formatted_note, width)
    return [*lines, *_paths(result.also_formatted, width)]


def build_lines(result: BuildResult, width: int) -> list[Content]:
    if result.ok:
        return passed(f"It compiles ({duration(result.seconds)}).", width)
    if result.cancelled:
        return warning_lines("The compilation was cancelled.", width)
    if result.format_check:
        top = failed(result.format_failure, width)
        return [*top, *_paths(result.misformatted, width), BLANK]
    errors = counted(len(result.errors), "error") if result.errors else "see the build's output"
    lines = failed(f"It does not compile: {errors}.", width)
    for error in result.errors:
        lines.append(line("  ", fit_end(f"{error.path}:{error.line}", width - 2, NAME)))
        lines += wrapped(error.message, width, lead=Content("    "))
    return [*lines, BLANK]
