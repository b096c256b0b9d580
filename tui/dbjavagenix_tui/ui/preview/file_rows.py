"""The rows of Preview's list that match the filter, each made only when it is read."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, compress
from typing import NamedTuple

from dbjavagenix_tui.changes.model import Change
from dbjavagenix_tui.ui.preview.plan_rows import FileGroup, file_name
from dbjavagenix_tui.ui.widgets.filters import matcher
from dbjavagenix_tui.ui.widgets.lines import LazySequence
from dbjavagenix_tui.ui.widgets.panes import Heading
from dbjavagenix_tui.ui.widgets.styled_text import WARN

Row = FileGroup | str
"""A file's row is its path, since a tick replaces its Change."""


class Section(NamedTuple):
    """A group with the texts that are searched, so that a filter can take or leave it whole."""

    group: FileGroup
    length: int
    """How many rows it has: the heading, the warnings and the files."""
    name: str
    files: list[str]
    everything: str


def section_of(name: str, changes: Sequence[Change], warnings: Sequence[str]) -> Section:
    group = FileGroup(name, [change.path for change in changes], warnings)
    files = [f"{file_name(c.path)}\n{c.table}\n{c.layer}".casefold() for c in changes]
    length, folded = 1 + len(warnings) + len(files), name.casefold()
    return Section(group, length, folded, files, "\n".join((folded, *files)))


class FileRows(LazySequence[Row | Heading]):
    def __init__(self, sections: Iterable[Section], text: str) -> None:
        self._matches = matches = matcher(text)
        self._sections: list[Section] = []
        lengths = []
        for each in sections:
            if not text or matches(each.name):
                lengths.append(each.length)
            elif matches(each.everything) and (kept := len([*filter(matches, each.files)])):
                lengths.append(each.length - len(each.files) + kept)
            else:
                continue
            self._sections.append(each)
        self._starts = [0, *accumulate(lengths)]
        self._narrowed: dict[int, FileGroup] = {}
        super().__init__(self._starts[-1], self._row)

    def index_of(self, section: Section, path: str) -> int | None:
        """The number of a file's row, or None if the filter hides it."""
        number = next((n for n, each in enumerate(self._sections) if each is section), None)
        if number is None or path not in (group := self._group(number)).paths:
            return None
        return self._starts[number] + 1 + len(group.warnings) + group.paths.index(path)

    def _group(self, number: int) -> FileGroup:
        """That group, with only the files that match the filter."""
        group, _, name, files, _ = self._sections[number]
        if self._matches(name):
            return group
        if number not in self._narrowed:
            paths = [*compress(group.paths, map(self._matches, files))]
            self._narrowed[number] = group._replace(paths=paths)
        return self._narrowed[number]

    def _row(self, index: int) -> Row | Heading:
        number = bisect_right(self._starts, index) - 1
        group, place = self._group(number), index - self._starts[number] - 1
        if place < 0:
            return group
        if place < len(group.warnings):
            return Heading(f"   ! {group.warnings[place]}", WARN)
        return group.paths[place - len(group.warnings)]
