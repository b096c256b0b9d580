"""The suggestions as rows of the Context screen, and the recipe as they make it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from textual.content import Content

from dbjavagenix_tui.codegen.detect.suggestion import Suggestion
from dbjavagenix_tui.ui.session import Session
from dbjavagenix_tui.ui.styled_text import MUTED, clean, fit, line, tick_box
from dbjavagenix_tui.ui.widgets.panes import Heading
from dbjavagenix_tui.workflow.ownership import narrowed
from dbjavagenix_tui.workflow.suggestions import Answers, with_accepted, with_declined
from dbjavagenix_tui.workflow.workspace import Workspace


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
    return Answers(not session.opened.manifest.files, tuple(sorted(accepted)))


def as_generated(session: Session, workspace: Workspace) -> Workspace:
    """For showing only: with the ticked suggestions, and without other datasources' tables.

    The session's own workspace stays without them, so that they follow the ticked tables.
    """
    answers = answers_of(session)
    ticked = (each for each in session.suggestions if answers.accepts(each, workspace.recipe))
    return narrowed(with_accepted(workspace, ticked), session.connected)


def suggestion_rows(
    session: Session, changed: Callable[[str], None]
) -> Iterator[SuggestionRow | Heading]:
    """`changed` gets what to tell the user."""

    def decide(suggestion: Suggestion, accept: bool) -> None:
        ids = {suggestion.id}
        session.accepted = session.accepted | ids if accept else session.accepted - ids
        declined, taken_back = ((), ids) if accept else (ids, ())
        session.workspace = with_declined(session.opened, declined, taken_back)
        changed(f"{'Accepted' if accept else 'Declined'}: {suggestion.text}.")

    if session.suggestions:
        yield Heading("Suggestions: space accepts or declines one")
    answers, recipe = answers_of(session), session.opened.recipe
    for each in session.suggestions:
        ticked, declined = answers.accepts(each, recipe), each.id in recipe.declined
        yield SuggestionRow(
            each.id,
            each.text,
            "declined" if declined else each.evidence,
            f"{each.text} ({each.evidence})." if each.evidence else f"{each.text}.",
            ticked,
            partial(decide, each, not ticked),
            partial(decide, each, False),
        )


def draw_suggestion(row: SuggestionRow, width: int) -> Content:
    return fit(line(tick_box(row.ticked), " ", row.label, "  ", clean(row.note, MUTED)), width)
