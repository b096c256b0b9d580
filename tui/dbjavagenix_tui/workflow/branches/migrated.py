"""A merge in which a branch, or the ancestor of both, is in an earlier stored format."""

from pathlib import Path

from dbjavagenix_tui.changes.git.branches import Branches
from dbjavagenix_tui.changes.model import Overlay
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.workflow.branches.recipe_merge import Clash, merged_recipe, settled_recipe
from dbjavagenix_tui.workflow.format_1.recipe import without_removed_options
from dbjavagenix_tui.workflow.format_1.templates import templates_overlay


def is_migrated(branches: Branches) -> bool:
    return any(RECIPE_FILE in each.files.overlay for each in branches)


def migrated_merge(root: Path, branches: Branches, text: str) -> tuple[str, list[Clash], Overlay]:
    """The settled recipe, from the `text` that git has left, and the working tree's overlay."""
    commits = [each.files for each in branches]
    stored = [each.decoded(RECIPE_FILE, each.read(RECIPE_FILE)) or "" for each in commits]
    settled, clashes = settled_recipe(text, stored[0], without_removed_options)
    # What the migration adds to the branches' merge is added to the merge that the user has.
    unpinned = merged_recipe(*map(without_removed_options, stored))
    pinned = merged_recipe(*(each.text(RECIPE_FILE) or "" for each in commits))
    recipe = merged_recipe(unpinned, settled, pinned)

    disk = Disk(root, {})
    overlay = templates_overlay(disk) if any(c.overlay for c in commits[1:]) else {}
    for branch in branches[1:]:
        own = branch.files.overlay
        generated = own.keys() & branch.manifest.files.keys()
        overlay |= {path: own[path] for path in generated if own[path].before == disk.read(path)}
    return recipe, clashes, overlay
