"""How one generated table refers to another."""

from enum import StrEnum, auto

from msgspec import Struct

from dbjavagenix_tui.codegen.java.types import JavaType


class RelationKind(StrEnum):
    REFERENCE = auto()
    """The source's columns name one row of the target."""
    CHILDREN = auto()
    """Rows of the target belong to a row of the source."""
    LINKS = auto()
    """A link table pairs rows of the two."""
    TREE = auto()
    """A row's parent is in the same table."""


class Relation(Struct, frozen=True):
    name: str
    accessor: str
    type: JavaType
    """The target's entity class."""
    annotations: tuple[str, ...] = ()
    """The flavor's mapping of the entity's field."""
    kind: RelationKind = RelationKind.REFERENCE
    source: str = ""
    """The id of the table that has the relation."""
    columns: tuple[str, ...] = ()
    target: str = ""
    target_columns: tuple[str, ...] = ()
    link_table: str = ""
    declared: bool = True
    """By a foreign key, and not inferred from names."""
