"""Learns the comment that the project's Java files start with, and their indentation."""

import re
from collections.abc import Iterator

from dbjavagenix_tui.codegen.detect.style.layout_votes import NOUNS, Member, Neighbours
from dbjavagenix_tui.codegen.detect.style.model import Learned, NotLearned
from dbjavagenix_tui.codegen.recipe.model import Options


def learn_text(near: Neighbours) -> Iterator[Learned | NotLearned]:
    has_header = near.poll(lambda each: bool(_header(each)), *NOUNS)
    header = near.poll(lambda each: _header(each) or None, *NOUNS)
    if has_header and has_header.value and header:
        # Headers that differ in a year or a space still show what a new file should have.
        if header.votes > 1 and header.votes * 3 >= header.total:
            evidence = header._replace(total=has_header.total).evidence("files")
            text = "Files start with the project's header"
            yield Learned("style:header", text, evidence, {"header": header.value})
        else:
            yield NotLearned("header", "Its files start with a comment, but not with the same one.")
    indent = near.poll(lambda each: _indent(near.text(each.source.path), each), *NOUNS)
    if indent and indent.value != Options().indent:
        unit = "a tab" if indent.value == "\t" else f"{len(indent.value)} spaces"
        text = f"Code is indented by {unit}"
        yield Learned("style:indent", text, indent.evidence("files"), {"indent": indent.value})


def _header(member: Member) -> str:
    *_, file = member.java.ancestors()
    start = file.children[0].node.start_byte - file.node.start_byte
    return (file.node.text or b"")[:start].decode(errors="replace").replace("\r\n", "\n").strip()


def _indent(text: str, member: Member) -> str | None:
    """What stands before its first member."""
    first = next(iter(member.java.members), None)
    row = first.node.start_point[0] if first else member.java.node.start_point[0]
    lines = text.split("\n")
    found = re.match(r"(\t| {2,8})\S", lines[row]) if row < len(lines) else None
    return found[1] if found else None
