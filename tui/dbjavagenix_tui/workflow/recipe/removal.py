"""Takes settings that suggestions have pinned out of the recipe again."""

from collections.abc import Collection

from msgspec import structs

from dbjavagenix_tui.codegen.detect.relations import relation_id
from dbjavagenix_tui.codegen.mapping.matching import find_column, find_table
from dbjavagenix_tui.codegen.model.suggestion import is_among
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, RelationSetting
from dbjavagenix_tui.schema.model import Schema
from dbjavagenix_tui.workflow.recipe.selection import Selection
from dbjavagenix_tui.workflow.recipe.settings import overrides_of, with_overrides
from dbjavagenix_tui.workflow.workspace import Workspace

_UNSET = dict.fromkeys(
    ("live", "deleted", "version", "set_by", "set_on", "enum", "hashed", "grants")
)


def without_settings(workspace: Workspace, ids: Collection[str]) -> Workspace:
    """Takes out the settings of columns and the relations that these suggestions would add."""
    if not ids:
        return workspace
    tables, records = {}, workspace.manifest.tables
    for table, own in workspace.recipe.table.items():
        key = records[table].key if table in records else ()
        columns = {n: _without(table, n, n in key, each, ids) for n, each in own.columns.items()}
        tables[table] = structs.replace(
            own,
            columns={name: each for name, each in columns.items() if each != ColumnOverride()},
            relations={
                name: each
                for name, each in own.relations.items()
                if not is_among(relation_id(table, each), ids)
            },
        )
    return with_overrides(workspace, tables)


def _without(
    table: str, column: str, is_key: bool, own: ColumnOverride, ids: Collection[str]
) -> ColumnOverride:
    settings = {
        f"soft-delete:{column}:{own.deleted}": ("live", "deleted"),
        f"version:{column}": ("version",) if own.version else (),
        f"server-column:{column}:{own.set_by}{f':{own.type}' * bool(own.type)}": (
            "set_by",
            "set_on",
        ),
        f"enum:{column}": ("enum",) if own.enum else (),
        f"hash:{column}": ("hashed",) if own.hashed else (),
        "rights": ("grants",) if own.grants else (),
        f"server-key:{own.set_by}": ("set_by",) if is_key else (),
    }
    keys = (key for name in settings if is_among(f"{name}:{table}", ids) for key in settings[name])
    return structs.replace(own, **dict.fromkeys(keys))


def without_dropped(workspace: Workspace, schema: Schema, selection: Selection) -> Workspace:
    """Those of tables and columns that the database has lost. What else the user has set stays."""

    def has(table: str, columns: Collection[str]) -> bool:
        found = find_table(schema, table)
        if found is None:
            # One that was never written may be misspelt, or in a schema that was not read.
            return table not in selection.gone
        return all(find_column(found, name) for name in columns)

    def fits(table: str, each: RelationSetting) -> bool:
        is_whole = has(table, ()) and has(each.target, ())
        return is_whole and has(each.part or table, (*each.columns, *each.target_columns))

    tables = overrides_of(workspace.recipe, (*selection.tables, *selection.gone))
    for table, own in tables.items():
        columns = {
            name: each
            for name, each in own.columns.items()
            if structs.replace(each, **_UNSET) != ColumnOverride() or has(table, [name])
        }
        relations = {name: each for name, each in own.relations.items() if fits(table, each)}
        tables[table] = structs.replace(own, columns=columns, relations=relations)
    return with_overrides(workspace, tables)
