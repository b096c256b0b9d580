"""`check`: says whether the code is in step with the database and the recipe."""

from dbjavagenix_tui.cli import plan_text
from dbjavagenix_tui.cli.exits import ATTENTION, DONE, finish
from dbjavagenix_tui.cli.options import Place
from dbjavagenix_tui.cli.output import show, show_json, tell
from dbjavagenix_tui.cli.steps import draft_for, open_project, tell_findings
from dbjavagenix_tui.cli.suggestion_text import tell_questions
from dbjavagenix_tui.windows import shell_word
from dbjavagenix_tui.workflow.plan.likely_renames import hint
from dbjavagenix_tui.workflow.report import reports
from dbjavagenix_tui.workflow.report.drift import check_of
from dbjavagenix_tui.workflow.request import Request


def check(place: Place, diff: bool, as_json: bool) -> None:
    draft = draft_for(place, open_project(place), Request())
    plan, checked = draft.plan, check_of(draft)
    if as_json:
        entries = [
            {"table": d.table or None, "causes": d.causes, "details": d.details, "files": d.files}
            for d in checked.drift
        ]
        unchecked = [
            {"datasource": e.name or None, "tables": e.tables} for e in draft.other_datasources
        ]
        found = {"drift": entries, "unchecked": unchecked, "faults": checked.faults}
        show_json(reports.draft_report(draft, diff) | found)
    else:
        for each in checked.drift:
            show(str(each))
        plan_text.show_changes(plan)
        if diff:
            plan_text.show_diffs(plan)
    for warning in (*draft.schema.warnings, *map(hint, draft.likely_renames)):
        tell(f"warning: {warning}", "yellow")
    tell_findings(draft.validation.blocking())
    for fault in checked.faults:
        tell(f"error: {fault}", "red")
    for other in draft.other_datasources:
        tell(f"Not checked: {other}. Run {other.command('check')}.", "yellow")
    if note := reports.new_tables_note(draft):
        tell(note)
    tell_questions(draft)
    if checked.is_stale:
        flags = "" if plan.pending else " with the flags named above"
        named = [("--profile", place.profile), ("--engine", place.engine)]
        named += [("--sql", path) for path in place.sql]
        source = "".join(f" {flag} {shell_word(value)}" for flag, value in named if value)
        advice = f"Run `dbjavagenix-tui generate{source}`{flags}."
        tell(f"Out of step ({plan_text.totals(plan)}). {advice}", "yellow")
    elif checked.faults:
        tell("The generator has nothing to add. Put those files right by hand.", "yellow")
    elif not draft.questions:
        tell(f"In step ({plan_text.totals(plan)}).", "green")
    finish(DONE if checked.passed else ATTENTION)
