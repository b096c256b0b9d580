"""Prints a CHECK's condition without the spellings that the server does not keep.

Generated validation is read from this text, and has to be the same as from a live database.
"""

from collections.abc import Sequence
from decimal import Decimal

from dbjavagenix_tui.schema.replay.mysql.cursor import Cursor, Kind, Token, written
from dbjavagenix_tui.schema.replay.mysql.types import quoted

_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "<>", "<>": "=", "!=": "="}
_ENDS = ("", ")", "and", "or", "&&", "||")


def condition_text(tokens: Sequence[Token], mariadb: bool) -> str:
    synonyms = {"&&": "and", "||": "or"} | ({"true": "1", "false": "0"} if mariadb else {})
    cursor, plain = Cursor(_without_not(tokens)), list[Token]()
    skipped = False
    while cursor.more:
        token = cursor.peek()
        if token.kind is Kind.STRING:
            text = quoted(cursor.string())
        elif cursor.next().kind is Kind.NUMBER and "e" not in token.text.lower():
            text = f"{Decimal(token.text):f}"
        elif cursor.take(".") or (token.word == "+" and plain and plain[-1].word in _OPPOSITES):
            skipped = True
            continue  # The table's name, or a sign.
        else:
            text = f" {synonyms[token.word]} " if token.word in synonyms else token.text
        plain.append(token._replace(text=text, spaced=token.spaced or skipped))
        skipped = False
    return written(plain)


def _without_not(tokens: Sequence[Token]) -> list[Token]:
    """NOT (a < b) is a >= b."""
    cursor, kept = Cursor(tokens), list[Token]()
    while cursor.more:
        start, token = cursor.position, cursor.next()
        if token.word == "not":
            inside = (cursor.group() if cursor.at("(") else cursor.until(*_ENDS[1:])).tokens
            if len(inside) == 3 and inside[1].word in _OPPOSITES and cursor.peek().word in _ENDS:
                opposite = _OPPOSITES[inside[1].word]
                kept += [inside[0], inside[1]._replace(word=opposite, text=opposite), inside[2]]
                continue
        cursor.position = start + 1
        kept.append(token)
    return kept
