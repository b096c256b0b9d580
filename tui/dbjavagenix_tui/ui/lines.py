"""Lines that are styled only when read, so that a long file opens as fast as a short one."""

from collections.abc import Callable, Sequence
from typing import overload

from textual.content import Content


class LazyLines(Sequence[Content]):
    def __init__(self, length: int, draw: Callable[[int], Content], widest: int) -> None:
        self._indexes = range(length)
        self._draw = draw
        self.widest = widest

    def __len__(self) -> int:
        return len(self._indexes)

    @overload
    def __getitem__(self, index: int) -> Content: ...
    @overload
    def __getitem__(self, index: slice) -> list[Content]: ...
    def __getitem__(self, index: int | slice) -> Content | list[Content]:
        found = self._indexes[index]
        return self._draw(found) if isinstance(found, int) else list(map(self._draw, found))


def widest(lines: Sequence[Content]) -> int:
    """In cells."""
    if isinstance(lines, LazyLines):
        return lines.widest
    return max((each.cell_length for each in lines), default=0)
