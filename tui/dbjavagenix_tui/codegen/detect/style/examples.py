"""Chooses the feature to follow, and orders the others by how near they are to it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from dbjavagenix_tui.codegen.artifacts import Role
from dbjavagenix_tui.codegen.detect.style.features import CORE, anchor_of, shared_start
from dbjavagenix_tui.codegen.detect.style.model import Feature
from dbjavagenix_tui.errors import UserError


def find_feature(features: Sequence[Feature], name: str) -> Feature:
    """By a controller, an entity or a table, simple or qualified, in any letter case."""
    wanted = name.strip().removesuffix(".java").lower()
    for names_of in (_class_names, _other_names):
        found = [each for each in features if wanted in map(str.lower, names_of(each))]
        if not found:
            continue
        entities = {each.classes.get(Role.ENTITY) for each in found}
        named = [each for each in found if anchor_of(each).name.lower() == wanted]
        # One entity may have a controller for pages and one for JSON.
        if len(found) == 1 or (len(entities) == 1 and None not in entities and len(named) < 2):
            return max(found, key=_completeness)
        listed = ", ".join(anchor_of(each).qualified_name for each in found)
        raise UserError(
            "Several features", f"{name} could be any of {listed}.", "Name one in full."
        )
    known = {n.lower(): n for each in features for n in (*_class_names(each), *_other_names(each))}
    close = get_close_matches(wanted, known, 1)
    example = typical(features)
    if close:
        fix = f"Did you mean {known[close[0]]}?"
    elif example:
        fix = f"Name one such as {anchor_of(example).name}."
    else:
        fix = "It has no hand-written feature to follow, so leave the name out."
    cause = f"The project has no hand-written controller, entity or table named {name}."
    raise UserError("No such feature", cause, fix)


def _class_names(feature: Feature) -> list[str]:
    classes = filter(None, map(feature.classes.get, (Role.CONTROLLER, Role.ENTITY)))
    return [name for each in classes for name in (each.name, each.qualified_name)]


def _other_names(feature: Feature) -> list[str]:
    entity = feature.classes.get(Role.ENTITY)
    tables = (feature.table, feature.table.rpartition(".")[2], *(entity.tables if entity else ()))
    return [feature.name, *filter(None, tables)]


def _completeness(feature: Feature) -> tuple[int, bool, int]:
    is_rest = "RestController" in anchor_of(feature).annotations
    return sum(role in feature.classes for role in CORE), is_rest, len(feature.classes)


def typical(features: Sequence[Feature]) -> Feature | None:
    """A complete one, whose names, module and number of routes are most like the others'."""
    if not features:
        return None
    best = max(_completeness(each)[:2] for each in features)
    complete = [each for each in features if _completeness(each)[:2] == best]
    # An entity that was moved away from its DAO, for other modules to share, is an exception.
    complete = [each for each in complete if _keeps_its_entity(each)] or complete
    shared = Counter(trait for each in complete for trait in _traits(each))

    def likeness(feature: Feature) -> float:
        # A trait that few have counts against it.
        return sum(shared[trait] - len(complete) / 4 for trait in _traits(feature))

    return min(complete, key=lambda each: (-likeness(each), anchor_of(each).qualified_name))


def _keeps_its_entity(feature: Feature) -> bool:
    entity, dao = feature.classes.get(Role.ENTITY), feature.classes.get(Role.DAO)
    return bool(entity and dao and entity.module == dao.module)


def _traits(feature: Feature) -> Iterator[tuple[str, str]]:
    for role, source in feature.classes.items():
        yield role, source.name.replace(feature.name, "", 1)
        yield f"{role} module", source.module
    anchor = anchor_of(feature)
    yield "package", anchor.package
    start = len(shared_start([route.split("/") for route in anchor.routes]))
    for route in anchor.routes[:6]:
        yield "route", re.sub(r"\{.*?\}", "{}", "/".join(route.split("/")[start:]))


def nearest(features: Sequence[Feature], like: Feature) -> list[Feature]:
    """`like`, then the features of its package, those of its module, and the rest."""
    home = anchor_of(like)

    def distance(feature: Feature) -> tuple[object, ...]:
        anchor = anchor_of(feature)
        shared = shared_start([anchor.package.split("."), home.package.split(".")])
        modules = {each.module for each in feature.classes.values()}
        return (
            anchor != home,
            (anchor.module, anchor.package) != (home.module, home.package),
            home.module not in modules,
            modules.isdisjoint(each.module for each in like.classes.values()),
            -_completeness(feature)[0],
            -len(shared),
            anchor.qualified_name,
        )

    return sorted(features, key=distance)
