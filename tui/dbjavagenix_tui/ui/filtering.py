"""What a filter that is typed into a list means."""

import fnmatch
import re
from collections.abc import Callable


def matcher(text: str) -> Callable[[str], object]:
    """Tests casefolded lines. Each word must be in them; a glob must be one of them."""
    tests = [_test(word) for word in text.casefold().split()]
    return tests[0] if len(tests) == 1 else lambda lines: all(test(lines) for test in tests)


def _test(word: str) -> Callable[[str], object]:
    if not set(word) & set("*?"):
        return lambda lines: word in lines
    glob = re.compile(fnmatch.translate(word)).match
    return lambda lines: any(map(glob, lines.split("\n")))
