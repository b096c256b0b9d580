"""What has moved since the last write, in the user's terms."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum

import msgspec
from msgspec import Struct

from dbjavagenix_tui.changes.model import Change, Manifest, Plan, Status, TableRecord
from dbjavagenix_tui.codegen.recipe.file import parse_options
from dbjavagenix_tui.schema.model import Column, Schema, Table
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.workflow.recipe.groups import groups_of
from dbjavagenix_tui.workflow.recipe.settings import override_of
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


def _digest(*values: object) -> str:
    return hashlib.sha256(msgspec.json.encode(values, order="sorted")).hexdigest()[:12]


def _describe(column: Column) -> str:
    words = [column.type.raw]
    if column.type.enum and column.type.enum.name:
        words.append(f"({', '.join(column.type.enum.labels)})")
    if not column.nullable:
        words.append("not null")
    if column.generated:
        words.append(column.generation)
    elif column.default is not None:
        words.append(f"default {column.default}")
    if column.on_update:
        words.append("on update")
    return " ".join(words)


def _record(table: Table, recipe: str = "") -> TableRecord:
    comments = {column.name: column.comment for column in table.columns if column.comment}
    references = sorted((key.columns, key.target) for key in table.foreign_keys)
    unique = sorted(index.columns for index in table.indexes if index.unique)
    return TableRecord(
        columns={column.name: _describe(column) for column in table.columns},
        key=table.primary_key,
        traits=_digest(table.kind, table.comment, comments, references, unique),
        recipe=recipe,
    )


def recipe_digests(workspace: Workspace, tables: Iterable[str]) -> dict[str, str]:
    """For each table, a digest of the choices that apply to it."""
    recipe = workspace.recipe
    # As if read from the file: msgspec omits a default only if it is the very same object.
    options = parse_options(msgspec.json.decode(msgspec.json.encode(workspace.values)))
    common = _digest(options, recipe.types, recipe.columns, recipe.templates)
    names = list(tables)
    own = {
        table: _digest(common, group.options, group.datasource)
        for table, group in groups_of(recipe, names).items()
    }
    return {table: _digest(own.get(table, common), override_of(recipe, table)) for table in names}


def table_records(workspace: Workspace, tables: Iterable[Table]) -> dict[str, TableRecord]:
    by_id = {table.id: table for table in tables}
    digests = recipe_digests(workspace, by_id)
    return {name: _record(table, digests[name]) for name, table in by_id.items()}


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


def table_marks(manifest: Manifest, schema: Schema) -> dict[str, Mark]:
    """The tables that are new, changed or gone since the last write."""
    present = {table.id: table for table in schema.tables}
    known = {*manifest.seen, *manifest.tables}
    marks = {name: Mark.NEW for name in present if known and name not in known}
    for name, old in manifest.tables.items():
        if name not in present:
            marks[name] = Mark.GONE
        elif any(_schema_changes(old, _record(present[name]))):
            marks[name] = Mark.CHANGED
    return marks


def is_drift(change: Change) -> bool:
    """Hand edits and removals by the user are theirs to make, and so are not."""
    return change.status not in (Status.UNCHANGED, Status.DELETED)


def drift(plan: Plan, schema: Schema) -> list[Drift]:
    """One line for each table that has generated files out of step."""
    counts = Counter(each.table for each in plan.changes if each.template and is_drift(each))
    present = {table.id for table in schema.tables}
    rewritten = {c.table for c in plan.changes if is_drift(c) and c.status is not Status.ORPHAN}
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
