"""A pom.xml as a tree of elements with their offsets in the file."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from xml.parsers import expat

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import read_settings


@dataclass(slots=True, eq=False)
class Element:
    name: str
    start: int
    """The offset of its start tag in the UTF-8 text."""
    close: int = 0
    """The offset of its end tag; for `<empty/>`, of what follows it."""
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Element] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    def all(self, path: str) -> list[Element]:
        """The elements at a path such as `build/plugins/*`."""
        found = [self]
        for step in path.split("/"):
            found = [
                child for each in found for child in each.children if step in (child.name, "*")
            ]
        return found

    def find(self, path: str) -> Element | None:
        return next(iter(self.all(path)), None)

    def value(self, path: str) -> str:
        found = self.find(path)
        return found.text if found else ""


@dataclass(frozen=True, eq=False)
class Pom:
    path: str
    text: str
    project: Element

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0] or "."

    @cached_property
    def artifact(self) -> str:
        return self.project.value("artifactId")

    @cached_property
    def sections(self) -> tuple[Element, ...]:
        """The profiles that are active by default, then the project. Earlier ones win."""
        active = [each for each in self.project.all("profiles/profile") if _is_active(each)]
        return (*reversed(active), self.project)

    def all(self, path: str) -> list[Element]:
        return [found for section in self.sections for found in section.all(path)]


def read_pom(root: Path, path: str) -> Pom:
    return parse_pom(read_settings(root, path), path)


def parse_pom(text: str, path: str) -> Pom:
    return Pom(path, text, _parse(text, path))


def _is_active(profile: Element) -> bool:
    by_absence = profile.value("activation/property/name").startswith("!")
    return by_absence or profile.value("activation/activeByDefault") == "true"


def _parse(text: str, path: str) -> Element:
    parser = expat.ParserCreate("utf-8")
    stack = [Element("", 0)]

    def fail(cause: str, fix: str) -> UserError:
        return UserError(f"Cannot read {path}", f"line {parser.CurrentLineNumber}: {cause}.", fix)

    def start(name: str, attributes: dict[str, str]) -> None:
        element = Element(name, parser.CurrentByteIndex, attributes=attributes)
        stack[-1].children.append(element)
        stack.append(element)

    def end(_name: str) -> None:
        stack.pop().close = parser.CurrentByteIndex

    def refuse_entity(*_declaration: object) -> None:
        raise fail("it declares an XML entity", "Use a Maven property in its place.")

    parser.buffer_text = True
    # Maven knows HTML's entities, such as &nbsp;. This makes expat pass over them.
    parser.UseForeignDTD(True)
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda piece: stack[-1].pieces.append(piece)
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(text.encode(), True)
    except expat.ExpatError as error:
        raise fail(expat.ErrorString(error.code), "Correct the XML there.") from error
    project = stack[0].find("project")
    if project is None:
        raise UserError(f"Cannot read {path}", "it has no <project> element.")
    return project
