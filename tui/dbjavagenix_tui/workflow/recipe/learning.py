"""When a run learns the project's house style, and for which of its tables."""

import threading
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from dbjavagenix_tui.codegen.detect.conventions import layout_conventions, library_conventions
from dbjavagenix_tui.codegen.detect.style.model import Feature, NotLearned
from dbjavagenix_tui.codegen.model.suggestion import STYLE, Suggestion
from dbjavagenix_tui.codegen.recipe.groups import by_group
from dbjavagenix_tui.codegen.recipe.keys import dotted
from dbjavagenix_tui.codegen.recipe.model import Flavor
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.workflow.recipe.selection import Selection
from dbjavagenix_tui.workflow.request import Answers
from dbjavagenix_tui.workflow.workspace import Workspace


class HouseStyle(Struct, frozen=True):
    like: str
    """The name of the feature that it follows."""
    suggestions: tuple[Suggestion, ...]
    not_learned: tuple[NotLearned, ...]
    detected: dict[str, object]
    """The options that the project would have without it, and without a recipe."""


def is_first(workspace: Workspace) -> bool:
    """Whether a style can still go into `[options]`, since no code or style depends on them."""
    return not (workspace.manifest.files or workspace.recipe.like)


def is_pinned(workspace: Workspace) -> bool:
    recipe = workspace.recipe
    return bool(recipe.like) or any(each.like for each in recipe.groups.values())


def tables_of_run(workspace: Workspace, selection: Selection) -> list[str]:
    """Those that it names, or else those that it newly selects."""
    if selection.scope is not None:
        return sorted(selection.scope)
    written = workspace.manifest.tables
    return [name for name in selection.tables if name in selection.named or name not in written]


def tables_to_style(workspace: Workspace, selection: Selection, answers: Answers) -> list[str]:
    """Unless the style is asked for by name, it moves no table that is written or in a group."""
    if is_first(workspace):
        return list(selection.tables)
    tables = tables_of_run(workspace, selection)
    if answers.wants_style:
        return tables
    loose = by_group(workspace.recipe, tables).get("", [])
    return [name for name in loose if name not in workspace.manifest.tables]


def house_style(
    workspace: Workspace, schema: Schema, names: Sequence[str], answers: Answers
) -> HouseStyle | None:
    """None where none is looked for, or the project has no feature to follow."""
    settled = is_pinned(workspace) or STYLE in workspace.recipe.declined
    if not names or (settled and not answers.like):
        return None
    wanted = set(names)
    tables = [table for table in schema.tables if table.id in wanted]
    return _LAST.style(workspace.project, tables, workspace.options.flavor, answers.like)


def require_tables(
    workspace: Workspace, selection: Selection, answers: Answers, style: HouseStyle | None
) -> None:
    """Refuses answers about the style that would do nothing."""
    if (answers.wants_style or answers.feature) and not tables_of_run(workspace, selection):
        raise UserError(
            "No table to give the style or the feature to",
            "this run names no table, and selects no new one.",
            "Name some with --tables.",
        )
    if answers.wants_style and style is None and not answers.like and is_pinned(workspace):
        raise UserError(
            "No such suggestion",
            "the recipe has a style already, so none is learned.",
            "Name the feature to follow with --like.",
        )


class _LastStyle:
    """The UI asks on each key press, from several threads, and learning takes seconds."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._project: Project | None = None
        self._asked: tuple[object, ...] = ()
        self._style: HouseStyle | None = None

    def style(
        self, project: Project, tables: list[Table], flavor: Flavor, like: str
    ) -> HouseStyle | None:
        with self._lock:
            if project is not self._project or (tables, flavor, like) != self._asked:
                self._style = _learned(project, tables, flavor, like)
                self._project, self._asked = project, (tables, flavor, like)
            return self._style


_LAST = _LastStyle()


def _learned(project: Project, tables: list[Table], flavor: Flavor, like: str) -> HouseStyle | None:
    # Imported here: a run with a pinned style never needs it.
    from dbjavagenix_tui.codegen.detect.style.learn import learn

    style = learn(project, tables, flavor, like)
    if style.like is None:
        return None
    suggestions = tuple(
        Suggestion(id=e.id, text=e.text, evidence=e.evidence, options=dotted(e.options))
        for e in style.learned
    )
    libraries = library_conventions(project)
    packages = (each.options["package"] for each in suggestions if "package" in each.options)
    layout = layout_conventions(project, str(next(packages, libraries["package"].value)))
    detected = {key: each.value for key, each in (libraries | layout).items()}
    name = _names(style.features)[style.features.index(style.like)]
    return HouseStyle(name, suggestions, style.not_learned, detected)


def _names(features: Sequence[Feature]) -> list[str]:
    """For each, what `--like` finds it by."""
    from dbjavagenix_tui.codegen.detect.style.features import anchor_of

    anchors = [anchor_of(each) for each in features]
    counts = Counter(each.name.lower() for each in anchors)
    return [a.name if counts[a.name.lower()] == 1 else a.qualified_name for a in anchors]


def features_to_follow(project: Project) -> dict[str, str]:
    """Each feature's name, with its table or else its word."""
    from dbjavagenix_tui.codegen.detect.style.features import features_of

    features = features_of(project)
    named = zip(_names(features), features, strict=True)
    return {name: each.table or each.word for name, each in named}
