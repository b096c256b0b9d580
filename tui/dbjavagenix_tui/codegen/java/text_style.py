"""What a house style changes in a finished file: a class's first lines, the header, the indent."""

import re
from collections.abc import Sequence

_DECLARATION = re.compile(r"^public (?=(?:final )?(?:class|interface|record|enum) )", re.MULTILINE)
_INDENT = re.compile(r"^(?: {4})+", re.MULTILINE)


def declared(source: str, annotations: Sequence[str], public: bool) -> str:
    """An annotation that the template has already is not repeated."""
    new = (each for each in annotations if not _has(source, each))
    start = "".join(f"{each}\n" for each in new) + "public " * public
    return _DECLARATION.sub(lambda _: start, source, count=1)


def _has(source: str, annotation: str) -> bool:
    package, _, name = annotation[1:].rpartition(".")
    return f"\n@{name}\n" in source and (not package or f"import {annotation[1:]};" in source)


def indented(source: str, indent: str) -> str:
    """Templates indent by four spaces."""
    if indent == " " * 4:
        return source
    return _INDENT.sub(lambda found: indent * (len(found[0]) // 4), source)


def with_header(source: str, header: str) -> str:
    return f"{header.strip()}\n{source}" if header and source.startswith("package ") else source
