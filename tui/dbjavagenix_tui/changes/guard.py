"""The last guard before a write: no line that a user wrote may vanish without their choice.

It only counts, and knows nothing of how files are merged. A line may be wrapped, moved or partly
regenerated. It is lost if the result has it fewer times than the user and the generator together
gave it, and also lacks one of its words, or has again the text that it replaced. An import is lost
if the code still needs it. Words that a rename replaces are not counted.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import chain

from dbjavagenix_tui.changes.model import Change, Moves, Plan, Renaming, Status
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.java.syntax import WORD, code_only
from dbjavagenix_tui.text import first_few, has_markers

_TOKEN = re.compile(r"\.?[\w$]+|\S")
# Other signs come and go with their neighbours, as the commas of a list do.
_WORD = re.compile(r"[\w$]+|[-<>=!&|?%]")
_HEAD = re.compile(r"(?m)^(?:package|import) [\w$.* ]+;")
_IMPORT = re.compile(r"(?m)^import (?:static )?([\w$.]+)\.([\w$]+|\*);")
# What a formatter adds as it wraps a comment or a string.
_WRAPPING = re.compile(r'(?m)^[ \t]*\*+(?!/)|<p>|"\s*\+\s*"')
_PARAGRAPH = re.compile(r"//.*(?:\n[ \t]*//.*)+")

_Line = tuple[str, ...]
_Text = list[_Line]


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
        if change.disk is None or change.disk in (change.base, result):
            return
        texts = *_edit(change), change.generated, result, *_edit(ancestor), *_edit(other)
        base, mine, after = (Counter((texts[at] or "").split("\n")) for at in (0, 1, 3))
        if not (missing := (mine - base) & (mine - after)):
            return
        tokens = list(map(self._tokens, texts))
        # Between markers, the other side may well have the old text.
        lost = {*_reduced(tokens), *(() if has_markers(result or "") else _undone(tokens))}
        imports = _lost_imports(change, result or "", ancestor, other)
        for at, line in enumerate(change.disk.split("\n")):
            if line in missing and (at in lost or imports.intersection(_IMPORT.findall(line))):
                yield f"{change.moved_from or change.path}:{at + 1}"

    def has_words(self, line: str) -> bool:
        return any(map(_words, self._tokens(line)))

    def _tokens(self, text: str | None) -> _Text:
        """Those that count, for each line."""
        text = _WRAPPING.sub(lambda found: " " + "\n" * found[0].count("\n"), text or "")
        text = _PARAGRAPH.sub(lambda found: re.sub(r"\n[ \t]*//", "\n", found[0]), text)
        return [
            tuple(each for each in _TOKEN.findall(line) if each.lstrip(".") not in self._renamed)
            for line in _HEAD.sub("", text).split("\n")
        ]


def _edit(change: Change | None) -> tuple[str | None, str | None]:
    """The generated text, and what the user has made of it."""
    if change is None or change.disk is None:
        return None, None
    return change.base or change.generated, change.disk


def _words(line: _Line) -> _Line:
    return tuple(_WORD.findall(" ".join(line)))


def _phrase(*lines: _Line) -> str:
    return f" {'  '.join(chain(*lines))} "


def _reduced(texts: Sequence[_Text]) -> Iterator[int]:
    """The indexes of the user's lines that are gone, along with one of their words."""
    words = [list(map(_words, text)) for text in texts]
    counts = [Counter(chain(*text)) for text in words]
    lacking = {word for word in counts[1] if _falls_short(each[word] for each in counts)}
    phrases = [_phrase(*text) for text in words]
    for at, line in enumerate(words[1]):
        if lacking.intersection(line) and _falls_short(p.count(_phrase(line)) for p in phrases):
            yield at


def _undone(texts: Sequence[_Text]) -> Iterator[int]:
    """Those that the old text has replaced again, even if they differ in one sign, or in order."""
    phrases = [_phrase(*text) for text in texts]
    old_base, old, other_base, other = (Counter(chain(*text)) for text in texts[4:])
    given_up = (old + other_base) - (other + old_base)
    base, mine = list(filter(None, texts[0])), [(at, e) for at, e in enumerate(texts[1]) if e]
    generated = set(map(_as_item, base))
    for tag, a, b, c, d in SequenceMatcher(None, base, [line for _, line in mine]).get_opcodes():
        # With a line beside it too, as the user's text may only have added to it.
        olds = (_phrase(*base[i:j]) for i in (a, max(a - 1, 0)) for j in (b, b + 1) if i < j)
        # Counted downwards, what the user took out is what they added.
        if tag != "equal" and any(_falls_short(-p.count(was) for p in phrases) for was in olds):
            for at, line in mine[c:d]:
                is_short = _falls_short(each.count(_phrase(line)) for each in phrases)
                if (
                    is_short
                    and given_up.keys().isdisjoint(line)
                    and _as_item(line) not in generated
                ):
                    yield at


def _as_item(line: _Line) -> str:
    """Without its ending, which changes when a list is only put in another order."""
    return " ".join(line).rstrip(" ,;){")


def _lost_imports(change: Change, result: str, *others: Change | None) -> set[tuple[str, str]]:
    """Each as its package and its name, after the renames."""
    own, old, other = ((e and e.renamed) or _edit(e) for e in (change, *others))
    texts = *own, change.generated, result, *old, *other
    counts = [Counter(_IMPORT.findall(text or "")) for text in texts]
    used = {"*", *WORD.findall(code_only(_HEAD.sub("", result).encode()).decode())}
    return {
        (package, name)
        for package, name in counts[1]
        if _falls_short(each[package, name] for each in counts)
        if name in used and not ((package, "*") in counts[3] or f"package {package};" in result)
    }


def _falls_short(counts: Iterable[int]) -> bool:
    """Each is how often a text has something."""
    base, mine, new, result, old_base, old, other_base, other = counts
    given_up = (old - old_base) - (other - other_base)
    return mine > base and result < mine - max(base - new, 0) - max(given_up, 0)


def refusal(plan: Plan) -> UserError | None:
    """Why the Plan cannot be written, if it loses a line that the user has not given up.

    Settling a conflict is a choice, and so is ticking an orphan that is shown as edited.
    """
    if plan.resolves_merge:  # It was checked against both branches as it was made.
        return None
    guard = Guard(plan.renamings, [plan.moves])
    lines = [
        line
        for each in plan.pending
        if each.status is not Status.NEW
        if not (each.in_place or each.settled or (each.status is Status.ORPHAN and each.edited))
        for line in guard.lost_lines(each, each.result)
    ]
    fix = "Take those lines out, run this again, and put them back."
    return loss_of(lines, fix) if lines else None


def loss_of(lines: Sequence[str], fix: str) -> UserError:
    cause = f"hand-written lines would be lost: {first_few(lines)}."
    return UserError("Nothing can be written", cause, fix, Kind.ATTENTION)
