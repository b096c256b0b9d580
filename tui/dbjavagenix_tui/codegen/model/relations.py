"""How one generated table refers to another."""

from msgspec import Struct

from dbjavagenix_tui.codegen.java.types import JavaType
from dbjavagenix_tui.codegen.recipe.model import RelationKind as RelationKind


class Relation(Struct, frozen=True):
    name: str
    accessor: str
    type: JavaType
    """The target's entity class, or a list of it in an entity's field for children or links."""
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
