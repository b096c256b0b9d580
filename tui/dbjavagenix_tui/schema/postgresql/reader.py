"""Reads PostgreSQL's catalog."""

import re
import sys
from collections.abc import Sequence

from dbjavagenix_tui.schema.catalog import (
    MAX_TABLES,
    Catalog,
    Draft,
    assemble,
    check_schemas,
    check_size,
    table_id,
)
from dbjavagenix_tui.schema.model import (
    Check,
    Column,
    Engine,
    ForeignKey,
    Generation,
    Index,
    Schema,
    TableKind,
)
from dbjavagenix_tui.schema.postgresql.triggers import MAY_READ, add_triggers
from dbjavagenix_tui.schema.postgresql.types import Types
from dbjavagenix_tui.schema.privileges import privilege_warnings

_SESSION = f"""
SELECT current_database(), coalesce(current_schema(), 'public'), current_setting('server_version'),
       {MAY_READ}
"""
_NO_TRIGGERS = "Triggers and rules are not taken into account: this user may not read them."
# With no search path the server qualifies each name that it prints, so that a default means the
# same in any session. The catalog's row estimates would switch on the JIT compiler for nothing.
_SETTINGS = "SELECT set_config('search_path', '', true), set_config('jit', 'off', true)"
_SCHEMAS = """
SELECT nspname FROM pg_namespace n
WHERE nspname !~ '^pg_' AND nspname <> 'information_schema' AND has_schema_privilege(oid, 'USAGE')
  AND NOT EXISTS (SELECT FROM pg_depend d
                  WHERE d.classid = 'pg_namespace'::regclass AND d.objid = n.oid AND deptype = 'e')
"""
_TABLES = f"""
SELECT c.oid, nspname, relname, relkind IN ('v', 'm'), obj_description(c.oid, 'pg_class'),
       relispopulated, relrowsecurity,
       CASE WHEN relkind IN ('v', 'm') THEN pg_get_viewdef(c.oid) END,
       ARRAY(SELECT ARRAY[conname::text, pg_get_expr(conbin, conrelid)] FROM pg_constraint
             WHERE conrelid = c.oid AND contype = 'c'),
       ARRAY(SELECT attname::text FROM pg_attribute
             WHERE NOT has_table_privilege(c.oid, 'SELECT') AND attrelid = c.oid AND attnum > 0
               AND NOT attisdropped AND NOT has_column_privilege(c.oid, attnum, 'SELECT'))
FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
WHERE nspname = ANY(%(schemas)s) AND relkind IN ('r', 'p', 'f', 'v', 'm') AND NOT relispartition
  AND c.oid NOT IN (SELECT objid FROM pg_depend
                    WHERE classid = 'pg_class'::regclass AND deptype = 'e')
LIMIT {MAX_TABLES + 1}
"""
_COLUMNS = """
SELECT attrelid, attnum, attname, atttypid, atttypmod, format_type(atttypid, atttypmod), attndims,
       attnotnull, pg_get_expr(adbin, adrelid), attidentity, attgenerated, description
FROM pg_attribute LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
LEFT JOIN pg_description ON classoid = 'pg_class'::regclass AND objoid = attrelid
                        AND objsubid = attnum
WHERE attrelid = ANY(%(tables)s::oid[]) AND attnum > 0 AND NOT attisdropped
ORDER BY attrelid, attnum
"""
_SEQUENCES = """
SELECT refobjid, refobjsubid, objid::regclass::text
FROM pg_depend JOIN pg_sequence ON seqrelid = objid
WHERE classid = 'pg_class'::regclass AND refclassid = 'pg_class'::regclass AND deptype = 'i'
"""
_INDEXES = """
SELECT indrelid, (SELECT relname FROM pg_class WHERE oid = indexrelid), indisprimary, indisunique,
       indpred IS NOT NULL OR indexprs IS NOT NULL, (indkey::int2[])[0 : indnkeyatts - 1]
FROM pg_index WHERE indrelid = ANY(%(tables)s::oid[]) AND indisvalid
"""
# A key to a partitioned table is repeated for each partition, with the real one as its parent.
_FOREIGN_KEYS = """
SELECT conrelid, conname, conkey, nspname, relname, confdeltype = 'c',
       ARRAY(SELECT attname::text FROM unnest(confkey) WITH ORDINALITY AS k (number, place)
             JOIN pg_attribute ON attrelid = confrelid AND attnum = number ORDER BY place)
FROM pg_constraint JOIN pg_class c ON c.oid = confrelid JOIN pg_namespace n ON n.oid = relnamespace
WHERE contype = 'f' AND conparentid = 0 AND conrelid = ANY(%(tables)s::oid[])
"""
_IDENTITIES = {"a": Generation.IDENTITY_ALWAYS, "d": Generation.IDENTITY}
_NEXTVAL = re.compile(r"nextval\(\(?'((?:[^']|'')+)'(?:::text\))?::regclass\)")
_NULL = re.compile(r"NULL(::[\w .\"\[\]]+)?")


