"""Where the merge has the generated files that either branch has renamed or moved."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from dbjavagenix_tui.changes.git.branches import Branches
from dbjavagenix_tui.changes.model import Moves, Renaming
from dbjavagenix_tui.changes.tracking.moves import class_at, find_moves, usual_paths

_OURS, _THEIRS = 1, 2


def joined_moves(
    branches: Branches, paths: Mapping[tuple[str, str], str], renamings: Sequence[Renaming]
) -> tuple[Moves, list[Moves]]:
    """Those of the merge, and of each branch. If both have moved a file, it goes where ours is."""
    own = [find_moves(each.files, each.manifest, paths, (), renamings) for each in branches]
    moved = {usual for each in own for usual in each.paths}
    names = []
    for (files, manifest), moves in zip(branches, own, strict=True):
        recorded = usual_paths(manifest, paths, renamings).items()
        names.append(
            {
                usual: class_at(files, manifest, moves.found.get(path, path), path)
                for path, usual in recorded
                if usual in moved
            }
        )
    places, classes = {}, {}
    for usual in sorted(moved):
        old, ours, _ = (each.paths.get(usual) for each in own)
        follows_theirs = usual not in names[_OURS] or (ours == old and usual in names[_THEIRS])
        mover = _THEIRS if follows_theirs else _OURS
        if place := own[mover].paths.get(usual):
            places[usual] = place
        if name := names[mover].get(usual):
            classes[usual] = name
    others = (
        {was: classes[usual] for usual, was in each.items() if classes.get(usual, was) != was}
        for each in names
    )
    return (
        Moves(places, {places[usual]: classes[usual] for usual in places if usual in classes}),
        [replace(moves, by_other_branch=each) for moves, each in zip(own, others, strict=True)],
    )
