"""Finds where XML uses a class, a property or a column that a write removes or renames."""

import re
from collections.abc import Iterator

from dbjavagenix_tui.changes.merge import mapper_words
from dbjavagenix_tui.changes.merge.mapper_words import Kind
from dbjavagenix_tui.changes.uses.losses import Losses
from dbjavagenix_tui.java.syntax import WORD

_NAMESPACE = re.compile(r"""\snamespace\s*=\s*["'][\w.]*?(\w+)["']""")
_ALIAS = r"""(?<=[tT]ype=["'])(?i:%s)(?=["'])"""
_NAMES_A_TABLE = re.compile(r"(?i)\b(?:from|update|into)\s+[\w\"`]")


def xml_uses(text: str, losses: Losses) -> Iterator[tuple[int, str]]:
    def line(at: int) -> int:
        return text.count("\n", 0, at) + 1

    for name, fate in losses.classes.items():
        simple = name.rpartition(".")[2]
        alias = "" if fate.endswith(f".{simple}") else f"|{_ALIAS % re.escape(simple)}"
        for found in re.finditer(rf"(?<![\w$.]){re.escape(name)}(?![\w$]){alias}", text):
            yield line(found.start()), f"uses {simple}, which {fate}"
    namespace = _NAMESPACE.search(text)
    is_own = namespace is not None and namespace[1] in losses.names
    fields = losses.fields
    columns = {name.casefold(): (f"the column {name}", f) for name, f in losses.columns.items()}
    if losses.table_fate:
        columns[losses.table.casefold()] = f"the table {losses.table}", losses.table_fate
    for statement in mapper_words.statements(text):
        words = list(mapper_words.words(statement))
        in_sql = {each.name.casefold() for each in words if each.kind is Kind.SQL}
        is_typed = not losses.names.isdisjoint(WORD.findall(statement.text))
        on_table = losses.table.casefold() in in_sql
        # A fragment or a result map names no table.
        on_table |= (is_own or is_typed) and not _NAMES_A_TABLE.search(statement.text)
        for word in words:
            if word.kind is not Kind.PROPERTY:
                if on_table and (gone := columns.get(word.name.casefold())):
                    yield line(word.start), f"uses {gone[0]}, which {gone[1]}"
            elif (is_typed or (is_own and on_table)) and (member := fields.get(word.text)):
                fate = losses.members[member]
                yield line(word.start), f"may use {member.owner}.{member.name}, which {fate}"
