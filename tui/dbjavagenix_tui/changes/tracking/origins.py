"""Finds the earlier file and base of each output, which may be at another path.

A file is known by its table and template. Failing that, an output inherits the file at its own
path, as when the flavor changes or a table is renamed and its class is not.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from dbjavagenix_tui.changes.model import FileRecord, Manifest, Output, Renaming
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.errors import UserError


class Origin(Struct, frozen=True):
    file: str | None
    """None where the output starts afresh, because the file at its path moves away."""
    base: str | None


def with_new_tables(stored: Manifest, renamings: Sequence[Renaming]) -> Manifest:
    """The manifest as if its files had been written after the renames."""
    by_table = {each.old_table: each for each in renamings}

    def renamed(record: FileRecord) -> FileRecord:
        if (each := by_table.get(record.table)) is None:
            return record
        template = each.templates.get(record.template, record.template)
        return replace(record, table=each.table, template=template)

    if not by_table:
        return stored
    return replace(stored, files={path: renamed(each) for path, each in stored.files.items()})


def find_origins(
    disk: Disk, outputs: Sequence[Output], stored: Manifest
) -> tuple[dict[str, Origin], list[str]]:
    """The origin of each output that has moved, and the recorded paths that no output has."""
    recorded = _recorded_paths(outputs, stored)
    _refuse_taken_paths(outputs, recorded)
    moves = {
        output.path: recorded[output.path]
        for output in outputs
        if output.text is not None and recorded.get(output.path, output.path) != output.path
    }
    origins: dict[str, Origin] = {}
    while blocked := _blocked(disk, moves):
        for path in blocked:
            old = moves.pop(path)
            if disk.exists(old) or path in stored.files:
                del recorded[path]
            else:  # The user has renamed the file already.
                origins[path] = Origin(path, old)
    origins |= {path: Origin(old, old) for path, old in moves.items()}

    vacated = {old.casefold(): old for old in moves.values()}
    claimed = set(recorded.values())
    for output in outputs:
        path = output.path
        if path in recorded:
            continue
        if path in claimed or _is_vacated(disk, path, vacated):
            origins[path] = Origin(None if _is_vacated(disk, path, vacated) else path, None)
        else:
            claimed.add(path)
    return origins, sorted(stored.files.keys() - claimed)


def _recorded_paths(outputs: Sequence[Output], stored: Manifest) -> dict[str, str]:
    """Each output's path to the path that it was last written to."""
    known = {(record.table, record.template): path for path, record in stored.files.items()}
    recorded = {}
    for output in outputs:
        identity = (output.table, output.template)
        here = stored.files.get(output.path)
        if here and (here.table, here.template) == identity:
            recorded[output.path] = output.path
        elif identity in known:
            recorded[output.path] = known[identity]
    taken = set(recorded.values())
    free = {path.casefold(): path for path in stored.files if path not in taken}
    for output in outputs:
        if output.path not in recorded and (path := free.get(output.path.casefold())):
            recorded[output.path] = path
    return recorded


def _refuse_taken_paths(outputs: Sequence[Output], recorded: dict[str, str]) -> None:
    staying = {
        recorded[output.path].casefold(): output.table
        for output in outputs
        if output.text is None and output.path in recorded
    }
    for output in outputs if staying else ():
        if output.text is not None and (table := staying.get(output.path.casefold())):
            raise UserError(
                f"Cannot write {output.path}",
                f"the file there belongs to {table}, which is not part of this run.",
                f"Generate {table} too, so that its file moves away.",
            )


def _blocked(disk: Disk, moves: dict[str, str]) -> list[str]:
    vacated = {old.casefold(): old for old in moves.values()}
    return [path for path in moves if disk.exists(path) and not _is_vacated(disk, path, vacated)]


def _is_vacated(disk: Disk, path: str, vacated: dict[str, str]) -> bool:
    old = vacated.get(path.casefold())
    return old is not None and (old == path or disk.same_file(old, path))
