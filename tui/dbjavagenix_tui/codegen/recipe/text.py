"""Writes a Recipe back into the user's own text of `dbjavagenix.toml`."""

import json
import re
import tomllib
from bisect import bisect
from collections.abc import Iterator, MutableMapping
from itertools import accumulate
from typing import Any

import msgspec

from dbjavagenix_tui.codegen.recipe.file import parse_recipe, recipe_key
from dbjavagenix_tui.codegen.recipe.model import FORMAT, Recipe

_HEADER = "# What dbjavagenix-tui generates in this project. Edit it freely, and commit it.\n"
# tomlkit reindexes a list on each insertion, so past this many it is written anew.
_MOST_LIST_EDITS = 100
# The header of a table's section, with the comments above it.
_SECTION = re.compile(r"""(?m)^(?:#.*\n)*\[table\.([\w-]+|"(?:\\.|[^"\\])*"|'[^']*')""")
# With these, a line that looks like a header may be none, or no section can be added.
_UNUSUAL = re.compile(r"""(?m)"{3}|'{3}|^\s*["']?table["']?\s*=""")


def recipe_text(recipe: Recipe, before: str | None) -> str:
    """The recipe as TOML. Where there was a file, only the values that differ are rewritten."""
    old, new = {} if before is None else _plain(parse_recipe(before)), _plain(recipe)
    if before is not None and old == new:
        return before
    import tomlkit

    text = _HEADER if before is None else before.replace("\r\n", "\n")
    names = () if _UNUSUAL.search(text) else new.get("table", {}).keys() - old.get("table", {})
    added = {name: new["table"].pop(name) for name in sorted(names)}
    if not new.get("table"):
        new.pop("table", None)
    document = tomlkit.parse(text)
    if "format" not in document:
        document["format"] = FORMAT
    _update(document, old, new)
    return _with_sections(tomlkit.dumps(document), added)


def _with_sections(text: str, tables: dict[str, dict[str, Any]]) -> str:
    """Each goes to its place in the alphabet, so that git can merge two branches that add one."""
    if not tables:
        return text
    text = text.rstrip("\n") + "\n\n"
    headers = list(_SECTION.finditer(text))
    greatest = list(accumulate((min(tomllib.loads(f"{each[1]} = 0")) for each in headers), max))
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
