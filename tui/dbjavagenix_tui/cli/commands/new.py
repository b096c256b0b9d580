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
    names_mariadb,
    new_project_from_sql,
    new_project_on_h2,
)
from dbjavagenix_tui.workflow.new_project.starters import new_project, sign_in_note


def new(folder: Path, place: Place, wishes: dict[str, Any], as_json: bool) -> None:
    blueprint = msgspec.convert({k: v for k, v in wishes.items() if v is not None}, Blueprint)
    if place.sql:
        files, address = files_for_new_project(place.sql, place.engine, place.url)
        created, notes = new_project_from_sql(folder, blueprint, files, address)
        has_login = files.product not in (Product.SQLITE, Product.H2)
    elif place.url:
        address = parse_url(place.url, Path.cwd())
        created, notes = new_project(folder, blueprint, address, mariadb=names_mariadb(place.url))
        has_login = bool(address.user)
    else:
        created, notes = new_project_on_h2(folder, blueprint)
        has_login = False
    show_paths({"created": created}, as_json)
    for note in notes:
        tell(note, "yellow")
    if has_login:
        tell("The password is not stored: the application reads it from DB_PASSWORD.")
    tell(sign_in_note(blueprint))
    tell(f"Next, run dbjavagenix-tui in {folder}.")
