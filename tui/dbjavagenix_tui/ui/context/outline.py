"""Rows in sections that fold: what is listed of them, and what a filter finds in them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.ui.settings import Command, Setting
from dbjavagenix_tui.ui.widgets.filters import matcher
from dbjavagenix_tui.ui.widgets.panes import Heading
from dbjavagenix_tui.workflow.explain.comparisons import Compare

Sections = tuple[str, ...]
"""The labels of the sections that a row is in, the outermost first."""


class Section(NamedTuple):
    label: str
    rows: Sequence["Row"]
    note: str = ""
    """What is set in it."""
    help: str = ""


class SuggestionRow(NamedTuple):
    id: str
    label: str
    note: str
    help: str
    ticked: bool | None
    """None for a question that has no answer yet."""
    run: Callable[[], None]
    reset: Callable[[], None]
    compare: Compare


Row = Setting | Command | SuggestionRow | Table | Section


class Listed(NamedTuple):
    row: Row
    sections: Sections = ()
    depth: int = 0

    @property
    def label(self) -> str:
        return self.row.id if isinstance(self.row, Table) else self.row.label.strip()

    @property
    def key(self) -> str:
        """The recipe's name for it, if it is an option or a suggestion."""
        if isinstance(self.row, SuggestionRow):
            return self.row.id
        return self.row.key if isinstance(self.row, Setting) else ""

    @property
    def identity(self) -> tuple[str, ...]:
        """What stays the same when its value changes, or other rows come and go."""
        if isinstance(self.row, SuggestionRow):
            return (self.row.id,)
        return *self.sections, self.key or self.label


def sections_of(rows: Iterable[Setting | Command | Heading]) -> list[Section]:
    """Each heading becomes a section of the rows that follow it."""
    titled: dict[str, list[Setting | Command]] = {}
    for row in rows:
        if isinstance(row, Heading):
            members = titled[row.text] = []
        else:
            members.append(row)
    return [Section(title, each, ", ".join(_set_in(each))) for title, each in titled.items()]


def _set_in(rows: Iterable[Setting | Command]) -> Iterable[str]:
    return dict.fromkeys(
        row.label.strip()
        for row in rows
        if (row.origin not in ("", "default") if isinstance(row, Setting) else row.reset)
    )


def listed(
    rows: Iterable[Row | Heading], opened: Collection[Sections] | None, sections: Sections = ()
) -> Iterator[Listed | Heading]:
    """The rows, each open section followed by its own rows. If `opened` is None, all are open."""
    for row in rows:
        yield row if isinstance(row, Heading) else Listed(row, sections, len(sections))
        if isinstance(row, Section):
            inner = (*sections, row.label)
            if opened is None or inner in opened:
                yield from listed(row.rows, opened, inner)


class Searched(NamedTuple):
    text: str
    """Its name, its key and its title, as a filter tests them."""
    title: str
    """The label of its section, or else the heading above it."""
    listed: Listed


def searched(rows: Iterable[Row | Heading]) -> Iterator[Searched]:
    """The rows of all sections, without indent."""
    heading = ""
    for each in listed(rows, None):
        if isinstance(each, Heading):
            heading = each.text.partition(":")[0]
        elif not isinstance(each.row, Section):
            title = each.sections[-1] if each.sections else heading
            text = f"{each.label}\n{each.key}\n{title}".casefold()
            yield Searched(text, title, Listed(each.row, each.sections))


def matching(rows: Iterable[Searched], text: str) -> Iterator[Listed | Heading]:
    """The rows that match a filter, under their titles."""
    matches, shown = matcher(text), ""
    for each in rows:
        if matches(each.text):
            if each.title != shown:
                yield Heading(shown := each.title)
            yield each.listed
