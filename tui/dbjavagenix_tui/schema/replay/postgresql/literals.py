"""A literal's text as its type prints it: `'1 days'` is `'1 day'`, and `'yes'` is `true`."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, time
from decimal import Decimal
from uuid import UUID

_UNITS = {"y": (12, 0, 0), "mon": (1, 0, 0), "w": (0, 7, 0), "d": (0, 1, 0)}
_UNITS |= {"h": (0, 0, 3600), "min": (0, 0, 60), "s": (0, 0, 1)}
_SPAN = re.compile(rf"\s*(\d+)\s*({'|'.join(_UNITS)})[a-z]*")
_ELEMENT = re.compile(r'\s*(?:"([^"\\]*)"|([^"\\{},]*?))\s*(?:,|$)')


def canonical(text: str, type_name: str) -> str | None:
    """None if it is not known how the server prints it."""
    if type_name in ("date", "timestamp", "timestamptz") and text in ("infinity", "-infinity"):
        return text
    with suppress(ValueError, ArithmeticError):
        return _PRINTERS[type_name](text) if type_name in _PRINTERS else None
    return None


def canonical_array(text: str, type_name: str) -> str | None:
    if not (found := re.fullmatch(r"\s*\{\s*(.*?)\s*\}\s*", text)):
        return None
    elements, position = [], 0
    while position < len(found[1]):
        element = _ELEMENT.match(found[1], position)
        value = canonical(element[1] or element[2] or "", type_name) if element else None
        if element is None or value is None or value.upper() == "NULL" or '"' in value:
            return None
        value = value[0] if type_name == "bool" else value
        elements.append(value if re.fullmatch(r"[^\s{},]+", value) else f'"{value}"')
        position = element.end()
    return "{" + ",".join(elements) + "}"


def _boolean(text: str) -> str:
    return "true" if text.strip().lower() in ("t", "true", "y", "yes", "on", "1") else "false"


def _float(text: str) -> str:
    if not re.fullmatch(r"-?\d{1,6}(?:\.\d{1,4}0*)?", text):
        raise ValueError(text)
    return repr(float(text)).removesuffix(".0")


def _numeric(text: str) -> str:
    if abs((number := Decimal(text)).adjusted()) > 1000:
        raise ValueError(text)
    return f"{number:f}"


def _clock(value: time) -> str:
    return value.strftime("%H:%M:%S.%f").rstrip("0").removesuffix(".")


def _timestamp(text: str) -> str:
    value = datetime.fromisoformat("1970-01-01" if text == "epoch" else text)
    return f"{value.date()} {_clock(value.time())}"


def _instant(text: str) -> str:
    """As a session in UTC prints it."""
    value = datetime.fromisoformat("1970-01-01" if text == "epoch" else text)
    return _timestamp(str(value.astimezone(UTC) if value.tzinfo else value)) + "+00"


def _interval(text: str) -> str:
    if re.fullmatch(r"\d\d:[0-5]\d:[0-5]\d", text):
        return text
    if _SPAN.sub("", text.lower()).strip() not in ("", "0"):
        raise ValueError(text)
    spans = [[int(n) * each for each in _UNITS[unit]] for n, unit in _SPAN.findall(text.lower())]
    months, days, seconds = map(sum, zip([0, 0, 0], *spans, strict=True))
    counts = (("year", months // 12), ("mon", months % 12), ("day", days))
    parts = [f"{number} {unit}{'s' * (number != 1)}" for unit, number in counts if number]
    clock = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return " ".join([*parts, clock] if seconds or not parts else parts)


def _jsonb(text: str) -> str:
    def ordered(pairs: list[tuple[str, object]]) -> dict[str, object]:
        return dict(sorted(pairs, key=lambda pair: (len(pair[0].encode()), pair[0].encode())))

    def plain(number: str) -> float:
        if repr(float(number)) != number:
            raise ValueError(number)
        return float(number)

    value = json.loads(text, object_pairs_hook=ordered, parse_float=plain)
    return json.dumps(value, ensure_ascii=False)


def _bytes(text: str) -> str:
    if text.startswith("\\x"):
        return "\\x" + bytes.fromhex(text[2:]).hex()
    if "\\" in text:
        raise ValueError(text)
    return "\\x" + text.encode().hex()


_PRINTERS: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(("text", "varchar", "bpchar", "name", "char", "citext", "enum"), str),
    **dict.fromkeys(("json", "xml", "bit", "varbit", "ltree", "regconfig"), str),
    **dict.fromkeys(("int2", "int4", "int8"), lambda text: str(int(text))),
    **dict.fromkeys(("float4", "float8"), _float),
    "numeric": _numeric,
    "bool": _boolean,
    "uuid": lambda text: str(UUID(text)),
    "date": lambda text: str(date.fromisoformat(text[:10])),
    "time": lambda text: _clock(time.fromisoformat(text)),
    "timestamp": _timestamp,
    "timestamptz": _instant,
    "interval": _interval,
    "jsonb": _jsonb,
    "bytea": _bytes,
}
