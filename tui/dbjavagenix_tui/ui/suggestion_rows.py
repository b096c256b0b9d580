"""The suggestions as rows of the Context screen, and the recipe as they make it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from textual.content import Content

from dbjavagenix_tui.codegen.detect.relations import is_relation
from dbjavagenix_tui.codegen.detect.suggestion import Suggestion
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.ui.session import Session
from dbjavagenix_tui.ui.settings import Command
from dbjavagenix_tui.ui.styled_text import MUTED, clean, fit, line, tick_box
from dbjavagenix_tui.ui.widgets.panes import Heading
from dbjavagenix_tui.workflow.answers import is_style
from dbjavagenix_tui.workflow.draft import with_house_style
from dbjavagenix_tui.workflow.ownership import narrowed
from dbjavagenix_tui.workflow.selection import Selection
from dbjavagenix_tui.workflow.suggestions import Answers, with_accepted, with_declined
from dbjavagenix_tui.workflow.workspace import Workspace

_RELATIONS_SHOWN = 3


class SuggestionRow(NamedTuple):
    id: str
    label: str
    note: str
    help: str
    ticked: bool
    run: Callable[[], None]
    reset: Callable[[], None]


def answers_of(session: Session) -> Answers:
    """Before a project's first write, the automatic suggestions are accepted already."""
    accepted = session.accepted.difference(session.opened.recipe.declined)
    first = not session.opened.manifest.files
    return Answers(first, tuple(sorted(accepted)), (), session.like, session.feature, learns=True)


def selection_of(session: Session) -> Selection:
    return Selection(tuple(table.id for table in session.ticked_tables))


def as_generated(session: Session, workspace: Workspace) -> Workspace:
    """For showing only: with the ticked suggestions, and without other datasources' tables.

    The session's own workspace stays without them, so that they follow the ticked tables.
    """
    answers = answers_of(session)
    styled = with_house_style(workspace, session.style, selection_of(session), answers).workspace
    others = (each for each in session.suggestions if not is_style(each.id))
    ticked = (each for each in others if answers.accepts(each, workspace.recipe))
    return narrowed(with_accepted(styled, ticked, session.only), session.connected)


def suggestion_rows(
    session: Session, changed: Callable[[str], None], unfold: Callable[[], None] | None = None
) -> Iterator[SuggestionRow | Command | Heading]:
    """Those that are no part of the house style. `changed` gets what to tell the user.

    With `unfold`, one row stands for many relations, and calls it.
    """
    listed = [each for each in session.suggestions if not is_style(each.id)]
    relations = [each for each in listed if is_relation(each.id)]
    if listed:
        yield Heading("Suggestions: space accepts or declines one")
    yield from (row_of(session, each, changed) for each in listed if not is_relation(each.id))
    if unfold and len(relations) > _RELATIONS_SHOWN:
        answers, recipe = answers_of(session), session.opened.recipe
        on = sum(answers.accepts(each, recipe) for each in relations)
        help = "Press space to list them. Tables has each table's, in its Relations view."
        yield Command(counted(len(relations), "relation"), unfold, help, f"{on:,} accepted")
    else:
        yield from (row_of(session, each, changed) for each in relations)


def row_of(
    session: Session, suggestion: Suggestion, changed: Callable[[str], None]
) -> SuggestionRow:
    text, evidence, ids = suggestion.text, suggestion.evidence, {suggestion.id}

    def decide(accept: bool) -> None:
        session.accepted = session.accepted | ids if accept else session.accepted - ids
        declined, taken_back = ((), ids) if accept else (ids, ())
        session.workspace = with_declined(session.opened, declined, taken_back)
        changed(f"{'Accepted' if accept else 'Declined'}: {text}.")

    recipe = session.opened.recipe
    ticked = answers_of(session).accepts(suggestion, recipe)
    return SuggestionRow(
        suggestion.id,
        text,
        "declined" if suggestion.id in recipe.declined else evidence,
        f"{text} ({evidence})." if evidence else f"{text}.",
        ticked,
        partial(decide, not ticked),
        partial(decide, False),
    )


def draw_suggestion(row: SuggestionRow, width: int) -> Content:
    return fit(line(tick_box(row.ticked), " ", row.label, "  ", clean(row.note, MUTED)), width)
