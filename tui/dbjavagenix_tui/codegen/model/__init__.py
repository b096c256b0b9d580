"""Every decision about the generated code, as frozen values that templates only lay out."""

import builtins
from enum import StrEnum

from msgspec import Struct

from dbjavagenix_tui.codegen.recipe.model import (
    ExtraTemplate,
    Flavor,
    Layer,
    Options,
    TableOverride,
)
from dbjavagenix_tui.schema.model import Column, Engine, Table


class JavaType(Struct, frozen=True):
    """Prints as its simple name."""

    name: str
    package: str = ""
    """Empty where nothing has to be imported."""

    def __str__(self) -> str:
        return self.name

    @property
    def qualified_name(self) -> str:
        return f"{self.package}.{self.name}" if self.package else self.name


class Platform(Struct, frozen=True):
    """What the code is compiled for and runs on."""

    engine: Engine
    boot: tuple[int, int] = (3, 5)
    java: int = 17
    patch: int = 99
    """Of the Boot version."""
    driver: str | None = None
    """The word after `jdbc:` in the project's first datasource."""

    @property
    def header_binder(self) -> str:
        """The class that binds request headers to a filter, if there is one that can be stopped."""
        if (*self.boot, self.patch) < (3, 4, 1):
            return ""
        moved = (*self.boot, self.patch) >= (4, 0, 1)
        package = "support" if moved else "mvc.method.annotation"
        return f"org.springframework.web.servlet.{package}.ExtendedServletRequestDataBinder"

    @property
    def ee(self) -> str:
        return "jakarta" if self.boot >= (3, 0) else "javax"

    @property
    def records(self) -> bool:
        return self.java >= 17


class Constant(Struct, frozen=True):
    name: str
    label: str


class JavaEnum(Struct, frozen=True):
    type: JavaType
    constants: tuple[Constant, ...]
    source: str
    """The column that declares it, or the database's name for an enum that tables share."""
    table: str = ""
    """Empty for one that tables share."""


# As arrays, an entity's many properties and members are much quicker to encode for its digest.
class Property(Struct, frozen=True, gc=False, kw_only=True, array_like=True):
    """A column as Java sees it."""

    column: Column
    name: str
    """In JSON, in query strings and in the DTOs."""
    field: str
    """In the entity: the same, unless the flavor would misread that name."""
    accessor: str
    """What follows `get` and `set` in the entity."""
    type: JavaType
    sql: str
    """The column's quoted name."""
    label: str
    """Its name in a result: the column's own, unless that needs an alias."""
    label_sql: str
    as_text: bool = False
    """The driver has no faithful binding for it, so it travels through `SqlText`."""
    handler: str = ""
    """The qualified name of the MyBatis type handler that does so."""
    position: str = ""
    """The SQL function that finds a part of it."""
    compared_as: str = ""
    """A SQL function for both sides of a filter, where one value can be stored in several ways."""
    key: bool = False
    secret: bool = False
    read_only: bool = False
    """No request sets it."""
    required: bool = False
    """A POST must give it."""
    inserted: bool = True
    defaulted: bool = False
    """An insert leaves it out while it is null, for the database to fill in."""
    updated: bool = True
    kept: bool = False
    """A null in a PUT keeps its value."""
    zero_date: bool = False
    """It is NOT NULL, yet its default reads as null, so an update leaves it out while null."""
    inherited: bool = False
    sortable: bool = True
    annotations: tuple[str, ...] = ()
    """The flavor's mapping of the entity's field."""

    @property
    def java_type(self) -> str:
        return self.type.name

    @property
    def selected(self) -> str:
        """Its entry in a select list."""
        return self.sql if self.sql == self.label_sql else f"{self.sql} AS {self.label_sql}"


class Operator(StrEnum):
    EQUALS = "="
    FROM = ">="
    TO = "<="
    CONTAINS = "contains"


class Member(Struct, frozen=True, gc=False, array_like=True):
    """A component of a DTO."""

    name: str
    property: Property
    accessor: str
    read: str
    """The call that reads it: `name()` of a record, `getName()` of a class."""
    annotations: tuple[str, ...] = ()
    operator: Operator = Operator.EQUALS
    """How a filter compares."""


class Dto(Struct, frozen=True):
    """Prints as its simple name."""

    type: JavaType
    members: tuple[Member, ...]
    record: bool

    def __str__(self) -> str:
        return self.type.name

    def read(self, source: Property) -> str:
        return next(each.read for each in self.members if each.name == source.name)


class PathPart(Struct, frozen=True):
    """A key column as a controller's parameter."""

    variable: str
    property: Property
    annotations: tuple[str, ...]
    read: str
    """The call that reads it from a response."""
    enum: bool
    binary: bool


class Fetched(Struct, frozen=True):
    """A value that the database makes, asked for before the insert as it cannot be read back."""

    property: Property
    sql: str

    @builtins.property
    def selected(self) -> str:
        return f"{self.sql} AS {self.property.label_sql}"


class Literal(Struct, frozen=True):
    sql: str
    java: str


