"""What looks like a rename: one column or table went, and a like one came."""

from collections.abc import Collection, Iterator, Mapping

from dbjavagenix_tui.changes.model import TableRecord
from dbjavagenix_tui.schema.model import Schema
from dbjavagenix_tui.windows import shell_word
from dbjavagenix_tui.workflow.recipe.records import table_records
from dbjavagenix_tui.workflow.renames.stated import Renames
from dbjavagenix_tui.workflow.workspace import Workspace

_ALIKE = 0.5


def likely_in(
    workspace: Workspace,
    schema: Schema,
    records: Mapping[str, TableRecord],
    scope: Collection[str] | None,
) -> tuple[Renames, ...]:
    """One value for each. `records` are the selected tables as they are now."""
    written, present = workspace.manifest.tables, {table.id for table in schema.tables}
    gone = {name: each for name, each in written.items() if name not in present}
    unwritten = [table for table in schema.tables if gone and table.id not in written]
    came = table_records(workspace, unwritten)
    found = [Renames({old: new}) for old, new in _tables(gone, came)]
    for table, record in records.items():
        old = written.get(table, record).columns
        if old.keys() != record.columns.keys() and (scope is None or table in scope):
            found += (Renames(columns={table: {a: b}}) for a, b in _columns(old, record.columns))
    return tuple(found)


def _tables(
    gone: Mapping[str, TableRecord], came: Mapping[str, TableRecord]
) -> Iterator[tuple[str, str]]:
    """Each with the one table that has most of its columns."""
    for old, record in gone.items():
        names = record.columns.keys()
        shares = {
            name: len(names & each.columns.keys()) / len(names | each.columns.keys())
            for name, each in came.items()
        }
        most = max(shares.values(), default=0)
        best = [name for name, share in shares.items() if share == most]
        if most > _ALIKE and len(best) == 1:
            yield old, best[0]


def _columns(old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Alike in definition and place, or else in definition, or else in the type's name."""
    gone = {name: (text, at) for at, (name, text) in enumerate(old.items()) if name not in new}
    came = {name: (text, at) for at, (name, text) in enumerate(new.items()) if name not in old}
    for look in ("{0} {1}".format, "{0}".format, _type_name):
        looks = ({name: look(*each) for name, each in side.items()} for side in (gone, came))
        for was, now in list(_pairs(*looks)):
            del gone[was], came[now]
            yield was, now


def _type_name(description: str, place: int) -> str:
    return description.partition(" ")[0].partition("(")[0]


def _pairs(gone: Mapping[str, str], came: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for old, look in gone.items():
        alike = [name for name, other in came.items() if other == look]
        if len(alike) == 1 == list(gone.values()).count(look):
            yield old, alike[0]


def question(rename: Renames) -> str:
    """Of one rename."""
    if rename.tables:
        [(old, new)] = rename.tables.items()
        return f"Was the table {old} renamed to {new}?"
    [(table, names)] = rename.columns.items()
    [(old, new)] = names.items()
    return f"Was {table}.{old} renamed to {new}?"


def hint(rename: Renames) -> str:
    flag = f"--rename {shell_word(rename.flags[0])}"
    return f"{question(rename)} If so, {flag} carries your edits and the recipe's settings across."
