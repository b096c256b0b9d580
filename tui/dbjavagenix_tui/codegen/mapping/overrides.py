"""The recipe's overrides, checked and matched to tables and columns."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.java.naming import is_property_name
from dbjavagenix_tui.codegen.java.types import OVERRIDE_TYPES, ValueType
from dbjavagenix_tui.codegen.mapping.matching import (
    column_matcher,
    find_column,
    find_table,
    match_name,
)
from dbjavagenix_tui.codegen.mapping.secrets import secret_columns
from dbjavagenix_tui.codegen.model import Notice
from dbjavagenix_tui.codegen.recipe.file import recipe_key
from dbjavagenix_tui.codegen.recipe.model import (
    ColumnOverride,
    Recipe,
    RelationKind,
    RelationSetting,
    SetBy,
    SetOn,
    TableOverride,
)
from dbjavagenix_tui.codegen.recipe.validation import (
    bad_recipe,
    check_column,
    check_layers,
    check_route,
    is_class_name,
)
from dbjavagenix_tui.schema.model import Column, Schema, SqlType, Table
from dbjavagenix_tui.text import likely_fix

_NO_TABLE_OVERRIDE = TableOverride()
_ARGUMENTS = re.compile(r"\s*\(.*\)")


class Retype(Struct, frozen=True):
    value: ValueType
    key: str
    """Where the recipe asks for it."""


class ColumnChoices(Struct, frozen=True):
    """All that the recipe says about one column."""

    name: str | None = None
    type: Retype | None = None
    omit: bool | None = None
    read_only: bool | None = None
    secret: bool | None = None
    set_by: SetBy | str | None = None
    """One of SetBy, or the recipe's expression."""
    set_on: SetOn | None = None
    live: str | None = None
    deleted: str | None = None
    version: bool | None = None
    enum: bool | None = None
    hashed: bool | None = None
    grants: bool | None = None


_NO_CHOICES = ColumnChoices()


class Overrides:
    """A table or column that is gone only gets a warning, so that dropping one stops no run."""

    def __init__(self, recipe: Recipe, schema: Schema) -> None:
        self._schema = schema
        self.warnings: list[Notice] = []
        self._types = {
            sql.lower(): _retype(java, recipe_key("types", sql))
            for sql, java in recipe.types.items()
        }
        self._patterns = [
            (column_matcher(pattern), _choices(override, "columns", pattern))
            for pattern, override in recipe.columns.items()
        ]
        self._warn_of_unused(recipe, schema)
        self.has_owners = any(each.owner for each in recipe.table.values())
        self._tables: dict[str, TableOverride] = {}
        for typed, override in recipe.table.items():
            _check_table(typed, override)
            table = find_table(schema, typed)
            if table is None:
                self._unknown("", recipe_key("table", typed), typed, [t.id for t in schema.tables])
            elif self._tables.setdefault(table.id, override) is not override:
                problem = f"is the second section for the table {table.id}"
                raise bad_recipe(recipe_key("table", typed), problem, "Join the two.")

    def of_table(self, table: Table) -> TableOverride:
        return self._tables.get(table.id, _NO_TABLE_OVERRIDE)

    def of_columns(self, table: Table) -> list[ColumnChoices]:
        """What the recipe says of each column, with `secret` also for those that are found."""
        found = set(secret_columns(self._schema, table, lambda t, c: self.stated(t, c).secret))
        return [
            structs.replace(each, secret=True)
            if each.hashed or (each.secret is None and column.name in found)
            else each
            for column, each in zip(table.columns, self._stated(table), strict=True)
        ]

    def stated(self, table: Table, column: Column) -> ColumnChoices:
        own = self.of_table(table).columns
        typed = match_name(column.name, own)
        key = ("table", table.id, "columns", typed or "")
        return self._of_column(table, column, _choices(own[typed], *key) if typed else None)

    def _stated(self, table: Table) -> list[ColumnChoices]:
        """For each column: its type's override, then the patterns in order, then its own."""
        own = {}
        for typed, override in self.of_table(table).columns.items():
            key = ("table", table.id, "columns", typed)
            if column := find_column(table, typed):
                own[column.name] = _choices(override, *key)
            else:
                self._unknown(table.id, recipe_key(*key), typed, [c.name for c in table.columns])
        if not (own or self._types or self._patterns):
            return [_NO_CHOICES] * len(table.columns)
        return [self._of_column(table, each, own.get(each.name)) for each in table.columns]

    def _of_column(self, table: Table, column: Column, own: ColumnChoices | None) -> ColumnChoices:
        retypes = (self._types[name] for name in _type_names(column.type) if name in self._types)
        choices = ColumnChoices(type=next(retypes, None))
        for matches, matching in self._patterns:
            if matches(table.id, column.name):
                choices = _laid_over(choices, matching)
        return _laid_over(choices, own) if own else choices

    def _warn_of_unused(self, recipe: Recipe, schema: Schema) -> None:
        def columns() -> Iterator[tuple[Table, Column]]:
            return ((table, column) for table in schema.tables for column in table.columns)

        for typed in recipe.types:
            if not any(typed.lower() in _type_names(column.type) for _, column in columns()):
                known = {name for _, column in columns() for name in _type_names(column.type)}
                self._unknown("", recipe_key("types", typed), typed, sorted(known))
        for typed, (matches, _) in zip(recipe.columns, self._patterns, strict=True):
            if not any(matches(table.id, column.name) for table, column in columns()):
                message = f"The recipe's {recipe_key('columns', typed)} matches nothing."
                self.warnings.append(Notice("", message))

    def _unknown(self, table: str, key: str, typed: str, known: list[str]) -> None:
        message = f"The recipe's {key} matches nothing. {likely_fix(typed, known)}"
        self.warnings.append(Notice(table, message))


