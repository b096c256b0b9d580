"""Jinja as the templates expect it: its settings, filters and variables."""

from collections.abc import Callable, Sequence
from typing import Any

from jinja2 import StrictUndefined

from dbjavagenix_tui.codegen.api import keys, mapstruct
from dbjavagenix_tui.codegen.api.json_names import NAMINGS
from dbjavagenix_tui.codegen.engines.dialects import DIALECTS
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java import escaping, naming
from dbjavagenix_tui.codegen.model import Context

SETTINGS: dict[str, Any] = {
    "undefined": StrictUndefined,
    "trim_blocks": True,
    "lstrip_blocks": True,
    "keep_trailing_newline": True,
    "auto_reload": False,
}

# Beside a type and a name, longer annotations than this go on lines of their own.
_MAX_INLINE = 72


def _annotating(annotations: Sequence[str], indent: int = 0, own_lines: bool = False) -> str:
    """Annotations, ready to stand before a declaration."""
    if not annotations:
        return ""
    inline = " ".join(annotations) + " "
    if not own_lines and (not indent or len(inline) <= _MAX_INLINE):
        return inline
    return "".join(f"{annotation}\n{' ' * indent}" for annotation in annotations)


def _java_lines(text: str, indent: int) -> str:
    """Text as elements of a Java array of strings."""
    lines = text.removesuffix("\n").split("\n")
    return "".join(f"{' ' * indent}{escaping.java_string(line.strip())},\n" for line in lines)


# Those that the manual lists, for a project's own templates.
PUBLIC_FILTERS: dict[str, Callable[..., object]] = {
    "annotating": _annotating,
    "java_string": escaping.java_string,
    "java_lines": _java_lines,
    "javadoc": escaping.javadoc,
    "javadoc_lines": escaping.javadoc_lines,
    "javadoc_text": escaping.javadoc_text,
    "one_line": escaping.one_line,
    "xml_attribute": escaping.xml_attribute,
    "xml_sql": escaping.xml_sql,
    "camel_case": naming.property_name,
    "pascal_case": lambda text: naming.class_name(naming.words_of(text)),
    "kebab_case": lambda text: "-".join(naming.words_of(text)),
    "snake_case": lambda text: "_".join(naming.words_of(text)),
}
FILTERS: dict[str, Callable[..., object]] = {
    **PUBLIC_FILTERS,
    "mapstruct_mappings": mapstruct.mappings,
    **keys.FILTERS,
    **{name: each for rules in FLAVORS.values() for name, each in rules.filters.items()},
}


def shared_variables(context: Context) -> dict[str, object]:
    """What every template gets. The project is not among it: its paths could open files."""
    author = escaping.javadoc_text(context.options.author)
    return {
        "options": context.options,
        "platform": context.platform,
        "dialect": DIALECTS[context.platform.engine],
        "placement": context.placement,
        "entities": context.entities,
        "json_naming": NAMINGS.get(context.platform.json.naming),
        "binds_dates": context.binds_dates,
        "binds_commas": context.binds_commas,
        "pagings": context.pagings,
        "binds_text": context.binds_text,
        "controller_annotations": context.controller_annotations,
        "author_tag": f" *\n * @author {author}\n" if author else "",
        **context.support,
    }
