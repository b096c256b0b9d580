"""Format 1 had options, such as `api`, that are gone or that other settings replace.

Tables that have code are pinned, so that their routes and their JSON stay as they are.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from dbjavagenix_tui.changes.storage.line_ends import plain
from dbjavagenix_tui.codegen.java.naming import property_name
from dbjavagenix_tui.codegen.mapping.matching import column_matcher, match_name
from dbjavagenix_tui.codegen.recipe.file import recipe_from, recipe_toml
from dbjavagenix_tui.codegen.recipe.model import FORMAT, ColumnOverride, Recipe, TableOverride
from dbjavagenix_tui.codegen.recipe.style import USUAL_OPERATIONS, Operation
from dbjavagenix_tui.codegen.recipe.text import recipe_text
from dbjavagenix_tui.workflow.format_1.associations import with_associations
from dbjavagenix_tui.workflow.format_1.store import OldStore

_REMOVED = ("api", "repeated_filters", "ignore_blank_filters", "relations")
_OLD_USUAL = ("list", "get", "create", "update", "delete")
_MARK = "#\ue000"
_JSON = re.compile(r"jsonb?\b(?!\[)", re.IGNORECASE)
_TEXT = re.compile(r"(?:\w+ )?\w*(?:char|text|clob)", re.IGNORECASE)

_Options = Mapping[str, Any]


def stated_format(text: str | None) -> int | None:
    found = recipe_toml(text).get("format") if text else None
    return found if isinstance(found, int) else None


def without_removed_options(text: str) -> str:
    """The recipe's text with today's format stated. Its comments and layout stay."""
    import tomlkit

    recipe_toml(text)  # Explains a mistake in the syntax.
    document = tomlkit.parse(plain(text))
    document["format"] = FORMAT
    _take_removed(document)
    return tomlkit.dumps(document)


def _take_removed(data: dict[str, Any]) -> dict[str, _Options]:
    """Removes those options, and returns them by group. The recipe's own have the empty name."""
    groups = data.get("groups")
    taken: dict[str, _Options] = {}
    for name, owner in (("", data), *(groups.items() if isinstance(groups, dict) else ())):
        options = owner.get("options") if isinstance(owner, dict) else None
        if isinstance(options, dict):
            taken[name] = {key: options.pop(key) for key in _REMOVED if key in options}
    return taken


def migrated_recipe(text: str, old: OldStore) -> str:
    data = deepcopy(dict(recipe_toml(text)))
    removed = _take_removed(data)
    before = recipe_from(data | {"format": FORMAT}, text)
    usual = {**before.options, **removed.get("", {})}
    options = {"": usual} | {
        name: {**usual, **group.options, **removed.get(name, {})}
        for name, group in before.groups.items()
    }
    recipe = _with_operations(before, options)
    group_of = {table: name for name, group in before.groups.items() for table in group.tables}
    names = {*before.tables, *old.manifest.tables}
    groups = _by_table(group_of, names)
    tables = dict(before.table)
    keys = _by_table({key: key for key in tables}, names)
    for key, own in tables.items():
        if own.operations is not None:
            group = group_of.get(match_name(key, group_of) or "", "")
            tables[key] = replace(own, operations=_operations(options[group], own.operations))
    for table in sorted(old.bases.keys() & old.manifest.tables.keys()):
        key, group = keys.get(table, table), groups.get(table, "")
        own = _pinned(recipe, group, options[group], tables.get(key, TableOverride()), old, table)
        if own != TableOverride():
            tables[key] = own
    if all(each.get("api") == 2 for each in options.values()):
        # This changed nothing then, and would now turn nested JSON into a string.
        types = {sql: java for sql, java in recipe.types.items() if not _is_json_as_text(sql, java)}
        recipe = replace(recipe, types=types, columns=dict(_rules(recipe, old)))
    declined = tuple(each for each in recipe.declined if each != "api:2")
    recipe = replace(recipe, table=tables, declined=declined)
    return _rewritten(recipe, without_removed_options(text))


def _rewritten(recipe: Recipe, text: str) -> str:
    """tomlkit would add sections between a comment and the heading below it.

    So such a comment waits below its heading, with a mark.
    """

    def moved_down(found: re.Match[str]) -> str:
        return found[2] + re.sub("(?m)^#", _MARK, found[1])

    def moved_up(found: re.Match[str]) -> str:
        return found[2] + found[1]

    moved = re.sub(r"(?m)((?>^#.*\n)++)(\[.*\n)", moved_down, text)
    if recipe_toml(moved) != recipe_toml(text):  # It was inside a string.
        return recipe_text(recipe, text)
    written = recipe_text(recipe, moved)
    return re.sub(rf"(?m)(^\[.*\n)((?:{_MARK}.*\n)+)", moved_up, written).replace(_MARK, "#")


