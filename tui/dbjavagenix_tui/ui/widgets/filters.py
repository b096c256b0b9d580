"""Matches a list's rows against the words and globs typed into its filter."""

import re
from collections.abc import Callable

Matcher = Callable[[str], object]


def matcher(text: str) -> Matcher:
    """Tests casefolded lines. Each word must be in them; a glob must be one of them."""
    tests = [_test(word) for word in text.casefold().split()]
    return tests[0] if len(tests) == 1 else lambda lines: all(test(lines) for test in tests)


def _test(word: str) -> Matcher:
    """The test for one word or glob. fnmatch would take a bracket in a name for syntax."""
    if not set(word) & set("*?"):
        return lambda lines: word in lines
    first, *rest = (".".join(map(re.escape, part.split("?"))) for part in word.split("*"))
    # Atomic groups keep a pattern of many stars from backtracking.
    tail = "".join(f"(?>.*?{part})" for part in rest[:-1]) + "".join(f".*{p}" for p in rest[-1:])
    glob = re.compile(f"^{first}{tail}$", re.MULTILINE).search
    literals = re.split(r"[*?]", word)
    literal, start = max(literals, key=len), literals[0]
    # Looking for plain text first is several times faster than the pattern.
    if start == literal:
        later = f"\n{start}"
        return lambda lines: (later in lines or lines.startswith(start)) and glob(lines)
    return lambda lines: literal in lines and glob(lines)
