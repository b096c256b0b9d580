"""Settles git's conflicts in the recipe, key by key."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, NamedTuple

from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE, parse_recipe, recipe_key
from dbjavagenix_tui.codegen.recipe.text import recipe_text
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.text import has_markers

_CONFLICT = re.compile(
    r"(?ms)^<{7,9}(?: [^\n]*)?\n(?P<ours>.*?)"
    r"(?:^\|{7,9}(?: [^\n]*)?\n.*?)?^={7,9}\n(?P<theirs>.*?)^>{7,9}[^\n]*\n?"
)
_COMMENT = re.compile(r"""(?m)^(?:[^#"'\n]|"(?:\\.|[^"\\\n])*"|'[^'\n]*')*(#.*)""")
_SETS = ("tables", "declined")
_NAMES = ("target", "columns", "through", "target_columns")


class Clash(NamedTuple):
    """A key to which the branches give different values."""

    key: str
    old_names: frozenset[str] = frozenset()
    """The ancestor's names of tables or columns, if the branches may only have renamed those."""


def settled_recipe(
    text: str, ancestor: str, prepared: Callable[[str], str] = str
) -> tuple[str, list[Clash]]:
    """`text` is the file as git has left it. It keeps its layout and both sides' comments.

    `prepared` is applied to each side's text before it is read. The clashes are those that renames
    may explain. Their keys have the ancestor's values, which then follow the renames.
    """
    if not has_markers(text):
        return prepared(text), []
    import tomlkit

    ours, theirs = _CONFLICT.sub(_with_their_comments, text), _CONFLICT.sub(r"\g<theirs>", text)
    ancestor, ours, theirs = map(prepared, (ancestor, ours, theirs))
    for side in (ancestor, ours, theirs):
        parse_recipe(side)
    clashes: list[Clash] = []
    old, own, other = map(tomllib.loads, (ancestor, ours, theirs))
    merged = dict(_merged(old, own, other, (), clashes))
    refuse_clashes(each for each in clashes if not each.old_names)
    return recipe_text(parse_recipe(tomlkit.dumps(merged)), ours), clashes


def refuse_clashes(clashes: Iterable[Clash], renamed: Collection[str] = ()) -> None:
    """Unless the `renamed` tables and columns explain them."""
    left = [each for each in clashes if not each.old_names or each.old_names.difference(renamed)]
    if left:
        keys = ", ".join(each.key for each in left)
        fix = "Give it one value on both sides of the markers, and run this again."
        if names := left[0].old_names.difference(renamed):
            fix += f" If {min(names)} was renamed, give its present name with --rename instead."
        cause = f"the two branches give different values to {keys} in {RECIPE_FILE}."
        raise UserError("Nothing was resolved", cause, fix, Kind.ATTENTION)


def merged_recipe(ancestor: str, ours: str, theirs: str) -> str:
    """In our layout, whatever clashes."""
    import tomlkit

    old, own, other = map(tomllib.loads, (ancestor, ours, theirs))
    return recipe_text(parse_recipe(tomlkit.dumps(dict(_merged(old, own, other, (), [])))), ours)


def _with_their_comments(conflict: re.Match[str]) -> str:
    own = _COMMENT.findall(conflict["ours"])
    others = (each for each in _COMMENT.findall(conflict["theirs"]) if each not in own)
    return conflict["ours"] + "".join(f"{comment}\n" for comment in others)


def _merged(
    old: dict[str, Any],
    ours: dict[str, Any],
    theirs: dict[str, Any],
    key: tuple[str, ...],
    clashes: list[Clash],
) -> Iterator[tuple[str, Any]]:
    for name in ours | theirs:
        was, own, other = old.get(name), ours.get(name), theirs.get(name)
        if was in (own, other) or own == other:
            value = other if own == was else own
        elif key[2:] == ("relations",) and was and None in (own, other):
            # One branch has removed it. A rename on the other is no reason to keep it.
            value = None
            if _choices(was) != _choices(own or other or {}):
                clashes.append(Clash(recipe_key(*key, name)))
        elif isinstance(own or other, dict):
            value = dict(_merged(was or {}, own or {}, other or {}, (*key, name), clashes)) or None
        elif name in _SETS:
            value = _merged_names(was or [], own or [], other or [])
        elif (*key, name) == ("templates",):
            value = _merged_list(was or [], own or [], other or [])
        else:
            names = _replaced(was, own, other) if _holds_names(*key, name) else frozenset()
            value = was if names else own
            clashes.append(Clash(recipe_key(*key, name), names))
        if value is not None:
            yield name, value


def _holds_names(*key: str) -> bool:
    of_relation = key[2:3] == ("relations",) and key[-1] in _NAMES
    return key[0] == "table" and (of_relation or key[2:] in (("key",), ("label",), ("owner",)))


def _replaced(*values: Any) -> frozenset[str]:
    """The names in the first value that another has replaced. Empty if they differ otherwise."""
    lists = [each if isinstance(each, list) else [each] for each in values]
    if None in values or len(set(map(len, lists))) > 1:
        return frozenset()
    return frozenset(names[0] for names in zip(*lists, strict=True) if len(set(names)) > 1)


def _choices(relation: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in relation.items() if name not in _NAMES}


def _merged_list(old: list[Any], ours: list[Any], theirs: list[Any]) -> list[Any]:
    both = [*ours, *(each for each in theirs if each not in ours)]
    return [each for each in both if each not in old or (each in ours and each in theirs)]


def _merged_names(old: list[str], ours: list[str], theirs: list[str]) -> list[str]:
    names = _merged_list(old, ours, theirs)
    return sorted(names) if ours == sorted(ours) else names
