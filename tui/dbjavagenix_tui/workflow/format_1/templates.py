"""A project's own templates in format 1: they name things that are gone, and have no stamp.

The edits in an ejected copy are merged into today's built-in template. `released_templates.zip`
has the texts that were copied: the second release's, and the first's where they differ.
"""

import re
from collections import Counter
from functools import cache
from importlib.resources import files
from pathlib import Path

from dbjavagenix_tui.changes.model import Overlay, Replacement
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.codegen.output.template_sources import (
    builtin_templates,
    readable_templates,
    stamp,
    stamp_of,
    version_of,
)
from dbjavagenix_tui.codegen.recipe.file import OWN_TEMPLATES
from dbjavagenix_tui.errors import Kind, UserError

_CONSTANTS = {
    "extended_api": "true",
    "entity.api == 1": "false",
    "entity.api == 2": "true",
    "entity.api": "2",
    "entity.is_extended": "true",
    "options.api": "2",
    "options.repeated_filters": "true",
    "options.ignore_blank_filters": "true",
    "options.relations": "false",
    "platform.old_templates": "[]",
}
_STRING = r"""(?:"(?>\\.|[^"\\])*+"|'(?>\\.|[^'\\])*+')"""
_NOT_CODE = r"\{#.*?#\}|\{%[-+]?\s*raw\b.*?\bendraw\b"
_TAG = re.compile(rf"""{_NOT_CODE}|(\{{[{{%](?:{_STRING}|[^"'])*?[}}%]\}})""", re.DOTALL)
_NAME = re.compile(rf"{_STRING}|(?<![\w.])(?:{'|'.join(map(re.escape, _CONSTANTS))})\b")
# A template is taken for a copy of one whose lines it has this share of.
_COPIED = 0.3


def templates_overlay(disk: Disk) -> Overlay:
    overlay, refused = {}, []
    for name, text in readable_templates(Path(disk.root)).items():
        if (new := _migrated(name, text)) is None:
            refused.append(name)
        elif new != text:
            path = f"{OWN_TEMPLATES}/{name}"
            overlay[path] = Replacement(disk.read(path), new, "template")
    if refused:
        raise UserError(
            "Outdated templates",
            f"your edits of {', '.join(refused)} in {OWN_TEMPLATES} do not fit this version's "
            "templates, and would give wrong code.",
            "Move each out of that folder, eject it again, as with `dbjavagenix-tui templates "
            f"eject {refused[0]}`, and redo your edits. Keep the new copy's first line.",
            Kind.ATTENTION,
        )
    return overlay


def _migrated(name: str, text: str) -> str | None:
    """None if it cannot work any more."""
    if stamp_of(text):
        return text
    if (original := _original(name, text)) is not None:
        # Imported here: it loads tree-sitter, which most runs never need.
        from dbjavagenix_tui.changes.merge.files import merge

        builtin = builtin_templates()[name]
        merged = merge(name, original, text, builtin)
        if merged.conflict:
            return None
        text = stamp(name, version_of(builtin)) + merged.mine
    # With this, a service deleted a row's children, whatever their foreign key said.
    if any(re.search(r"\bdeletable\b", tag) for tag in _TAG.findall(text)):
        return None
    return _TAG.sub(_with_constants, text)


def _original(name: str, text: str) -> str | None:
    """The version of the built-in template that it is closest to, if it is a copy of one."""
    if name not in builtin_templates() or f"builtin/{name}" in text:
        return None
    released = (_released().get(f"{release}/{name}") for release in ("second", "first"))
    versions = {each: _lines(each) for each in (builtin_templates()[name], *released) if each}
    own = _lines(text)
    closest = min(versions, key=lambda v: (versions[v] - own).total() + (own - versions[v]).total())
    kept = (versions[closest] & own).total()
    return closest if kept >= _COPIED * versions[closest].total() else None


def _lines(text: str) -> Counter[str]:
    return Counter(filter(None, map(str.strip, text.split("\n"))))


@cache
def _released() -> dict[str, str]:
    from zipfile import ZipFile

    with (
        (files(__package__) / "released_templates.zip").open("rb") as file,
        ZipFile(file) as packed,
    ):
        return {name: packed.read(name).decode() for name in packed.namelist()}


def _with_constants(tag: re.Match[str]) -> str:
    return _NAME.sub(lambda name: _CONSTANTS.get(name[0], name[0]), tag[1]) if tag[1] else tag[0]
