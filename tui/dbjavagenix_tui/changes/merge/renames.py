"""Gives a file's base and the user's text the new names, so that a rename is no change to merge."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from xml.sax.saxutils import escape

from msgspec.structs import replace

from dbjavagenix_tui.changes.merge import mapper_words
from dbjavagenix_tui.changes.merge.mapper_words import Kind, Word
from dbjavagenix_tui.changes.merge.renamed_members import takes_a_new_name, with_members
from dbjavagenix_tui.changes.model import Moves, Output, Renaming
from dbjavagenix_tui.changes.storage.sources import refuse_too_large
from dbjavagenix_tui.java.renamed_classes import ClassNames, with_classes, with_qualified_names
from dbjavagenix_tui.java.syntax import WORD, simple_name

_IMPORT = re.compile(r"(?m)^import ([\w$.]+);")


class NewNames:
    """All the names that a run changes, so that each file finds the few that concern it."""

    def __init__(self, renamings: Sequence[Renaming], moves: Moves) -> None:
        self._of_table = {each.table: each for each in renamings}
        self._of_class: dict[str, list[str]] = defaultdict(list)
        for each in renamings:
            for name in {*each.owners, *map(simple_name, each.classes)}:
                self._of_class[name].append(each.table)
        self._since_written = ClassNames(moves.since_written)
        self._by_other_branch = ClassNames(moves.by_other_branch)

    def applied(self, output: Output, base: str, mine: str, new: str) -> tuple[str, str]:
        """The base and the user's text. Where a new name is taken, they are merged as they are."""
        path, is_edited = output.path, mine != base
        renamings = [own] if (own := self._of_table.get(output.table)) else []
        # Of another table's files, only those that the generator changes take part in a rename.
        if self._of_class and is_edited and base != new:
            renamings += self._named(f"{mine} {new}", output.table)
        if not (renamings or (is_edited and (self._since_written or self._by_other_branch))):
            return base, mine
        refuse_too_large(path, mine)
        if mine == new:
            return new, new
        # An IDE gives a class that it moves imports for its old neighbours. They are no edits.
        imported = {simple_name(each): each for each in _IMPORT.findall(mine)}
        base = with_new_classes(path, base, self._since_written, imported)
        base, mine = (with_new_classes(path, t, self._by_other_branch) for t in (base, mine))
        if path.endswith(".java") and any(takes_a_new_name(mine, each) for each in renamings):
            return base, mine
        old = _renamed(path, base, renamings, base, new)
        return old, old if mine == base else _renamed(path, mine, renamings, base, new)

    def _named(self, text: str, own: str) -> Iterator[Renaming]:
        names = self._of_class.keys() & set(WORD.findall(text))
        for table in sorted({table for name in names for table in self._of_class[name]} - {own}):
            yield replace(self._of_table[table], columns={}, sql={})


def _renamed(path: str, text: str, renamings: Sequence[Renaming], base: str, new: str) -> str:
    for renaming in renamings:
        if path.endswith(".java") and (renaming.members or renaming.columns):
            text = with_members(text, renaming, base, new)
        elif path.endswith(".xml") and renaming.sql:
            text = _mapper(text, renaming, base)
    classes = {old: new for each in renamings for old, new in each.classes.items()}
    return with_new_classes(path, text, ClassNames(classes))


def with_new_classes(
    path: str, text: str, classes: ClassNames, siblings: Mapping[str, str] = {}
) -> str:
    if not (named := classes.named_in(text)):
        return text
    if path.endswith(".java"):
        return with_classes(text, named, siblings)
    return with_qualified_names(text, named)


def _mapper(text: str, renaming: Renaming, base: str) -> str:
    """A statement of the user's own may be about other tables, and is left as it is."""
    generated = {each.id for each in mapper_words.statements(base)}
    spellings = {word.text for s in mapper_words.statements(base) for word in mapper_words.words(s)}
    parts: list[str] = []
    done = 0
    for statement in mapper_words.statements(text):
        for word in mapper_words.words(statement) if statement.id in generated else ():
            qualified = word.kind is Kind.SQL and text[word.start - 1] == "."
            if not qualified and word.text in spellings and (name := _new_name(word, renaming)):
                parts += (text[done : word.start], name)
                done = word.start + len(word.text)
    return "".join((*parts, text[done:]))


def _new_name(word: Word, renaming: Renaming) -> str:
    if word.kind is Kind.PROPERTY:
        return renaming.members.get(word.text, "")
    if word.kind is Kind.SQL:
        return escape(renaming.sql.get(word.name, ""))
    return escape(renaming.columns.get(word.text, ""), {'"': "&quot;"})
