"""An opened project: what it is, what was chosen for it, and what was last written into it."""

from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from dbjavagenix_tui.changes.model import Manifest
from dbjavagenix_tui.changes.storage.disk import Disk, declare_charsets, declare_overlay
from dbjavagenix_tui.changes.storage.journal import is_interrupted, refuse_unfinished
from dbjavagenix_tui.changes.storage.store import read_manifest
from dbjavagenix_tui.changes.write import can_undo, recover
from dbjavagenix_tui.codegen.detect.conventions import (
    Convention,
    layout_conventions,
    library_conventions,
)
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.recipe.file import (
    OWN_TEMPLATES,
    RECIPE_FILE,
    parse_options,
    parse_recipe,
)
from dbjavagenix_tui.codegen.recipe.keys import dotted, nested
from dbjavagenix_tui.codegen.recipe.model import (
    Flavor,
    Options,
    Recipe,
)
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.project.model import Application, Project
from dbjavagenix_tui.project.read import find_applications, find_root, module_at, read_project
from dbjavagenix_tui.schema.address import redact
from dbjavagenix_tui.text import full_path, read_settings
from dbjavagenix_tui.workflow.format_1.migration import project_overlay


class Workspace(Struct, frozen=True):
    project: Project
    manifest: Manifest
    recipe: Recipe
    """With the choices made since it was read."""
    saved_recipe: Recipe
    saved_text: str | None
    """The recipe's file, in today's format."""
    conventions: dict[str, Convention]
    recovery: str | None = None
    """What became of a write that had been cut short, if opening the project found one."""
    learned: dict[str, str] = {}
    """The files of a style that is not written yet, by their paths among the templates."""

    @property
    def root(self) -> Path:
        return self.project.root

    @property
    def has_own_templates(self) -> bool:
        return (self.root / OWN_TEMPLATES).is_dir()

    @property
    def can_undo(self) -> bool:
        return can_undo(self.root)

    @property
    def _fitting(self) -> dict[str, Convention]:
        """The conventions, without those for DAOs if the chosen flavor has another library."""
        usual = self.conventions["flavor"].value
        chosen = self.recipe.options.get("flavor", usual)
        if chosen not in FLAVORS or FLAVORS[chosen].library == FLAVORS[Flavor(str(usual))].library:
            return self.conventions
        return {key: each for key, each in self.conventions.items() if not key.endswith(".dao")}

    @property
    def values(self) -> dict[str, Any]:
        """The options that are set: the project's conventions, with the recipe laid over them."""
        detected = {key: convention.value for key, convention in self._fitting.items()}
        return nested(detected | dotted(self.recipe.options))

    @property
    def options(self) -> Options:
        return parse_options(self.values)

    def origin(self, key: str) -> str:
        """Where the value of an option, such as `lombok` or `packages.dao`, came from."""
        chosen, saved = dotted(self.recipe.options), dotted(self.saved_recipe.options)
        if key in chosen:
            return RECIPE_FILE if chosen[key] == saved.get(key) else "your choice"
        return self._fitting[key].origin if key in self._fitting else "default"


def has_project(start: Path) -> bool:
    return find_root(full_path(start)) is not None


def is_project_root(folder: Path) -> bool:
    return find_root(folder) == folder.resolve()


def is_half_written(start: Path) -> bool:
    """Whether another run is writing to the project, or was stopped while it did."""
    return is_interrupted(require_root(start))


def applications_at(start: Path) -> tuple[Application, ...]:
    """What to choose from when the project has several; none if it cannot be read."""
    try:
        return find_applications(require_root(start))
    except UserError:
        return ()


def require_root(start: Path) -> Path:
    if not start.is_dir():
        raise UserError("No such folder", f"{start} is not a folder.", "Correct --project.")
    root = find_root(full_path(start))
    if root is None:
        raise UserError(
            "Not a Spring Boot project",
            f"there is no pom.xml or build.gradle in or above {start.resolve()}.",
            "Run this inside a project, name one with --project, or create one with `new`.",
            Kind.ATTENTION,
        )
    return root


def open_workspace(
    start: Path,
    module: str = "",
    target: str = "",
    *,
    recovers: bool = True,
    stored: tuple[str, Manifest] | None = None,
) -> Workspace:
    """Opens the nearest project at or above `start`. The modules named override the recipe's.

    Unless it `recovers`, it changes nothing, and refuses a project that is half written.
    `stored` stands in for the recipe's text and the manifest, while git has conflicts in them.
    """
    root = require_root(start)
    recovery = recover(root) if recovers else None
    refuse_unfinished(root)
    if (root / OWN_TEMPLATES).is_symlink():
        cause = "it is a symbolic link, through which a template could read other files."
        raise UserError(f"Cannot use {OWN_TEMPLATES}", cause, "Put a real folder in its place.")
    text = stored[0] if stored else _migrated_recipe(root)
    saved = Recipe() if text is None else parse_recipe(text)
    _refuse_password(saved)
    manifest = stored[1] if stored else read_manifest(root)
    project = read_project(
        root,
        module or saved.module or module_at(root, start.resolve(), manifest.files),
        target or saved.target_module,
        skip=manifest.files,
    )
    declare_charsets(root, project.charsets)
    conventions = library_conventions(project)
    # Once files are written, a class added by hand must not move them to another package.
    if not manifest.files:
        conventions |= layout_conventions(project, str(conventions["package"].value))
    recipe = structs.replace(
        saved,
        module=application_name(project) if len(project.applications) > 1 else saved.module,
        target_module=project.target.name if target else saved.target_module,
    )
    return Workspace(project, manifest, recipe, saved, text, conventions, recovery)


def _migrated_recipe(root: Path) -> str | None:
    """From here on, all the project's stored files are read in today's format."""
    text = recipe_on_disk(root)
    overlay = project_overlay(Disk(root, {}), text)
    declare_overlay(root, overlay)
    return overlay[RECIPE_FILE].text if RECIPE_FILE in overlay else text


def unwritten_templates(root: Path) -> dict[str, str]:
    """By name, the texts that the next write gives some of the project's own templates."""
    disk, folder = Disk(root), f"{OWN_TEMPLATES}/"
    paths = (path for path in disk.overlay if path.startswith(folder))
    return {path.removeprefix(folder): disk.text(path) or "" for path in paths}


def recipe_on_disk(root: Path) -> str | None:
    return read_settings(root, RECIPE_FILE) if (root / RECIPE_FILE).exists() else None


def _refuse_password(recipe: Recipe) -> None:
    """The recipe is committed, and its diffs are shown."""
    if redact(recipe.connection.url) != recipe.connection.url:
        raise UserError(
            f"Cannot use {RECIPE_FILE}",
            "connection.url holds a password.",
            "Take it out, and set DBJAVAGENIX_PASSWORD.",
        )


def application_name(project: Project) -> str:
    """What picks it again: its module, or its class where that module has several."""
    application = project.application
    if sum(each.module == application.module for each in project.applications) > 1:
        return f"{application.package}.{application.name}"
    return application.module


def reopen(workspace: Workspace, *, recovers: bool = True) -> Workspace:
    """Reads the project again. Unwritten choices stay, unless the recipe's file has changed."""
    recipe = workspace.recipe
    fresh = open_workspace(
        workspace.root, application_name(workspace.project), recipe.target_module, recovers=recovers
    )
    return with_recipe(fresh, recipe) if fresh.saved_text == workspace.saved_text else fresh


def with_recipe(workspace: Workspace, recipe: Recipe) -> Workspace:
    return structs.replace(workspace, recipe=recipe)
