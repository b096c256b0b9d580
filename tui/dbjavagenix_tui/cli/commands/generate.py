"""`generate`: makes the Plan that the flags ask for, and writes it."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct, structs

from dbjavagenix_tui.cli import plan_text
from dbjavagenix_tui.cli.exits import ATTENTION, DONE, finish
from dbjavagenix_tui.cli.options import Place
from dbjavagenix_tui.cli.output import progress_bar, show_json, tell
from dbjavagenix_tui.cli.steps import draft_for, open_project, tell_findings
from dbjavagenix_tui.cli.suggestion_text import tell_questions, tell_suggestions
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.workflow.build.compiler import Build, Formatter, format_command
from dbjavagenix_tui.workflow.plan.draft import Draft
from dbjavagenix_tui.workflow.report import reports
from dbjavagenix_tui.workflow.report.next_steps import next_steps
from dbjavagenix_tui.workflow.report.outlook import broken_uses
from dbjavagenix_tui.workflow.request import Answers, Request
from dbjavagenix_tui.workflow.run import write_draft


class _Flags(Struct, frozen=True):
    """Those that are about the output, and about what follows the write."""

    dry_run: bool
    diff: bool
    reformat: bool
    verify: bool
    as_json: bool


def _tell_remarks(draft: Draft, wrote: bool) -> None:
    for skipped in reports.skipped_report(draft):
        tell(f"skipped {skipped['name']}: {skipped['reason']}")
    for warning in reports.draft_warnings(draft, uses=not wrote):
        tell(f"warning: {warning}", "yellow")
    tell_findings(reports.open_findings(draft))
    if note := reports.new_tables_note(draft):
        tell(note)


def _request(place: Place, given: Mapping[str, Any]) -> Request:
    """The flags have the names of the fields of Request and Answers."""
    options = {key: given[key] for key in ("flavor", "package") if key in given}
    answers = msgspec.convert(given, Answers)
    request = msgspec.convert(given, Request)
    return structs.replace(request, schemas=place.schemas, options=options, answers=answers)


def generate(place: Place, arguments: Mapping[str, Any]) -> None:
    given = {name: value for name, value in arguments.items() if value is not None}
    flags, request = msgspec.convert(given, _Flags), _request(place, given)
    workspace = open_project(place, writes=not flags.dry_run)
    formatter = Formatter(workspace.project) if flags.reformat else None
    draft = draft_for(place, workspace, request)
    plan, project = draft.plan, draft.workspace.project
    valid = draft.is_valid
    writes = valid and not flags.dry_run
    uses = broken_uses(draft) if writes else []
    for use in uses:
        tell(f"warning: {use}", "yellow")
    if writes:
        with progress_bar("Writing") as progress:
            write_draft(draft, progress)
    if not flags.as_json and (valid or flags.dry_run):
        plan_text.show_changes(plan)
        if flags.diff:
            plan_text.show_diffs(plan)
    tell_suggestions(draft)
    _tell_remarks(draft, writes)
    if uses:
        tell(f"warning: Look at the {counted(len(uses), 'place')} named at the top.", "yellow")
    _tell_outcome(draft, valid, writes, flags.reformat)
    tell_questions(draft)
    formatted = _format(formatter) if formatter and valid else None
    build = _verify(project) if flags.verify and valid else None
    if flags.as_json:
        written = [change.path for change in plan.pending] if writes else []
        built = {key: run for key, run in (("format", formatted), ("build", build)) if run}
        show_json(reports.draft_report(draft, flags.diff) | {"written": written} | built)
    failed = any(run and not run["ok"] for run in (formatted, build))
    finish(ATTENTION if draft.needs_attention or failed else DONE)


def _tell_outcome(draft: Draft, valid: bool, wrote: bool, formats: bool) -> None:
    plan = draft.plan
    files, totals = len(plan.pending), plan_text.totals(plan)
    if not valid:
        tell("The project failed validation, so nothing was written.", "red")
    elif not wrote:
        tell(f"Dry run, so nothing was written ({totals}).")
    elif not files:
        tell(f"No file changed ({totals}).")
    else:
        tell(f"Changed {counted(files, 'file')} ({totals}).", "green")
        if draft.likely_renames:
            tell("To write it as a rename instead, run `undo`, and generate again with --rename.")
        steps = next_steps(draft)
        if steps.format_command and not formats:
            tell(f"The build checks formatting. Apply it with: {steps.format_command}")
            tell("`generate --format` does that too, and keeps the write undoable.")
        if steps.start_command and not plan.stored.files:
            tell(f"Start the application with: {steps.start_command}")
        for note in filter(None, (steps.permissions_note, steps.security_note)):
            tell(note)


def _format(formatter: Formatter) -> reports.Json:
    tell(f"$ {' '.join(formatter.command)}")
    result = formatter.run(tell)
    if not result.ok:
        tell("The formatter failed. The files stay written.", "red")
    tell(result.formatted_note, "green" if result.ok else None)
    if result.also_formatted:
        tell("\n    ".join((result.also_formatted_note, *result.also_formatted)), "yellow")
    return {"ok": result.ok, "files": result.formatted, "other_files": result.also_formatted}


def _verify(project: Project) -> reports.Json:
    build = Build(project)
    tell(f"$ {' '.join(build.command)}")
    result = build.run(tell)
    for error in result.errors:
        tell(str(error), "red")
    if result.format_check:
        tell("\n    ".join((result.format_failure, *result.misformatted)), "red")
        if command := format_command(project):
            tell(f"--format, or `{command}`, applies the project's format.")
    else:
        outcome, colour = ("Compiled", "green") if result.ok else ("The build failed", "red")
        tell(f"{outcome} in {result.seconds:.1f} s.", colour)
    errors = [{"path": e.path, "line": e.line, "message": e.message} for e in result.errors]
    check = {"check": result.format_check, "files": result.misformatted}
    return {"ok": result.ok, "errors": errors} | ({"format": check} if result.format_check else {})
