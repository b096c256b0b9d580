"""From the selected tables to a Plan, and from the Plan to the disk."""

from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec import Struct, structs

from dbjavagenix_tui import __version__
from dbjavagenix_tui.changes import write
from dbjavagenix_tui.changes.model import Edit, Output, Plan, Written
from dbjavagenix_tui.changes.plan import make_plan, pending
from dbjavagenix_tui.changes.storage.journal import Progress
from dbjavagenix_tui.codegen.context import Context, Entity, build_context
from dbjavagenix_tui.codegen.detect.style.model import NotLearned
from dbjavagenix_tui.codegen.flavors.registry import UNIVERSAL
from dbjavagenix_tui.codegen.output.files import OWN_LAYER, FileSpec, list_files
from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE, recipe_text
from dbjavagenix_tui.codegen.recipe.model import Options, Recipe
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.workflow.checks.validation import Validation, require_valid, validate
from dbjavagenix_tui.workflow.contexts import context_of
from dbjavagenix_tui.workflow.drift import table_records
from dbjavagenix_tui.workflow.plan.moved_files import (
    moved_files,
    moved_outputs,
    moves_of,
    with_moved_owners,
)
from dbjavagenix_tui.workflow.plan.outputs import output_of, render_outputs, renderer_for
from dbjavagenix_tui.workflow.plan.related_scope import with_related
from dbjavagenix_tui.workflow.plan.scope import widen
from dbjavagenix_tui.workflow.plan.shared_files import (
    Elsewhere,
    elsewhere,
    files_in_use,
    left_behind,
    refuse_clashes,
)
from dbjavagenix_tui.workflow.plan.stand_ins import context_among_others
from dbjavagenix_tui.workflow.plan.used_outputs import used_outputs
from dbjavagenix_tui.workflow.recipe.answers import NO_ANSWERS, STYLE, Answers, Offer
from dbjavagenix_tui.workflow.recipe.learning import (
    HouseStyle,
    house_style,
    is_first,
    tables_of_run,
    tables_to_style,
)
from dbjavagenix_tui.workflow.recipe.selection import Selection
from dbjavagenix_tui.workflow.recipe.settings import with_names
from dbjavagenix_tui.workflow.recipe.style import Styled, with_feature, with_style
from dbjavagenix_tui.workflow.recipe.suggestions import (
    Answered,
    answer,
    reached_tables,
    with_declined,
)
from dbjavagenix_tui.workflow.renames.apply import after_renames
from dbjavagenix_tui.workflow.renames.java import renamings
from dbjavagenix_tui.workflow.renames.likely import likely_in
from dbjavagenix_tui.workflow.renames.migrated import migrated_renames
from dbjavagenix_tui.workflow.renames.stated import NO_RENAMES, Renames
from dbjavagenix_tui.workflow.sources.connection import LoadedSource
from dbjavagenix_tui.workflow.sources.datasources import Source, pinned_datasource
from dbjavagenix_tui.workflow.sources.ownership import (
    datasource_of,
    narrowed,
    other_tables,
    with_owner,
)
from dbjavagenix_tui.workflow.workspace import Workspace, reopen, with_recipe

_RECIPE_LAYER = "recipe"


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
    offers: tuple[Offer, ...] = ()
    reached: tuple[str, ...] = ()
    """Tables that a partial run covers since an accepted suggestion applies to them."""
    elsewhere: tuple[Elsewhere, ...] = ()
    behind: tuple[str, ...] = ()
    """Warnings of other datasources whose code is left out of step."""
    style: HouseStyle | None = None
    """What this run has learned, whether or not it is accepted."""
    not_learned: tuple[NotLearned, ...] = ()
    files: tuple[FileSpec, ...] = ()
    only: tuple[str, ...] | None = None
    """The tables that the accepted suggestions hold for, if not for all."""
    likely_renames: tuple[Renames, ...] = ()
    """What this Draft takes for a drop and an add, although it looks like a rename."""
    source: Source | None = None
    """What the tables were read from."""

    def with_plan(self, plan: Plan) -> "Draft":
        return structs.replace(self, plan=plan)

    @property
    def repaired(self) -> set[str]:
        """The build files that the write edits."""
        edited = {edit.path for edit in self.validation.build.edits}
        return {each.path for each in self.plan.changes if each.ticked and each.path in edited}


