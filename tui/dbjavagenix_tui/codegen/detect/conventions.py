"""The options that a project's own build and sources suggest, each with where it was seen."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath

from msgspec import Struct

from dbjavagenix_tui.codegen import libraries
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS, UNIVERSAL
from dbjavagenix_tui.project.model import Project, SourceType


class Convention(Struct, frozen=True):
    value: object
    origin: str


def library_conventions(project: Project) -> dict[str, Convention]:
    """The flavor, the base package, the optional libraries and the tenants' column."""
    found = {
        "flavor": _flavor(project),
        "package": _base_package(project),
    }
    for option, patterns in (
        ("lombok", (libraries.LOMBOK.key,)),
        ("openapi", libraries.OPENAPI),
        ("mapstruct", libraries.MAPSTRUCT),
    ):
        library = libraries.used_library(project, patterns)
        origin = library.source if library else f"not in {project.target.build_file}"
        found[option] = Convention(library is not None, origin)
    if project.tenancy and project.tenancy.column:
        found["tenant_column"] = Convention(project.tenancy.column, project.tenancy.source)
    elif own := project.tenant_filter:
        found["tenant_column"] = Convention(own.column, own.source)
        found["current_tenant"] = Convention(own.value, own.source)
    return found


def _flavor(project: Project) -> Convention:
    for flavor, rules in FLAVORS.items():
        if library := rules.seen_in(project):
            return Convention(flavor.value, library.source)
    return Convention(UNIVERSAL.value, "default")


def _base_package(project: Project) -> Convention:
    """The application's package or, in another target module, what its classes have in common."""
    application = project.application
    if project.target.name != project.module.name:
        own = [each.package.split(".") for each in _target_types(project)]
        shared = []
        for parts in zip(*own, strict=False):
            if len(set(parts)) > 1 or parts[0] in _LAYER_WORDS:
                break
            shared.append(parts[0])
        if len(shared) > 1:
            return Convention(".".join(shared), project.target.name)
    return Convention(application.package, PurePosixPath(application.path).name)


def _target_types(project: Project) -> list[SourceType]:
    return [each for each in project.types if each.module == project.target.name]


def _annotated(*names: str) -> Callable[[SourceType], bool]:
    return lambda source: any(name in source.annotations for name in names)


def _named(*suffixes: str) -> Callable[[SourceType], bool]:
    return lambda source: source.name.endswith(suffixes)


def _is_dao(source: SourceType) -> bool:
    return source.name.endswith(_DAO_SUFFIXES) and "MapStruct" not in source.annotations


def _is_entity(source: SourceType) -> bool:
    return source.table is not None or not (source.bean or _is_dao(source))


_DAO_SUFFIXES = ("Mapper", "Dao", "DAO", "Repository")

# For each sub-package option: the classes that belong to it, and the words such packages end in.
_LAYERS: dict[str, tuple[Callable[[SourceType], bool], tuple[str, ...]]] = {
    "entity": (_is_entity, ("entity", "entities", "domain", "model", "pojo", "po", "dataobject")),
    "dao": (_is_dao, ("dao", "mapper", "mappers", "repository", "repositories", "repo")),
    "converter": (_annotated("MapStruct"), ("converter", "convert", "mapper", "mapstruct")),
    "dto": (_named("Dto", "DTO", "Request", "Response", "Vo", "VO"), ("dto", "dtos", "vo")),
    "service": (_named("Service"), ("service", "services")),
    "service_impl": (_named("ServiceImpl"), ("service.impl", "services.impl", "service")),
    "controller": (
        _annotated("RestController", "Controller"),
        ("controller", "controllers", "rest", "web", "api", "resource"),
    ),
}
_LAYER_WORDS = {word for _, words in _LAYERS.values() for word in words}


def layout_conventions(project: Project, base_package: str) -> dict[str, Convention]:
    """Sub-packages and the DAO's suffix, under dotted keys such as `packages.dao`."""
    found = {}
    own = _target_types(project)
    for layer, (belongs, words) in _LAYERS.items():
        for types in (own, project.types):
            if package := _sub_package(filter(belongs, types), words, base_package):
                found[f"packages.{layer}"] = package
                break
    daos = [each for each in project.types if _is_dao(each) and _word(each, _LAYERS["dao"][1])]
    if daos and not project.persistence.mapper_locations:
        suffixes = Counter(s for each in daos for s in _DAO_SUFFIXES if each.name.endswith(s))
        suffix = suffixes.most_common(1)[0][0]
        example = next(each for each in daos if each.name.endswith(suffix))
        found["class_names.dao"] = Convention("{name}" + suffix, PurePosixPath(example.path).name)
    return found


def _word(source: SourceType, words: Iterable[str]) -> str | None:
    return next((word for word in words if f".{word}." in f".{source.package}."), None)


def _sub_package(
    types: Iterable[SourceType], words: tuple[str, ...], base_package: str
) -> Convention | None:
    """`web.rest` where a layer has one home; just `mapper` where each feature has its own."""
    placed = [(each, word) for each in types if (word := _word(each, words))]
    if not placed:
        return None
    word = Counter(word for _, word in placed).most_common(1)[0][0]
    members = [each for each, other in placed if other == word]
    homes = {f".{each.package}.".partition(f".{word}.")[0].lstrip(".") for each in members}
    above = homes.pop() if len(homes) == 1 else ""
    between = above.removeprefix(f"{base_package}.")
    nested = between != above and all(part in _LAYER_WORDS for part in between.split("."))
    origin = PurePosixPath(members[0].path).name
    return Convention(f"{between}.{word}" if nested else word, origin)