def server(catalog: Catalog) -> str:
    [(version,)] = catalog.rows("SHOW server_version")
    return _product(version)


def _product(version: str) -> str:
    return f"PostgreSQL {version.split()[0]}"


def databases(catalog: Catalog) -> tuple[str, ...]:
    return catalog.names("SELECT datname FROM pg_database WHERE datallowconn AND NOT datistemplate")


def schemas(catalog: Catalog) -> tuple[str, ...]:
    return catalog.names(_SCHEMAS)


def read(catalog: Catalog, wanted: Sequence[str]) -> Schema:
    [(database, default, version, sees_triggers)] = catalog.rows(_SESSION)
    catalog.rows(_SETTINGS)
    present = schemas(catalog)
    check_schemas(wanted, present)
    found = catalog.rows(_TABLES, schemas=list(wanted or present) or [default])
    check_size(len(found))
    drafts, unreadable = {}, []
    for oid, schema, name, view, comment, filled, secured, query, checks, denied in found:
        kind = TableKind.VIEW if view else TableKind.TABLE
        drafts[oid] = Draft(schema, name, kind, comment or "", filled, row_security=secured)
        drafts[oid].definition = query or ""
        drafts[oid].checks += (Check(*each) for each in checks)
        if denied:
            unreadable.append((drafts[oid], denied))
    tables = "{" + ",".join(map(str, drafts)) + "}"
    names = _add_columns(catalog, drafts, tables)
    for table, name, primary, unique, partial, numbers in catalog.rows(_INDEXES, tables=tables):
        columns = tuple(names[table, number] for number in numbers if number > 0)
        if primary:
            drafts[table].primary_key = columns
        else:
            drafts[table].indexes.append(Index(name, columns, unique, partial))
    for row in catalog.rows(_FOREIGN_KEYS, tables=tables):
        table, name, numbers, schema, target, cascades, others = row
        columns = tuple(names[table, number] for number in numbers)
        key = ForeignKey(name, columns, table_id(schema, target, default), tuple(others), cascades)
        drafts[table].foreign_keys.append(key)
    warnings = privilege_warnings(unreadable, default)
    if sees_triggers:
        add_triggers(catalog, drafts)
    else:
        warnings.append(_NO_TRIGGERS)
    return assemble(
        catalog,
        drafts.values(),
        engine=Engine.POSTGRESQL,
        server=_product(version),
        database=database,
        default_schema=default,
        warnings=warnings,
    )


def _add_columns(
    catalog: Catalog, drafts: dict[int, Draft], tables: str
) -> dict[tuple[int, int], str]:
    """Returns each column's name by its table and number."""
    types = Types(catalog)
    sequences = {(table, number): name for table, number, name in catalog.rows(_SEQUENCES)}
    names = {}
    for row in catalog.many_rows(_COLUMNS, tables=tables):
        table, number, name, oid, modifier, raw, dimensions = row[:7]
        not_null, default, identity, computed, comment = row[7:]
        name = names[table, number] = sys.intern(name)  # Most names recur in other tables.
        draft = drafts[table]
        if draft.kind is TableKind.TABLE:  # An outer join can put NULL into any domain.
            required, domain_default = types.domain_rules(oid)
            not_null, default = not_null or required, default or domain_default
        generation, default, sequence = filling(
            identity, computed, default, sequences.get((table, number))
        )
        sql_type = types.resolve(oid, modifier, raw, dimensions)
        draft.columns.append(
            Column(
                name, sql_type, not not_null, default, comment or "", generation, False, sequence
            )
        )
    return names


def filling(
    identity: str, computed: bool, default: str | None, sequence: str | None
) -> tuple[Generation, str | None, str | None]:
    """How the server fills a column: its generation, default and sequence in the model."""
    if computed:
        return Generation.COMPUTED, None, sequence
    if default and (found := _NEXTVAL.fullmatch(default)):
        return Generation.IDENTITY, default, found[1].replace("''", "'")
    is_null = default and _NULL.fullmatch(default)
    return _IDENTITIES.get(identity, Generation.NONE), None if is_null else default, sequence
