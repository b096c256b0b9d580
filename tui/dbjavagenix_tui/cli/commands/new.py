"""`new`: creates a Spring Boot project, empty or with migrations."""

from pathlib import Path
from typing import Any

import msgspec

from dbjavagenix_tui.cli.options import Place
from dbjavagenix_tui.cli.output import show_paths, tell
from dbjavagenix_tui.codegen.model.blueprint import Blueprint
from dbjavagenix_tui.schema.address import parse_url
from dbjavagenix_tui.schema.replay.model import Product
from dbjavagenix_tui.workflow.new_project.from_sql import (
    files_for_new_project,
    new_project_from_sql,
)
from dbjavagenix_tui.workflow.new_project.starters import new_project, sign_in_note


def new(folder: Path, url: str, wishes: dict[str, Any], as_json: bool) -> None:
    address = parse_url(url, Path.cwd())
    show_paths({"created": new_project(folder, _blueprint(wishes), address)}, as_json)
    _tell_next(folder, _blueprint(wishes), bool(address.user))


def new_from_sql(folder: Path, place: Place, wishes: dict[str, Any], as_json: bool) -> None:
    files, address = files_for_new_project(place.sql, place.engine, place.url)
    created, notes = new_project_from_sql(folder, _blueprint(wishes), files, address)
    show_paths({"created": created}, as_json)
    for note in notes:
        tell(note, "yellow")
    _tell_next(folder, _blueprint(wishes), files.product not in (Product.SQLITE, Product.H2))


def _blueprint(wishes: dict[str, Any]) -> Blueprint:
    return msgspec.convert({k: v for k, v in wishes.items() if v is not None}, Blueprint)


def _tell_next(folder: Path, blueprint: Blueprint, has_login: bool) -> None:
    if has_login:
        tell("The password is not stored: the application reads it from DB_PASSWORD.")
    tell(sign_in_note(blueprint))
    tell(f"Next, run dbjavagenix-tui in {folder}.")
