"""A table's mapping with the API on top of it."""

import re

from dbjavagenix_tui.codegen.java.naming import bean_name
from dbjavagenix_tui.codegen.java.types import JavaType
from dbjavagenix_tui.codegen.model.api import Dto, Endpoint, PathPart
from dbjavagenix_tui.codegen.model.mapping import EntityMapping
from dbjavagenix_tui.codegen.model.properties import (
    Property,
)
from dbjavagenix_tui.codegen.model.related import Related
from dbjavagenix_tui.codegen.recipe.style import STYLED_LIKE


class Entity(EntityMapping, frozen=True, kw_only=True):
    route: str | None
    """None without a controller."""
    request: Dto
    response: Dto
    filter: Dto
    filters_like_headers: bool
    """Spring would bind a request header to one of its filters."""
    path: tuple[PathPart, ...]
    order: tuple[Property, ...]
    """The order of a list that asks for none. It also breaks ties."""
    endpoints: tuple[Endpoint, ...] = ()
    """Those that its controller has, or would have."""
    operations: tuple[Endpoint, ...] = ()
    """The same, with those whose service methods only the service itself calls."""
    not_found: str = ""
    """Java for the exception that a missing row throws."""
    extends: dict[str, str] = {}
    """What its classes extend, by role."""
    class_annotations: dict[str, tuple[str, ...]] = {}
    """Those that the house style adds, by role."""
    feature: str = ""
    keyed_request: bool = False
    """An update takes the key from its request."""
    related: Related = Related()
    entry: Dto | None = None
    """What its parent's request holds of one row."""

    @property
    def other_types(self) -> list[JavaType]:
        """The classes outside `classes` that its files may name."""
        return [*(each.type for each in self.relations), *self.related.types]

    @property
    def is_extended(self) -> bool:
        """Whether it has more than the first edition's API on a table of its own."""
        new = (each.operation in STYLED_LIKE for each in self.operations)
        return self.api == 2 or self.related != Related() or any(new)

    @property
    def permissions(self) -> list[str]:
        """The names that its endpoints' guards ask for."""
        guards = (guard for each in self.endpoints if self.route for guard in each.guards)
        found = (
            re.findall(r"'([^']+)'", each) or re.findall(r'"([\w:.-]+)"', each) for each in guards
        )
        return list(dict.fromkeys(name for names in found for name in names))

    @property
    def unguarded(self) -> list[Endpoint]:
        return [each for each in self.endpoints if self.route and not each.guards]

    @property
    def filter_name(self) -> str:
        """Spring's name for the filter among a controller's parameters."""
        return bean_name(self.filter.type.name)

    @property
    def checks_on_update(self) -> bool:
        """Whether a PUT must give something that a POST need not: the key in its body."""
        return self.keyed_request and not all(each.required for each in self.key)

    @property
    def binds_dates(self) -> bool:
        """Whether a filter takes a Date or a Timestamp, which Spring cannot read by itself."""
        return any(each.java_type in ("Date", "Timestamp") for each in self.properties)

    @property
    def has_location(self) -> bool:
        """Whether the answer to a POST can say where the row is."""
        return bool(self.path) and all(part.read for part in self.path)
