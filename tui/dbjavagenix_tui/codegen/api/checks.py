"""CHECK constraints on one column, as Bean Validation.

A condition is read as it was written or as a server prints it. One that is not understood is left
to the database, since an annotation that refused a valid value would be worse than none.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from dbjavagenix_tui.codegen.api.keys import WHOLE_NUMBERS
from dbjavagenix_tui.codegen.java.escaping import java_string
from dbjavagenix_tui.codegen.model import Platform, Property
from dbjavagenix_tui.schema.model import Column, Engine, Table
from dbjavagenix_tui.schema.tokens import Tokens, find, split, syntax, tokenize

_SYNTAX = syntax(r"--[^\n]*|/\*.*?\*/", r"'(?:[^'\\]|''|\\.)*'", r'"(?:[^"]|"")*"|`(?:[^`]|``)*`')
# What a server adds without changing the meaning: casts that cut nothing off, and character sets.
_NOISE = re.compile(
    r"('(?:[^'\\]|''|\\.)*')(?:::(?:bigint|integer|smallint))?|\b_(?:utf8\w*|latin1|ascii)(?=')"
    r"|::(?:character varying|double precision|text|bpchar|numeric)(?:\[\])?(?![\w(])"
)
_NUMBER = re.compile(r"'?(-?\d+(?:\.\d+)?)")
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "="}
_NUMBERS = WHOLE_NUMBERS | {"BigDecimal", "Float", "Double"}


class Limit(NamedTuple):
    """`operator` compares the value or its length with the one value, or is `in`."""

    operator: str
    values: tuple[str, ...]
    """Tokens."""
    of_length: bool = False


class ColumnChecks(NamedTuple):
    limits: tuple[Limit, ...] = ()
    unread: tuple[str, ...] = ()
    """The names of the constraints that are left to the database."""
    names: tuple[str, ...] = ()


class _UnreadError(Exception):
    pass


def checks_by_column(table: Table, engine: Engine) -> dict[str, ColumnChecks]:
    found: dict[str, ColumnChecks] = {}
    for check in table.checks:
        tokens = _tokens(check.condition)
        named = _columns(table, tokens, engine)
        if len(set(named.values())) != 1:
            continue
        column = next(iter(named.values()))
        before = found.get(column, ColumnChecks())
        before = before._replace(names=(*before.names, check.name))
        marked = ["?" if at in named else token for at, token in enumerate(tokens)]
        try:
            found[column] = before._replace(limits=(*before.limits, *_limits(marked, engine)))
        except _UnreadError:
            found[column] = before._replace(unread=(*before.unread, check.name))
    return found


@lru_cache(maxsize=4096)
def _tokens(condition: str) -> Tokens:
    joined: Tokens = []
    for token in tokenize(_NOISE.sub(r"\1", condition), _SYNTAX):
        last = joined[-1] if joined else ""
        in_number = (token == "." and last.isdigit()) or (token.isdigit() and last[-1:] == ".")
        if in_number or (token == "=" and last in ("<", ">")):
            joined[-1] += token
        else:
            joined.append(token)
    return joined


def _columns(table: Table, tokens: Tokens, engine: Engine) -> dict[int, str]:
    """By position. A name before a bracket is a function's."""
    fold = str if engine is Engine.POSTGRESQL else str.lower
    names = {fold(each.name): each.name for each in table.columns}
    return {
        at: names[name]
        for at, token in enumerate(tokens)
        if (name := fold(token.removeprefix('"'))) in names and tokens[at + 1 : at + 2] != ["("]
    }


def _bare(tokens: Tokens) -> Tokens:
    while tokens[:1] == ["("] and find(tokens, 1, ")") == len(tokens) - 1:
        tokens = tokens[1:-1]
    return tokens


def _limits(tokens: Tokens, engine: Engine) -> list[Limit]:
    tokens = _bare(tokens)
    either = [each for each in map(_bare, split(tokens, "or")) if each != ["?", "is", "null"]]
    if len(either) != 1:
        lists = [limit for each in either for limit in _only_list(_limits(each, engine))]
        return _only_list([Limit("in", tuple(v for each in lists for v in each.values))])
    if either[0] != tokens:
        return _limits(either[0], engine)
    at, end = find(tokens, 0, "between"), find(tokens, 0, "and")
    if at < end < len(tokens):
        subject = tokens[:at]
        low, high = tokens[at + 1 : end], tokens[end + 1 :]
        return _limits([*subject, ">=", *low, "and", *subject, "<=", *high], engine)
    if end < len(tokens):
        return _limits(tokens[:end], engine) + _limits(tokens[end + 1 :], engine)
    return [_comparison(tokens, engine)]


def _only_list(limits: list[Limit]) -> list[Limit]:
    if len(limits) != 1 or limits[0].operator != "in" or not limits[0].values:
        raise _UnreadError
    return limits


