"""Lays a learned house style over the recipe: into `[options]` at first, and later into a group."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.api.parameters import key_place
from dbjavagenix_tui.codegen.detect.style.model import NotLearned
from dbjavagenix_tui.codegen.recipe.file import options_of, parse_options
from dbjavagenix_tui.codegen.recipe.keys import dotted, nested
from dbjavagenix_tui.codegen.recipe.model import Group, Options
from dbjavagenix_tui.codegen.recipe.style import STYLED_OPERATIONS, Operation, Place
from dbjavagenix_tui.workflow.recipe.answers import STYLE, Answers, Offer, is_style
from dbjavagenix_tui.workflow.recipe.groups import (
    NO_GROUP,
    by_group,
    changed,
    plain,
    value_of,
    with_group,
    with_table_options,
)
from dbjavagenix_tui.workflow.recipe.learning import HouseStyle, is_first
from dbjavagenix_tui.workflow.recipe.own_columns import COLUMN_OPTIONS
from dbjavagenix_tui.workflow.recipe.settings import with_options
from dbjavagenix_tui.workflow.workspace import Workspace, with_recipe

# A feature that shows nothing of these says nothing against them, so its group does not reset them.
_NO_MATTER_OF_STYLE = frozenset(
    (
        *("flavor", "layers", "author", "feature", "ids_as_strings"),
        *COLUMN_OPTIONS,
        *("tenant_column", "prefix_groups", "controller_annotations"),
        *("superclass", "superclass_columns"),
    )
)
# The keys that start with one of these make sense only together.
_UNITS = (
    *("results.row.", "results.page.", "results.none.", "paging.", "soft_delete_"),
    *(f"endpoints.{operation}.result." for operation in STYLED_OPERATIONS),
)
_OF_ONE_FLAVOR = ("extends.dao", "extends.service", "extends.service_impl", "superclasses")
_PREFIXES = "strip_prefixes"


class Styled(Struct, frozen=True):
    workspace: Workspace
    offers: tuple[Offer, ...] = ()
    not_learned: tuple[NotLearned, ...] = ()
    accepted: bool = False


def with_style(
    workspace: Workspace, style: HouseStyle | None, tables: Sequence[str], answers: Answers
) -> Styled:
    """The accepted conventions hold for `tables`. What the user has set by hand stays."""
    if style is None:
        return Styled(workspace)
    recipe, own = workspace.recipe, _by_hand(workspace, style)
    learned = {k: v for each in style.suggestions for k, v in each.options.items()}
    free = _free(learned, own)
    offers = tuple(
        Offer(each, answers.accepts(each, recipe), each.id in recipe.declined)
        for each in style.suggestions
        if not free.keys().isdisjoint(each.options)
    )
    if offers and all(each.declined for each in offers) and not answers.like:
        declined = sorted({STYLE, *(each for each in recipe.declined if not is_style(each))})
        recipe = structs.replace(recipe, declined=tuple(declined))
        return Styled(with_recipe(workspace, recipe), offers)
    missing = tuple(each for each in style.not_learned if each.key not in own)
    is_empty = not (offers or is_first(workspace))
    if not (answers.wants_style or (answers.suggested and not is_empty)):
        return Styled(workspace, offers, missing)
    keys = (key for each in offers if each.accepted for key in each.suggestion.options)
    wanted = {key: free[key] for key in keys if key in free}
    if is_first(workspace):
        workspace = with_recipe(workspace, structs.replace(recipe, like=style.like))
        return Styled(with_options(workspace, wanted), offers, missing, True)
    if not tables:  # Those that it was learned for are unticked again.
        return Styled(workspace, offers, missing)
    for name, members in by_group(recipe, tables).items():
        group = _group(workspace, style, wanted, own, recipe.groups.get(name, NO_GROUP), answers)
        workspace = with_group(workspace, members, group)
    # A style that is pinned already keeps its values, whatever the project's code has become.
    now = by_group(workspace.recipe, tables[:1])
    held = options_of(workspace.recipe.groups.get(next(iter(now)), NO_GROUP), workspace.options)
    stale = {k for k, v in wanted.items() if k != _PREFIXES and value_of(held, k) != plain(v)}
    offers = tuple(each for each in offers if stale.isdisjoint(each.suggestion.options))
    return Styled(workspace, offers, missing, True)


def _by_hand(workspace: Workspace, style: HouseStyle) -> dict[str, Any]:
    """The options that the user has set. A write adds the detected and the learned ones."""
    recipe = workspace.recipe
    given = dotted(recipe.options)
    if is_first(workspace):
        return given
    saved = dotted(workspace.saved_recipe.options)
    detected = {key: each.value for key, each in workspace.conventions.items()} | style.detected

    def is_own(key: str, value: object) -> bool:
        if value != saved.get(key):
            return True
        written_by_us = key == "package" or value == detected.get(key)
        return not (recipe.like or written_by_us)

    return {key: value for key, value in given.items() if is_own(key, value)}


def _free(learned: Mapping[str, object], own: Mapping[str, object]) -> dict[str, object]:
    """The learned values that go against none of the user's."""
    differing = [key for key in own if plain(own[key]) != plain(learned.get(key))]
    taken = tuple(
        unit for unit in _UNITS if any(k.startswith(unit) for k in differing if k in learned)
    )
    others = _OF_ONE_FLAVOR if "flavor" in learned and "flavor" in differing else ()
    return {
        key: value
        for key, value in learned.items()
        if key not in own and key not in others and not key.startswith(taken)
    }


