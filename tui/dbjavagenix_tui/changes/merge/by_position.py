"""Lining up children that have no names: statements, arguments, words of SQL, lines.

Each side is compared with the base. Changes clash if they overlap or touch one line of the base.
The base's lines count, not the user's, so a reformatted file merges as the original would.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from dbjavagenix_tui.changes.merge import sql_lists
from dbjavagenix_tui.changes.merge.layout import Place, Sides
from dbjavagenix_tui.changes.merge.tree import CLOSERS, COMMA, COMMENT, ITEM, OPENERS, Node

# Kinds that mean the same whatever is put beside them, so that both sides may add some.
_WHOLE = {ITEM, COMMENT, "element"}
_ALIKE = 0.5
_LOCAL = re.compile(r"[^=(]*[\w>\]]\0(\w+)\0=\0")


class Clash(NamedTuple):
    mine: list[Place]
    new: list[Place]


class _Hunk(NamedTuple):
    """A run of the base's children, and the run of one side's that stands in its place."""

    start: int
    end: int
    is_mine: bool
    indexes: range
    tokens: tuple[str, ...]
    lines: frozenset[int]
    hides_entry: bool
    """An entry that the other side adds beside it has no sure order."""
    dropped: frozenset[str]
    """The local variables that go with it."""
    returns: bool
    """It ends a block before the base did."""

    @property
    def places(self) -> list[Place]:
        return [Place(mine=i) if self.is_mine else Place(new=i) for i in self.indexes]


class _Alignment(NamedTuple):
    hunks: list[_Hunk]
    partners: dict[int, int]
    """A child of the base to the same child on this side, changed or not."""


def line_up(sides: Sides) -> Iterator[Place | Clash]:
    lines = _lines(sides.base)
    mine = _align(sides.base, sides.mine, True, lines)
    new = _align(sides.base, sides.new, False, lines)

    def kept(start: int, end: int) -> list[Place]:
        return [Place(i, mine.partners[i], new.partners[i]) for i in range(start, end)]

    done = 0
    for group in _clashing_groups(mine.hunks, _not_added_by_hand(sides, mine.hunks, new.hunks)):
        start, end = group[0].start, max(hunk.end for hunk in group)
        yield from kept(done, start)
        done = end
        if all(
            (hunk.start, hunk.end, len(hunk.indexes)) == (start, start + 1, 1) for hunk in group
        ):
            yield from kept(start, end)
        elif len(group) == 1:
            yield from group[0].places
        else:
            clash = Clash(_run(mine, True, group, start, end), _run(new, False, group, start, end))
            yield from _reconciled(sides, clash, range(start, end))
    yield from kept(done, len(sides.base.children))


def _not_added_by_hand(sides: Sides, mine: list[_Hunk], new: list[_Hunk]) -> list[_Hunk]:
    """Leaves out whole statements and entries that the user has added too, at another spot."""
    known = {child.tokens for child in sides.base.children}
    added = {
        hunk.tokens for hunk in mine if hunk.start == hunk.end and known.isdisjoint(hunk.tokens)
    }
    return [
        hunk
        for hunk in new
        if hunk.start != hunk.end
        or hunk.tokens not in added
        or any(sides.new.children[index].kind not in _WHOLE for index in hunk.indexes)
    ]


def _reconciled(sides: Sides, clash: Clash, replaced: range) -> Sequence[Place | Clash]:
    mine = [sides.mine.children[place.mine or 0] for place in clash.mine]
    new = [sides.new.children[place.new or 0] for place in clash.new]
    my_tokens, new_tokens = [node.tokens for node in mine], [node.tokens for node in new]
    if my_tokens == new_tokens:
        return clash.mine
    if replaced:
        return [clash]
    my_kinds, new_kinds = {node.kind for node in mine}, {node.kind for node in new}
    if my_kinds | new_kinds <= _WHOLE or {COMMENT} in (my_kinds, new_kinds):
        fresh = (p for p, each in zip(clash.new, new_tokens, strict=True) if each not in my_tokens)
        return [*fresh, *clash.mine]
    if sql_lists.are_entries(sides.base.children[replaced.start - 1], mine, new):
        return [*clash.new, *clash.mine]
    return [clash]


def _run(side: _Alignment, is_mine: bool, group: list[_Hunk], start: int, end: int) -> list[Place]:
    """What one side has in place of a run of the base."""
    indexes: list[int] = []
    for hunk in group:
        if hunk.is_mine == is_mine:
            indexes += (*(side.partners[i] for i in range(start, hunk.start)), *hunk.indexes)
            start = hunk.end
    indexes += (side.partners[i] for i in range(start, end))
    return [Place(mine=index) if is_mine else Place(new=index) for index in indexes]


def _clashing_groups(mine: list[_Hunk], new: list[_Hunk]) -> Iterator[list[_Hunk]]:
    # What the user has done too cannot get in the way of the user's other changes.
    done = {(hunk.start, hunk.end, hunk.tokens) for hunk in mine}
    new = [h._replace(lines=frozenset()) if (h.start, h.end, h.tokens) in done else h for h in new]
    hunks = sorted([*mine, *new], key=lambda hunk: hunk[:3])
    first = last = 0
    for index, hunk in enumerate(hunks):
        clashes = (i for i in range(len(hunks) - 1, last, -1) if _clash(hunk, hunks[i]))
        last = max(index, next(clashes, last))
        if index == last:
            yield hunks[first : last + 1]
            first = last = index + 1


def _clash(one: _Hunk, other: _Hunk) -> bool:
    return one.is_mine != other.is_mine and (
        (one.start < other.end and other.start < one.end)
        or one.start == one.end == other.start == other.end
        or not one.lines.isdisjoint(other.lines)
        or _adds_beside(one, other)
        or _adds_beside(other, one)
        or _strands(one, other)
        or _strands(other, one)
    )


def _strands(one: _Hunk, other: _Hunk) -> bool:
    """Whether the user's later statements would be out of reach, or lack a variable."""
    if not (other.is_mine and other.start >= one.end and other.tokens):
        return False
    return one.returns or any(not one.dropped.isdisjoint(e.split("\0")) for e in other.tokens)


