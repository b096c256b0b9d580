"""From the selected tables to a Plan, and from the Plan to the disk."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from dbjavagenix_tui import __version__
from dbjavagenix_tui.changes import write
from dbjavagenix_tui.changes.journal import Progress
from dbjavagenix_tui.changes.model import Edit, Output, Plan, Written
from dbjavagenix_tui.changes.plan import make_plan, pending
from dbjavagenix_tui.codegen.context import Context, Entity, build_context
from dbjavagenix_tui.codegen.flavors.registry import UNIVERSAL
from dbjavagenix_tui.codegen.output.files import list_files
from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE, recipe_text
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, Options, Recipe
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.workflow.checks.validation import Validation, require_valid, validate
from dbjavagenix_tui.workflow.connection import Link, pinned_connection
from dbjavagenix_tui.workflow.drift import table_records
from dbjavagenix_tui.workflow.outputs import output_of, render_outputs, renderer_for
from dbjavagenix_tui.workflow.scope import widen
from dbjavagenix_tui.workflow.selection import Selection
from dbjavagenix_tui.workflow.workspace import (
    Workspace,
    override_of,
    reopen,
    with_override,
    with_recipe,
)

_RECIPE_LAYER = "recipe"
SECURITY_NOTE = "The endpoints have no authentication, and store secrets as they are sent."


class Draft(Struct, frozen=True):
    """All that a write would do. Ticks and resolutions give a new one, through `with_plan`."""

    workspace: Workspace
    """With the recipe as the write pins it."""
    schema: Schema
    selection: Selection
    context: Context
    validation: Validation
    plan: Plan
    added: tuple[str, ...] = ()
    """Tables that a partial run covers without being named, since their classes are related."""

    def with_plan(self, plan: Plan) -> "Draft":
        return structs.replace(self, plan=plan)

    @property
    def repaired(self) -> set[str]:
        """The build files that the write edits."""
        edited = {edit.path for edit in self.validation.build.edits}
        return {each.path for each in self.plan.changes if each.ticked and each.path in edited}


def context_for(workspace: Workspace, schema: Schema, names: Sequence[str]) -> Context:
    wanted = set(names)
    return _context(workspace, schema, [table for table in schema.tables if table.id in wanted])


def _context(workspace: Workspace, schema: Schema, tables: Sequence[Table]) -> Context:
    written = workspace.manifest.tables
    return build_context(
        schema,
        tables,
        workspace.options,
        workspace.recipe,
        workspace.project,
        established=written,
        established_columns={t.id: written[t.id].columns for t in tables if t.id in written},
    )


def describe(workspace: Workspace | None, schema: Schema, tables: Sequence[Table]) -> Context:
    """The Java names and types of any tables, those that JPA would skip too. Needs no project."""
    if workspace is None:
        return build_context(schema, tables, Options(), Recipe(), None)
    context = _context(workspace, schema, tables)
    if not context.skipped:
        return context
    options = {**workspace.recipe.options, "flavor": UNIVERSAL.value}
    lenient = with_recipe(workspace, structs.replace(workspace.recipe, options=options))
    return _context(lenient, schema, tables)


def entity_of(workspace: Workspace | None, schema: Schema, table: Table) -> Entity | None:
    """None for a table of which no class can be made."""
    return next(iter(describe(workspace, schema, [table]).entities), None)


def render_table(workspace: Workspace, schema: Schema, table: str) -> Iterator[Output]:
    """One table's files, each rendered when it is asked for: a look before the Plan is ready."""
    context = context_for(workspace, schema, [table])
    renderer = renderer_for(workspace, context)
    return (output_of(file, renderer.render(file)) for file in list_files(context) if file.table)


def make_draft(
    workspace: Workspace,
    link: Link,
    selection: Selection,
    *,
    fix_build: bool,
    prune: bool,
    progress: Progress | None = None,
) -> Draft:
    """Writes nothing. With `prune`, dropped tables leave the recipe. `progress` may raise."""
    schema = link.schema
    context = context_for(workspace, schema, selection.tables)
    files = list_files(context)
    asked = selection.scope
    if asked is not None:
        scope = widen(workspace, files, asked, prune)
        selection = structs.replace(selection, scope=scope, widened=scope is None)
    validation = validate(workspace, schema.engine, context, files)
    pinned = _pinned(workspace, link, selection, context, prune)
    outputs = render_outputs(workspace, context, files, selection.scope, progress)
    before = workspace.saved_text
    edits = [
        *(validation.build.edits if fix_build else ()),
        Edit(RECIPE_FILE, _RECIPE_LAYER, before, recipe_text(pinned.recipe, before)),
    ]
    selected = set(selection.tables)
    records = table_records(pinned, (table for table in schema.tables if table.id in selected))
    # While the recipe names a dropped table, its record tells it from a misspelt one.
    written = workspace.manifest.tables
    records |= {name: written[name] for name in selection.gone if name in written and not prune}
    added = tuple(sorted(selection.scope - asked)) if selection.scope and asked else ()
    seen = tuple(table.id for table in schema.tables)
    plan = make_plan(workspace.root, outputs, edits, records, __version__, seen=seen)
    return Draft(pinned, schema, selection, context, validation, plan, added)


def _pinned(
    workspace: Workspace, link: Link, selection: Selection, context: Context, prune: bool
) -> Workspace:
    """The recipe with all that was detected, chosen and renamed, so the next run does the same."""
    names = {*selection.tables, *(() if prune else selection.gone)}
    kept = [name for name in workspace.recipe.tables if name in names]
    # A sorted list stays sorted, so that git can merge two branches that each add a table.
    tables = (*kept, *sorted(names.difference(kept)))
    recipe = structs.replace(
        workspace.recipe,
        tables=tuple(sorted(tables)) if kept == sorted(kept) else tables,
        connection=pinned_connection(workspace, link),
        options=workspace.values,
    )
    pinned = with_recipe(workspace, recipe)
    for table, renamed in context.renamed.items():
        own = override_of(pinned.recipe, table)
        columns = {
            name: structs.replace(own.columns.get(name, ColumnOverride()), name=column.name)
            for name, column in renamed.columns.items()
        }
        override = structs.replace(
            own,
            class_name=renamed.class_name or own.class_name,
            route=renamed.route or own.route,
            columns=own.columns | columns,
        )
        pinned = with_override(pinned, table, override)
    return pinned


def revalidate(draft: Draft) -> Draft:
    """Validates against the project as it is now, for a Draft that has waited on a person."""
    now = structs.replace(draft.workspace, project=reopen(draft.workspace).project)
    return structs.replace(draft, validation=validate(now, draft.schema.engine, draft.context))


def write_draft(draft: Draft, progress: Progress | None = None) -> Written:
    """All or nothing, and nothing unless the project is valid once its build is repaired."""
    if pending(draft.plan):
        require_valid(draft.validation, draft.repaired)
    return write.write(draft.plan, progress)
