"""Reads what PostgreSQL's BEFORE row triggers and INSTEAD rules do to an INSERT or UPDATE."""

from functools import cache

from dbjavagenix_tui.schema.catalog import Catalog, Draft
from dbjavagenix_tui.schema.postgresql.plpgsql import effects

# One row for each function and event, however many tables share it. A partition's trigger counts
# for the partitioned table. The bits of tgtype: 1 row, 2 before, 4 insert, 16 update.
# A last row lists the tables that have an INSTEAD rule on INSERT.
_TRIGGERS = """
SELECT event, lanname, prosrc,
       convert_from(substr(tgargs, 1, greatest(position(decode('00', 'hex') IN tgargs) - 1, 0)),
                    getdatabaseencoding()),
       array_agg(DISTINCT coalesce(pg_partition_root(tgrelid)::oid, tgrelid))
FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid JOIN pg_language l ON l.oid = prolang
JOIN (VALUES (4, 'INSERT'), (16, 'UPDATE')) AS events (flag, event) ON tgtype & flag <> 0
WHERE tgtype & 3 = 3 AND tgenabled IN ('O', 'A')
GROUP BY 1, 2, 3, 4
UNION ALL
SELECT 'INSERT', NULL, '', '', ARRAY(
  SELECT ev_class FROM pg_rewrite WHERE ev_type = '3' AND is_instead AND ev_enabled IN ('O', 'A'))
"""
# A hardened server may hide function sources, and a failed query would end the transaction.
MAY_READ = """
has_table_privilege('pg_catalog.pg_proc', 'SELECT')
AND has_table_privilege('pg_catalog.pg_trigger', 'SELECT')
AND has_table_privilege('pg_catalog.pg_language', 'SELECT')
AND has_table_privilege('pg_catalog.pg_rewrite', 'SELECT')
"""
# C functions that come with PostgreSQL and assign the column that their first argument names.
_ASSIGN_ARGUMENT = {
    "moddatetime",
    "insert_username",
    "tsvector_update_trigger_byid",
    "tsvector_update_trigger_bycolumn",
}


def add_triggers(catalog: Catalog, drafts: dict[int, Draft]) -> None:
    parsed = cache(effects)  # A function may come again with another argument.
    for event, language, source, argument, tables in catalog.rows(_TRIGGERS):
        if language == "plpgsql":
            columns, diverts = parsed(source, event)
        else:
            columns, diverts = {argument} if source in _ASSIGN_ARGUMENT else set(), language is None
        for draft in filter(None, map(drafts.get, tables)):
            draft.mark_assigned(event, columns)
            draft.diverts_inserts |= diverts and event == "INSERT"
