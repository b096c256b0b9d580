"""Lining up children that have names: members, annotations, components, statements with ids."""

from collections import Counter, defaultdict
from collections.abc import Sequence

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
    shared = set(base) & set(mine) & set(new)
    old_order, my_order, new_order = (
        [k for k in keys if k in shared] for keys in (base, mine, new)
    )
    if my_order == old_order != new_order:
        order = _woven(new[::-1], mine[::-1])[::-1]
    else:
        order = _woven(mine, new)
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
    """Where one child went and one of the same alias came, the newcomer takes the old key.

    Not if the other side has a child of the new key beside the old one: those two would double.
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


def _woven(spine: list[_Key], other: list[_Key]) -> list[_Key]:
    """The spine, with each key that only the other list has straight after the key it follows."""
    known = set(spine)
    after: dict[_Key | None, list[_Key]] = defaultdict(list)
    anchor = None
    for key in other:
        if key in known:
            anchor = key
        else:
            after[anchor].append(key)
    return [*after[None], *(each for key in spine for each in (key, *after[key]))]
