"""Makes a run start from the new names of the tables and columns that were renamed."""

from collections.abc import Sequence

from msgspec import structs

from dbjavagenix_tui.codegen.model import Entity
from dbjavagenix_tui.workflow.recipe.mapping import context_of
from dbjavagenix_tui.workflow.recipe.new_names import with_new_names
from dbjavagenix_tui.workflow.recipe.ownership import narrowed
from dbjavagenix_tui.workflow.recipe.selection import Selection
from dbjavagenix_tui.workflow.renames.migrated import renames_since
from dbjavagenix_tui.workflow.renames.stated import (
    Renames,
    renamed_manifest,
    renamed_schema,
)
from dbjavagenix_tui.workflow.sources.connection import LoadedSource
from dbjavagenix_tui.workflow.workspace import Workspace


def after_renames(
    workspace: Workspace, loaded: LoadedSource, selection: Selection, flags: Sequence[str]
) -> tuple[Workspace, Selection, Renames, tuple[Entity, ...]]:
    """Follows the migrations and the `--rename` flags. The entities are those of the old names."""
    renames = renames_since(workspace.manifest, loaded.schema, flags)
    if not renames:
        return workspace, selection, renames, ()
    own = narrowed(workspace, loaded)
    schema = renamed_schema(loaded.schema, renames.backwards)
    old = context_of(
        own, schema, [each for each in schema.tables if each.id in own.manifest.tables]
    )
    renamed = structs.replace(
        with_new_names(workspace, renames, old.entities),
        manifest=renamed_manifest(workspace.manifest, renames),
    )
    # A table that has taken an old name is a new one, and is selected only if the run names it.
    kept = (
        name for name in selection.tables if name not in renames.tables or name in selection.named
    )
    selection = structs.replace(
        selection,
        tables=tuple(dict.fromkeys((*kept, *renames.tables.values()))),
        gone=tuple(name for name in selection.gone if name not in renames.tables),
        scope=selection.scope and selection.scope.union(renames.affected),
    )
    return renamed, selection, renames, old.entities
