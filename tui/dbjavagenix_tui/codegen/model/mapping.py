"""A table as a Java class: how it is stored."""

from collections.abc import Iterable
from typing import Any, Self

from msgspec import Struct, defstruct, structs

from dbjavagenix_tui.codegen.artifacts import TABLE_CLASSES, Layer
from dbjavagenix_tui.codegen.java.types import JavaType
from dbjavagenix_tui.codegen.model.properties import (
    Fetched,
    Insertion,
    JavaEnum,
    Property,
    SoftDelete,
    Version,
)
from dbjavagenix_tui.codegen.model.scope import NO_SCOPE, Scope, ScopedKey, ScopeKind
from dbjavagenix_tui.codegen.recipe.model import Flavor
from dbjavagenix_tui.codegen.recipe.style import USUAL_OPERATIONS, Operation
from dbjavagenix_tui.schema.model import Table

_Roles: Any = defstruct("Roles", [(a.role.value, JavaType) for a in TABLE_CLASSES], frozen=True)


class Classes(_Roles):  # type: ignore[misc]
    """A table's classes, each a JavaType under the name of its role."""


class EntityMapping(Struct, frozen=True, kw_only=True):
    """The part of an Entity that the flavor maps. DTOs and endpoints are built on the result."""

    table: Table
    flavor: Flavor
    """The project's, unless that flavor's library cannot handle the table."""
    layers: tuple[Layer, ...]
    classes: Classes
    label: str
    """Its name in a sentence: `sys user`."""
    plural_label: str
    sql: str
    properties: tuple[Property, ...]
    key: tuple[Property, ...]
    insertion: Insertion | None
    """None where rows cannot be created."""
    can_update: bool
    can_delete: bool
    soft_delete: SoftDelete | None
    version: Version | None
    superclass: JavaType | None
    enums: tuple[JavaEnum, ...]
    """Those that its properties use, shared ones too."""
    library_id: tuple[Property, ...] = ()
    """What MyBatis-Plus or JPA is told that the key is. Not every key can be told."""
    annotations: tuple[str, ...] = ()
    datasource: str = ""
    """The name by which dynamic-datasource selects its database, unless that is the primary one."""
    group: str = ""
    """The recipe's group whose options hold for it."""
    wanted: tuple[Operation, ...] = USUAL_OPERATIONS
    """The operations that the recipe asks for, whether or not the table allows them."""
    label_column: str = ""
    """As the recipe names it."""
    scope: Scope = NO_SCOPE
    """Without what the project's own library does for it."""
    scoped_keys: tuple[ScopedKey, ...] = ()
    """Its foreign keys to tables with a scope."""
    scoped_cascades: tuple[ScopedKey, ...] = ()
    """The rows that a delete would take along, and that may be another's."""

    def with_properties(self, properties: Iterable[Property]) -> Self:
        """Replaces the properties, in every place that refers to one."""
        new = {each.column.name: each for each in properties}

        def now(old: Property) -> Property:
            return new[old.column.name]

        insertion, marker, version = self.insertion, self.soft_delete, self.version
        if insertion:
            insertion = structs.replace(
                insertion,
                fetched=tuple(Fetched(now(each.property), each.sql) for each in insertion.fetched),
                truncated=tuple((now(each), unit) for each, unit in insertion.truncated),
                identity=insertion.identity and now(insertion.identity),
            )
        return structs.replace(
            self,
            properties=tuple(new.values()),
            key=tuple(map(now, self.key)),
            library_id=tuple(map(now, self.library_id)),
            insertion=insertion,
            soft_delete=marker and structs.replace(marker, property=now(marker.property)),
            version=version and structs.replace(version, property=now(version.property)),
        )

    @property
    def name(self) -> str:
        return str(self.classes.entity.name)

    @property
    def qualified_name(self) -> str:
        return str(self.classes.entity.qualified_name)

    @property
    def by_column(self) -> dict[str, Property]:
        return {each.column.name: each for each in self.properties}

    @property
    def composite(self) -> bool:
        return len(self.key) > 1

    @property
    def id_type(self) -> JavaType:
        return self.key[0].type if len(self.key) == 1 else self.classes.key

    @property
    def inserted(self) -> list[Property]:
        return [each for each in self.properties if each.inserted]

    @property
    def updated(self) -> list[Property]:
        return [each for each in self.properties if each.updated]

    @property
    def sortable(self) -> list[Property]:
        return [each for each in self.properties if each.sortable]

    @property
    def texts(self) -> list[Property]:
        """Those that a client may search in, or see as a row's label."""
        marker = self.soft_delete and self.soft_delete.property
        shown = (each for each in self.properties if not (each.secret or each.tenant))
        return [each for each in shown if each.searchable and each != marker]

    @property
    def ordering(self) -> list[Property]:
        """What a list can be ordered by: a key that no client may sort by still breaks ties."""
        return [each for each in self.properties if each.sortable or each.key]

    @property
    def key_first(self) -> list[Property]:
        return [*self.key, *(each for each in self.properties if not each.key)]

    @property
    def has_secrets(self) -> bool:
        return any(each.secret for each in self.properties)

    @property
    def has_zero_dates(self) -> bool:
        return any(each.zero_date for each in self.properties)

    @property
    def has_defaults(self) -> bool:
        return any(each.defaulted for each in self.properties)

    @property
    def keeps_values(self) -> bool:
        return any(each.kept and each.updated for each in self.properties)

    @property
    def may_be_empty(self) -> bool:
        """Whether a row can be all NULL, which MyBatis reads as no object at all."""
        return not self.key and all(each.column.nullable for each in self.listed or self.properties)

    @property
    def listed(self) -> tuple[Property, ...]:
        """What a list reads, if that is not all."""
        small = tuple(each for each in self.properties if not each.large)
        return small if len(small) < len(self.properties) else ()

    @property
    def hides_rows(self) -> bool:
        return self.soft_delete is not None or self.is_scoped

    @property
    def is_scoped(self) -> bool:
        return bool(self.scope or self.tenant)

    @property
    def scope_kinds(self) -> set[ScopeKind]:
        return {
            *(each.kind for each in self.scope.conditions),
            *[ScopeKind.TENANT] * bool(self.tenant),
        }

    @property
    def only_grants(self) -> bool:
        """Whether a row is a right and nothing else, so that to delete it takes one away."""
        return bool(self.granting) and all(
            each.grants or each.read_only for each in self.properties
        )

    @property
    def granting(self) -> list[Property]:
        return [each for each in self.properties if each.grants]

    @property
    def patches(self) -> bool:
        return self.can_update and Operation.PATCH in self.wanted

    @property
    def takes_requests(self) -> bool:
        return self.insertion is not None or self.can_update

    @property
    def tenant(self) -> Property | None:
        return next((each for each in self.properties if each.tenant), None)

    @property
    def set_by_service(self) -> list[Property]:
        return [each for each in self.properties if each.server and each.server.java]

    @property
    def binds_bytes(self) -> bool:
        return any(each.as_bytes for each in self.properties)

    @property
    def binds_text(self) -> bool:
        return any(each.as_text for each in self.properties)
