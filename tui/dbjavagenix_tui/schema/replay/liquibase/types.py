"""Liquibase's portable types, as each engine gets them."""

import re
from typing import NamedTuple

from dbjavagenix_tui.schema.model import Engine
from dbjavagenix_tui.schema.replay.model import Product, SqlFiles

_ENGINES = (Engine.POSTGRESQL, Engine.MYSQL, Engine.H2)
# Liquibase's names, and then one column for each engine. A # stands for the arguments, a + for
# the words after them, and = for the type as it is written. A type that is not here is kept.
_TABLE = """
    bigint int8 bigserial serial8 long_ biginteger | bigint+ | bigint+ | bigint
    int integer int4 serial serial4 | integer | int+ | int
    smallint int2 smallserial | smallint | smallint+ | smallint
    tinyint | smallint | tinyint#+ | tinyint
    mediumint | = | mediumint+ | =
    boolean bool | boolean | tinyint(1) | boolean
    blob | oid | blob | blob
    tinyblob mediumblob varbinary binary | bytea | = | =
    longblob image | bytea | longblob | blob
    varbinary_ | bytea | longblob | varbinary#
    longvarbinary | bytea | longblob | =
    text tinytext mediumtext | text | _+ | clob
    clob longtext ntext nclob | text | longtext+ | clob
    longvarchar | text | longtext+ | =
    char character bpchar | char#+ | char#+ | char#
    varchar varchar2 string_ | varchar#+ | varchar#+ | varchar#
    nvarchar nvarchar2 | varchar# | nvarchar# | varchar#
    currency money | decimal | decimal | decimal(18, 4)
    datetime datetime2 smalldatetime date_ | timestamp# | datetime# | timestamp
    timestamp | timestamp#+ | timestamp# | =
    timestamptz | timestamp# with time zone | timestamp | timestamp#
    timestamp_with_timezone | timestamp# with time zone | timestamp | timestamp# with time zone
    time | time#+ | time | time
    timetz | time# with time zone | time | time
    number | numeric# | numeric# | numeric#
    double | double precision | double# | double
    uuid uniqueidentifier | uuid | char(36) | uuid
    xml xmltype | xml | longtext | clob
"""
_ROWS = [[cell.strip() for cell in line.split("|")] for line in _TABLE.strip().splitlines()]
_TYPES = {
    name: dict(zip(_ENGINES, row, strict=True)) for names, *row in _ROWS for name in names.split()
}
_ON_MARIADB = {"uuid": "uuid", "time": "time#"}
_PARTS = re.compile(r"(java\.[\w.]+\.)?(\w+(?: varying)?)\s*(\([^)]*\))?(\s.*)?", re.I | re.S)
_NUMBER = re.compile(r"(?:tiny|small|medium|big)?int|decimal|numeric|double|float\b", re.IGNORECASE)


class ColumnType(NamedTuple):
    sql: str
    is_boolean: bool = False
    is_serial: bool = False

    @property
    def is_number(self) -> bool:
        return _NUMBER.match(self.sql) is not None and not re.match("(?i)interval", self.sql)


def column_type(written: str, files: SqlFiles) -> ColumnType:
    if not (found := _PARTS.fullmatch(written)):
        return ColumnType(written)
    package, name, arguments, rest = found.groups("")
    name = name.lower().replace("character varying", "varchar")
    # Some of Java's names mean another type than SQL's do.
    is_javas = f"{name}_" in _TYPES and package and (name != "date" or "util" in package)
    form = _TYPES.get(f"{name}_" if is_javas else name, {}).get(files.product.engine, "=")
    if files.product.engine is Engine.POSTGRESQL:
        arguments = re.sub(r"(?i)\s+(?:char|byte)\)", ")", arguments)
    if files.product is Product.H2 and form == "int" and re.fullmatch(r"\(\d\d+\)", arguments):
        form = "bigint"
    if files.product is Product.MARIADB:
        form = _ON_MARIADB.get(name, form)
    rest = re.sub("(?i)timezone", "time zone", rest)
    is_boolean = name in ("boolean", "bool")
    if is_boolean and files.product.engine is Engine.MYSQL:
        form = _mysql_boolean(files)
    marks = {"=": name + arguments + rest, "_": name, "#": arguments, "+": rest}
    return ColumnType(re.sub("[=_#+]", lambda m: marks[m[0]], form), is_boolean, "serial" in name)


def _mysql_boolean(files: SqlFiles) -> str:
    version = files.liquibase.version
    if version < (4, 24):
        return "bit(1)"
    restored = (4, 26) if files.product is Product.MARIADB else (5, 0, 4)
    return "tinyint" if (4, 25, 1) <= version < restored else "tinyint(1)"
