"""Maps tables of an opened project to Java, beside the tables that it has code for."""

from collections.abc import Collection, Sequence

from dbjavagenix_tui.changes.storage.sources import stem
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.context import build_context
from dbjavagenix_tui.codegen.mappings import Existing, Mappings, map_tables
from dbjavagenix_tui.codegen.model import Context
from dbjavagenix_tui.codegen.recipe.groups import by_group
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.workflow.recipe.learning import styles_of
from dbjavagenix_tui.workflow.recipe.ownership import narrowed, other_tables
from dbjavagenix_tui.workflow.sources.connection import LoadedSource
from dbjavagenix_tui.workflow.workspace import Workspace


def mappings_of(
    workspace: Workspace, loaded: LoadedSource, tables: Sequence[Table], unmapped: Collection[str]
) -> Mappings:
    """The `unmapped` tables and those of other datasources are known from the manifest alone."""
    own = narrowed(workspace, loaded)
    existing = _existing(workspace, tables, {*unmapped, *other_tables(workspace, loaded)})
    return map_tables(loaded.schema, tables, own.options, own.recipe, own.project, existing)


def context_of(workspace: Workspace, schema: Schema, tables: Sequence[Table]) -> Context:
    """For a look at a few tables, as if no other were selected."""
    existing = _existing(workspace, tables, ())
    options, recipe = workspace.options, workspace.recipe
    return build_context(schema, tables, options, recipe, workspace.project, existing)


def _existing(workspace: Workspace, tables: Sequence[Table], others: Collection[str]) -> Existing:
    records, files = workspace.manifest.tables, workspace.manifest.files
    classes, imported = {}, set[str]()
    for path, file in files.items() if others else ():
        if file.table in others and path.endswith(".java"):
            classes[stem(path)] = classes[stem(file.usual_path or path)] = file.table
            imported.update(file.imports)
    for path, file in files.items() if imported else ():
        enum = file.template.partition("#")[2] if file.layer == Layer.ENTITY else ""
        if enum and not file.table and stem(path) in imported:
            classes[stem(path)] = f"#{enum}"
    written = [name for name in others if name in records]
    return Existing(
        columns={t.id: records[t.id].columns for t in tables if t.id in records},
        own_features={t.id: records[t.id].features for t in tables if t.id in records},
        classes=classes,
        styles=styles_of(workspace),
        routes={records[name].route: name for name in written if records[name].route},
        features={
            group: {feature for name in members for feature in records[name].features}
            for group, members in by_group(workspace.recipe, written).items()
        },
    )
