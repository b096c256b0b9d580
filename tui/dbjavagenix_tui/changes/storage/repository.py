"""What git knows of a project. Nothing here changes the repository."""

import subprocess
from collections.abc import Container, Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.errors import UserError

# What git leaves while it waits: the commit that is brought in, and the command that goes on.
_HEADS = {
    "MERGE_HEAD": "merge",
    "REBASE_HEAD": "rebase",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}
_REGULAR_FILE = b"100"
_OUR_STAGE = b"2"


class Merging(NamedTuple):
    """The commits of a merge that git has stopped in.

    In a rebase, theirs is the one replayed. In a revert, that is the ancestor, and theirs is its
    parent.
    """

    command: str
    ancestor: str
    """Empty if the two have none."""
    ours: str
    theirs: str

    @property
    def id(self) -> str:
        return " ".join(self)


def _git(root: Path, *arguments: str, stdin: bytes = b"") -> bytes | None:
    """Its output. None if git is not installed, or fails."""
    command = ["git", "--no-optional-locks", *arguments]
    try:
        done = subprocess.run(command, cwd=root, input=stdin, capture_output=True)
    except OSError:
        return None
    return None if done.returncode else done.stdout


def _line(root: Path, *arguments: str) -> str:
    return (_git(root, *arguments) or b"").decode(errors="surrogateescape").partition("\n")[0]


def _entries(root: Path, *arguments: str) -> dict[str, bytes]:
    """Paths from the project's folder, each with what git prints before it."""
    listed = _git(root, arguments[0], "-z", *arguments[1:])
    if listed is None:
        raise UserError("Cannot read the repository", f"`git {' '.join(arguments)}` failed.")
    entries = (entry.rpartition(b"\t") for entry in listed.split(b"\0") if entry)
    return {path.decode(errors="surrogateescape"): facts for facts, _, path in entries}


def is_ignored(root: Path, path: str) -> bool:
    return _git(root, "check-ignore", "--quiet", "--no-index", "--", path) is not None


def is_tracked(root: Path, folder: str) -> bool:
    """Whether git tracks a file in the folder."""
    return _git(root, "ls-files", "--error-unmatch", "--", folder) is not None


def merge_in_progress(root: Path) -> Merging | None:
    def commit(name: str) -> str:
        return _line(root, "rev-parse", "--quiet", "--verify", f"{name}^{{commit}}")

    for head, command in _HEADS.items():
        theirs = commit(head)
        # REBASE_HEAD can outlast its rebase.
        folders = (
            _line(root, "rev-parse", "--git-path", f"rebase-{n}") for n in ("merge", "apply")
        )
        if theirs and (command != "rebase" or any((root / each).is_dir() for each in folders)):
            if command == "merge":
                ancestor = _line(root, "merge-base", "HEAD", theirs)
            elif command == "revert":
                ancestor, theirs = theirs, _mainline(root, theirs)
            else:
                ancestor = _mainline(root, theirs)
            return Merging(command, ancestor, commit("HEAD"), theirs)
    return None


def _mainline(root: Path, commit: str) -> str:
    """Its parent. git does not note which one `-m` named, but the conflicts have its files."""
    parents = _line(root, "rev-list", "--parents", "-1", commit).split()[1:]
    if len(parents) < 2:
        return "".join(parents)
    stages = (_git(root, "ls-files", "--unmerged", "--resolve-undo", ":/") or b"").splitlines()
    blobs = {stage[1] for stage in map(bytes.split, stages) if stage[2] != _OUR_STAGE}

    def shared(parent: str) -> int:
        return len(blobs.intersection(_blob_ids(root, parent, "").values()))

    return max(parents, key=shared)


def folder_of(root: Path) -> str:
    """From the top of the repository, with a closing slash. Empty for the top itself."""
    return _line(root, "rev-parse", "--show-prefix")


def has_file(root: Path, commit: str, path: str) -> bool:
    """`path` is from the top of the repository."""
    return bool(commit) and _git(root, "cat-file", "-e", f"{commit}:{path}") is not None


def renamed_paths(root: Path, old: str, new: str) -> Iterator[tuple[str, str]]:
    """What git takes for renamed between two commits, from the top of the repository."""
    top = root / _line(root, "rev-parse", "--show-cdup")
    listed = (
        _git(top, "diff-tree", "-r", "-z", "-M", "--name-status", "--diff-filter=R", old, new)
        or b""
    )
    fields = listed.decode(errors="surrogateescape").split("\0")
    return zip(fields[1::3], fields[2::3], strict=False)


def _blob_ids(root: Path, commit: str, folder: str) -> dict[str, bytes]:
    inside = ("--", folder) if folder else ()
    entries = _entries(root, "ls-tree", "-r", "--full-tree", commit, *inside) if commit else {}
    return {
        path.removeprefix(folder): facts.split()[2]
        for path, facts in entries.items()
        if facts.startswith(_REGULAR_FILE)
    }


def merged_by_git(root: Path) -> "Commit":
    """The files as git left them when it stopped. Old versions of git keep no such record."""
    tree = _line(root, "rev-parse", "--quiet", "--verify", "AUTO_MERGE")
    return Commit(root, tree, folder_of(root), {})


def unmerged_paths(root: Path) -> set[str]:
    return set(_entries(root, "ls-files", "--unmerged"))


def touched_paths(root: Path) -> set[str]:
    """The paths that had a conflict, or that were changed after git merged them."""
    return {
        *_entries(root, "ls-files", "--resolve-undo"),
        *_entries(root, "ls-files", "--modified"),
    }


class Commit(Disk):
    """A project's files as a commit has them in `folder`. Commits may share their `blobs`."""

    def __init__(self, root: Path, commit: str, folder: str, blobs: dict[bytes, bytes]) -> None:
        super().__init__(root, {})
        self._ids, self._blobs = _blob_ids(root, commit, folder), blobs

    @property
    def paths(self) -> Iterable[str]:
        return self._ids.keys()

    def sources(self, suffixes: tuple[str, ...], but: Container[str]) -> dict[str, bytes]:
        paths = [path for path in self._ids if path.endswith(suffixes) and path not in but]
        self.load(paths)
        return {path: self.read(path) or b"" for path in paths}

    def load(self, paths: Iterable[str]) -> None:
        """Reads many files with one call of git."""
        wanted = {self._ids[path] for path in paths if path in self._ids} - self._blobs.keys()
        if not wanted:
            return
        answer = BytesIO(
            _git(Path(self.root), "cat-file", "--batch", stdin=b"\n".join(wanted)) or b""
        )
        for _ in wanted:
            header = answer.readline().split()
            if header[1:2] != [b"blob"]:
                raise UserError("Cannot read the repository", "git lacks a file of that merge.")
            self._blobs[header[0]] = answer.read(int(header[2]) + 1)[:-1]

    def exists(self, path: str) -> bool:
        return path in self._ids

    def is_link(self, path: str) -> bool:
        return False

    def same_file(self, path: str, other: str) -> bool:
        return path == other

    def size(self, path: str) -> int:
        return len(self.read(path) or b"")

    def read(self, path: str) -> bytes | None:
        self.load([path])
        return self._blobs[self._ids[path]] if path in self._ids else None
