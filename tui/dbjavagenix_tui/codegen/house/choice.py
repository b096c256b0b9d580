"""Learns from the feature that the user names, or from the most typical one that fits."""

from collections.abc import Sequence
from contextlib import suppress

from dbjavagenix_tui.codegen.house import bookkeeping
from dbjavagenix_tui.codegen.house.fit import misfit
from dbjavagenix_tui.codegen.house.learn import CannotFollowError, Lesson, learn
from dbjavagenix_tui.codegen.house.pick.features import (
    Feature,
    features_of,
    find_feature,
    those_that_would_do,
    typical,
)
from dbjavagenix_tui.codegen.house.pick.sources import Sources
from dbjavagenix_tui.codegen.house.slice.files import OwnFiles
from dbjavagenix_tui.codegen.house.slice.parents import swap_for
from dbjavagenix_tui.codegen.mapping.column_meanings import marks_deleted
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.schema.model import Schema, Table

_TRIED = 4


def lesson_for(
    project: Project, schema: Schema, tables: Sequence[Table], like: str
) -> Lesson | None:
    """`tables` are the new ones. None if the project has no feature to follow."""
    features = features_of(Sources(project))
    if like:
        feature = find_feature(features, like)
        try:
            return _fitted(feature, features, schema, tables)
        except CannotFollowError as error:
            fix = those_that_would_do(features, feature)
            raise UserError(f"Cannot follow {feature.name}", f"{error}.", fix) from error
    names = {each.name.lower() for each in tables}
    candidates = typical(features, {name.partition("_")[0] for name in names})
    # Code for one of these very tables may be ours, in a project that has lost its manifest.
    others = [each for each in candidates if _table_of(each) not in names]
    lessons = []
    for feature in others[:_TRIED]:
        try:
            lessons.append(learn(feature, features, schema))
        except CannotFollowError:
            continue
        if not any(_faults(lessons[-1], tables)):
            break
    return min(lessons, key=lambda each: _faults(each, tables), default=None)


def _fitted(
    feature: Feature, features: Sequence[Feature], schema: Schema, tables: Sequence[Table]
) -> Lesson:
    """Without the code for the columns that it needs and that no new table has."""
    lesson = learn(feature, features, schema)
    lacking = set(lesson.style.needs) - {c.name.lower() for each in tables for c in each.columns}
    inherited, swap = lacking & lesson.inherited, None
    if tables and inherited and feature.entity:
        swap = swap_for(OwnFiles(feature, feature.entity), inherited, schema)
    lacking -= swap.columns if swap else set()
    if not (tables and (lacking or swap) and lacking <= lesson.dispensable):
        return lesson
    with suppress(CannotFollowError):
        lesson = min(
            lesson,
            learn(feature, features, schema, sorted(lacking), swap),
            key=lambda each: _faults(each, tables),
        )
    return lesson


def _table_of(feature: Feature) -> str:
    return OwnFiles(feature, feature.entity).table.lower() if feature.entity else ""


def _faults(lesson: Lesson, tables: Sequence[Table]) -> tuple[int, int, int, int]:
    """What speaks against it, the gravest first."""
    style = lesson.style
    names = {column.name.lower() for each in tables for column in each.columns} - {*style.shared}
    unknown = sum(bookkeeping.is_scope(e) or marks_deleted(e) for e in names)
    operations = {each.operation.removesuffix("_many") for each in style.endpoints}
    lacking = len({"list", "create", "update", "delete"} - operations)
    return sum(bool(misfit(style, each)) for each in tables), lacking, len(style.doubts), unknown
