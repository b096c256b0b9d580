"""The paths at which a branch has, or git has left, a file that the merge may not generate."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from dbjavagenix_tui.changes.git.branches import Branch, Branches
from dbjavagenix_tui.changes.model import Change, Plan
from dbjavagenix_tui.changes.needs import needed
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.repository import Commit, unmerged_paths


def moved_by_git(
    disk: Disk, merged: Commit, branches: Branches, generated: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Each path that git has made up for one of the `generated` ones, with that one.

    A file that one branch has added or renamed goes into the folder that the other has moved.
    """
    sides = [each.files for each in branches[1:]]
    gone = defaultdict(list)
    for files in sides:
        for path in (each for each in files.paths if not merged.exists(each)):
            gone[path.rpartition("/")[2]].append((path, files))
    for path in sorted({*merged.paths, *unmerged_paths(Path(disk.root))}):
        if not any(each.exists(path) for each in sides):
            namesakes = gone[path.rpartition("/")[2]]
            text = namesakes and (merged.text(path) or disk.text(path))
            same = [old for old, files in namesakes if files.text(old) == text]
            sources = same or [old for old, _ in namesakes]
            if sources and all(each in generated for each in sources):
                yield path, sources[0]


def released_files(
    branch: Branch, left: Mapping[str, list[Change]], recorded: Collection[str]
) -> list[Change]:
    """The files at those paths that the branch has as its own."""
    return [
        replace(versions[0], path=path, disk=text, generated=None, moved_from=None)
        for path, versions in left.items()
        if path not in recorded and (text := branch.files.text(path)) is not None
    ]


def with_needs(released: Sequence[Change], left: Mapping[str, list[Change]]) -> dict[str, str]:
    """The texts of the released files, and of the orphans that any version of them refers to."""
    own = {each.path: each.disk or "" for each in released}
    orphans = [each for versions in left.values() for each in versions if each.generated is None]
    needs = needed((each for each in orphans if each.path in own), orphans)
    return {path: left[path][-1].disk or "" for path in needs if path in left} | own


def earlier_paths(plan: Plan) -> dict[str, str]:
    """Each path at which a branch has a generated file or its record, with that of its change."""
    return {
        path: each.path
        for each in plan.changes
        if each.base is not None
        for path in (each.base_from or each.path, each.moved_from or each.path)
    }
