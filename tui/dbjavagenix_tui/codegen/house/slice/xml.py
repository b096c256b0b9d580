"""Parses an XML mapper into elements that know their exact text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

_TAG = re.compile(rb"""<(?:[^>"']|"[^"]*"|'[^']*')*>""")


@dataclass(eq=False)
class Tag:
    name: str
    """`!` for a comment."""
    attributes: dict[str, str]
    opening: str
    content: list["Tag | str"] = field(default_factory=list)
    closing: str = ""

    @property
    def children(self) -> list["Tag"]:
        return [each for each in self.content if isinstance(each, Tag)]

    @property
    def text(self) -> str:
        inner = "".join(each if isinstance(each, str) else each.text for each in self.content)
        return self.opening + inner + self.closing

    def walk(self) -> Iterator["Tag"]:
        yield self
        for each in self.children:
            yield from each.walk()


def parse_xml(text: str) -> Tag:
    """The document, as a tag without a name. Raises ExpatError. No entity is ever fetched."""
    data, stack, done = text.encode(), [Tag("", {}, "")], 0
    parser = expat.ParserCreate("utf-8")

    def take(end: int) -> str:
        nonlocal done
        start, done = done, end
        return data[start:end].decode()

    def tag_here() -> str:
        stack[-1].content.append(take(parser.CurrentByteIndex))
        found = _TAG.match(data, done)
        return take(found.end() if found else done)

    def start(name: str, attributes: dict[str, str]) -> None:
        opened = Tag(name, attributes, tag_here())
        stack[-1].content.append(opened)
        stack.append(opened)

    def end(_: str) -> None:
        if not stack[-1].opening.endswith("/>"):
            stack[-1].closing = tag_here()
        stack.pop()

    def comment(_: str) -> None:
        stack[-1].content.append(take(parser.CurrentByteIndex))
        stack[-1].content.append(Tag("!", {}, take(data.index(b"-->", done) + 3)))

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CommentHandler = comment
    parser.Parse(data, True)
    stack[0].content.append(take(len(data)))
    return stack[0]
