"""Which columns of a table have a job of their own."""

from collections.abc import Sequence

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.mapping import keys, row_markers
from dbjavagenix_tui.codegen.mapping.columns import MappedColumn, Warn
from dbjavagenix_tui.codegen.mapping.server_values import server_value
from dbjavagenix_tui.codegen.mapping.tables import MappedTable, Setup
from dbjavagenix_tui.codegen.model import ServerValue
from dbjavagenix_tui.codegen.recipe.model import SetBy
from dbjavagenix_tui.schema.model import TableKind


class SpecialColumns(Struct, frozen=True):
    """Columns are given by name."""

    key: tuple[str, ...]
    identity: str | None
    fetched: dict[str, str]
    soft_delete: str | None
    version: str | None
    inherited: frozenset[str] | None
    """None where the entity does not extend the superclass."""
    marks: row_markers.Marks | None = None
    server: dict[str, ServerValue] = {}
    assigned: str | None = None
    """A key that the flavor's library makes."""
    tenant: str | None = None
    returning: bool = False
    """Only the insert's own answer tells the stored row."""


def special_columns_of(setup: Setup, mapped: MappedTable, warn: Warn) -> SpecialColumns:
    rules, is_table = FLAVORS[mapped.flavor], mapped.table.kind is TableKind.TABLE
    others = [each for each in mapped.columns if each.column.name not in mapped.key]
    version = row_markers.version_column(setup.options, others, warn) if is_table else None
    marks = row_markers.marks_of(setup, mapped, others)
    marker = marks.column if marks else None
    assigned = _assigned_key(setup, mapped) if is_table else None
    callers = {} if setup.options.style else dict(setup.scopes.own(mapped.table).values())
    server = {}
    for each in mapped.columns if is_table else ():
        name, set_by = each.column.name, each.choices.set_by
        if each.column in callers and (name != mapped.tenant or mapped.sets_tenant):
            server[name] = ServerValue(
                None, java=callers[each.column].java_as(each.value.java.name)
            )
        elif name == assigned and isinstance(set_by, SetBy):
            server[name] = ServerValue(set_by)
        elif (set_by or each.choices.set_on) and name not in (version, marker, mapped.tenant):
            value = server_value(
                each, rules, setup.support, name in mapped.key, warn, setup.options
            )
            server |= {name: value} if value else {}
    inherited = None if mapped.inherited is None else frozenset(mapped.inherited)
    special = SpecialColumns(
        mapped.key, None, {}, marker, version, inherited, marks, server, assigned, mapped.tenant
    )
    return _with_made_values(setup, mapped, special, others)


def _assigned_key(setup: Setup, mapped: MappedTable) -> str | None:
    only = next((each for each in mapped.columns if mapped.key == (each.column.name,)), None)
    owned = only and any(only.column == c for c, _ in setup.scopes.own(mapped.table).values())
    if only is None or owned or only.column.generation not in keys.WRITABLE:
        return None
    wanted = only.choices.set_by
    if wanted is None and not keys.is_left_to_client(mapped.table, only.column):
        return None
    return (
        only.column.name
        if FLAVORS[mapped.flavor].assigns_key(setup.platform, only, wanted)
        else None
    )


def _with_made_values(
    setup: Setup, mapped: MappedTable, special: SpecialColumns, others: Sequence[MappedColumn]
) -> SpecialColumns:
    """Adds how a create learns what the database makes."""
    dialect, table = setup.dialect, mapped.table
    sources = {name: value.set_by for name, value in special.server.items()}
    by_database = {name for name, source in sources.items() if source is SetBy.DATABASE}
    set_in_java = {*(sources.keys() - by_database), special.assigned, special.tenant}
    # MyBatis-Plus fills nothing in an insert that is sent as a query.
    can_return = dialect.returning and SetBy.FRAMEWORK not in sources.values()
    columns = {each.column.name: each.column for each in mapped.columns}
    # Without a key or RETURNING, the stored row is known only by asking for each default.
    names = mapped.key or ([] if can_return else [each.column.name for each in others])
    needed = [columns[n] for n in names if n not in set_in_java and n != special.soft_delete]
    identity, fetched = keys.made_values(dialect, table, needed, by_database)
    unknown = [n for n in mapped.key if n in by_database and n != identity and n not in fetched]
    returning = can_return and not mapped.key
    # A trigger makes the key. Only PostgreSQL's triggers can, and tell of it.
    if unknown and dialect.generated_keys and dialect.returning:
        [first] = [each for each in mapped.columns if each.column.name == unknown[0]]
        if len(mapped.key) == 1 and keys.is_returned(first):
            identity = unknown[0]
        elif can_return:
            identity, returning = None, True
    return structs.replace(special, identity=identity, fetched=fetched, returning=returning)