def rules_for(recipe: Recipe, table: str, column: str) -> list[ColumnOverride]:
    """Those of `[columns]` that reach it, in their order."""
    return [rule for key, rule in recipe.columns.items() if column_matcher(key)(table, column)]


@lru_cache(maxsize=4096)
def _type_names(sql: SqlType) -> list[str]:
    """What a recipe may call a type, the most exact first."""
    raw = sql.raw.lower()
    enum = sql.enum.name.lower() if sql.enum else ""
    return [name for name in (raw, enum, _ARGUMENTS.sub("", raw), sql.name) if name]


def _laid_over(under: ColumnChoices, over: ColumnChoices) -> ColumnChoices:
    stated = {name: value for name, value in structs.asdict(over).items() if value is not None}
    return structs.replace(under, **stated)


def _retype(java: str, key: str) -> Retype:
    value = OVERRIDE_TYPES.get(java.rpartition(".")[2])
    if value is None or java not in (
        value.java.name,
        f"{value.java.package or 'java.lang'}.{value.java.name}",
    ):
        raise bad_recipe(key, f'cannot be "{java}"', likely_fix(java, OVERRIDE_TYPES))
    return Retype(value, key)


def _is_member_name(name: str) -> bool:
    return is_property_name(name) and name[0].islower()


def _choices(override: ColumnOverride, *key: str) -> ColumnChoices:
    name = override.name
    if name is not None and not _is_member_name(name):
        fix = "Use a Java name that starts with a small letter and is no keyword: unitPrice."
        raise bad_recipe(recipe_key(*key, "name"), f'cannot be "{name}"', fix)
    retype = None if override.type is None else _retype(override.type, recipe_key(*key, "type"))
    check_column(override, *key)
    stated = structs.asdict(override)
    expression = stated.pop("expression")
    stated.update(type=retype, set_by=override.set_by or expression)
    return ColumnChoices(**stated)


def _check_relation(key: str, name: str, setting: RelationSetting) -> None:
    if not _is_member_name(name):
        fix = "Use a Java name that starts with a small letter and is no keyword: billingAddress."
        raise bad_recipe(key, "has no legal name", fix)
    if not setting.columns:
        raise bad_recipe(f"{key}.columns", "is empty", "Name the columns of the foreign key.")
    links = setting.kind is RelationKind.LINKS
    if not bool(setting.through) == bool(setting.target_columns) == links:
        problem = "needs" if links else "is no relation of links, so it cannot have"
        raise bad_recipe(key, f"{problem} through and target_columns", "Correct it.")
    if setting.on_delete and setting.kind is not RelationKind.CHILDREN:
        raise bad_recipe(f"{key}.on_delete", "is only for a relation of children", "Remove it.")


def _check_table(typed: str, override: TableOverride) -> None:
    name = override.class_name
    if name is not None and not is_class_name(name):
        fix = "Use a Java name that starts with a capital: OrderLine."
        raise bad_recipe(recipe_key("table", typed, "class"), f'cannot be "{name}"', fix)
    if override.layers is not None:
        check_layers(recipe_key("table", typed, "layers"), override.layers)
    for relation, setting in override.relations.items():
        _check_relation(recipe_key("table", typed, "relations", relation), relation, setting)
    if override.route is not None:
        key = recipe_key("table", typed, "route")
        check_route(key, override.route)
        if not override.route.strip("/"):
            raise bad_recipe(key, "is empty", "Name the route, such as orders, or remove the key.")
