"""Suggestions and questions as lines of text."""

from collections.abc import Sequence

from dbjavagenix_tui.cli.output import tell
from dbjavagenix_tui.codegen.model.suggestion import Suggestion, Treatment, is_relation, is_style
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.windows import shell_word
from dbjavagenix_tui.workflow.plan.draft import Draft
from dbjavagenix_tui.workflow.recipe.decisions import Decision

_MOST_LISTED = 30


def _line(word: str, suggestion: Suggestion, ending: str = "") -> str:
    evidence = f" ({suggestion.evidence})" if suggestion.evidence else ""
    return f"{word} {suggestion.id}: {suggestion.text}{ending}{evidence}"


def _word(decision: Decision) -> str:
    treatment = decision.suggestion.treatment
    if decision.accepted:
        return "applied" if treatment is Treatment.APPLIED else "accepted"
    return "suggested" if treatment is Treatment.OFFERED else "optional"


def _tell_first(lines: Sequence[str], noun: str, colour: str) -> None:
    for line in lines[:_MOST_LISTED]:
        tell(line, colour)
    if more := len(lines[_MOST_LISTED:]):
        tell(f"and {counted(more, f'more {noun}')}, which --json lists", colour)


def tell_suggestions(draft: Draft) -> None:
    listed = [each for each in draft.decisions if not (each.declined or each.is_open_question)]
    style = draft.styled.style
    if style and any(is_style(each.suggestion.id) for each in listed):
        tell(f"Following {style.like}.")
    relations = []
    for each in listed:
        if is_relation(each.suggestion.id):
            relations.append(_line(_word(each), each.suggestion))
        else:
            tell(_line(_word(each), each.suggestion), "cyan")
    _tell_first(relations, "relation", "cyan")
    for missing in draft.styled.not_learned:
        tell(f"left out, {missing.key}: {missing.text}", "yellow")
    first = {_word(each): each.suggestion.id for each in reversed(listed)}
    if "suggested" in first:
        tell("--suggested accepts all that are suggested.")
    if waiting := first.get("suggested") or first.get("optional"):
        tell(f"To take one, run again with its id: --accept {shell_word(waiting)}")
    if waiting or "applied" in first:
        tell("To go without one for good, give its id to --decline.")


def tell_questions(draft: Draft) -> None:
    questions = draft.questions
    _tell_first([_line("question", each, "?") for each in questions], "question", "yellow")
    if questions:
        kind = questions[0].id.partition(":")[0]
        tell(
            "The files that depend on a question are held back. Answer it with "
            f"`generate --accept ID` or `--decline ID`; the ID {kind} answers all of its kind.",
            "yellow",
        )
