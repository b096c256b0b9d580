"""A table's mapping with the API on top of it."""

import re

from dbjavagenix_tui.codegen.java.types import JavaType
from dbjavagenix_tui.codegen.model.api import Binding, Dto, Endpoint, PathPart
from dbjavagenix_tui.codegen.model.house import HouseCode
from dbjavagenix_tui.codegen.model.mapping import EntityMapping
from dbjavagenix_tui.codegen.model.properties import (
    Property,
)
from dbjavagenix_tui.codegen.model.related import NOT_RELATED, Part, Query, Related
from dbjavagenix_tui.codegen.model.relations import Association, Relation
from dbjavagenix_tui.codegen.model.scope import CallerValue, values_of
from dbjavagenix_tui.codegen.model.testing import TableTest
from dbjavagenix_tui.codegen.recipe.style import Operation
from dbjavagenix_tui.java.syntax import bean_name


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
    """Java for the exception that a missing row throws, given its `id`."""
    not_saved: str = ""
    """The same, given the `entity`."""
    may_grant: str = ""
    """Java that tells whether the caller may change what grants rights. Empty if nobody may."""
    nested: bool = False
    """Its rows are served only in their owner's lists, so it has no service and no controller."""
    extends: dict[str, str] = {}
    """What its classes extend, by role."""
    class_annotations: dict[str, tuple[str, ...]] = {}
    """Those that the house style adds, by role."""
    feature: str = ""
    keyed_request: bool = False
    """An update takes the key from its request."""
    associations: tuple[Association, ...] = ()
    related: Related = NOT_RELATED
    entry: Dto | None = None
    """What its parent's request holds of one row."""
    finders: tuple[Query, ...] = ()
    """Its DAO's methods for unique keys."""
    searched: tuple[Property, ...] = ()
    """The columns in which the filter `q` looks."""
    bindings: tuple[Binding, ...] = ()
    page_parameters: str = ""
    """Java for the names of the parameters that its list takes beside the filter's."""
    house: HouseCode | None = None
    """Its files, if a house style gives them in place of the built-in templates."""
    test: TableTest | None = None

    @property
    def lists_to_remove(self) -> list[Part]:
        """Those that its `delete` deals with first. A soft delete leaves all as they are."""
        return [] if self.soft_delete else self.related.removed

    @property
    def updated_by_entry(self) -> list[Property]:
        """What its parent's request can change of a row."""
        parent = [p for each in self.related.parts if not each.lookup for p in each.key.columns]
        return [each for each in self.updated if each not in parent]

    @property
    def dao_queries(self) -> list[Query]:
        """Its DAO's methods that read its own rows, by a unique key or by their owner."""
        return [*self.finders, *self.related.queries]

    @property
    def reads_to_delete(self) -> bool:
        checks = self.scope or self.scoped_cascades or self.only_grants
        return bool(self.lists_to_remove or self.related.owner or checks)

    @property
    def list_values(self) -> list[CallerValue]:
        """What the conditions of its list need to know of the caller."""
        linked = (each.lookup.key.target for each in self.related.lists if each.lookup)
        return values_of(each.scope for each in (self, *linked))

    @property
    def asks_caller(self) -> bool:
        targets = (each.key.target for each in self.related.lookups)
        is_set = any(each.tenant and each.server for each in self.properties)
        checks = self.scoped_keys or self.scoped_cascades
        return bool(self.scope or checks or is_set or any(e.scope for e in targets))

    @property
    def locks(self) -> bool:
        """Whether its service reads a row for a write."""
        walks = not self.nested and any(each.in_tree for each in self.related.guards)
        deletes = self.has(Operation.DELETE) and self.reads_to_delete
        return bool(self.has(Operation.UPDATE) or self.has(Operation.PATCH) or deletes or walks)

    def has(self, operation: str) -> bool:
        return any(each.operation == operation for each in self.operations)

    @property
    def other_types(self) -> list[JavaType]:
        """The classes outside `classes` that its files may name."""
        tests = self.test.others if self.test else ()
        return [*self.related.types, *([self.entry.type] if self.entry else ()), *tests]

    @property
    def relations(self) -> list[Relation]:
        return self.related.relations

    @property
    def permissions(self) -> list[str]:
        """The names that its endpoints' guards ask for."""
        guards = (guard for each in self.endpoints if self.route for guard in each.guards)
        found = (
            re.findall(r"'([^']+)'", each) or re.findall(r'"([\w:.-]+)"', each) for each in guards
        )
        holders = (self, *(each.key.holder for each in self.related.written))
        grants = self.may_grant * bool(self.route and any(each.granting for each in holders))
        granting = re.findall(r'"([\w.-]+:[\w:.-]+)"', grants)
        return list(dict.fromkeys(name for names in (*found, granting) for name in names))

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
    def has_label_with_comma(self) -> bool:
        return any("," in each.label for enum in self.enums for each in enum.constants)

    @property
    def has_location(self) -> bool:
        """Whether the answer to a POST can say where the row is."""
        return bool(self.path) and all(part.read for part in self.path)
