"""For each kind of choice, the two recipes whose code shows what that choice does."""

from collections.abc import Callable

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.model.suggestion import STYLE
from dbjavagenix_tui.codegen.recipe.model import Options, Recipe
from dbjavagenix_tui.workflow.explain.choices import Choices
from dbjavagenix_tui.workflow.recipe.accept import with_declined
from dbjavagenix_tui.workflow.recipe.adjustments import with_layer, without_overrides
from dbjavagenix_tui.workflow.recipe.groups import value_of
from dbjavagenix_tui.workflow.recipe.settings import with_options
from dbjavagenix_tui.workflow.workspace import Workspace, with_recipe

_WITH_IT = "Without it → with it"
_EXAMPLE_FEATURE = "billing"


class Comparison(Struct, frozen=True):
    caption: str
    before: Workspace
    after: Workspace
    layer: Layer | None = None
    """The one whose files matter most."""


Compare = Callable[[Choices], Comparison | None]
"""Gives None for a choice that is not made, and of which there is no example."""


def _with_value(choices: Choices, key: str, value: object) -> Workspace:
    """It is set before the suggestions, which may give way to it, and again after them."""
    generated = choices.generated(with_options(choices.workspace, {key: value}))
    return with_options(generated, {key: value})


def _shown(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{key}={each}" for key, each in value.items()]
    text = ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)
    return text if text.strip() else repr(text) if text else "default"


def of_option(key: str, example: object, choices: Choices) -> Comparison | None:
    """Off and on; or else the default and the value; or else the default and the example."""
    now = choices.generated()
    value, default = value_of(now.options, key), value_of(Options(), key)
    if isinstance(value, bool):
        other = _with_value(choices, key, not value)
        return Comparison(_WITH_IT, *((other, now) if value else (now, other)))
    if value != default:
        caption = f"{_shown(default)} → {_shown(value)}"
        return Comparison(caption, _with_value(choices, key, default), now)
    if example is None:
        return None
    caption = f"For example, {_shown(value)} → {_shown(example)}"
    return Comparison(caption, now, _with_value(choices, key, example))


def of_item(key: str, item: str, choices: Choices) -> Comparison:
    """One value of an option that is a list. If the list lacks it, it is an example."""
    now = choices.generated()
    items = value_of(now.options, key)
    if item in items:
        without = with_options(now, {key: [each for each in items if each != item]})
        return Comparison(_WITH_IT, without, now)
    return Comparison(f"For example, {item}", now, with_options(now, {key: [*items, item]}))


def of_layer(layer: Layer, choices: Choices) -> Comparison:
    now = choices.generated()
    return Comparison(_WITH_IT, with_layer(now, layer, False), with_layer(now, layer, True), layer)


def of_suggestion(name: str, choices: Choices) -> Comparison:
    others = tuple(each for each in choices.answers.accept if each != name)

    def answered(accept: tuple[str, ...], workspace: Workspace) -> Workspace:
        answers = structs.replace(choices.answers, accept=accept)
        return structs.replace(choices, answers=answers).generated(workspace)

    before = answered(others, with_declined(choices.workspace, [name]))
    after = answered((*others, name), with_declined(choices.workspace, (), [name]))
    return Comparison(_WITH_IT, before, after)


def of_style(choices: Choices) -> Comparison | None:
    """No convention, and all of them."""
    if choices.style is None:
        return None
    workspace, answers = choices.workspace, choices.answers
    whole = structs.replace(
        choices,
        workspace=with_declined(workspace, (), [STYLE]),
        answers=structs.replace(answers, accept=(*answers.accept, STYLE)),
    )
    plain = structs.replace(choices, style=None)
    return Comparison(f"Plain → like {choices.style.like}", plain.generated(), whole.generated())


def of_feature(choices: Choices) -> Comparison:
    def named(word: str) -> Workspace:
        answers = structs.replace(choices.answers, feature=word)
        return structs.replace(choices, answers=answers).generated()

    word = choices.answers.feature
    caption = _WITH_IT if word else f"For example, {_EXAMPLE_FEATURE}"
    return Comparison(caption, named(""), named(word or _EXAMPLE_FEATURE))


def of_rule(without: Callable[[], Recipe], choices: Choices) -> Comparison:
    before = choices.generated(with_recipe(choices.workspace, without()))
    return Comparison(_WITH_IT, before, choices.generated())


def of_table(table: str, choices: Choices) -> Comparison:
    before = choices.generated(without_overrides(choices.workspace, table))
    return Comparison("Without its overrides → with them", before, choices.generated())
