"""`new`: creates a Spring Boot project, empty or with migrations."""

from pathlib import Path
from typing import Any

import msgspec

from dbjavagenix_tui.cli.options import Place
from dbjavagenix_tui.cli.output import show_paths, tell
from dbjavagenix_tui.codegen.scaffold import Blueprint
from dbjavagenix_tui.schema.address import Address, parse_url
from dbjavagenix_tui.schema.replay.model import Product
from dbjavagenix_tui.workflow.new_project.from_sql import new_project_from_sql
from dbjavagenix_tui.workflow.new_project.starters import new_project
from dbjavagenix_tui.workflow.sources.sql_files import product_of, sql_files


def new(folder: Path, url: str, wishes: dict[str, Any], as_json: bool) -> None:
    address = parse_url(url, Path.cwd())
    show_paths({"created": new_project(folder, _blueprint(wishes), address)}, as_json)
    _tell_next(folder, bool(address.user))


def new_from_sql(folder: Path, place: Place, wishes: dict[str, Any], as_json: bool) -> None:
    address = parse_url(place.url, Path()) if place.url else None
    product = product_of(None, place.engine or _engine_in(place.url, address))
    files = sql_files(None, place.sql, Path(), product, address)
    created, notes = new_project_from_sql(folder, _blueprint(wishes), files, address)
    show_paths({"created": created}, as_json)
    for note in notes:
        tell(note, "yellow")
    _tell_next(folder, product is not Product.SQLITE)


def _engine_in(url: str, address: Address | None) -> str:
    is_mariadb = url.removeprefix("jdbc:").startswith("mariadb")
    return Product.MARIADB if is_mariadb else address.engine if address else ""


def _blueprint(wishes: dict[str, Any]) -> Blueprint:
    return msgspec.convert({k: v for k, v in wishes.items() if v is not None}, Blueprint)


def _tell_next(folder: Path, has_login: bool) -> None:
    if has_login:
        tell("The password is not stored: the application reads it from DB_PASSWORD.")
    tell(f"Next, run dbjavagenix-tui in {folder}.")
