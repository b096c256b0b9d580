"""Recipe settings that the schema or the project suggests, and how a run treats them.

An id stands for itself and for all ids that continue it after a colon: `relation` for every
relation, `style` for every convention of the house style.
"""

from collections.abc import Collection, Iterator
from enum import StrEnum, auto

from msgspec import Struct

from dbjavagenix_tui.codegen.recipe.model import Group, TableOverride

STYLE = "style"
RELATION = "relation"


class Settings(Struct, frozen=True, kw_only=True):
    options: dict[str, object] = {}
    """For `[options]`, by dotted key."""
    tables: dict[str, TableOverride] = {}
    """For `[table.NAME]`, by table id. Only what is set in an override counts."""
    group: Group | None = None
    """Its tables move into a group with its options."""
    like: str = ""


class Treatment(StrEnum):
    APPLIED = auto()
    """It holds unless it is declined."""
    ASKED = auto()
    """Either answer could lose or expose data, so the files that depend on it wait for one."""
    OFFERED = auto()
    """It changes the API of a table that has code. It waits for `--suggested`, or for its id."""
    OPTIONAL = auto()
    """A matter of taste, or a guess. It waits for its id."""


class Suggestion(Settings, frozen=True, kw_only=True):
    id: str
    """The same in every run, so that the recipe can remember that it was declined."""
    text: str
    evidence: str = ""
    treatment: Treatment = Treatment.APPLIED
    layer: str = ""
    """Of a question on which only this layer of its tables depends."""

    @property
    def automatic(self) -> bool:
        return self.treatment in (Treatment.APPLIED, Treatment.OFFERED)

    @property
    def required(self) -> bool:
        return self.treatment is Treatment.ASKED


def is_style(name: str) -> bool:
    return name.partition(":")[0] == STYLE


def is_relation(name: str) -> bool:
    return name.partition(":")[0] == RELATION


def ids_for(name: str) -> Iterator[str]:
    """The ids that stand for it: `a:b:c`, `a:b` and `a`."""
    while name:
        yield name
        name = name.rpartition(":")[0]


def is_among(name: str, ids: Collection[str]) -> bool:
    return bool(ids) and any(each in ids for each in ids_for(name))
