"""A table that has a service keeps it, and its endpoints, when it becomes a part of another."""

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model.suggestion import Settings
from dbjavagenix_tui.codegen.recipe.model import TableOverride
from dbjavagenix_tui.workflow.recipe.parts import owners_and_parts
from dbjavagenix_tui.workflow.recipe.settings import overrides_of
from dbjavagenix_tui.workflow.workspace import Workspace


def kept_endpoints(workspace: Workspace, mappings: Mappings) -> Settings:
    """Its own `operations` are how the recipe asks for them."""
    served = {e.table for e in workspace.manifest.files.values() if e.layer == Layer.SERVICE}
    pairs = owners_and_parts(workspace.recipe, mappings.schema, mappings.entities)
    parts = {part for _, part in pairs if part in served and part in mappings.entities}
    return Settings(
        tables={
            table: TableOverride(operations=mappings.entities[table].wanted)
            for table, own in overrides_of(workspace.recipe, sorted(parts)).items()
            if own.operations is None and own.layers is None
        }
    )
