"""Source text as coloured lines. Colours are the theme's own, so every theme suits."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import PurePosixPath

import tree_sitter_java
import tree_sitter_xml
from rich.cells import cell_len
from textual.content import Content, Span
from tree_sitter import Language, Node, Parser

from dbjavagenix_tui.text import printable
from dbjavagenix_tui.ui.widgets.lines import LazyLines
from dbjavagenix_tui.ui.widgets.styled_text import ACCENT, GOOD, MUTED, NAME, WARN

_COMMENT = f"italic {MUTED}"
_KEYWORD = "$text-secondary"
_TYPE = WARN
_CALL = NAME
# So many lines are coloured together, when the first of them is read.
_BLOCK = 40

_GRAMMARS = {".java": tree_sitter_java.language, ".xml": tree_sitter_xml.language_xml}
_BY_KIND = {
    **dict.fromkeys(("line_comment", "block_comment", "Comment", "prolog"), _COMMENT),
    **dict.fromkeys(("string_literal", "character_literal", "AttValue"), GOOD),
    **dict.fromkeys(("decimal_integer_literal", "decimal_floating_point_literal"), ACCENT),
    **dict.fromkeys(("true", "false", "null_literal", "@", "EntityRef"), ACCENT),
    **dict.fromkeys(("this", "super", "void_type", "boolean_type", "Name"), _KEYWORD),
    **dict.fromkeys(("</", "/>"), MUTED),
    "type_identifier": _TYPE,
}
# A name takes its colour from what it is the name of.
_BY_PARENT = {
    **dict.fromkeys(("annotation", "marker_annotation"), ACCENT),
    **dict.fromkeys(("method_declaration", "method_invocation"), _CALL),
    **dict.fromkeys(
        (f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "constructor")),
        _TYPE,
    ),
}
# Enough for the recipe and Gradle's scripts.
_OTHER = re.compile(r"""(?P<text>"[^"]*"|'[^']*')|(?P<comment>(?:#|//).*)|(?P<section>^\[.*)""")
_OTHER_STYLES = {"text": GOOD, "comment": _COMMENT, "section": f"bold {NAME}"}


def plain_lines(text: str | None) -> list[str]:
    return printable(text).expandtabs(4).removesuffix("\n").split("\n") if text else []


@lru_cache(maxsize=8)
def highlight(path: str, text: str | None) -> Sequence[Content]:
    lines = plain_lines(text)
    suffix = PurePosixPath(path).suffix
    cells = max((len(each) if each.isascii() else cell_len(each) for each in lines), default=0)
    if suffix not in _GRAMMARS:
        return LazyLines(len(lines), lambda index: _other_line(lines[index]), cells)
    encoded = [each.encode() for each in lines]
    starts = [0, *accumulate(len(each) + 1 for each in encoded)]
    root = _parser(suffix).parse(b"\n".join(encoded)).root_node

    @cache
    def block(number: int) -> list[Content]:
        rows = range(number * _BLOCK, min((number + 1) * _BLOCK, len(lines)))
        spans: dict[int, list[Span]] = {row: [] for row in rows}
        for start, end, style in _tokens(root, starts[rows.start], starts[rows.stop]):
            first, stop = bisect_right(starts, start) - 1, bisect_right(starts, end - 1)
            for row in range(max(first, rows.start), min(stop, rows.stop)):
                left, right = (
                    len(encoded[row][: max(at - starts[row], 0)].decode(errors="ignore"))
                    for at in (start, end)
                )
                spans[row].append(Span(left, right, style))
        return [Content(lines[row], found) for row, found in spans.items()]

    return LazyLines(len(lines), lambda index: block(index // _BLOCK)[index % _BLOCK], cells)


def _other_line(text: str) -> Content:
    spans = [Span(*m.span(), _OTHER_STYLES[m.lastgroup or ""]) for m in _OTHER.finditer(text)]
    return Content(text, spans)


@cache
def _parser(suffix: str) -> Parser:
    return Parser(Language(_GRAMMARS[suffix]()))


def _tokens(root: Node, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    """The first byte, the end and the style of at least those that touch these bytes."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node.end_byte <= start or node.start_byte >= end:
            continue
        kind = node.type
        style = _BY_KIND.get(kind) or (_KEYWORD if not node.is_named and kind.isalpha() else "")
        if style:
            yield node.start_byte, node.end_byte, style
            continue
        if kind == "Attribute":
            name, *rest = node.children
            yield name.start_byte, name.end_byte, _TYPE
            waiting += rest
            continue
        if kind in _BY_PARENT and (named := node.child_by_field_name("name")):
            yield named.start_byte, named.end_byte, _BY_PARENT[kind]
        waiting += node.children
