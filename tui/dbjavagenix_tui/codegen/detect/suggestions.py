"""Options that the tables themselves suggest. None applies until the user accepts it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.java_syntax import is_identifier
from dbjavagenix_tui.schema.model import Column, Table
from dbjavagenix_tui.text import counted

_NOISE_PREFIXES = {"t_", "tb_", "tbl_", "tab_"}
_DELETED_FLAGS = {"deleted", "is_deleted", "del_flag", "delete_flag", "is_del", "isdeleted"}
_DELETED_TIMES = {"deleted_at", "deleted_on", "delete_time", "deletedat"}
_VERSIONS = {"version", "lock_version", "row_version", "revision"}


class Suggestion(Struct, frozen=True):
    text: str
    options: dict[str, object]
    """What accepting it sets."""


def prefix_of(table_name: str) -> str:
    """`sys_` for `sys_user`; empty for a name of one word."""
    found = re.match(r"[^\W_]+_(?=.)", table_name)
    return found[0] if found else ""


def suggest(tables: Sequence[Table], options: Options) -> list[Suggestion]:
    found = list(_prefixes(tables, options))
    columns = [column for table in tables for column in table.columns]
    if not options.soft_delete_column:
        found += _soft_delete(columns)
    if not options.version_column:
        found += _version(columns)
    return found


def _prefixes(tables: Sequence[Table], options: Options) -> Iterator[Suggestion]:
    names = {table.name.lower() for table in tables}
    taken = {prefix.lower() for prefix in (*options.strip_prefixes, *options.prefix_groups)}
    for prefix, count in Counter(map(prefix_of, sorted(names))).most_common(6):
        word = prefix[:-1]
        # order_item beside orders is a child table, not a member of a group.
        if not prefix or count < 2 or prefix in taken or names & {word, f"{word}s"}:
            continue
        where = counted(count, "table")
        stripped = [*options.strip_prefixes, prefix]
        yield Suggestion(f"Strip the prefix {prefix} ({where})", {"strip_prefixes": stripped})
        if prefix not in _NOISE_PREFIXES and count < len(names) and is_identifier(word):
            package = "system" if word == "sys" else word
            yield Suggestion(
                f"Group {prefix} into the sub-package {package} ({where})",
                {"prefix_groups": {**options.prefix_groups, prefix: package}},
            )


def _commonest(columns: list[Column]) -> tuple[Column, str]:
    name, count = Counter(column.name for column in columns).most_common(1)[0]
    return next(column for column in columns if column.name == name), counted(count, "table")


def _soft_delete(columns: list[Column]) -> Iterator[Suggestion]:
    if found := [each for each in columns if each.name.lower() in _DELETED_FLAGS | _DELETED_TIMES]:
        column, where = _commonest(found)
        live, deleted = ("null", "now") if column.name.lower() in _DELETED_TIMES else ("0", "1")
        # Some schemas mark a deleted row with 2, and say so in the column's comment.
        stated = re.search(r"(\d)\s*(?:[=:：]|代表|表示)?\s*(?:已?删除|deleted)", column.comment)
        if stated and stated[1] != live:
            deleted = stated[1]
        yield Suggestion(
            f"Soft-delete by {column.name}: {live} is live, {deleted} is deleted ({where})",
            {
                "soft_delete_column": column.name,
                "soft_delete_live": live,
                "soft_delete_deleted": deleted,
            },
        )


def _version(columns: list[Column]) -> Iterator[Suggestion]:
    if found := [c for c in columns if c.name.lower() in _VERSIONS and "int" in c.type.name]:
        column, where = _commonest(found)
        yield Suggestion(
            f"Lock optimistically by {column.name} ({where})", {"version_column": column.name}
        )
