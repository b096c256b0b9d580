"""A column's type and default, from the different ways in which MySQL and MariaDB print them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from dbjavagenix_tui.schema.model import Column, EnumType, Generation, SqlType

_NUMBERS = {"tinyint", "smallint", "mediumint", "int", "bigint", "decimal", "float", "double"}
_WITH_PRECISION = {"decimal", "float", "double", "datetime", "timestamp", "time"}
_WITH_LENGTH = {"char", "varchar", "binary", "varbinary", "bit", "vector"}
_ARGUMENTS = re.compile(r"\((\d+)(?:,(\d+))?\)")
_LABEL = re.compile(r"'((?:[^'\\]|''|\\.)*)'", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ESCAPES = {"0": "\0", "n": "\n", "r": "\r", "Z": "\x1a"}
_NOW = re.compile(r"CURRENT_TIMESTAMP(\(\d?\))?", re.IGNORECASE)
_COMPUTED = re.compile("(VIRTUAL|STORED|PERSISTENT) GENERATED")


def make_column(name: str, facts: Sequence[Any], json_checked: bool, mariadb: bool) -> Column:
    raw, data_type, nullable, default, extra, comment = facts
    sql_type = _type(raw, "json" if json_checked and data_type == "longtext" else data_type)
    extra = extra or ""
    generation = Generation.NONE
    if _COMPUTED.search(extra):
        generation, default = Generation.COMPUTED, None
    elif "auto_increment" in extra:
        generation, default = Generation.IDENTITY, None
    elif default is None or (mariadb and default == "NULL"):
        default = None
    elif "DEFAULT_GENERATED" not in extra and _misprinted(default, data_type):
        default = f"DEFAULT(`{name.replace('`', '``')}`)"
    elif not mariadb:
        default = _mysql_default(default, sql_type.name, extra)
    on_update = "on update" in extra.lower()
    return Column(name, sql_type, nullable == "YES", default, comment or "", generation, on_update)


@lru_cache(maxsize=4096)
def _type(raw: str, name: str) -> SqlType:
    if name in ("enum", "set"):
        return SqlType(raw, name, enum=EnumType(tuple(map(_label, _LABEL.findall(raw)))))
    found = _ARGUMENTS.search(raw)
    size, scale = (int(n) if n else None for n in (found.groups() if found else ("", "")))
    return SqlType(
        raw,
        name,
        length=size if name in _WITH_LENGTH or (name, size) == ("tinyint", 1) else None,
        precision=size if name in _WITH_PRECISION else None,
        scale=scale,
        unsigned="unsigned" in raw,
    )


def _label(quoted: str) -> str:
    return _ESCAPE.sub(lambda found: _ESCAPES.get(found[1], found[1]), quoted.replace("''", "'"))


def _misprinted(default: str, data_type: str) -> bool:
    """Whether the catalog may have garbled this default: bytes and emoji become `?` or cut hex."""
    return "binary" in data_type or "?" in default or default.startswith("0x")


def _mysql_default(default: str, type_name: str, extra: str) -> str:
    """MySQL prints a literal bare and an expression with one more layer of backslashes."""
    if type_name in ("datetime", "timestamp") and _NOW.fullmatch(default):
        return default
    if "DEFAULT_GENERATED" in extra:
        expression = _ESCAPE.sub(r"\1", default)
        with suppress(UnicodeError):  # It also prints UTF-8's bytes as if they were Latin-1.
            expression = expression.encode("latin-1").decode()
        return f"({expression})"
    if type_name in _NUMBERS or type_name == "bit":
        return default
    escaped = default.replace("\\", "\\\\").replace("'", "''")
    return f"'{escaped}'"
