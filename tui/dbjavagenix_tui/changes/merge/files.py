"""Merging one file."""

from msgspec import Struct

from dbjavagenix_tui.changes.model import Side


class Merged(Struct, frozen=True):
    text: str
    conflicts: int


def merge(path: str, base: str, mine: str, new: str, side: Side | None = None) -> Merged:
    if side:
        return Merged(mine if side is Side.MINE else new, 0)
    return Merged(f"<<<<<<< mine\n{mine}=======\n{new}>>>>>>> generated\n", 1)
