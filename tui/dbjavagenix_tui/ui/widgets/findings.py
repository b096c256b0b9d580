"""What validation found, and the names that the options give."""

import re
from collections.abc import Iterable, Sequence

from textual.content import Content

from dbjavagenix_tui.codegen.model import Entity
from dbjavagenix_tui.findings import Finding, Severity
from dbjavagenix_tui.ui.widgets.styled_text import (
    BAD,
    BLANK,
    GOOD,
    MUTED,
    NAME,
    WARN,
    clean,
    fit,
    fit_end,
    line,
    wrapped,
)
from dbjavagenix_tui.workflow.checks.validation import Validation
from dbjavagenix_tui.workflow.plan.draft import Draft
from dbjavagenix_tui.workflow.report.reports import draft_warnings, open_findings

_MOST_WARNINGS = 200
_COORDINATES = re.compile(r" \(\S+:\S+\)")


def warning_lines(text: str, width: int) -> list[Content]:
    return wrapped(text, width, lead=clean("! ", f"bold {WARN}"))


def finding_lines(findings: Iterable[Finding], width: int, repairing: bool) -> list[Content]:
    """With `repairing`, the edits of build files are taken to be ticked."""
    lines = []
    for finding in findings:
        fix = finding.fix
        if finding.repaired_by:
            fix = f"Tick {finding.repaired_by} in Preview to add it."
        if finding.repaired_by and repairing:
            brief = _COORDINATES.sub("", finding.message)
            lines += warning_lines(f"{brief} The write adds it to {finding.repaired_by}.", width)
            continue
        if finding.severity is Severity.ERROR:
            lines += wrapped(finding.message, width, BAD, clean("✗ ", f"bold {BAD}"))
        else:
            lines += warning_lines(finding.message, width)
        lines += wrapped(fix, width, MUTED, Content("  ")) if fix else []
    return lines


def validation_lines(validation: Validation, width: int) -> list[Content]:
    """The findings, those that block a write first, and then the checks that passed."""
    findings = sorted(validation.findings, key=lambda each: bool(each.repaired_by))
    passed = wrapped(", ".join(validation.passed), width, lead=clean("✓ ", f"bold {GOOD}"))
    return [*finding_lines(findings, width, repairing=True), *passed]


def example_line(entity: Entity, width: int) -> Content:
    """A table's class and route."""
    route = line("  ", (entity.route, GOOD)) if entity.route else BLANK
    table = fit(clean(entity.table.id), min(clean(entity.table.id).cell_length, width // 4))
    room = max(width - table.cell_length - 3 - route.cell_length, width // 2)
    return line(table, (" → ", MUTED), fit_end(entity.qualified_name, room, NAME), route)


def example_lines(entity: Entity, files: Sequence[tuple[str, str]], width: int) -> list[Content]:
    """A table's class and route, and the kind and name of each of its files."""
    rows = (line(fit(clean(kind, MUTED), 13), fit_end(name, width - 13)) for kind, name in files)
    return [example_line(entity, width), *rows]


def warnings_by_table(draft: Draft) -> dict[str, list[str]]:
    """A Draft's warnings by table. Those about no table are under the empty name."""
    found = {"": [*draft.schema.warnings, *(each.message for each in open_findings(draft))]}
    for question in draft.questions:
        for table in question.tables:
            found.setdefault(table, []).append(f"Question: {question.text}?")
    for notice in draft.context.warnings:
        found.setdefault(notice.table, []).append(notice.message)
    for name in draft.selection.gone:
        found.setdefault(name, []).append("The database no longer has this table.")
    for skipped in draft.context.skipped:
        found.setdefault(skipped.name, []).append(f"Skipped: {skipped.reason}")
    return found


def draft_lines(draft: Draft, width: int) -> list[Content]:
    """A Draft's warnings and open findings."""
    skipped = (f"{each.name} is skipped: {each.reason}" for each in draft.context.skipped)
    missing = (f"Left out, {each.key}: {each.text}" for each in draft.styled.not_learned)
    asked = (f"Question: {e.text}? ({e.evidence})" for e in draft.questions)
    texts = (*asked, *missing, *skipped, *draft_warnings(draft))
    lines = finding_lines(open_findings(draft), width, repairing=False)
    lines += (each for text in texts[:_MOST_WARNINGS] for each in warning_lines(text, width))
    if len(texts) > _MOST_WARNINGS:
        more = len(texts) - _MOST_WARNINGS
        lines.append(clean(f"  and {more:,} more, each beside its table in Preview", MUTED))
    return lines