def _comparison(tokens: Tokens, engine: Engine) -> Limit:
    at = find(tokens, 0, "in", "<>", "!=", *_MIRRORED)
    left, operator, right = tokens[:at], "".join(tokens[at : at + 1]), tokens[at + 1 :]
    if "?" in right and operator in _MIRRORED:
        left, operator, right = right, _MIRRORED[operator], left
    subject = [each for each in left if each not in ("(", ")")]
    # MySQL's LENGTH counts bytes.
    lengths = ("char_length", "character_length", *["length"] * (engine is not Engine.MYSQL))
    if len(subject) == 2 and subject[0] in lengths and operator in _MIRRORED:
        return Limit(operator, (_value(right),), True)
    if subject != ["?"] or not operator:
        raise _UnreadError
    if operator == "=" and right[:1] == ["any"] and _bare(right[1:])[:2] == ["array", "["]:
        operator, right = "in", _bare(right[1:])[2:-1]
    if operator in ("in", "="):
        return Limit("in", tuple(map(_value, split(_bare(right), ","))))
    if operator in _MIRRORED:
        return Limit(operator, (_value(right),))
    if _value(right) != "'":
        raise _UnreadError
    return Limit(">=", ("1",), True)


def _value(tokens: Tokens) -> str:
    match [each for each in tokens if each not in ("(", ")")]:
        case ["-", number] if _NUMBER.fullmatch(f"-{number}"):
            return f"-{number}"
        case [token] if _NUMBER.fullmatch(token) or token[0] == "'":
            token = token.replace("\\'", "'")
            if "\\" not in token:
                return token
    raise _UnreadError


def listed_labels(table: Table, column: Column, engine: Engine) -> tuple[str, ...]:
    """The texts to which a CHECK limits a column, if it lists them. Padding would change them."""
    is_text = column.type.name != "bpchar" and re.search("char|text", column.type.name)
    checks = checks_by_column(table, engine).get(column.name) if is_text else None
    lists = (each.values for each in (checks.limits if checks else ()) if each.operator == "in")
    values = next(lists, ())
    if not all(each.startswith("'") for each in values):
        return ()
    return tuple(dict.fromkeys(each.removeprefix("'") for each in values))


def with_limits(
    usual: Sequence[str], each: Property, limits: Sequence[Limit], one_of: str, platform: Platform
) -> tuple[str, ...]:
    """The annotations of a column's type, narrowed. `one_of` is that for a list of numbers."""
    if each.java_type in _NUMBERS:
        numeric = [e for e in limits if not e.of_length and all(map(_NUMBER.fullmatch, e.values))]
        own = list(_of_number(each.java_type, numeric, one_of))
    elif each.searchable and not each.hashed:  # Its CHECK is about the hash.
        own = list(_of_text(each, limits, platform))
    else:
        return tuple(usual)
    replaced = tuple(annotation.partition("(")[0] + "(" for annotation in own)
    return (*(annotation for annotation in usual if not annotation.startswith(replaced)), *own)


def _number(token: str) -> Decimal:
    return Decimal(token.removeprefix("'"))


def _bounds(limits: Sequence[Limit], whole: bool) -> Iterator[tuple[str, Decimal, bool]]:
    """The tightest on each side: Min or Max, the number, and whether that itself is allowed."""
    for side, sign, operators in (("Min", 1, (">", ">=", "=")), ("Max", -1, ("<", "<=", "="))):
        ends = [
            (sign * _number(each.values[0]), "=" not in each.operator)
            for each in limits
            if each.operator in operators and _NUMBER.fullmatch(each.values[0])
        ]
        if ends:
            end, strict = max(ends)
            if whole and end == int(end):
                end, strict = Decimal(int(end) + strict), False
            yield side, sign * end + 0, not strict


def _of_number(java_type: str, limits: Sequence[Limit], one_of: str) -> Iterator[str]:
    whole = java_type in WHOLE_NUMBERS
    for side, end, inclusive in _bounds(limits, whole):
        if whole and end == int(end) and abs(end) < 2**31:
            yield f"@{side}({end})"
        else:
            number = f'"{end.normalize():f}"'
            arguments = number if inclusive else f"value = {number}, inclusive = false"
            yield f"@Decimal{side}({arguments})"
    for limit in [each for each in limits if each.operator == "in"][:1]:
        numbers = ", ".join(f'"{_number(each).normalize():f}"' for each in limit.values)
        yield f"@{one_of}({{{numbers}}})"


def _of_text(each: Property, limits: Sequence[Limit], platform: Platform) -> Iterator[str]:
    sql = each.column.type
    # Padding does not count for the database, and does for Java.
    padded = sql.name == "bpchar" or (sql.name == "char" and platform.engine is Engine.H2)
    sizes = [limit for limit in limits if limit.of_length]
    if sizes and not padded:
        sizes += [Limit("<=", (str(sql.length),))] * bool(sql.length)
        ends = (f"{side.lower()} = {max(int(end), 0)}" for side, end, _ in _bounds(sizes, True))
        yield f"@Size({', '.join(ends)})"
    for limit in [each for each in limits if each.operator == "in"][:1]:
        labels = [value.removeprefix("'") for value in limit.values]
        choices = "|".join(re.sub(r"[][\\.^$|?*+(){}]", r"\\\g<0>", label) for label in labels)
        # MySQL's usual collations ignore letter case.
        flags = "(?iu)" * (platform.engine is Engine.MYSQL)
        pattern = java_string(flags + (f"(?:{choices}) *" if padded else choices))
        message = java_string(re.sub(r"[{}$]", r"\\\g<0>", f"must be one of {', '.join(labels)}"))
        # Qualified, since an enum may be called Pattern.
        name = f"{platform.ee}.validation.constraints.Pattern"
        yield f"@{name}(regexp = {pattern}, message = {message})"
