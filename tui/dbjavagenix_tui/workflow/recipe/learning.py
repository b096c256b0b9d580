"""Which house style a run has, and for which of its tables: a stored one, or one that it learns."""

import threading
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from dbjavagenix_tui.codegen.house.fit import misfit
from dbjavagenix_tui.codegen.house.style import STYLE_FILE, parse_style, style_text
from dbjavagenix_tui.codegen.model.house import Style
from dbjavagenix_tui.codegen.model.suggestion import STYLE, Suggestion
from dbjavagenix_tui.codegen.recipe.file import OWN_TEMPLATES
from dbjavagenix_tui.codegen.recipe.groups import by_group
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.text import counted, read_settings
from dbjavagenix_tui.workflow.recipe.selection import Selection
from dbjavagenix_tui.workflow.request import Answers
from dbjavagenix_tui.workflow.workspace import Workspace

_parsed = lru_cache(maxsize=16)(parse_style)


class HouseStyle(Struct, frozen=True):
    like: str
    """The feature that it follows, and the folder of its templates."""
    style: Style
    files: dict[str, str]
    """What the write adds to the project's templates. Empty for a style that is stored."""
    misfits: dict[str, str]
    """The tables that it does not suit, each with the reason."""

    @property
    def suggestion(self) -> Suggestion:
        names = ", ".join(each.template.rsplit(".", 2)[0] for each in self.style.files)
        made = counted(len(self.style.files), "template")
        text = f"Write each table as {self.like} is written"
        return Suggestion(id=STYLE, text=text, evidence=f"{made}, from {names}")


def styles_of(workspace: Workspace) -> dict[str, Style]:
    """By folder: those that are stored, and the one that this run has learned."""
    folder = workspace.root / OWN_TEMPLATES
    stored = (each.parent.name for each in sorted(folder.glob(f"*/{STYLE_FILE}")))
    texts = {n: read_settings(workspace.root, f"{OWN_TEMPLATES}/{n}/{STYLE_FILE}") for n in stored}
    for path, text in workspace.learned.items():
        if path.endswith(f"/{STYLE_FILE}"):
            texts[path.partition("/")[0]] = text
    return {name: _parsed(name, text) for name, text in texts.items()}


def is_first(workspace: Workspace) -> bool:
    """Whether the project has no generated code and no style yet."""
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
    written = workspace.manifest.tables_with_files
    return [name for name in by_group(workspace.recipe, tables).get("", []) if name not in written]


def house_style(
    workspace: Workspace, schema: Schema, names: Sequence[str], answers: Answers
) -> HouseStyle | None:
    """None where none is looked for, or the project has no feature to follow."""
    if not names or (STYLE in workspace.recipe.declined and not answers.like):
        return None
    wanted = set(names)
    tables = [table for table in schema.tables if table.id in wanted]
    stored, like = styles_of(workspace), answers.like or workspace.recipe.like
    files: dict[str, str] = {}
    # For tables that lack one of its columns, a feature can be learned again without that.
    is_unfit = like in stored and answers.like and all(misfit(stored[like], e) for e in tables)
    if like not in stored or (is_unfit and not stored[like].without):
        may_learn = answers.wants_style or is_first(workspace)
        if not answers.like and (is_pinned(workspace) or not may_learn):
            return None
        if (lesson := _LAST.lesson(workspace.project, schema, tables, answers.like)) is None:
            return None
        like, style, learned = lesson
        # The user may have edited the stored templates, so they are never made again.
        if like not in stored:
            stored[like], files = style, learned
    reasons = {each.id: misfit(stored[like], each) for each in tables}
    return HouseStyle(like, stored[like], files, {t: why for t, why in reasons.items() if why})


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


_Lesson = tuple[str, Style, dict[str, str]]


class _LastLesson:
    """The UI asks on each key press, from several threads, and learning takes a second."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._project: Project | None = None
        self._asked: tuple[object, ...] = ()
        self._lesson: _Lesson | None = None

    def lesson(
        self, project: Project, schema: Schema, tables: list[Table], like: str
    ) -> _Lesson | None:
        with self._lock:
            if project is not self._project or (tables, like) != self._asked:
                self._lesson = _learned(project, schema, tables, like)
                self._project, self._asked = project, (tables, like)
            return self._lesson


_LAST = _LastLesson()


def _learned(project: Project, schema: Schema, tables: list[Table], like: str) -> _Lesson | None:
    if not (like or any(each.is_controller for each in project.types)):
        return None
    # Imported here: a run with a stored style, or with no feature to follow, never needs it.
    from dbjavagenix_tui.codegen.house.choice import lesson_for

    lesson = lesson_for(project, schema, tables, like)
    if lesson is None:
        return None
    texts = {STYLE_FILE: style_text(lesson.style), **lesson.templates}
    return lesson.like, lesson.style, {f"{lesson.like}/{name}": t for name, t in texts.items()}


def features_to_follow(project: Project) -> dict[str, str]:
    """Each feature's name, with its route."""
    from dbjavagenix_tui.codegen.house.pick.features import features_of
    from dbjavagenix_tui.codegen.house.pick.sources import Sources

    features = sorted(features_of(Sources(project)), key=lambda each: each.name)
    return {each.name: min(each.controller.routes, key=len, default="") for each in features}
