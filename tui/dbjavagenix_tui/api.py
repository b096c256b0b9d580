"""The Python API, which the package's root exports. docs/python-api.md describes it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike, fspath
from pathlib import Path

from dbjavagenix_tui.changes.model import Written as Written
from dbjavagenix_tui.errors import UserError as UserError
from dbjavagenix_tui.workflow.branches.resolution import (
    open_merge,
    open_with_merge,
    reopen_with_merge,
    resolved_draft,
    unresolved,
)
from dbjavagenix_tui.workflow.checks.validation import require_valid
from dbjavagenix_tui.workflow.plan.draft import Draft
from dbjavagenix_tui.workflow.report import reports
from dbjavagenix_tui.workflow.report.access import new_permissions
from dbjavagenix_tui.workflow.report.drift import check_of
from dbjavagenix_tui.workflow.request import Answers, Request
from dbjavagenix_tui.workflow.run import make_draft, revalidate, undo_write, write_draft
from dbjavagenix_tui.workflow.sources.connection import LoadedSource, connect
from dbjavagenix_tui.workflow.sources.datasources import choose_source
from dbjavagenix_tui.workflow.workspace import Workspace, application_name, reopen


@dataclass(frozen=True)
class Project:
    root: Path
    recovery: str | None
    """What became of an interrupted write, if opening the project found one."""
    _workspace: Workspace = field(repr=False)


@dataclass(frozen=True)
class Schema:
    tables: tuple[str, ...]
    """The tables and views, by the names that `make_plan` takes."""
    _loaded: LoadedSource = field(repr=False)
    _schemas: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True)
class File:
    path: str
    table: str | None
    status: str
    pending: bool
    """Whether `write` changes it."""
    held_by: str | None
    text: str | None = field(repr=False)
    """What it would hold: None if it would be removed, and with markers for a conflict."""


@dataclass(frozen=True)
class Suggestion:
    id: str
    text: str
    evidence: str
    accepted: bool
    automatic: bool
    """Whether it is applied by default, or else by `suggested=True`."""
    required: bool
    """A question: the files that depend on it wait until it is accepted or declined."""


@dataclass(frozen=True)
class Plan:
    files: tuple[File, ...]
    errors: tuple[str, ...]
    """Why `write` would refuse it."""
    warnings: tuple[str, ...]
    skipped: dict[str, str]
    """The tables that get no code, each with its reason."""
    suggestions: tuple[Suggestion, ...]
    """Those that are not declined."""
    not_learned: tuple[tuple[str, str], ...]
    """What the house style leaves out: a key for each, and a sentence."""
    permissions: tuple[str, ...]
    """The names that are new with this write."""
    unresolved: tuple[str, ...]
    """After `resolve`, the files with conflicts that are left to the user."""
    needs_attention: bool
    """Whether the command would exit with 1."""
    _draft: Draft = field(repr=False)


@dataclass(frozen=True)
class Check:
    passed: bool
    drift: tuple[str, ...]
    """For each table that is out of step, a line that says why."""
    faults: tuple[str, ...]
    """What is wrong in generated files as the user has left them."""
    unchecked: tuple[str, ...]
    """The tables of other datasources."""
    plan: Plan


def open_project(
    path: str | PathLike[str] = ".", *, module: str = "", target_module: str = ""
) -> Project:
    """Opens the nearest Spring Boot project at or above `path`."""
    workspace, _ = open_with_merge(Path(path), module, target_module, recovers=True)
    return Project(workspace.root, workspace.recovery, workspace)


def read_schema(
    project: Project,
    *,
    url: str = "",
    profile: str = "",
    schemas: Sequence[str] = (),
    password: str | None = None,
    sql: Sequence[str | PathLike[str]] | str | PathLike[str] = (),
    engine: str = "",
) -> Schema:
    """Reads the tables of a database or of SQL files. By default, of the project's own."""
    workspace, _ = reopen_with_merge(project._workspace, recovers=False)
    schemas = _names(schemas)
    paths = [fspath(each) for each in ([sql] if isinstance(sql, str | PathLike) else sql)]
    source = choose_source(workspace, url, profile, schemas, paths, engine)
    loaded = connect(source, workspace, password)
    loaded.close()
    return Schema(tuple(table.id for table in loaded.schema.tables), loaded, schemas)


