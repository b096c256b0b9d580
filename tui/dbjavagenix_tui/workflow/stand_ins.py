"""Stand-ins for the tables of other datasources, which hold on to their classes and routes."""

from collections.abc import Collection, Sequence

from msgspec import structs

from dbjavagenix_tui.schema.model import Column, Schema, SqlType, Table
from dbjavagenix_tui.workflow.workspace import Workspace, override_of, with_recipe

_KEY = Column("stand_in", SqlType("text", "text"), nullable=False)


def with_stand_ins(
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
