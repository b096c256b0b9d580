"""Learns what each kind of class extends, and the annotations that it has."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from dbjavagenix_tui.codegen.artifacts import Role
from dbjavagenix_tui.codegen.detect.style.layout_libraries import library_parents
from dbjavagenix_tui.codegen.detect.style.layout_votes import NOUNS, Member, Neighbours, vote
from dbjavagenix_tui.codegen.detect.style.model import Learned, NotLearned
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java.naming import property_name
from dbjavagenix_tui.codegen.java.placeholders import PLACEHOLDER
from dbjavagenix_tui.codegen.libraries import PLUS, SPRING_DATA
from dbjavagenix_tui.codegen.recipe.model import Flavor
from dbjavagenix_tui.java.elements import METHOD, Element
from dbjavagenix_tui.java.scopes import (
    class_of,
    lineage,
    name_of,
    needs_arguments,
    qualified,
)
from dbjavagenix_tui.java.syntax import simple_name
from dbjavagenix_tui.schema.model import Table

_EXTENDING = (Role.DAO, Role.CONVERTER, Role.REQUEST, Role.RESPONSE)
_SERVICES = (Role.SERVICE, Role.SERVICE_IMPL)
_ARGUMENTS = (Role.ENTITY, Role.DAO, Role.REQUEST, Role.RESPONSE)
_KEY_TYPES = ("Long", "Integer", "String", "UUID", "Short", "BigInteger")
# We write these ourselves, or they describe one class's own mapping, or they change no behaviour.
_NOT_COPIED = re.compile(
    "Entity|Table|TableName|IdClass|EntityListeners|Dynamic(Insert|Update)|Immutable|Alias|DS"
    "|SQLDelete|SQLRestriction|Where|SoftDelete|Inheritance|Discriminator.*|Named.*|Excel.*"
    "|Mapper|Repository|Service|Component|Transactional|Schema|ApiModel|SuppressWarnings|Deprecated"
    "|Data|Getter|Setter|Value|(Super)?Builder|.*ArgsConstructor|ToString|EqualsAndHashCode"
    "|Accessors|Slf4j|Log4j2|Field(Defaults|NameConstants)"
)


def learn_bases(
    near: Neighbours, tables: Sequence[Table], flavor: Flavor, known: Mapping[str, object]
) -> Iterator[Learned | NotLearned]:
    """`known` are the options that are learned already."""
    # What another module's classes use may not be on the class path of ours.
    roles = [role for role in NOUNS if any(role in each.classes for each in near.kin)]
    if Role.ENTITY in roles:
        yield from _superclasses(near)
    for role in filter(roles.__contains__, _EXTENDING):
        yield from _extends(near, role, tables, flavor, known)
    services = filter(roles.__contains__, _SERVICES)
    found = [each for role in services for each in _extends(near, role, tables, flavor, known)]
    yield from _implemented(found, bool(known.get("service_interface", True)))
    for role in roles:
        if role is not Role.CONTROLLER:
            yield from _annotations(near, role)


def _implemented(
    services: Sequence[Learned | NotLearned], has_interface: bool
) -> Iterator[Learned | NotLearned]:
    """MyBatis-Plus's IService has methods that only its ServiceImpl implements."""
    bases = {k: str(v) for e in services if isinstance(e, Learned) for k, v in e.options.items()}
    is_idle = has_interface and not bases.get("extends.service_impl", "").startswith(PLUS)
    for each in services:
        base = each.options.get("extends.service") if isinstance(each, Learned) else None
        if is_idle and str(base).startswith(PLUS):
            text = "Its services extend IService, which has methods to implement."
            yield NotLearned("extends.service", text)
        else:
            yield each


def _superclasses(near: Neighbours) -> Iterator[Learned | NotLearned]:
    entities = near.members(Role.ENTITY)
    names = {each.source.qualified_name for each in entities}
    own, foreign = [], []
    for each in entities:
        for written in each.java.children_of("superclass"):
            parent = class_of(written.text, each.java)
            if parent is None:
                foreign.append(simple_name(written.text))
            elif "public" in parent.modifiers and name_of(parent) not in names:
                own.append((name_of(parent), each.source.path))
    if found := vote(own):
        bases = [name for name, _ in Counter(name for name, _ in own).most_common()]
        text = f"Entities extend {' or '.join(map(simple_name, bases))}"
        evidence = found._replace(votes=len(own), total=len(entities)).evidence("entities")
        yield Learned("style:superclasses", text, evidence, {"superclasses": bases})
    if len(foreign) * 2 > len(entities):
        text = f"Entities extend {foreign[0]}, whose fields are not in the project's sources."
        yield NotLearned("superclass", text)


def _extends(
    near: Neighbours,
    role: Role,
    tables: Sequence[Table],
    flavor: Flavor,
    known: Mapping[str, object],
) -> Iterator[Learned | NotLearned]:
    found = near.poll(lambda each: _parent_pattern(each, role), role)
    if not found or not found.value or not found.is_majority:
        return
    member = next(each for each in near.members(role) if each.source.path == found.example)
    parent = near.files.class_named(found.value.partition("<")[0])
    key, name = f"extends.{role}", simple_name(found.value)
    if parent is None:
        is_known = re.fullmatch(FLAVORS[flavor].service_parent, found.value.partition("<")[0])
        problem = "" if is_known else "is not in the project's sources"
    elif found.total > 1 and found.votes < 2:
        return
    elif role is Role.DAO and not _is_dao_base(parent, flavor):
        problem = f"does not extend what a DAO of {flavor} does"
    else:
        problem = _obstacle(parent, member, flavor) or _misfit(parent, role, tables, known)
    if "?" in found.value:
        problem = problem or "takes a type that we do not write"
    if problem:
        yield NotLearned(key, f"Its {NOUNS[role]} extend {name}, which {problem}.")
    else:
        text = f"Its {NOUNS[role]} extend {name}"
        yield Learned(
            f"style:extends:{role}", text, found.evidence(NOUNS[role]), {key: found.value}
        )


