"""The questions and suggestions as rows of the Context screen."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import structs

from dbjavagenix_tui.codegen.model.suggestion import (
    RELATION,
    Suggestion,
    Treatment,
    is_relation,
    is_style,
)
from dbjavagenix_tui.ui.context.outline import Row, Section, SuggestionRow
from dbjavagenix_tui.ui.requests import answers_of
from dbjavagenix_tui.ui.session import Session
from dbjavagenix_tui.ui.widgets.lines import LazySequence
from dbjavagenix_tui.ui.widgets.panes import Heading
from dbjavagenix_tui.workflow.explain.comparisons import of_suggestion
from dbjavagenix_tui.workflow.recipe.accept import with_declined
from dbjavagenix_tui.workflow.recipe.decisions import Decision, decide

_MOST_UNFOLDED = 3
# What a kind of suggestion means to the user of the API.
_TOPICS = {
    "rights": "Granting rights takes a right",
    "soft-delete": "Deleted rows are kept",
    "version": "An outdated update is refused",
    "server-column": "The server fills in columns",
    "server-key": "The server makes new keys",
    "enum": "Listed values become enums",
    "hash": "Passwords are hashed",
    RELATION: "Related rows are shown",
}

Changed = Callable[[str], None]
"""Called after a choice, with the text for the status line."""


def decisions_of(session: Session, suggestions: Sequence[Suggestion]) -> list[Decision]:
    return decide(suggestions, answers_of(session), session.opened.recipe.declined)


def question_rows(session: Session, changed: Changed) -> Iterator[Row | Heading]:
    """Many tables with one question get one row, with a section to answer for each by itself."""
    alike = defaultdict(list)
    for each in (each for each in session.suggestions if each.required):
        alike[each.id.removesuffix(f":{next(iter(each.tables))}")].append(each)
    if alike:
        yield Heading("Questions: space says yes, d says no. Their files wait for that")
    for name, questions in alike.items():
        if len(questions) > _MOST_UNFOLDED:
            whole = structs.replace(questions[0], id=name, evidence=f"in {len(questions):,} tables")
            yield row_of(session, whole, changed)
            yield section_of(session, "  For each table", questions, changed)
        else:
            yield from (row_of(session, each, changed) for each in questions)


def applied_rows(session: Session, changed: Changed) -> Iterator[Row]:
    """A row for each topic. One with several suggestions is a section."""
    topics = defaultdict(list)
    for each in session.suggestions:
        if each.treatment is Treatment.APPLIED and not is_style(each.id):
            topics[_TOPICS.get(each.id.partition(":")[0], each.text)].append(each)
    for topic, found in topics.items():
        if len(found) == 1:
            yield row_of(session, found[0], changed)._replace(label=topic)
        else:
            yield section_of(session, topic, found, changed)


def offered_rows(session: Session, changed: Changed) -> Iterator[Section]:
    """One section, with the relations last: there can be thousands."""
    waiting = (Treatment.OFFERED, Treatment.OPTIONAL)
    found = [e for e in session.suggestions if e.treatment in waiting and not is_style(e.id)]
    if found:
        found.sort(key=lambda each: is_relation(each.id))
        section = section_of(session, "Suggestions", found, changed)
        yield section._replace(help="These hold only if you tick them.")


def section_of(
    session: Session, label: str, suggestions: Sequence[Suggestion], changed: Changed
) -> Section:
    """A section of suggestions. There can be thousands, so each row is made when it is read."""
    accepted = sum(each.accepted for each in decisions_of(session, suggestions))
    rows = LazySequence(len(suggestions), lambda at: row_of(session, suggestions[at], changed))
    return Section(label, rows, f"{accepted:,} of {len(suggestions):,} ticked")


def row_of(session: Session, suggestion: Suggestion, changed: Changed) -> SuggestionRow:
    text, evidence, ids = suggestion.text, suggestion.evidence, {suggestion.id}

    def answer(accept: bool) -> None:
        session.accepted -= ids
        session.workspace = with_declined(session.opened, *(((), ids) if accept else (ids, ())))
        # One that is applied needs no answer, which would stand for longer ids too.
        if accept and not decisions_of(session, [suggestion])[0].accepted:
            session.accepted |= ids
        changed(f"{'Accepted' if accept else 'Declined'}: {text}.")

    [decision] = decisions_of(session, [suggestion])
    label, ending = (f"{text}?", "?") if suggestion.required else (text, ".")
    return SuggestionRow(
        suggestion.id,
        label,
        "declined" if decision.declined else evidence,
        f"{text} ({evidence}){ending}" if evidence else text + ending,
        None if decision.is_open_question else decision.accepted,
        partial(answer, not decision.accepted),
        partial(answer, False),
        partial(of_suggestion, suggestion.id),
    )
