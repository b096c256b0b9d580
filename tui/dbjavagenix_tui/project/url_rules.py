"""The project's rules for who may call a URL, and what they mean for a route."""

import re
from collections.abc import Sequence
from enum import IntEnum

from msgspec import Struct

VERBS = ("GET", "POST", "PUT", "PATCH", "DELETE")

_BELOW_A_ROUTE = ("", "/1", "/1/1", "/list", "/tree", "/batch")
_WILDCARD = re.compile(r"(/\*\*|/\{\*\w+\})|(\*|\{[^/]*\})|(\?)|.")


class Admits(IntEnum):
    """From the weakest to the strictest."""

    UNKNOWN = 0
    ANYONE = 1
    SIGNED_IN = 2
    SOME = 3
    """Only those with a role or an authority."""


class Matcher(Struct, frozen=True):
    pattern: str | None
    """As `/api/**`. None if the source does not show it."""
    verb: str = ""

    def matches(self, verb: str, path: str) -> bool | None:
        if self.verb not in ("", verb):
            return False
        if self.pattern is None:
            return None
        regex = _WILDCARD.sub(
            lambda m: "(?:/.*)?" if m[1] else "[^/]*" if m[2] else "." if m[3] else re.escape(m[0]),
            self.pattern if self.pattern.startswith("/") else f"/{self.pattern}",
        )
        return re.fullmatch(regex, path) is not None


class UrlRule(Struct, frozen=True):
    matcher: Matcher
    admits: Admits


class Chain(Struct, frozen=True):
    """Rules of which the first that matches a request decides. Without one, anyone is let in."""

    path: str
    """Of the file that has them."""
    rules: tuple[UrlRule, ...]
    scope: tuple[Matcher, ...] | None = None
    """The requests that it is for. None for all."""

    def admits(self, verb: str, path: str) -> Admits | None:
        """None for a request outside its scope."""
        within = {True} if self.scope is None else {e.matches(verb, path) for e in self.scope}
        if True not in within:
            return Admits.UNKNOWN if None in within else None
        doubted = Admits.SOME
        for rule in (*self.rules, UrlRule(Matcher("/**"), Admits.ANYONE)):
            matches = rule.matcher.matches(verb, path)
            if matches:
                return rule.admits if rule.admits <= doubted else Admits.UNKNOWN
            if matches is None:
                doubted = min(doubted, rule.admits)
        return Admits.UNKNOWN


def admitted(chains: Sequence[Chain], verb: str, *paths: str) -> Admits:
    """The weakest of all chains and paths, since the order of the chains is not known."""
    by_path = ([chain.admits(verb, path) for chain in chains] for path in paths)
    return min(
        min((each for each in found if each is not None), default=Admits.ANYONE)
        for found in by_path
    )


def admitted_below(chains: Sequence[Chain], verb: str, route: str) -> Admits:
    return admitted(chains, verb, *(route + each for each in _BELOW_A_ROUTE))
