"""The Plan that replaces what git has left with the merged files of both branches."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from dbjavagenix_tui.changes.git.branches import (
    Branches,
    Joined,
    joined_as_written,
    joined_files,
    joined_manifest,
    updated,
)
from dbjavagenix_tui.changes.git.joined_moves import joined_moves
from dbjavagenix_tui.changes.git.losses import lost_in_merge, with_carried_lines
from dbjavagenix_tui.changes.git.merged_bases import merged_bases
from dbjavagenix_tui.changes.git.old_paths import (
    earlier_paths,
    moved_by_git,
    released_files,
    with_needs,
)
from dbjavagenix_tui.changes.guard import Guard, loss_of
from dbjavagenix_tui.changes.model import (
    UNSETTLED,
    Change,
    Edit,
    GitMerge,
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
from dbjavagenix_tui.changes.tracking.origins import with_new_tables
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.text import has_markers, is_marker

_UNFINISHED = "It still has conflict markers."
_LEFT_OVER = "It is no longer generated, and has hand edits. Delete it or keep it."
_BY_HAND = "Merge those files by hand, and run this again with --keep-mine."


class Resolution:
    """Stands in for `find_moves` and `make_plan`, which read the working tree."""

    def __init__(self, root: Path, merge: GitMerge, branches: Branches, side: Side | None) -> None:
        self._merge, self._branches, self._side = merge, branches, side
        self._disk, self._left_by_git = Disk(root), merged_by_git(root)
        self._touched = touched_paths(root)
        self._written = joined_manifest(branches)
        self._copies: dict[str, str] = {}
        self._bases: dict[str, str] = {}
        self._moves: list[Moves] = []
        self._chosen: set[str] = set()
        """The paths whose text the user has decided on."""

    def moves(self, paths: Mapping[tuple[str, str], str], renamings: Sequence[Renaming]) -> Moves:
        joined, self._moves = joined_moves(self._branches, paths, renamings)
        copies = moved_by_git(self._disk, self._left_by_git, self._branches, self.generated_paths)
        self._copies = dict(copies)
        return joined

    @property
    def generated_paths(self) -> set[str]:
        """Where any branch has a generated file. git may have left several copies of one."""
        recorded = (path for each in self._branches for path in each.manifest.files)
        found = (path for each in self._moves for path in each.found.values())
        return {*recorded, *found, *self._copies}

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
        """A clash is a conflict that is written, with markers."""
        # A file that an open question has held back on both branches stays unwritten.
        written = with_new_tables(self._written, renamings).files
        known_files = {(each.table, each.template) for each in written.values()}
        outputs = [
            each
            for each in outputs
            if not each.question
            or each.path in written
            or (each.table, each.template) in known_files
        ]
        check_paths([*edits, *outputs])
        plans = [
            updated(branch, outputs, kept, renamings, own)
            for branch, own in zip(self._branches, self._moves, strict=True)
        ]
        versions: dict[str, list[Change]] = {}
        for change in (change for plan in plans for change in plan.changes):
            versions.setdefault(change.path, []).append(change)
            if self._side and change.status in UNSETTLED:
                self._chosen.add(change.path)
        self._left_by_git.load(versions)
        joined = joined_files(plans, self._side)
        seen = tuple(sorted(set(seen)))
        stored = replace(self._written, generator=generator, seen=seen)
        of_sides = [earlier_paths(each) for each in plans[1:]]
        earlier = of_sides[0] | of_sides[1]
        earlier |= {copy: earlier[path] for copy, path in self._copies.items() if path in earlier}
        known = earlier | {path: path for path in joined}
        tables_of = {path: versions[known_as][0].table for path, known_as in known.items()}
        tables_of |= {path: record.table for path, record in stored.files.items()}
        self._bases, overlay = merged_bases(self._disk, self._branches, tables_of)
        left = {
            path: versions[known_as] for path, known_as in earlier.items() if path not in joined
        }
        released = [
            released_files(branch, left, paths)
            for branch, paths in zip(self._branches[1:], of_sides, strict=True)
        ]
        owned = with_needs([*released[1], *released[0]], left)
        plans[1:] = (
            replace(plan, changes=(*plan.changes, *own))
            for plan, own in zip(plans[1:], released, strict=True)
        )
        changes = [
            *_edits(self._disk, edits),
            *(self._change(versions[path], each) for path, each in joined.items()),
            *(self._left_over(path, each, owned.get(path)) for path, each in left.items()),
        ]
        _refuse_later_edits([each.path for each in changes if each.status is Status.FOREIGN])
        guard = Guard(renamings, self._moves)
        changes = with_carried_lines(guard, plans, changes, self._chosen)
        if lost := list(lost_in_merge(guard, plans, changes, self._chosen)):
            raise loss_of(lost, _BY_HAND)
        return Plan(
            root,
            tuple(changes),
            stored,
            generator,
            tables,
            seen,
            renamings=tuple(renamings),
            moves=moves,
            merge=self._merge,
            overlay=self._disk.overlay | overlay,
        )

    def _change(self, versions: list[Change], joined: Joined) -> Change:
        path, generated = versions[0].path, versions[0].generated
        found, base = self._disk.text(path), self._bases.get(path)
        text, clash = joined
        if found is not None and self._has_later_edits(path, found, versions, text):
            # If an earlier run has written the base, the user has gone on from its result.
            is_done = base == generated and not any(
                each.moved_from and self._disk.exists(each.moved_from) for each in versions
            )
            if not is_done and self._side is not Side.MINE:
                return _change_of(versions[0], Status.FOREIGN, found, base, text)
            self._chosen.add(path)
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

    def _left_over(self, path: str, versions: list[Change], own: str | None) -> Change:
        """The old path of a file that moves, or a file that is no longer generated."""
        found, base = self._disk.text(path), self._bases.get(path)
        orphan = _change_of(versions[0], Status.ORPHAN, found, base, None)
        orphan = replace(orphan, path=path, generated=None)
        moves = versions[0].generated is not None
        is_listed = path in self._written.files and base is not None and not moves
        stays = orphan if is_listed else replace(orphan, released=True)
        text, clash = Joined(own) if moves else self._no_longer_generated(path, versions, own)
        if is_listed and not clash:
            text = text or found
        if found is not None and self._has_later_edits(path, found, versions, text):
            if text is None and self._side is not Side.MINE:
                return replace(orphan, status=Status.FOREIGN)
            self._chosen.add(path)
            text, clash = found, _UNFINISHED if has_markers(found) else ""
        if text is None:
            return stays if found is None else replace(orphan, ticked=True)
        if text == found and not clash:
            return stays
        status = Status.CONFLICT if clash else Status.MERGE
        kept = replace(stays, status=status, reason=clash, result=text, in_place=is_listed)
        return replace(kept, ticked=found != text)

    def _no_longer_generated(self, path: str, versions: list[Change], own: str | None) -> Joined:
        """It is put together from the branches, as git may have taken it for a renamed file."""
        if all(branch.files.exists(path) for branch in self._branches[1:]):
            return joined_as_written(self._branches, path)
        found = self._disk.text(path)
        if found and _has_other_lines(found, (each.disk for each in versions)):
            # git has merged another file into it, such as one that a branch has released.
            is_kept = (own or path in self._written.files) and not has_markers(found)
            return Joined(found, "" if is_kept else _LEFT_OVER)
        before = self._branches.ancestor.files.text(path)
        edited = [each.disk for each in versions if each.edited and each.disk != before]
        return Joined(edited[0], _LEFT_OVER) if edited else Joined(own)

    def _has_later_edits(
        self, path: str, found: str, versions: list[Change], result: str | None
    ) -> bool:
        """Whether the user has edited the file since git stopped."""
        texts = [result, self._left_by_git.text(path), versions[0].generated]
        texts += (each.disk for each in versions)
        if found in texts:
            return False
        if path in self._touched and not has_markers(found):
            return True
        return _has_other_lines(found, texts)


def _has_other_lines(found: str, texts: Iterable[str | None]) -> bool:
    known = {line for text in texts for line in (text or "").split("\n")}
    return not all(map(is_marker, set(found.split("\n")) - known))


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
