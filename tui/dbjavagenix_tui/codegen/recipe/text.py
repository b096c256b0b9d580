"""Writes a Recipe back into the user's own text of `dbjavagenix.toml`."""

import json
import re
import tomllib
from bisect import bisect
from collections.abc import Iterator, MutableMapping
from itertools import accumulate
from typing import Any

import msgspec

from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE, parse_recipe, recipe_key
from dbjavagenix_tui.codegen.recipe.model import FORMAT, Recipe
from dbjavagenix_tui.errors import UserError

_HEADER = "# What dbjavagenix-tui generates in this project. Edit it freely, and commit it.\n"
# tomlkit reindexes a list on each insertion, so past this many it is written anew.
_MOST_LIST_EDITS = 100


# The header of a table's section, with the comments above it. A text of several lines holds none.
_SECTION = re.compile(
    r"""(?m)=\s*("{3}|'{3})(?s:.*?)\1"""
    r"""|^(?:#.*\n)*\[table\.(?P<name>[\w-]+|"(?:\\.|[^"\\])*"|'[^']*')"""
)
# No section can be added to a table that is written in braces.
_INLINE = re.compile(r"""(?m)^\s*["']?table["']?\s*=""")


def recipe_text(recipe: Recipe, before: str | None) -> str:
    """The recipe as TOML. Where there was a file, only the values that differ are rewritten."""
    old, new = {} if before is None else _plain(parse_recipe(before)), _plain(recipe)
    if before is not None and old == new:
        return before
    import tomlkit

    text = _HEADER if before is None else before.replace("\r\n", "\n")
    names = () if _INLINE.search(text) else new.get("table", {}).keys() - old.get("table", {})
    added = {name: new["table"].pop(name) for name in sorted(names)}
    if not new.get("table"):
        new.pop("table", None)
    document = tomlkit.parse(text)
    if "format" not in document:
        document["format"] = FORMAT
    _update(document, old, new)
    text = tomlkit.dumps(document)
    # Beside dotted keys, tomlkit can put a new section in front of keys that are not its own.
    if not _holds(text, new):
        cause = "the new settings do not fit beside its dotted keys, such as table.a.route."
        raise UserError(f"Cannot change {RECIPE_FILE}", cause, "Write those as [sections].")
    return _with_sections(text, added)


def _holds(text: str, values: dict[str, Any]) -> bool:
    try:
        return _plain(parse_recipe(text)) == values
    except UserError:
        return False


def _with_sections(text: str, tables: dict[str, dict[str, Any]]) -> str:
    """Each goes to its place in the alphabet, so that git can merge two branches that add one."""
    if not tables:
        return text
    text = text.rstrip("\n") + "\n\n"
    headers = [each for each in _SECTION.finditer(text) if each["name"]]
    greatest = list(
        accumulate((min(tomllib.loads(f"{each['name']} = 0")) for each in headers), max)
    )
    starts = [*(each.start() for each in headers), len(text)]
    parts, done = list[str](), 0
    for name, settings in tables.items():
        at = starts[bisect(greatest, name)]
        parts += (text[done:at], *_sections(name, settings))
        done = at
    return "".join((*parts, text[done:])).rstrip("\n") + "\n"


def _sections(table: str, settings: dict[str, Any]) -> Iterator[str]:
    """A column or a relation takes one line."""
    own = {key: value for key, value in settings.items() if not isinstance(value, dict)}
    nested = {(key,): value for key, value in settings.items() if key not in own}
    for keys, values in (({(): own} if own or not nested else {}) | nested).items():
        lines = "".join(f"{recipe_key(key)} = {_inline(value)}\n" for key, value in values.items())
        yield f"[{recipe_key('table', table, *keys)}]\n{lines}\n"


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_inline(each)}' for key, each in value.items())} }}"
    # JSON's strings, booleans and lists are TOML's too, but for this one character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _plain(recipe: Recipe) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(recipe))
    return data


def _update(section: MutableMapping[str, Any], old: dict[str, Any], new: dict[str, Any]) -> None:
    for name in old.keys() - new.keys():
        del section[name]
    for name, value in new.items():
        if value == old.get(name):
            continue
        if isinstance(value, dict) and name in section:
            _update(section[name], old.get(name, {}), value)
        elif name == "tables" and not _update_list(section.get(name), value):
            section[name] = _one_per_line(value)
        elif name != "tables":
            section[name] = value


def _update_list(items: list[str] | None, wanted: list[str]) -> bool:
    """Edits the list in place, which keeps the comments inside it."""
    if not items or len(set(items) ^ set(wanted)) > _MOST_LIST_EDITS:
        return False
    missing = dict.fromkeys(wanted)
    stale = [index for index, item in enumerate(items) if missing.pop(item, True)]
    for index in reversed(stale):
        del items[index]
    for index, name in enumerate(wanted):
        if name in missing:
            items.insert(index, name)
    return True


def _one_per_line(names: list[str]) -> object:
    import tomlkit

    lines = "".join(f"    {tomlkit.string(name).as_string()},\n" for name in names)
    return tomlkit.array(f"[\n{lines}]")