def context_for(workspace: Workspace, schema: Schema, names: Sequence[str]) -> Context:
    wanted = set(names)
    return context_of(workspace, schema, [table for table in schema.tables if table.id in wanted])


def describe(workspace: Workspace | None, schema: Schema, tables: Sequence[Table]) -> Context:
    """The Java names and types of any tables, those that JPA would skip too. Needs no project."""
    if workspace is None:
        return build_context(schema, tables, Options(), Recipe(), None)
    context = context_of(workspace, schema, tables)
    if not context.skipped:
        return context
    options = {**workspace.recipe.options, "flavor": UNIVERSAL.value}
    lenient = with_recipe(workspace, structs.replace(workspace.recipe, options=options))
    return context_of(lenient, schema, tables)


def entity_of(workspace: Workspace | None, schema: Schema, table: Table) -> Entity | None:
    """None for a table of which no class can be made."""
    return next(iter(describe(workspace, schema, [table]).entities), None)


def render_table(workspace: Workspace, schema: Schema, table: str) -> Iterator[Output]:
    """One table's files, each rendered when it is asked for: a look before the Plan is ready."""
    context = context_for(workspace, schema, [table])
    renderer = renderer_for(workspace, context)
    texts = ((file, renderer.render(file)) for file in list_files(context) if file.table)
    return (output_of(file, text) for file, text in texts if text.strip())


def prepare(
    workspace: Workspace,
    loaded: LoadedSource,
    names: Sequence[str],
    answers: Answers,
    selection: Selection | None = None,
) -> Answered:
    """The recipe and the Context for these tables of a datasource, with suggestions answered.

    The style comes first, as the other suggestions depend on it. It is that of `selection`.
    """
    selection = selection or Selection(tuple(names))
    wanted = set(names)
    tables = [table for table in loaded.schema.tables if table.id in wanted]
    taken_back = (*answers.accept, *[STYLE] * answers.wants_style)
    owned = with_declined(with_owner(workspace, loaded, names), answers.decline, taken_back)
    style = house_style(owned, loaded.schema, tables_to_style(owned, selection, answers), answers)
    styled = with_house_style(owned, style, selection, answers)
    apart = (styled.accepted or answers.feature) and not is_first(owned)
    answered = answer(
        styled.workspace,
        tables,
        structs.replace(answers, decline=()),
        lambda each: context_among_others(each, loaded, tables),
        tuple(tables_of_run(owned, selection)) if apart else None,
    )
    offers = (*styled.offers, *answered.offers)
    return structs.replace(answered, offers=offers, style=style, not_learned=styled.not_learned)


def with_house_style(
    workspace: Workspace, style: HouseStyle | None, selection: Selection, answers: Answers
) -> Styled:
    """The recipe with the accepted conventions and the feature's word."""
    styled = with_style(workspace, style, tables_to_style(workspace, selection, answers), answers)
    featured = with_feature(styled.workspace, tables_of_run(workspace, selection), answers)
    return structs.replace(styled, workspace=featured)


