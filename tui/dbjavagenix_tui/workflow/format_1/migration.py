"""Reads a project of format 1 as one of today's format, without changing a file.

The result is an overlay. Every Disk reads through it, and the next write stores it.
"""

from dbjavagenix_tui.changes.model import Overlay, Replacement
from dbjavagenix_tui.changes.storage import store
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.repository import Commit
from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.workflow.format_1.recipe import migrated_recipe, stated_format
from dbjavagenix_tui.workflow.format_1.store import NOTHING_WRITTEN, read_store, store_overlay
from dbjavagenix_tui.workflow.format_1.templates import templates_overlay


def project_overlay(disk: Disk, recipe: str | None) -> Overlay:
    """Empty for a project of today's format. `disk` has no overlay, and `recipe` is its text."""
    stated, stored = stated_format(recipe), store.manifest_format(disk)
    overlay = _overlay(disk, recipe, stated, stored)
    if (stored or stated or 1) < store.FORMAT:
        overlay |= templates_overlay(disk)
    return overlay


def commit_overlay(commit: Commit) -> Overlay:
    """The same for a branch in a merge, whose templates are not used."""
    recipe = commit.text(RECIPE_FILE)
    return _overlay(commit, recipe, stated_format(recipe), store.manifest_format(commit))


def _overlay(disk: Disk, recipe: str | None, stated: int | None, stored: int | None) -> Overlay:
    is_old = stored is not None and stored < store.FORMAT
    written = read_store(disk) if is_old else NOTHING_WRITTEN
    overlay = store_overlay(disk, written) if is_old else {}
    # A recipe that states no format has that of the manifest.
    if (stated or stored or 1) < store.FORMAT and (recipe is not None or is_old):
        text = migrated_recipe(recipe or "", written)
        overlay[RECIPE_FILE] = Replacement(disk.read(RECIPE_FILE), text, "recipe")
    return overlay
