"""The first step of a run: decides everything about the recipe, once.

After it, no step knows that a value was suggested, learned or renamed.
"""

from collections.abc import Collection, Sequence

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.detect.suggestions import suggest
from dbjavagenix_tui.codegen.mapping.inferred_keys import ForeignKeys, foreign_keys
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model import Entity
from dbjavagenix_tui.codegen.model.suggestion import STYLE, Settings, is_relation
from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.workflow.recipe.accept import with_accepted, with_declined
from dbjavagenix_tui.workflow.recipe.decisions import (
    KINDS,
    Decision,
    decide,
    require_known,
    unknown_ids,
)
from dbjavagenix_tui.workflow.recipe.guards import with_written_guards
from dbjavagenix_tui.workflow.recipe.kept_endpoints import kept_endpoints
from dbjavagenix_tui.workflow.recipe.learning import house_style, require_tables, tables_to_style
from dbjavagenix_tui.workflow.recipe.mapping import mappings_of
from dbjavagenix_tui.workflow.recipe.neighbours import Neighbourhood, neighbourhood
from dbjavagenix_tui.workflow.recipe.ownership import narrowed, other_tables, with_owner
from dbjavagenix_tui.workflow.recipe.removal import without_dropped, without_settings
from dbjavagenix_tui.workflow.recipe.renamed import after_renames
from dbjavagenix_tui.workflow.recipe.selection import Selection, saved_selection, select
from dbjavagenix_tui.workflow.recipe.settings import with_class_names, with_options
from dbjavagenix_tui.workflow.recipe.style import Styled, with_house_style
from dbjavagenix_tui.workflow.renames.stated import Renames
from dbjavagenix_tui.workflow.request import Answers, Request
from dbjavagenix_tui.workflow.sources.connection import LoadedSource
from dbjavagenix_tui.workflow.workspace import Workspace, with_recipe


class Resolved(Struct, frozen=True, kw_only=True):
    workspace: Workspace
    """With the recipe that a write stores."""
    loaded: LoadedSource
    request: Request
    selection: Selection
    mappings: Mappings
    """The Java names and types of the selected tables, or of those in `near`."""
    near: Neighbourhood | None
    """The tables that a run with `--tables` maps: those, and their relatives. None if all are."""
    decisions: tuple[Decision, ...]
    styled: Styled
    renames: Renames
    old_entities: tuple[Entity, ...]
    """As they would be without the renames."""

    def suffices_for(self, tables: frozenset[str] | None) -> bool:
        """Whether it has all that the code of these tables depends on. None is for all tables."""
        return self.near is None or (tables is not None and tables <= self.near.complete)


def resolve(
    workspace: Workspace, loaded: LoadedSource, request: Request, *, map_all: bool = False
) -> Resolved:
    """In order: options, selection, renames, declined ids, house style, other suggestions."""
    opened, answers = workspace, request.answers
    workspace = with_options(with_class_names(workspace, request.class_names), request.options)
    selection = _selection(narrowed(workspace, loaded), loaded, request)
    workspace, selection, renames, old = after_renames(workspace, loaded, selection, request.rename)
    if request.prune:
        workspace = without_dropped(workspace, loaded.schema, selection)
    workspace = with_owner(workspace, loaded, selection.tables)
    taken_back = (
        *answers.accept,
        *[STYLE] * (answers.wants_style and STYLE in opened.recipe.declined),
    )
    workspace = with_declined(workspace, answers.decline, taken_back)

    # The style comes first, as the other suggestions depend on it.
    styled_tables = tables_to_style(workspace, selection, answers)
    style = house_style(workspace, loaded.schema, styled_tables, answers)
    workspace, styled = with_house_style(workspace, style, selection, answers)

    wanted = set(selection.tables)
    tables = [table for table in loaded.schema.tables if table.id in wanted]
    keys = foreign_keys(tables)
    # An answer may be about any table.
    map_all = map_all or bool(answers.suggested or answers.accept or answers.decline)
    near = None if map_all or request.follow else neighbourhood(workspace, loaded, selection, keys)
    restyled = styled_tables if answers.like else ()
    workspace, mappings, decisions = _with_suggestions(
        workspace, loaded, tables, keys, near, answers, restyled
    )
    decisions = [*styled.decisions, *decisions]
    if request.ticked is None:  # Where tables are ticked, an answer may outlive its table.
        named = [*(each.suggestion.id for each in decisions), *opened.recipe.declined]
        # To decline what was applied before takes its settings out. It is then suggested again.
        applied = set(unknown_ids(answers.decline, named)).difference(KINDS)
        if (without := without_settings(opened, applied)).recipe != opened.recipe:
            return resolve(without, loaded, request)
        require_tables(workspace, selection, answers, style)
        require_known(answers, named)

    kept = kept_endpoints(workspace, mappings)
    workspace = with_accepted(workspace, [Settings(tables=mappings.renamed), kept])
    return Resolved(
        workspace=_pinned(workspace, loaded, selection, request.prune),
        loaded=loaded,
        request=request,
        selection=selection,
        mappings=mappings,
        near=near,
        decisions=tuple(decisions),
        styled=styled,
        renames=renames,
        old_entities=old,
    )


