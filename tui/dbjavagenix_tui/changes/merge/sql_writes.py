"""Checks that a merged INSERT or UPDATE still gives each column its own value, and only once."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dbjavagenix_tui.changes.merge.mapper_words import statements

_ANNOTATION = re.compile(r'@(?:Insert|Select)\(\{((?:\s*"(?:\\.|[^"\\])*"\s*[,+]?)+)\s*\}\)')
_STRING = re.compile(r'"((?:\\.|[^"\\])*)"')
_TAG = r"""</?\w+(?:\s+\w+\s*=\s*(?:"[^"]*"|'[^']*'))*\s*/?>"""
_TOKEN = re.compile(
    rf"""<!--.*?-->|--[^\n]*|{_TAG}|'[^']*'|"[^"]*"|`[^`]*`|[#$]\{{[^}}]*\}}|\w+|\S""", re.DOTALL
)
_OPENS = re.compile(r"\(|<(trim|foreach)\b.*", re.DOTALL)
_CLOSES = re.compile(r"\)|</(trim|foreach)\s*>")

_Insert = tuple[list[str], list[str]]


class _Write(NamedTuple):
    text: str
    tokens: list[str]


def with_sound_writes(merged: str, own: str, other: str) -> tuple[str, str]:
    """Puts the `own` side's statement in the place of each that the merge has broken.

    Also says what was wrong, if anything was.
    """
    problem = ""
    if "INSERT" not in merged and "UPDATE" not in merged:
        return merged, problem
    result, *sides = (dict(_statements(text)) for text in (merged, own, other))
    for key, statement in result.items():
        originals = [side[key] for side in sides if key in side]
        if originals and (found := _problem(statement.tokens, [e.tokens for e in originals])):
            merged, problem = merged.replace(statement.text, originals[0].text, 1), found
    return merged, problem


def _problem(tokens: list[str], sides: list[list[str]]) -> str:
    if tokens in sides:
        return ""
    if doubled := _doubled(tokens).difference(*map(_doubled, sides)):
        return f"The merged SQL would set {min(doubled)} twice."
    if _is_out_of_step(_insert(tokens), [_insert(each) for each in sides]):
        return "The merged INSERT would have its values out of step with its columns."
    return ""


def _statements(text: str) -> Iterator[tuple[str, _Write]]:
    for each in statements(text):
        if each.tag in ("insert", "update") or "INSERT" in each.text:
            yield each.id, _Write(each.text, _TOKEN.findall(each.text))
    for number, found in enumerate(e for e in _ANNOTATION.finditer(text) if "INSERT" in e[0]):
        sql = re.sub(r"\\(.)", r"\1", "\n".join(_STRING.findall(found[1])))
        yield f"annotation {number}", _Write(found[0], _TOKEN.findall(sql))


def _doubled(tokens: list[str]) -> set[str]:
    words = [each.upper() for each in tokens]
    lists = [_insert(tokens)[0]]
    if "SET" in words:
        rest = tokens[words.index("SET") + 1 :]
        lists.append([_name(each.partition("=")[0]) for each in _entries(iter(rest))])
    return {name for names in lists for name, count in Counter(names).items() if count > 1}


def _insert(tokens: list[str]) -> _Insert:
    """Its columns and its values: the first two lists after INTO, in brackets or in tags."""
    words = [each.upper() for each in tokens]
    rest = iter(tokens[words.index("INTO") :] if "INTO" in words else ())
    lists = [found for each in rest if _OPENS.fullmatch(each) and (found := _entries(rest))]
    return ([*map(_name, lists[0])], lists[1]) if len(lists) > 1 else ([], [])


def _entries(tokens: Iterator[str]) -> list[str]:
    """Reads on to the end of the list."""
    entries, depth = [""], 0
    for token in tokens:
        depth += bool(_OPENS.fullmatch(token)) - bool(_CLOSES.fullmatch(token))
        if depth < 0 or (depth == 0 and token.upper() == "WHERE"):
            break
        if token == "," and depth == 0:
            entries.append("")
        elif not token.startswith(("<", "--")):
            entries[-1] += token
    return list(filter(None, entries))


def _name(column: str) -> str:
    return column.strip('"`').casefold()


def _is_out_of_step(merged: _Insert, sides: list[_Insert]) -> bool:
    if any(len(columns) != len(values) for columns, values in sides):
        return False
    if len(merged[0]) != len(merged[1]):
        return True
    pairs = {pair for side in sides for pair in zip(*side, strict=True)}
    known = {value for _, value in pairs}
    return any(pair not in pairs and pair[1] in known for pair in zip(*merged, strict=True))
