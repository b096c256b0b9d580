"""The values of the columns that the server owns."""

from collections.abc import Mapping

from dbjavagenix_tui.codegen.flavors.interface import FlavorRules
from dbjavagenix_tui.codegen.java.types import JavaType
from dbjavagenix_tui.codegen.mapping.columns import MappedColumn, Warn
from dbjavagenix_tui.codegen.mapping.keys import WRITABLE
from dbjavagenix_tui.codegen.model import ServerValue
from dbjavagenix_tui.codegen.recipe.model import Options, SetBy, SetOn

_TIMES = ("LocalDate", "LocalTime", "OffsetTime", "LocalDateTime", "OffsetDateTime", "Instant")
_UUID = "UUID.randomUUID()"

# For each Java type that a source can fill: the fewest characters, and the expression.
_JAVA: dict[SetBy, list[tuple[str, int, str]]] = {
    SetBy.CLOCK: [
        *((name, 0, f"{name}.now()") for name in _TIMES),
        ("Date", 0, "new Date()"),
        ("Timestamp", 0, "Timestamp.from(Instant.now())"),
    ],
    SetBy.USER: [("String", len("anonymous"), "{Principals}.name()")],
    SetBy.UUID: [
        ("UUID", 0, _UUID),
        ("String", 36, f"{_UUID}.toString()"),
        ("String", 32, f'{_UUID}.toString().replace("-", "")'),
    ],
    SetBy.SNOWFLAKE: [
        ("Long", 0, "{SnowflakeIds}.next()"),
        ("BigInteger", 0, "BigInteger.valueOf({SnowflakeIds}.next())"),
        ("String", 19, "String.valueOf({SnowflakeIds}.next())"),
    ],
}


def java_for(set_by: SetBy, java_type: str, length: int | None) -> str | None:
    """The expression, with `{Name}` for a shared class. None if such a column cannot hold it."""
    fitting = (j for t, n, j in _JAVA[set_by] if t == java_type and (length is None or length >= n))
    return next(fitting, None)


def current_user(options: Options, java_type: str) -> str | None:
    """The project's own expression for a column of that type."""
    return {"String": options.current_user, "Long": options.current_user_id}.get(java_type)


def _in_place_of_framework(each: MappedColumn, options: Options) -> SetBy:
    name, length = each.value.java.name, each.column.type.length
    if java_for(SetBy.CLOCK, name, length):
        return SetBy.CLOCK
    is_user = current_user(options, name) or java_for(SetBy.USER, name, length)
    return SetBy.USER if is_user else SetBy.DATABASE


def server_value(
    each: MappedColumn,
    rules: FlavorRules,
    support: Mapping[str, JavaType],
    is_key: bool,
    warn: Warn,
    options: Options,
) -> ServerValue | None:
    """None, with a warning, where the column cannot be set as the recipe says."""
    column, set_by = each.column, each.choices.set_by
    on_update = each.choices.set_on is SetOn.UPDATE and not is_key
    if not set_by:
        if each.choices.set_on:
            warn(
                f"Column {column.name} has set_on without set_by or expression, so requests set it."
            )
        return None
    if column.generation not in WRITABLE or not each.value.writable:
        return ServerValue(SetBy.DATABASE)
    if not isinstance(set_by, SetBy):
        return ServerValue(None, on_update, set_by.strip())
    if set_by is SetBy.SERVICE and not is_key:
        return ServerValue(set_by, on_update=True)
    if set_by is SetBy.FRAMEWORK and not is_key:
        if rules.maps_entities:
            return ServerValue(set_by, on_update)
        set_by = _in_place_of_framework(each, options)
        warn(f'No framework fills {column.name} for plain {rules.library}, so "{set_by}" sets it.')
    if set_by is SetBy.DATABASE:
        return ServerValue(set_by)
    if set_by in (SetBy.FRAMEWORK, SetBy.SERVICE):
        cause = f"no {set_by} fills a key"
    elif set_by is SetBy.USER and (java := current_user(options, each.value.java.name)):
        return ServerValue(None, on_update, java)
    elif java := java_for(set_by, each.value.java.name, column.type.length):
        return ServerValue(set_by, on_update, java.format_map(support))
    else:
        cause = f"{column.type.raw} cannot hold such a value"
    warn(f'Column {column.name} is not set by "{set_by}", as {cause}. Requests set it.')
    return None
