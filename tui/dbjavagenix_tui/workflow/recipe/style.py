"""The settings that give tables a learned house style: `[options]` at first, later a group."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.api.parameters import key_place
from dbjavagenix_tui.codegen.detect.style.model import NotLearned
from dbjavagenix_tui.codegen.model.suggestion import STYLE, Settings
from dbjavagenix_tui.codegen.recipe.file import options_of, parse_options
from dbjavagenix_tui.codegen.recipe.groups import by_group
from dbjavagenix_tui.codegen.recipe.keys import dotted, nested
from dbjavagenix_tui.codegen.recipe.model import Group, Options
from dbjavagenix_tui.codegen.recipe.style import STYLED_OPERATIONS, Operation, Place
from dbjavagenix_tui.workflow.recipe.accept import with_accepted, with_declined
from dbjavagenix_tui.workflow.recipe.decisions import Decision, decide
from dbjavagenix_tui.workflow.recipe.groups import NO_GROUP, changed, plain, value_of
from dbjavagenix_tui.workflow.recipe.learning import (
    HouseStyle,
    is_first,
    tables_of_run,
    tables_to_style,
)
from dbjavagenix_tui.workflow.recipe.selection import Selection
from dbjavagenix_tui.workflow.request import Answers
from dbjavagenix_tui.workflow.workspace import Workspace

# A feature that shows nothing of these says nothing against them, so its group does not reset them.
_NO_MATTER_OF_STYLE = frozenset(
    (
        *("flavor", "layers", "author", "feature", "ids_as_strings"),
        *("soft_delete_column", "soft_delete_live", "soft_delete_deleted", "version_column"),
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
    style: HouseStyle | None = None
    """What this run has learned, whether or not it is accepted."""
    decisions: tuple[Decision, ...] = ()
    not_learned: tuple[NotLearned, ...] = ()


def with_house_style(
    workspace: Workspace, style: HouseStyle | None, selection: Selection, answers: Answers
) -> tuple[Workspace, Styled]:
    """The recipe with the accepted conventions and the feature's word."""
    tables, styled = tables_of_run(workspace, selection), Styled()
    if style:
        to_style = tables_to_style(workspace, selection, answers)
        workspace, styled = _with_style(workspace, style, to_style, answers)
    if answers.feature:
        workspace = with_accepted(workspace, _feature_groups(workspace, tables, answers))
    return workspace, styled


def _with_style(
    workspace: Workspace, style: HouseStyle, tables: Sequence[str], answers: Answers
) -> tuple[Workspace, Styled]:
    """What the user has set by hand stays."""
    recipe, own = workspace.recipe, _by_hand(workspace, style)
    free = _free({k: v for each in style.suggestions for k, v in each.options.items()}, own)
    conventions = [each for each in style.suggestions if not free.keys().isdisjoint(each.options)]
    decisions = tuple(decide(conventions, answers, recipe.declined))
    if decisions and all(each.declined for each in decisions) and not answers.like:
        return with_declined(workspace, [STYLE], [STYLE]), Styled(style, decisions)
    missing = tuple(each for each in style.not_learned if each.key not in own)
    keys = (key for each in decisions if each.accepted for key in each.suggestion.options)
    wanted = {key: free[key] for key in keys if key in free}
    if is_first(workspace):
        settings = [Settings(like=style.like, options=wanted)]
        return with_accepted(workspace, settings), Styled(style, decisions, missing)
    if not (tables and (decisions or answers.wants_style)):
        return workspace, Styled(style, decisions, missing)

    for name, members in by_group(recipe, tables).items():
        group = _group(workspace, style, wanted, own, recipe.groups.get(name, NO_GROUP), answers)
        workspace = with_accepted(workspace, [_joining(members, group)])
    # A style that is pinned already keeps its values, whatever the project's code has become.
    now = by_group(workspace.recipe, tables[:1])
    held = options_of(workspace.recipe.groups.get(next(iter(now)), NO_GROUP), workspace.options)
    stale = {k for k, v in wanted.items() if k != _PREFIXES and value_of(held, k) != plain(v)}
    decisions = tuple(each for each in decisions if stale.isdisjoint(each.suggestion.options))
    return workspace, Styled(style, decisions, missing)


def _joining(tables: Sequence[str], group: Group) -> Settings:
    return Settings(group=structs.replace(group, tables=tuple(tables)))


def _feature_groups(
    workspace: Workspace, tables: Sequence[str], answers: Answers
) -> Iterator[Settings]:
    """A table that is in no group joins the one that has this feature, with that one's style."""
    groups = workspace.recipe.groups
    having = (g for g in groups.values() if g.options.get("feature") == answers.feature)
    home = NO_GROUP if answers.wants_style else next(having, NO_GROUP)
    for name, members in by_group(workspace.recipe, tables).items():
        group = groups[name] if name else structs.replace(home, datasource="")
        yield _joining(members, changed(group, {"feature": answers.feature}))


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
