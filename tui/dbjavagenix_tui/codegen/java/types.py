"""The Java types that columns can have, and what each allows."""

from enum import StrEnum, auto

from msgspec import Struct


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


class Family(StrEnum):
    BOOLEAN = auto()
    INTEGER = auto()
    DECIMAL = auto()
    FLOAT = auto()
    TEXT = auto()
    DATE = auto()
    TIME = auto()
    TIMESTAMP = auto()
    UUID = auto()
    BINARY = auto()
    ENUM = auto()
    ARRAY = auto()


NUMBERS = frozenset({Family.INTEGER, Family.DECIMAL, Family.FLOAT})
TEMPORALS = frozenset({Family.DATE, Family.TIME, Family.TIMESTAMP})


class ValueType(Struct, frozen=True):
    """A Java type, as it stands for one SQL type."""

    java: JavaType
    family: Family
    as_text: bool = False
    writable: bool = True
    equatable: bool = True
    sortable: bool = True
    searchable: bool = False
    """A part of it can be looked for."""
    bounds: tuple[int, int] | None = None
    """Where the column's are narrower than the Java type's."""
    as_bytes: bool = False
    """A UUID in a binary column."""


def _value(family: Family, name: str, package: str = "") -> ValueType:
    return ValueType(JavaType(name, package), family)


BOOLEAN = _value(Family.BOOLEAN, "Boolean")
INTEGER = _value(Family.INTEGER, "Integer")
LONG = _value(Family.INTEGER, "Long")
BIG_INTEGER = _value(Family.INTEGER, "BigInteger", "java.math")
BIG_DECIMAL = _value(Family.DECIMAL, "BigDecimal", "java.math")
FLOAT = _value(Family.FLOAT, "Float")
DOUBLE = _value(Family.FLOAT, "Double")
STRING = _value(Family.TEXT, "String")
DATE = _value(Family.DATE, "LocalDate", "java.time")
TIME = _value(Family.TIME, "LocalTime", "java.time")
OFFSET_TIME = _value(Family.TIME, "OffsetTime", "java.time")
DATE_TIME = _value(Family.TIMESTAMP, "LocalDateTime", "java.time")
OFFSET_DATE_TIME = _value(Family.TIMESTAMP, "OffsetDateTime", "java.time")
UUID = _value(Family.UUID, "UUID", "java.util")
BYTES = ValueType(JavaType("byte[]"), Family.BINARY, equatable=False, sortable=False)
TEXT = ValueType(STRING.java, Family.TEXT, searchable=True)
READ_ONLY_TEXT = ValueType(
    STRING.java, Family.TEXT, writable=False, equatable=False, sortable=False
)

OVERRIDE_TYPES = {
    value.java.name: value
    for value in (
        STRING,
        BOOLEAN,
        _value(Family.INTEGER, "Byte"),
        _value(Family.INTEGER, "Short"),
        INTEGER,
        LONG,
        BIG_INTEGER,
        BIG_DECIMAL,
        FLOAT,
        DOUBLE,
        DATE,
        TIME,
        OFFSET_TIME,
        DATE_TIME,
        OFFSET_DATE_TIME,
        _value(Family.TIMESTAMP, "Instant", "java.time"),
        _value(Family.TIMESTAMP, "Date", "java.util"),
        _value(Family.TIMESTAMP, "Timestamp", "java.sql"),
        UUID,
        BYTES,
    )
}
"""What a recipe may make of a column, by simple name."""

# Timestamp is imported only where a column has that type, which leaves the name free for a table.
IMPORTS = {
    name: value.java.qualified_name
    for name, value in OVERRIDE_TYPES.items()
    if value.java.package and name != "Timestamp"
}
