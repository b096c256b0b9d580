"""Sorts a project's hand-written classes into features, by the stem that their names share."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from dbjavagenix_tui.codegen.artifacts import Role
from dbjavagenix_tui.codegen.detect.style.model import Feature
from dbjavagenix_tui.codegen.libraries import ANY_MYBATIS, first_match
from dbjavagenix_tui.project.framework_code.annotations import snake_case
from dbjavagenix_tui.project.model import Project, SourceType

LAYER_WORD = re.compile(
    r"controllers?|rest|web|api|resources?|endpoints?|services?|impl|daos?|mappers?|repo"
    r"|repositor(?:y|ies)|entit(?:y|ies)|domain|models?|pojo|[bdpv]o|dtos?|converters?|convert"
    r"|dal|dataobject|persistence|requests?|responses?|common|base|core|config|utils?|v\d+"
)
"""A part of a package's name that says what its classes do, and not what they are about."""

_DTO = "(?:VO|Vo|DTO|Dto)"
_STEM = "(?P<stem>[A-Z].*?)"
# For each role, the shapes of its classes' names. The first is the likeliest.
_SHAPES = {
    Role.CONTROLLER: (
        r"@(?:Rest|Api|RestApi|Web)(?:Controller|Resource)(?:V\d+)?",
        r"@(?:Controller|Resource|Endpoint|Api|API|Rest|Action|Ctrl)(?:V\d+)?",
        "@[A-Z][a-z]+",
        "@",
    ),
    Role.ENTITY: ("@(?:DO|Do|PO|Po|(?:Jpa)?Entity)", "@"),
    Role.DAO: ("I?@(?:Jpa)?(?:Mapper|Repository|Dao|DAO|Repo)",),
    Role.CONVERTER: ("@(?:Dto|DTO|Entity|Struct)?(?:Mapper|Convert(?:[eo]r)?|Assembler|Mapping)",),
    Role.SERVICE: ("I(?=[A-Z][a-z])@Service", "@Service"),
    Role.SERVICE_IMPL: ("@ServiceImpl?", "Default@Service"),
    Role.REQUEST: (
        f"@(?:Save|Edit|Write)?(?:Req|Request|Form|Input|Bo|BO|Command|Cmd|Payload){_DTO}?",
        f"@(?:Save|Create|Add)(?:Req|Request|Form|Param|Params|Command|Cmd)?{_DTO}?",
        f"(?:Save|Create|Add|New)@(?:Req|Request|Form|Command|Cmd|{_DTO})",
    ),
    Role.RESPONSE: (
        f"@(?:Resp?|Response|View){_DTO}?",
        "@(?:VO|Vo)",
        "@(?:DTO|Dto)",
        "@(?:Details?|Info|Output)",
    ),
    Role.FILTER: (
        f"@(?:Page(?:Query)?|Query|Search|Filter)(?:Req|Request|Params?|Criteria|Form)?{_DTO}?",
        f"@(?:Criteria|List(?:Req|Request|Params?){_DTO}?)",
    ),
}
_NAMES = {
    role: [re.compile(shape.replace("@", _STEM)) for shape in shapes]
    for role, shapes in _SHAPES.items()
}
CORE = (Role.CONTROLLER, Role.ENTITY, Role.DAO)

_Index = dict[str, dict[Role, list[tuple[int, SourceType]]]]


def features_of(project: Project) -> list[Feature]:
    """One for each controller, and for each entity that no controller shares a stem with."""
    index: _Index = defaultdict(lambda: defaultdict(list))
    has_mybatis = any(first_match(each.dependencies, ANY_MYBATIS) for each in project.modules)
    for each in project.types:
        for role, rank, stem in _readings(each, has_mybatis):
            index[stem][role].append((rank, each))
    _join_plurals(index)
    tables = _by_stem(project.persistence.xml_tables)
    found = [(stem, classes) for stem in sorted(index) for classes in _gathered(stem, index)]
    words = _Words([classes for _, classes in found])
    features = []
    for stem, classes in found:
        entity = classes.get(Role.ENTITY)
        table = (entity.table or tables.get(snake_case(stem), "")) if entity else ""
        word = words.of(classes) or _own_package(stem, classes, project)
        features.append(Feature(stem, classes, table, word))
    return features


def _by_stem(names: Iterable[str]) -> dict[str, str]:
    """Each table by its name, and by that without its prefix if no other table shares the rest."""
    tables = {name.lower(): name for name in names}
    rests = {key: key.partition("_")[2] for key in tables}
    counts = Counter(rests.values())
    return {rest: tables[key] for key, rest in rests.items() if counts[rest] == 1} | tables


def _join_plurals(index: _Index) -> None:
    """OrdersController belongs to Order."""
    for stem in [each for each in index if each.endswith("s") and Role.ENTITY not in index[each]]:
        singulars = (stem[:-1], stem[:-2], stem[:-3] + "y")
        one = next((each for each in singulars if Role.DAO in index.get(each, ())), None)
        if one and Role.CONTROLLER in index[stem]:
            index[one][Role.CONTROLLER] += index[stem].pop(Role.CONTROLLER)


