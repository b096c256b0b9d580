"""The renames that migrations have made since the last write."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from dbjavagenix_tui.changes.model import Manifest
from dbjavagenix_tui.schema.model import FormerName, Schema
from dbjavagenix_tui.workflow.renames.stated import Renames, parse_renames


def renames_since(manifest: Manifest, schema: Schema, flags: Sequence[str]) -> Renames:
    """Those of the migrations, with those of the `--rename` flags."""
    renames = migrated_renames(manifest, schema)
    return renames | parse_renames(flags, manifest, schema, renames.tables) if flags else renames


def migrated_renames(manifest: Manifest, schema: Schema) -> Renames:
    """A name that is in use again is no rename: that is how a table or a column is rebuilt."""
    present = {table.id: table for table in schema.tables} if schema.former_names else {}
    of_tables = ((each.old, each.table) for each in schema.former_names if not each.column)
    tables = _since(of_tables, manifest.tables, present)
    was = {new: old for old, new in tables.items()}
    by_table: dict[str, list[FormerName]] = {}
    for each in schema.former_names:
        if each.column and was.get(each.table, each.table) in manifest.tables:
            by_table.setdefault(each.table, []).append(each)
    columns = {
        table: _since(
            ((each.old, each.column) for each in former),
            manifest.tables[was.get(table, table)].columns,
            [each.name for each in present[table].columns],
        )
        for table, former in by_table.items()
    }
    return Renames(tables, {table: names for table, names in columns.items() if names})


def _since(
    pairs: Iterable[tuple[str, str]], written: Collection[str], present: Collection[str]
) -> dict[str, str]:
    """Old names to new ones. An old name that two have had is left to the user."""
    latest = {
        new: old
        for old, new in pairs
        if old in written and old not in present and new not in written
    }
    claims = Counter(latest.values())
    return {old: new for new, old in latest.items() if claims[old] == 1}
