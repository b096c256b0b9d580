"""Jinja as the templates expect it: its settings, filters and variables."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from jinja2 import StrictUndefined, pass_context
from jinja2.environment import TemplateModule
from jinja2.runtime import Context as JinjaContext

from dbjavagenix_tui.codegen.api import conversions, keys, mapstruct
from dbjavagenix_tui.codegen.api.json_names import NAMINGS
from dbjavagenix_tui.codegen.engines.dialects import DIALECTS
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java import escaping, naming
from dbjavagenix_tui.codegen.model import Context
from dbjavagenix_tui.codegen.model.features import COMMAS, DATES
from dbjavagenix_tui.codegen.relations.aggregate import aggregate, collaborators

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


def _member(text: str) -> str:
    """A method as a member of a class: after a blank line, indented, and with none inside."""
    return "".join(["\n", *[f"    {line}\n" for line in text.split("\n") if line.strip()]])


class _Macros:
    """A template's macros, loaded when first used. Unlike imports, two can call each other."""

    def __init__(self, context: JinjaContext, name: str) -> None:
        self._context, self._name = context, name

    @cached_property
    def _module(self) -> TemplateModule:
        template = self._context.environment.get_template(self._name)
        return template.make_module(self._context.get_all(), shared=True)

    def __getattr__(self, name: str) -> object:
        return getattr(self._module, name)


@pass_context
def _macros(context: JinjaContext, name: str) -> _Macros:
    return _Macros(context, name)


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
    "aggregate": aggregate,
    "collaborators": collaborators,
    "mapstruct_mappings": mapstruct.mappings,
    "macros": _macros,
    "member": _member,
    **keys.FILTERS,
    **conversions.FILTERS,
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
        "entities_by_id": {each.table.id: each for each in context.entities},
        "features": context.features,
        "binds_dates": DATES in context.features,
        "binds_commas": COMMAS in context.features,
        "pagings": context.pagings,
        "binds_text": context.binds_text,
        "controller_annotations": context.controller_annotations,
        "author_tag": f" *\n * @author {author}\n" if author else "",
        **context.support,
    }
