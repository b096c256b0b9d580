"""Checks that the build has what the generated code needs, and offers edits that add it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from msgspec import Struct, structs

from dbjavagenix_tui.changes.model import Edit
from dbjavagenix_tui.codegen import dependencies, libraries
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.libraries import Need, first_match
from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.findings import Finding, Severity
from dbjavagenix_tui.project.build import BOOT_GROUP
from dbjavagenix_tui.project.model import Dependency, Module, Project, Scope, version_of

_BUILD_LAYER = "build"
_T = TypeVar("_T")

# From this release on, javac ignores processors that are merely on the class path.
_EXPLICIT_PROCESSORS_FROM = 23
_LOMBOK_FOR_JAVA_25 = (1, 18, 40)


class BuildCheck(Struct, frozen=True):
    present: tuple[Need, ...]
    missing: tuple[Need, ...]
    incompatible: tuple[Finding, ...]
    findings: tuple[Finding, ...]
    edits: tuple[Edit, ...]


def check_target(
    project: Project,
    groups: Sequence[tuple[Options, set[Layer]]],
    driver: str | None,
    has_tests: bool,
) -> BuildCheck:
    """`groups` has the options of each group of tables, and its layers in the target module."""
    needs = _distinct(dependencies.needs(*each, project.boot_line, driver) for each in groups)
    if has_tests:
        secured = first_match(project.module.dependencies, libraries.SPRING_SECURITY) is not None
        needs += dependencies.needs_of_tests(project.boot_line, secured)
    processors = _distinct(dependencies.processors(*each) for each in groups)
    missing = [need for need in needs if not need.found_in(_offered(project, need))]
    incompatible = tuple(_distinct(_incompatible(project, options) for options, _ in groups))
    findings, edits = list(incompatible), []
    line = libraries.line_for(project.boot_line)
    for flavor in (FLAVORS[options.flavor] for options, _ in groups):
        starter, shown = flavor.starter(line), flavor.seen_in(project)
        if starter in missing and shown and (carrier := _other_library(project, needs)):
            missing.remove(starter)
            # A class that uses the library proves that it is there. A setting does not.
            if not any(each.path == shown.source for each in project.types):
                findings.append(_assumed(starter, carrier))
    if _other_library(project, needs):
        for need in tuple(missing):
            if importer := _importer(project, need):
                missing.remove(need)
                findings += [_doubt(need, importer)] if need.doubt else []
    for module in {
        project.target.name: project.target,
        project.module.name: project.module,
    }.values():
        here = [need for need in missing if _home(project, need).name == module.name]
        wanted = processors if module == project.target else []
        lacking = [each for each in wanted if not first_match(module.processors or (), [each.key])]
        if here or lacking:
            edit, found = _repair(project, module, here, lacking)
            findings += found
            edits += [edit] if edit else []
    present = tuple(need for need in needs if need not in missing)
    return BuildCheck(present, tuple(missing), incompatible, tuple(findings), tuple(edits))


def _distinct(parts: Iterable[Iterable[_T]]) -> list[_T]:
    return list(dict.fromkeys(each for part in parts for each in part))


def _assumed(starter: Need, carrier: Dependency) -> Finding:
    message = f"{starter.title} is taken to come with another library, such as {carrier.key}."
    return Finding(Severity.WARNING, message, f"If not, add {starter.dependency.key}.")


def _other_library(project: Project, needs: list[Need]) -> Dependency | None:
    """One whose own dependencies are not known here."""
    others = (
        each
        for each in project.target.dependencies
        if each.scope is Scope.COMPILE and each.group != BOOT_GROUP
        if not any(need.found_in([each]) for need in needs)
    )
    return next(others, None)


def _importer(project: Project, need: Need) -> str:
    """A hand-written file of the target module that uses the library."""
    statement = re.compile(rf"(?m)^import +(?:static +)?{re.escape(need.package)}\.".encode())
    for each in project.types if need.package else ():
        with suppress(OSError):
            path = project.root / each.path
            if each.module == project.target.name and statement.search(path.read_bytes()):
                return each.path
    return ""


def _doubt(need: Need, importer: str) -> Finding:
    return Finding(
        Severity.WARNING,
        f"{need.title} is not in the build. Another library brings {need.package}, "
        f"which {importer} imports, but {need.doubt}.",
        f"If it brings none, add {need.dependency.key}.",
    )


def _home(project: Project, need: Need) -> Module:
    """What runs or tests the application goes into its module, all else into the target."""
    runs = need.dependency.scope in (Scope.RUNTIME, Scope.TEST)
    return project.module if runs else project.target


def _offered(project: Project, need: Need) -> tuple[Dependency, ...]:
    """Builds often keep each environment's driver in a Maven profile of its own."""
    home = _home(project, need)
    run_only = need.dependency.scope is Scope.RUNTIME
    return (*home.dependencies, *(home.in_profiles if run_only else ()))


