"""The last guard before a write: no line that a user wrote may vanish without their choice.

It only counts, and knows nothing of how files are merged. A line is lost if the result has both
that line and one of its words fewer times than the user and the generator together gave them. So a
line may be wrapped, moved or partly regenerated. Words that a rename replaces are not counted.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from dbjavagenix_tui.changes.model import Change, Moves, Plan, Renaming, Status
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.text import first_few

# Without what a formatter adds as it wraps a comment or a string.
_WORD = re.compile(r"[\w$]+|[-<>=!&|?%]")
# The merge keeps these by what the code needs.
_HEAD = re.compile(r"(?m)^(?:package|import) [\w$.* ]+;")


class Guard:
    def __init__(self, renamings: Iterable[Renaming], moves: Iterable[Moves]) -> None:
        maps = [m for each in moves for m in (each.since_written, each.by_other_branch)]
        maps += (m for r in renamings for m in (r.classes, r.members, r.columns, r.sql))
        names = (name for each in maps for pair in each.items() for name in pair)
        self._renamed = {word for name in names for word in _WORD.findall(name)}

    def lost_lines(
        self,
        change: Change,
        result: str | None,
        ancestor: Change | None = None,
        other: Change | None = None,
    ) -> Iterator[str]:
        """Of the file that the change has found on disk, each as `path:line`.

        In a git merge, what the `other` branch has taken out of the `ancestor` was given up there.
        """
        if change.disk in (None, change.base, result):
            return
        texts = *_edit(change), change.generated, result, *_edit(ancestor), *_edit(other)
        words = list(map(self.words, texts))
        counts = list(map(Counter, words))
        lacking = {word for word in counts[1] if _falls_short(*(each[word] for each in counts))}
        phrases = list(map(_phrase, words)) if lacking else []
        for number, line in enumerate((change.disk or "").split("\n"), 1) if lacking else ():
            said = self.words(line)
            if lacking.intersection(said) and _falls_short(
                *(p.count(_phrase(said)) for p in phrases)
            ):
                yield f"{change.moved_from or change.path}:{number}"

    def words(self, text: str | None) -> list[str]:
        """Those that count."""
        words = _WORD.findall(_HEAD.sub("", text or ""))
        return [word for word in words if word not in self._renamed]


def _phrase(words: Sequence[str]) -> str:
    return f" {'  '.join(words)} "


def _edit(change: Change | None) -> tuple[str | None, str | None]:
    """The generated text, and what the user has made of it."""
    if change is None or change.disk is None:
        return None, None
    return change.base or change.generated, change.disk


def _falls_short(*counts: int) -> bool:
    """Each is how often a text has something."""
    base, mine, new, result, old_base, old, other_base, other = counts
    given_up = (old - old_base) - (other - other_base)
    return mine > base and result < mine - max(base - new, 0) - max(given_up, 0)


def lost_in_write(plan: Plan, applied: Iterable[Change]) -> list[str]:
    """Settling a conflict is a choice, and so is ticking an orphan that is shown as edited."""
    guard = Guard(plan.renamings, [plan.moves])
    return [
        line
        for each in applied
        if not (each.in_place or each.settled or (each.status is Status.ORPHAN and each.edited))
        if each.disk is not None
        for line in guard.lost_lines(each, each.result)
    ]


def refuse_losses(lines: Sequence[str], fix: str) -> None:
    if lines:
        cause = f"hand-written lines would be lost: {first_few(lines)}."
        raise UserError("Nothing was written", cause, fix, Kind.ATTENTION)
