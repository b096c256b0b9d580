"""The renames since the last write, and how a user states them."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct, structs

from dbjavagenix_tui.changes.model import Manifest, TableRecord
from dbjavagenix_tui.codegen.mapping.matching import find_column, find_table, match_name
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.text import likely_fix


class Renames(Struct, frozen=True):
    """Each maps a name at the last write to the name now."""

    tables: dict[str, str] = {}
    columns: dict[str, dict[str, str]] = {}
    """Under the id that their table has now."""

    def __bool__(self) -> bool:
        return bool(self.tables or self.columns)

    def __or__(self, other: "Renames") -> "Renames":
        tables = dict.fromkeys((*self.columns, *other.columns))
        columns = {t: self.columns.get(t, {}) | other.columns.get(t, {}) for t in tables}
        return Renames(self.tables | other.tables, columns)

    @property
    def affected(self) -> dict[str, str]:
        """The id of each table that a rename concerns, and its old id."""
        return {table: table for table in self.columns} | _inverse(self.tables)

    @property
    def backwards(self) -> "Renames":
        old = self.affected
        columns = {old[table]: _inverse(names) for table, names in self.columns.items()}
        return Renames(_inverse(self.tables), columns)

    @property
    def flags(self) -> list[str]:
        """As `--rename` takes them."""
        columns = (f"{t}.{a}={b}" for t, names in self.columns.items() for a, b in names.items())
        return [*(f"{old}={new}" for old, new in self.tables.items()), *columns]

    def unwritten(self, manifest: Manifest) -> "Renames":
        """Those whose old names the manifest still has."""
        tables = {old: new for old, new in self.tables.items() if old in manifest.tables}
        was, columns = _inverse(tables), {}
        for table, names in self.columns.items():
            record = manifest.tables.get(was.get(table, table))
            if open_ones := {a: b for a, b in names.items() if record and a in record.columns}:
                columns[table] = open_ones
        return Renames(tables, columns)


def _inverse(names: Mapping[str, str]) -> dict[str, str]:
    return {new: old for old, new in names.items()}


def renamed_manifest(manifest: Manifest, renames: Renames) -> Manifest:
    """As it would be had the last write seen the new names."""

    def table(name: str) -> str:
        return renames.tables.get(name, name)

    def record(name: str, old: TableRecord) -> TableRecord:
        names = renames.columns.get(table(name), {})
        columns = {names.get(column, column): text for column, text in old.columns.items()}
        return structs.replace(old, columns=columns, key=_all(old.key, names))

    return structs.replace(
        manifest,
        tables={table(name): record(name, old) for name, old in manifest.tables.items()},
        files={p: structs.replace(f, table=table(f.table)) for p, f in manifest.files.items()},
    )


def renamed_schema(schema: Schema, renames: Renames) -> Schema:
    def renamed(table: Table) -> Table:
        now = renames.tables.get(table.id, table.id)
        names = renames.columns.get(now, {})
        keys = []
        for key in table.foreign_keys:
            target = renames.tables.get(key.target, key.target)
            theirs = _all(key.target_columns, renames.columns.get(target, {}))
            own = _all(key.columns, names)
            keys.append(structs.replace(key, columns=own, target=target, target_columns=theirs))
        home, _, name = now.partition(".") if "." in now else (schema.default_schema, "", now)
        return structs.replace(
            table,
            id=now,
            schema=table.schema if now == table.id else home,
            name=table.name if now == table.id else name,
            columns=tuple(
                structs.replace(c, name=names.get(c.name, c.name)) for c in table.columns
            ),
            primary_key=_all(table.primary_key, names),
            foreign_keys=tuple(keys),
            indexes=tuple(
                structs.replace(i, columns=_all(i.columns, names)) for i in table.indexes
            ),
        )

    tables = sorted(map(renamed, schema.tables), key=lambda table: table.id)
    return structs.replace(schema, tables=tuple(tables))


def _all(names: Iterable[str], new: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(new.get(name, name) for name in names)


def parse_renames(
    flags: Sequence[str], manifest: Manifest, schema: Schema, migrated: Mapping[str, str] = {}
) -> Renames:
    """`OLD=NEW` for a table, and `TABLE.OLD=NEW` for a column, with either name of its table.

    `migrated` holds the tables that migrations have renamed.
    """
    tables: dict[str, str] = {}
    rest = []
    for flag in dict.fromkeys(flags):
        old, _, new = map(str.strip, flag.partition("="))
        if not (old and new):
            raise _bad(flag, "it lacks a name.", "Write TABLE.OLD=NEW, or OLD=NEW for a table.")
        written = match_name(old, manifest.tables)
        if written is None and "." in old:
            rest.append((flag, old, new))
        elif written is None:
            raise _bad(flag, f"no table {old} was written.", _fix(old, new, manifest.tables))
        elif table := find_table(schema, new):
            _add(flag, tables, written, table.id)
        else:
            ids = (each.id for each in schema.tables)
            raise _bad(flag, f"the database has no table {new}.", likely_fix(new, ids))
    _refuse_doubles(tables, manifest.tables, [each.id for each in schema.tables], "table")
    tables = {**migrated, **tables}
    now = renamed_manifest(manifest, Renames(tables)).tables
    columns: dict[str, dict[str, str]] = {}
    for flag, old, new in rest:
        table, column = _split(flag, old, {name: name for name in now} | tables, schema)
        written, found = match_name(column, now[table.id].columns), find_column(table, new)
        if written is None:
            cause = f"{table.id} had no column {column} at the last write."
            raise _bad(flag, cause, _fix(column, new, now[table.id].columns))
        if found is None:
            names = (each.name for each in table.columns)
            raise _bad(flag, f"{table.id} has no column {new}.", likely_fix(new, names))
        _add(flag, columns.setdefault(table.id, {}), written, found.name)
    for table in (each for each in schema.tables if each.id in columns):
        present = [each.name for each in table.columns]
        _refuse_doubles(columns[table.id], now[table.id].columns, present, "column")
    return Renames(tables, columns)


def _split(flag: str, old: str, ids: Mapping[str, str], schema: Schema) -> tuple[Table, str]:
    """The names of tables and of columns may have dots in them."""
    for at in (index for index, character in enumerate(old) if character == "."):
        if (name := match_name(old[:at], ids)) and (table := find_table(schema, ids[name])):
            return table, old[at + 1 :]
    name = old.rpartition(".")[0]
    cause = f"{name} is no table that was written and that the database has."
    raise _bad(flag, cause, likely_fix(name, ids) if ids else "Generate it first.")


def _add(flag: str, names: dict[str, str], old: str, new: str) -> None:
    if old == new:
        raise _bad(flag, "the two names are the same.", "Leave it out.")
    if names.setdefault(old, new) != new or list(names.values()).count(new) > 1:
        raise _bad(flag, "another --rename has one of these names.", "Give each name once.")


def _refuse_doubles(
    names: Mapping[str, str], written: Iterable[str], present: Iterable[str], kind: str
) -> None:
    """An old name may be in use again, as for a new column. A new name must have been free."""
    for old, new in names.items():
        if new in written and new not in names:
            is_there = f", and the database still has {old}" if old in present else ""
            cause = f"the last write already had a {kind} {new}{is_there}."
            raise _bad(f"{old}={new}", cause, f"If that {kind} was dropped, generate that first.")


def _fix(old: str, new: str, written: Iterable[str]) -> str:
    if match_name(new, written):
        return f"{new} is written already. To redo that write as a rename, run `undo` first."
    return likely_fix(old, written) if written else "Generate it first."


def _bad(flag: str, cause: str, fix: str) -> UserError:
    return UserError(f"Cannot rename {flag}", cause, fix)
