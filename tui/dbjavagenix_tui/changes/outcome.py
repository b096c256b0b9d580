"""The bases and the manifest as they will be after a Plan is written."""

from msgspec import Struct
from msgspec.structs import replace

from dbjavagenix_tui.changes.model import (
    Change,
    FileRecord,
    Manifest,
    Overlay,
    Plan,
    Status,
    TableRecord,
)
from dbjavagenix_tui.changes.storage.spool import Spooled, held
from dbjavagenix_tui.changes.tracking.origins import with_new_tables

_LEFT_BY_CHOICE = (Status.UNCHANGED, Status.DELETED, Status.ORPHAN)


class Outcome(Struct, frozen=True):
    manifest: Manifest
    bases: dict[str, str | Spooled | None]
    """By the file's path, the bases that change. None removes one."""
    changes: tuple[Change, ...]
    """The changes that are applied, or whose base changes."""
    overlay: Overlay = {}
    """The Plan's, unless nothing is written."""


def outcome(plan: Plan) -> Outcome:
    if any(each.blocks_rename for each in plan.changes):
        return Outcome(plan.stored, {}, ())
    files = dict(with_new_tables(plan.stored, plan.renamings).files)
    bases: dict[str, str | Spooled | None] = dict.fromkeys(plan.dropped)
    accepted = [change for change in plan.changes if _takes_new_base(change)]
    for change in accepted:
        if not change.in_place and (change.base_from or change.generated is None):
            bases[change.base_from or change.path] = None
    for path in bases:
        files.pop(path, None)

    usual = {path: own for own, path in plan.moves.paths.items()}
    touched = []
    for change in accepted:
        if change.generated is not None and not change.in_place:
            files[change.path] = _record(change, usual)
            if change.generated != change.base or change.base_from:
                bases[change.path] = held(change, "generated")
        if change.applies or change.path in bases:
            touched.append(change)
    for change in plan.changes:
        if _is_displaced(change, bases) and change.path not in files:
            files[change.path] = _record(change, usual)
            bases[change.path] = change.base

    unwritten = plan.outside | {
        change.table
        for change in plan.changes
        if not (change.applies or change.in_place or change.status in _LEFT_BY_CHOICE)
    }
    manifest = replace(plan.stored, tables=_tables(plan, unwritten, files), files=files)
    # Neither a newer version nor another table in the database is by itself a reason to write.
    if touched or bases or manifest != plan.stored:
        # While a table is left unwritten, its files are still those of the earlier version.
        earlier = manifest.generator if unwritten else ""
        manifest = replace(manifest, generator=earlier or plan.generator, seen=plan.seen)
    return Outcome(manifest, bases, tuple(touched), plan.overlay)


def _record(change: Change, usual_paths: dict[str, str]) -> FileRecord:
    usual_path = usual_paths.get(change.path, "")
    return FileRecord(change.table, change.layer, change.template, usual_path, change.imports)


def _takes_new_base(change: Change) -> bool:
    return change.applies or change.released or change.status is Status.UNCHANGED


def _is_displaced(change: Change, bases: dict[str, str | Spooled | None]) -> bool:
    """Whether another file takes the path of a deleted one, whose record must then move."""
    stays_deleted = change.status is Status.DELETED and not change.applies
    return stays_deleted and bases.get(change.base_from or "") is not None


def _tables(
    plan: Plan, unwritten: frozenset[str], files: dict[str, FileRecord]
) -> dict[str, TableRecord]:
    with_files = {record.table for record in files.values()}
    kept = {
        name: record
        for name, record in plan.stored.tables.items()
        if name in plan.tables or name in with_files
    }
    return kept | {name: record for name, record in plan.tables.items() if name not in unwritten}
