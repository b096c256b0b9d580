"""The Draft: a run's Plan, with all that a face tells the user about it."""

from collections.abc import Sequence

from msgspec import Struct, structs

from dbjavagenix_tui import __version__
from dbjavagenix_tui.changes.git.resolution import Resolution
from dbjavagenix_tui.changes.guard import refusal
from dbjavagenix_tui.changes.model import UNSETTLED, Edit, Output, Plan, TableRecord
from dbjavagenix_tui.changes.plan import make_plan
from dbjavagenix_tui.codegen.model import Context
from dbjavagenix_tui.codegen.model.features import features_of
from dbjavagenix_tui.codegen.model.suggestion import Suggestion
from dbjavagenix_tui.codegen.output.files import FileSpec
from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.codegen.recipe.text import recipe_text
from dbjavagenix_tui.schema.model import Schema
from dbjavagenix_tui.workflow.checks.validation import Validation, validate
from dbjavagenix_tui.workflow.plan.file_choices import as_requested
from dbjavagenix_tui.workflow.plan.house_edits import house_edits, undeclared, with_served
from dbjavagenix_tui.workflow.plan.layout import Layout
from dbjavagenix_tui.workflow.plan.likely_renames import likely_in
from dbjavagenix_tui.workflow.plan.other_datasources import OtherDatasource, outdated_datasources
from dbjavagenix_tui.workflow.recipe.decisions import Decision
from dbjavagenix_tui.workflow.recipe.ownership import narrowed, other_tables
from dbjavagenix_tui.workflow.recipe.records import table_records
from dbjavagenix_tui.workflow.recipe.resolve import Resolved
from dbjavagenix_tui.workflow.recipe.selection import Selection
from dbjavagenix_tui.workflow.recipe.style import Styled
from dbjavagenix_tui.workflow.renames.stated import Renames
from dbjavagenix_tui.workflow.sources.datasources import Source
from dbjavagenix_tui.workflow.workspace import Workspace

_RECIPE_LAYER = "recipe"


class Draft(Struct, frozen=True, kw_only=True):
    """Ticks and settled conflicts give a new one, through `with_plan`."""

    workspace: Workspace
    """With the recipe that the write stores."""
    source: Source
    schema: Schema
    selection: Selection
    """Its `scope` has all the tables that a partial run writes."""
    context: Context
    files: tuple[FileSpec, ...]
    validation: Validation
    plan: Plan
    decisions: tuple[Decision, ...]
    styled: Styled
    likely_renames: tuple[Renames, ...]
    """What this Draft takes for a drop and an add, although it looks like a rename."""
    other_datasources: tuple[OtherDatasource, ...]
    notes: tuple[str, ...]
    """Warnings about which tables the run writes, and which it leaves out of step."""

    def with_plan(self, plan: Plan) -> "Draft":
        return structs.replace(self, plan=plan)

    @property
    def repaired(self) -> set[str]:
        """The build files that the write edits."""
        edited = {edit.path for edit in self.validation.build.edits}
        return {each.path for each in self.plan.changes if each.ticked and each.path in edited}

    @property
    def is_valid(self) -> bool:
        return not self.validation.blocking(self.repaired)

    @property
    def questions(self) -> list[Suggestion]:
        """Those that wait for an answer."""
        return [each.suggestion for each in self.decisions if each.is_open_question]

    @property
    def needs_attention(self) -> bool:
        """Whether a write is refused, or leaves a question, a conflict or a foreign file."""
        unsettled = any(each.status in UNSETTLED for each in self.plan.changes)
        return unsettled or not self.is_valid or bool(self.questions or refusal(self.plan))


def draft_of(
    resolved: Resolved,
    context: Context,
    layout: Layout,
    outputs: Sequence[Output],
    planner: Resolution | None = None,
) -> Draft:
    workspace, schema, scope = resolved.workspace, resolved.loaded.schema, layout.tables
    context = with_served(context, outputs)
    # Outside a partial run, only the manifest knows which templates render nothing.
    paths = {each.path for each in outputs if each.text or each.path in workspace.manifest.files}
    files = tuple(file for file in layout.files if file.path in paths)
    checked = _without_classes(workspace, planner.generated_paths) if planner else workspace
    validation = validate(checked, schema.engine, context, files)
    findings = (*undeclared(workspace, context, outputs), *validation.findings)
    validation = structs.replace(validation, findings=findings)
    before = workspace.saved_text
    edits = [
        *(validation.build.edits if resolved.request.fix_build else ()),
        *house_edits(workspace, context, outputs),
        Edit(RECIPE_FILE, _RECIPE_LAYER, before, recipe_text(workspace.recipe, before)),
    ]
    records = _records(resolved, context, scope)
    seen = [*(table.id for table in schema.tables), *schema.unread]
    seen += workspace.manifest.seen if other_tables(workspace, resolved.loaded) else ()
    plan = (planner.plan if planner else make_plan)(
        workspace.root,
        outputs,
        edits,
        records,
        __version__,
        seen,
        layout.kept,
        layout.renamings,
        layout.moves,
    )
    return Draft(
        workspace=workspace,
        source=resolved.loaded.source,
        schema=schema,
        selection=structs.replace(resolved.selection, scope=scope),
        context=context,
        files=files,
        validation=validation,
        plan=plan if planner else as_requested(plan, resolved.request),
        decisions=tuple(each for each in resolved.decisions if _concerns(each, scope)),
        styled=resolved.styled,
        likely_renames=likely_in(narrowed(workspace, resolved.loaded), schema, records, scope),
        other_datasources=layout.others,
        notes=(*layout.notes, *outdated_datasources(workspace, plan, layout.others)),
    )


def _without_classes(workspace: Workspace, paths: set[str]) -> Workspace:
    types = tuple(each for each in workspace.project.types if each.path not in paths)
    return structs.replace(workspace, project=structs.replace(workspace.project, types=types))


def _records(
    resolved: Resolved, context: Context, scope: frozenset[str] | None
) -> dict[str, TableRecord]:
    """What the manifest is to hold of each table. Those that the run leaves alone keep theirs."""
    workspace, selection = resolved.workspace, resolved.selection
    covered = set(selection.tables) if scope is None else scope
    records = table_records(
        workspace, (t for t in resolved.loaded.schema.tables if t.id in covered)
    )
    for entity in (each for each in context.entities if each.table.id in covered):
        record, features = records[entity.table.id], tuple(sorted(features_of(entity)))
        records[entity.table.id] = structs.replace(
            record, route=entity.route or "", features=features
        )
    # While the recipe names a dropped table, its record tells it from a misspelt one.
    gone = () if resolved.request.prune else selection.gone
    staying = (*selection.tables, *gone, *other_tables(workspace, resolved.loaded))
    written = workspace.manifest.tables
    return {name: written[name] for name in staying if name in written} | records


def _concerns(decision: Decision, scope: frozenset[str] | None) -> bool:
    """Whether it is about a table that the run writes, or changes the recipe."""
    tables = decision.suggestion.tables
    return scope is None or decision.accepted or not tables or not scope.isdisjoint(tables)
