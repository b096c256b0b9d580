"""The DTOs and endpoints of a table."""

import builtins
import re
from enum import StrEnum

from msgspec import Struct

from dbjavagenix_tui.codegen.java.types import JavaType
from dbjavagenix_tui.codegen.model.properties import Property
from dbjavagenix_tui.codegen.recipe.style import Operation, Place


class Operator(StrEnum):
    EQUALS = "="
    FROM = ">="
    TO = "<="
    CONTAINS = "contains"
    IS_NULL = "is null"


class Member(Struct, frozen=True, gc=False):
    """A component of a DTO."""

    name: str
    property: Property | None
    """None for a member that is no column. It then has `own_type` and, in a response, `source`."""
    accessor: str
    read: str
    """The call that reads it: `name()` of a record, `getName()` of a class."""
    annotations: tuple[str, ...] = ()
    operator: Operator = Operator.EQUALS
    """How a filter compares."""
    own_type: JavaType | None = None
    source: str = ""
    """Java that gives its value from `entity`."""

    @builtins.property
    def column_property(self) -> Property:
        """For a filter's member, which always has one."""
        assert self.property is not None
        return self.property

    @builtins.property
    def type(self) -> JavaType:
        return self.own_type or self.column_property.type

    @builtins.property
    def plain_type(self) -> str:
        """Without the constraints on a list's elements, which must stand only once."""
        return re.sub(r"@\w+ ", "", self.type.name)

    @builtins.property
    def many(self) -> bool:
        """Whether it is a filter that takes several values, and matches any of them."""
        return self.property is not None and self.type.name.endswith(">")

    @builtins.property
    def comment(self) -> str:
        return self.property.column.comment if self.property else ""

    @builtins.property
    def from_entity(self) -> str:
        return self.source or f"entity.get{self.column_property.accessor}()"


class Dto(Struct, frozen=True):
    """Prints as its simple name."""

    type: JavaType
    members: tuple[Member, ...]
    record: bool
    implements: str = ""

    def __str__(self) -> str:
        return self.type.name

    @property
    def columns(self) -> list[Member]:
        """The members that are columns."""
        return [each for each in self.members if each.property]

    @property
    def others(self) -> list[Member]:
        return [each for each in self.members if not each.property]

    @property
    def given(self) -> list[Member]:
        """The members of a response that its converter takes as parameters."""
        return [each for each in self.others if each.source.isidentifier()]

    def read(self, source: Property | str) -> str:
        name = source if isinstance(source, str) else source.name
        return next(each.read for each in self.members if each.name == name)


class PathPart(Struct, frozen=True):
    """A key column as a controller's parameter."""

    variable: str
    property: Property
    annotations: tuple[str, ...]
    read: str
    """The call that reads it from a response."""
    enum: bool
    binary: bool
    length: int | None = None
    """Of a binary key whose column pads shorter values."""


class Parameter(Struct, frozen=True):
    """Prints as its declaration."""

    type: str
    name: str
    annotations: tuple[str, ...] = ()
    place: Place | None = None
    """None in a service's method."""

    def __str__(self) -> str:
        return " ".join((*self.annotations, self.type, self.name))


class Method(Struct, frozen=True):
    """Prints as its signature, without modifiers."""

    result: str
    name: str
    parameters: tuple[Parameter, ...]

    def __str__(self) -> str:
        return f"{self.result} {self.name}({', '.join(map(str, self.parameters))})"


class Binding(Struct, frozen=True):
    """A controller's method that prepares Spring's binder for one parameter."""

    attribute: str
    """Spring's name for the parameter."""
    name: str
    statement: str


class Location(Struct, frozen=True):
    """Where a new row can be read."""

    path: str
    values: tuple[str, ...]
    """Java for each variable of the path, given the response `created`."""


class Endpoint(Struct, frozen=True, kw_only=True):
    operation: Operation
    verb: str
    path: str
    """What follows the entity's route."""
    annotations: tuple[str, ...]
    handler: Method
    """The controller's method."""
    service: Method
    call: str
    """Java by which the handler calls the service."""
    result: str
    """Java for what the handler returns. Empty if it returns nothing."""
    location: Location | None = None
    statements: tuple[str, ...] = ()
    """What the handler does before it returns."""
    guards: tuple[str, ...] = ()
    """Those of its annotations, and of its controller's, that check a permission."""
