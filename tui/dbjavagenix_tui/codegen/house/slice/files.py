"""Which files are a feature's own: those that its controller leads to, and that bear its name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from dbjavagenix_tui.codegen.house.pick.features import Feature
from dbjavagenix_tui.codegen.house.pick.sources import stem_of
from dbjavagenix_tui.codegen.house.spelling import Spelling
from dbjavagenix_tui.codegen.java.naming import Words, singular, words_of
from dbjavagenix_tui.codegen.libraries import PLUS_STARTERS, first_match
from dbjavagenix_tui.project.model import SourceType

_SELECT = re.compile("<select|@Select")
_SETTINGS = re.compile(r"(?i).*\.(?:ya?ml|properties)|.*config.*\.xml")
_CAMEL_CASE = re.compile(r"(?im)^[^#\n]*underscore.?to.?camel.?case\W+(?:value\W+)?true")
_WRITTEN_TABLE = re.compile(
    r"\b(?:insert\s+into|delete\s+from)\s+[`\"\\]*(?:\w+\.)?(\w+)|\bupdate\s+[`\"]?(\w+)\W+set\b",
    re.IGNORECASE,
)


@dataclass
class OwnFiles:
    feature: Feature
    entity: SourceType
    without: frozenset[str] = frozenset()
    """The shared columns whose code is to go, as the new tables lack them."""
    strangers: frozenset[str] = frozenset()
    """Classes that bear its name, but do what no other feature does."""

    @cached_property
    def stem(self) -> Words:
        return singular(words_of(stem_of(self.entity)))

    @cached_property
    def has_plural_name(self) -> bool:
        """Whether one row is called `Settings`, in a project that names others in the singular."""
        names = [words_of(each) for each in self.feature.sources.entities]
        is_usual = sum(singular(each) != each for each in names if each) * 2 > len(names)
        return words_of(stem_of(self.entity)) != self.stem and not is_usual

    @cached_property
    def prefix(self) -> str:
        """The first word of its entity's name, if it also goes without that: `sys`."""
        first, entities = self.stem[0], self.feature.sources.entities
        if len(self.stem) == 1:
            return ""
        if first.capitalize() in entities:
            # BranchPhone has the package `phone`, or the route /branches/{id}/phones.
            controller, rest = self.feature.controller, self.stem[1:]
            parts = re.split("[./]", "/".join((controller.package, *controller.routes[:1])))
            is_short = any(singular(words_of(each) or ("",)) == rest for each in parts)
            return first if is_short and "".join(map(str.capitalize, rest)) not in entities else ""
        alike = sum(words_of(each)[:1] == (first,) for each in entities)
        return first if alike > 2 or self.feature.words == self.stem[1:] else ""

    @cached_property
    def spellings(self) -> list[Spelling]:
        """Of the names that it goes by, the longest first."""
        names = {self.stem, self.stem[bool(self.prefix) :]}
        controller = self.feature.words
        # AdminProductController is named after Product, and TaskController after TaskExam.
        if not any(Spelling(each).is_in("_".join(controller)) for each in names):
            names.add(controller)
        return [Spelling(each) for each in sorted(names, key=lambda each: (-len(each), each))]

    def names_it(self, text: str) -> bool:
        return any(each.is_in(text) for each in self.spellings)

    def masked(self, text: str) -> str:
        """The text without its name, to compare with that of another feature."""
        for each in self.spellings:
            text = each.replaced(text, lambda found: "Xx" if found[0][0].isupper() else "xx")
        return text

    @cached_property
    def classes(self) -> list[SourceType]:
        sources = self.feature.sources
        word = self.spellings[-1].words[-1][:-1].lower()
        named = [e for e in sources.project.types if word in e.name.lower() and self._may_own(e)]
        found = list(dict.fromkeys((self.feature.controller, self.entity)))
        for each in found:
            used = [other for other in sources.used_by(each) if other in named]
            used += (other for other in named if self._implements(other, each))
            found += (other for other in dict.fromkeys(used) if other not in found)
        return found

    @cached_property
    def mappers(self) -> list[str]:
        sources = self.feature.sources
        daos = (e for e in self.classes if f"interface {e.name}" in sources.text(e.path))
        return [path for each in daos for path in sources.mappers_of(each)]

    @cached_property
    def table(self) -> str:
        if self.entity.table:
            return self.entity.table.rpartition(".")[2]
        paths = (*self.mappers, *(each.path for each in self.classes))
        found = (m for p in paths for m in _WRITTEN_TABLE.finditer(self.feature.sources.text(p)))
        named = (name for m in found if self.names_it(name := m[1] or m[2]))
        return min(named, key=len, default="_".join(self.stem))

    @cached_property
    def needs_labels(self) -> bool:
        """Whether nothing maps `due_on` to `dueOn`: no library, result map or setting."""
        sources, project = self.feature.sources, self.feature.sources.project
        text = "".join(map(sources.text, (*self.mappers, *(each.path for each in self.classes))))
        is_plus = first_match(project.module.dependencies, PLUS_STARTERS)
        if is_plus or self.entity.table or "<resultMap" in text or not _SELECT.search(text):
            return False
        folders = (project.root / each.resources_dir for each in project.modules)
        files = (f for each in folders for f in each.rglob("*.*") if _SETTINGS.fullmatch(f.name))
        paths = [each.relative_to(project.root).as_posix() for each in files]
        paths += (each.path for each in project.types if "Config" in each.name)
        return not any(_CAMEL_CASE.search(sources.text(path)) for path in paths)

    def _may_own(self, source: SourceType) -> bool:
        if not self.names_it(source.name) or source.routes or source.name in self.strangers:
            return False
        is_other_entity = source.table is not None and source is not self.entity
        is_enum = re.search(rf"\benum\s+{source.name}\b", self.feature.sources.text(source.path))
        return not (is_other_entity or is_enum or any(self._rivals(source.name)))

    def _rivals(self, name: str) -> Iterator[bool]:
        """OrderItemService bears the name of Order, but belongs to OrderItem."""
        spans = [m.span() for each in self.spellings for m in each.matches(name)]
        start, end = min(spans, key=lambda span: span[0] - span[1])
        for other in self._longer_names:
            yield any(m.start() <= start and end <= m.end() for m in other.matches(name))

    @cached_property
    def _longer_names(self) -> list[Spelling]:
        own = {each.words for each in self.spellings}
        stems = (singular(words_of(e)) for e in self.feature.sources.entities if self.names_it(e))
        names = {name for e in stems for name in (e, e[1:] if e[0] == self.prefix else e) if name}
        return [Spelling(each) for each in names - own]

    def _implements(self, source: SourceType, interface: SourceType) -> bool:
        sources = self.feature.sources
        pattern = rf"\bimplements\s[^{{]*(?<![<\w]){interface.name}\b(?!\s*>)"
        is_named = re.search(pattern, sources.text(source.path))
        return bool(is_named) and interface in sources.used_by(source)
