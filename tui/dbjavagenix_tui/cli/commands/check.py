"""`check`: says whether the code is in step with the database and the recipe."""

from dbjavagenix_tui.changes.faults import faults
from dbjavagenix_tui.changes.plan import pending
from dbjavagenix_tui.cli import plan_text
from dbjavagenix_tui.cli.exits import ATTENTION, DONE, finish
from dbjavagenix_tui.cli.options import Place
from dbjavagenix_tui.cli.output import show, show_json, tell
from dbjavagenix_tui.cli.steps import draft_for, open_project, tell_findings
from dbjavagenix_tui.windows import shell_word
from dbjavagenix_tui.workflow.drift import drift, is_drift
from dbjavagenix_tui.workflow.plan.policy import Policy
from dbjavagenix_tui.workflow.renames.likely import hint
from dbjavagenix_tui.workflow.report import reports


def check(place: Place, diff: bool, as_json: bool) -> None:
    draft = draft_for(place, open_project(place), Policy())
    plan = draft.plan
    moved = drift(plan, draft.schema)
    wrong = faults(plan)
    stale = any(map(is_drift, plan.changes))
    if as_json:
        entries = [
            {"table": d.table or None, "causes": d.causes, "details": d.details, "files": d.files}
            for d in moved
        ]
        unchecked = [{"datasource": e.name or None, "tables": e.tables} for e in draft.elsewhere]
        found = {"drift": entries, "unchecked": unchecked, "faults": wrong}
        show_json(reports.draft_report(draft, diff) | found)
    else:
        for each in moved:
            show(str(each))
        plan_text.show_changes(plan)
        if diff:
            plan_text.show_diffs(plan)
    for warning in (*draft.schema.warnings, *map(hint, draft.likely_renames)):
        tell(f"warning: {warning}", "yellow")
    errors = draft.validation.blocking()
    tell_findings(errors)
    for fault in wrong:
        tell(f"error: {fault}", "red")
    for other in draft.elsewhere:
        tell(f"Not checked: {other}. Run {other.command('check')}.", "yellow")
    if note := reports.new_tables_note(draft):
        tell(note)
    if stale:
        flags = "" if pending(plan) else " with the flags named above"
        named = [("--profile", place.profile), ("--engine", place.engine)]
        named += [("--sql", path) for path in place.sql]
        source = "".join(f" {flag} {shell_word(value)}" for flag, value in named if value)
        advice = f"Run `dbjavagenix-tui generate{source}`{flags}."
        tell(f"Out of step ({plan_text.totals(plan)}). {advice}", "yellow")
    elif wrong:
        tell("The generator has nothing to add. Put those files right by hand.", "yellow")
    else:
        tell(f"In step ({plan_text.totals(plan)}).", "green")
    finish(ATTENTION if stale or errors or wrong else DONE)
