"""Learns the conventions that show in controllers and services: the project's API style."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from dbjavagenix_tui.codegen.artifacts import Role
from dbjavagenix_tui.codegen.detect.style.annotations import (
    Annotated,
    name_of_annotation,
    others_of,
    pattern_of,
    usual,
)
from dbjavagenix_tui.codegen.detect.style.endpoints import (
    learn_endpoint,
    learn_route,
    title_of,
    usual_operations,
)
from dbjavagenix_tui.codegen.detect.style.errors import learn_error_handler, learn_not_found
from dbjavagenix_tui.codegen.detect.style.handlers import (
    Controller,
    evidence,
    examples_of,
    rest_controllers,
)
from dbjavagenix_tui.codegen.detect.style.model import Feature, Learned, NotLearned
from dbjavagenix_tui.codegen.detect.style.own_words import OwnWords, commonest
from dbjavagenix_tui.codegen.detect.style.pages import learn_page
from dbjavagenix_tui.codegen.detect.style.paging import learn_paging
from dbjavagenix_tui.codegen.detect.style.permissions import Guard, class_guard, guard_of
from dbjavagenix_tui.codegen.detect.style.results import Results
from dbjavagenix_tui.codegen.detect.style.snippets import or_none
from dbjavagenix_tui.codegen.detect.style.users import learn_users
from dbjavagenix_tui.codegen.detect.style.wrappers import short
from dbjavagenix_tui.codegen.recipe.style import USUAL_OPERATIONS, Operation
from dbjavagenix_tui.java.elements import Element, JavaFiles
from dbjavagenix_tui.java.scopes import class_of, lineage, needs_arguments
from dbjavagenix_tui.project.framework_code.sources import source_or_nothing
from dbjavagenix_tui.project.model import Project

_NEAREST = 40
_WITH_LOGIC = (Role.SERVICE_IMPL, Role.SERVICE, Role.CONTROLLER)
_DOC_LIBRARY = re.compile(r"swagger|springdoc|springfox|knife4j")


def learn_api(
    project: Project, features: Sequence[Feature], like: Feature
) -> Iterator[Learned | NotLearned]:
    """`features` are the nearest first, and `like` decides ties."""

    files = JavaFiles(project.types, partial(source_or_nothing, project))
    others = (each for each in features if each != like and each.classes.keys() & set(_WITH_LOGIC))
    nearest = [like, *others][:_NEAREST]
    if controllers := rest_controllers(files, nearest):
        yield from _learn_controllers(project, controllers)
    classes = [
        (owner, OwnWords(feature.name, feature.table))
        for feature in nearest
        for source in filter(None, map(feature.classes.get, _WITH_LOGIC))
        if (owner := files.class_named(source.qualified_name))
    ]
    yield from learn_not_found(project, classes)
    yield from learn_error_handler(project, files)
    yield from learn_users([owner for owner, _ in classes])


def _learn_controllers(
    project: Project, controllers: Sequence[Controller]
) -> Iterator[Learned | NotLearned]:
    yield from learn_route(controllers)
    base = list(_learn_base(controllers))
    yield from base
    on_class = class_guard(controllers)
    classes = [(each.owner, each.own) for each in controllers]
    yield from _learn_annotations("annotations.controller", "Controllers have", classes, on_class)
    operations = usual_operations(controllers)
    guards = {each: guard_of(controllers, each, bool(on_class.annotations)) for each in operations}
    yield from _learn_operations(controllers, guards)
    for operation, guard in guards.items():
        yield from learn_endpoint(controllers, operation)
        methods = [(each.method, each.own) for each in examples_of(controllers, operation)]
        key = f"endpoints.{operation}.annotations"
        if not guard.problem:
            yield from _learn_annotations(key, f"{title_of(operation)} has", methods, guard)
    lists = examples_of(controllers, Operation.LIST)
    paging = list(learn_paging(lists))
    yield from paging
    from_one = any(
        isinstance(each, Learned) and each.options.get("paging.first") for each in paging
    )
    results = Results(controllers, inherits=any(isinstance(each, Learned) for each in base))
    yield from results.learn(operations)
    yield from learn_page(lists, results, int(from_one))
    yield from _learn_docs(project, controllers)


def _learn_operations(
    controllers: Sequence[Controller], guards: dict[Operation, Guard]
) -> Iterator[Learned | NotLearned]:
    kept = [each for each, guard in guards.items() if not guard.problem]
    for operation in (each for each in guards if each not in kept):
        text = f"{title_of(operation)} is left out until it has a guard and is in `operations`"
        yield NotLearned(
            f"endpoints.{operation}.annotations", f"{text}: {guards[operation].problem}."
        )
    wanted = list(kept)
    if Operation.UPDATE in kept:
        wanted.insert(kept.index(Operation.UPDATE) + 1, Operation.PATCH)
    if tuple(wanted) != USUAL_OPERATIONS:
        count = sum(kept[-1] in each.operations for each in controllers) if kept else 0
        seen = evidence(
            count or len(controllers), len(controllers), "controllers", controllers[0].owner
        )
        text = f"The operations are {', '.join(wanted).replace('_', ' ') or 'none'}"
        yield Learned(
            "style:operations", text, seen, {"operations": [each.value for each in wanted]}
        )


def _learn_annotations(
    key: str, subject: str, examples: Sequence[tuple[Element, OwnWords]], guard: Guard
) -> Iterator[Learned | NotLearned]:
    found, seen = list(guard.annotations), guard.evidence
    for uses in usual([[Annotated(a, own) for a in others_of(each)] for each, own in examples]):
        here = evidence(len(uses), len(examples), "of their kind", uses[0].annotation)
        if pattern := pattern_of(uses):
            found.append(pattern)
            seen = seen or here
        else:
            name = name_of_annotation(uses[0].annotation)
            yield NotLearned(key, f"@{name} needs something of its own feature in {here}.")
    if found:
        yield Learned(f"style:{key}", f"{subject} {short(' '.join(found))}", seen, {key: found})


def _learn_base(controllers: Sequence[Controller]) -> Iterator[Learned | NotLearned]:
    parents = [next(iter(each.owner.children_of("superclass")), None) for each in controllers]
    names = [each.text.partition("<")[0] if each else "" for each in parents]
    name, count = commonest(names)
    if (written := parents[names.index(name)]) is None:
        return
    seen = evidence(count, len(controllers), "controllers", written)
    owner, java = class_of(written.text, written), or_none(written)
    if java and written.kind != "generic_type" and (owner is None or _asks_nothing(owner)):
        text = f"Controllers extend {name}"
        yield Learned("style:extends.controller", text, seen, {"extends.controller": java})
    else:
        text = f"{name} needs type arguments, methods or constructor arguments: {seen}."
        yield NotLearned("extends.controller", text)


def _asks_nothing(base: Element) -> bool:
    members = (member for each in lineage(base) for member in each.members)
    return not (needs_arguments(base) or any("abstract" in each.modifiers for each in members))


def _learn_docs(project: Project, controllers: Sequence[Controller]) -> Iterator[Learned]:
    def version(controller: Controller) -> int:
        imports = " ".join(name for each in lineage(controller.owner) for name in each.file.imports)
        is_new, is_old = "io.swagger.v3." in imports, "io.swagger.annotations." in imports
        # Springfox reads both kinds, and the one on the endpoints counts.
        if is_new and (not is_old or "io.swagger.v3.oas.annotations.Operation" in imports):
            return 3
        return 2 if is_old else 0

    versions = list(map(version, controllers))
    used, count = commonest(versions)
    seen = evidence(count, len(controllers), "controllers", controllers[versions.index(used)].owner)
    if used:
        options: dict[str, object] = {"openapi": used == 3} | (
            {"swagger2": True} if used == 2 else {}
        )
        text = f"Controllers are documented with {'Swagger 2' if used == 2 else 'OpenAPI 3'}"
        yield Learned("style:openapi", text, seen, options)
    elif any(_DOC_LIBRARY.search(d.artifact) for m in project.modules for d in m.dependencies):
        yield Learned("style:openapi", "Controllers have no API docs", seen, {"openapi": False})
