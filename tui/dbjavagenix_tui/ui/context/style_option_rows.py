"""The options of a house style as rows of the Context screen."""

from collections.abc import Iterator
from typing import get_args

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.codegen.recipe.style import STYLED_OPERATIONS, Place
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.ui.context.option_rows import Apply, Notation, OptionRows
from dbjavagenix_tui.ui.settings import Setting
from dbjavagenix_tui.ui.widgets.panes import Heading
from dbjavagenix_tui.workflow.explain.layer_names import role_name
from dbjavagenix_tui.workflow.workspace import Workspace

_UNSET = "as usual"
_SECTIONS = {
    "Routes and operations": ("feature", "route", "operations", "not_found"),
    **{f"Endpoint {operation}": (f"endpoints.{operation}",) for operation in STYLED_OPERATIONS},
    "Results": ("results",),
    "Paging": ("paging",),
    "Module of each class": ("modules", "xml_location"),
    "Base classes": ("superclasses", "extends"),
    "Class shapes": ("service_interface", "records", "visibility"),
    "Class annotations": ("annotations",),
    "Values": (
        *("date_type", "date_format", "update_skips_missing"),
        *("current_user", "current_user_id", "hash_password"),
    ),
    "Source text": ("header", "indent", "swagger2", "style"),
}
# By a key's last part, or else by its first.
_HELP = {
    "feature": "What stands for {feature}, in every table.",
    "route": "A pattern for the whole route, such as /{feature}/{short:kebab}.",
    "operations": "An operation that has an endpoint.",
    "not_found": "Java for the exception that a missing row throws.",
    "name": "The name of the controller's method.",
    "verb": "Its HTTP method.",
    "path": "What follows the route. {key} stands for the key, and / for nothing.",
    "key": "Where the key travels.",
    "key_name": "The name of a key in the query.",
    "filter": "Where a list's filter travels.",
    "returns": "What it answers with.",
    "annotations": 'With its package: @org.acme.Audited("{table}")',
    "type": "A Java type, by its qualified name.",
    "expression": "Java that makes the result from {value}, or from {rows} and {total}.",
    "setters": "A call on the result, such as setRows({rows}).",
    "wrapped": "A page is in turn wrapped like a row.",
    "first": "The number of the first page.",
    "default_size": "The rows of a page whose size is not given.",
    "paging": "A parameter's name or, with a type, the call that reads it.",
    "modules": "The module for these classes, if not the target module.",
    "xml_location": "Where XML mappers go, such as mapper/**/*.xml.",
    "superclasses": "An entity extends the one that fits its columns best.",
    "extends": "What the class extends, by its qualified name.",
    "service_interface": "Without it, a service is one class.",
    "records": "DTOs are records, where Java has them.",
    "visibility": "Whether other packages see the class.",
    "date_type": "The Java type for a date with a time.",
    "date_format": "Its pattern in JSON and in filters.",
    "update_skips_missing": "An update keeps what the request does not give.",
    "current_user": "Java for the signed-in user's name.",
    "current_user_id": "Java for the signed-in user's id.",
    "hash_password": "Java for the hash of {value}, in place of your PasswordEncoder.",
    "header": "A comment that each Java file starts with. \\n breaks a line.",
    "indent": "A number of spaces, or tab.",
    "style": "A folder of templates that were made from one of the project's features.",
    "swagger2": "Swagger 2's annotations describe the API.",
}
# What a row is shown with while it has its default. By the keys of the help.
_EXAMPLES: dict[str, object] = {
    "route": "/{feature}/{short:kebab}",
    "operations": "delete_many",
    "not_found": "new org.acme.NotFoundException()",
    "name": "example",
    "annotations": '@org.acme.Audited("{table}")',
    "first": 1,
    "default_size": 50,
    "xml_location": "mapper/**/*.xml",
    "extends": "org.acme.Base",
    "date_type": "Date",
    "date_format": "yyyy-MM-dd HH:mm:ss",
    "header": "/* Copyright Acme */",
    "indent": "  ",
}


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise UserError("Bad value", f"{text or 'nothing'} is no whole number.", "Type digits.")
    return int(text)


# How a value is shown, and read back, where the text of a field cannot hold it as it is.
_NOTATIONS: dict[str, Notation] = {
    "header": (lambda text: text.replace("\n", "\\n"), lambda text: text.replace("\\n", "\n")),
    "indent": (
        lambda text: "tab" if text == "\t" else str(len(text)),
        lambda text: "\t" if text == "tab" else " " * min(_number(text), 99),
    ),
    "path": (lambda path: "" if path is None else path or "/", lambda text: text or None),
    "first": (str, _number),
    "default_size": (str, _number),
}


def _leaves(section: Struct, prefix: str = "") -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each dotted key, with its choices."""
    for field in structs.fields(section):
        value, key = getattr(section, field.name), prefix + field.name
        if isinstance(value, Struct):
            yield from _leaves(value, f"{key}.")
        elif Place in get_args(field.type):
            yield key, (_UNSET, *(each.value for each in Place))
        else:
            yield key, tuple(e or _UNSET for e in get_args(field.type) if isinstance(e, str))


_CHOICES = dict(_leaves(Options()))
_KEYS = {
    title: [key for head in heads for key in _CHOICES if f"{key}.".startswith(f"{head}.")]
    for title, heads in _SECTIONS.items()
}


def style_option_rows(
    workspace: Workspace, apply: Apply, suggested: Workspace
) -> Iterator[Setting | Heading]:
    """The rows show the values of `suggested`."""
    rows = OptionRows(workspace, apply, suggested)
    for title, keys in _KEYS.items():
        yield Heading(title)
        yield from (setting for key in keys for setting in _settings(rows, key))


def _settings(rows: OptionRows, key: str) -> Iterator[Setting]:
    parts, value = key.split("."), rows.value(key)
    label = role_name(" ".join(parts[2 if parts[0] == "endpoints" else 1 :] or parts), rows.flavor)
    by_class = parts[0] in ("modules", "extends", "visibility", "annotations")
    kind = parts[0] if by_class or parts[-1] not in _HELP else parts[-1]
    help = f"{key}: {_HELP[kind]}"
    if isinstance(value, list):
        yield from rows.items(key, label, help, str(_EXAMPLES.get(kind, "")))
    elif choices := _CHOICES[key]:
        unset = None if parts[-1] == "key" else ""
        notation: Notation = (lambda v: v or _UNSET), lambda v: unset if v == _UNSET else v
        yield rows.setting(key, label, help, notation, choices[-1])._replace(choices=choices)
    else:
        notation = (
            (bool, bool) if isinstance(value, bool) else _NOTATIONS.get(parts[-1], (str, str))
        )
        yield rows.setting(key, label, help, notation, _EXAMPLES.get(kind))