def _adds_beside(one: _Hunk, other: _Hunk) -> bool:
    grows = len(one.indexes) > one.end - one.start
    return other.hides_entry and grows and other.start - 1 <= one.end and one.start <= other.end + 1


def _lines(node: Node) -> list[range]:
    """The lines that each child covers, counted from the node's first."""
    lines, line = [], 0
    for child, gap in zip(node.children, (*node.gaps, ""), strict=True):
        last = line + child.text.count("\n")
        lines.append(range(line, last + 1))
        line = last + gap.count("\n")
    return lines


def _align(base: Node, side: Node, is_mine: bool, lines: list[range]) -> _Alignment:
    old, new = ([child.tokens for child in node.children] for node in (base, side))
    changed: list[tuple[range, range]] = []
    partners: dict[int, int] = {}
    is_sql, is_block = base.kind == "element", base.kind == "block"
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for tag, start, end, first, last in opcodes:
        if tag == "equal":
            for index in range(start, end):
                partners.setdefault(index, index - start + first)
        elif tag == "insert" and is_sql and old[start : start + 1] == [new[first]] == [COMMA]:
            # `, b` before a comma is `b ,` after it. Were the sides read differently, the columns
            # of an INSERT could come out in another order than its values.
            partners[start] = first
            changed.append((range(start + 1, start + 1), range(first + 1, last + 1)))
        else:
            changed += _split(base, side, range(start, end), range(first, last))
    hunks = []
    for run, indexes in _with_whole_brackets(base, side, changed):
        if len(run) == 1 == len(indexes):
            partners[run.start] = indexes.start
        touched = _touched(side, run, indexes, lines)
        tokens = tuple(new[index] for index in indexes)
        hides = is_mine and _hides_an_entry(base, run, side, indexes)
        dropped = _locals(old[run.start : run.stop]) - _locals(new) if is_block else frozenset()
        returns = is_block and _returns(tokens) and not _returns(old[run.start : run.stop])
        hunks.append(
            _Hunk(run.start, run.stop, is_mine, indexes, tokens, touched, hides, dropped, returns)
        )
    return _Alignment(hunks, partners)


