"""The steps that commands share, with their prompts and messages: open, connect, plan."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

import click

from dbjavagenix_tui.cli.options import Place
from dbjavagenix_tui.cli.output import progress_bar, tell
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.findings import Finding, Severity
from dbjavagenix_tui.workflow.plan.draft import Draft
from dbjavagenix_tui.workflow.request import Request
from dbjavagenix_tui.workflow.run import make_draft
from dbjavagenix_tui.workflow.sources.connection import (
    PASSWORD_VARIABLE,
    LoadedSource,
    NoPasswordError,
    connect,
)
from dbjavagenix_tui.workflow.sources.datasources import choose_source
from dbjavagenix_tui.workflow.workspace import Workspace, open_workspace

FINDING_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow"}


def open_project(place: Place, *, writes: bool = False) -> Workspace:
    """Only a command that writes recovers an interrupted write."""
    workspace = open_workspace(place.start, place.module, place.target_module, recovers=writes)
    if workspace.recovery:
        tell(workspace.recovery, "yellow")
    return workspace


@contextmanager
def connected(place: Place, workspace: Workspace | None) -> Iterator[LoadedSource]:
    source = choose_source(
        workspace, place.url, place.profile, place.schemas, place.sql, place.engine
    )
    try:
        loaded = connect(source, workspace)
    except UserError as error:
        if error.kind is not Kind.LOGIN:
            raise
        if not (sys.stdin.isatty() and sys.stderr.isatty()):
            fix = f"{error.fix} A password can be given in the URL or in {PASSWORD_VARIABLE}."
            raise UserError(error.title, error.cause, fix, error.kind) from error
        if isinstance(error, NoPasswordError):
            tell(f"{source.label} needs a password.")
        else:
            tell(str(error), "yellow")
        loaded = connect(source, workspace, click.prompt("Password", hide_input=True, err=True))
    with closing(loaded):
        yield loaded


def draft_for(place: Place, workspace: Workspace, request: Request) -> Draft:
    with connected(place, workspace) as loaded, progress_bar("Rendering") as progress:
        watcher = (lambda _, done, total: progress(done, total)) if progress else None
        return make_draft(workspace, loaded, request, watcher)


def finding_text(finding: Finding) -> str:
    fix = "".join(f"\n    {line}" for line in finding.fix.splitlines())
    return f"{finding.severity}: {finding.message}{fix}"


def tell_findings(findings: Iterable[Finding]) -> None:
    for finding in findings:
        tell(finding_text(finding), FINDING_COLOURS[finding.severity])
