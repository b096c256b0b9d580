"""Finds in a PL/pgSQL trigger function the columns that it assigns, and whether it returns NULL."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from dbjavagenix_tui.schema.tokens import (
    POSTGRESQL,
    Tokens,
    find,
    into_columns,
    new_column,
    split,
    tokenize,
    unquoted,
)

# The words that start a control structure's header, and the token that ends the header.
_HEADERS = {
    **dict.fromkeys(("if", "elsif", "elseif", "when"), "then"),
    **dict.fromkeys(("for", "foreach", "while", "loop"), "loop"),
    **{word: word for word in ("begin", "declare", "else", "exception")},
}


@dataclass
class _Block:
    """An open BEGIN, IF, CASE or loop."""

    runs: bool | None = None
    """Whether its current branch runs. None if that depends on the data."""
    earlier: set[bool | None] = field(default_factory=set)
    """The values of the conditions of its branches so far."""
    subject: Tokens = field(default_factory=list)
    """The expression after CASE."""

    def enter_branch(self, condition: bool | None) -> None:
        if True in self.earlier or condition is False:
            self.runs = False
        else:
            self.runs = None if None in self.earlier else condition
        self.earlier.add(condition)


def effects(source: str, event: str) -> tuple[set[str], bool]:
    """The columns that may be assigned on INSERT or UPDATE, and whether NULL may be returned."""
    columns, returns_null = set(), False
    for statement in _reachable(tokenize(source, POSTGRESQL), event):
        # No other statement than an assignment can start with NEW.column.
        columns |= {new_column(statement), *into_columns(statement)}
        if statement[0] == "return":
            words = [token for token in statement if token not in ("(", ")")]
            empty = ("null", "old") if event == "INSERT" else ("null",)
            returns_null |= any(
                before in ("return", "then", "else") and value in empty and after != "."
                for before, value, after in zip(words, words[1:], [*words[2:], ""], strict=False)
            )
    return columns - {""}, returns_null


def _reachable(tokens: Tokens, event: str) -> Iterator[Tokens]:
    """The simple statements, without those that a test of TG_OP keeps from running."""
    has_handler = ("exception", "when") in pairwise(tokens)
    blocks = [_Block(True)]
    for part in _parts(tokens):
        word = part[0]
        if word == "end":
            blocks = blocks[:-1] or blocks
        elif word in _HEADERS or word == "case":
            _follow_header(blocks, word, part[1:], event)
        elif all(each.runs is not False for each in blocks):
            yield part
            if word == "return" and not has_handler and all(each.runs for each in blocks):
                return


def _follow_header(blocks: list[_Block], word: str, rest: Tokens, event: str) -> None:
    if word == "case":
        blocks.append(_Block(subject=rest))
    elif word in ("begin", "if") or _HEADERS[word] == "loop":
        blocks.append(_Block(True if word == "begin" else None))
    block = blocks[-1]
    if word == "else":
        block.enter_branch(True)
    elif _HEADERS.get(word) == "then":
        condition = [*block.subject, "in", "(", *rest, ")"] if block.subject else rest
        block.enter_branch(_holds(condition, event))


def _parts(tokens: Tokens) -> Iterator[Tokens]:
    """Each simple statement and each header, such as `IF condition`, without its last token."""
    start = 0
    while start < len(tokens):
        word = tokens[start]
        if word == "<":  # <<label>>
            start += 5
        elif word == "case":
            end = find(tokens, start, "when")
            yield tokens[start:end]
            start = end
        else:
            end = find(tokens, start, _HEADERS.get(word, ";"))
            yield tokens[start:end] or [word]
            start = end + 1


def _holds(condition: Tokens, event: str) -> bool | None:
    """The condition's value where TG_OP alone decides it, or else None."""
    for operator, decisive in (("or", True), ("and", False)):
        if len(parts := list(split(condition, operator))) > 1:
            values = {_holds(part, event) for part in parts}
            return decisive if decisive in values else None if None in values else not decisive
    match condition:
        case ["(", *inner, ")"] if find(condition, 1, ")") == len(condition) - 1:
            return _holds(inner, event)
        case ["tg_op", "=" | "<>" | "!=" as operator, value] if value.startswith("'"):
            return (unquoted(value) == event) == (operator == "=")
        case ["tg_op", "in", "(", *listed, ")"] if all(each[0] in "'," for each in listed):
            return f"'{event}" in listed
    return None
