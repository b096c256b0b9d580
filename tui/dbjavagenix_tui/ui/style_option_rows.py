"""The options of a house style as rows of the Context screen, in sections that start folded."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, get_args

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.codegen.recipe.style import STYLED_OPERATIONS, Place
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.ui.option_rows import Apply
from dbjavagenix_tui.ui.settings import Command, Setting
from dbjavagenix_tui.ui.widgets.panes import Heading
from dbjavagenix_tui.workflow.groups import value_of
from dbjavagenix_tui.workflow.workspace import Workspace, with_options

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
        *("date_type", "date_format", "ignore_blank_filters", "update_skips_missing"),
        *("current_user", "current_user_id"),
    ),
    "Source text": ("header", "indent", "swagger2"),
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
    "ignore_blank_filters": "A blank filter counts as not given.",
    "update_skips_missing": "An update keeps what the request does not give.",
    "current_user": "Java for the signed-in user's name.",
    "current_user_id": "Java for the signed-in user's id.",
    "header": "A comment that each Java file starts with. \\n breaks a line.",
    "indent": "A number of spaces, or tab.",
    "swagger2": "Swagger 2's annotations describe the API.",
}


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise UserError("Bad value", f"{text or 'nothing'} is no whole number.", "Type digits.")
    return int(text)


# How a value is shown, and read back, where the text of a field cannot hold it as it is.
_NOTATIONS: dict[str, tuple[Callable[[Any], str], Callable[[str], object]]] = {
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


def section_of(key: str) -> str:
    """The title of the section that has this key, or keys that start with it."""
    return next((t for t, keys in _KEYS.items() if any(k.startswith(key) for k in keys)), "")


def style_option_rows(
    workspace: Workspace,
    apply: Apply,
    suggested: Workspace,
    is_open: Callable[[str], bool],
    unfold: Callable[[str], None],
) -> Iterator[Setting | Command | Heading]:
    """The rows show the values of `suggested`. `unfold` gets the first key of a section."""
    own, shown, usual = workspace.options, suggested.options, Options()
    folded = [title for title in _KEYS if not is_open(title)]
    for title in (title for title in _KEYS if title not in folded):
        yield Heading(title)
        for key in _KEYS[title]:
            value = value_of(shown, key)
            origin = workspace.origin(key) if value == value_of(own, key) else "suggested"
            store = partial(_store, workspace, apply, key)
            yield from _settings(key, value, origin, store)
    if folded:
        yield Heading("Style options: space opens a section")
    for title in folded:
        count = sum(value_of(shown, key) != value_of(usual, key) for key in _KEYS[title])
        help = f"Press space for the recipe's {', '.join(_SECTIONS[title])}."
        yield Command(title, partial(unfold, _KEYS[title][0]), help, f"{count} set" * bool(count))


def _store(workspace: Workspace, apply: Apply, key: str, value: object) -> None:
    apply(with_options(workspace, {key: value}))


def _settings(
    key: str, value: Any, origin: str, store: Callable[[object], None]
) -> Iterator[Setting]:
    parts = key.split(".")
    label = " ".join(parts[2 if parts[0] == "endpoints" else 1 :] or parts).replace("_", " ")
    by_class = parts[0] in ("modules", "extends", "visibility", "annotations")
    help = f"{key}: {_HELP[parts[0] if by_class or parts[-1] not in _HELP else parts[-1]]}"
    reset = partial(store, None)
    if isinstance(value, list):

        def store_at(index: int, text: str) -> None:
            store([each for each in (*value[:index], text, *value[index + 1 :]) if each])

        for index, text in enumerate(value):
            put = partial(store_at, index)
            yield Setting(label, text, put, help, (), origin, partial(put, ""))
        add = partial(store_at, len(value))
        yield Setting(label, "", add, help, (), "", reset, "another" if value else "")
    elif choices := _CHOICES[key]:
        unset = None if parts[-1] == "key" else ""

        def choose(choice: str) -> None:
            store(unset if choice == _UNSET else choice)

        yield Setting(label, value or _UNSET, choose, help, choices, origin, reset)
    elif isinstance(value, bool):
        yield Setting(label, value, store, help, (), origin, reset)
    else:
        show, parse = _NOTATIONS.get(parts[-1], (str, str))
        yield Setting(label, show(value), lambda text: store(parse(text)), help, (), origin, reset)
