"""Gives a file's base and the user's text the new names, so that a rename is no change to merge."""

from collections.abc import Mapping, Sequence
from xml.sax.saxutils import escape

from dbjavagenix_tui.changes.merge import mapper_words
from dbjavagenix_tui.changes.merge.mapper_words import Kind, Word
from dbjavagenix_tui.changes.merge.renamed_members import takes_a_new_name, with_members
from dbjavagenix_tui.changes.model import Renaming
from dbjavagenix_tui.java.renamed_classes import with_classes, with_qualified_names


def renamed(
    path: str, base: str, mine: str, new: str, renamings: Sequence[Renaming]
) -> tuple[str, str]:
    """The base and the user's text. Where a new name is taken, they are merged as they are."""
    if path.endswith(".java") and any(takes_a_new_name(mine, each) for each in renamings):
        return base, mine
    return _renamed(path, base, renamings, base, new), _renamed(path, mine, renamings, base, new)


def _renamed(path: str, text: str, renamings: Sequence[Renaming], base: str, new: str) -> str:
    for renaming in renamings:
        if path.endswith(".java") and (renaming.members or renaming.columns):
            text = with_members(text, renaming, base, new)
        elif path.endswith(".xml") and renaming.sql:
            text = _mapper(text, renaming, base)
    classes = {old: new for each in renamings for old, new in each.classes.items()}
    return with_new_classes(path, text, classes)


def with_new_classes(
    path: str, text: str, classes: Mapping[str, str], siblings: Mapping[str, str] = {}
) -> str:
    if not any(old.rpartition(".")[2] in text for old in classes):
        return text
    if path.endswith(".java"):
        return with_classes(text, classes, siblings)
    return with_qualified_names(text, classes)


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
