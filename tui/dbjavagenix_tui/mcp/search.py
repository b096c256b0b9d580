"""Ranks tools for a few plain words. A word counts for more the fewer tools it fits."""

import math
import re
from collections.abc import Sequence

from dbjavagenix_tui.mcp.tool import Tool

_NAME, _TAG, _DESCRIPTION = 3.0, 2.0, 1.0
# A word that only begins another, as `repo` does `repository`, counts for less.
_SHORTEST_PREFIX, _PREFIX_SHARE = 4, 0.6
# Each hit costs its whole schema, so those far behind the best are left out.
_ALWAYS_KEPT, _SHARE_OF_BEST = 3, 0.5
_FILLER = re.compile(
    r"an?|and|any|are|as|at|be|by|do|does|for|from|i|in|into|is|its?|me|my|of|on|or|s|"
    r"that|the|these|this|to|what|which|will|with"
)
_ENDING = re.compile(r"(?<=\w{3})(?:ion|ing|ie|ed|e|y)?(?:(?<!s)s)?$")


def _words(text: str) -> set[str]:
    words = re.findall(r"[^\W_]+", text.casefold())
    return {_ENDING.sub("", word) for word in words if not _FILLER.fullmatch(word)}


def _weights(tool: Tool) -> dict[str, float]:
    parts = ((tool.description, _DESCRIPTION), (tool.tags, _TAG), (tool.name, _NAME))
    return {word: weight for text, weight in parts for word in _words(text)}


def _likeness(word: str, other: str) -> float:
    short, long = sorted((word, other), key=len)
    if short == long:
        return 1.0
    return _PREFIX_SHARE if len(short) >= _SHORTEST_PREFIX and long.startswith(short) else 0.0


def search(tools: Sequence[Tool], query: str) -> list[Tool]:
    """The best first, and in the listing's order among equals. No words match every tool."""
    words = sorted(_words(query))
    if not words:
        return list(tools)
    weights = {tool.name: _weights(tool) for tool in tools}
    scores = dict.fromkeys(weights, 0.0)
    for word in words:
        fits = {
            name: max(weight * _likeness(word, other) for other, weight in own.items())
            for name, own in weights.items()
        }
        rarity = math.log(1 + len(tools) / max(1, sum(map(bool, fits.values()))))
        for name, fit in fits.items():
            scores[name] += fit * rarity
    hits = sorted(
        (tool for tool in tools if scores[tool.name]),
        key=lambda tool: (tool.name != query.strip(), -scores[tool.name]),
    )
    floor = max(scores.values()) * _SHARE_OF_BEST
    return hits[:_ALWAYS_KEPT] + [t for t in hits[_ALWAYS_KEPT:] if scores[t.name] >= floor]
