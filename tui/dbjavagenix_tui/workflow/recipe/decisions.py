"""What becomes of each suggestion, given the user's answers."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from dbjavagenix_tui.codegen.model.suggestion import RELATION, STYLE, Suggestion, Treatment, ids_for
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import likely_fix
from dbjavagenix_tui.workflow.request import Answers

KINDS = (
    *(STYLE, RELATION, "soft-delete", "version", "server-column", "server-key", "enum"),
    *("hash", "rights", "tenant", "owner", "scope", "unscoped", "guards", "unlike", "datasource"),
)


class Decision(Struct, frozen=True):
    suggestion: Suggestion
    accepted: bool
    declined: bool

    @property
    def is_open_question(self) -> bool:
        return self.suggestion.required and not (self.accepted or self.declined)

    @property
    def is_open_offer(self) -> bool:
        """Whether it would extend a table that has code, and has no answer."""
        offered = self.suggestion.treatment is Treatment.OFFERED
        return offered and not (self.accepted or self.declined)


def decide(
    suggestions: Sequence[Suggestion], answers: Answers, declined: Iterable[str]
) -> list[Decision]:
    """Of an accepted and a declined id that both stand for a suggestion, the longer one counts."""
    accept, decline = set(answers.accept), set(declined)
    usual = (each for each in suggestions if accept and each.treatment is not Treatment.OPTIONAL)
    # `relation` accepts the usual relations, and not the optional ones too.
    taken = {name for each in usual for name in ids_for(each.id)}
    unasked = {Treatment.APPLIED, *[Treatment.OFFERED] * answers.suggested}

    def decision(each: Suggestion) -> Decision:
        for name in ids_for(each.id) if accept or decline else ():
            if name in accept and (each.treatment is not Treatment.OPTIONAL or name not in taken):
                return Decision(each, accepted=True, declined=False)
            if name in decline:
                return Decision(each, accepted=False, declined=True)
        return Decision(each, accepted=each.treatment in unasked, declined=False)

    return list(map(decision, suggestions))


def unknown_ids(ids: Iterable[str], named: Sequence[str]) -> list[str]:
    """Those that stand for none of the `named` suggestions."""
    given = list(ids)
    known = {each for name in named for each in ids_for(name)} if given else set()
    return [each for each in given if each not in known]


def require_known(answers: Answers, named: Sequence[str]) -> None:
    """Refuses a misspelt id. A whole kind can be declined before there is one of it."""
    declined = (each for each in answers.decline if each not in KINDS)
    for name in unknown_ids((*answers.accept, *declined), named):
        raise UserError(
            "No such suggestion",
            f"{name} is not suggested for the selected tables, or the recipe has it already.",
            likely_fix(name, dict.fromkeys(named)) if named else "Leave it out.",
        )
