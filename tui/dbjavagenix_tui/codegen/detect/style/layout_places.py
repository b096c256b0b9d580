"""The module and the package in which each kind of class goes."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dbjavagenix_tui.codegen.artifacts import DTOS, Role
from dbjavagenix_tui.codegen.detect.style.features import LAYER_WORD, shared_start
from dbjavagenix_tui.codegen.detect.style.layout_votes import Neighbours
from dbjavagenix_tui.codegen.detect.style.model import Feature
from dbjavagenix_tui.codegen.java.naming import package_name, words_of
from dbjavagenix_tui.project.model import Project, SourceType, is_scanned

FEATURE = "{feature}"
ROLES = {
    "entity": (Role.ENTITY,),
    "dao": (Role.DAO,),
    "service": (Role.SERVICE,),
    "service_impl": (Role.SERVICE_IMPL,),
    "dto": DTOS,
    "converter": (Role.CONVERTER,),
    "controller": (Role.CONTROLLER,),
}
"""By the keys of `packages`."""

# Beside which kind of class one goes that the project does not have.
_KIN = {
    "entity": ("dao", "service", "controller"),
    "dao": ("entity",),
    "service": ("service_impl", "dao"),
    "service_impl": ("service",),
    "dto": ("service",),
    "converter": ("service_impl",),
    "controller": ("service",),
}
# A mapper scan would take their interfaces for mappers.
_NO_MAPPERS = ("service", "dto", "converter")


class Home(NamedTuple):
    module: str
    package: str
    """In full. It may hold `{feature}`."""
    example: SourceType | None = None
    """A class that is there. None if the project has none of this kind."""


def homes_of(near: Neighbours, has_interface: bool) -> dict[str, Home]:
    """By the keys of `packages`."""
    homes = _completed(near, dict(_seen(near)), has_interface)
    # A word that only prefixes its tables is no word of a new class's name.
    is_area = near.like.table.startswith(f"{near.like.word}_") and not (
        near.like.name.lower().startswith(near.like.word)
    )
    if near.like.word and (is_area or _leaves_a_scan(near.project, homes, near.like.word)):
        word = near.like.word
        homes = {k: h._replace(package=h.package.replace(FEATURE, word)) for k, h in homes.items()}
    return homes | {"support": _support(near.project, homes)}


def base_of(project: Project, homes: dict[str, Home]) -> str:
    """The application's package if all are under it, and otherwise what they have in common."""
    shared = shared_start([_root(each.package) for each in homes.values()])
    own = project.application.package.split(".")
    return ".".join(own if all(_is_under(h.package, own) for h in homes.values()) else shared)


def package_pattern(near: Neighbours, feature: Feature, source: SourceType) -> str:
    """A class's package, with `{feature}` where the features of its module differ."""
    parts = source.package.split(".")
    places = [at for at, part in enumerate(parts) if part == feature.word]
    at = next((at for at in places if _varies(near, feature, source, at)), None)
    if at is not None:
        parts[at] = FEATURE
    # A last part such as that of `vo.post` is one class's own.
    is_own = "".join(words_of(feature.name)).endswith(parts[-1])
    if is_own and len(parts) > 2 and LAYER_WORD.fullmatch(parts[-2]) and FEATURE in parts:
        parts.pop()
    return ".".join(parts)


def _varies(near: Neighbours, feature: Feature, source: SourceType, at: int) -> bool:
    above = source.package.split(".")[:at]
    others = [
        (other.word, each.package.split("."))
        for other in near.features
        for each in other.classes.values()
        if each.module == source.module and other.name != feature.name
    ]
    if not others:
        return feature.word.startswith(feature.name.lower())
    return any(w != feature.word and parts[: at + 1] == [*above, w] for w, parts in others)


def _seen(near: Neighbours) -> Iterator[tuple[str, Home]]:
    """Where the feature to follow has each kind of class, or else the nearest that has one."""
    for key, roles in ROLES.items():
        owners = [f for f in near.kin if Role.ENTITY in f.classes or f is near.like]
        owners += near.kin if key == "controller" else []
        found = ((f, f.classes[role]) for f in owners for role in roles if role in f.classes)
        homes = [Home(c.module, package_pattern(near, f, c), c) for f, c in found if c.package]
        # A feature without a request may have DTOs only for another purpose, in another place.
        if key == "dto" and Role.REQUEST not in near.like.classes:
            counts = Counter(home[:2] for home in homes)
            homes.sort(key=lambda home: -counts[home[:2]])
        if homes:
            yield key, homes[0]