class SoftDelete(Struct, frozen=True):
    property: Property
    live: Literal
    deleted: Literal

    @builtins.property
    def condition(self) -> str:
        test = "IS NULL" if self.live.sql == "NULL" else f"= {self.live.sql}"
        return f"{self.property.sql} {test}"


class Version(Struct, frozen=True):
    property: Property
    first: str
    """Java for the version of a new row."""

    def or_zero(self, sql: str) -> str:
        return f"COALESCE({sql}, 0)" if self.property.column.nullable else sql

    @builtins.property
    def current(self) -> str:
        """SQL for the stored version."""
        return self.or_zero(self.property.sql)


class Insertion(Struct, frozen=True):
    """How a row is inserted and then found again."""

    fetched: tuple[Fetched, ...] = ()
    truncated: tuple[tuple[Property, str], ...] = ()
    """Times in the key, each with the `ChronoUnit` that its column keeps."""
    identity: Property | None = None
    """What the database numbers during the insert."""
    identity_query: str = ""
    """Reads that number back, where the driver does not return it."""
    returning: bool = False
    """The insert itself answers with the row, which has no key to be found by."""
    empty_sql: str = ""
    """What follows the table's name in an insert of nothing, if all columns may be left out."""
    own_statement: bool = False
    """The flavor's library cannot do this insert, so the DAO spells it out."""


class Relation(Struct, frozen=True):
    name: str
    accessor: str
    type: JavaType
    annotations: tuple[str, ...]


class Classes(Struct, frozen=True):
    """A table's classes, under the names that `ClassNames` gives their patterns."""

    entity: JavaType
    key: JavaType
    dao: JavaType
    converter: JavaType
    request: JavaType
    response: JavaType
    filter: JavaType
    service: JavaType
    service_impl: JavaType
    controller: JavaType


class Entity(Struct, frozen=True, kw_only=True):
    table: Table
    flavor: Flavor
    """The project's, unless that flavor's library cannot handle the table."""
    layers: tuple[Layer, ...]
    classes: Classes
    label: str
    """Its name in a sentence: `sys user`."""
    plural_label: str
    route: str | None
    sql: str
    properties: tuple[Property, ...]
    key: tuple[Property, ...]
    request: Dto
    response: Dto
    filter: Dto
    path: tuple[PathPart, ...]
    order: tuple[Property, ...]
    """Of a list that asks for none, and to break ties."""
    insertion: Insertion | None
    """None where rows cannot be created."""
    can_update: bool
    can_delete: bool
    soft_delete: SoftDelete | None
    version: Version | None
    superclass: JavaType | None
    enums: tuple[JavaEnum, ...]
    """Those that its properties use, shared ones too."""
    filters_like_headers: bool
    """Spring would bind a request header to one of its filters."""
    library_id: tuple[Property, ...] = ()
    """What MyBatis-Plus or JPA is told that the key is. Not every key can be told."""
    annotations: tuple[str, ...] = ()
    relations: tuple[Relation, ...] = ()

    @property
    def name(self) -> str:
        return self.classes.entity.name

    @property
    def qualified_name(self) -> str:
        return self.classes.entity.qualified_name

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
    def checks_on_create(self) -> bool:
        """Whether a POST must give something that a PUT need not."""
        return any(each.required and (each.kept or not each.updated) for each in self.properties)

    @property
    def keeps_values(self) -> bool:
        return any(each.kept and each.updated for each in self.properties)

    @property
    def has_location(self) -> bool:
        """Whether the answer to a POST can say where the row is."""
        return bool(self.path) and all(part.read for part in self.path)

    @property
    def may_be_empty(self) -> bool:
        """Whether a row can be all NULL, which MyBatis reads as no object at all."""
        return not self.key and all(each.column.nullable for each in self.properties)


class Placement(Struct, frozen=True):
    """Where the project wants files, and what it has to be told about them."""

    java_dir: str = "src/main/java"
    resources_dir: str = "src/main/resources"
    mapper_location: str = ""
    """The pattern that XML mappers must match. Empty: they stand beside their DAO."""
    mapper_scan: tuple[str, ...] = ()
    """Packages for a `@MapperScan` of our own, where the project's miss the DAOs."""
    naming_strategy: str = ""
    """Hibernate's naming strategy, if it would change a quoted name."""


class Skipped(Struct, frozen=True):
    name: str
    reason: str


class Notice(Struct, frozen=True):
    table: str
    message: str


class Context(Struct, frozen=True, kw_only=True):
    options: Options
    platform: Platform
    placement: Placement
    entities: tuple[Entity, ...]
    support: dict[str, JavaType]
    """The shared classes by their usual names, which they keep unless the project has them."""
    controller_annotations: tuple[str, ...]
    imports: dict[str, str]
    """Simple to qualified name, for the types that the options and the support classes bring."""
    binds_text: bool
    """Whether any column travels through `SqlText`."""
    templates: tuple[ExtraTemplate, ...]
    skipped: tuple[Skipped, ...]
    warnings: tuple[Notice, ...]
    settled: dict[str, TableOverride]
    """Names given to settle a clash. Recorded in the recipe, they hold from then on."""
