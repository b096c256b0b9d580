"""`new`, `undo` and `templates eject`: the commands that need no database."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from dbjavagenix_tui.changes import write
from dbjavagenix_tui.cli.options import Place
from dbjavagenix_tui.cli.output import show, show_json, tell
from dbjavagenix_tui.codegen.scaffold import Blueprint
from dbjavagenix_tui.schema.address import parse_url
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.workflow.starting import eject_templates, new_project
from dbjavagenix_tui.workflow.workspace import require_root


def _show_paths(groups: dict[str, Sequence[str]], as_json: bool) -> None:
    if as_json:
        show_json(groups)
        return
    for word, paths in groups.items():
        for path in paths:
            show(f"{word:<9}{path}")


def new(folder: Path, url: str, wishes: dict[str, Any], as_json: bool) -> None:
    blueprint = msgspec.convert({k: v for k, v in wishes.items() if v is not None}, Blueprint)
    address = parse_url(url, Path.cwd())
    _show_paths({"created": new_project(folder, blueprint, address)}, as_json)
    if address.user:
        tell("The password is not stored: the application reads it from DB_PASSWORD.")
    tell(f"Next, run dbjavagenix-tui in {folder}.")


def undo(place: Place, as_json: bool) -> None:
    root = require_root(place.start)
    if recovery := write.recover(root):
        # That is the undo which the user is after; the write before it stays.
        tell(recovery, "yellow")
        _show_paths({"restored": [], "removed": []}, as_json)
        return
    undone = write.undo(root)
    restored = [*undone.created, *undone.updated, *undone.merged]
    removed = [*undone.removed, *undone.moved]
    _show_paths({"restored": restored, "removed": removed}, as_json)
    tell(f"Took back the last write: {counted(len(restored) + len(removed), 'file')}.", "green")


def eject(place: Place, names: Sequence[str], as_json: bool) -> None:
    copied, kept = eject_templates(require_root(place.start), names)
    _show_paths({"created": copied, "kept": kept}, as_json)