def _locals(statements: Iterable[str]) -> frozenset[str]:
    return frozenset(found[1] for each in statements if (found := _LOCAL.match(each)))


def _returns(statements: Iterable[str]) -> bool:
    return any(each.startswith("return\0") for each in statements)


def _hides_an_entry(base: Node, run: range, side: Node, indexes: range) -> bool:
    """Whether a change edits one list entry and adds another, so that their order is unclear."""
    if base.kind == "argument_list":
        return 0 < len(run) < len(indexes)
    return base.kind == "element" and sql_lists.hides_an_entry(base, run, side, indexes)


def _with_whole_brackets(
    base: Node, side: Node, changed: list[tuple[range, range]]
) -> Iterator[tuple[range, range]]:
    """Joins the changes from a new bracket to its match, so that nothing is merged between."""
    waiting: list[tuple[range, range]] = []
    depth = 0
    for run, indexes in changed:
        waiting.append((run, indexes))
        depth += sql_lists.brackets_opened(side, indexes) - sql_lists.brackets_opened(base, run)
        if depth == 0:
            first_run, first_indexes = waiting[0]
            yield range(first_run.start, run.stop), range(first_indexes.start, indexes.stop)
            waiting.clear()
    yield from waiting


def _split(base: Node, side: Node, run: range, indexes: range) -> Iterator[tuple[range, range]]:
    """Splits a replaced run at its most similar children, which count as one edited child."""
    words = [
        {i: Counter(node.children[i].tokens.split("\0")) for i in span if node.children[i].children}
        for node, span in ((base, run), (side, indexes))
    ]
    scores = (
        (-2 * (one & other).total() / (one.total() + other.total()), old, new)
        for (old, one), (new, other) in product(words[0].items(), words[1].items())
    )
    pairs: list[tuple[int, int]] = []
    for score, old, new in sorted(scores):
        if -score >= _ALIKE and all((old - a) * (new - b) > 0 for a, b in pairs):
            pairs.append((old, new))
    start, first = run.start, indexes.start
    for old, new in [*sorted(pairs), (run.stop, indexes.stop)]:
        if start < old or first < new:
            yield range(start, old), range(first, new)
        if old < run.stop:
            yield range(old, old + 1), range(new, new + 1)
        start, first = old + 1, new + 1


def _touched(side: Node, run: range, indexes: range, lines: list[range]) -> frozenset[int]:
    if len(run) == 1 == len(indexes) and len(lines[run.start]) > 1:
        return frozenset()  # Its lines are looked at when the child itself is merged.
    if run:
        return frozenset(range(lines[run[0]][0], lines[run[-1]][-1] + 1))
    if all(side.children[index].kind == COMMENT for index in indexes):
        return frozenset()
    if sql_lists.appends_lines(side, indexes):
        return frozenset()  # The comma that the entry before them gets is no change to it.
    # An insertion touches the line of each neighbour that it shares a line with.
    touched = set()
    if run.start > 0 and _on_one_line(side, indexes.start - 1):
        touched.add(lines[run.start - 1][-1])
    if run.start < len(lines) and _on_one_line(side, indexes.stop - 1):
        touched.add(lines[run.start][0])
    return frozenset(touched)


def _on_one_line(node: Node, gap: int) -> bool:
    return (
        0 <= gap < len(node.gaps)
        and "\n" not in node.gaps[gap]
        and node.children[gap].kind not in OPENERS
        and node.children[gap + 1].kind not in CLOSERS
    )
