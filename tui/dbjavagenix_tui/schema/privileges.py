"""Warnings of tables that the account cannot see or read whole."""

from collections.abc import Collection, Iterable

from dbjavagenix_tui.schema.catalog import Draft, table_id
from dbjavagenix_tui.text import first_few

_MOST_NAMED = 10


def privilege_warnings(
    unreadable: Iterable[tuple[Draft, Collection[str]]],
    default_schema: str,
    with_hidden_columns: Iterable[Draft] = (),
) -> list[str]:
    """`unreadable` pairs a table with its columns that are in the catalog but may not be read."""

    def name(draft: Draft) -> str:
        return table_id(draft.schema, draft.name, default_schema)

    warnings = [
        f"{name(draft)} has columns that this user may not see, so its code lacks them. "
        "Grant SELECT on the whole table, or generate as another user."
        for draft in with_hidden_columns
    ]
    whole = []
    for draft, columns in unreadable:
        if len(columns) == len(draft.columns):
            whole.append(name(draft))
        else:
            warnings.append(
                f"{name(draft)}: this user may not read {first_few(sorted(columns), _MOST_NAMED)}, "
                "so the generated queries fail under it."
            )
    if whole:
        warnings.append(
            "Unreadable for this user, so the generated queries fail under it: "
            f"{first_few(sorted(whole), _MOST_NAMED)}."
        )
    return warnings
