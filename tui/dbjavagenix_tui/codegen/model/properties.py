"""A column as Java sees it, and the columns that have a job of their own."""

import builtins

from msgspec import Struct

from dbjavagenix_tui.codegen.java.types import JavaType
from dbjavagenix_tui.codegen.recipe.model import SetBy
from dbjavagenix_tui.schema.model import Column

JSON_TYPES = ("json", "jsonb")


def is_large(column: Column, java: JavaType) -> bool:
    """Whether it is binary, and its type allows 64 KB or more."""
    name = column.type.name
    return java.name == "byte[]" and not (name == "tinyblob" or "binary" in name)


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


class ServerValue(Struct, frozen=True):
    """How the server sets a column that it owns."""

    set_by: SetBy | None
    """None for an expression in the recipe."""
    on_update: bool = False
    java: str = ""
    """What the service assigns. Empty where the database or a library sets the column."""


class Property(Struct, frozen=True, gc=False, kw_only=True):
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
    """The column's name as SQL writes it."""
    label: str
    """Its name in a result: the column's own, unless that needs an alias."""
    label_sql: str
    as_text: bool = False
    """The driver has no faithful binding for it, so it travels through `SqlText`."""
    handler: str = ""
    """The qualified name of its MyBatis type handler, if it needs one."""
    position: str = ""
    """SQL for the place of `{part}` in `{text}`."""
    compared_as: str = ""
    """A SQL function for both sides of a filter, where one value can be stored in several ways."""
    key: bool = False
    secret: bool = False
    hashed: bool = False
    grants: bool = False
    """To change it takes a right of its own."""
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
    as_bytes: bool = False
    """A UUID in a binary column."""
    server: ServerValue | None = None
    assigned: bool = False
    """A key that the flavor's library makes while it is null."""
    tenant: bool = False
    """The project's tenancy sets it and filters by it."""
    searchable: bool = False
    """It is text, of which a part can be looked for."""
    rounded: bool = False
    """Reading it loses digits, so an update must not write back what it read."""
    json: bool = False
    """Its text is nested JSON in requests and responses, and not a string."""

    @property
    def stores_json(self) -> bool:
        return self.column.type.name in JSON_TYPES

    @property
    def large(self) -> bool:
        """Whether lists leave it out."""
        return is_large(self.column, self.type) and not self.key

    @property
    def is_wide(self) -> bool:
        """Whether it can hold a whole number that JavaScript would round."""
        return self.java_type in ("Long", "BigInteger")

    @property
    def made_large(self) -> bool:
        """Whether it is a key whose values are that large from the start."""
        snowflake = self.server is not None and self.server.set_by is SetBy.SNOWFLAKE
        return self.is_wide and (self.column.huge_id or snowflake or self.assigned)

    @property
    def by_framework(self) -> bool:
        return self.server is not None and self.server.set_by is SetBy.FRAMEWORK and not self.key

    @property
    def java_type(self) -> str:
        return self.type.name

    @property
    def selected(self) -> str:
        """Its entry in a select list."""
        return self.sql if self.sql == self.label_sql else f"{self.sql} AS {self.label_sql}"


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
    of_row: bool = False
    """`java` is a call on the row."""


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
