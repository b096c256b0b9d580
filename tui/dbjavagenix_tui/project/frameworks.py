"""How the project has set up MyBatis-Plus, tenants, auditing and Jackson, as frozen values."""

import re
from enum import StrEnum

from msgspec import Struct


class PlusSettings(Struct, frozen=True):
    """MyBatis-Plus's `global-config.db-config`. An enum's value is spelled as its constant."""

    id_type: str = ""
    logic_delete_field: str = ""
    logic_delete_value: str = "1"
    logic_not_delete_value: str = "0"
    insert_strategy: str = ""
    update_strategy: str = ""
    table_prefix: str = ""
    source: str = ""
    """The file that sets the first of these."""
    schema: str = ""
    optimistic_locker: bool = False
    """The project's code sets up the plugin that `@Version` needs."""


class TenancyKind(StrEnum):
    PLUGIN = "plugin"
    """MyBatis-Plus's TenantLineInnerInterceptor."""
    HIBERNATE = "hibernate"
    """A field with Hibernate's `@TenantId`."""


class Tenancy(Struct, frozen=True):
    kind: TenancyKind
    column: str
    """Empty where it is known only at run time, or where the project's handlers disagree."""
    source: str


class TenantFilter(Struct, frozen=True):
    """Hibernate's `@Filter`, which holds only where the project's own code turns it on."""

    column: str
    value: str
    """Java for the caller's tenant."""
    source: str


class Auditing(Struct, frozen=True):
    """What sets created and updated columns: a MetaObjectHandler, or Spring Data's auditing."""

    fill_handler: str = ""
    """The file of the MetaObjectHandler."""
    insert_fills: tuple[str, ...] = ()
    """The properties that its `insertFill` sets."""
    update_fills: tuple[str, ...] = ()
    fill_types: dict[str, str] = {}
    """The simple name of a property's Java type, where the handler shows it."""
    jpa: str = ""
    """The file with `@EnableJpaAuditing`."""
    auditor_type: str = ""
    """The simple name of the T in `AuditorAware<T>`."""
    base_only_fills: tuple[str, ...] = ()
    """The properties that are filled, on insert or on update, only in subclasses of one class."""


class JsonSettings(Struct, frozen=True):
    """The settings of the Jackson mapper that reads requests and writes responses."""

    naming: str = ""
    """A constant such as SNAKE_CASE, the name of a custom strategy, or "" for camel case."""
    date_format: str = ""
    """For `java.util.Date`. Jackson does not apply it to `java.time`."""
    time_zone: str = ""
    time_formats: dict[str, str] = {}
    """Patterns by the simple name of a `java.time` type."""
    source: str = ""
    """The file that sets the naming, or else the first of the others."""
    custom_times: tuple[str, ...] = ()
    """`java.time` types with a serializer or deserializer whose format cannot be read."""

    @property
    def date_pattern(self) -> str:
        """`date_format`, unless that names a class."""
        return (
            ""
            if re.fullmatch(r"(?:[a-z]\w*\.)+[A-Z][\w$]*Format", self.date_format)
            else self.date_format
        )
