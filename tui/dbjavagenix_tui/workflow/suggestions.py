"""Lists, accepts and declines suggestions, for every face."""

from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from functools import reduce

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.context import Context
from dbjavagenix_tui.codegen.detect.suggestion import Suggestion
from dbjavagenix_tui.codegen.detect.suggestions import suggest
from dbjavagenix_tui.codegen.mapping.matching import match_name
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, Recipe
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.text import likely_fix
from dbjavagenix_tui.workflow.workspace import (
    Workspace,
    override_of,
    with_options,
    with_override,
    with_recipe,
)

# Each of the two says where a column's value comes from, so the user's one excludes the other.
_SOURCES = {"set_by", "expression"}


class Answers(Struct, frozen=True):
    """What the user says to the suggestions of one run."""

    suggested: bool = False
    """Accepts the automatic ones that are not declined."""
    accept: tuple[str, ...] = ()
    decline: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if both := sorted({*self.accept} & {*self.decline}):
            raise UserError("Bad argument", f"{both[0]} is accepted and declined.", "Choose one.")

    def accepts(self, suggestion: Suggestion, recipe: Recipe) -> bool:
        unasked = self.suggested and suggestion.automatic and suggestion.id not in recipe.declined
        return unasked or suggestion.id in self.accept


NO_ANSWERS = Answers()


class Offer(Struct, frozen=True):
    suggestion: Suggestion
    accepted: bool
    declined: bool


class Answered(Struct, frozen=True):
    workspace: Workspace
    """With the accepted settings, and the declined ids, in its recipe."""
    context: Context
    offers: tuple[Offer, ...]


def answer(
    workspace: Workspace,
    tables: Sequence[Table],
    answers: Answers,
    build: Callable[[Workspace], Context],
) -> Answered:
    """One suggestion can lead to another, so it looks again until there is none left to accept."""
    workspace = with_declined(workspace, answers.decline, answers.accept)
    seen: dict[str, Suggestion] = {}
    accepted: set[str] = set()
    while True:
        context = build(workspace)
        found = {
            each.id: each
            for each in suggest(tables, workspace.options, context, workspace.project)
            if with_accepted(workspace, [each]).recipe != workspace.recipe
        }
        seen |= {name: each for name, each in found.items() if name not in accepted}
        new = [found[name] for name in found if name not in accepted]
        new = [each for each in new if answers.accepts(each, workspace.recipe)]
        if not new:
            break
        workspace = with_accepted(workspace, new)
        accepted |= {each.id for each in new}
    offers = (
        Offer(each, name in accepted, name in workspace.recipe.declined)
        for name, each in seen.items()
        if name in accepted or name in found
    )
    return Answered(workspace, context, tuple(offers))


def require_known(answers: Answers, offers: Sequence[Offer], recipe: Recipe) -> None:
    """`recipe` is the one before the answers."""
    known = [*(each.suggestion.id for each in offers), *recipe.declined]
    for name in (*answers.accept, *answers.decline):
        if name not in known:
            raise UserError(
                "No such suggestion",
                f"{name} is not suggested for the selected tables, or the recipe has it already.",
                likely_fix(name, dict.fromkeys(known)) if known else "Leave it out.",
            )


def with_declined(
    workspace: Workspace, declined: Iterable[str], taken_back: Iterable[str] = ()
) -> Workspace:
    before = workspace.recipe.declined
    ids = {*before, *declined}.difference(taken_back)
    if ids == set(before):
        return workspace
    return with_recipe(workspace, structs.replace(workspace.recipe, declined=tuple(sorted(ids))))


def with_accepted(workspace: Workspace, suggestions: Iterable[Suggestion]) -> Workspace:
    """Lays their settings over the recipe. What the user says of a column stays."""
    own = workspace
    for suggestion in suggestions:
        if suggestion.options:
            workspace = with_options(workspace, _options(workspace, own, suggestion))
        if suggestion.columns:
            columns = _laid_over(workspace.recipe.columns, suggestion.columns, own.recipe, "")
            workspace = with_recipe(workspace, structs.replace(workspace.recipe, columns=columns))
        for table, wanted in suggestion.tables.items():
            override = override_of(workspace.recipe, table)
            columns = _laid_over(override.columns, wanted, own.recipe, table)
            workspace = with_override(workspace, table, structs.replace(override, columns=columns))
    return workspace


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
        rules = (
            rule
            for pattern, rule in own.columns.items()
            if fnmatchcase((f"{table}.{name}" if "." in pattern else name).lower(), pattern.lower())
        )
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
    return {table for each in accepted for table in each.tables}
