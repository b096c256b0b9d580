"""Why generated code is out of step: what has changed since the last write."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from dbjavagenix_tui.changes.faults import faults
from dbjavagenix_tui.changes.model import Change, Manifest, Plan, Status, TableRecord
from dbjavagenix_tui.schema.model import Schema
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.workflow.plan.draft import Draft
from dbjavagenix_tui.workflow.recipe.records import table_record
from dbjavagenix_tui.workflow.recipe.selection import passed_over
from dbjavagenix_tui.workflow.workspace import Workspace


class Mark(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    GONE = "gone"


class Cause(StrEnum):
    SCHEMA = "schema"
    RECIPE = "recipe"
    GENERATOR = "generator"
    PROJECT = "project"
    """Its Boot or Java version, its configuration, or its own templates."""


class Drift(Struct, frozen=True):
    table: str
    """Empty for the files that tables share."""
    causes: tuple[Cause, ...]
    details: tuple[str, ...]
    files: int

    def __str__(self) -> str:
        what = ", ".join((*self.details, counted(self.files, "file")))
        return f"{self.table or 'shared files'}: {what}"


def _schema_changes(old: TableRecord, new: TableRecord) -> Iterator[str]:
    for name, description in new.columns.items():
        if name not in old.columns:
            yield f"column {name} added"
        elif description != old.columns[name]:
            yield f"column {name} changed from {old.columns[name]} to {description}"
    yield from (f"column {name} dropped" for name in old.columns if name not in new.columns)
    if old.columns.keys() == new.columns.keys() and list(old.columns) != list(new.columns):
        yield "columns reordered"
    if old.key != new.key:
        yield f"key changed to ({', '.join(new.key)})"
    elif old.traits != new.traits and old.columns.keys() == new.columns.keys():
        yield "comments or constraints changed"


class Check(Struct, frozen=True):
    """What `check` finds."""

    drift: list[Drift]
    faults: list[str]
    """What is wrong in generated files as the user has left them."""
    is_stale: bool
    """Whether `generate` would change a file, or leaves one that needs a decision."""
    passed: bool


def check_of(draft: Draft) -> Check:
    plan = draft.plan
    wrong, is_stale = faults(plan), any(map(_is_drift, plan.changes))
    passed = not (is_stale or wrong or draft.needs_attention)
    return Check(_drift(plan, draft.schema), wrong, is_stale, passed)


def _unseen(manifest: Manifest, schema: Schema) -> list[str]:
    known = {*manifest.seen, *manifest.tables}
    return [table.id for table in schema.tables if known and table.id not in known]


def new_tables(workspace: Workspace, schema: Schema) -> list[str]:
    """Those that the database has gained since the last write, and that ticking all would tick."""
    unseen = _unseen(workspace.manifest, schema)
    skipped = passed_over(workspace, schema) if unseen else {}
    new = [name for name in unseen if name not in skipped]
    gone = workspace.manifest.tables.keys() - {table.id for table in schema.tables}
    # Otherwise all may be the new names of those that are gone, which Preview asks about.
    return new if len(new) > len(gone) else []


def table_marks(manifest: Manifest, schema: Schema) -> dict[str, Mark]:
    """The tables that are new, changed or gone since the last write."""
    present = {table.id: table for table in schema.tables}
    marks = dict.fromkeys(_unseen(manifest, schema), Mark.NEW)
    for name, old in manifest.tables.items():
        if name not in present:
            marks[name] = Mark.GONE
        elif any(_schema_changes(old, table_record(present[name]))):
            marks[name] = Mark.CHANGED
    return marks


def _is_drift(change: Change) -> bool:
    """Hand edits and removals by the user are theirs to make, and so are not."""
    return change.status not in (Status.UNCHANGED, Status.DELETED)


def _drift(plan: Plan, schema: Schema) -> list[Drift]:
    """One line for each table that has generated files out of step."""
    counts = Counter(each.table for each in plan.changes if each.template and _is_drift(each))
    present = {table.id for table in schema.tables}
    rewritten = {c.table for c in plan.changes if _is_drift(c) and c.status is not Status.ORPHAN}
    found = []
    for table, files in counts.items():
        reasons = list(_reasons(plan, table, table in present)) if table else []
        if plan.stored.generator not in ("", plan.generator):
            versions = f"written by version {plan.stored.generator}, this is {plan.generator}"
            reasons.append((Cause.GENERATOR, versions))
        if not reasons and table not in rewritten:
            reasons.append((Cause.RECIPE, "no longer generated"))
        elif table and not reasons:
            reasons.append((Cause.PROJECT, "the project, its templates or a related table changed"))
        causes = tuple(dict.fromkeys(cause for cause, _ in reasons))
        found.append(Drift(table, causes, tuple(detail for _, detail in reasons), files))
    return found


def _reasons(plan: Plan, table: str, present: bool) -> Iterator[tuple[Cause, str]]:
    old, new = plan.stored.tables.get(table), plan.tables.get(table)
    if not present:
        yield Cause.SCHEMA, "table dropped"
    elif new is None:
        yield Cause.RECIPE, "no longer selected"
    elif old is None:
        yield Cause.RECIPE, "not written yet"
    else:
        yield from ((Cause.SCHEMA, change) for change in _schema_changes(old, new))
        if old.recipe != new.recipe:
            yield Cause.RECIPE, "recipe changed"
