"""What all the tables of the recipe's TOML have in common."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, defstruct


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A TOML table of the recipe."""


def keyed(kind: object, defaults: Mapping[str, object]) -> Any:
    """A base class for a section whose keys come from the table of artifacts."""
    fields: list[Any] = [(key, kind, default) for key, default in defaults.items()]
    return defstruct("Keys", fields, bases=(Section,), frozen=True)
