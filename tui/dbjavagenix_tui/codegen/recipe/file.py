"""Reads `dbjavagenix.toml` into a Recipe, with errors that name the key and the line."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

import msgspec
from msgspec import inspect

from dbjavagenix_tui.codegen.recipe.keys import dotted, nested
from dbjavagenix_tui.codegen.recipe.model import FORMAT, Group, Options, Recipe
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import has_markers, likely_fix, parse_toml

RECIPE_FILE = "dbjavagenix.toml"
OWN_TEMPLATES = ".dbjavagenix/templates"

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_COLUMN_VALUES = ("soft_delete_live", "soft_delete_deleted")

_Key = tuple[str, ...]
_type_info = cache(inspect.type_info)


class _BadKeyError(Exception):
    def __init__(self, key: _Key, problem: str, fix: str = "") -> None:
        self.key, self.problem, self.fix = key, problem, fix

    def explain(self, title: str) -> UserError:
        return UserError(title, f"{recipe_key(*self.key)} {self.problem}.", self.fix)


@lru_cache(maxsize=1)
def parse_recipe(text: str) -> Recipe:
    return recipe_from(recipe_toml(text), text)


@lru_cache(maxsize=1)  # A run asks for the format, for the recipe, and for what it changes in it.
def recipe_toml(text: str) -> Mapping[str, Any]:
    """Its values, which are not checked yet."""
    try:
        return parse_toml(text, RECIPE_FILE)
    except tomllib.TOMLDecodeError as error:
        fix = (
            "Run `dbjavagenix-tui resolve`, which settles git's conflict markers."
            if has_markers(text)
            else "Correct the TOML."
        )
        raise UserError(f"Cannot read {RECIPE_FILE}", f"{error}.", fix) from error


def recipe_from(data: Mapping[str, Any], text: str) -> Recipe:
    """`text` is what the values were read from, for the line number in an error."""
    found = data.get("format", FORMAT)
    if isinstance(found, int) and found > FORMAT:
        raise UserError(
            f"Cannot read {RECIPE_FILE}",
            f"it has format {found}, and this version reads up to format {FORMAT}.",
            "Upgrade dbjavagenix-tui.",
        )
    try:
        _check(data, _type_info(Recipe), ())
        options, groups = _checked_options(data.get("options", {})), {}
        for name, group in data.get("groups", {}).items():
            key = ("groups", name, "options")
            groups[name] = group | {"options": _checked_options(group.get("options", {}), key)}
    except _BadKeyError as error:
        line = _line_of(text, error.key)
        raise error.explain(f"Cannot read {RECIPE_FILE}, line {line}") from None
    return msgspec.convert({**data, "options": options, "groups": groups}, Recipe)


def parse_options(values: Mapping[str, Any]) -> Options:
    try:
        return msgspec.convert(_checked_options(values), Options)
    except _BadKeyError as error:
        raise error.explain("Bad option") from None


def options_of(group: Group, options: Options) -> Options:
    """The group's, laid over the recipe's."""
    return parse_options(nested(dotted(msgspec.to_builtins(options)) | dotted(group.options)))


def _checked_options(values: Mapping[str, Any], key: _Key = ("options",)) -> dict[str, Any]:
    options = dict(values)
    for name in _COLUMN_VALUES:
        if isinstance(options.get(name), int):
            options[name] = json.dumps(options[name])
    _check(options, _type_info(Options), key)
    return options


def _check(value: object, expected: inspect.Type, key: _Key) -> None:
    """msgspec would refuse the same values, but names neither a dict's key nor a likely fix."""
    match expected, value:
        case inspect.UnionType(types=[first, *_]), _:
            _check(value, first, key)
        case inspect.StructType(), dict():
            _check_section(value, expected, key)
        case inspect.DictType(), dict():
            for name, item in value.items():
                _check(item, expected.value_type, (*key, name))
        case inspect.VarTupleType(), list() | tuple():
            for item in value:
                _check(item, expected.item_type, key)
        case inspect.EnumType(), _:
            _check_choice(value, [member.value for member in expected.cls], key)
        case inspect.LiteralType(), _:
            _check_choice(value, [str(choice) for choice in expected.values], key)
        case (inspect.StrType(), str()) | (inspect.BoolType(), bool()) | (inspect.AnyType(), _):
            pass
        case inspect.IntType(), int() if not isinstance(value, bool):
            pass
        case _:
            raise _BadKeyError(key, f"cannot be {_shown(value)}", _WANTED[type(expected)])


_WANTED: dict[type, str] = {
    inspect.StructType: "Write it as a [section] with keys below it.",
    inspect.DictType: 'Write it as a [section] with lines such as name = "value" below it.',
    inspect.VarTupleType: 'Write a list, such as ["a", "b"].',
    inspect.StrType: "Write text in quotes.",
    inspect.BoolType: "Write true or false, without quotes.",
    inspect.IntType: "Write a whole number, without quotes.",
}


def _check_section(values: dict[str, object], section: inspect.StructType, key: _Key) -> None:
    fields = {field.encode_name: field for field in section.fields}
    for name, value in values.items():
        if name not in fields:
            raise _BadKeyError((*key, name), "is not a known key", _key_fix(name, fields))
        _check(value, fields[name].type, (*key, name))
    for name, field in fields.items():
        if field.required and name not in values:
            raise _BadKeyError(key, f"has no {name}", f"Add a line for {name}.")


def _key_fix(name: str, known: Iterable[str]) -> str:
    if name in Options.__struct_fields__:
        return "Move it below [options]."
    if name in Recipe.__struct_fields__:
        return "Move it to the top of the file, above the first [section]."
    if name == "password":
        return "Passwords are not stored in the project: set DBJAVAGENIX_PASSWORD."
    return likely_fix(name, known)


def _check_choice(value: object, choices: list[str], key: _Key) -> None:
    if value not in choices:
        raise _BadKeyError(key, f"cannot be {_shown(value)}", likely_fix(str(value), choices))


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str).replace("\x7f", "\\u007f")


def recipe_key(*parts: str) -> str:
    """A key as the recipe spells it."""
    return ".".join(part if _BARE_KEY.fullmatch(part) else _shown(part) for part in parts)


def _line_of(text: str, key: _Key) -> int:
    """Follows the key's parts down the text, since tomllib keeps no positions."""
    code = re.sub(r"(?m)^\s*?#.*", lambda comment: "\n" * comment[0].count("\n"), text)
    position = 0
    for part in key:
        name = re.compile(rf"""(?<![\w-]){re.escape(part)}["']?[ \t]*[=.\]]""")
        if found := name.search(code, position):
            position = found.start()
    return code.count("\n", 0, position) + 1
