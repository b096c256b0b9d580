"""Learns where each kind of class goes, what it is named, and who may see it."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from msgspec import structs

from dbjavagenix_tui.codegen.artifacts import DTOS, TABLE_CLASSES, Role
from dbjavagenix_tui.codegen.detect.conventions import layout_conventions, library_conventions
from dbjavagenix_tui.codegen.detect.style.layout_places import (
    FEATURE,
    ROLES,
    Home,
    base_of,
    homes_of,
    package_pattern,
)
from dbjavagenix_tui.codegen.detect.style.layout_votes import NOUNS, Member, Neighbours, vote
from dbjavagenix_tui.codegen.detect.style.model import Feature, Learned, NotLearned
from dbjavagenix_tui.codegen.detect.suggestions import prefix_of
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java.naming import singular, words_of
from dbjavagenix_tui.codegen.options import class_patterns
from dbjavagenix_tui.codegen.recipe.model import Flavor, Options
from dbjavagenix_tui.codegen.recipe.validation import is_class_name
from dbjavagenix_tui.java.syntax import is_qualified_name
from dbjavagenix_tui.project.model import is_scanned
from dbjavagenix_tui.schema.model import Table

_KEYS = {each.role: each.package for each in TABLE_CLASSES}
# The keys of the packages from which our code uses each class.
_USERS = {
    Role.ENTITY: ("dao", "converter", "service", "service_impl"),
    Role.DAO: ("service_impl",),
    Role.CONVERTER: ("service_impl",),
    **dict.fromkeys(DTOS, ("dao", "converter", "service", "service_impl", "controller")),
    Role.SERVICE: ("service_impl", "controller"),
    Role.SERVICE_IMPL: (),
    Role.CONTROLLER: (),
}
_PLURALS = {key: NOUNS[roles[0]] for key, roles in ROLES.items()} | {
    "dto": "DTOs",
    "support": "shared classes",
}


def learn_layout(
    near: Neighbours, tables: Sequence[Table], flavor: Flavor
) -> Iterator[Learned | NotLearned]:
    interfaces = near.poll(lambda each: each.java.kind == "interface_declaration", Role.SERVICE)
    has_interface = interfaces is None or interfaces.value
    if interfaces and not has_interface:
        text, options = "A service is one class, without an interface", {"service_interface": False}
        yield Learned("style:service-interface", text, interfaces.evidence("services"), {**options})
    yield from _names(near, flavor)
    yield from _prefixes(near, tables)
    rules = FLAVORS[flavor]
    if rules.xml and rules.xml_folder and not near.project.persistence.mapper_locations:
        yield from _xml_location(near, rules.xml_folder)
    if not all(each.package for each in near.like.classes.values()):
        return
    homes = homes_of(near, has_interface)
    base = base_of(near.project, homes)
    is_legal = all(is_qualified_name(h.package.replace(FEATURE, "x")) for h in homes.values())
    if base and is_legal and is_scanned(base, near.project.application.scan_packages):
        yield from _places(near, homes, base, has_interface)
        yield from _visibility(near, homes, has_interface)
    else:
        text = f"The classes of {near.like.name} share no package that the component scan covers."
        yield NotLearned("package", text)


def _xml_location(near: Neighbours, folder: str) -> Iterator[Learned]:
    found = vote((f"/resources/{folder}/" in path, path) for path in near.mappers)
    if found and found.value:
        text, options = f"XML mappers are in {folder}/", {"xml_location": f"{folder}/**/*.xml"}
        yield Learned("style:xml-location", text, found.evidence("XML mappers"), {**options})


def _names(near: Neighbours, flavor: Flavor) -> Iterator[Learned | NotLearned]:
    defaults: dict[str, str] = structs.asdict(class_patterns(Options(flavor=flavor)))
    votes = {role: found for role in NOUNS if (found := near.poll(_name_pattern, role))}
    # A name that two roles want goes to the first, and the other keeps its default.
    for _ in NOUNS:
        names = defaults | {role.value: found.value for role, found in votes.items()}
        wanted = [name.lower() for name in names.values()]
        changed = (role for role in reversed(votes) if names[role] != defaults[role])
        clash = next((role for role in changed if wanted.count(names[role].lower()) > 1), None)
        if clash is None:
            break
        text = f"Its {NOUNS[clash]} are named {votes.pop(clash).value}, as another class would be."
        yield NotLearned(f"class_names.{clash}", text)
    detected = layout_conventions(near.project, near.project.application.package)
    for role, found in votes.items():
        key = f"class_names.{role}"
        if found.value != defaults[role] or (
            key in detected and detected[key].value != found.value
        ):
            text = f"{_sentence(NOUNS[role])} are named {found.value}"
            yield Learned(
                f"style:name:{role}", text, found.evidence(NOUNS[role]), {key: found.value}
            )


def _name_pattern(member: Member) -> str | None:
    source, feature = member.source, member.feature
    # A controller of pages may be named to tell it from the one for JSON.
    if "Controller" in source.annotations or Role.ENTITY not in feature.classes:
        return None
    before, name, after = source.name.partition(feature.name)
    if before == "" and source.name.startswith(f"I{feature.name}"):
        before, after = "I", source.name.removeprefix(f"I{feature.name}")
    is_plain = name and not after[:1].islower() and is_class_name(source.name)
    return f"{before}{{name}}{after}" if is_plain else None


def _places(
    near: Neighbours, homes: dict[str, Home], base: str, has_interface: bool
) -> Iterator[Learned]:
    project = near.project
    if base != library_conventions(project)["package"].value:
        evidence = f"the classes of {near.like.name} are under it"
        yield Learned("style:package", f"The base package is {base}", evidence, {"package": base})
    detected = layout_conventions(project, base)
    for key, home in homes.items():
        package = home.package.removeprefix(base).lstrip(".")
        usual = {getattr(Options().packages, key)}
        usual |= {each.value for name, each in detected.items() if name == f"packages.{key}"}
        options: dict[str, object] = {} if usual == {package} else {f"packages.{key}": package}
        text = f"{_sentence(_PLURALS[key])} go in {package or base}"
        if home.module != project.target.name:
            options[f"modules.{key}"] = home.module
            text += f", in the module {home.module}"
        if options and (has_interface or key != "service_impl"):
            yield Learned(f"style:place:{key}", text, _evidence(near, key, home), options)


def _evidence(near: Neighbours, key: str, home: Home) -> str:
    if key == "support":
        return "the services are there"
    if home.example is None:
        return f"beside the other classes of {near.like.name}"
    members = near.members(*ROLES[key])
    same = sum(
        home.package in (each.source.package, package_pattern(near, each.feature, each.source))
        for each in members
    )
    example = PurePosixPath(home.example.path).name
    return f"{same} of {len(members)} {_PLURALS[key]}, such as {example}" if same else example


def _visibility(near: Neighbours, homes: dict[str, Home], has_interface: bool) -> Iterator[Learned]:
    for role, users in _USERS.items():
        found = near.poll(lambda each: "public" not in each.java.modifiers, role)
        is_written = has_interface or role is not Role.SERVICE_IMPL
        is_private = all(homes[key][:2] == homes[_KEYS[role]][:2] for key in users)
        if found and found.value and is_private and is_written:
            text = f"{_sentence(NOUNS[role])} are package-private"
            options: dict[str, object] = {f"visibility.{role}": "package"}
            yield Learned(f"style:visibility:{role}", text, found.evidence(NOUNS[role]), options)


def _prefixes(near: Neighbours, tables: Sequence[Table]) -> Iterator[Learned]:
    mapped = [each for each in near.features if each.table and Role.ENTITY in each.classes]
    found = vote((bool(_dropped(f)), f.classes[Role.ENTITY].path) for f in mapped)
    if not found or not found.value:
        return
    known = set(filter(None, map(_dropped, mapped)))
    # Beside a mark such as `t_` on every table, another first word is a part of the name.
    names_areas = any(len(each) > 3 and each not in ("tbl_", "tab_") for each in known)
    names = [each.name for each in near.features] + [each.name for each in tables]
    things = {singular(words_of(name) or ("",)) for name in names}

    def is_prefix(table: Table, prefix: str) -> bool:
        # `order_item` is a child of `order`, and a second `User` would clash with the first.
        parts = (prefix, table.name[len(prefix) :])
        is_free = things.isdisjoint(singular(words_of(part) or ("",)) for part in parts)
        return prefix in known or bool(prefix and names_areas and is_free)

    firsts = ((each, prefix_of(each.name.lower())) for each in tables)
    if prefixes := sorted({prefix for table, prefix in firsts if is_prefix(table, prefix)}):
        text = f"Class names drop the table's prefix: {', '.join(prefixes)}"
        options: dict[str, object] = {"strip_prefixes": prefixes}
        yield Learned("style:prefixes", text, found.evidence("entities"), options)


def _dropped(feature: Feature) -> str:
    """The prefix of its table, if its name does not start with that."""
    prefix = prefix_of(feature.table.rpartition(".")[2].lower())
    word = prefix[:-1]
    first = words_of(feature.name)[:1]
    is_kept = feature.name.lower().startswith(word) and (len(word) > 1 or first == (word,))
    return "" if is_kept else prefix


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:]
