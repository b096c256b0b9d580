"""Stand-ins for the tables of other datasources, which hold on to their classes and routes."""

from collections.abc import Collection, Sequence

from msgspec import structs

from dbjavagenix_tui.codegen.context import Context
from dbjavagenix_tui.schema.model import Column, Schema, SqlType, Table
from dbjavagenix_tui.workflow.contexts import context_of
from dbjavagenix_tui.workflow.plan.shared_files import words_of_shared, words_of_tables
from dbjavagenix_tui.workflow.recipe.settings import override_of, with_names
from dbjavagenix_tui.workflow.sources.connection import LoadedSource
from dbjavagenix_tui.workflow.sources.ownership import narrowed, other_tables
from dbjavagenix_tui.workflow.workspace import Workspace, with_recipe

_KEY = Column("stand_in", SqlType("text", "text"), nullable=False)


def context_among_others(
    workspace: Workspace, loaded: LoadedSource, tables: Sequence[Table]
) -> Context:
    """Other datasources' tables keep their names, and their part in the shared classes."""
    own, others = narrowed(workspace, loaded), other_tables(workspace, loaded)
    if not others:
        return context_of(own, loaded.schema, tables)
    whole = context_of(*_with_stand_ins(workspace, own, loaded.schema, tables, others))
    renamed = {name: each for name, each in whole.renamed.items() if name not in others}
    context = context_of(with_names(own, renamed), loaded.schema, tables)
    filters = words_of_shared(workspace, context.support["QueryFilters"].name)
    return structs.replace(
        context,
        renamed=context.renamed | renamed,
        placement=structs.replace(context.placement, mapper_scan=whole.placement.mapper_scan),
        binds_text=context.binds_text
        or context.support["SqlText"].name in words_of_tables(workspace, others),
        binds_dates=context.binds_dates or "Timestamp" in filters,
        binds_commas=context.binds_commas or "whole" in filters,
    )


def _with_stand_ins(
    whole: Workspace,
    own: Workspace,
    schema: Schema,
    tables: Sequence[Table],
    others: Collection[str],
) -> tuple[Workspace, Schema, list[Table]]:
    """What to build a Context from that names the tables of every datasource."""

    def stand_in(table: str) -> Table:
        home, dot, name = table.partition(".")
        place = (home, name) if dot else (schema.default_schema, table)
        return Table(table, *place, (_KEY,), primary_key=(_KEY.name,))

    stand_ins = [stand_in(table) for table in others]
    overrides = {
        table: structs.replace(override_of(whole.recipe, table), key=None, columns={})
        for table in others
    }
    recipe = structs.replace(own.recipe, table=own.recipe.table | overrides)
    everything = [*(table for table in schema.tables if table.id not in others), *stand_ins]
    schema = structs.replace(schema, tables=tuple(sorted(everything, key=lambda each: each.id)))
    return with_recipe(whole, recipe), schema, [*tables, *stand_ins]
