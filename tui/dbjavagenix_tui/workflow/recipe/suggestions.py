"""Lists, accepts and declines suggestions, for every face."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import reduce

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.context import Context
from dbjavagenix_tui.codegen.detect.style.model import NotLearned
from dbjavagenix_tui.codegen.detect.suggestion import Suggestion
from dbjavagenix_tui.codegen.detect.suggestions import suggest, suggest_relations
from dbjavagenix_tui.codegen.mapping.matching import match_name
from dbjavagenix_tui.codegen.mapping.overrides import rules_for
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, Recipe, TableOverride
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.text import likely_fix
from dbjavagenix_tui.workflow.recipe.answers import NO_ANSWERS as NO_ANSWERS
from dbjavagenix_tui.workflow.recipe.answers import STYLE, is_style
from dbjavagenix_tui.workflow.recipe.answers import Answers as Answers
from dbjavagenix_tui.workflow.recipe.answers import Offer as Offer
from dbjavagenix_tui.workflow.recipe.groups import by_group, with_table_options
from dbjavagenix_tui.workflow.recipe.learning import HouseStyle, is_pinned
from dbjavagenix_tui.workflow.recipe.own_columns import COLUMN_OPTIONS, for_tables
from dbjavagenix_tui.workflow.recipe.settings import (
    override_of,
    with_options,
    with_override,
    with_overrides,
)
from dbjavagenix_tui.workflow.workspace import Workspace, with_recipe

# Each of the two says where a column's value comes from, so the user's one excludes the other.
_SOURCES = {"set_by", "expression"}


class Answered(Struct, frozen=True):
    workspace: Workspace
    """With the accepted settings, and the declined ids, in its recipe."""
    context: Context
    offers: tuple[Offer, ...]
    style: HouseStyle | None = None
    not_learned: tuple[NotLearned, ...] = ()
    only: tuple[str, ...] | None = None
    """The tables that the accepted settings hold for, if not for all."""


def answer(
    workspace: Workspace,
    tables: Sequence[Table],
    answers: Answers,
    build: Callable[[Workspace], Context],
    only: tuple[str, ...] | None = None,
) -> Answered:
    """One suggestion can lead to another, so it looks again until there is none left to accept."""
    workspace = with_declined(workspace, answers.decline, answers.accept)
    seen: dict[str, Suggestion] = {}
    accepted: set[str] = set()
    while True:
        context = build(workspace)
        found = {
            each.id: each
            for each in (
                *_suggested(workspace, tables, context, only),
                *_relations(workspace, tables, context, only),
            )
            if _adds_to(workspace, each, only)
        }
        seen |= {name: each for name, each in found.items() if name not in accepted}
        new = [found[name] for name in found if name not in accepted]
        new = [each for each in new if answers.accepts(each, workspace.recipe)]
        if not new:
            break
        workspace = with_accepted(workspace, new, only)
        accepted |= {each.id for each in new}
    offers = (
        Offer(each, name in accepted, name in workspace.recipe.declined)
        for name, each in seen.items()
        if name in accepted or name in found
    )
    return Answered(workspace, context, tuple(offers), only=only)


def _adds_to(workspace: Workspace, suggestion: Suggestion, only: Collection[str] | None) -> bool:
    """A schema can have thousands of relations, so those are not tried out one by one."""
    if suggestion.overrides:
        own = ((override_of(workspace.recipe, t), new) for t, new in suggestion.overrides.items())
        return any(_with_relations(old, new) != old for old, new in own)
    return with_accepted(workspace, [suggestion], only).recipe != workspace.recipe


def _with_relations(own: TableOverride, added: TableOverride) -> TableOverride:
    new = {name: each for name, each in added.relations.items() if name not in own.relations}
    key = added.key if own.key is None else own.key
    return structs.replace(own, key=key, relations=own.relations | new)


def _relations(
    workspace: Workspace, tables: Sequence[Table], context: Context, only: Collection[str] | None
) -> list[Suggestion]:
    found = suggest_relations(tables, context, workspace.project)
    return [each for each in found if only is None or each.overrides.keys() <= set(only)]


def _suggested(
    workspace: Workspace, tables: Sequence[Table], context: Context, only: Collection[str] | None
) -> list[Suggestion]:
    """An option or a pattern is suggested only where it reaches the tables that it is meant for."""
    groups, options = workspace.recipe.groups, workspace.options
    if only is not None:
        wanted = set(only)
        entities = tuple(each for each in context.entities if each.table.id in wanted)
        context = structs.replace(context, entities=entities)
        tables = [each for each in tables if each.id in wanted]
        options = context.of_group(entities[0].group).options if entities else options
    elif groups:
        members = by_group(workspace.recipe, (each.id for each in tables))
        having = (name for name in members if name and "strip_prefixes" in groups[name].options)
        stripped = {table for name in having for table in members[name]}
        tables = [each for each in tables if each.id not in stripped]
    found = suggest(tables, options, context, workspace.project)
    if only is None and not any(
        key in g.options for g in groups.values() for key in COLUMN_OPTIONS
    ):
        return found
    return [for_tables(each, context.entities) for each in found]


def require_known(answers: Answers, offers: Sequence[Offer], recipe: Recipe) -> None:
    """`recipe` is the one before the answers."""
    known = [*(each.suggestion.id for each in offers), *recipe.declined]
    known += [STYLE] * (STYLE in answers.decline or any(map(is_style, known)))
    for name in (*answers.accept, *answers.decline):
        if name not in known:
            raise UserError(
                "No such suggestion",
                f"{name} is not suggested for the selected tables, or the recipe has it already.",
                likely_fix(name, dict.fromkeys(known)) if known else "Leave it out.",
            )


def require_tables(workspace: Workspace, answers: Answers, tables: Collection[str]) -> None:
    """Refuses answers about the style that would do nothing. `tables` are those of this run."""
    if not tables and (answers.wants_style or answers.feature):
        raise UserError(
            "No table to give the style or the feature to",
            "this run names no table, and selects no new one.",
            "Name some with --tables.",
        )
    if answers.wants_style and not answers.like and is_pinned(workspace):
        raise UserError(
            "No such suggestion",
            "the recipe has a style already, so none is learned.",
            "Name the feature to follow with --like.",
        )


def with_declined(
    workspace: Workspace, declined: Iterable[str], taken_back: Iterable[str] = ()
) -> Workspace:
    before = workspace.recipe.declined
    ids = {*before, *declined}.difference(taken_back)
    if ids == set(before):
        return workspace
    return with_recipe(workspace, structs.replace(workspace.recipe, declined=tuple(sorted(ids))))


def with_accepted(
    workspace: Workspace, suggestions: Iterable[Suggestion], only: Collection[str] | None = None
) -> Workspace:
    """Lays their settings over the recipe. What the user says of a column stays.

    With `only`, their options go into a group of those tables.
    """
    own = workspace
    overrides: dict[str, list[TableOverride]] = {}
    for suggestion in suggestions:
        for table, added in suggestion.overrides.items():
            overrides.setdefault(table, []).append(added)
        if suggestion.options and only is not None:
            workspace = with_table_options(workspace, only, suggestion.options)
        elif suggestion.options:
            workspace = with_options(workspace, _options(workspace, own, suggestion))
        if suggestion.columns:
            columns = _laid_over(workspace.recipe.columns, suggestion.columns, own.recipe, "")
            workspace = with_recipe(workspace, structs.replace(workspace.recipe, columns=columns))
        for table, wanted in suggestion.tables.items():
            override = override_of(workspace.recipe, table)
            columns = _laid_over(override.columns, wanted, own.recipe, table)
            workspace = with_override(workspace, table, structs.replace(override, columns=columns))
    recipe = workspace.recipe
    changed = {
        t: reduce(_with_relations, new, override_of(recipe, t)) for t, new in overrides.items()
    }
    return with_overrides(workspace, changed)


def _options(workspace: Workspace, own: Workspace, suggestion: Suggestion) -> dict[str, object]:
    """Lists and maps grow, since another suggestion may have added to them meanwhile."""
    changes: dict[str, object] = {}
    before, options = own.options, workspace.options
    for key, value in suggestion.options.items():
        old, now = (reduce(getattr, key.split("."), each) for each in (before, options))
        if isinstance(value, list | tuple) and isinstance(now, tuple) and isinstance(old, tuple):
            kept = (each for each in now if each in value or each not in old)
            changes[key] = list(dict.fromkeys((*kept, *value)))
        elif isinstance(value, dict) and isinstance(now, dict):
            changes[key] = value | now
        elif own.origin(key) != "your choice":
            changes[key] = value
    return changes


def _laid_over(
    present: dict[str, ColumnOverride], wanted: dict[str, ColumnOverride], own: Recipe, table: str
) -> dict[str, ColumnOverride]:
    columns = dict(present)
    for name, override in wanted.items():
        key = match_name(name, present) or name
        here = columns.get(key, ColumnOverride())
        rules = rules_for(own, table, name)
        taken = {field for each in (here, *rules) for field in _stated(each)}
        if taken & _SOURCES:
            taken |= _SOURCES
        if new := {k: value for k, value in _stated(override).items() if k not in taken}:
            columns[key] = structs.replace(here, **new)
    return columns


def _stated(override: ColumnOverride) -> dict[str, object]:
    return {key: value for key, value in structs.asdict(override).items() if value is not None}


def reached_tables(offers: Iterable[Offer], selected: Iterable[str]) -> set[str]:
    """The tables whose code the accepted suggestions may change."""
    accepted = [each.suggestion for each in offers if each.accepted]
    if any(each.options or each.columns for each in accepted):
        return set(selected)
    return {table for each in accepted for table in (*each.tables, *each.overrides)}
