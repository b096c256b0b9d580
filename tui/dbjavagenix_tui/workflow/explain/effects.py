"""The lines of generated code in which two recipes differ, from one table that shows them."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import PurePosixPath
from typing import NamedTuple

from msgspec import Struct

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.output.files import OWN_LAYER, list_files
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.workflow.explain.choices import Choices
from dbjavagenix_tui.workflow.explain.comparisons import Comparison
from dbjavagenix_tui.workflow.explain.sample_tables import tables_to_try, with_related_tables
from dbjavagenix_tui.workflow.plan.rendering import renderer_for
from dbjavagenix_tui.workflow.recipe.mapping import context_of
from dbjavagenix_tui.workflow.workspace import Workspace

_MOST_TELLING = (
    *(Layer.ENTITY, Layer.CONTROLLER, Layer.DTO, Layer.SERVICE),
    *(Layer.DAO, Layer.MAPPER, Layer.TEST, Layer.SUPPORT),
)
# Tests of which lines are compared. The first that shows a difference in a file is used for it.
_LINES: tuple[Callable[[str], object], ...] = (
    re.compile(r"\s*+(?!import |/\*|\*[ /]|\*$|//)\S").match,
    re.compile(r"\s*+(?!import )\S").match,
    str.strip,
    lambda text: True,
)


class Line(NamedTuple):
    sign: str
    """`-` for a line of the text before, `+` for one of the text after, a space for one of both."""
    number: int
    """From 0. That of a line of both is in the text after."""


class Text(NamedTuple):
    path: str
    text: str


_ABSENT = Text("", "")


class FileEffect(Struct, frozen=True):
    before: Text
    """Without a path, the file is new."""
    after: Text
    hunks: tuple[tuple[Line, ...], ...]
    """Empty if the file only moves."""
    detail: int
    """0 if code differs, and the higher the less that matters."""


class Effect(Struct, frozen=True):
    files: tuple[FileEffect, ...]
    """Those of `table`, and the shared ones."""
    table: str
    """Empty if no table's files differ."""
    tried: int
    total: int

    @property
    def only_moves(self) -> bool:
        return bool(self.files) and not any(each.hunks for each in self.files)


class _Code:
    def __init__(self, workspace: Workspace, schema: Schema, tables: Sequence[Table]) -> None:
        context = context_of(workspace, schema, tables)
        self._render = renderer_for(workspace, context).render
        self.files = {(each.table, each.template): each for each in list_files(context)}

    def text(self, key: tuple[str, str]) -> Text:
        file = self.files.get(key)
        text = self._render(file) if file else ""
        return Text(file.path, text) if file and text.strip() else _ABSENT


def effect_of(comparison: Comparison, choices: Choices, pause: Callable[[], None]) -> Effect:
    """`pause` is called between files, and may raise to end the work."""
    total = len(choices.tables)
    if comparison.before.recipe == comparison.after.recipe:
        return Effect((), "", total, total)
    tried = tables_to_try(comparison, choices.tables)
    tables = with_related_tables(comparison, tried, choices.tables)
    sides = []
    for workspace in (comparison.before, comparison.after):
        pause()
        sides.append(_Code(workspace, choices.loaded.schema, tables))
    old, new = sides
    listed = new.files | old.files
    order = [comparison.layer, *_MOST_TELLING, OWN_LAYER]
    keys = sorted(listed, key=lambda key: order.index(listed[key].layer))

    def differing(table: str) -> Iterator[FileEffect]:
        for key in (key for key in keys if key[0] == table):
            pause()
            if (before := old.text(key)) != (after := new.text(key)):
                yield _file_effect(before, after)

    found = ((each.id, files) for each in tried if (files := list(differing(each.id))))
    table, files = next(found, ("", []))
    return Effect(tuple(sorted((*files, *differing("")), key=_rank)), table, len(tried), total)


def _rank(file: FileEffect) -> tuple[int, bool]:
    """A renamed class comes before those that use it, and code before comments."""
    old, new = (PurePosixPath(each.path).name for each in (file.before, file.after))
    return file.detail, not (old and new and old != new)


def _file_effect(before: Text, after: Text) -> FileEffect:
    for detail, counts in enumerate(_LINES):
        if hunks := _hunks(before, after, counts):
            return FileEffect(before, after, hunks, detail)
    return FileEffect(before, after, (), len(_LINES))


def _hunks(
    before: Text, after: Text, counts: Callable[[str], object]
) -> tuple[tuple[Line, ...], ...]:
    """Each has the unchanged line that follows it, which is what an annotation is on."""
    old, new = (
        {at: text for at, text in enumerate(each.text.split("\n")) if each.path and counts(text)}
        for each in (before, after)
    )
    (old_at, old_texts), (new_at, new_texts) = ((list(e), list(e.values())) for e in (old, new))
    opcodes = SequenceMatcher(None, old_texts, new_texts, autojunk=False).get_opcodes()
    hunks = []
    for tag, a, b, c, d in (each for each in opcodes if each[0] != "equal"):
        texts, start, end = (new_texts, c, d) if tag == "insert" else (old_texts, a, b)
        # A method that comes or goes is matched from the closing brace of the one before it.
        closes = texts[start].strip() == "}" and texts[start : start + 1] == texts[end : end + 1]
        by = int(closes and tag != "replace")
        lines = (
            *(Line("-", at) for at in old_at[a + by : b + by]),
            *(Line("+", at) for at in new_at[c + by : d + by]),
            *(Line(" ", at) for at in new_at[d : d + 1] if tag != "replace" and not by),
        )
        hunks.append(lines)
    return tuple(hunks)
