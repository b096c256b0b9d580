"""Lining up children that have names: members, annotations, components, statements with ids."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import takewhile

from dbjavagenix_tui.changes.merge.layout import Place, Sides
from dbjavagenix_tui.changes.merge.tree import Node

_Key = tuple[str, int]


def line_up(sides: Sides) -> list[Place]:
    """Every child of any side, once, in the order of the result."""
    base, mine, new = (_keys(side.children) for side in sides)
    mine, new = (
        _follow_renames(sides.base, base, sides.mine, mine, set(new)),
        _follow_renames(sides.base, base, sides.new, new, set(mine)),
    )
    shared = set(mine) & set(new)
    kept = shared.intersection(base)
    old_order, my_order, new_order = ([k for k in keys if k in kept] for keys in (base, mine, new))
    leader = new if my_order == old_order != new_order else mine
    order = _interleaved([key for key in leader if key in shared], mine, new)
    indexes = [{key: index for index, key in enumerate(keys)} for keys in (base, mine, new)]
    return [Place(*(index.get(key) for index in indexes)) for key in order]


def _keys(children: Sequence[Node]) -> list[_Key]:
    """A child without a name is known by its tokens. Repeats are numbered."""
    counts: Counter[str] = Counter()
    keys = []
    for child in children:
        name = child.key or child.tokens or child.kind
        counts[name] += 1
        keys.append((name, counts[name]))
    return keys


def _follow_renames(
    base: Node, base_keys: list[_Key], side: Node, keys: list[_Key], other: set[_Key]
) -> list[_Key]:
    """If a side replaced a child by one of the same alias, that one takes the old key.

    Not if the other side has a child of the new key beside the old one: the result would have both.
    """
    gone = _by_alias(base.children, base_keys, set(keys))
    came = _by_alias(side.children, keys, set(base_keys))
    renames = {
        came[alias][0]: old[0]
        for alias, old in gone.items()
        if len(old) == 1 == len(came.get(alias, ())) and not {old[0], came[alias][0]} <= other
    }
    return [renames.get(key, key) for key in keys]


def _by_alias(
    children: Sequence[Node], keys: list[_Key], known: set[_Key]
) -> dict[str, list[_Key]]:
    found = defaultdict(list)
    for child, key in zip(children, keys, strict=True):
        if child.alias and key not in known:
            found[child.alias].append(key)
    return found


def _interleaved(spine: list[_Key], mine: list[_Key], new: list[_Key]) -> list[_Key]:
    """The keys that both sides have, each followed by those that only one has after it.

    The generator's come before the user's, except that fields stay with fields, and so on.
    """
    shared = set(spine)
    my_runs, new_runs = _runs(mine, shared), _runs(new, shared)
    order = [*new_runs[None], *my_runs[None]]
    for key in spine:
        new_run, my_run = new_runs[key], my_runs[key]
        new_alike, my_alike = _count_alike(key, new_run), _count_alike(key, my_run)
        order += (key, *new_run[:new_alike], *my_run[:my_alike])
        order += (*new_run[new_alike:], *my_run[my_alike:])
    return order


def _runs(keys: list[_Key], shared: set[_Key]) -> dict[_Key | None, list[_Key]]:
    runs: dict[_Key | None, list[_Key]] = defaultdict(list)
    anchor = None
    for key in keys:
        if key in shared:
            anchor = key
        else:
            runs[anchor].append(key)
    return runs


def _count_alike(key: _Key, run: list[_Key]) -> int:
    """How many leading keys of the run have the same kind, which is a key's first word."""
    kind = key[0].partition(" ")[0] + " "
    return len(list(takewhile(lambda other: other[0].startswith(kind), run)))