def _readings(source: SourceType, has_mybatis: bool) -> Iterator[tuple[Role, int, str]]:
    """Each role that a class may have, with how likely its name is for that, and its stem."""
    for role in _possible_roles(source, has_mybatis):
        for rank, shape in enumerate(_NAMES[role]):
            if found := shape.fullmatch(source.name):
                yield role, rank, found["stem"]
                if role in CORE:
                    break


def _possible_roles(source: SourceType, has_mybatis: bool) -> tuple[Role, ...]:
    marks = source.annotations
    if "SpringBootApplication" in marks:
        return ()
    if "RestController" in marks or "Controller" in marks:
        return (Role.CONTROLLER,)
    if source.table is not None:
        return (Role.ENTITY,)
    if "Mapper" not in marks and not {"MapStruct", "Component", "Service"}.isdisjoint(marks):
        return (Role.CONVERTER, Role.SERVICE, Role.SERVICE_IMPL)
    if "NoRepositoryBean" in marks or "MappedSuperclass" in marks:
        return ()
    if _NAMES[Role.DAO][0].fullmatch(source.name):
        is_dao = source.bean or has_mybatis or not source.name.endswith("Mapper")
        return (Role.DAO,) if is_dao else (Role.CONVERTER,)
    return tuple(role for role in _NAMES if role not in (Role.CONTROLLER, Role.DAO))


def _gathered(stem: str, index: _Index) -> Iterator[dict[Role, SourceType]]:
    """The features of one stem. Several modules may each have one."""
    roles = index[stem]
    has_dao = bool(roles.get(Role.DAO))
    entities = [
        (rank, each)
        for rank, each in roles.get(Role.ENTITY, ())
        if each.table is not None or (has_dao and not each.bean)
    ]
    mapped = [(rank, each) for rank, each in entities if each.table is not None]
    candidates = {**roles, Role.ENTITY: mapped or entities}
    taken = set()
    for role in (Role.CONTROLLER, Role.ENTITY):
        for _, anchor in candidates.get(role, ()):
            if anchor.qualified_name in taken:
                continue
            classes = {role: anchor}
            for other in _NAMES:
                if other not in (role, Role.CONTROLLER) and candidates.get(other):
                    classes[other] = _closest(candidates[other], [*classes.values()][:2])
            taken |= {each.qualified_name for each in classes.values()}
            yield classes


def _closest(candidates: Sequence[tuple[int, SourceType]], to: list[SourceType]) -> SourceType:
    parts = {part for each in to for part in each.package.split(".")}
    modules = {each.module for each in to}

    def distance(candidate: tuple[int, SourceType]) -> tuple[bool, int, int, str]:
        rank, each = candidate
        shared = set(each.package.split(".")) & parts
        about = sum(not LAYER_WORD.fullmatch(part) for part in shared)
        return each.module not in modules, -about, rank, each.qualified_name

    return min(candidates, key=distance)[1]


def _own_package(stem: str, classes: dict[Role, SourceType], project: Project) -> str:
    """A package that is named after the feature shows its word, though no other feature differs."""
    source = next(iter(classes.values()))
    below = source.package.removeprefix(f"{project.application.package}.")
    if source.module != project.module.name or below == source.package:
        return ""
    names = (stem.lower(), f"{stem.lower()}s")
    return next((p for p in below.split(".") if p in names and not LAYER_WORD.fullmatch(p)), "")


class _Words:
    """Finds the part of a package that differs between the features of one module."""

    def __init__(self, features: Sequence[dict[Role, SourceType]]) -> None:
        self._parts: dict[tuple[object, ...], set[str]] = defaultdict(set)
        for classes in features:
            for role in CORE:
                for gap, part in self._gaps(role, classes.get(role)):
                    self._parts[gap].add(part)

    @staticmethod
    def _gaps(role: Role, source: SourceType | None) -> Iterator[tuple[tuple[object, ...], str]]:
        """The package with one part left out, and that part."""
        parts = source.package.split(".") if source else []
        for at, part in enumerate(parts):
            if source and at and not LAYER_WORD.fullmatch(part):
                yield (role, source.module, at, *parts[:at], *parts[at + 1 :]), part

    def of(self, classes: dict[Role, SourceType]) -> str:
        votes: Counter[str] = Counter()
        for role in CORE:
            for gap, part in self._gaps(role, classes.get(role)):
                votes[part] += len(self._parts[gap]) - 1
        return next((part for part, count in votes.most_common(1) if count), "")


def shared_start(paths: Iterable[Sequence[str]]) -> list[str]:
    """The parts that all of these start with."""
    alike = takewhile(lambda parts: len(set(parts)) == 1, zip(*paths, strict=False))
    return [parts[0] for parts in alike]


def anchor_of(feature: Feature) -> SourceType:
    """The class that stands for it: its controller, or else its entity."""
    return feature.classes.get(Role.CONTROLLER) or feature.classes[Role.ENTITY]
