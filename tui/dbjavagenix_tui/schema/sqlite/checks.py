"""Reads CHECK constraints, which SQLite keeps only in the text of CREATE TABLE."""

import re
from collections.abc import Iterator

from dbjavagenix_tui.schema.catalog import Catalog, Draft
from dbjavagenix_tui.schema.model import Check
from dbjavagenix_tui.schema.tokens import SQLITE, fold

_TABLES = "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND sql LIKE '%check%'"


def add_checks(catalog: Catalog, drafts: dict[str, Draft]) -> None:
    for table, source in catalog.rows(_TABLES):
        if table in drafts:
            drafts[table].checks += _checks(source)


def _checks(source: str) -> Iterator[Check]:
    tokens = [token for token in SQLITE.finditer(source) if not token["comment"]]
    for at, token in enumerate(tokens):
        if fold(token[0]) == "check":
            name = tokens[at - 1] if fold(tokens[at - 2][0]) == "constraint" else None
            condition = source[tokens[at + 1].end() : _closing(tokens[at + 1 :]).start()]
            quoted = name and (name["name"] or name["string"])
            yield Check(quoted[1:-1] if quoted else name[0] if name else "", condition.strip())


def _closing(tokens: list[re.Match[str]]) -> re.Match[str]:
    depth = 0
    for token in tokens:
        depth += (token[0] == "(") - (token[0] == ")")
        if depth == 0:
            break
    return token