def _selection(workspace: Workspace, loaded: LoadedSource, request: Request) -> Selection:
    schema = loaded.schema
    if request.ticked is None:
        return select(workspace, schema, request.tables, request.all_tables, request.schemas)
    tables = tuple(table.id for table in schema.tables if table.id in request.ticked)
    return Selection(tables, gone=saved_selection(workspace, schema).gone)


def _with_suggestions(
    workspace: Workspace,
    loaded: LoadedSource,
    tables: Sequence[Table],
    keys: ForeignKeys,
    near: Neighbourhood | None,
    answers: Answers,
    restyled: Collection[str],
) -> tuple[Workspace, Mappings, list[Decision]]:
    """An accepted setting can lead to another, so it looks again until none is new."""
    mapped = [table for table in tables if near is None or table.id in near.tables]
    unmapped = {table.id for table in tables} - near.tables if near else ()
    written = _written_columns(workspace, restyled)
    # With `--like`, the user has said whose guards the new tables get.
    has_new = not answers.like and any(table.id not in written for table in mapped)
    project = with_written_guards(workspace) if has_new else workspace.project
    accepted: dict[str, Decision] = {}
    while True:
        mappings = mappings_of(workspace, loaded, mapped, unmapped)
        recipe = narrowed(workspace, loaded).recipe
        found = suggest(tables, keys, mappings, recipe, project, written)
        earlier = [each.suggestion for each in accepted.values()]
        decisions = decide([*earlier, *found], answers, recipe.declined)
        decisions = [each for each in decisions if each.suggestion.id not in accepted]
        new = [each for each in decisions if each.accepted]
        # Relations change no name or type, but are named after the columns are settled.
        others = [each for each in new if not is_relation(each.suggestion.id)]
        workspace = with_accepted(workspace, (each.suggestion for each in others or new))
        if not others:
            return workspace, mappings, [*accepted.values(), *decisions]
        accepted |= {each.suggestion.id: each for each in others}


def _written_columns(workspace: Workspace, restyled: Collection[str]) -> dict[str, Collection[str]]:
    """Of each table that has code. One that gets another style is written afresh."""
    manifest = workspace.manifest
    having = manifest.tables_with_files.difference(restyled)
    return {name: each.columns for name, each in manifest.tables.items() if name in having}


def _pinned(
    workspace: Workspace, loaded: LoadedSource, selection: Selection, prune: bool
) -> Workspace:
    """With the selection and the detected options, so that the next run does the same."""
    names = {*selection.tables, *(() if prune else selection.gone)}
    names |= other_tables(workspace, loaded).keys() & workspace.recipe.tables
    kept = [name for name in workspace.recipe.tables if name in names]
    # A sorted list stays sorted, so that git can merge two branches that each add a table.
    tables = (*kept, *sorted(names.difference(kept)))
    recipe = structs.replace(
        workspace.recipe,
        tables=tuple(sorted(tables)) if kept == sorted(kept) else tables,
        options=workspace.values,
    )
    return with_recipe(workspace, recipe)