def _completed(near: Neighbours, seen: dict[str, Home], has_interface: bool) -> dict[str, Home]:
    project, homes = near.project, dict(seen)
    for key, kin in _KIN.items():
        if key == "service_impl" and not has_interface:
            homes[key] = homes["service"]
        elif key not in homes or (key in _NO_MAPPERS and _is_for_mappers(project, homes[key])):
            home = next(homes[each] for each in kin if each in homes)
            there = {name for name, each in seen.items() if each[:2] == home[:2]}
            is_shared = len(there - {"service_impl"}) > 1
            homes[key] = _beside(project, home, key, is_shared)
    # Our DAO takes the filter and our service the request, so those may not be in a module above.
    for key, kin_key, users, used in (
        ("dto", "entity", ("dao", "service"), ("entity",)),
        ("converter", "service_impl", ("service_impl",), ("entity", "dto")),
    ):
        module = homes[key].module
        is_seen = all(near.sees(homes[each].module, module) for each in users)
        if not is_seen or not all(near.sees(module, homes[each].module) for each in used):
            homes[key] = _beside(project, homes[kin_key], key, is_shared=False)
    return homes


def _beside(project: Project, kin: Home, key: str, is_shared: bool) -> Home:
    """In its kin's package if that holds several kinds of class, and otherwise in a sibling."""
    root = _root(kin.package, through_feature=True)
    below = [FEATURE] if FEATURE in kin.package and FEATURE not in root else []
    sibling = ".".join((*root, *key.split("_"), *below))
    outside = f"{project.application.package}.{key.replace('_', '.')}"
    if key == "service_impl":
        sibling = f"{kin.package}.impl"
    choices = [Home(kin.module, each) for each in (kin.package, sibling, outside)]
    choices = choices if is_shared else choices[1:]
    allowed = (h for h in choices if key not in _NO_MAPPERS or not _is_for_mappers(project, h))
    return next(allowed, choices[0])


def _support(project: Project, homes: dict[str, Home]) -> Home:
    """Each module has its own copy of the shared classes, so each needs a package of its own."""
    module = homes["service"].module
    own = project.application.package.split(".")
    root = _root(homes["service"].package)
    if module == project.module.name:
        is_under = _is_under(homes["service"].package, own)
        return Home(module, ".".join((*(own if is_under else root), "support")))
    is_shared = any(t.module != module and _is_under(t.package, root) for t in project.types)
    name = [package_name(words_of(module.rpartition("/")[2]))] if is_shared else []
    return Home(module, ".".join((*root, "support", *name)))


def _root(package: str, through_feature: bool = False) -> list[str]:
    """The parts before the first that names a layer or, unless told otherwise, the feature."""
    parts = package.split(".")
    for at, part in enumerate(parts):
        is_layer = at > 1 and LAYER_WORD.fullmatch(part) and not _names_a_module(parts, at)
        if is_layer or (part == FEATURE and not through_feature):
            return parts[:at]
    return parts


def _names_a_module(parts: list[str], at: int) -> bool:
    """As `core` does in `org.acme.core.service`."""
    return at + 1 < len(parts) and bool(re.fullmatch("common|base|core", parts[at]))


def _is_under(package: str, parts: list[str]) -> bool:
    return package.split(".")[: len(parts)] == parts


def _is_for_mappers(project: Project, home: Home) -> bool:
    return is_scanned(home.package, project.persistence.mapper_scans)


def _leaves_a_scan(project: Project, homes: dict[str, Home], word: str) -> bool:
    """Whether a scan names the features one by one, and so would miss a new one."""
    found = project.persistence
    scans = (
        project.application.scan_packages,
        found.mapper_scans + found.filtered_mapper_scans,
        found.alias_packages,
        found.entity_scans,
        found.repository_scans,
    )
    return any(
        is_scanned(home.package.replace(FEATURE, word), scan) and not is_scanned(home.package, scan)
        for home in homes.values()
        for scan in scans
    )
