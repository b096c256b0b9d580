"""Searches Java and Kotlin code for a word, outside comments and strings, without parsing it."""

import re
from collections.abc import Mapping

from dbjavagenix_tui.java.syntax import code_only


def in_code(source: bytes, word: str, pattern: str) -> bool:
    """Whether the code matches a pattern. A file without `word` is not searched, to save time."""
    if word.encode() not in source:
        return False
    return re.search(pattern.encode(), code_only(source)) is not None


def has_annotation(source: bytes, name: str) -> bool:
    return in_code(source, name, rf"@(?:\w+\.)*{name}\b")


def annotated_file(code: Mapping[str, bytes], *names: str) -> str:
    """The path of a file that uses one of these annotations. Empty if there is none."""
    found = (path for name in names for path, data in code.items() if has_annotation(data, name))
    return next(found, "")


def makes(source: bytes, class_name: str) -> bool:
    """Whether the code calls a class's constructor, extends it or imports it as a bean."""
    name = rf"(?:\w+\.)*{class_name}\b"
    pattern = rf"\b{class_name}\s*(?:\(|::\s*new)|extends\s+{name}|@Import\([^)]*\b{class_name}\b"
    return in_code(source, class_name, pattern)
