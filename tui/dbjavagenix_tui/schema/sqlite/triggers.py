"""Reads what SQLite's triggers do to an INSERT or UPDATE."""

from collections.abc import Iterator

from dbjavagenix_tui.schema.catalog import Catalog, Draft
from dbjavagenix_tui.schema.tokens import SQLITE, Tokens, find, fold, split, tokenize, unquoted

_TRIGGERS = "SELECT tbl_name, sql FROM sqlite_master WHERE type = 'trigger'"
_IGNORE = ["raise", "(", "ignore", ")"]


def add_triggers(catalog: Catalog, drafts: dict[str, Draft]) -> None:
    tables = {fold(name): draft for name, draft in drafts.items()}
    for table, source in catalog.rows(_TRIGGERS):
        if (draft := tables.get(fold(table))) is None:
            continue
        # CREATE TRIGGER name [BEFORE | AFTER | INSTEAD OF] event
        tokens = tokenize(source, SQLITE)[3:]
        place = find(tokens, 0, "insert", "update", "delete")
        event, body = tokens[place].upper(), tokens[place + 1 :]
        if "after" in tokens[:place]:
            draft.mark_assigned(event, set(_updated(body, fold(table))), fold)
        elif event == "INSERT":
            draft.diverts_inserts |= any(body[n : n + 4] == _IGNORE for n in range(len(body)))


def _updated(body: Tokens, table: str) -> Iterator[str]:
    """The columns that the trigger's UPDATE statements set in this table."""
    for statement in split(body, ";"):
        match statement[find(statement, 0, "update") :]:
            case [_, "or", _, name, "set", *rest] | [_, name, "set", *rest]:
                items = split(rest, ",") if fold(unquoted(name)) == table else ()
                for item in items:
                    match item[: find(item, 0, "=") + 1]:
                        case [column, "="]:
                            yield unquoted(column)
                        case ["(", *columns, ")", "="]:
                            yield from map(unquoted, columns[::2])
