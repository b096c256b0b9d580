"""Every decision about the generated code, as frozen values that templates only lay out."""

from dbjavagenix_tui.codegen.java.types import JavaType
from dbjavagenix_tui.codegen.model.api import (
    Binding,
    Dto,
    Endpoint,
    Location,
    Member,
    Method,
    Operator,
    Parameter,
    PathPart,
)
from dbjavagenix_tui.codegen.model.context import Context, GroupSettings, Notice, Placement, Skipped
from dbjavagenix_tui.codegen.model.entity import Entity
from dbjavagenix_tui.codegen.model.mapping import Classes, EntityMapping
from dbjavagenix_tui.codegen.model.platform import Platform
from dbjavagenix_tui.codegen.model.properties import (
    Constant,
    Fetched,
    Insertion,
    JavaEnum,
    Literal,
    Property,
    ServerValue,
    SoftDelete,
    Version,
)
from dbjavagenix_tui.codegen.model.related import (
    Guard,
    Join,
    Key,
    Lookup,
    Owner,
    Part,
    Query,
    Reference,
    Related,
    Removal,
    Tree,
)
from dbjavagenix_tui.codegen.model.relations import Relation, RelationKind
from dbjavagenix_tui.codegen.recipe.style import Operation, Place

__all__ = [
    "Binding",
    "Classes",
    "Constant",
    "Context",
    "Dto",
    "Endpoint",
    "Entity",
    "EntityMapping",
    "Fetched",
    "GroupSettings",
    "Guard",
    "Insertion",
    "JavaEnum",
    "JavaType",
    "Join",
    "Key",
    "Literal",
    "Location",
    "Lookup",
    "Member",
    "Method",
    "Notice",
    "Operation",
    "Operator",
    "Owner",
    "Parameter",
    "Part",
    "PathPart",
    "Place",
    "Placement",
    "Platform",
    "Property",
    "Query",
    "Reference",
    "Related",
    "Relation",
    "RelationKind",
    "Removal",
    "ServerValue",
    "Skipped",
    "SoftDelete",
    "Tree",
    "Version",
]
