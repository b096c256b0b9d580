"""Tells a journal that this copy of a project wrote from one that came with the project.

A seal is a file that holds its own inode number. Renaming a folder keeps that true. Cloning,
copying or unpacking it does not.
"""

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
