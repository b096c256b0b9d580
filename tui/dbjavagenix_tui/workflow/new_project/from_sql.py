"""Creates a project from SQL files, which become its Flyway migrations."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import structs

from dbjavagenix_tui.codegen.model.blueprint import Blueprint
from dbjavagenix_tui.codegen.scaffold import MIGRATIONS, FlywaySetup
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.address import Address, parse_url
from dbjavagenix_tui.schema.model import Engine
from dbjavagenix_tui.schema.replay.model import Product, SqlFiles
from dbjavagenix_tui.schema.replay.portable import portable
from dbjavagenix_tui.schema.replay.read import read_sql
from dbjavagenix_tui.schema.replay.scripts import Role, find_scripts, migrations_in
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.workflow.new_project.starters import new_project
from dbjavagenix_tui.workflow.sources.sql_files import product_of, sql_files

MAX_COPIED_BYTES = 64 * 1024 * 1024

_USERS = {Product.POSTGRESQL: "postgres", Product.MYSQL: "root", Product.MARIADB: "root"}


def names_mariadb(url: str) -> bool:
    return url.removeprefix("jdbc:").startswith("mariadb")


def files_for_new_project(
    paths: Sequence[str], engine: str, url: str
) -> tuple[SqlFiles, Address | None]:
    """With the database at `url`, if there is one. That tells the engine, unless it is named."""
    address = parse_url(url, Path()) if url else None
    if address and not engine:
        engine = Product.MARIADB if names_mariadb(url) else address.engine
    return sql_files(None, paths, Path(), product_of(None, engine), address), address


def new_project_from_sql(
    folder: Path, blueprint: Blueprint, files: SqlFiles, address: Address | None = None
) -> tuple[list[str], list[str]]:
    """Returns the project's files, and what its owner should know."""
    if address and address.engine is not files.product.engine:
        cause = f"--url is for {address.engine}, and --engine is {files.product}."
        raise UserError("Cannot create the project", cause, "Leave out --engine.")
    copies, notes = _copies(files)
    schema = read_sql(files)
    if address is None:
        address = _local_address(folder.resolve(), files.product, schema.database)
        if address.host:
            notes.append(
                f"The application starts on {address.label}. Create that database, empty, "
                "or start it with `docker compose up`."
            )
    is_plain = not migrations_in(files)
    setup = FlywaySetup(files.product.value, placeholders=not is_plain)
    created, more = new_project(folder, blueprint, address, setup, copies)
    return created, [*schema.warnings, *notes, *more]


def new_project_on_h2(folder: Path, blueprint: Blueprint) -> tuple[list[str], list[str]]:
    """Without tables so far."""
    address = _local_address(folder.resolve(), Product.H2, "")
    setup = FlywaySetup(Product.H2.value, placeholders=True)
    created, notes = new_project(folder, blueprint, address, setup, {f"{MIGRATIONS}/.gitkeep": b""})
    return created, [*notes, f"Write its tables into {MIGRATIONS}/V1__tables.sql."]


def _local_address(folder: Path, product: Product, database: str) -> Address:
    name = database or re.sub(r"[^a-z0-9]+", "_", folder.name.lower()).strip("_") or "app"
    if product is Product.H2:
        return Address(Engine.H2, database=name)
    if product is Product.SQLITE:
        return parse_url(f"./{name}.db", folder)
    address = parse_url(f"{product.engine}://{_USERS[product]}@localhost/", folder)
    return structs.replace(address, database=name)


def _copies(files: SqlFiles) -> tuple[dict[str, bytes], list[str]]:
    """Migrations keep their names and bytes. Other files are numbered in the order given."""
    scripts = dict.fromkeys([*find_scripts(files)[0], *migrations_in(files)])
    if any(each.role is Role.CHANGELOG for each in scripts):
        cause = "a new project uses Flyway, which cannot run a Liquibase changelog."
        raise UserError("Cannot create the project", cause, "Name SQL files, or pass --url.")
    if sum(each.path.stat().st_size for each in scripts) > MAX_COPIED_BYTES:
        cause = f"the SQL is larger than {MAX_COPIED_BYTES // 2**20} MB."
        raise UserError("Cannot create the project", cause, "Dump the schema without its rows.")
    plain = [each for each in scripts if each.role is Role.PLAIN]
    if not plain:
        own = (
            each.path.with_name(each.path.name + end) for each in scripts for end in ("", ".conf")
        )
        return {f"{MIGRATIONS}/{path.name}": path.read_bytes() for path in own if path.exists()}, []
    if len(plain) < len(scripts):
        cause = f"{plain[0].path.name} is not named as a migration, and other files are."
        raise UserError("Cannot create the project", cause, "Give it a version: V1__name.sql.")
    copies, notes = {}, []
    for version, script in enumerate(plain, 1):
        words = re.sub("[^A-Za-z0-9]+", "_", script.path.stem).strip("_") or "schema"
        name = f"V{version}__{words}.sql"
        data, left_out = portable(script.path, files.name_of(script.path), files.product.engine)
        copies[f"{MIGRATIONS}/{name}"] = data
        if left_out:
            notes.append(
                f"{name} leaves out {counted(left_out, 'statement')} about the old server, "
                "such as its databases, owners and rights."
            )
    return copies, notes
