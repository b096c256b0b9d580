"""The features nearest to the one to follow, their sources, and votes among them."""

import os
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from pathlib import Path, PurePosixPath
from typing import Generic, NamedTuple, TypeVar

from dbjavagenix_tui.codegen.artifacts import Role
from dbjavagenix_tui.codegen.detect.style.model import Feature
from dbjavagenix_tui.java.elements import Element, JavaFiles
from dbjavagenix_tui.project.framework_code.sources import source_or_nothing
from dbjavagenix_tui.project.model import Project, SourceType

T = TypeVar("T", bound=Hashable)

NOUNS = {
    Role.ENTITY: "entities",
    Role.DAO: "DAOs",
    Role.CONVERTER: "converters",
    Role.REQUEST: "requests",
    Role.RESPONSE: "responses",
    Role.FILTER: "filters",
    Role.SERVICE: "services",
    Role.SERVICE_IMPL: "service implementations",
    Role.CONTROLLER: "controllers",
}
_XML_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


class Vote(NamedTuple, Generic[T]):
    value: T
    votes: int
    total: int
    example: str
    """The path of a file that voted for it."""

    @property
    def is_majority(self) -> bool:
        """Half is enough, since the nearest voter breaks a tie."""
        return self.votes * 2 >= self.total

    def evidence(self, voters: str) -> str:
        return f"{self.votes} of {self.total} {voters}, such as {PurePosixPath(self.example).name}"


def vote(ballots: Iterable[tuple[T, str]]) -> Vote[T] | None:
    """Each ballot is a value and the file that shows it. The earliest wins a tie."""
    cast = list(ballots)
    for value, votes in Counter(value for value, _ in cast).most_common(1):
        return Vote(value, votes, len(cast), next(path for each, path in cast if each == value))
    return None


class Member(NamedTuple):
    """One class of a feature."""

    feature: Feature
    source: SourceType
    java: Element


class Neighbours:
    def __init__(self, project: Project, features: Sequence[Feature]) -> None:
        """`features` come nearest first, so the first is the one to follow."""
        self.project = project
        self.features = features
        self.like = features[0]
        self._bytes = cache(partial(source_or_nothing, project))
        self.files = JavaFiles(project.types, self._bytes)
        modules = {each.module for each in self.like.classes.values()}
        self.kin = [f for f in features if any(c.module in modules for c in f.classes.values())]
        """Those that share a module with it."""

    def members(self, *roles: Role) -> list[Member]:
        """The Java classes of these roles in its own modules or, if those have none, in any."""
        return list(self._members(self.kin, roles)) or list(self._members(self.features, roles))

    def poll(self, question: Callable[[Member], T | None], *roles: Role) -> Vote[T] | None:
        """A class abstains by answering None."""
        answers = ((question(each), each.source.path) for each in self.members(*roles))
        return vote((answer, path) for answer, path in answers if answer is not None)

    def sees(self, module: str, other: str) -> bool:
        """Whether the classes of one module can use those of another."""
        modules = self.project.modules
        return module == other or any(m.name == module and other in m.siblings for m in modules)

    def text(self, path: str) -> str:
        return self._bytes(path).decode("utf-8-sig", "replace").replace("\r\n", "\n")

    @cached_property
    def mappers(self) -> dict[str, str]:
        """The XML of the DAOs, without comments, by its path."""
        daos = [each.source for each in self.members(Role.DAO)]
        modules = [m for m in self.project.modules if any(m.name == dao.module for dao in daos)]
        paths: dict[str, list[str]] = {}
        for folder in (f for m in modules for f in (*m.resource_dirs, m.java_dir)):
            for current, _, names in os.walk(self.project.root / folder):
                for name in (each for each in names if each.endswith(".xml")):
                    path = Path(current, name).relative_to(self.project.root).as_posix()
                    paths.setdefault(re.sub(r"(?i)(mapper|dao)?\.xml$", "", name), []).append(path)
        return {
            path: _XML_COMMENT.sub("", self.text(path))
            for dao in daos
            for path in sorted(paths.get(re.sub(r"(?i)(mapper|dao)$", "", dao.name), ()))
            if dao.qualified_name in self.text(path)
        }

    def _members(self, features: Iterable[Feature], roles: Sequence[Role]) -> Iterator[Member]:
        seen = set()
        for feature in features:
            for source in filter(None, map(feature.classes.get, roles)):
                java = self.files.class_named(source.qualified_name)
                if java and source not in seen:
                    seen.add(source)
                    yield Member(feature, source, java)
