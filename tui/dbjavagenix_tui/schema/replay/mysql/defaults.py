"""Reads a column's default, and prints it as the catalog would: converted to the column's type."""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import ROUND_HALF_UP, Context, Decimal, DecimalException

from dbjavagenix_tui.schema.replay.mysql.cursor import Cursor, Kind, Token, written
from dbjavagenix_tui.schema.replay.mysql.state import Type
from dbjavagenix_tui.schema.replay.mysql.types import BLOBS, INTEGERS, TEXTS, quoted, width

_NOW = ("current_timestamp", "now", "localtime", "localtimestamp")
_NUMBERS = (*INTEGERS, "decimal", "float", "double", "bit", "year")
_SYNONYMS = {"current_date": "curdate", "current_time": "curtime", "true": "1", "false": "0"}
_MOMENT = re.compile(
    r"(\d{4})\D?(\d\d?)\D?(\d\d?)(?:[ T]?(\d\d?)(?:\D?(\d\d?)(?:\D?(\d\d?)(?:\.(\d*))?)?)?)?"
)
_CLOCK = re.compile(r"(-?\d+):(\d\d?)(?::(\d\d?)(?:\.(\d*))?)?")
_DIGITS = Context(prec=100, rounding=ROUND_HALF_UP)


def read_default(cursor: Cursor) -> Sequence[Token]:
    """Passes one value: a literal, a call, or an expression in brackets."""
    start = cursor.position
    cursor.take("-", "+")
    if cursor.take("next value for"):
        cursor.qualified()
    elif cursor.peek().kind is Kind.STRING:
        cursor.string()
    elif not cursor.at("("):
        word = cursor.next().word
        prefix = word.startswith("_") or word in ("date", "time", "timestamp")
        if prefix and cursor.peek().kind in (Kind.STRING, Kind.BITS):
            cursor.next()
    if cursor.at("("):
        cursor.group()
    return cursor.tokens[start : cursor.position]


def catalog_default(tokens: Sequence[Token], of: Type, mariadb: bool) -> tuple[str | None, bool]:
    """The catalog's text, and whether MySQL marks it as an expression."""
    inside = _unwrapped(tokens)
    if not inside or [token.word for token in inside] == ["null"]:
        return None, False
    bracketed = len(inside) < len(tokens)
    if _is_now(inside) and (mariadb or not bracketed):
        digits = str(of.size or "") if of.name in ("datetime", "timestamp") else ""
        if mariadb:
            asked = "".join(token.text for token in inside[2:-1])
            return f"current_timestamp({asked.strip('0') or digits})", True
        return "CURRENT_TIMESTAMP" + (f"({digits})" if digits else ""), True
    value = _literal(inside)
    if value is None or (bracketed and not mariadb):
        return _expression(inside, mariadb), True
    if of.name in (*TEXTS, *BLOBS, "json"):
        if not mariadb:  # MySQL refuses it, or outside the strict modes ignores it.
            return None, False
        if isinstance(value, str) and value:
            return quoted(value).replace("''", "\\'"), False
        return _expression(inside, True), False
    text = _converted(value, of)
    return quoted(text) if mariadb and of.name not in _NUMBERS else text, False


def _unwrapped(tokens: Sequence[Token]) -> Sequence[Token]:
    while tokens and tokens[0].word == "(":
        cursor = Cursor(tokens)
        inside = cursor.group()
        if cursor.more:
            break
        tokens = inside.tokens
    return tokens


def _is_now(tokens: Sequence[Token]) -> bool:
    return tokens[0].word in _NOW and (
        len(tokens) == 1 or (len(tokens) <= 4 and tokens[-1].word == ")")
    )


