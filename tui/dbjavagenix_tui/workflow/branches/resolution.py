"""Generating in the middle of a git merge, from the hand edits of both branches."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct, structs

from dbjavagenix_tui.changes.git.branches import Branches, joined_manifest, read_branches
from dbjavagenix_tui.changes.git.folders import project_folders, stranded_files
from dbjavagenix_tui.changes.git.resolution import Resolution
from dbjavagenix_tui.changes.model import Change, GitMerge, Side, Status
from dbjavagenix_tui.changes.storage.disk import STORE, Disk, declare_overlay
from dbjavagenix_tui.changes.storage.line_ends import plain
from dbjavagenix_tui.changes.storage.repository import merge_in_progress, unmerged_paths
from dbjavagenix_tui.changes.storage.sources import source_bytes
from dbjavagenix_tui.changes.storage.store import MANIFEST
from dbjavagenix_tui.changes.write import recover
from dbjavagenix_tui.codegen.recipe.file import OWN_TEMPLATES, RECIPE_FILE
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import first_few, has_markers
from dbjavagenix_tui.workflow.branches.migrated import is_migrated, migrated_merge
from dbjavagenix_tui.workflow.branches.recipe_merge import Clash, refuse_clashes, settled_recipe
from dbjavagenix_tui.workflow.format_1.migration import commit_overlay
from dbjavagenix_tui.workflow.plan.draft import Draft
from dbjavagenix_tui.workflow.plan.likely_renames import likely_in
from dbjavagenix_tui.workflow.recipe.new_names import with_new_keys
from dbjavagenix_tui.workflow.recipe.ownership import narrowed
from dbjavagenix_tui.workflow.renames.migrated import renames_since
from dbjavagenix_tui.workflow.renames.stated import Renames, renamed_manifest
from dbjavagenix_tui.workflow.request import Request
from dbjavagenix_tui.workflow.run import make_draft
from dbjavagenix_tui.workflow.sources.connection import LoadedSource
from dbjavagenix_tui.workflow.workspace import (
    Workspace,
    application_name,
    open_workspace,
    recipe_on_disk,
    require_root,
    with_recipe,
)


class OpenMerge(Struct, frozen=True):
    workspace: Workspace
    """With the recipe and the manifest of both branches."""
    command: str
    """The git command that has stopped."""
    branches: Branches
    git: GitMerge
    clashes: tuple[Clash, ...]
    """Those in the recipe that wait for the renames to be known."""


def open_merge(start: Path, module: str, target: str, *, recovers: bool) -> OpenMerge:
    root = require_root(start)
    recovery = recover(root) if recovers else None
    merging = merge_in_progress(root)
    if merging is None:
        raise UserError(
            "Nothing to resolve",
            "git has not stopped in a merge, a rebase, a cherry-pick or a revert here.",
            "Run this when one of those reports conflicts. Otherwise run `generate`.",
        )
    folders = project_folders(root, merging)
    branches = read_branches(root, merging, folders, commit_overlay)
    text = plain(recipe_on_disk(root) or "")
    if is_migrated(branches):
        recipe, clashes, overlay = migrated_merge(root, branches, text)
    else:
        recipe, clashes = settled_recipe(text, branches.ancestor.files.text(RECIPE_FILE) or "")
        overlay = {}
    declare_overlay(root, overlay)
    stored = recipe, joined_manifest(branches)
    workspace = open_workspace(start, module, target, recovers=False, stored=stored)
    for branch in branches:
        branch.files.charsets = workspace.project.charsets
    stranded = tuple(stranded_files(root, merging, folders))
    git = GitMerge(merging.id, Disk(root).text(MANIFEST) or "", stranded)
    workspace = structs.replace(workspace, recovery=recovery)
    return OpenMerge(workspace, merging.command, branches, git, tuple(clashes))


def open_with_merge(
    start: Path, module: str, target: str, *, recovers: bool
) -> tuple[Workspace, OpenMerge | None]:
    """Opens the project, as both branches have it if git has conflicts in generated files."""
    root = require_root(start)
    if merge_in_progress(root) and (unmerged := unmerged_paths(root)):
        merge = open_merge(start, module, target, recovers=recovers)
        ours = {RECIPE_FILE, *(path for each in merge.branches for path in each.manifest.files)}
        if any(path in ours or path.startswith(f"{STORE}/") for path in unmerged):
            return merge.workspace, merge
    return open_workspace(start, module, target, recovers=recovers), None


def reopen_with_merge(
    workspace: Workspace, *, recovers: bool
) -> tuple[Workspace, OpenMerge | None]:
    """Reads the project again. Outside a merge, unwritten choices stay as `reopen` keeps them."""
    place = workspace.root, application_name(workspace.project), workspace.recipe.target_module
    fresh, merge = open_with_merge(*place, recovers=recovers)
    keeps_choices = merge is None and fresh.saved_text == workspace.saved_text
    return with_recipe(fresh, workspace.recipe) if keeps_choices else fresh, merge


def resolved_draft(merge: OpenMerge, loaded: LoadedSource, request: Request) -> Draft:
    """Writes nothing. The request can take a side, and say what either branch has renamed."""
    side = Side.MINE if request.keep_mine else Side.GENERATED if request.take_generated else None
    if structs.replace(request, rename=(), keep_mine=False, take_generated=False) != Request():
        cause = "resolve takes no choice but rename, keep_mine and take_generated."
        raise UserError("Bad argument", cause, "Resolve first, and then generate with the others.")
    renames = _renames(merge.branches, loaded, request.rename)
    refuse_clashes(merge.clashes, set(renames.tables).union(*renames.columns.values()))
    # The run starts from the old names, which one of the branches still has.
    workspace = structs.replace(
        merge.workspace,
        recipe=with_new_keys(merge.workspace.recipe, renames.backwards),
        manifest=renamed_manifest(merge.workspace.manifest, renames.backwards),
    )
    planner = Resolution(workspace.root, merge.git, merge.branches, side)
    unwritten = Request(rename=tuple(renames.unwritten(workspace.manifest).flags))
    draft = make_draft(workspace, loaded, unwritten, planner=planner)
    old = renamed_manifest(merge.branches.ancestor.manifest, renames)
    before = narrowed(structs.replace(draft.workspace, manifest=old), loaded)
    return structs.replace(
        draft,
        notes=(*draft.notes, *_not_migrated(merge.branches, draft, renames), *_stranded(merge)),
        likely_renames=likely_in(before, loaded.schema, draft.plan.tables, None),
    )


def _renames(branches: Branches, loaded: LoadedSource, flags: Sequence[str]) -> Renames:
    """Since the ancestor: the manifest of the branch that made a rename no longer shows it."""
    renames = renames_since(branches.ancestor.manifest, loaded.schema, flags)
    for names in (renames.tables, *renames.columns.values()):
        if reused := names.keys() & names.values():
            cause = f"{min(reused)} is both an old name and a new one."
            fix = "Generate with these renames on both branches, and then merge them."
            raise UserError("Cannot resolve with these renames", cause, fix)
    return renames


def _not_migrated(branches: Branches, draft: Draft, renames: Renames) -> Iterator[str]:
    old, *sides = (renamed_manifest(each.manifest, renames).tables for each in branches)
    for table, now in draft.plan.tables.items():
        added = (name for side in sides if table in side for name in side[table].columns)
        known = {*now.columns, *(old[table].columns if table in old else ())}
        for column in dict.fromkeys(name for name in added if name not in known):
            yield (
                f"{table}.{column} is new on one branch, but the database lacks it, so the code "
                "does too. Migrate the database, and run this again."
            )


def _stranded(merge: OpenMerge) -> Iterator[str]:
    if merge.git.stranded:
        yield (
            f"git has left {first_few(merge.git.stranded)} where the project's folder was. Delete "
            "the generated files there, whose edits are merged, and move the others."
        )


def unresolved(draft: Draft) -> list[str]:
    """The files that a merge leaves to the user: clashes, and conflicts in files of their own."""
    if draft.plan.merge is None:
        return []
    changes, stranded = draft.plan.changes, draft.plan.merge.stranded
    planned = {change.path for change in changes}
    others = (p for p in unmerged_paths(draft.plan.root) - planned if _is_left(p, draft))
    return sorted({*others, *stranded, *(each.path for each in changes if _is_open(each))})


def _is_open(change: Change) -> bool:
    text = change.result if change.applies else change.disk
    return change.status is Status.CONFLICT or has_markers(text or "")


def how_to_continue(merge: OpenMerge, left: Sequence[str]) -> str:
    """What the user does after the write, with these files unresolved."""
    first = "Settle those, then" if left else "Now"
    return f"{first} `git add` the files, and run `git {merge.command} --continue`."


def _is_left(path: str, draft: Draft) -> bool:
    """The manifest and this run's bases are settled, and so is a file that the user has seen to."""
    if path.startswith(f"{STORE}/") and not path.startswith(OWN_TEMPLATES):
        return False
    data = source_bytes(draft.plan.root, path)
    return data is not None and has_markers(data.decode(errors="replace"))
