"""The suggestions as rows of the Context screen, and the recipe as they make it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from dbjavagenix_tui.codegen.detect.relations import is_relation
from dbjavagenix_tui.codegen.detect.suggestion import Suggestion
from dbjavagenix_tui.ui.context.outline import Row, Section, SuggestionRow
from dbjavagenix_tui.ui.session import Session
from dbjavagenix_tui.ui.widgets.lines import LazySequence
from dbjavagenix_tui.ui.widgets.panes import Heading
from dbjavagenix_tui.workflow.explain.choices import Choices
from dbjavagenix_tui.workflow.explain.comparisons import of_suggestion
from dbjavagenix_tui.workflow.recipe.answers import is_style
from dbjavagenix_tui.workflow.recipe.selection import Selection
from dbjavagenix_tui.workflow.recipe.suggestions import Answers, with_declined
from dbjavagenix_tui.workflow.workspace import Workspace

_RELATIONS_SHOWN = 3


def answers_of(session: Session) -> Answers:
    """Before a project's first write, the automatic suggestions are accepted already."""
    accepted = session.accepted.difference(session.opened.recipe.declined)
    first = not session.opened.manifest.files
    return Answers(first, tuple(sorted(accepted)), (), session.like, session.feature, learns=True)


def selection_of(session: Session) -> Selection:
    return Selection(tuple(table.id for table in session.ticked_tables))


def choices_of(session: Session) -> Choices:
    found = session.suggestions, session.style, session.only
    tables = tuple(session.ticked_tables)
    return Choices(session.opened, session.connected, tables, answers_of(session), *found)


def as_generated(session: Session, workspace: Workspace) -> Workspace:
    """That workspace with the ticked suggestions, for showing only."""
    return choices_of(session).generated(workspace)


def suggestion_rows(session: Session, changed: Callable[[str], None]) -> Iterator[Row | Heading]:
    """Those that are no part of the house style. `changed` gets what to tell the user."""
    offered = [each for each in session.suggestions if not is_style(each.id)]
    relations = [each for each in offered if is_relation(each.id)]
    if offered:
        yield Heading("Suggestions: space accepts or declines one")
    yield from (row_of(session, each, changed) for each in offered if not is_relation(each.id))
    if len(relations) > _RELATIONS_SHOWN:
        help = "Tables has each table's, in its Relations view."
        yield section_of(session, "Relations", relations, changed)._replace(help=help)
    else:
        yield from (row_of(session, each, changed) for each in relations)


def section_of(
    session: Session, label: str, suggestions: Sequence[Suggestion], changed: Callable[[str], None]
) -> Section:
    """A schema can have thousands, so a row is made only when it is listed."""
    answers, recipe = answers_of(session), session.opened.recipe
    accepted = sum(answers.accepts(each, recipe) for each in suggestions)
    rows = LazySequence(len(suggestions), lambda at: row_of(session, suggestions[at], changed))
    return Section(label, rows, f"{accepted:,} of {len(suggestions):,} accepted")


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
        partial(of_suggestion, suggestion.id),
    )
