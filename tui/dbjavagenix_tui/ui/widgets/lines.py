"""Lines that are made only when read, so that a long file or list opens as fast as a short one."""

from collections.abc import Callable, Sequence
from typing import TypeVar, overload

from textual.content import Content

T = TypeVar("T")


class LazySequence(Sequence[T]):
    def __init__(self, length: int, make: Callable[[int], T]) -> None:
        self._indexes = range(length)
        self._make = make

    def __len__(self) -> int:
        return len(self._indexes)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        found = self._indexes[index]
        return self._make(found) if isinstance(found, int) else list(map(self._make, found))


class LazyLines(LazySequence[Content]):
    def __init__(self, length: int, draw: Callable[[int], Content], widest: int) -> None:
        super().__init__(length, draw)
        self.widest = widest


def widest(lines: Sequence[Content]) -> int:
    """The width of the widest line, in cells."""
    if isinstance(lines, LazyLines):
        return lines.widest
    return max((each.cell_length for each in lines), default=0)
