"""The settings of the application's Jackson mapper, from its configuration and its code.

A mapper that is made for something else, such as a Redis cache, does not count.
"""

import re
from collections.abc import Iterator, Mapping

from dbjavagenix_tui.java.elements import CALL, NEW, Element, JavaFiles
from dbjavagenix_tui.java.expressions import origin, string_of
from dbjavagenix_tui.java.syntax import simple_name
from dbjavagenix_tui.project.framework_code.jackson_setup import find_setup
from dbjavagenix_tui.project.frameworks import JsonSettings
from dbjavagenix_tui.project.model import Version
from dbjavagenix_tui.project.spring.settings import Settings

_NAMING, _DATE_FORMAT, _TIME_ZONE = "property-naming-strategy", "date-format", "time-zone"
_STRATEGIES = {
    "SnakeCaseStrategy": "SNAKE_CASE",
    "UpperSnakeCaseStrategy": "UPPER_SNAKE_CASE",
    "KebabCaseStrategy": "KEBAB_CASE",
    "LowerCaseStrategy": "LOWER_CASE",
    "UpperCamelCaseStrategy": "UPPER_CAMEL_CASE",
    "LowerDotCaseStrategy": "LOWER_DOT_CASE",
    "LowerCamelCaseStrategy": "",
    "LOWER_CAMEL_CASE": "",
    "null": "",
}
_SETTERS = {
    "setPropertyNamingStrategy": _NAMING,
    "propertyNamingStrategy": _NAMING,
    "simpleDateFormat": _DATE_FORMAT,
    "dateFormat": _DATE_FORMAT,
    "setDateFormat": _DATE_FORMAT,
    "defaultDateFormat": _DATE_FORMAT,
    "timeZone": _TIME_ZONE,
    "setTimeZone": _TIME_ZONE,
    "defaultTimeZone": _TIME_ZONE,
}
_TIME = r"Local(?:Date|Time|DateTime)|(?:Offset|Zoned)DateTime|OffsetTime|Instant|YearMonth|Year"
_TIME_CODER = re.compile(rf"({_TIME})(?:Des|S)erializer")
_REGISTERS = ("addSerializer", "addDeserializer", "serializerByType", "deserializerByType")
# What stands between a pattern or a zone's id and the call that takes it.
_WRAPPERS = ("SimpleDateFormat", "ofPattern", "getTimeZone", "of")


def read_json(
    code: Mapping[str, bytes], files: JavaFiles, settings: Settings, boot: Version
) -> JsonSettings:
    setup = find_setup(code, files, boot)
    values: dict[str, str] = {}
    sources: dict[str, str] = {}
    for key in (_NAMING, _DATE_FORMAT, _TIME_ZONE) if setup.uses_properties else ():
        if document := settings.origin(f"spring.jackson.{key}"):
            values[key] = (settings.get(f"spring.jackson.{key}") or "").strip()
            sources[key] = document.source
    for call in setup.calls:
        if call.name in _SETTERS and len(call.arguments) == 1:
            key, argument = _SETTERS[call.name], origin(call.arguments[0])
            values[key] = _strategy(argument) if key == _NAMING else _text_in(argument) or ""
            sources[key] = call.file.path
    times: dict[str, str | None] = {}
    # A deserializer comes last and wins, since it decides what a client has to send.
    for call in sorted(setup.calls, key=lambda each: "eserializer" in each.name + each.type_name):
        for name, pattern in _time_formats(call):
            times[name] = pattern
            sources["times"] = call.file.path
    naming = re.split(r"[.$]", values.get(_NAMING, ""))[-1]
    return JsonSettings(
        naming=_STRATEGIES.get(naming, naming),
        date_format=values.get(_DATE_FORMAT, ""),
        time_zone=values.get(_TIME_ZONE, ""),
        time_formats={name: pattern for name, pattern in times.items() if pattern},
        source=sources.get(_NAMING) or next(iter(sources.values()), ""),
        custom_times=tuple(name for name, pattern in times.items() if pattern is None),
    )


def _strategy(argument: Element) -> str:
    """The name of the constant or the class. That of an anonymous class is its superclass's."""
    if argument.kind == NEW:
        name = argument.type_name
        return f"anonymous {name}" if argument.is_class else name
    if argument.kind == CALL:
        return f"{argument.name}()"
    return simple_name(argument.text.removesuffix(".INSTANCE"))


def _text_in(argument: Element) -> str | None:
    """The string in `new SimpleDateFormat(text)`, `ZoneId.of(text)` and the like."""
    for _ in _WRAPPERS:
        argument = origin(argument)
        receiver = argument.child("object")
        if argument.kind == CALL and argument.name.startswith("with") and receiver:
            argument = receiver
        elif (argument.name or argument.type_name) in _WRAPPERS and argument.arguments:
            argument = argument.arguments[0]
    return string_of(argument)


def _time_formats(call: Element) -> Iterator[tuple[str, str | None]]:
    """A `java.time` type with its pattern: "" for ISO's, and None for one that is not known."""
    arguments = call.arguments
    if call.kind == NEW and (coder := _TIME_CODER.fullmatch(call.type_name)):
        is_iso = bool(arguments) and simple_name(origin(arguments[0]).text).startswith("ISO_")
        yield coder[1], "" if is_iso else _text_in(arguments[0]) if arguments else None
    elif call.name in _REGISTERS and len(arguments) == 2:
        name = simple_name(arguments[0].text.removesuffix(".class"))
        given = origin(arguments[1])
        written = given.type_name or simple_name(given.text.removesuffix(".INSTANCE"))
        if re.fullmatch(_TIME, name) and not _TIME_CODER.fullmatch(written):
            yield name, None
        elif given.kind == NEW:
            yield from _time_formats(given)
