"""A project's own templates in format 1: they name things that are gone, and have no stamp."""

import re
from pathlib import Path

from dbjavagenix_tui.changes.model import Overlay, Replacement
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.codegen.output.template_sources import (
    builtin_templates,
    ejected,
    readable_templates,
    stamp,
    stamp_of,
    version_of,
)
from dbjavagenix_tui.codegen.recipe.file import OWN_TEMPLATES
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.workflow.format_1.template_versions import FIRST_RELEASE, SECOND_RELEASE

_CONSTANTS = {
    "extended_api": "true",
    "entity.api": "2",
    "entity.is_extended": "true",
    "options.api": "2",
    "options.repeated_filters": "true",
    "options.ignore_blank_filters": "true",
    "options.relations": "false",
    "platform.old_templates": "[]",
}
_STRING = r"""(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')"""
_NOT_CODE = r"\{#.*?#\}|\{%[-+]?\s*raw\b.*?\bendraw\b"
_TAG = re.compile(rf"""{_NOT_CODE}|(\{{[{{%](?:{_STRING}|[^"'])*?[}}%]\}})""", re.DOTALL)
_NAME = re.compile(rf"{_STRING}|(?<![\w.])(?:{'|'.join(map(re.escape, _CONSTANTS))})\b")
# A template is taken for a copy if this share of its lines is in the built-in one.
_COPIED = 0.6


def templates_overlay(disk: Disk, in_use: bool) -> Overlay:
    """With `in_use`, a release of format 1 has generated the project's code from them."""
    overlay, refused = {}, []
    for name, text in readable_templates(Path(disk.root)).items():
        if (new := _migrated(name, text, in_use)) is None:
            refused.append(name)
        elif new != text:
            path = f"{OWN_TEMPLATES}/{name}"
            overlay[path] = Replacement(disk.read(path), new, "template")
    if refused:
        raise UserError(
            "Outdated templates",
            f"{', '.join(refused)} in {OWN_TEMPLATES} would give wrong code with this version.",
            f"Move each out of that folder, run `dbjavagenix-tui templates eject {refused[0]}`, "
            "and make your edits again. Keep the first line of the new copy.",
            Kind.ATTENTION,
        )
    return overlay


def _migrated(name: str, text: str, in_use: bool) -> str | None:
    """None for a copy that cannot work any more."""
    if stamp_of(text):
        return text
    new = _TAG.sub(_with_constants, text)
    builtin, last, first = (
        builtin_templates().get(name),
        SECOND_RELEASE.get(name),
        FIRST_RELEASE.get(name),
    )
    if not (builtin and last and text.strip()) or f"builtin/{name}" in text:
        return new
    if version_of(text) in (version_of(builtin), last, first and first.version):
        return ejected(name)
    lines = {line.strip() for line in new.split("\n")} - {""}
    is_copy = len(lines.intersection(map(str.strip, builtin.split("\n")))) >= _COPIED * len(lines)
    if first and first.lacks not in text:
        if not first.works and (is_copy or in_use):
            return None
        last = first.version
    return stamp(name, last) + new if is_copy or in_use else new


def _with_constants(tag: re.Match[str]) -> str:
    return _NAME.sub(lambda name: _CONSTANTS.get(name[0], name[0]), tag[1]) if tag[1] else tag[0]
