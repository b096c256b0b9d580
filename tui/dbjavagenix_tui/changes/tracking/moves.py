"""Generated files that the user has renamed or moved. They are generated where they now are."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from dbjavagenix_tui.changes.model import Manifest, Moves, Output, Renaming
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.sources import stem
from dbjavagenix_tui.changes.storage.store import base_text
from dbjavagenix_tui.changes.tracking.lookalikes import Search
from dbjavagenix_tui.changes.tracking.origins import with_new_tables
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.java.elements import parse
from dbjavagenix_tui.java.renamed_classes import ClassNames


def find_moves(
    disk: Disk,
    stored: Manifest,
    paths: Mapping[tuple[str, str], str],
    stated: Collection[str],
    renamings: Sequence[Renaming],
) -> Moves:
    """`paths` gives the generator's own path for each table and template. The user says of the
    `stated` paths that they hold generated files. Renames leave a file where the user put it."""
    records, usual = with_new_tables(stored, renamings).files, usual_paths(stored, paths, renamings)
    renamed = {each.table for each in renamings}
    moved = {path: records[path] for path in usual if records[path].usual_path}
    places = {p: p for p, r in moved.items() if r.usual_path == usual[p] or r.table in renamed}
    missing = [p for p in usual if not disk.exists(p) and base_text(disk, stored, p) is not None]
    # At the generator's own path, a file needs no search.
    home = {
        path: usual[path]
        for path in missing
        if usual[path] not in stored.files and disk.exists(usual[path])
    }
    found: dict[str, str] = {}
    doubts: dict[str, list[str]] = {}
    if gone := [path for path in missing if path not in home]:
        search = Search(disk, stored, gone, set(paths.values()))
        search.run(stated)
        found, doubts = search.found, search.doubts
    places |= home | found
    for path in set(stated) - {*places.values()}:
        cause = (
            "no generated file of its kind is missing"
            if disk.exists(path)
            else "there is no such file"
        )
        raise UserError(
            f"Cannot follow {path}", f"{cause}.", "Give its path from the project's folder."
        )
    return Moves(
        paths={usual[old]: new for old, new in places.items() if usual[old] != new},
        classes={
            new: name for old, new in places.items() if (name := class_at(disk, stored, new, old))
        },
        since_written={
            was: now
            for old, new in (home | found).items()
            if (was := _class_in(old, base_text(disk, stored, old)))
            != (now := class_at(disk, stored, new, old))
        },
        doubts={old: tuple(each) for old, each in doubts.items()},
        found=home | found,
    )


def usual_paths(
    stored: Manifest, paths: Mapping[tuple[str, str], str], renamings: Sequence[Renaming]
) -> dict[str, str]:
    """The generator's own path for each recorded file that it still generates."""
    records = with_new_tables(stored, renamings).files.items()
    return {p: paths[r.table, r.template] for p, r in records if (r.table, r.template) in paths}


def class_at(disk: Disk, stored: Manifest, path: str, recorded: str) -> str:
    """The qualified name. Empty for a file that is not Java."""
    return _class_in(path, disk.text(path) or base_text(disk, stored, recorded))


def _class_in(path: str, text: str | None) -> str:
    if not path.endswith(".java") or text is None:
        return ""
    package = parse(text).file.package
    return f"{package}.{stem(path)}" if package else stem(path)


def with_moved_classes(
    outputs: Sequence[Output], classes: Mapping[str, str], siblings: Mapping[str, str]
) -> list[Output]:
    """The generated texts, with the names that the user has given to classes."""
    # Imported here: it loads tree-sitter, which most runs never need.
    from dbjavagenix_tui.changes.merge.renames import with_new_classes

    moved = ClassNames(classes)
    return [
        replace(each, text=each.text and with_new_classes(each.path, each.text, moved, siblings))
        for each in outputs
    ]
