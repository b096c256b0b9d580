"""What a run does about orphans, conflicts and foreign files when no one decides file by file."""

from pathlib import Path

from msgspec import Struct

from dbjavagenix_tui.changes import choices
from dbjavagenix_tui.changes.model import Plan, Side, Status
from dbjavagenix_tui.changes.storage.journal import Progress
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.workflow.plan.draft import Draft, make_draft
from dbjavagenix_tui.workflow.recipe.learning import tables_of_run
from dbjavagenix_tui.workflow.recipe.selection import Selection
from dbjavagenix_tui.workflow.recipe.suggestions import (
    NO_ANSWERS,
    Answers,
    require_known,
    require_tables,
)
from dbjavagenix_tui.workflow.renames.stated import NO_RENAMES, parse_renames
from dbjavagenix_tui.workflow.sources.connection import LoadedSource
from dbjavagenix_tui.workflow.workspace import Workspace


class Policy(Struct, frozen=True, kw_only=True):
    """Each field is the flag of `generate` with that name. By default, all such files are kept."""

    fix_build: bool = False
    prune: bool = False
    release: bool = False
    restore: bool = False
    keep_mine: bool = False
    take_generated: bool = False
    overwrite_foreign: bool = False
    rename: tuple[str, ...] = ()
    follow: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.keep_mine and (self.take_generated or self.overwrite_foreign):
            cause = "keep_mine excludes take_generated and overwrite_foreign."
            raise UserError("Bad argument", cause, "Choose one side.")


def draft_by_policy(
    workspace: Workspace,
    loaded: LoadedSource,
    selection: Selection,
    policy: Policy,
    progress: Progress | None = None,
    answers: Answers = NO_ANSWERS,
) -> Draft:
    require_tables(workspace, answers, tables_of_run(workspace, selection))
    draft = make_draft(
        workspace,
        loaded,
        selection,
        fix_build=policy.fix_build,
        prune=policy.prune,
        progress=progress,
        answers=answers,
        follow=[_in_project(workspace, path) for path in policy.follow],
        renames=parse_renames(policy.rename, workspace.manifest, loaded.schema)
        if policy.rename
        else NO_RENAMES,
    )
    require_known(answers, draft.offers, workspace.recipe)
    return draft.with_plan(_decided(draft.plan, policy))


def _in_project(workspace: Workspace, typed: str) -> str:
    """A path may be given from the project's folder or from the working one."""
    path = (workspace.root / typed if (workspace.root / typed).exists() else Path(typed)).resolve()
    return (
        path.relative_to(workspace.root).as_posix()
        if path.is_relative_to(workspace.root)
        else typed
    )


def _decided(plan: Plan, policy: Policy) -> Plan:
    def having(status: Status) -> list[str]:
        return [change.path for change in plan.changes if change.status is status]

    conflicts, foreign = having(Status.CONFLICT), having(Status.FOREIGN)
    if not policy.prune:
        plan = choices.keep_orphans(plan)
    if policy.release:
        plan = choices.release(plan, [each.path for each in plan.changes if each.edited])
    if policy.restore:
        plan = choices.tick(plan, having(Status.DELETED), True)
    if policy.keep_mine:
        plan = choices.resolve(plan, conflicts + foreign, Side.MINE)
    if policy.take_generated:
        plan = choices.resolve(plan, conflicts, Side.GENERATED)
    if policy.overwrite_foreign:
        plan = choices.resolve(plan, foreign, Side.GENERATED)
    return plan
