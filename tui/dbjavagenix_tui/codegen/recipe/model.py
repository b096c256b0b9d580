"""The recipe: every choice that a user makes, as `dbjavagenix.toml` stores it."""

import re
from enum import StrEnum
from typing import Any, Literal

from msgspec import field

from dbjavagenix_tui.codegen.artifacts import ARTIFACTS, TABLE_CLASSES, USUAL_LAYERS, Layer
from dbjavagenix_tui.codegen.recipe.section import Section, keyed
from dbjavagenix_tui.codegen.recipe.style import (
    USUAL_OPERATIONS,
    Annotations,
    Endpoints,
    Extends,
    Modules,
    Operation,
    Paging,
    Results,
    Visibility,
)

FORMAT = 2


class Flavor(StrEnum):
    MYBATIS = "mybatis"
    MYBATIS_PLUS = "mybatis-plus"
    MYBATIS_PLUS_MIXED = "mybatis-plus-mixed"
    JPA = "jpa"


_ClassKeys = keyed(str, {each.role.value: each.class_pattern or "" for each in TABLE_CLASSES})
_PackageKeys = keyed(str, {a.package: a.package.replace("_", ".") for a in ARTIFACTS if a.package})


class ClassNames(_ClassKeys):  # type: ignore[misc,valid-type]
    """A pattern for each of a table's classes, in which `{name}` is the table's class name."""


class Packages(_PackageKeys):  # type: ignore[misc,valid-type]
    """Sub-packages of the base package."""


class Options(Section, frozen=True):
    """What holds for every table, once the project's conventions and the recipe are laid over."""

    flavor: Flavor = Flavor.MYBATIS
    package: str = "com.example"
    layers: tuple[Layer, ...] = USUAL_LAYERS
    lombok: bool = False
    openapi: bool = False
    mapstruct: bool = False
    author: str = ""
    route_prefix: str = "/api"
    strip_prefixes: tuple[str, ...] = ()
    prefix_groups: dict[str, str] = {}
    """Table prefix to sub-package: `sys_` to `system`."""
    ids_as_strings: bool = False
    soft_delete_column: str = ""
    soft_delete_live: str = "0"
    """A value as the column holds it, or `null`."""
    soft_delete_deleted: str = "1"
    """A value as the column holds it, or `now` for a timestamp."""
    version_column: str = ""
    superclass: str = ""
    superclass_columns: tuple[str, ...] = ()
    controller_annotations: tuple[str, ...] = ()
    """Java source, with qualified names: `@org.acme.Audited("x")`."""
    error_handler: bool = True
    class_names: ClassNames = ClassNames()
    packages: Packages = Packages()
    tenant_column: str = ""
    """Each caller reaches only the rows that have their tenant in it."""
    current_tenant: str = ""
    """Java for the caller's tenant, in place of the project's plugin or `@TenantId`."""
    tenant_claim: str = ""
    """The bearer token's claim that holds it."""
    may_grant: str = ""
    """Java that tells whether the caller may change a column that grants rights."""
    feature: str = ""
    """What stands for `{feature}`. Empty: the first word of the table's name."""
    route: str = ""
    """A pattern for a table's whole route, in place of `route_prefix` and its plural."""
    operations: tuple[Operation, ...] = USUAL_OPERATIONS
    endpoints: Endpoints = Endpoints()
    results: Results = Results()
    paging: Paging = Paging()
    not_found: str = ""
    """Java for the exception that a missing row throws."""
    modules: Modules = Modules()
    xml_location: str = ""
    """Where XML mappers go, in place of the project's `mapper-locations`."""
    extends: Extends = Extends()
    visibility: Visibility = Visibility()
    annotations: Annotations = Annotations()
    service_interface: bool = True
    """Without it the service is one class, with the name and package of `service`."""
    superclasses: tuple[str, ...] = ()
    """Without `superclass`, an entity extends the one of these that fits its columns best."""
    records: bool = True
    date_type: str = ""
    """The Java type for a date with a time and no zone."""
    date_format: str = ""
    """Its pattern in JSON and in filters."""
    update_skips_missing: bool = False
    current_user: str = ""
    """Java for the signed-in user's name, for owners and for `set_by = "user"`."""
    current_user_id: str = ""
    """The same for their id."""
    hash_password: str = ""
    """Java for the hash of `{value}`, in place of the project's `PasswordEncoder`."""
    header: str = ""
    """A comment that each Java file starts with."""
    indent: str = "    "
    swagger2: bool = False
    style: str = ""
    """A folder of templates that were made from one of the project's features."""

    def package_of(self, key: str) -> str:
        """The full name of a package in `[packages]`."""
        name = f"{self.package}.{getattr(self.packages, key)}".rstrip(".")
        return re.sub(r"\{feature(:\w+)?\}", self.feature or "feature", name)


