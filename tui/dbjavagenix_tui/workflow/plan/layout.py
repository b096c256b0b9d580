"""Which files a run has, where they go, and which of its tables it writes."""

from msgspec import Struct

from dbjavagenix_tui.changes.git.resolution import Resolution
from dbjavagenix_tui.changes.model import Moves, Renaming
from dbjavagenix_tui.codegen.model import Context
from dbjavagenix_tui.codegen.output.files import OWN_LAYER, FileSpec, list_files
from dbjavagenix_tui.workflow.plan.java_renames import renamings
from dbjavagenix_tui.workflow.plan.moved_files import moved_files, moves_of, with_moved_owners
from dbjavagenix_tui.workflow.plan.other_datasources import (
    OtherDatasource,
    other_datasources,
    refuse_clashes,
)
from dbjavagenix_tui.workflow.plan.scope import tables_to_write
from dbjavagenix_tui.workflow.plan.shared_files import files_in_use
from dbjavagenix_tui.workflow.recipe.ownership import datasource_of, other_tables
from dbjavagenix_tui.workflow.recipe.resolve import Resolved
from dbjavagenix_tui.workflow.sources.datasources import pinned_datasource


class Layout(Struct, frozen=True, kw_only=True):
    files: list[FileSpec]
    """Those of the Context, where the user has moved them."""
    listed: list[FileSpec]
    """The same, where the generator would put them."""
    moves: Moves
    renamings: list[Renaming]
    tables: frozenset[str] | None
    """Those that the run writes. None for all that are selected."""
    notes: tuple[str, ...]
    """Why these are more than the run names."""
    kept: set[str]
    """The written paths that stay, as they are of other tables or are used by those."""
    others: tuple[OtherDatasource, ...]


def lay_out(resolved: Resolved, context: Context, planner: Resolution | None = None) -> Layout:
    workspace, loaded = resolved.workspace, resolved.loaded
    owners = other_tables(workspace, loaded)
    others, theirs = other_datasources(workspace, owners), files_in_use(workspace.manifest, owners)
    listed = list_files(context)
    names = renamings(resolved.renames, resolved.old_entities, context.entities)
    paths = {(file.table, file.template): file.path for file in listed}
    follow = resolved.request.follow
    moves = planner.moves(paths, names) if planner else moves_of(workspace, paths, follow, names)
    files = moved_files(listed, moves)
    if datasource_of(workspace, loaded) != pinned_datasource(workspace):
        # A file that lists all tables can list one datasource's only, and the pinned one has it.
        files = [f for f in files if f.table or f.layer != OWN_LAYER or f.path not in theirs]
    refuse_clashes(workspace, context, files, theirs, others)
    tables, notes = tables_to_write(resolved, context, files)
    left_alone = set(resolved.selection.tables) - tables if tables is not None else set()
    kept = theirs | files_in_use(workspace.manifest, left_alone)
    return Layout(
        files=files,
        listed=listed,
        moves=moves,
        renamings=with_moved_owners(names, moves),
        tables=tables,
        notes=notes,
        kept=kept,
        others=others,
    )
