"""The bytes that a write of a Plan gives each file, and the check that the Plan is not stale."""

from collections import defaultdict
from collections.abc import Iterator

from dbjavagenix_tui.changes.model import Plan
from dbjavagenix_tui.changes.outcome import Outcome
from dbjavagenix_tui.changes.storage.bases import (
    ATTRIBUTES,
    ATTRIBUTES_TEXT,
    bases_path,
    bases_text,
    table_bases,
)
from dbjavagenix_tui.changes.storage.disk import Disk, changed_meanwhile
from dbjavagenix_tui.changes.storage.journal import Operation
from dbjavagenix_tui.changes.storage.line_ends import encode_like
from dbjavagenix_tui.changes.storage.spool import Spool, Spooled, held
from dbjavagenix_tui.changes.storage.store import (
    MANIFEST,
    base_table,
    base_text,
    manifest_of,
    manifest_text,
)

# The bases of fewer tables take at most about 13 MB.
_WORTH_SPOOLING = 300


def changes_manifest(plan: Plan, after: Outcome) -> bool:
    if plan.merge is None:
        return after.manifest != plan.stored
    return manifest_text(after.manifest) != plan.merge.manifest


def verify(plan: Plan, after: Outcome) -> None:
    """The manifest, and each file and base that the write acts on, are as the Plan saw them."""
    # A Plan of edits alone may have read the manifest through an overlay that it does not write.
    disk = Disk(plan.root, plan.overlay or None)
    for path, replacement in plan.overlay.items():
        if disk.read(path) != replacement.before:
            raise changed_meanwhile(path)
    if plan.merge is None:
        is_same = manifest_of(disk) == plan.stored
    else:
        is_same = (disk.text(MANIFEST) or "") == plan.merge.manifest
    if not is_same:
        raise changed_meanwhile(MANIFEST)
    vacated = {
        each.moved_from.casefold(): each.moved_from for each in after.changes if each.moved_from
    }
    for change in (each for each in after.changes if not each.required):
        seen = {change.path: None, change.moved_from or change.path: change.disk}
        old = vacated.get(change.path.casefold())
        if old and (old == change.path or disk.same_file(old, change.path)):
            del seen[change.path]
        for path, text in seen.items():
            if disk.text(path) != text:
                raise changed_meanwhile(path)
        base_at = change.base_from or change.path
        table = base_table(plan.stored, base_at, change.table)
        if change.base is not None and table_bases(disk, table).get(base_at) != change.base:
            raise changed_meanwhile(bases_path(table))


def operations_of(disk: Disk, plan: Plan, after: Outcome) -> list[Operation]:
    """For the Plan's files, the bases, the manifest, and what the overlay has besides."""
    # Made first: a large manifest briefly takes as much memory as all the other operations.
    manifest = (
        [_operation(disk, MANIFEST, manifest_text(after.manifest))]
        if changes_manifest(plan, after)
        else []
    )
    operations = [*_of_files(disk, after), *_of_bases(disk, plan, after), *manifest]
    written = {operation.path for operation in operations}
    return operations + [
        _operation(disk, path, each.text and disk.charsets.escaped(path, each.text))
        for path, each in after.overlay.items()
        if path not in written
    ]


def _operation(disk: Disk, path: str, text: str | None, spool: Spool | None = None) -> Operation:
    old = disk.read(path)
    if text is None:
        return Operation(path, old, None)
    return Operation(
        path, old, spool.add(text) if spool and old is None else encode_like(text, old)
    )


def _of_files(disk: Disk, after: Outcome) -> Iterator[Operation]:
    applied = [change for change in after.changes if change.applies]
    targets = {change.path for change in applied}
    for change in applied:
        path, source, text = change.path, change.moved_from, held(change, "result")
        old = None if held(change, "disk") is None else disk.read(source or path)
        if text is None or (old is None and isinstance(text, Spooled)):
            yield Operation(path, disk.read(path), text)
        else:
            yield Operation(path, disk.read(path), encode_like(str(text), old), mode_of=source)
        if source and source not in targets:
            yield Operation(source, old, None)


def _of_bases(disk: Disk, plan: Plan, after: Outcome) -> Iterator[Operation]:
    changed = _changed_bases(disk, plan, after)
    spool = Spool() if len(changed) >= _WORTH_SPOOLING else None
    for table, own in changed.items():
        bases = {**table_bases(disk, table), **own}
        text = bases_text({path: str(each) for path, each in bases.items() if each is not None})
        yield _operation(disk, bases_path(table), text or None, spool)
    if changed and not disk.exists(ATTRIBUTES):
        yield _operation(disk, ATTRIBUTES, ATTRIBUTES_TEXT)


def _changed_bases(
    disk: Disk, plan: Plan, after: Outcome
) -> dict[str, dict[str, str | Spooled | None]]:
    """By table and path. None removes one. A base also moves when its table is renamed."""
    old, new = plan.stored.files, after.manifest.files
    moving = (path for path in old if path in new and old[path].table != new[path].table)
    bases = {path: base_text(disk, plan.stored, path) for path in moving} | after.bases
    planned = {change.base_from or change.path: change.table for change in plan.changes}
    changed: dict[str, dict[str, str | Spooled | None]] = defaultdict(dict)
    for path, text in bases.items():
        if path in old or path in planned:
            changed[base_table(plan.stored, path, planned.get(path, ""))][path] = None
        if text is not None:
            changed[new[path].table][path] = text
    return changed