class SetBy(StrEnum):
    """Where the value of a column that the server owns comes from."""

    DATABASE = "database"
    FRAMEWORK = "framework"
    """A MetaObjectHandler, or Spring Data's auditing."""
    CLOCK = "clock"
    USER = "user"
    UUID = "uuid"
    SNOWFLAKE = "snowflake"
    SERVICE = "service"
    """The user's own code, on each write."""


class SetOn(StrEnum):
    CREATE = "create"
    UPDATE = "update"
    """On create too."""


class ColumnOverride(Section, frozen=True):
    name: str | None = None
    type: str | None = None
    omit: bool | None = None
    read_only: bool | None = None
    secret: bool | None = None
    set_by: SetBy | None = None
    expression: str | None = None
    """Java for its value, in place of `set_by`."""
    set_on: SetOn | None = None
    live: str | None = None
    """With `deleted`, it makes this the soft-delete column of its table."""
    deleted: str | None = None
    version: bool | None = None
    enum: bool | None = None
    """It gets a Java enum of the values that its CHECK lists."""
    hashed: bool | None = None
    """It is a secret that the service hashes."""
    grants: bool | None = None
    """It grants rights, so only a caller for whom `may_grant` holds can change it."""


class RelationKind(StrEnum):
    REFERENCE = "reference"
    """The source's columns name one row of the target."""
    CHILDREN = "children"
    """Rows of the target belong to a row of the source."""
    LINKS = "links"
    """A link table pairs rows of the two."""
    TREE = "tree"
    """A row's parent is in the same table."""


class RelationSetting(Section, frozen=True):
    kind: RelationKind
    target: str
    columns: tuple[str, ...]
    """The foreign key: in the table itself, or else in its children's or in the link table."""
    through: str = ""
    """The link table."""
    target_columns: tuple[str, ...] = ()
    """Those of the link table that name the target."""
    on_delete: Literal["", "cascade"] = ""
    """`cascade` deletes children with their parent, even where the foreign key does not."""

    @property
    def part(self) -> str:
        """The table of the children or the links, which has `columns`. Empty for other kinds."""
        return self.through or (self.target if self.kind is RelationKind.CHILDREN else "")


class TableOverride(Section, frozen=True):
    class_name: str | None = field(name="class", default=None)
    route: str | None = None
    """What follows the route prefix: `orders`."""
    key: tuple[str, ...] | None = None
    layers: tuple[Layer, ...] | None = None
    columns: dict[str, ColumnOverride] = {}
    datasource: str | None = None
    """The name of the project's datasource that has the table, unless that is the primary one."""
    operations: tuple[Operation, ...] | None = None
    label: str | None = None
    """The column that stands for a row in a reference to it."""
    owner: str | None = None
    """The column that says whose row it is. Each caller reaches only their own."""
    shared: bool | None = None
    """It has no tenant, and takes no owner from the rows that it refers to."""
    relations: dict[str, RelationSetting] = {}
    """By the name that each has in the API."""


class Group(Section, frozen=True):
    """Tables with options of their own, which are laid over the recipe's."""

    tables: tuple[str, ...] = ()
    like: str = ""
    datasource: str = ""
    options: dict[str, Any] = {}


class Connection(Section, frozen=True):
    """Where the tables are: a Spring profile of the project, a URL without its password, or SQL."""

    profile: str = ""
    url: str = ""
    schemas: tuple[str, ...] = ()
    sql: tuple[str, ...] = ()
    """Files and folders, from the project's root."""
    engine: str = ""
    """What the SQL is written for. Without `sql`, that is the project's own."""
    placeholders: dict[str, str] = {}
    """For Flyway's migrations. They win over the project's own."""

    @property
    def is_set(self) -> bool:
        return bool(self.profile or self.url or self.sql or self.engine)

    @property
    def reads_files(self) -> bool:
        return bool(self.sql or (self.engine and not (self.profile or self.url)))


class ExtraTemplate(Section, frozen=True):
    """A template of the project's own, in `.dbjavagenix/templates/`, with its own output."""

    template: str
    path: str
    """A template too, relative to the project."""
    per: Literal["table", "project"] = "table"


class Recipe(Section, frozen=True):
    format: int = FORMAT
    module: str = ""
    """The application's module, where the project has several."""
    target_module: str = ""
    tables: tuple[str, ...] = ()
    connection: Connection = Connection()
    options: dict[str, Any] = {}
    """Only the `Options` that are set; the rest come from the project."""
    types: dict[str, str] = {}
    """SQL type to Java type."""
    columns: dict[str, ColumnOverride] = {}
    """By column pattern, in every table."""
    table: dict[str, TableOverride] = {}
    templates: tuple[ExtraTemplate, ...] = ()
    declined: tuple[str, ...] = ()
    """The ids of the suggestions that the user does not want."""
    groups: dict[str, Group] = {}
    like: str = ""
    """The feature whose style new tables get. Once it is set, nothing is learned unasked."""
