"""Puts placeholders where a feature spells its name, its table, its key or a column."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property, partial
from itertools import dropwhile

from dbjavagenix_tui.codegen.house.jinja_text import has_value, outside_tags, value
from dbjavagenix_tui.codegen.house.slice.code import STRING
from dbjavagenix_tui.codegen.house.slice.columns import Column, Columns
from dbjavagenix_tui.codegen.house.slice.guards import PERMISSION
from dbjavagenix_tui.codegen.house.slice.neighbours import Neighbours
from dbjavagenix_tui.codegen.house.spelling import Spelling
from dbjavagenix_tui.codegen.house.variables import title_of
from dbjavagenix_tui.codegen.java.naming import words_of
from dbjavagenix_tui.codegen.java.placeholders import CASES
from dbjavagenix_tui.schema.model import Table

_LAYER = re.compile(
    r"controllers?|rest|web|api|resources?|endpoints?|services?|impl|daos?|mappers?|repo|modules?"
    r"|repositor(?:y|ies)|entit(?:y|ies)|domain|models?|pojo|[bdpv]o|dtos?|admin|app|v\d+"
)
_QUALIFIED = re.compile(r"\b[a-z_]\w*(?:\.[a-z_]\w*)+\.[A-Z]\w*")
_OF_A_COLUMN = {"pascal": "accessor", "title": "accessor", "snake": "column", "upper": "constant"}
_MISSING = re.compile(r'orElseThrow\([^";]*"([A-Z][^\W\d_]{4,}) (\w+)')
_IDEOGRAPHS = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2,}")


class Names:
    def __init__(self, columns: Columns, neighbours: Neighbours, table: Table | None) -> None:
        self._code, self._neighbours, self._table = columns.code, neighbours, table
        own = self._own = columns.code.own
        self._key = columns.key
        self._classes = {each.qualified_name: each for each in own.classes}
        self.declared = columns.code.declared_names()
        self.area = _area(columns, neighbours)
        """The word by which its packages differ from those of features in other areas."""

    def identifier(self, text: str, column: Column | None = None) -> str:
        text = self._columns_in(text, column, "name")
        named = self._name_in(text, "camel")
        return re.sub("^(\x01(?:full_)?name)\\.camel\x02$", "\\1.variable\x02", named)

    def package(self, text: str) -> str:
        parts: list[str] = []
        for at, each in enumerate(text.split(".")):
            if each == self.area and at > 1:
                parts.append(value("area"))
            elif each in self._hosts and at > 1:
                parts.append(value("name.lower"))
            elif not (self._hosts.intersection(text.split(".")[2:at]) and self._is_it(each)):
                parts.append(self._name_in(each, "lower") if self._is_it(each) else each)
        return ".".join(parts)

    @cached_property
    def _hosts(self) -> set[str]:
        """The related features whose packages it shares, below the package of a layer."""
        found, entities = set[str](), self._own.feature.sources.entities
        for source in self._own.classes:
            parts = source.package.split(".")[2:]
            below = dropwhile(lambda e: not _LAYER.fullmatch(e) or e.startswith("module"), parts)
            found.update(e for e in below if e.capitalize() in entities and not _LAYER.fullmatch(e))
        return {each for each in found if not self._own.names_it(each)}

    def _is_it(self, part: str) -> bool:
        is_it = any(m[0] == part for each in self._own.spellings for m in each.matches(part))
        is_shared = self._own.feature.sources.project.application.package.split(".").count(part)
        return is_it and not is_shared

    def qualified(self, text: str) -> str:
        """A class of its own moves with the feature. Any other stays."""
        parts = text.split(".")
        for end in range(len(parts), 0, -1):
            if source := self._classes.get(".".join(parts[:end])):
                return ".".join(
                    (self.package(source.package), *map(self.identifier, parts[end - 1 :]))
                )
        return text

    def words(self, text: str, column: Column | None = None, usual: str = "") -> str:
        """For a string or a comment."""
        text = _QUALIFIED.sub(lambda found: _kept(self.qualified(found[0])), text)
        text = outside_tags(text, lambda part: PERMISSION.sub(self._permission, part))
        if "_".join(self._own.stem) != self._own.table.lower() or len(self._own.stem) > 1:
            table = re.compile(rf"(?<![A-Za-z0-9]){re.escape(self._own.table)}(?![A-Za-z0-9])")
            text = outside_tags(text, partial(table.sub, value("table.name")))
        for title in self._titles:
            text = outside_tags(text, partial(re.compile(re.escape(title)).sub, value("title")))
        text = self._columns_in(text, column, "name")
        usual = usual or ("words" if " " in text.strip() else "camel")
        return re.sub("\x01=([^\x02]*)\x02", r"\1", self._name_in(text, usual, is_text=True))

    def route(self, text: str) -> str:
        parts = (value("area") if part and part == self.area else part for part in text.split("/"))
        return self._name_in(self._columns_in("/".join(parts), None, "name"), self._route_case)

    def _permission(self, found: re.Match[str]) -> str:
        """Its feature's word is the one before the action, also where that is not its name."""
        if self._neighbours.say(found[0], share=0.5):
            return _kept(found[0])
        parts = [self._name_in(each, self._permission_case) for each in found[0].split(":")]
        if not any(map(has_value, parts)) and self.is_own_permission(found[0]):
            parts[-2] = value(f"name.{self._permission_case}")
        is_area = parts[0] == self.area and len(parts) > 2
        return ":".join(
            value("area") if is_area and not at else p if has_value(p) else _kept(p)
            for at, p in enumerate(parts)
        )

    def is_own_permission(self, permission: str) -> bool:
        """Whether it names the feature, or starts as most of the controller's permissions do."""
        starts = Counter(
            e.rpartition(":")[0] for e in PERMISSION.findall(self._code.controller.text)
        )
        start = permission.rpartition(":")[0]
        is_commonest = starts[start] == max(starts.values(), default=-1)
        return self._own.names_it(permission) or (
            is_commonest and not self._own.names_it(" ".join(starts))
        )

    def _name_in(self, text: str, usual: str, is_text: bool = False) -> str:
        for spelling in self._own.spellings:
            is_full = self._own.prefix and spelling.words == self._own.stem

            def placeholder(
                found: re.Match[str], s: Spelling = spelling, full: object = is_full
            ) -> str:
                if is_text and self._is_another_name(found):
                    return found[0]
                name = ("full_name" if full else "name") + "s" * self._counts(s, found)
                return value(f"{name}.{s.case_of(found, usual)}")

            text = outside_tags(text, partial(spelling.replaced, replacement=placeholder))
        return text

    def _counts(self, spelling: Spelling, found: re.Match[str]) -> bool:
        return spelling.is_plural(found) and not self._own.has_plural_name

    def _is_another_name(self, found: re.Match[str]) -> bool:
        """A bean's method in an expression, such as `hasRole(`, or an HTTP method."""
        text = found.string
        start = len(re.split(r"\w*\Z", text[: found.start()], flags=re.ASCII)[0])
        word = re.compile(r"\w+", re.ASCII).match(text, start)
        if word is None or word[0] in self.declared:
            return False
        is_call = text[word.end() :].startswith("(") and word[0] != found[0]
        return is_call or (word[0].isupper() and self._neighbours.say(word[0], share=0.5))

    def _columns_in(self, text: str, column: Column | None, usual: str) -> str:
        key = self._key if self._key and self._key.field != "id" else None
        for each, name in ((key, "key"), (column, "p")):
            for words in dict.fromkeys((words_of(each.field), words_of(each.name))) if each else ():
                spelling = Spelling(words, counted=name == "key")

                def placeholder(
                    found: re.Match[str], s: Spelling = spelling, name: str = name
                ) -> str:
                    part = _OF_A_COLUMN.get(s.case_of(found, "camel"), usual)
                    return value(f"{name}.{part}") + "s" * (name == "key" and s.is_plural(found))

                text = outside_tags(text, partial(spelling.replaced, replacement=placeholder))
        return text

    @cached_property
    def _route_case(self) -> str:
        types = (each for each in self._own.feature.sources.project.types if each.routes)
        seen = ((words_of(each.name)[:-1], each.routes[0]) for each in types)
        return _commonest_case(seen, "kebab")

    @cached_property
    def _permission_case(self) -> str:
        sources = self._own.feature.sources
        home = [
            e
            for e in sources.project.types
            if e.routes and e.module == self._own.feature.controller.module
        ]
        seen = (
            (words_of(e.name)[:-1], " ".join(PERMISSION.findall(sources.text(e.path))))
            for e in home[:60]
        )
        return _commonest_case(seen, "camel")

    @cached_property
    def _titles(self) -> list[str]:
        """What its texts call it, where that is not its name in Java."""
        texts = [each.text for each in self._code.find(STRING, "block_comment")]
        candidates = Counter(word for text in texts for word in set(self._candidates(text)))
        own = [word for word, count in candidates.most_common(200) if count > 1]
        others = [each.sources.text(each.controller.path) for each in self._neighbours.features]
        own = [word for word in own if sum(word in each for each in others) * 4 < len(others)]
        best = max(own, key=lambda word: candidates[word] * (len(word) + 4), default="")
        longer = [e for e in own if best in e and candidates[e] >= candidates[best] * 0.6]
        said = title_of(self._table)
        titles = {
            best,
            max(longer, key=len, default=""),
            said if said and not said.isascii() else "",
            *self._translations(),
        }
        return sorted(filter(None, titles), key=lambda each: (-len(each), each))

    def _candidates(self, text: str) -> Iterator[str]:
        for run in _IDEOGRAPHS.findall(text):
            yield from (run[at : at + n] for n in range(2, 7) for at in range(len(run) - n + 1))
        name = "".join(self._own.spellings[-1].words)
        for word in re.findall(r"(?<![\w@])[^\W\d_]{5,}\b", self._own.masked(text)):
            is_near = SequenceMatcher(None, word.lower(), name).ratio() > 0.6
            if is_near and word[1:].islower() and word.lower() not in name:
                yield word

    def _translations(self) -> Iterator[str]:
        """The first word of its message for a missing row, where each feature has its own there."""
        theirs = [found for text in self._neighbours.texts for found in _MISSING.findall(text)]
        for noun, verb in _MISSING.findall("".join(self._code.texts.values())):
            nouns = [each for each, following in theirs if following == verb]
            if nouns.count(noun) * 2 < len(nouns) and not self._own.names_it(noun):
                yield from (noun, noun.lower())


def _kept(text: str) -> str:
    """Shields a text from the placeholders that follow."""
    return outside_tags(text, lambda part: value(f"={part}") if part else "")


def _commonest_case(seen: Iterator[tuple[tuple[str, ...], str]], usual: str) -> str:
    votes = Counter({usual: 0})
    for words, text in seen:
        for case in ("kebab", "camel", "snake", "lower") if len(words) > 1 else ():
            votes[case] += CASES[case](words[-2:])[1:-1] in text
    return votes.most_common(1)[0][0]


def _area(columns: Columns, neighbours: Neighbours) -> str:
    own = columns.code.own
    controller = own.feature.controller
    parts = controller.package.split(".")
    said = {*re.findall(r"\w+", " ".join(controller.routes[:1])), *own.table.split("_")[:1]}
    said.update(each.partition(":")[0] for each in PERMISSION.findall(columns.code.controller.text))
    application = own.feature.sources.project.application.package.split(".")
    fitting = (p for p in parts[2:] if p in said and p not in application)
    return next((p for p in fitting if not _LAYER.fullmatch(p) and not own.names_it(p)), "")
