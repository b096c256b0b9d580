"""The text of the built-in templates, which can be had without loading Jinja."""

from functools import cache
from importlib.resources import files

from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.recipe.model import Flavor

SHARED_FOLDERS = ("common", "support")


def template_names(flavor: Flavor, name: str) -> list[str]:
    """Where a flavor looks for the template of that file name. The first that exists counts."""
    return [f"{folder}/{name}" for folder in (*FLAVORS[flavor].folders, *SHARED_FOLDERS)]


@cache
def builtin_templates() -> dict[str, str]:
    """Each template's source by its name, such as `common/controller.java.j2`."""
    folders = {*SHARED_FOLDERS, *(name for each in FLAVORS.values() for name in each.folders)}
    return {
        f"{folder}/{file.name}": file.read_text(encoding="utf-8")
        for folder in sorted(folders)
        for file in sorted((files("dbjavagenix_templates") / folder).iterdir(), key=str)
        if file.name.endswith(".j2")
    }