def _group(
    workspace: Workspace,
    style: HouseStyle,
    wanted: Mapping[str, object],
    own: Mapping[str, object],
    old: Group,
    answers: Answers,
) -> Group:
    """For tables that were in the group `old`. A style that the recipe has is used as it is."""
    recipe, usual = workspace.recipe, workspace.options
    feature = answers.feature or options_of(old, usual).feature
    following = [g for g in (old, *recipe.groups.values()) if (g.like or recipe.like) == style.like]
    same = (g for g in following if g is old or options_of(g, usual).feature == feature)
    group = next(same, NO_GROUP if recipe.like == style.like else None)
    if group is None:
        # A group that follows no feature holds nothing but the user's own settings.
        by_hand = {} if old.like else dotted(old.options)
        values = _resets(usual, style, wanted, own) | dict(wanted) | by_hand
        group = Group(like=style.like, options=nested(values))
    elif not set(plain(wanted.get(_PREFIXES, ()))) <= set(options_of(group, usual).strip_prefixes):
        group = changed(group, {_PREFIXES: wanted[_PREFIXES]})
    return changed(structs.replace(group, datasource=old.datasource), {"feature": feature})


def _resets(
    usual: Options, style: HouseStyle, wanted: Mapping[str, object], own: Mapping[str, object]
) -> dict[str, object]:
    """Takes back what `[options]` does and this feature does not."""
    alone = parse_options(nested(style.detected | dict(wanted)))
    keys = (*dotted(plain(usual)), *style.detected)
    return {
        key: _explicit(alone, key)
        for key in keys
        if key not in _NO_MATTER_OF_STYLE and key not in own
        if value_of(alone, key) != value_of(usual, key)
    }


def _explicit(options: Options, key: str) -> object:
    """TOML has no null, so an endpoint's unset path or key is spelt out."""
    if (value := value_of(options, key)) is not None:
        return value
    _, name, setting = key.split(".")
    operation = Operation(name)
    place = key_place(operation, options)
    if setting == "key":
        return place.value
    has_key = operation not in (Operation.LIST, Operation.CREATE)
    return "/{key}" if has_key and place is Place.PATH else ""


def with_feature(workspace: Workspace, tables: Sequence[str], answers: Answers) -> Workspace:
    """A table that is in no group joins the one that has this feature, with that one's style."""
    if not answers.feature:
        return workspace
    recipe, change = workspace.recipe, {"feature": answers.feature}
    having = (g for g in recipe.groups.values() if g.options.get("feature") == answers.feature)
    home = None if answers.wants_style else next(having, None)
    if home and (loose := by_group(recipe, tables).get("")):
        workspace = with_group(workspace, loose, structs.replace(home, datasource=""))
    return with_table_options(workspace, tables, change)
