"""Two values that a column accepts, as Java. Columns get different ones, so that a swap shows."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal, InvalidOperation
from operator import eq, ge, gt, le, lt

from msgspec import Struct

from dbjavagenix_tui.codegen.api.checks import Limit
from dbjavagenix_tui.codegen.java.escaping import java_string
from dbjavagenix_tui.codegen.java.types import NUMBERS, TEMPORALS, Family, ValueType
from dbjavagenix_tui.codegen.model import Property

_COMPARISONS = {"<": lt, "<=": le, "=": eq, ">=": ge, ">": gt}
_TIMES = {
    "LocalDate": "yyyy-MM-dd",
    "LocalTime": "HH:mm:ss",
    "LocalDateTime": "yyyy-MM-dd'T'HH:mm:ss",
    "OffsetTime": "HH:mm:ssX",
}
_MOMENT = "yyyy-MM-dd'T'HH:mm:ssX"
_TIME_PART = re.compile(r"'([^']*)'|([A-Za-z])\2*")
# Types that travel as text, which the database parses. Each text is as the database prints it.
_TEXTS = {
    "json": "[%d]",
    "jsonb": "[%d]",
    "xml": "<a>%d</a>",
    "inet": "192.0.2.%d",
    "inet4": "192.0.2.%d",
    "inet6": "2001:db8::%d",
    "cidr": "10.%d.0.0/16",
    "macaddr": "02:00:00:00:00:%02d",
    "ltree": "a.b%d",
    "int4range": "[0,%d)",
    "int8range": "[0,%d)",
    "numrange": "[0,%d)",
    "daterange": "[2000-01-01,2001-01-%02d)",
    "tsrange": '["2000-01-01 00:00:00","2001-01-%02d 00:00:00")',
}
# The same, where what it prints depends on its settings.
_REFORMATTED_TEXTS = {
    "interval": "%d days",
    "money": "%d",
    "hstore": "a=>%d",
    "tstzrange": "[2000-01-01,2001-01-%02d)",
}


class Wanted(Struct, frozen=True):
    property: Property
    type: ValueType
    position: int
    """Among its table's columns. A later column gets a greater value, as `start < end` needs."""
    limits: Sequence[Limit]
    is_email: bool
    time_pattern: str
    unique_in: str
    """The table, if none of its rows may have the value yet."""


def comes_back(wanted: Wanted) -> bool:
    """Whether a response spells the value as the request did."""
    in_a_zone = wanted.type.family in TEMPORALS and not wanted.type.java.name.startswith("Local")
    return not (in_a_zone or wanted.property.column.type.name in _REFORMATTED_TEXTS)


def values_of(wanted: Wanted) -> list[str]:
    """Fewer than two, if no more are known."""
    each, family = wanted.property, wanted.type.family
    sql = each.column.type.element or each.column.type
    numbers = (wanted.position * 2 % 26 + 1, wanted.position * 2 % 26 + 2)
    listed = [value for limit in wanted.limits if limit.operator == "in" for value in limit.values]
    labels = sql.enum.labels if sql.enum else [value.removeprefix("'") for value in listed]
    if family is Family.ARRAY:
        elements = _elements(each.java_type.removesuffix("[]"), labels)
        return [f"java.util.Arrays.asList({element})" for element in elements]
    if each.json:
        return [f'java.util.Collections.singletonMap("n", {number})' for number in numbers]
    if family is Family.BOOLEAN:
        return ["true", "false"][:: -1 if wanted.position % 2 else 1]
    if family in NUMBERS:
        return _numbers(wanted)
    if family in TEMPORALS:
        return _times(wanted)
    if family is Family.UUID:
        return ["java.util.UUID.randomUUID().toString()"] * 2
    if family is Family.BINARY:
        size = sql.length if sql.name == "binary" and sql.length else min(sql.length or 8, 8)
        return [f"api.randomBytes({size})"] * 2
    if labels and wanted.unique_in:
        return [_unused("Label", wanted, ", ".join(map(java_string, labels)))]
    if labels:
        return [*map(java_string, labels[:2])]
    if pattern := _TEXTS.get(sql.name) or _REFORMATTED_TEXTS.get(sql.name):
        return [java_string(pattern % number) for number in numbers]
    return _texts(wanted) if wanted.type.searchable else []


def _unused(kind: str, wanted: Wanted, arguments: str) -> str:
    place = ", ".join(map(java_string, (wanted.unique_in, wanted.property.sql)))
    return f"api.unused{kind}({place}, {arguments})"


def _elements(java_type: str, labels: Sequence[str]) -> list[str]:
    known = {"String": ['"a"', '"b"'], "Integer": ["1", "2"], "Long": ["1", "2"]}
    return [*map(java_string, labels[:2])] or known.get(java_type, [])


