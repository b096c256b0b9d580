"""The tools that read the Spring Boot project. They never connect and change nothing."""

from typing import Annotated

from msgspec import Meta

from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.findings import as_finding
from dbjavagenix_tui.mcp.arguments import Category, InProject, WithOptions, flavor_option
from dbjavagenix_tui.mcp.handlers.logins import DatabaseType, engine_named
from dbjavagenix_tui.mcp.results import findings_result
from dbjavagenix_tui.mcp.session import Session
from dbjavagenix_tui.workflow.checks.doctor import repair_plan
from dbjavagenix_tui.workflow.checks.validation import validate
from dbjavagenix_tui.workflow.explain import spring_config
from dbjavagenix_tui.workflow.recipe.settings import with_options
from dbjavagenix_tui.workflow.report.diffs import unified_diffs
from dbjavagenix_tui.workflow.report.reports import Json


class Validate(InProject, frozen=True, kw_only=True):
    template_category: Category = ""
    check_dependencies: bool = True
    create_missing_dirs: bool = False
    """Has no effect: folders come with the first write."""


class Dependencies(WithOptions, frozen=True, kw_only=True):
    database_type: DatabaseType = ""


class ReadConfig(InProject, frozen=True, kw_only=True):
    active_profile: str = ""
    include_profiles: bool | list[str] = True
    """False for the base files alone; or further profiles to activate."""
    merge_strategy: Annotated[
        str, Meta(extra_json_schema={"enum": list(spring_config.STRATEGIES)})
    ] = ""


def validate_project(session: Session, asked: Validate) -> Json:
    try:
        workspace = session.folder.open(asked.project_path)
    except UserError as error:
        if error.kind is not Kind.ATTENTION:
            raise
        return {"validation_passed": False, "findings": findings_result([as_finding(error)])}
    workspace = with_options(workspace, flavor_option(asked.template_category))
    validation = validate(workspace)
    unasked = () if asked.check_dependencies else validation.build.findings
    return {
        "validation_passed": all(each in unasked for each in validation.blocking()),
        "findings": findings_result(each for each in validation.findings if each not in unasked),
        "flavor": workspace.options.flavor.value,
    }


def analyze_dependencies(session: Session, asked: Dependencies) -> Json:
    workspace = with_options(session.folder.open(asked.project_path), asked.options)
    engine = engine_named(asked.database_type) if asked.database_type else None
    validation = validate(workspace, engine)
    build = validation.build
    by_hand = (f for f in build.findings if not f.repaired_by and f not in build.incompatible)
    return {
        "present": [need.dependency.key for need in build.present],
        "missing": [need.dependency.key for need in build.missing],
        "incompatible": findings_result(build.incompatible),
        "diff": "".join(unified_diffs(repair_plan(workspace, validation))),
        "by_hand": findings_result(by_hand),
    }


def read_config(session: Session, asked: ReadConfig) -> Json:
    workspace = session.folder.open(asked.project_path)
    further = asked.include_profiles if isinstance(asked.include_profiles, list) else []
    strategy = "base_only" if asked.include_profiles is False else asked.merge_strategy
    found = spring_config.read_config(
        workspace.project, asked.active_profile, further, strategy or "overlay"
    )
    return {
        "base_package": workspace.options.package,
        "spring_boot_version": workspace.project.boot_version,
        "profiles_available": found.profiles_available,
        "active_profiles": found.active_profiles,
        "effective": found.effective,
    }