def _literal(tokens: Sequence[Token]) -> str | bytes | Decimal | None:
    first, last = tokens[0], tokens[-1]
    if len(tokens) > 1 and (
        first.word.startswith("_") or first.word in ("date", "time", "timestamp")
    ):
        tokens = tokens[1:]
    if all(token.kind is Kind.STRING for token in tokens):
        return "".join(token.value for token in tokens)
    if last.kind is Kind.NUMBER and [token.word for token in tokens[:-1]] in ([], ["-"], ["+"]):
        with suppress(DecimalException):
            return Decimal("".join(token.text for token in tokens))
    if len(tokens) == 1 and last.kind is Kind.BITS:
        hexadecimal = "x" in last.text[:2].lower()
        digits = last.text[2:].rstrip("'")
        size = -(-len(digits) // (2 if hexadecimal else 8))
        return int(digits or "0", 16 if hexadecimal else 2).to_bytes(size)
    return (
        Decimal(last.word == "true")
        if len(tokens) == 1 and last.word in ("true", "false")
        else None
    )


def _converted(value: str | bytes | Decimal, of: Type) -> str:
    if of.name in _NUMBERS:
        if of.name == "bit" and isinstance(value, str):
            value = value.encode()
        with suppress(DecimalException, ValueError, OverflowError):
            number = Decimal(int.from_bytes(value) if isinstance(value, bytes) else value)
            return _number(number, of)
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    if of.name in ("date", "datetime", "timestamp", "time"):
        return _moment(text, of)
    if of.name == "enum" and isinstance(value, Decimal) and text not in of.labels:
        return dict(enumerate(of.labels, 1)).get(int(value), text)
    if of.name in ("enum", "set"):
        chosen = (
            text.rstrip(" ").lower().split(",") if of.name == "set" else [text.rstrip(" ").lower()]
        )
        same = text in of.labels
        return text if same else ",".join(label for label in of.labels if label.lower() in chosen)
    return text.rstrip(" ") if of.name == "char" else text


def _number(number: Decimal, of: Type) -> str:
    if of.name in ("float", "double") and of.scale is None:
        text = f"{float(number):.{6 if of.name == 'float' else 15}g}"
        return (
            f"{Decimal(text):f}" if -15 < Decimal(text).adjusted() < 15 else text.replace("+", "")
        )
    number = number.quantize(Decimal(1).scaleb(-(of.scale or 0)), context=_DIGITS)
    text = f"{number if number else abs(number):f}"
    if of.name == "bit":
        return f"b'{int(number):b}'"
    if of.name == "year":
        return text.zfill(4)
    if of.zerofill:
        return text.zfill(width(of) if of.name in INTEGERS else (of.size or 10) + bool(of.scale))
    return text


def _moment(text: str, of: Type) -> str:
    zero = text.partition(".")[0] == "0"
    if of.name == "time":
        found = _CLOCK.fullmatch("0:0" if zero else text)
    else:
        found = _MOMENT.fullmatch("0000-00-00" if zero else text)
    if not found:
        return text
    *parts, fraction = found.groups("")
    padded = [part.zfill(2) for part in parts]
    clock = ":".join(padded[-3:]) + (f".{fraction:0<6}"[: of.size + 1] if of.size else "")
    day = "-".join(padded[:3])
    return {"time": clock, "date": day}.get(of.name, f"{day} {clock}")


def _expression(tokens: Sequence[Token], mariadb: bool) -> str:
    """Calls of literals come out as the server prints them. Anything else stays as written."""
    if any(token.kind is Kind.SYMBOL and token.word not in "()," for token in tokens):
        return written(tokens) if mariadb else written(tokens).replace("\\", "\\\\")
    parts = []
    for token, after in zip(tokens, [*(each.word for each in tokens[1:]), ""], strict=True):
        if token.kind is Kind.STRING:
            text = quoted(token.value)
            parts.append(text if mariadb else "_utf8mb4" + text.replace("\\", "\\\\"))
        elif token.word in (*_NOW, "current_date", "current_time"):
            now = "current_timestamp" if mariadb else "now"
            parts.append(_SYNONYMS.get(token.word, now) + "()" * (after != "("))
        elif token.word in ("true", "false"):
            parts.append(_SYNONYMS[token.word] if mariadb else token.word)
        elif token.kind is Kind.WORD and after != "(":
            if not token.word.startswith("_"):
                return written(tokens)
        else:
            parts.append(token.word or token.text)
    return "".join(parts)
