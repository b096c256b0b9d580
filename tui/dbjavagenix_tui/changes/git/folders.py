"""Where each commit of a merge has the project, whose folder one branch may have moved."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from dbjavagenix_tui.changes.storage.repository import (
    Commit,
    Merging,
    folder_of,
    has_file,
    renamed_paths,
)
from dbjavagenix_tui.changes.storage.store import MANIFEST


def project_folders(root: Path, merging: Merging) -> list[str]:
    """For the ancestor, ours and theirs, from the top of the repository."""
    own, commits = folder_of(root), (merging.ancestor, merging.ours, merging.theirs)
    return [
        own
        if not each or has_file(root, each, own + MANIFEST)
        else _moved(root, own, each, commits)
        for each in commits
    ]


def _moved(root: Path, own: str, commit: str, commits: Sequence[str]) -> str:
    """The folder from which most files went to `own`, if that holds a project no longer."""
    for other in (each for each in commits if each and each != commit):
        pairs = renamed_paths(root, commit, other)
        inside = ((old, new.removeprefix(own)) for old, new in pairs if new.startswith(own))
        folders = Counter(old.removesuffix(p) for old, p in inside if f"/{old}".endswith(f"/{p}"))
        for folder, _ in folders.most_common():
            manifest = folder + MANIFEST
            is_gone = not has_file(root, other, manifest)
            if is_gone and any(has_file(root, each, manifest) for each in commits):
                return folder
    return own


def stranded_files(root: Path, merging: Merging, folders: Sequence[str]) -> Iterator[str]:
    """One branch's files that git has left in the folder from which the other moved the project."""
    own, sides = folder_of(root), (merging.ours, merging.theirs)
    for stayed, mover, folder in zip(sides, reversed(sides), folders[1:], strict=True):
        if folder != own:
            left = Commit(root, mover, folder, {})
            for path in Commit(root, stayed, folder, {}).paths:
                old = posixpath.relpath(f"/{folder}{path}", f"/{own}")
                belongs = (root / path.partition("/")[0]).exists()
                if belongs and not left.exists(path) and (root / old).is_file():
                    yield old
