"""`generate` and `check`."""

from dataclasses import dataclass

from dbjavagenix_tui.changes import choices
from dbjavagenix_tui.changes.model import UNSETTLED, Plan, Side, Status
from dbjavagenix_tui.changes.plan import pending
from dbjavagenix_tui.cli import plan_text
from dbjavagenix_tui.cli.exits import ATTENTION, DONE, finish
from dbjavagenix_tui.cli.options import Place
from dbjavagenix_tui.cli.output import progress_bar, show, show_json, tell
from dbjavagenix_tui.cli.steps import connected, open_project, tell_findings
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.workflow import reports
from dbjavagenix_tui.workflow.compiler import Build, format_command, start_command
from dbjavagenix_tui.workflow.draft import SECURITY_NOTE, Draft, make_draft, write_draft
from dbjavagenix_tui.workflow.drift import drift, is_drift
from dbjavagenix_tui.workflow.selection import select


@dataclass(frozen=True)
class Flags:
    tables: tuple[str, ...] = ()
    everything: bool = False
    flavor: str | None = None
    package: str | None = None
    fix_build: bool = False
    prune: bool = False
    release: bool = False
    restore: bool = False
    keep_mine: bool = False
    take_generated: bool = False
    overwrite_foreign: bool = False
    dry_run: bool = False
    diff: bool = False
    verify: bool = False
    as_json: bool = False


def _draft(place: Place, flags: Flags) -> Draft:
    workspace = open_project(place, flavor=flags.flavor, package=flags.package)
    with connected(place, workspace) as link, progress_bar("Rendering") as progress:
        selection = select(workspace, link.schema, flags.tables, flags.everything, place.schemas)
        draft = make_draft(
            workspace,
            link,
            selection,
            fix_build=flags.fix_build,
            prune=flags.prune,
            progress=progress,
        )
    return draft.with_plan(_chosen(draft.plan, flags))


def _chosen(plan: Plan, flags: Flags) -> Plan:
    def having(status: Status) -> list[str]:
        return [change.path for change in plan.changes if change.status is status]

    conflicts, foreign = having(Status.CONFLICT), having(Status.FOREIGN)
    if not flags.prune:
        plan = choices.keep_orphans(plan)
    if flags.release:
        plan = choices.release(plan, [each.path for each in plan.changes if each.edited])
    if flags.restore:
        plan = choices.tick(plan, having(Status.DELETED), True)
    if flags.keep_mine:
        plan = choices.resolve(plan, conflicts + foreign, Side.MINE)
    if flags.take_generated:
        plan = choices.resolve(plan, conflicts, Side.GENERATED)
    if flags.overwrite_foreign:
        plan = choices.resolve(plan, foreign, Side.GENERATED)
    return plan


def _tell_remarks(draft: Draft) -> None:
    for skipped in reports.skipped_report(draft):
        tell(f"skipped {skipped['name']}: {skipped['reason']}")
    for warning in reports.draft_warnings(draft):
        tell(f"warning: {warning}", "yellow")
    tell_findings(reports.open_findings(draft))


def generate(place: Place, flags: Flags) -> None:
    draft = _draft(place, flags)
    plan, project = draft.plan, draft.workspace.project
    valid = not draft.validation.blocking(draft.repaired)
    writes = valid and not flags.dry_run
    if writes:
        with progress_bar("Writing") as progress:
            write_draft(draft, progress)
    if not flags.as_json and (valid or flags.dry_run):
        plan_text.show_changes(plan)
        if flags.diff:
            plan_text.show_diffs(plan)
    _tell_remarks(draft)
    _tell_outcome(draft, valid, writes)
    build = _verify(project) if flags.verify and valid else None
    if flags.as_json:
        written = [change.path for change in pending(plan)] if writes else []
        built = {"build": build} if build else {}
        show_json(reports.draft_report(draft, flags.diff) | {"written": written} | built)
    unsettled = any(each.status in UNSETTLED for each in plan.changes)
    finish(ATTENTION if unsettled or not valid or (build and not build["ok"]) else DONE)


def _tell_outcome(draft: Draft, valid: bool, wrote: bool) -> None:
    plan, project = draft.plan, draft.workspace.project
    files, totals = len(pending(plan)), plan_text.totals(plan)
    if not valid:
        tell("The project failed validation, so nothing was written.", "red")
    elif not wrote:
        tell(f"Dry run, so nothing was written ({totals}).")
    elif not files:
        tell(f"No file changed ({totals}).")
    else:
        tell(f"Changed {counted(files, 'file')} ({totals}).", "green")
        if command := format_command(project):
            tell(f"The build checks formatting. Apply it with: {command}")
        if not plan.stored.files:
            tell(f"Start the application with: {start_command(project)}\n{SECURITY_NOTE}")


def _verify(project: Project) -> reports.Json:
    build = Build(project)
    tell(f"$ {' '.join(build.command)}")
    result = build.run(tell)
    for error in result.errors:
        tell(str(error), "red")
    outcome, colour = ("Compiled", "green") if result.ok else ("The build failed", "red")
    tell(f"{outcome} in {result.seconds:.1f} s.", colour)
    errors = [{"path": e.path, "line": e.line, "message": e.message} for e in result.errors]
    return {"ok": result.ok, "errors": errors}


def check(place: Place, diff: bool, as_json: bool) -> None:
    draft = _draft(place, Flags())
    plan = draft.plan
    moved = drift(plan, draft.schema)
    stale = any(map(is_drift, plan.changes))
    if as_json:
        entries = [
            {"table": d.table or None, "causes": d.causes, "details": d.details, "files": d.files}
            for d in moved
        ]
        show_json(reports.draft_report(draft, diff) | {"drift": entries})
    else:
        for each in moved:
            show(str(each))
        plan_text.show_changes(plan)
        if diff:
            plan_text.show_diffs(plan)
    errors = draft.validation.blocking()
    tell_findings(errors)
    if stale:
        flags = "" if pending(plan) else " with the flags named above"
        advice = f"Run `dbjavagenix-tui generate`{flags}."
        tell(f"Out of step ({plan_text.totals(plan)}). {advice}", "yellow")
    else:
        tell(f"In step ({plan_text.totals(plan)}).", "green")
    finish(ATTENTION if stale or errors else DONE)
