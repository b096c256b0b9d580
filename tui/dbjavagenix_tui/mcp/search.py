"""Ranks tools for a few plain words. A word counts for more the fewer tools it fits."""

import math
import re
from collections.abc import Sequence

from dbjavagenix_tui.mcp.tool import Tool

_NAME, _TAG, _DESCRIPTION = 3.0, 2.0, 1.0
# Each hit costs its whole schema, so those far behind the best are left out.
_ALWAYS_KEPT, _SHARE_OF_BEST = 3, 0.5
_FILLER = "a an and are as at be by for from in into is it its me my of on or that the this to with"
_ENDING = re.compile(r"(?<=\w{3})(?:ation|ate|ing|ies|ed|es|e|y|(?<!s)s)$")


def _words(text: str) -> set[str]:
    words = re.findall(r"[^\W_]+", text.casefold())
    return {_ENDING.sub("", word) for word in words if word not in _FILLER.split()}


def _weights(tool: Tool) -> dict[str, float]:
    parts = ((tool.description, _DESCRIPTION), (tool.tags, _TAG), (tool.name, _NAME))
    return {word: weight for text, weight in parts for word in _words(text)}


def search(tools: Sequence[Tool], query: str) -> list[Tool]:
    """The best first, and in the listing's order among equals. No words match every tool."""
    words = sorted(_words(query))
    if not words:
        return list(tools)
    weights = {tool.name: _weights(tool) for tool in tools}
    scores = dict.fromkeys(weights, 0.0)
    for word in words:
        fitting = {name: each[word] for name, each in weights.items() if word in each}
        for name, weight in fitting.items():
            scores[name] += weight * math.log(1 + len(tools) / len(fitting))
    hits = sorted(
        (tool for tool in tools if scores[tool.name]),
        key=lambda tool: (tool.name != query.strip(), -scores[tool.name]),
    )
    floor = max(scores.values()) * _SHARE_OF_BEST
    return hits[:_ALWAYS_KEPT] + [t for t in hits[_ALWAYS_KEPT:] if scores[t.name] >= floor]
