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
from dbjavagenix_tui.workflow.reports import undo_report
from dbjavagenix_tui.workflow.starters import eject_templates, new_project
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
    undone = write.undo(require_root(place.start))
    report = undo_report(undone)
    _show_paths(report, as_json)
    files = counted(sum(map(len, report.values())), "file")
    tell(undone.recovery or f"Took back the last write: {files}.", "green")


def eject(place: Place, names: Sequence[str], as_json: bool) -> None:
    copied, kept = eject_templates(require_root(place.start), names)
    _show_paths({"created": copied, "kept": kept}, as_json)
