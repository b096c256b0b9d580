"""A query's result, in values that JSON can hold without losing anything."""

import base64
import math
from collections.abc import Sequence
from datetime import date, time, timedelta
from decimal import Decimal

from msgspec import Struct

Value = None | bool | int | float | str | list["Value"] | dict[str, "Value"]


class Rows(Struct, frozen=True):
    columns: tuple[str, ...]
    """All different: a repeated name gets `_2`, `_3` and so on."""
    rows: tuple[tuple[Value, ...], ...]
    truncated: bool = False
    """The query had more rows than the limit."""


def make_rows(names: Sequence[str], fetched: Sequence[Sequence[object]], limit: int) -> Rows:
    rows = tuple(tuple(map(_json_ready, row)) for row in fetched[:limit])
    return Rows(_distinct(names), rows, len(fetched) > limit)


def _distinct(names: Sequence[str]) -> tuple[str, ...]:
    given: list[str] = []
    for name in names:
        candidate, number = name, 1
        while candidate in given or (number > 1 and candidate in names):
            number += 1
            candidate = f"{name}_{number}"
        given.append(candidate)
    return tuple(given)


def _json_ready(value: object) -> Value:
    match value:
        case None | bool() | int() | str():
            return value
        case float() if math.isfinite(value):
            return value
        case float() | Decimal():
            return format(Decimal(value), "f")
        case date() | time():
            return value.isoformat()
        case timedelta():
            return _clock_time(value)
        case bytes():
            return base64.b64encode(value).decode()
        case list() | tuple():
            return [_json_ready(item) for item in value]
        case dict():
            return {str(key): _json_ready(item) for key, item in value.items()}
    return str(value)


def _clock_time(span: timedelta) -> str:
    """MySQL's TIME, which may be negative or longer than a day."""
    hours, rest = divmod(abs(span), timedelta(hours=1))
    return f"{'-' if span < timedelta() else ''}{hours:02}{str(rest).removeprefix('0')}"
