"""Finds the tables of which MySQL or MariaDB shows an account only some columns."""

import re
from collections.abc import Collection, Mapping

import pymysql
from pymysql.constants import CR, ER

from dbjavagenix_tui.schema.catalog import Catalog, Draft, Record

NAME = r'`(?:[^`]|``)+`|"(?:[^"]|"")+"|[\w$]+'
_ON_TABLE = re.compile(rf" ON ({NAME})\.({NAME}) TO ")
_LOST = (CR.CR_SERVER_GONE_ERROR, CR.CR_SERVER_LOST)
_DENIED = (ER.TABLEACCESS_DENIED_ERROR, ER.COLUMNACCESS_DENIED_ERROR)


def with_hidden_columns(
    catalog: Catalog, drafts: Mapping[Record, Draft], known: Collection[Record]
) -> list[Draft]:
    """The catalog leaves such columns out without a sign, so each suspect is tried.

    A table that is `known` to have a column which may not be read would fail for that alone.
    """
    suspects = _granted_by_column(catalog)
    return [
        draft
        for key, draft in drafts.items()
        if tuple(name.lower() for name in key) in suspects
        and key not in known
        and rows_unless_denied(catalog, "SELECT * FROM {} LIMIT 0", key) is None
    ]


def _granted_by_column(catalog: Catalog) -> set[Record]:
    """Only SHOW GRANTS lists what comes through a role."""
    try:
        grants = [row[0] for row in catalog.rows("SHOW GRANTS")]
    except pymysql.Error as error:
        if error.args[0] in _LOST:
            raise
        return set()  # A server without grants, as under --skip-grant-tables, hides nothing.
    return {
        tuple(unquoted(name).lower() for name in found.groups())
        for grant in grants
        for found in _ON_TABLE.finditer(grant)
        if "(" in grant[: found.start()]
    }


def unquoted(name: str) -> str:
    return name[1:-1].replace(name[0] * 2, name[0]) if name[0] in '`"' else name


def rows_unless_denied(catalog: Catalog, statement: str, table: Record) -> list[Record] | None:
    """Runs a statement in which `{}` stands for the table. A table that is broken gives no rows."""
    names = (name.replace("`", "``").replace("%", "%%") for name in table)
    try:
        return catalog.rows(statement.format("`{}`.`{}`".format(*names)))
    except pymysql.Error as error:
        if error.args[0] in _LOST:
            raise
        return None if error.args[0] in _DENIED else []
