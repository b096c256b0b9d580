"""Reads a changelog in XML, YAML, JSON or formatted SQL into the same tree."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from xml.parsers import expat

import yaml

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.replay.log import UnclearError
from dbjavagenix_tui.text import read_settings

_MAX_DEPTH = 100
_MAX_NODES = 1_000_000
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_LISTS = ("changes", "columns")
_FORMATTED = re.compile(r"\s*--\s*liquibase\s+formatted", re.IGNORECASE)
_DIRECTIVE = re.compile(
    r"\s*--\s*(changeset|rollback|preconditions|precondition-[\w-]+|property|ignoreLines)\b:?(.*)",
    re.IGNORECASE,
)
_SETTING = re.compile(r'(\w+):\s*(?:"([^"]*)"|(\S*))')


@dataclass
class Node:
    """An element, an attribute or a key. Liquibase does not tell them apart."""

    name: str
    line: int
    text: str = ""
    children: list[Node] = field(default_factory=list)

    def all(self, name: str) -> list[Node]:
        return [each for each in self.children if each.name.lower() == name.lower()]

    def get(self, *names: str) -> str:
        return next((each.text.strip() for name in names for each in self.all(name)), "")

    def need(self, name: str) -> str:
        if value := self.get(name):
            return value
        raise UnclearError(f"{self.name} has no {name}")

    def is_on(self, name: str, default: bool = False) -> bool:
        value = self.get(name).lower()
        return value in ("true", "yes", "on", "1") if value else default

    def filled(self, fill: Callable[[str], str]) -> Node:
        children = [each.filled(fill) for each in self.children]
        return Node(self.name, self.line, fill(self.text), children)


def read_changelog(path: Path, name: str) -> list[Node]:
    """What stands at the top: properties, includes and change sets."""
    text, suffix = read_settings(path.parent, path.name), path.suffix.lower()
    if suffix == ".sql":
        return _from_sql(re.sub(r"\r\n?", "\n", text))
    top = _from_xml(text, name) if suffix == ".xml" else _from_yaml(text, name)
    if not (roots := top.all("databaseChangeLog")) and top.children:
        raise UserError(f"Cannot replay {name}", "it is not SQL, and no Liquibase changelog.")
    return roots[0].children if roots else []


def _broken(name: str, line: int, cause: object) -> UserError:
    return UserError(f"Cannot read {name}", f"line {line}: {cause}.", "Correct the file there.")


def _from_xml(text: str, name: str) -> Node:
    parser, stack = expat.ParserCreate("utf-8"), [Node("", 1)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        line = parser.CurrentLineNumber
        if len(stack) > _MAX_DEPTH:
            raise _broken(name, line, "it is nested too deeply")
        own = [Node(key, line, value) for key, value in attributes.items() if ":" not in key]
        stack[-1].children.append(Node(tag.rpartition(":")[2], line, children=own))
        stack.append(stack[-1].children[-1])

    def add_text(piece: str) -> None:
        stack[-1].text += piece

    def refuse_entity(*_: object) -> None:
        raise _broken(name, parser.CurrentLineNumber, "it declares an XML entity")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, lambda _: stack.pop()
    parser.CharacterDataHandler, parser.EntityDeclHandler = add_text, refuse_entity
    try:
        parser.Parse(text.encode(), True)
    except expat.ExpatError as error:
        raise _broken(name, error.lineno, expat.ErrorString(error.code)) from error
    return stack[0]


def _from_yaml(text: str, name: str) -> Node:
    """JSON too, as in Liquibase."""
    seen = count()

    def members(value: yaml.Node | None, depth: int) -> Iterator[Node]:
        if value and (next(seen) > _MAX_NODES or depth > _MAX_DEPTH):
            raise _broken(name, value.start_mark.line + 1, "its aliases expand too far")
        if isinstance(value, yaml.SequenceNode):
            yield from (each for item in value.value for each in members(item, depth + 1))
        elif isinstance(value, yaml.MappingNode):
            pairs = {k.value: (k, v) for k, v in value.value if isinstance(k, yaml.ScalarNode)}
            # What a mapping has itself is found before what it merges in.
            for word, (key, inner) in sorted(pairs.items(), key=lambda each: each[0] == "<<"):
                children = list(members(inner, depth + 1))
                if word in (*_LISTS, "<<") and children:
                    yield from children
                elif not inner.tag.endswith(":null"):
                    own = inner.value if isinstance(inner, yaml.ScalarNode) else ""
                    yield Node(word, key.start_mark.line + 1, own, children)

    try:
        depth = 0
        for event in yaml.parse(text, _Loader):  # The composer's recursion has no limit.
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_DEPTH:
                raise _broken(name, 1, "it is nested too deeply")
        return Node("", 1, children=list(members(yaml.compose(text, _Loader), 0)))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise _broken(name, line, error.problem) from error
    except yaml.reader.ReaderError as error:
        raise _broken(name, text.count("\n", 0, error.position) + 1, error.reason) from error


def _from_sql(text: str) -> list[Node]:
    """A file that is not formatted is one change set."""
    if not _FORMATTED.match(text):
        return [Node("changeSet", 1, children=[Node("sql", 1, text)])]
    top: list[Node] = []
    sql, conditions = Node("sql", 0), Node("preConditions", 0)
    for number, line in enumerate(_without_ignored(text).split("\n"), 1):
        found = _DIRECTIVE.match(line)
        word, rest = (found[1].lower(), found[2].strip()) if found else ("", "")
        settings = [Node(key, number, a or b) for key, a, b in _SETTING.findall(rest)]
        if word == "changeset":
            author, _, own = rest.partition(":")
            name, _, rest = own.strip().partition(" ")
            settings = [Node(key, number, a or b) for key, a, b in _SETTING.findall(rest)]
            sql, conditions = Node("sql", number, "", settings), Node("preConditions", number)
            names = [Node("author", number, author), Node("id", number, name)]
            top.append(Node("changeSet", number, "", [*names, *settings, conditions, sql]))
        elif word == "property":
            top.append(Node(word, number, "", settings))
        elif word == "preconditions":
            conditions.children += settings
        elif word == "precondition-sql-check":
            expected, _, query = re.sub(r"(?i)^expectedResult:\s*", "", rest).partition(" ")
            wanted = Node("expectedResult", number, expected.strip("'\""))
            conditions.children.append(Node("sqlCheck", number, query, [wanted]))
        elif word.startswith("precondition-"):
            names = [Node(f"{each.name}Name", number, each.text) for each in settings]
            kind = word.removeprefix("precondition-").replace("-", "")
            conditions.children.append(Node(kind, number, "", names))
        sql.text += "\n" if word else f"{line}\n"
    return top


def _without_ignored(text: str) -> str:
    """The lines keep their numbers."""

    def blank(found: re.Match[str]) -> str:
        return "\n" * found[0].count("\n")

    text = re.sub(r"(?is)--\s*ignoreLines:start.*?(?:--\s*ignoreLines:end|\Z)", blank, text)
    lines = text.split("\n")
    for at, line in enumerate(lines):
        if found := re.match(r"(?i)\s*--\s*ignoreLines:(\d{1,6})", line):
            ignored = slice(at + 1, at + 1 + int(found[1]))
            lines[ignored] = [""] * len(lines[ignored])
    return "\n".join(lines)
