"""`resolve`: settles git's conflicts in generated files."""

from dataclasses import dataclass

from dbjavagenix_tui.cli import plan_text
from dbjavagenix_tui.cli.exits import ATTENTION, DONE, finish
from dbjavagenix_tui.cli.options import Place
from dbjavagenix_tui.cli.output import show_json, tell
from dbjavagenix_tui.cli.steps import connected, tell_findings
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.workflow.branches.resolution import (
    how_to_continue,
    open_merge,
    resolved_draft,
    unresolved,
)
from dbjavagenix_tui.workflow.report import reports
from dbjavagenix_tui.workflow.request import Request
from dbjavagenix_tui.workflow.run import write_draft


@dataclass(frozen=True)
class Flags:
    rename: tuple[str, ...]
    keep_mine: bool
    take_generated: bool
    dry_run: bool
    diff: bool
    as_json: bool


def resolve(place: Place, flags: Flags) -> None:
    merge = open_merge(place.start, place.module, place.target_module, recovers=not flags.dry_run)
    if merge.workspace.recovery:
        tell(merge.workspace.recovery, "yellow")
    request = Request(
        rename=flags.rename, keep_mine=flags.keep_mine, take_generated=flags.take_generated
    )
    with connected(place, merge.workspace) as loaded:
        draft = resolved_draft(merge, loaded, request)
    plan, left = draft.plan, unresolved(draft)
    report = reports.draft_report(draft, flags.diff and flags.as_json)
    for warning in report["warnings"]:
        tell(f"warning: {warning}", "yellow")
    tell_findings(reports.open_findings(draft))
    if not flags.dry_run:
        write_draft(draft)
    if flags.as_json:
        written = [] if flags.dry_run else [change.path for change in plan.pending]
        show_json(report | {"written": written, "unresolved": left})
    else:
        plan_text.show_changes(plan)
        if flags.diff:
            plan_text.show_diffs(plan)
    for other in draft.other_datasources:
        tell(f"Not resolved: {other}. Run {other.command('resolve')}.", "yellow")
    if left:
        tell("\n    ".join((f"Left to you, {counted(len(left), 'file')}:", *left)), "yellow")
    if flags.dry_run:
        tell(f"Dry run, so nothing was written ({plan_text.totals(plan)}).")
    else:
        tell(f"Resolved ({plan_text.totals(plan)}). `undo` takes it back.", "green")
        tell(how_to_continue(merge, left))
    finish(ATTENTION if left else DONE)
