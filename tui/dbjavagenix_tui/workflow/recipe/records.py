"""What the manifest records of a table, to tell later whether it or its settings have changed."""

import hashlib
from collections.abc import Iterable, Iterator

import msgspec
from msgspec import structs

from dbjavagenix_tui.changes.model import Manifest, TableRecord
from dbjavagenix_tui.changes.storage.sources import stem
from dbjavagenix_tui.codegen.recipe.file import parse_options
from dbjavagenix_tui.codegen.recipe.groups import groups_of
from dbjavagenix_tui.schema.model import Column, Table
from dbjavagenix_tui.workflow.recipe.groups import plain
from dbjavagenix_tui.workflow.recipe.settings import overrides_of
from dbjavagenix_tui.workflow.workspace import Workspace


def _digest(*values: object) -> str:
    return hashlib.sha256(msgspec.json.encode(values, order="sorted")).hexdigest()[:12]


def _describe(column: Column) -> str:
    words = [column.type.raw]
    if column.type.enum and column.type.enum.name:
        words.append(f"({', '.join(column.type.enum.labels)})")
    if not column.nullable:
        words.append("not null")
    if column.generated:
        words.append(column.generation)
    elif column.default is not None:
        words.append(f"default {column.default}")
    if column.on_update:
        words.append("on update")
    return " ".join(words)


def table_record(table: Table, recipe: str = "") -> TableRecord:
    comments = {column.name: column.comment for column in table.columns if column.comment}
    references = sorted((key.columns, key.target) for key in table.foreign_keys)
    unique = sorted(table.unique_columns)
    return TableRecord(
        columns={column.name: _describe(column) for column in table.columns},
        key=table.primary_key,
        traits=_digest(table.kind, table.comment, comments, references, unique),
        recipe=recipe,
    )


def recipe_digests(workspace: Workspace, tables: Iterable[str]) -> dict[str, str]:
    """For each table, a digest of the choices that apply to it."""
    recipe = workspace.recipe
    # As if read from the file: msgspec omits a default only if it is the very same object.
    options = parse_options(plain(workspace.values))
    common = _digest(options, recipe.types, recipe.columns, recipe.templates)
    names = list(tables)
    own = {
        table: _digest(common, group.options, group.datasource)
        for table, group in groups_of(recipe, names).items()
    }
    overrides = overrides_of(recipe, names)
    return {table: _digest(own.get(table, common), overrides[table]) for table in names}


def table_records(workspace: Workspace, tables: Iterable[Table]) -> dict[str, TableRecord]:
    by_id = {table.id: table for table in tables}
    digests = recipe_digests(workspace, by_id)
    return {name: table_record(table, digests[name]) for name, table in by_id.items()}


def stale_tables(workspace: Workspace, tables: Iterable[Table]) -> set[str]:
    """Those that are new or changed since they were written, and the written ones not given."""
    written, now = workspace.manifest.tables, table_records(workspace, tables)
    same = (
        name
        for name, record in written.items()
        if structs.replace(record, route="", features=()) == now.get(name)
    )
    return {*written, *now}.difference(same)


def imported_tables(manifest: Manifest) -> Iterator[tuple[str, str]]:
    """Pairs of tables, of which the first one's code names a class of the second."""
    files = [(path, each) for path, each in manifest.files.items() if each.table]
    owners = {stem(each.usual_path or path): each.table for path, each in files}
    for _, file in files:
        yield from ((file.table, owners[name]) for name in file.imports if name in owners)
