"""How one generated table refers to another."""

from msgspec import Struct

from dbjavagenix_tui.codegen.java.types import JavaType
from dbjavagenix_tui.codegen.model.properties import Property
from dbjavagenix_tui.codegen.recipe.model import RelationKind as RelationKind


class Relation(Struct, frozen=True):
    name: str
    accessor: str
    type: JavaType
    """The target's entity class."""
    kind: RelationKind = RelationKind.REFERENCE
    source: str = ""
    """The id of the table that has the relation."""
    columns: tuple[str, ...] = ()
    target: str = ""
    target_columns: tuple[str, ...] = ()
    link_table: str = ""
    declared: bool = True
    """By a foreign key, and not inferred from names."""


class Association(Struct, frozen=True, kw_only=True):
    """An entity's field for a related row, or for a collection of them."""

    name: str
    accessor: str
    target: JavaType
    collection: str = ""
    """`List` or `Set`."""
    annotations: tuple[str, ...] = ()
    comment: str = ""
    copies: tuple[tuple[Property, Property], ...] = ()
    """The columns that its setter fills, each from a property of the target."""
    is_owner: bool = False
    """It holds the owner of a list, which may have no key yet when the setter is called."""

    @property
    def type(self) -> str:
        return f"{self.collection}<{self.target}>" if self.collection else self.target.name
