"""The Plan that replaces what git has left with the merged files of both branches."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from dbjavagenix_tui.changes.git.branches import (
    Branches,
    Joined,
    joined_files,
    joined_manifest,
    updated,
)
from dbjavagenix_tui.changes.git.merged_bases import merged_bases
from dbjavagenix_tui.changes.model import (
    Change,
    Edit,
    Moves,
    Output,
    Plan,
    Renaming,
    Side,
    Status,
    TableRecord,
)
from dbjavagenix_tui.changes.plan import check_paths, edit_changes
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.repository import merged_by_git, touched_paths
from dbjavagenix_tui.changes.storage.store import MANIFEST
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.text import has_markers

_UNFINISHED = "It still has conflict markers."
_LEFT_OVER = "It is no longer generated, and has hand edits. Delete it or keep it."


class Resolution:
    def __init__(self, root: Path, branches: Branches, side: Side | None) -> None:
        self._branches, self._side = branches, side
        self._disk, self._left_by_git = Disk(root), merged_by_git(root)
        self._touched = touched_paths(root)
        self._bases: dict[str, str] = {}

    def plan(
        self,
        root: Path,
        outputs: Sequence[Output],
        edits: Sequence[Edit],
        tables: dict[str, TableRecord],
        generator: str,
        seen: Collection[str],
        kept: Collection[str],
        renamings: Sequence[Renaming],
        moves: Moves,
    ) -> Plan:
        """Takes what `make_plan` does. A clash is a conflict that is written, with markers."""
        check_paths([*edits, *outputs])
        plans = [updated(each, outputs, kept, renamings, moves) for each in self._branches]
        versions: dict[str, list[Change]] = {}
        for change in (change for plan in plans for change in plan.changes):
            versions.setdefault(change.path, []).append(change)
        self._left_by_git.load(versions)
        joined = joined_files(plans, self._side)
        seen = tuple(sorted(set(seen)))
        stored = replace(joined_manifest(self._branches), generator=generator, seen=seen)
        earlier = _earlier_paths(plans[1:])
        known = {path: path for path in joined} | earlier
        tables_of = {path: versions[known_as][0].table for path, known_as in known.items()}
        tables_of |= {path: record.table for path, record in stored.files.items()}
        self._bases, overlay = merged_bases(self._disk, self._branches, tables_of)
        changes = [
            *_edits(self._disk, edits),
            *(self._change(versions[path], each) for path, each in joined.items()),
            *(
                self._left_over(path, versions[known_as], path in stored.files)
                for path, known_as in earlier.items()
                if path not in joined
            ),
        ]
        _refuse_later_edits([each.path for each in changes if each.status is Status.FOREIGN])
        return Plan(
            root,
            tuple(changes),
            stored,
            generator,
            tables,
            seen,
            renamings=tuple(renamings),
            moves=moves,
            replaced_manifest=self._disk.text(MANIFEST) or "",
            overlay=self._disk.overlay | overlay,
        )

    def _change(self, versions: list[Change], joined: Joined) -> Change:
        path, generated = versions[0].path, versions[0].generated
        found, base = self._disk.text(path), self._bases.get(path)
        text, clash = joined
        if found is not None and self._has_later_edits(path, found, versions, text):
            # If an earlier run has written the base, the user has gone on from its result.
            if base != generated and self._side is not Side.MINE:
                return _change_of(versions[0], Status.FOREIGN, found, base, text)
            text, clash = found, _UNFINISHED if has_markers(found) else ""
        if text is None:
            removal = _change_of(versions[0], Status.DELETED, found, base, None)
            return replace(removal, ticked=found is not None, released=found is None)
        if clash:
            status = Status.CONFLICT
        elif found in (None, text):
            status = Status.NEW if found is None else Status.UNCHANGED
        else:
            status = Status.UPDATE if text == generated else Status.MERGE
        change = _change_of(versions[0], status, found, base, text)
        return replace(change, ticked=found != text, reason=clash)

    def _left_over(self, path: str, versions: list[Change], is_recorded: bool) -> Change:
        """The old path of a file that moves, or a file that is no longer generated."""
        found, base = self._disk.text(path), self._bases.get(path)
        orphan = _change_of(versions[0], Status.ORPHAN, found, base, None)
        orphan = replace(orphan, path=path, generated=None)
        released = replace(orphan, released=True)
        moves = versions[0].generated is not None
        if not moves and is_recorded and base is not None:
            return orphan
        # A branch that has the file, and no record of it, has released it.
        if not moves and all(branch.files.exists(path) for branch in self._branches[1:]):
            return released
        if found is not None and self._has_later_edits(path, found, versions, None):
            return released if self._side is Side.MINE else replace(orphan, status=Status.FOREIGN)
        before = self._branches.ancestor.files.text(path)
        edited = [each.disk for each in versions if each.edited and each.disk != before]
        if edited and not moves:
            # git may have taken it for a file that was renamed, and removed it.
            kept = replace(released, status=Status.CONFLICT, reason=_LEFT_OVER)
            return replace(kept, result=edited[0], ticked=found != edited[0])
        return released if found is None else replace(orphan, ticked=True)

    def _has_later_edits(
        self, path: str, found: str, versions: list[Change], result: str | None
    ) -> bool:
        """Whether the user has edited the file since git stopped."""
        texts = [result, self._left_by_git.text(path), *(each.disk for each in versions)]
        if found in texts:
            return False
        if path in self._touched and not has_markers(found):
            return True
        known = {line for text in texts for line in (text or "").split("\n")}
        return not all(map(has_markers, set(found.split("\n")) - known - {"======="}))


def _earlier_paths(plans: Sequence[Plan]) -> dict[str, str]:
    """Each path that a branch has a record of, with the path of its change."""
    changes = (each for plan in plans for each in plan.changes if each.base is not None)
    return {each.base_from or each.path: each.path for each in changes}


def _change_of(
    change: Change, status: Status, found: str | None, base: str | None, result: str | None
) -> Change:
    known_as = change.path, change.table, change.layer, change.template
    texts = found, base, change.generated, result
    return Change(*known_as, status, *texts, ticked=False, imports=change.imports)


def _edits(disk: Disk, edits: Sequence[Edit]) -> Iterator[Change]:
    """Each replaces whatever git has left in its file."""
    for change in edit_changes(disk, [replace(e, before=disk.text(e.path)) for e in edits]):
        yield replace(change, status=Status.MERGE) if change.ticked else change


def _refuse_later_edits(paths: Sequence[str]) -> None:
    if paths:
        raise UserError(
            "Nothing was resolved",
            f"edits that were made after git stopped would be lost, in {', '.join(paths)}.",
            "`git checkout --merge -- FILE` discards those edits. --keep-mine keeps the files as "
            "they are, without what they lack of the generated text.",
            Kind.ATTENTION,
        )