def _repair(
    project: Project, module: Module, missing: list[Need], processors: list[Dependency]
) -> tuple[Edit | None, list[Finding]]:
    from dbjavagenix_tui.project.repair import repair_build

    repair = repair_build(project, module, [need.dependency for need in missing], processors)
    problems = [
        *((Severity.ERROR, f"{n.title} ({n.dependency.key}) is missing") for n in missing),
        *(_processor_problem(project, module, processor) for processor in processors),
    ]
    if repair.text is None:
        edit, fix = (
            None,
            f"Add this to {repair.path} by hand, as {repair.reason}:\n{repair.snippet}",
        )
    else:
        edit = Edit(repair.path, _BUILD_LAYER, repair.before, repair.text)
        fix = f"Add it to {repair.path}: `doctor --fix` or `generate --fix-build` does."
    findings = [Finding(s, f"{text}.", fix, edit.path if edit else "") for s, text in problems]
    if module.unknown_parents:
        unless = f", unless {module.unknown_parents[0]} brings it."
        findings = [
            structs.replace(each, severity=Severity.WARNING, message=each.message[:-1] + unless)
            for each in findings
        ]
    return edit, findings


def _processor_problem(
    project: Project, module: Module, processor: Dependency
) -> tuple[Severity, str]:
    message = f"The annotation processor {processor.key} is not on the processor path"
    # Where MapStruct already runs from the class path, it has done so without the binding.
    sign = libraries.MAPSTRUCT_PROCESSOR if processor == libraries.LOMBOK_BINDING else processor
    on_class_path = module.processors is None and first_match(module.dependencies, [sign.key])
    if on_class_path and (module.proc_full or project.java_version < _EXPLICIT_PROCESSORS_FROM):
        return Severity.WARNING, f"{message}, so JDK {_EXPLICIT_PROCESSORS_FROM} and later skip it"
    return Severity.ERROR, message


def _java_too_new(project: Project, options: Options) -> Iterator[Finding]:
    boot, java = project.boot_line, project.java_version
    if boot < (2, 4) and java > libraries.NEWEST_JAVA_OF_BOOT_2_3:
        yield Finding(
            Severity.WARNING,
            f"Spring Boot {project.boot_version} may not read classes compiled for Java {java}.",
            "If the application does not start, compile for Java 11 or upgrade Spring Boot.",
        )
    if boot < libraries.RECORDS_FROM and java >= 17 and options.records:
        yield Finding(
            Severity.WARNING,
            f"The Jackson of Spring Boot {project.boot_version} cannot read or write records.",
            f"Set records = false in {RECIPE_FILE}.",
        )


def _incompatible(project: Project, options: Options) -> Iterator[Finding]:
    boot, line = project.boot_line, libraries.line_for(project.boot_line)
    if boot not in libraries.BOOT_LINES:
        yield Finding(
            Severity.WARNING,
            f"The generated code is not tested on Spring Boot {project.boot_version}.",
            f"The nearest version that is supported is {line.latest}.",
        )
    yield from _java_too_new(project, options)
    declared = {d.key: d for d in (*project.target.dependencies, *project.module.dependencies)}
    for severity, misfits in (
        (Severity.ERROR, libraries.MISFITS),
        (Severity.WARNING, libraries.DOCS_MISFITS),
    ):
        for misfit in misfits:
            for library in (each for each in declared.values() if misfit.applies(each, boot)):
                yield Finding(
                    severity,
                    f"{library.artifact} {library.version or ''}".strip()
                    + f" does not fit Spring Boot {project.boot_version}: {misfit.effect}.",
                    f"Use {getattr(line, misfit.replacement)} in {library.source}.",
                )
    plus = first_match(declared.values(), libraries.PLUS_STARTERS[:1])
    if plus and () < version_of(plus.version or "") < libraries.PLUS_FOR_JDK_15:
        yield Finding(
            Severity.WARNING,
            f"The lambda wrappers of MyBatis-Plus {plus.version} fail on JDK 15 and later.",
            f"Run the application on an older JDK, or use 3.4.0 or later in {plus.source}.",
        )
    lombok = declared.get(libraries.LOMBOK.key)
    version = version_of(lombok.version or "") if lombok else ()
    if lombok and project.java_version >= 25 and () < version < _LOMBOK_FOR_JAVA_25:
        yield Finding(
            Severity.ERROR,
            f"Lombok {lombok.version} does not run on Java {project.java_version}.",
            f"Use Lombok {libraries.LOMBOK.version} in {lombok.source}.",
        )
    yield from FLAVORS[options.flavor].check_build(declared.values())
