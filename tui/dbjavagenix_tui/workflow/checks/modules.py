"""Runs the checks in each module that gets files, and checks that those modules see each other."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from dbjavagenix_tui.codegen.artifacts import ARTIFACTS, Artifact, Layer
from dbjavagenix_tui.codegen.groups import in_module
from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.findings import Finding, Severity
from dbjavagenix_tui.project.model import Module, Project
from dbjavagenix_tui.workflow.checks.build import BuildCheck, check_target
from dbjavagenix_tui.workflow.checks.classes import check_placement


def _modules(project: Project, options: Options, layers: set[Layer]) -> dict[Artifact, Module]:
    present = (each for each in ARTIFACTS if each.layer in layers and each.package)
    return {each: in_module(project, options, each.package).target for each in present}


def check_builds(
    project: Project, groups: Sequence[tuple[Options, set[Layer]]], driver: str | None
) -> BuildCheck:
    """`groups` has the options and the layers of each group of tables."""
    wanted: dict[str, list[tuple[Options, set[Layer]]]] = {}
    for options, layers in groups:
        modules = _modules(project, options, layers)
        for name in dict.fromkeys(module.name for module in modules.values()):
            here = {each.layer for each, module in modules.items() if module.name == name}
            wanted.setdefault(name, []).append((options, here))
    wanted = wanted or {project.target.name: [groups[0]]}
    by_name = {each.name: each for each in project.modules}
    has_tests = any(Layer.TEST in layers for _, layers in groups)
    # The driver and the tests' libraries go into the application's module, whose build file must
    # get one edit only.
    names = sorted(wanted, key=lambda name: name != project.module.name)
    checks = [
        check_target(
            structs.replace(project, target=by_name[name]),
            wanted[name],
            None if at else driver,
            has_tests and not at,
        )
        for at, name in enumerate(names)
    ]
    joined = zip(*map(structs.astuple, checks), strict=True)
    return BuildCheck(
        *(tuple(dict.fromkeys(x for part in parts for x in part)) for parts in joined)
    )


def check_modules(project: Project, options: Options, layers: set[Layer]) -> Iterator[Finding]:
    modules = _modules(project, options, layers)
    for module in {each.name: each for each in modules.values()}.values() or [project.target]:
        yield from check_placement(structs.replace(project, target=module), options, layers)
        yield from _check_language(project, module)
    support = in_module(project, options, "support").target
    by_role = {artifact.role: module for artifact, module in modules.items()}
    for artifact, module in modules.items():
        needed = [by_role[role] for role in artifact.needs if role in by_role]
        for other in (*needed, *[support] * (artifact.layer in (Layer.SERVICE, Layer.CONTROLLER))):
            if other.name not in (module.name, *module.siblings):
                yield Finding(
                    Severity.ERROR,
                    f"Generated code in {module.name} needs {other.name}, which it does not use.",
                    f"Add it to {module.build_file}, or change [options.modules] in {RECIPE_FILE}.",
                )


def _check_language(project: Project, module: Module) -> Iterator[Finding]:
    if not module.compiles_java:
        yield Finding(
            Severity.ERROR,
            f"{module.build_file} compiles no Java, and the generated code is Java.",
            "Give maven-compiler-plugin an execution of the goal compile, in the phase compile.",
        )
    elif project.application.path.endswith(".kt"):
        yield Finding(
            Severity.WARNING,
            "The application is in Kotlin, and the generated code is Java.",
            f"It goes into {module.java_dir}, which the build compiles with javac.",
        )
