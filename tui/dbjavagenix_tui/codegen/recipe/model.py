"""The recipe: every choice that a user makes, as `dbjavagenix.toml` stores it."""

from enum import StrEnum
from typing import Any, Literal

from msgspec import Struct, field

FORMAT = 1


class Flavor(StrEnum):
    MYBATIS = "mybatis"
    MYBATIS_PLUS = "mybatis-plus"
    MYBATIS_PLUS_MIXED = "mybatis-plus-mixed"
    JPA = "jpa"


class Layer(StrEnum):
    ENTITY = "entity"
    DAO = "dao"
    MAPPER = "mapper"
    DTO = "dto"
    SERVICE = "service"
    CONTROLLER = "controller"
    SUPPORT = "support"
    """Never chosen: it comes with the layers that need it."""


TABLE_LAYERS = tuple(layer for layer in Layer if layer is not Layer.SUPPORT)


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A TOML table of the recipe."""


class ClassNames(Section, frozen=True):
    """Patterns in which `{name}` is the table's class name."""

    entity: str = "{name}"
    key: str = "{name}Key"
    dao: str = ""
    """Empty: as the flavor and the project's `mapper-locations` want it."""
    converter: str = "{name}Converter"
    request: str = "{name}Request"
    response: str = "{name}Response"
    filter: str = "{name}Filter"
    service: str = "{name}Service"
    service_impl: str = "{name}ServiceImpl"
    controller: str = "{name}Controller"


class Packages(Section, frozen=True):
    """Sub-packages of the base package."""

    entity: str = "entity"
    dao: str = "dao"
    converter: str = "converter"
    dto: str = "dto"
    service: str = "service"
    service_impl: str = "service.impl"
    controller: str = "controller"
    support: str = "support"


class Options(Section, frozen=True):
    """What holds for every table, once the project's conventions and the recipe are laid over."""

    flavor: Flavor = Flavor.MYBATIS
    package: str = "com.example"
    layers: tuple[Layer, ...] = TABLE_LAYERS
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
    relations: bool = False
    superclass: str = ""
    superclass_columns: tuple[str, ...] = ()
    controller_annotations: tuple[str, ...] = ()
    """Java source, with qualified names: `@org.acme.Audited("x")`."""
    error_handler: bool = True
    class_names: ClassNames = ClassNames()
    packages: Packages = Packages()


class ColumnOverride(Section, frozen=True):
    name: str | None = None
    type: str | None = None
    omit: bool | None = None
    read_only: bool | None = None
    secret: bool | None = None


class TableOverride(Section, frozen=True):
    class_name: str | None = field(name="class", default=None)
    route: str | None = None
    """What follows the route prefix: `orders`."""
    key: tuple[str, ...] | None = None
    layers: tuple[Layer, ...] | None = None
    columns: dict[str, ColumnOverride] = {}


class Connection(Section, frozen=True):
    """Where the tables are: a Spring profile of the project, or a URL without its password."""

    profile: str = ""
    url: str = ""
    schemas: tuple[str, ...] = ()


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
