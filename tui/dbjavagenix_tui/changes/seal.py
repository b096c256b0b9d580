"""Tells a journal that this copy of a project wrote from one that came with the project.

A seal is a file that holds its own inode number. Renaming a folder keeps that true. Cloning,
copying or unpacking it does not.
"""

import os
from pathlib import Path

_SEAL = "seal"


def seal(folder: str) -> None:
    path = Path(folder, _SEAL)
    path.touch()
    path.write_text(str(path.stat().st_ino), encoding="ascii")


def is_sealed(folder: str) -> bool:
    path = Path(folder, _SEAL)
    try:
        return not path.is_symlink() and path.read_bytes() == b"%d" % path.stat().st_ino
    except OSError:
        return False


def is_in_git(root: Path, folder: str) -> bool:
    """Whether git tracks a file in the folder."""
    import subprocess

    command = ["git", "-C", os.fspath(root), "ls-files", "--error-unmatch", "--", folder]
    try:
        run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return False
    return run.returncode == 0
