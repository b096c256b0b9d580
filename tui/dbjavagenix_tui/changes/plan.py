"""Making a Plan from what is generated, what is on disk and what was generated last time."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from dbjavagenix_tui.changes.merge.across_files import with_arguments_aligned
from dbjavagenix_tui.changes.model import (
    NO_MOVES,
    Change,
    Edit,
    FileRecord,
    Manifest,
    Moves,
    Output,
    Plan,
    Renaming,
    Status,
    TableRecord,
)
from dbjavagenix_tui.changes.needs import hold_back
from dbjavagenix_tui.changes.storage.bases import table_bases
from dbjavagenix_tui.changes.storage.disk import Disk, changed_meanwhile, check_path
from dbjavagenix_tui.changes.storage.journal import refuse_unfinished
from dbjavagenix_tui.changes.storage.line_ends import plain
from dbjavagenix_tui.changes.storage.spool import spooled_like
from dbjavagenix_tui.changes.storage.store import base_table, base_text, manifest_of
from dbjavagenix_tui.changes.tracking.origins import Origin, find_origins, with_new_tables
from dbjavagenix_tui.errors import UserError

if TYPE_CHECKING:
    from dbjavagenix_tui.changes.merge.renames import NewNames

_TICKED = {Status.NEW, Status.UPDATE, Status.MERGE}


def make_plan(
    root: Path,
    outputs: Sequence[Output],
    edits: Sequence[Edit],
    tables: dict[str, TableRecord],
    generator: str,
    seen: Iterable[str] = (),
    kept: Collection[str] = (),
    renamings: Sequence[Renaming] = (),
    moves: Moves = NO_MOVES,
) -> Plan:
    """The `kept` paths are no orphans, although no output stands for them."""
    check_paths([*edits, *outputs])
    refuse_unfinished(root)
    disk = Disk(root)
    stored = manifest_of(disk)
    changes, dropped = file_changes(disk, stored, outputs, kept, renamings, moves)
    renamed = {each.table for each in renamings}
    changes = [replace(c, renamed_table=True) if c.table in renamed else c for c in changes]
    return Plan(
        root,
        hold_back([*edit_changes(disk, edits), *changes]),
        stored,
        generator,
        tables,
        seen=tuple(sorted(set(seen))),
        outside=frozenset(output.table for output in outputs if output.text is None),
        dropped=dropped,
        renamings=tuple(renamings),
        moves=moves,
        overlay=disk.overlay,
    )


def file_changes(
    disk: Disk,
    stored: Manifest,
    outputs: Sequence[Output],
    kept: Collection[str],
    renamings: Sequence[Renaming],
    moves: Moves,
) -> tuple[list[Change], tuple[str, ...]]:
    """What becomes of the generated files, and the recorded paths that have none."""
    renamed = with_new_tables(stored, renamings)
    origins, leftovers = find_origins(disk, outputs, renamed)
    generated, names = [], _new_names(renamings, moves)
    for output in sorted(outputs, key=lambda output: not output.table):
        if (text := output.text) is not None:
            origin = origins.get(output.path) or Origin(output.path, output.path)
            change = _generated(disk, stored, output, plain(text), origin, names, moves)
            generated.append(spooled_like(output, change))
    outside = frozenset(output.table for output in outputs if output.text is None)
    orphans = {
        path: _orphan(disk, stored, path, renamed.files[path])
        for path in leftovers
        if renamed.files[path].table not in outside and path not in kept
    }
    dropped = tuple(path for path, orphan in orphans.items() if orphan is None)
    return [*with_arguments_aligned(generated), *filter(None, orphans.values())], dropped


def plan_edits(root: Path, edits: Sequence[Edit]) -> Plan:
    """A Plan for build files or the recipe alone, which leaves all generated files as they are."""
    check_paths(edits)
    refuse_unfinished(root)
    disk = Disk(root)
    stored = manifest_of(disk)
    # The overlay is written whole or not at all.
    if disk.overlay.keys().isdisjoint(edit.path for edit in edits):
        disk = Disk(root, {})
    changes = edit_changes(disk, edits)
    return Plan(
        root, changes, stored, stored.generator, stored.tables, stored.seen, overlay=disk.overlay
    )


def edit_changes(disk: Disk, edits: Sequence[Edit]) -> tuple[Change, ...]:
    """One for each edit, and one for each other file of the overlay that the user is to see."""
    edited = {edit.path for edit in edits}
    others = (
        Edit(path, each.layer, each.text, each.text or "")
        for path, each in disk.overlay.items()
        if each.layer and path not in edited
    )
    return tuple(_edit(disk, edit) for edit in (*edits, *others))


def plan_id(plan: Plan) -> str:
    """A short name that changes with anything the Plan saw or a write of it would do."""
    rest = (plan.stored, plan.generator, plan.tables, plan.seen, sorted(plan.outside), plan.dropped)
    digest = hashlib.sha256()
    for part in (*plan.changes, rest):
        digest.update(msgspec.msgpack.encode(part, enc_hook=str))
    return digest.hexdigest()[:16]


def check_paths(files: Sequence[Output | Edit]) -> None:
    seen: dict[str, Output | Edit] = {}
    for file in files:
        check_path(file.path, allow_store=isinstance(file, Edit))
        first = seen.setdefault(file.path.casefold(), file)
        if first is not file:
            raise _shared_path(first, file)
    for folder, file in {path.rpartition("/")[0]: file for path, file in seen.items()}.items():
        while folder:
            if folder in seen:
                raise _shared_path(file, seen[folder])
            folder = folder.rpartition("/")[0]


def _shared_path(other: Output | Edit, file: Output | Edit) -> UserError:
    return UserError(
        f"Cannot write {file.path}",
        f"{_describe(other)} and {_describe(file)} would share this path, letter case aside.",
        "Give one of them another class name or path in the recipe.",
    )


def _describe(file: Output | Edit) -> str:
    if isinstance(file, Edit):
        return f"the {file.layer} file"
    return f"{file.template} for {file.table or 'the project'}"


def _edit(disk: Disk, edit: Edit) -> Change:
    path, text = edit.path, plain(edit.text)
    if disk.text(path) not in (text, edit.before and plain(edit.before)):
        raise changed_meanwhile(path)
    found = disk.decoded(path, disk.read(path))
    status = Status.UNCHANGED if found == text else Status.NEW if found is None else Status.UPDATE
    change = Change(path, "", edit.layer, "", status, found, None, text, text, status in _TICKED)
    return replace(change, in_place=True, required=path in disk.overlay)


def _generated(
    disk: Disk,
    stored: Manifest,
    output: Output,
    new: str,
    origin: Origin,
    names: "NewNames | None",
    moves: Moves,
) -> Change:
    path, base_at = output.path, origin.base
    file = moves.found.get(base_at or "", origin.file)
    found = disk.text(file, new) if file else None
    base = None
    if base_at:
        base = table_bases(disk, base_table(stored, base_at, output.table)).get(base_at)
    if base == new:
        base = new  # One string in memory, not two.
    renamed = names.applied(output, base, found, new) if names and base and found else None
    if renamed == (base, found):
        renamed = None
    status, result, reason = judge(path, *(renamed or (base, found)), new)
    if renamed and status is not Status.CONFLICT:
        changed = Status.UPDATE if found == base else Status.MERGE
        status = Status.UNCHANGED if result == found else changed
    if status is Status.DELETED and new != base and base_at in moves.doubts:
        status, reason = Status.CONFLICT, _doubt(base_at, moves.doubts[base_at])
    moved = found is not None and file != path
    if moved and status is Status.UNCHANGED:
        status = Status.UPDATE if found in (base, new) else Status.MERGE
    return Change(
        path,
        output.table,
        output.layer,
        output.template,
        status,
        found,
        base,
        new,
        result,
        ticked=status in _TICKED,
        moved_from=file if moved else None,
        base_from=base_at if base_at != path else None,
        reason=reason,
        needs=output.needs,
        imports=output.imports,
        question=output.question,
        renamed=renamed,
    )


def _new_names(renamings: Sequence[Renaming], moves: Moves) -> "NewNames | None":
    if not (renamings or moves.since_written or moves.by_other_branch):
        return None
    # Imported here: most runs rename nothing.
    from dbjavagenix_tui.changes.merge.renames import NewNames

    return NewNames(renamings, moves)


def _doubt(path: str, lookalikes: Sequence[str]) -> str:
    return (
        f"{path.rpartition('/')[2]} is gone, and {' or '.join(lookalikes[:3])} may be that file. "
        "If so, say it with `generate --follow PATH`. Your side leaves it deleted."
    )


def judge(path: str, base: str | None, found: str | None, new: str) -> tuple[Status, str, str]:
    """The status, the result and, for a conflict, the reason."""
    if found is None:
        return Status.NEW if base is None else Status.DELETED, new, ""
    if new in (found, base):
        return Status.UNCHANGED, found, ""
    if base is None:
        return Status.FOREIGN, new, ""
    if found == base:
        return Status.UPDATE, new, ""
    # Imported here: it loads tree-sitter, which most runs never need.
    from dbjavagenix_tui.changes.merge.files import merge

    merged = merge(path, base, found, new)
    if merged.conflict:
        return Status.CONFLICT, merged.text, merged.conflict
    return Status.UNCHANGED if merged.text == found else Status.MERGE, merged.text, ""


def _orphan(disk: Disk, stored: Manifest, path: str, record: FileRecord) -> Change | None:
    found = disk.text(path)
    base = None if found is None else base_text(disk, stored, path)
    if found is None or base is None:
        return None
    orphan = Change(
        path,
        record.table,
        record.layer,
        record.template,
        Status.ORPHAN,
        found,
        base,
        None,
        None,
        False,
    )
    if found != base:
        from dbjavagenix_tui.changes.merge.files import is_reformatted

        orphan = replace(orphan, reformatted=is_reformatted(path, base, found))
    return replace(orphan, ticked=not orphan.edited)
