"""Gives tables a house style: a group in the recipe, which names the folder of its templates."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.model.suggestion import Settings
from dbjavagenix_tui.codegen.recipe.file import options_of
from dbjavagenix_tui.codegen.recipe.groups import by_group
from dbjavagenix_tui.codegen.recipe.model import Group
from dbjavagenix_tui.workflow.recipe.accept import with_accepted
from dbjavagenix_tui.workflow.recipe.decisions import Decision, decide
from dbjavagenix_tui.workflow.recipe.groups import NO_GROUP, changed
from dbjavagenix_tui.workflow.recipe.learning import (
    HouseStyle,
    is_first,
    tables_of_run,
    tables_to_style,
)
from dbjavagenix_tui.workflow.recipe.selection import Selection
from dbjavagenix_tui.workflow.request import Answers
from dbjavagenix_tui.workflow.workspace import Workspace


class NotLearned(Struct, frozen=True):
    """Something that the feature has, or a table, which the templates leave out."""

    key: str
    text: str


class Styled(Struct, frozen=True):
    style: HouseStyle | None = None
    """What this run has found, whether or not it is accepted."""
    decisions: tuple[Decision, ...] = ()
    not_learned: tuple[NotLearned, ...] = ()


def with_house_style(
    workspace: Workspace, style: HouseStyle | None, selection: Selection, answers: Answers
) -> tuple[Workspace, Styled]:
    """The recipe with the style, if that is accepted, and with the feature's word."""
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
    recipe = workspace.recipe
    decisions = tuple(decide([style.suggestion], answers, recipe.declined))
    if not decisions[0].accepted:
        return workspace, Styled(style, decisions)
    settings = [Settings(like=style.like)] * is_first(workspace)
    fitting = [each for each in tables if each not in style.misfits]
    for name, members in by_group(recipe, fitting).items():
        settings.append(
            _joining(members, _group(workspace, style, recipe.groups.get(name, NO_GROUP)))
        )
    workspace = structs.replace(with_accepted(workspace, settings), learned=style.files)
    return workspace, Styled(style, decisions, tuple(_not_learned(style)))


def _not_learned(style: HouseStyle) -> Iterator[NotLearned]:
    if style.files and style.style.left_out:
        listed = ", ".join(style.style.left_out)
        yield NotLearned("handlers", f"These serve only {style.like}, and are left out: {listed}.")
    for table, reason in style.misfits.items():
        yield NotLearned(f"table.{table}", f"It is not written like {style.like}, as {reason}.")


def _group(workspace: Workspace, style: HouseStyle, old: Group) -> Group:
    """For tables that were in the group `old`. One that has the style already is used as it is."""
    groups, usual = workspace.recipe.groups.values(), workspace.options
    alike = (g for g in groups if not (g.options.get("feature") or old.options))
    having = (g for g in (old, *alike) if g.options.get("style") == style.like)
    if group := next(having, None):
        return structs.replace(group, datasource=old.datasource)
    # A group that follows no feature holds nothing but the user's own settings.
    group = Group(
        like=style.like, datasource=old.datasource, options={} if old.like else old.options
    )
    own, learned = options_of(group, usual), style.style
    prefixes = dict.fromkeys((*own.strip_prefixes, *learned.prefixes))
    values = {"style": style.like, "strip_prefixes": list(prefixes)}
    values["date_type"] = own.date_type or learned.date_type
    # With `like`, the recipe's route was learned from another feature.
    return changed(group, values | {"route": "" if workspace.recipe.like else own.route})


def _joining(tables: Sequence[str], group: Group) -> Settings:
    return Settings(group=structs.replace(group, tables=tuple(tables)))


def _feature_groups(
    workspace: Workspace, tables: Sequence[str], answers: Answers
) -> Iterator[Settings]:
    """A table that is in no group joins the one that has this feature, unless that has a style."""
    groups = workspace.recipe.groups
    having = (g for g in groups.values() if g.options.get("feature") == answers.feature)
    home = next((each for each in having if "style" not in each.options), NO_GROUP)
    for name, members in by_group(workspace.recipe, tables).items():
        group = groups[name] if name else structs.replace(home, datasource="")
        yield _joining(members, changed(group, {"feature": answers.feature}))
