"""The text of templates, and the stamp of an ejected copy. None of this loads Jinja."""

import hashlib
import re
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.recipe.file import OWN_TEMPLATES
from dbjavagenix_tui.codegen.recipe.model import Flavor
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import read_settings

SHARED_FOLDERS = ("common", "support", "test")

_STAMP = re.compile(r"\{# Ejected from (\S+), version (\w+)\. #\}")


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


def readable_templates(root: Path) -> dict[str, str]:
    """A project's own, by name. Rendering reports the links and bad files that are left out."""
    folder, texts = root / OWN_TEMPLATES, {}
    for file in sorted(folder.rglob("*")):
        if file.is_file() and not file.is_symlink():
            name = file.relative_to(folder).as_posix()
            with suppress(UserError):
                texts[name] = read_settings(folder, name, ".j2").replace("\r\n", "\n")
    return texts


def version_of(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()[:8]


def stamp(name: str, version: str) -> str:
    """The first line of an ejected copy. Jinja drops a comment together with its line break."""
    return f"{{# Ejected from {name}, version {version}. #}}\n"


def stamp_of(source: str) -> tuple[str, str] | None:
    """The name and version of the built-in template that a copy was made from."""
    found = _STAMP.search(source)
    return (found[1], found[2]) if found else None


def ejected(name: str) -> str:
    """A stamped copy of a built-in template."""
    source = builtin_templates()[name]
    return stamp(name, version_of(source)) + source