def _bounds(limits: Iterable[Limit], of_length: bool) -> list[tuple[str, list[Decimal]]]:
    """Each operator with its numbers. None at all if one of them is no number."""
    own = (each for each in limits if each.of_length is of_length)
    try:
        return [(e.operator, [Decimal(v.removeprefix("'")) for v in e.values]) for e in own]
    except InvalidOperation:
        return []


def _allowed(
    usual: Sequence[Decimal], bounds: Sequence[tuple[str, list[Decimal]]], step: Decimal
) -> list[Decimal]:
    """The usual numbers that are within the bounds, and then some at their edges."""
    ends = [end for _, numbers in bounds for end in numbers]
    edges = (end + step * steps for steps in (0, 1, -1, 2, -2) for end in ends)
    return [
        number
        for number in dict.fromkeys((*usual, *edges))
        if all(
            number in numbers if operator == "in" else _COMPARISONS[operator](number, numbers[0])
            for operator, numbers in bounds
        )
    ]


def _numbers(wanted: Wanted) -> list[str]:
    sql, whole = wanted.property.column.type, wanted.type.family is Family.INTEGER
    is_decimal = wanted.type.family is Family.DECIMAL
    digits = 0 if whole else min((sql.scale or 0) if sql.precision and is_decimal else 2, 2)
    step, bounds = Decimal(10) ** -max(digits, 0), _bounds(wanted.limits, False)
    if wanted.type.bounds:
        low, high = map(Decimal, wanted.type.bounds)
        bounds += [(">=", [low]), ("<=", [high])]
    if sql.precision and not whole and (is_decimal or sql.scale is not None):
        bounds.append(("<", [Decimal(10) ** (sql.precision - (sql.scale or 0))]))
    first = Decimal(wanted.position * 2 + 1) + (Decimal("0.5") if digits > 0 else 0)
    usual = (Decimal(1),) if wanted.unique_in else (first, first + 1, Decimal(1), Decimal(2))
    found = [each for each in _allowed(usual, bounds, step) if each % step == 0]
    java = [
        f"{each.normalize():f}" + "L" * (abs(each) >= 2**31 and each % 1 == 0) for each in found
    ]
    if wanted.unique_in and found and found[0] % 1 == 0:
        return [_unused("Number", wanted, java[0])] * 2
    return java[:2]


def _times(wanted: Wanted) -> list[str]:
    """The column decides the year and the minute, and the row the day and the second."""
    pattern = wanted.time_pattern or _TIMES.get(wanted.type.java.name, _MOMENT)
    year, minute = str(1991 + wanted.position % 45), f"{wanted.position % 45:02}"
    fields = {"yyyy": year, "uuuu": year, "MM": "06", "dd": "#", "HH": "10", "mm": minute}
    fields |= {"ss": "#", "SSS": "000", "XXX": "Z", "X": "Z"}
    if any(each[2] and each[0] not in fields for each in _TIME_PART.finditer(pattern)):
        return []
    text = _TIME_PART.sub(lambda each: fields[each[0]] if each[2] else each[1], pattern)
    if wanted.unique_in:
        return [f"api.numbered({java_string(text.replace('#', '%1$02d'))})"] * 2
    return [java_string(text.replace("#", number)) for number in ("11", "12")]


def _texts(wanted: Wanted) -> list[str]:
    """The property's name, and a number."""
    each = wanted.property
    bounds = [(">=", [Decimal(1)]), *_bounds(() if each.hashed else wanted.limits, True)]
    bounds += [("<=", [Decimal(each.column.type.length)])] if each.column.type.length else []
    name = re.sub("[^a-z0-9]", "", each.name.lower())[:30]
    domain, digits = "@example.com" * wanted.is_email, 3 if wanted.unique_in else 1
    lengths = _allowed([Decimal(len(name) + digits + len(domain))], bounds, Decimal(1))
    length = int(lengths[0]) if lengths else 0
    domain = domain if length > len(domain) + digits else domain and "@a.b"
    digits = min(digits, length - len(domain))
    if digits < 1:
        return []
    room = length - len(domain) - digits
    stem = name.ljust(room, "x")[:room]
    if room < len(name) and room:
        # What is left of two names may be the same.
        stem = stem[:-1] + chr(ord("a") + wanted.position % 26)
    if wanted.unique_in:
        return [_unused("Text", wanted, java_string(f"{stem}%0{digits}d{domain}"))] * 2
    first = 1 if room else wanted.position % 8 + 1
    return [java_string(f"{stem}{number}{domain}") for number in (first, first + 1)]
