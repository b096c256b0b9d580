"""Chooses, for each kind of column, the form that a run of code gives it."""

import re
from collections import Counter
from collections.abc import Iterable

from dbjavagenix_tui.codegen.house.jinja_text import without_tags

_FOR_TEXT = re.compile(
    r"trim|Blank|Empty|hasText|(?i:like|instr|concat|locate)|length|to(?:Low|Upp)|''|\"\""
)
_BLANK_TEST = re.compile(r"\w+\.(?:isNot(?:Blank|Empty)|hasText)\(([^()]+(?:\(\))?)\)")
_EMPTY_TEST = re.compile(r"\s+(?:and|AND|&amp;&amp;)\s+[^\s!]*\x02\s*!=\s*''")


def forms_by_kind(samples: Iterable[tuple[str, str]], *, is_optional: bool) -> dict[str, str]:
    """Each sample is a kind and a form. The empty kind is for those that the run does not show.

    Unless the run `is_optional`, every column must get a form.
    """
    seen = list(samples)
    texts = [form for kind, form in seen if kind == "text"]
    others = [form for kind, form in seen if kind == "other"]
    if not is_optional:
        others = others or [form for kind, form in seen if kind == "time"]
    plain = (_BLANK_TEST.sub(r"\1 != null", _EMPTY_TEST.sub("", each)) for each in texts)
    others = others or [each for each in plain if not _FOR_TEXT.search(without_tags(each))]
    if not (others or is_optional):
        others = texts
    return {kind: commonest(forms) for kind, forms in (("text", texts), ("", others)) if forms}


def commonest(forms: Iterable[str]) -> str:
    """White space aside. Of equally common ones, the first."""
    listed = list(forms)
    counts = Counter("".join(each.split()) for each in listed)
    return max(listed, key=lambda each: counts["".join(each.split())])
