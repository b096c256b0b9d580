"""The house style as rows of the Context screen: whose it is, what was learned and what was not."""

from collections.abc import Callable, Iterator
from functools import partial

from dbjavagenix_tui.codegen.model.suggestion import STYLE, is_style
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.ui.context.outline import Row, Section, SuggestionRow
from dbjavagenix_tui.ui.context.suggestion_rows import decisions_of
from dbjavagenix_tui.ui.dialogs.picker import Choice, Picker
from dbjavagenix_tui.ui.requests import answers_of, selection_of
from dbjavagenix_tui.ui.session import Session
from dbjavagenix_tui.ui.settings import Command, Setting
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.workflow.explain.comparisons import of_feature, of_style
from dbjavagenix_tui.workflow.recipe.accept import with_declined
from dbjavagenix_tui.workflow.recipe.learning import (
    features_to_follow,
    is_first,
    is_pinned,
    tables_of_run,
)
from dbjavagenix_tui.workflow.request import require_feature_word

_NO_TABLE = "Tick a new table first: the tables that are written keep their style."


def _has_style(session: Session) -> bool:
    """A project without a hand-written controller or entity has none."""
    return bool(session.style) or any(t.routes or t.table for t in session.opened.project.types)


def followed_style(screen: StepScreen, changed: Callable[[str], None]) -> Iterator[Row]:
    session = screen.session
    learned = any(is_style(each.id) for each in session.suggestions)
    is_decided = STYLE in session.opened.recipe.declined or answers_of(session).wants_style
    if _has_style(session) and (learned or (is_decided and not is_pinned(session.opened))):
        yield _whole_style(screen, changed)


def style_choices(screen: StepScreen, changed: Callable[[str], None]) -> Iterator[Section]:
    session = screen.session
    if _has_style(session):
        left_out = [
            Command(f"Left out: {each.key}", partial(changed, each.text), each.text, mark="!")
            for each in session.not_learned
        ]
        like = _like(session)
        notes = (f"like {like}" * bool(like), f"{len(left_out)} left out" * bool(left_out))
        rows = (*_choices(screen, changed), *left_out)
        note = ", ".join(each for each in notes if each)
        yield Section("House style", rows, note, "Learned from the project's own code.")


def _like(session: Session) -> str:
    return session.like or (session.style.like if session.style else session.opened.recipe.like)


def _choices(screen: StepScreen, changed: Callable[[str], None]) -> Iterator[Setting | Command]:
    session = screen.session
    workspace = session.opened
    like = _like(session)
    has_tables = bool(tables_of_run(workspace, selection_of(session)))

    def follow(name: str) -> None:
        session.like = name
        changed(f"Following {name}." if name else "")

    def pick() -> None:
        features = features_to_follow(workspace.project)
        if not (has_tables and features):
            screen.refuse(_NO_TABLE if features else "The project has no feature to follow.")
            return
        choices = [Choice(name, note) for name, note in features.items()]
        screen.ui.open(Picker("Follow which feature?", choices, follow, like))

    def name_feature(word: str) -> None:
        if word and not has_tables:
            raise UserError("No new table", "the written ones keep their feature.", _NO_TABLE)
        require_feature_word(word)
        session.feature = word
        changed("")

    tables = "the tables" if is_first(workspace) else "the new tables"
    help = f"The feature whose code is made into the templates for {tables}."
    yield Command("Like", pick, help, like or "none", "", partial(follow, ""), of_style)
    yield Setting(
        "Feature word",
        session.feature,
        name_feature,
        f"What stands for {{feature}} in the packages, routes and permissions of {tables}.",
        reset=partial(name_feature, ""),
        placeholder="from the table's name",
        compare=of_feature,
    )


def _whole_style(screen: StepScreen, changed: Callable[[str], None]) -> SuggestionRow:
    session = screen.session
    answers, recipe = answers_of(session), session.opened.recipe
    learned = [each for each in session.suggestions if is_style(each.id)]
    accepted = any(each.accepted for each in decisions_of(session, learned))
    declined = STYLE in recipe.declined and not answers.wants_style
    ticked = accepted if learned else not declined

    def decide(accept: bool) -> None:
        session.accepted = frozenset(each for each in session.accepted if not is_style(each))
        workspace = with_declined(session.opened, (), [STYLE])
        if accept:
            session.accepted |= {STYLE}
        else:
            workspace, session.like = with_declined(workspace, [STYLE]), ""
            session.forget_suggestions()
        session.workspace = workspace
        changed(f"{'Accepted' if accept else 'Declined'} the house style.")

    help = "Space declines it, which gives the built-in templates."
    return SuggestionRow(
        STYLE,
        "Follow the house style",
        "declined" * declined,
        help,
        ticked,
        partial(decide, not ticked),
        partial(decide, False),
        of_style,
    )
