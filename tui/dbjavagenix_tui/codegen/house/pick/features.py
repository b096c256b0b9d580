"""A feature is a controller that answers with data, and the entity behind it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import islice

from dbjavagenix_tui.codegen.house.pick.handlers import WRITES, Handler, handlers_of
from dbjavagenix_tui.codegen.house.pick.sources import Sources, stem_of
from dbjavagenix_tui.codegen.house.spelling import shared_start
from dbjavagenix_tui.codegen.java.naming import Words, plural, singular, words_of
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.model import SourceType

_SUFFIX = re.compile(
    r"(?<=.)(?:Rest|Api|Web)*(?:Controller|Resource|Endpoint|Api|API|Rest|Action|Ctrl)(?:V\d+)?$"
)
# So many controllers are parsed at most, so that a large project costs no more than a small one.
_LOOKED_AT = 24
_NEIGHBOURS = 8
_DEPTH = 4


@dataclass
class Feature:
    sources: Sources
    controller: SourceType

    @cached_property
    def words(self) -> Words:
        return singular(words_of(_SUFFIX.sub("", self.controller.name)) or ("controller",))

    @property
    def name(self) -> str:
        """What `--like` finds it by."""
        controller = self.controller
        is_unique = len(self.sources.by_name[controller.name]) == 1
        return controller.name if is_unique else controller.qualified_name

    @cached_property
    def entity(self) -> SourceType | None:
        """Of those that the controller leads to, the one that is named most like it."""
        entities, reached, found = self.sources.entities, [self.controller], []
        said = {*self.words, *words_of(" ".join(self.controller.routes))}
        said |= {*words_of(_SUFFIX.sub("", self.controller.name))}
        said |= {singular((word,))[0] for word in said}
        for _ in range(_DEPTH):
            used = (each for user in reached for each in self.sources.used_by(user))
            reached = [e for e in dict.fromkeys(used) if not said.isdisjoint(words_of(e.name))]
            found += [each for each in reached if each in entities.get(stem_of(each), ())]

        def distance(entity: SourceType) -> tuple[int, int, int]:
            words = set(singular(words_of(stem_of(entity))))
            return -len(words & set(self.words)), len(words - said), len(words)

        if found:
            # Behind a port, the class that a DAO is named after is not the one that is stored.
            best = min(found, key=distance)
            twins = (each for each in entities[stem_of(best)] if each.module == best.module)
            return best if best.table is not None else next((t for t in twins if t.table), best)
        named = entities.get("".join(map(str.capitalize, self.words)), ())
        return next((each for each in named if each.module == self.controller.module), None)

    @cached_property
    def handlers(self) -> list[Handler]:
        owner = self.sources.files.class_named(self.controller.qualified_name)
        stem = words_of(stem_of(self.entity)) if self.entity else ()
        own = {*self.words, *stem, "".join(self.words), *plural(stem or self.words)}
        own |= {*plural(self.words), "".join(plural(self.words))}
        return handlers_of(owner, own) if owner else []

    @property
    def is_whole(self) -> bool:
        """Whether it reads and writes the rows of an entity."""
        operations = {each.operation for each in self.handlers if each.operation}
        return len(operations) > 2 and bool(self.entity and operations & WRITES)


def features_of(sources: Sources) -> list[Feature]:
    """One for each controller. Those that look most like CRUD come first."""
    features = [Feature(sources, each) for each in sources.project.types if each.is_controller]
    stems = {singular(words_of(stem) or ("",)) for stem in sources.entities}
    stems |= {stem[1:] for stem in stems}
    packages = Counter(each.controller.module for each in features)

    def rank(feature: Feature) -> tuple[object, ...]:
        controller = feature.controller
        is_rest = "RestController" in controller.annotations
        unlike = not is_rest, feature.words not in stems, len(controller.routes) < 2
        return unlike, -packages[controller.module], len(controller.routes) > 9, controller.name

    return sorted(features, key=rank)


def neighbours_of(feature: Feature, features: Sequence[Feature]) -> list[Feature]:
    """The nearest whole features of other entities."""
    home = feature.controller.package.split(".")

    def distance(other: Feature) -> tuple[bool, int]:
        shared = shared_start([home, other.controller.package.split(".")])
        return other.controller.module != feature.controller.module, -len(shared)

    near = islice(sorted(features, key=distance), _LOOKED_AT)
    others = (each for each in near if each.is_whole and each.entity != feature.entity)
    return list(islice(others, _NEIGHBOURS))


def typical(features: Sequence[Feature], words: Set[str] = frozenset()) -> list[Feature]:
    """The whole ones, the most typical first. Those with one of `words` in their package lead."""

    def is_far(feature: Feature) -> bool:
        return words.isdisjoint(feature.controller.package.split(".")[2:])

    whole = [each for each in sorted(features, key=is_far)[:_LOOKED_AT] if each.is_whole]
    shared = Counter(trait for each in whole for trait in set(_traits(each)))

    def likeness(feature: Feature) -> float:
        # A trait that few have counts against it.
        return sum(shared[trait] / len(whole) - 0.3 for trait in set(_traits(feature)))

    def size(feature: Feature) -> int:
        return len(feature.sources.text(feature.controller.path))

    return sorted(whole, key=lambda each: (is_far(each), -round(likeness(each), 1), size(each)))


def _traits(feature: Feature) -> Iterator[object]:
    for each in feature.handlers:
        yield each.operation
        yield each.verb, each.action
        yield from (mark.name for mark in each.method.annotations)


def find_feature(features: Sequence[Feature], name: str) -> Feature:
    """By its controller, its entity or its table, in any letter case."""
    wanted = name.strip().removesuffix(".java").lower()
    found = [f for f in features if wanted in map(str.lower, _names(f.controller))]
    if not found:
        words = singular(words_of(wanted.rpartition(".")[2]) or ("",))
        likely = (f for f in features if any(word in "".join(words) for word in f.words))
        found = [f for f in likely if wanted in map(str.lower, _other_names(f))]
    if len(found) > 1:
        found = [each for each in found if each.is_whole] or found
    if len(found) > 1:
        listed = ", ".join(each.controller.qualified_name for each in found)
        raise UserError(
            "Several features", f"{name} could be any of {listed}.", "Name one in full."
        )
    if found:
        return found[0]
    known = {n.lower(): f.name for f in features for n in (f.name, "".join(f.words))}
    close = get_close_matches(wanted, known, 1)
    cause = f"The project has no hand-written controller for {name}."
    fix = f"Did you mean {known[close[0]]}?" if close else those_that_would_do(features)
    raise UserError("No such feature", cause, fix)


def those_that_would_do(features: Sequence[Feature], but: Feature | None = None) -> str:
    names = [each.name for each in typical(features) if each is not but][:3]
    return f"Follow {' or '.join(names)}." if names else "No feature would do, so leave --like out."


def _names(source: SourceType) -> tuple[str, str]:
    return source.name, source.qualified_name


def _other_names(feature: Feature) -> Iterator[str]:
    yield "".join(feature.words)
    if entity := feature.entity:
        stem = "_".join(words_of(stem_of(entity)))
        yield from (*_names(entity), stem_of(entity), stem, entity.table or "")
        tables = feature.sources.project.persistence.xml_tables
        yield from (each for each in tables if each.lower().partition("_")[2] == stem)
