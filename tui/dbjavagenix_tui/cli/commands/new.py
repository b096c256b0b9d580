"""`new`: creates an empty Spring Boot project."""

from pathlib import Path
from typing import Any

import msgspec

from dbjavagenix_tui.cli.output import show_paths, tell
from dbjavagenix_tui.codegen.scaffold import Blueprint
from dbjavagenix_tui.schema.address import parse_url
from dbjavagenix_tui.workflow.starters import new_project


def new(folder: Path, url: str, wishes: dict[str, Any], as_json: bool) -> None:
    blueprint = msgspec.convert({k: v for k, v in wishes.items() if v is not None}, Blueprint)
    address = parse_url(url, Path.cwd())
    show_paths({"created": new_project(folder, blueprint, address)}, as_json)
    if address.user:
        tell("The password is not stored: the application reads it from DB_PASSWORD.")
    tell(f"Next, run dbjavagenix-tui in {folder}.")