def make_draft(
    workspace: Workspace,
    loaded: LoadedSource,
    selection: Selection,
    *,
    fix_build: bool,
    prune: bool,
    progress: Progress | None = None,
    answers: Answers = NO_ANSWERS,
    renames: Renames = NO_RENAMES,
    follow: Collection[str] = (),
    planner: Callable[..., Plan] = make_plan,
) -> Draft:
    """Writes nothing. With `prune`, dropped tables leave the recipe. `progress` may raise."""
    schema = loaded.schema
    renames = migrated_renames(workspace.manifest, schema) | renames.unwritten(workspace.manifest)
    old: Sequence[Entity] = ()
    if renames:
        workspace, selection, old = after_renames(workspace, loaded, selection, renames)
    answered = prepare(workspace, loaded, selection.tables, answers, selection)
    workspace, context = answered.workspace, answered.context
    others = other_tables(workspace, loaded)
    in_use, away = files_in_use(workspace, others), elsewhere(workspace, others)
    listed = list_files(context)
    moves = moves_of(workspace, listed, follow, renames.tables.values())
    files = moved_files(listed, moves)
    if datasource_of(workspace, loaded) != pinned_datasource(workspace):
        # A file that lists all tables can list one datasource's only, and the pinned one has it.
        files = [f for f in files if f.table or f.layer != OWN_LAYER or f.path not in in_use]
    refuse_clashes(workspace, context, files, in_use, away)
    asked, reached = selection.scope, set[str]()
    if asked is not None:
        if answered.only is None:
            reached = reached_tables(answered.offers, selection.tables) - asked
        asked |= reached
        scope = widen(
            workspace, files, with_related(workspace, context, files, asked), prune, in_use
        )
        selection = structs.replace(selection, scope=scope, widened=scope is None)
    pinned = _pinned(workspace, others, selection, context, prune)
    outputs = render_outputs(workspace, context, files, selection.scope, progress)
    outputs = used_outputs(moved_outputs(outputs, listed, moves), workspace.manifest, in_use)
    # Outside a partial run, only the manifest knows which templates render nothing.
    paths = {each.path for each in outputs if each.text or each.path in workspace.manifest.files}
    files = [file for file in files if file.path in paths]
    validation = validate(workspace, schema.engine, context, files)
    before = workspace.saved_text
    edits = [
        *(validation.build.edits if fix_build else ()),
        Edit(RECIPE_FILE, _RECIPE_LAYER, before, recipe_text(pinned.recipe, before)),
    ]
    selected = set(selection.tables)
    records = table_records(pinned, (table for table in schema.tables if table.id in selected))
    # While the recipe names a dropped table, its record tells it from a misspelt one.
    written = workspace.manifest.tables
    staying = (*others, *(() if prune else selection.gone))
    records |= {name: written[name] for name in staying if name in written}
    added = tuple(sorted(selection.scope - asked)) if selection.scope and asked else ()
    seen = [*(table.id for table in schema.tables), *(workspace.manifest.seen if others else ())]
    seen += schema.unread
    names = with_moved_owners(renamings(renames, old, context.entities), moves) if renames else ()
    plan = planner(workspace.root, outputs, edits, records, __version__, seen, in_use, names, moves)
    return Draft(
        pinned,
        schema,
        selection,
        context,
        validation,
        plan,
        added,
        offers=answered.offers,
        reached=tuple(sorted(reached)),
        elsewhere=away,
        behind=tuple(left_behind(pinned, plan, away)),
        style=answered.style,
        not_learned=answered.not_learned,
        files=tuple(files),
        only=answered.only,
        likely_renames=likely_in(narrowed(workspace, loaded), schema, records, selection.scope),
        source=loaded.source,
    )


def _pinned(
    workspace: Workspace,
    others: Collection[str],
    selection: Selection,
    context: Context,
    prune: bool,
) -> Workspace:
    """The recipe with all that was detected, chosen and renamed, so the next run does the same."""
    names = {*selection.tables, *(() if prune else selection.gone)}
    names |= {name for name in workspace.recipe.tables if name in others}
    kept = [name for name in workspace.recipe.tables if name in names]
    # A sorted list stays sorted, so that git can merge two branches that each add a table.
    tables = (*kept, *sorted(names.difference(kept)))
    recipe = structs.replace(
        workspace.recipe,
        tables=tuple(sorted(tables)) if kept == sorted(kept) else tables,
        options=workspace.values,
    )
    return with_names(with_recipe(workspace, recipe), context.renamed)


def revalidate(draft: Draft) -> Draft:
    """Validates against the project as it is now, for a Draft that has waited on a person."""
    now = structs.replace(draft.workspace, project=reopen(draft.workspace).project)
    validation = validate(now, draft.schema.engine, draft.context, draft.files)
    return structs.replace(draft, validation=validation)


def write_draft(draft: Draft, progress: Progress | None = None) -> Written:
    """All or nothing, and nothing unless the project is valid once its build is repaired."""
    if pending(draft.plan):
        require_valid(draft.validation, draft.repaired)
    return write.write(draft.plan, progress)