def _by_table(values: Mapping[str, str], tables: set[str]) -> dict[str, str]:
    """A recipe may spell a table in other letter case, or with the default schema."""
    folded: dict[str, str] = {}
    for key, value in values.items():
        if key not in tables:
            folded |= dict.fromkeys((key.casefold(), key.casefold().partition(".")[2]), value)
    found = ((table, values.get(table, folded.get(table.casefold()))) for table in tables)
    return {table: value for table, value in found if value is not None}


def _operations(options: _Options, stated: Sequence[str] | None = None) -> tuple[Operation, ...]:
    """In today's words. With `api = 2`, `update` also stood for PATCH."""
    names = list(options.get("operations", _OLD_USUAL) if stated is None else stated)
    if options.get("api") == 2 and "update" in names and "patch" not in names:
        names.insert(names.index("update") + 1, "patch")
    return tuple(map(Operation, names))


def _with_operations(recipe: Recipe, options: Mapping[str, _Options]) -> Recipe:
    """Each list of operations in the options keeps its meaning."""

    def stating(name: str, own: dict[str, Any]) -> dict[str, Any]:
        wanted = _operations(options[name])
        differs = "operations" in options[name] and wanted != _operations(options[""])
        if "operations" in own or differs:
            return own | {"operations": [each.value for each in wanted]}
        return own

    groups = {n: replace(g, options=stating(n, g.options)) for n, g in recipe.groups.items()}
    return replace(recipe, options=stating("", recipe.options), groups=groups)


def _pinned(
    recipe: Recipe, group: str, options: _Options, own: TableOverride, old: OldStore, table: str
) -> TableOverride:
    """`recipe` is migrated but for its tables, and `options` are the table's in format 1."""
    inherited = recipe.options | (recipe.groups[group].options if group else {})
    has_service = old.base(table, "service") or old.base(table, "service_impl")
    differs = set(_operations(options)) != set(inherited.get("operations", USUAL_OPERATIONS))
    if own.operations is None and has_service and differs:
        own = replace(own, operations=_operations(options))
    columns = dict(own.columns)
    for column, key in _json_columns(old, table, own):
        override = columns.get(key, ColumnOverride())
        if options.get("api") != 2:
            columns[key] = replace(override, type=override.type or "String")
        elif _is_json_as_text(old.manifest.tables[table].columns[column], override.type):
            columns[key] = replace(override, type=None)
    own = replace(own, columns=columns)
    return with_associations(own, old, table) if options.get("relations") else own


def _rules(recipe: Recipe, old: OldStore) -> Iterator[tuple[str, ColumnOverride]]:
    """Those of `[columns]`, without a `type = "String"` that reaches JSON columns alone."""
    for pattern, rule in recipe.columns.items():
        matches = column_matcher(pattern)
        types = [
            sql
            for table, record in (old.manifest.tables.items() if rule.type else ())
            for column, sql in record.columns.items()
            if matches(table, column)
        ]
        if not (types and all(_is_json_as_text(sql, rule.type) for sql in types)):
            yield pattern, rule
        elif (rest := replace(rule, type=None)) != ColumnOverride():
            yield pattern, rest


def _is_json_as_text(sql: str, java: str | None) -> bool:
    return bool(_JSON.match(sql)) and java in ("String", "java.lang.String")


def _json_columns(old: OldStore, table: str, own: TableOverride) -> Iterator[tuple[str, str]]:
    """Each with its key in the recipe. For any other String, the pin would change nothing.

    The manifest shows MariaDB's JSON as `longtext`, and a domain by its name. Such a column is
    known by being a String that cannot be searched.
    """
    request, response, query = (old.base(table, each) for each in ("request", "response", "filter"))
    sent, shown = (set(re.findall(r"\bString (\w+)", text)) for text in (request, response))
    for column, sql in old.manifest.tables[table].columns.items():
        key = match_name(column, own.columns) or column
        name = own.columns.get(key, ColumnOverride()).name or property_name(column)
        if _JSON.match(sql):
            is_json = bool(request or response)
        elif sql.startswith("longtext"):
            is_json = name in sent | shown and f" {name}Contains" not in query
        else:
            is_json = name in sent & shown and f" {name}Contains" not in query
            is_json = is_json and not _TEXT.match(sql)
        if is_json:
            yield column, key
