"""Tables as a Mermaid entity-relationship diagram, in which no name or comment becomes syntax."""

import re
from collections.abc import Iterable

from dbjavagenix_tui.schema.model import Column, ForeignKey, Table

_WORD = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_KEYWORD = re.compile(
    "accDescr|accTitle|class|classDef|end|erDiagram|many|one|style|subgraph|to|u", re.IGNORECASE
)
_KEY_MARKS = {"pk", "fk", "uk"}
# Mermaid takes `direction LR` for a statement wherever it stands in a line.
_NOT_TEXT = re.compile(r"[^\w .,!?'/()+=-]|(?<=direction) ", re.IGNORECASE)


def mermaid(tables: Iterable[Table]) -> str:
    """A foreign key is drawn where both of its tables are among these."""
    by_id = {table.id: table for table in tables}
    lines = ["erDiagram"]
    for table in by_id.values():
        lines.append(f"    {_entity(table.id)} {{")
        lines += [f"        {_attribute(table, column)}" for column in table.columns]
        lines.append("    }")
    for table in by_id.values():
        lines += [
            f"    {_entity(key.target)} {_link(table, key)} {_entity(table.id)}"
            f" : {_quoted(', '.join(key.columns))}"
            for key in table.foreign_keys
            if key.target in by_id
        ]
    return "\n".join(lines) + "\n"


def _entity(name: str) -> str:
    plain = _WORD.fullmatch(name) and not _KEYWORD.fullmatch(name)
    return name if plain else _quoted(name)


def _attribute(table: Table, column: Column) -> str:
    """A name cannot be quoted here, so one that had to change is repeated in the comment."""
    name = _word(column.name)
    marks = {
        "PK": column.name in table.primary_key,
        "FK": column.name in table.foreign_key_columns,
        "UK": {column.name} in map(set, table.unique_keys),
    }
    note = ": ".join(filter(None, ["" if name == column.name else column.name, column.comment]))
    element = column.type.element
    parts = [
        f"{_word(element.name)}[]" if element else _word(column.type.name or "any"),
        name,
        ", ".join(mark for mark, applies in marks.items() if applies),
        note and _quoted(note),
    ]
    return " ".join(filter(None, parts))


def _link(table: Table, key: ForeignKey) -> str:
    columns = set(key.columns)
    optional = any(column.nullable for column in table.columns if column.name in columns)
    single = columns in map(set, (table.primary_key, *table.unique_keys))
    line = "--" if columns <= set(table.primary_key) else ".."
    return f"{'|o' if optional else '||'}{line}{'o|' if single else 'o{'}"


def _word(name: str) -> str:
    word = re.sub(r"[^A-Za-z0-9_]", "_", name)
    return word if _WORD.fullmatch(word) and word.lower() not in _KEY_MARKS else f"_{word}"


def _quoted(text: str) -> str:
    escaped = _NOT_TEXT.sub(lambda found: f"#{ord(found[0])};", " ".join(text.split()) or "_")
    return f'"{escaped}"'