def _parent_pattern(member: Member, role: Role) -> str:
    """With a placeholder or `?` for each type argument. Empty if it has no parent."""
    java = member.java
    is_interface = java.kind == "interface_declaration"
    for written in java.supertypes if is_interface else java.children_of("superclass"):
        name = qualified(written.text, java)
        is_usual = name.startswith((SPRING_DATA, f"{PLUS}core.", "java."))
        is_own = simple_name(name).startswith(member.feature.name)
        if is_usual or is_own or (role is Role.DAO and "." not in name):
            continue
        listed = ", ".join(_argument(each.text, member) for each in written.type_arguments)
        return f"{name}<{listed}>" if listed else name
    return ""


def _argument(written: str, member: Member) -> str:
    classes = member.feature.classes
    roles = (r for r in _ARGUMENTS if r in classes and classes[r].name == simple_name(written))
    return next((f"{{{role}}}" for role in roles), "{key}" if written in _KEY_TYPES else "?")


def _is_dao_base(parent: Element, flavor: Flavor) -> bool:
    """Whether it has the methods that our services call."""
    rules, parents = FLAVORS[flavor], library_parents(parent)
    # An add-on's mapper between the two cannot be read, but its name and the imports show it.
    imports = (name for each in lineage(parent) for name in each.file.imports)
    is_theirs = any(name.startswith(rules.dao_parent_package) for name in (*imports, *parents))
    return is_theirs and any(re.fullmatch(rules.dao_parent, each) for each in parents)


def _obstacle(parent: Element, member: Member, flavor: Flavor) -> str:
    """Why a class that we write could not extend it."""
    if "public" not in parent.modifiers:
        return "is not public"
    if needs_arguments(parent):
        return "needs constructor arguments"
    if "MapStruct" in member.source.annotations:
        return ""  # MapStruct implements its methods.
    methods = [m for each in lineage(parent) for m in each.members if m.kind == METHOD]
    done = {m.name for m in methods if m.child("body") or m.has_annotation("Override")}
    if any(each.name not in done for each in methods):
        return "has methods to implement"
    is_dao = member.source == member.feature.classes.get(Role.DAO)
    harmless = ("Serializable", *["ServiceImpl"] * bool(FLAVORS[flavor].service_parent))
    foreign = next((n for n in library_parents(parent) if simple_name(n) not in harmless), "")
    return f"inherits from a library's {simple_name(foreign)}" if foreign and not is_dao else ""


def _misfit(
    parent: Element, role: Role, tables: Sequence[Table], known: Mapping[str, object]
) -> str:
    """A DTO's base has to be a class whose fields every table has."""
    if role not in (Role.REQUEST, Role.RESPONSE):
        return ""
    if known.get("records", True):
        return "a record cannot extend"
    for field in (field for each in lineage(parent) for field in each.instance_fields):
        name = field.declarators[0].name
        for table in tables:
            if all(property_name(each.name) != name for each in table.columns):
                return f"has a field {name} that {table.id} has no column for"
    return ""


def _annotations(near: Neighbours, role: Role) -> Iterator[Learned | NotLearned]:
    members = near.members(role)
    uses: dict[str, list[tuple[str, str]]] = {}
    for member in members:
        for written in member.java.annotations:
            name = simple_name(written.name)
            if not _NOT_COPIED.fullmatch(name):
                uses.setdefault(name, []).append((_portable(written, member), member.source.path))
    common = []
    for name, ballots in uses.items():
        found = vote(ballots)
        if not found or len(ballots) < 2 or len(ballots) * 2 <= len(members):
            continue
        if found.value and found.votes * 2 > len(members):
            common.append(found._replace(total=len(members)))
        else:
            text = (
                f"Most {NOUNS[role]} have @{name}, with arguments or imports that we cannot copy."
            )
            yield NotLearned(f"annotations.{role}", text)
    if common:
        names = ", ".join("@" + simple_name(each.value.partition("(")[0]) for each in common)
        options: dict[str, object] = {f"annotations.{role}": [each.value for each in common]}
        text, evidence = f"Its {NOUNS[role]} have {names}", common[0].evidence(NOUNS[role])
        yield Learned(f"style:annotations:{role}", text, evidence, options)


def _portable(annotation: Element, member: Member) -> str:
    """With qualified names. Empty if one is not known, or if it names its own feature."""
    arguments = annotation.text_of("arguments")
    if member.feature.name.lower() in arguments.lower() or PLACEHOLDER.search(arguments):
        return ""
    unknown = []

    def in_full(found: re.Match[str]) -> str:
        if not found["name"]:
            return found[0]
        name = qualified(found["name"], annotation)
        if not re.match(r"[a-z].*\.", name):
            unknown.append(name)
        return name

    source = f"@{annotation.name}" + re.sub(r"\s*\n\s*", " ", arguments)
    source = re.sub(r'"(?:[^"\\]|\\.)*"|(?<![\w.])(?P<name>[A-Z]\w*)', in_full, source)
    return "" if unknown else source