def make_plan(
    project: Project,
    schema: Schema,
    tables: Sequence[str] = (),
    *,
    all_tables: bool = False,
    flavor: str | None = None,
    package: str | None = None,
    fix_build: bool = False,
    prune: bool = False,
    release: bool = False,
    restore: bool = False,
    keep_mine: bool = False,
    take_generated: bool = False,
    overwrite_foreign: bool = False,
    suggested: bool = False,
    accept: Sequence[str] = (),
    decline: Sequence[str] = (),
    like: str = "",
    feature: str = "",
    rename: Sequence[str] = (),
    follow: Sequence[str] = (),
) -> Plan:
    """What `generate` would do with the same flags to the project as it is now. Writes nothing."""
    options = {"flavor": flavor, "package": package}
    request = Request(
        tables=_names(tables),
        all_tables=all_tables,
        schemas=schema._schemas,
        options={key: value for key, value in options.items() if value is not None},
        answers=Answers(
            suggested=suggested,
            accept=_names(accept),
            decline=_names(decline),
            like=like,
            feature=feature,
        ),
        fix_build=fix_build,
        prune=prune,
        release=release,
        restore=restore,
        keep_mine=keep_mine,
        take_generated=take_generated,
        overwrite_foreign=overwrite_foreign,
        rename=_names(rename),
        follow=_names(follow),
    )
    return _plan_of(_draft_of(project, schema, request))


def check(project: Project, schema: Schema) -> Check:
    """Whether the code is in step with the schema and the recipe. Writes nothing."""
    draft = _draft_of(project, schema, Request())
    found = check_of(draft)
    unchecked = tuple(table for each in draft.other_datasources for table in each.tables)
    drift = tuple(map(str, found.drift))
    return Check(found.passed, drift, tuple(found.faults), unchecked, _plan_of(draft))


def resolve(
    project: Project,
    schema: Schema,
    *,
    rename: Sequence[str] = (),
    keep_mine: bool = False,
    take_generated: bool = False,
) -> Plan:
    """The Plan that settles git's conflicts in generated files. Writes nothing."""
    request = Request(rename=_names(rename), keep_mine=keep_mine, take_generated=take_generated)
    module, recipe = application_name(project._workspace.project), project._workspace.recipe
    merge = open_merge(project.root, module, recipe.target_module, recovers=False)
    return _plan_of(resolved_draft(merge, schema._loaded, request))


def _draft_of(project: Project, schema: Schema, request: Request) -> Draft:
    return make_draft(reopen(project._workspace, recovers=False), schema._loaded, request)


def _plan_of(draft: Draft) -> Plan:
    left = tuple(unresolved(draft))
    errors = draft.validation.blocking(draft.repaired)
    warnings = [each.message for each in reports.open_findings(draft) if each not in errors]
    return Plan(
        tuple(
            File(c.path, c.table or None, c.status.value, c.applies, c.held_by, c.result)
            for c in draft.plan.changes
        ),
        tuple(each.message for each in errors),
        (*reports.draft_warnings(draft), *warnings),
        {each["name"]: each["reason"] for each in reports.skipped_report(draft)},
        tuple(Suggestion(**each) for each in reports.suggestions_report(draft)),
        tuple((each.key, each.text) for each in draft.styled.not_learned),
        tuple(new_permissions(draft.plan, draft.context.entities)),
        left,
        bool(left) if draft.plan.resolves_merge else draft.needs_attention,
        draft,
    )


def write(plan: Plan) -> Written:
    """Writes all the pending files or none, and none if the project is invalid or they changed."""
    draft = revalidate(plan._draft)
    require_valid(draft.validation, draft.repaired)
    return write_draft(draft)


def undo(project: Project) -> Written:
    """Takes back the last write, unless that would discard an edit made since."""
    return undo_write(project.root)


def _names(names: Sequence[str]) -> tuple[str, ...]:
    """A single string is one name, not a sequence of letters."""
    return (names,) if isinstance(names, str) else tuple(names)
