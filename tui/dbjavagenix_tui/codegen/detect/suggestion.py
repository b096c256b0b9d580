"""What a suggestion is."""

from collections.abc import Sequence

from msgspec import Struct

from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, TableOverride
from dbjavagenix_tui.text import counted


class Suggestion(Struct, frozen=True):
    """Recipe settings that apply only once the user accepts them."""

    text: str
    options: dict[str, object]
    """By dotted key, as `with_options` takes them."""
    id: str = ""
    """The same in every run, so that the recipe can remember that it was declined."""
    evidence: str = ""
    columns: dict[str, ColumnOverride] = {}
    """For `[columns]`. Only what is set in an override counts."""
    tables: dict[str, dict[str, ColumnOverride]] = {}
    """For `[table.NAME.columns]`, by table id and column."""
    automatic: bool = True
    """If not, it is a matter of taste, which is never accepted unasked."""
    overrides: dict[str, TableOverride] = {}
    """For `[table.NAME]`, by table id: relations to add, or a key."""


def in_tables(ids: Sequence[str]) -> str:
    """`orders`, or `3 tables, such as orders`."""
    return ids[0] if len(ids) == 1 else f"{counted(len(ids), 'table')}, such as {ids[0]}"
