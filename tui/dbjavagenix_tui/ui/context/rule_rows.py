"""The recipe's lists of rules as rows of the Context screen: types, columns and own templates."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec import convert
from msgspec.structs import replace

from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, ExtraTemplate, Recipe, SetBy, SetOn
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.ui.context.option_rows import Apply
from dbjavagenix_tui.ui.dialogs.form import Entry, Form, Values
from dbjavagenix_tui.ui.page import Page
from dbjavagenix_tui.ui.settings import Command
from dbjavagenix_tui.ui.widgets.panes import Heading
from dbjavagenix_tui.workflow.explain.comparisons import of_rule
from dbjavagenix_tui.workflow.workspace import with_recipe

_Rule = tuple[str, ...]
"""A text for each entry of its form."""

_UNSET = "as detected"
_EMPTY = '""'
_FLAGS = {_UNSET: None, "yes": True, "no": False}
_WORDS = {flag: word for word, flag in _FLAGS.items()}


class _Kind(NamedTuple):
    title: str
    help: str
    field: str
    entries: tuple[Entry, ...]
    required: int
    """How many of the first entries must be filled in."""
    read: Callable[[Recipe], list[_Rule]]
    build: Callable[[Sequence[_Rule]], Any]


_COLUMN_ENTRIES = {
    "name": Entry("Java name"),
    "type": Entry("Java type"),
    "omit": Entry("Omit", _UNSET, choices=tuple(_FLAGS)),
    "read_only": Entry("Read-only", _UNSET, choices=tuple(_FLAGS)),
    "secret": Entry("Secret", _UNSET, choices=tuple(_FLAGS)),
    "set_by": Entry("Set by", _UNSET, "Where its value comes from", (_UNSET, *map(str, SetBy))),
    "expression": Entry("Expression", help="Java for its value, in place of Set by"),
    "set_on": Entry("Set on", _UNSET, "update means on create too", (_UNSET, *map(str, SetOn))),
    "live": Entry("Value when live", help="With the next, it makes this the soft-delete column"),
    "deleted": Entry("Value when deleted", help="As the column holds it, or now, or key"),
    "version": Entry("Version", _UNSET, "An update must carry it", tuple(_FLAGS)),
    "enum": Entry("Enum", _UNSET, "Of the values that its CHECK lists", tuple(_FLAGS)),
    "hashed": Entry("Hashed", _UNSET, "It is a password", tuple(_FLAGS)),
    "grants": Entry("Grants rights", _UNSET, "Only some may change it", tuple(_FLAGS)),
}
"""The form's entries, by the field of ColumnOverride that each sets."""


def _column_rules(recipe: Recipe) -> list[_Rule]:
    def shown(value: object, entry: Entry) -> str:
        if isinstance(value, bool):
            return _WORDS[value]
        return str(entry.value) if value is None else str(value) or _EMPTY

    return [
        (pattern, *(shown(getattr(own, key), entry) for key, entry in _COLUMN_ENTRIES.items()))
        for pattern, own in recipe.columns.items()
    ]


def _column_overrides(rules: Sequence[_Rule]) -> dict[str, ColumnOverride]:
    def override(texts: Sequence[str]) -> ColumnOverride:
        values = {
            key: _FLAGS.get(text, text) if entry.choices else "" if text == _EMPTY else text or None
            for (key, entry), text in zip(_COLUMN_ENTRIES.items(), texts, strict=True)
        }
        return convert(values, ColumnOverride)

    return {pattern: override(texts) for pattern, *texts in rules}


def _templates(rules: Sequence[_Rule]) -> tuple[ExtraTemplate, ...]:
    return tuple(
        ExtraTemplate(template=name, path=path, per="table" if per == "table" else "project")
        for name, path, per in rules
    )


_KINDS = (
    _Kind(
        "Type rules",
        "A Java type for a SQL type, in every table.",
        "types",
        (Entry("SQL type", help="Such as tinyint(1)"), Entry("Java type", help="Such as Integer")),
        2,
        lambda recipe: list(recipe.types.items()),
        lambda rules: {rule[0]: rule[1] for rule in rules},
    ),
    _Kind(
        "Column rules",
        "The same choice for a column in every table that has it.",
        "columns",
        (
            Entry("Column", help="A name, a glob such as *_at, or table.column"),
            *_COLUMN_ENTRIES.values(),
        ),
        1,
        _column_rules,
        _column_overrides,
    ),
    _Kind(
        "Own templates",
        "A template of yours in .dbjavagenix/templates, with a file of its own to fill.",
        "templates",
        (
            Entry("Template", help="Its name in .dbjavagenix/templates"),
            Entry("Path", help="In the project. It is a template too: docs/{{ entity.name }}.md"),
            Entry("Once per", "table", choices=("table", "project")),
        ),
        2,
        lambda recipe: [(each.template, each.path, each.per) for each in recipe.templates],
        _templates,
    ),
)


def rule_rows(page: Page, apply: Apply) -> Iterator[Command | Heading]:
    for kind in _KINDS:
        yield Heading(kind.title)
        yield from _rows(page, apply, kind)


def _rows(page: Page, apply: Apply, kind: _Kind) -> Iterator[Command]:
    rules = kind.read(page.session.opened.recipe)

    def recipe_with(index: int, changed: list[_Rule]) -> Recipe:
        built = kind.build([*rules[:index], *changed, *rules[index + 1 :]])
        return replace(page.session.opened.recipe, **{kind.field: built})

    def store(index: int, changed: list[_Rule]) -> None:
        apply(with_recipe(page.session.opened, recipe_with(index, changed)))

    def submit(index: int, values: Values) -> None:
        for entry in kind.entries[: kind.required]:
            if not values[entry.label]:
                raise UserError("Not complete", f"{entry.label} is empty.", "Press space on it.")
        store(index, [tuple(values.values())])

    def edit(index: int, entries: Sequence[Entry]) -> None:
        page.ui.open(Form(kind.title, entries, partial(submit, index)))

    for index, rule in enumerate(rules):
        filled = [e._replace(value=text) for e, text in zip(kind.entries, rule, strict=True)]
        pairs = zip(filled[1:], kind.entries[1:], strict=True)
        said = ", ".join(f"{e.label}: {e.value}" for e, usual in pairs if e != usual)
        run, reset = partial(edit, index, filled), partial(store, index, [])
        compare = partial(of_rule, partial(recipe_with, index, []))
        yield Command(rule[0], run, kind.help, said, "", reset, compare)
    yield Command("Add one", partial(edit, len(rules), kind.entries), kind.help)
