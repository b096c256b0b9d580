"""Merges the generated files of two git branches.

Each branch, and their ancestor, is first brought up to date by itself. What then differs between
the three is hand edits alone, and those are merged.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from dbjavagenix_tui.changes import choices
from dbjavagenix_tui.changes.merge.across_files import with_arguments_aligned
from dbjavagenix_tui.changes.model import (
    UNSETTLED,
    Manifest,
    Moves,
    Output,
    Overlay,
    Plan,
    Renaming,
    Side,
    Status,
)
from dbjavagenix_tui.changes.plan import file_changes, judge
from dbjavagenix_tui.changes.storage.bases import bases_path
from dbjavagenix_tui.changes.storage.repository import Commit, Merging
from dbjavagenix_tui.changes.storage.store import base_text, manifest_of

_BOTH_EDITED = "Both branches edited the same place."
_DELETED = "One branch deleted it, and the other edited it. Delete it or keep it."
_AGAINST_GENERATOR = "A hand edit and the generator changed the same place."


class Branch(NamedTuple):
    files: Commit
    manifest: Manifest


class Branches(NamedTuple):
    ancestor: Branch
    ours: Branch
    theirs: Branch


class Joined(NamedTuple):
    """One generated file with the hand edits of both branches."""

    text: str | None
    """None if it stays deleted. Where there is a clash, it has markers."""
    clash: str = ""


def read_branches(
    root: Path, merging: Merging, folders: Sequence[str], overlay_of: Callable[[Commit], Overlay]
) -> Branches:
    """`overlay_of` brings a commit's stored files to today's format."""
    blobs: dict[bytes, bytes] = {}
    branches = []
    commits = merging.ancestor, merging.ours, merging.theirs
    for commit, folder in zip(commits, folders, strict=True):
        files = Commit(root, commit, folder, blobs)
        files.overlay = overlay_of(files)
        manifest = manifest_of(files)
        files.load((*manifest.files, *map(bases_path, manifest.tables_with_files)))
        branches.append(Branch(files, manifest))
    return Branches(*branches)


def joined_manifest(branches: Branches) -> Manifest:
    """What either branch has, and neither has removed. Tables have the columns of both."""
    old, ours, theirs = (each.manifest for each in branches)
    files = {
        path: theirs.files.get(path, record) if record == old.files.get(path) else record
        for path, record in (theirs.files | ours.files).items()
        if path not in old.files or (path in ours.files and path in theirs.files)
    }
    written = {record.table for record in files.values()}
    tables = {
        name: replace(record, columns=theirs.tables.get(name, record).columns | record.columns)
        for name, record in (theirs.tables | ours.tables).items()
        if name in written
    }
    seen = tuple(sorted({*ours.seen, *theirs.seen}))
    return Manifest(ours.generator or theirs.generator, tables, files, seen)


def joined_base(branches: Branches, path: str) -> str | None:
    """The base that the merge leaves a file with. None if each branch has another new one."""
    old, ours, theirs = (base_text(each.files, each.manifest, path) for each in branches)
    if ours is None or ours == old:
        return ours if theirs is None else theirs
    return ours if theirs in (None, old, ours) else None


def updated(
    branch: Branch,
    outputs: Sequence[Output],
    kept: Collection[str],
    renamings: Sequence[Renaming],
    moves: Moves,
) -> Plan:
    """What `generate` would do on that branch."""
    changes, _ = file_changes(branch.files, branch.manifest, outputs, kept, renamings, moves)
    return Plan(Path(branch.files.root), tuple(changes), branch.manifest, "", {})


def joined_files(plans: Sequence[Plan], side: Side | None) -> dict[str, Joined]:
    """`side` settles conflicts between a hand edit and the generator. Else they get markers."""
    from dbjavagenix_tui.changes.merge.files import Merged

    is_open = any(change.status in UNSETTLED for plan in plans for change in plan.changes)
    first = dict(_joined(plans, side or Side.MINE))
    second = dict(_joined(plans, Side.GENERATED)) if is_open and not side else first
    return {
        path: one
        # One set of markers inside another could not be read.
        if one == (other := second[path]) or one.clash
        else Joined(
            Merged(one.text or "", other.text or "", _AGAINST_GENERATOR).text, _AGAINST_GENERATOR
        )
        for path, one in first.items()
    }


def _joined(plans: Sequence[Plan], side: Side) -> Iterator[tuple[str, Joined]]:
    ancestor, ours, theirs = (_texts(plan, side) for plan in plans)
    both = []
    for change in (each for each in plans[0].changes if each.generated is not None):
        path = change.path
        old, own, other = ancestor[path], ours[path], theirs[path]
        if own is None or other is None:
            left = own or other
            is_edited = None not in (old, left) and left != old
            yield path, Joined(None if left == old else left, _DELETED if is_edited else "")
            continue
        old = old or change.generated
        status, result, reason = judge(path, old, own, other)
        texts = {"base": old, "disk": own, "generated": other, "result": result}
        both.append(
            replace(change, **texts, status=status, reason=reason, renamed=None, moved_from=None)
        )
    for change in with_arguments_aligned(both):
        yield change.path, _labelled(change.status, change.result or "")


def joined_as_written(branches: Branches, path: str) -> Joined:
    """Of a file that both branches have, and that is no longer generated."""
    old, ours, theirs = (each.files.text(path) or "" for each in branches)
    return _labelled(*judge(path, old, ours, theirs)[:2])


def _labelled(status: Status, text: str) -> Joined:
    if status is not Status.CONFLICT:
        return Joined(text)
    text = re.sub(r"(?m)^(<{7}) mine$", r"\1 ours", text)
    return Joined(re.sub(r"(?m)^(>{7}) generated$", r"\1 theirs", text), _BOTH_EDITED)


def _texts(plan: Plan, side: Side) -> dict[str, str | None]:
    open_ones = [each.path for each in plan.changes if each.status in UNSETTLED]
    changes = choices.resolve(plan, open_ones, side).changes if open_ones else plan.changes
    return {c.path: None if c.status is Status.DELETED else c.result for c in changes}
