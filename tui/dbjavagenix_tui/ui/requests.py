"""The user's ticks and answers, in the form in which the workflow takes them."""

from dbjavagenix_tui.changes.model import Side
from dbjavagenix_tui.codegen.model.suggestion import is_among
from dbjavagenix_tui.ui.current_run import CurrentRun
from dbjavagenix_tui.ui.session import Session
from dbjavagenix_tui.workflow.explain.choices import Choices
from dbjavagenix_tui.workflow.recipe.selection import Selection
from dbjavagenix_tui.workflow.request import Answers, Request
from dbjavagenix_tui.workflow.workspace import Workspace


def answers_of(session: Session) -> Answers:
    declined = session.opened.recipe.declined
    accepted = session.accepted.difference(declined)
    return Answers(
        accept=tuple(sorted(accepted)),
        # One may be declined after all of its kind were accepted.
        decline=tuple(each for each in declined if is_among(each, accepted)),
        like=session.like,
        feature=session.feature,
    )


def request_of(session: Session) -> Request:
    """Preview shows the build's repair and each removal with a tick, to be taken off."""
    return Request(
        ticked=session.ticked,
        answers=answers_of(session),
        rename=_renames(session),
        follow=session.followed,
        fix_build=True,
        prune=True,
    )


def merge_request_of(session: Session) -> Request:
    side = session.merge_side
    return Request(
        rename=_renames(session), keep_mine=side is Side.MINE, take_generated=side is Side.GENERATED
    )


def _renames(session: Session) -> tuple[str, ...]:
    return tuple(flag for each in session.renames for flag in each.flags)


def run_of(session: Session) -> CurrentRun:
    inputs = session.opened, session.connected, request_of(session)
    if session.run is None or session.run.inputs != inputs:
        session.run = CurrentRun(*inputs)
    return session.run


def selection_of(session: Session) -> Selection:
    return Selection(tuple(table.id for table in session.ticked_tables))


def choices_of(session: Session) -> Choices:
    tables, found = tuple(session.ticked_tables), (session.suggestions, session.style)
    return Choices(session.opened, session.connected, tables, answers_of(session), *found)


def as_generated(session: Session, workspace: Workspace) -> Workspace:
    """That workspace with the ticked suggestions, for showing only."""
    return choices_of(session).generated(workspace)
