"""Each table's scope: by a column of its own, or through its required foreign keys.

It goes by the schema and the recipe alone, so it also holds through tables that are not generated.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from msgspec import structs

from dbjavagenix_tui.codegen.engines.dialects import DIALECTS
from dbjavagenix_tui.codegen.java.types import Family
from dbjavagenix_tui.codegen.mapping.inferred_keys import foreign_keys
from dbjavagenix_tui.codegen.mapping.matching import find_column, find_table, table_by_id
from dbjavagenix_tui.codegen.mapping.overrides import Overrides
from dbjavagenix_tui.codegen.model import Platform
from dbjavagenix_tui.codegen.model.scope import (
    CallerValue,
    Condition,
    Scope,
    ScopedKey,
    ScopeKind,
)
from dbjavagenix_tui.codegen.recipe.file import recipe_key
from dbjavagenix_tui.codegen.recipe.model import Options, RelationKind
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe
from dbjavagenix_tui.schema.model import Column, Engine, ForeignKey, Schema, Table
from dbjavagenix_tui.text import likely_fix

_PLAIN = (Family.INTEGER, Family.DECIMAL, Family.TEXT)


class Scopes:
    """`options` are those of each group, and `groups` has each table's group."""

    def __init__(
        self,
        schema: Schema,
        platform: Platform,
        overrides: Overrides,
        options: Mapping[str, Options],
        groups: Mapping[str, str],
    ) -> None:
        self._schema, self._platform, self._overrides = schema, platform, overrides
        self._dialect = DIALECTS[schema.engine]
        self._options_of: Callable[[Table], Options] = lambda t: options[groups.get(t.id, "")]
        self.in_use = overrides.has_owners or any(each.tenant_column for each in options.values())

    def tenant_column(self, table: Table) -> Column | None:
        """In the table of the tenants themselves it is the key, unless a library separates them."""
        options = self._options_of(table)
        column = find_column(table, options.tenant_column) if options.tenant_column else None
        is_ours = options.current_tenant or options.tenant_claim
        if is_ours and (key := self._tenants_keys.get(table.id, "")):
            column = find_column(table, key)
        if column is None or self.is_exempt(table, column):
            return None
        return column if is_ours or not self.lists_tenants(table, column) else None

    def is_exempt(self, table: Table, column: Column) -> bool:
        is_sent = self._overrides.stated(table, column).read_only is False
        return is_sent or bool(self._overrides.of_table(table).shared)

    def lists_tenants(self, table: Table, column: Column) -> bool:
        key = self._overrides.of_table(table).key or table.primary_key
        return key == (column.name,) and all(each.columns != key for each in table.foreign_keys)

    @cached_property
    def _tenants_keys(self) -> dict[str, str]:
        """What the tenants' columns refer to: a column, by its table's id."""
        return {
            key.target: key.target_columns[0]
            for table in self._schema.tables
            for key in self.keys[table.id]
            if [each.casefold() for each in key.columns]
            == [self._options_of(table).tenant_column.casefold()]
            if self._table(key.target).primary_key == key.target_columns
            and not self._is_of_tenant(self._table(key.target))
        }

    def _is_of_tenant(self, table: Table) -> bool:
        return find_column(table, self._options_of(table).tenant_column) is not None

    def knows_tenant(self, table: Table) -> bool:
        options = self._options_of(table)
        return bool(options.current_tenant or options.tenant_claim or self._platform.tenancy)

    def own(self, table: Table) -> dict[ScopeKind, tuple[Column, CallerValue]]:
        """Its own columns that hold the tenant or the owner."""
        found = {}
        if (tenant := self.tenant_column(table)) and self.knows_tenant(table):
            found[ScopeKind.TENANT] = tenant, CallerValue("tenant", self._type(tenant))
        if typed := self._overrides.of_table(table).owner:
            key = recipe_key("table", table.id, "owner")
            if (owner := find_column(table, typed)) is None:
                fix = likely_fix(typed, [each.name for each in table.columns])
                raise bad_recipe(key, f"names no column: {typed}", fix)
            if (value := self.user_value(table, owner)) is None:
                fix = 'Set options.current_user_id to Java for it: "com.acme.Users.id()".'
                raise bad_recipe(key, "needs the signed-in user's id", fix)
            found[ScopeKind.OWNER] = owner, value
        return found

    def user_value(self, table: Table, column: Column) -> CallerValue | None:
        """A login name is never taken for an id: anyone might sign up as `42`."""
        options, type = self._options_of(table), self._type(column)
        refers = any(
            key.columns == (column.name,) and self._is_primary(key) for key in table.foreign_keys
        )
        is_name = self._dialect.family_of(column) is Family.TEXT and not refers
        if is_name and (options.current_user or not options.current_user_id):
            return CallerValue("user", type)
        knows_id = options.current_user_id or self._platform.tokens
        return CallerValue("userId", type) if knows_id else None

    def of(self, table: Table) -> Scope:
        """Without a column of its own, a row is the caller's if each row that it needs is."""
        found = []
        for nearest in self._nearest:
            if (own := nearest.get(table.id)) and not own.holder:
                found.append(own)
            elif own:
                keys = (each for each in self._required(table) if each.target in nearest)
                found += (self._through(each, nearest[each.target]) for each in keys)
        return Scope(tuple(dict.fromkeys(found)))

    def keys_of(self, table: Table) -> Iterator[ScopedKey]:
        for key in self.keys[table.id] if self._nearest else ():
            target = self._table(key.target)
            if self.of(target):
                named = (f"{self._dialect.identifier(each)} = ?" for each in key.target_columns)
                yield self._of_others(target, key.columns, " AND ".join(named))

    def optional_targets(self, table: Table) -> list[Table]:
        """The tables with a scope that it can refer to."""
        targets = (self._table(each.target) for each in self.keys[table.id])
        return [each for each in targets if self.of(each)]

    def cascades_from(self, table: Table) -> Iterator[ScopedKey]:
        """For the rows of others that would go with one of its rows."""
        own = {each.kind for each in self.of(table).conditions}
        name = self._dialect.identifier
        paths: list[tuple[str, tuple[str, ...], str]] = (
            [(table.id, (), "")] if self._nearest else []
        )
        seen = {table.id}
        for target, columns, condition in paths:
            for holder, key in self._going_along.get(target, ()):
                held = ", ".join(map(name, key.columns))
                named = " AND ".join(f"{name(each)} = ?" for each in key.columns)
                inner = (
                    f"SELECT {', '.join(map(name, key.target_columns))} FROM {self._sql(target)}"
                )
                where = f"({held}) IN ({inner} WHERE {condition})" if condition else named
                scope, given = self.of(holder), columns or key.target_columns
                if any(e.kind not in own or e.is_owned for e in scope.conditions):
                    yield self._of_others(holder, given, where)
                elif holder.id not in seen:
                    seen.add(holder.id)
                    paths.append((holder.id, given, where))

    def _of_others(self, table: Table, columns: tuple[str, ...], where: str) -> ScopedKey:
        scope = self.of(table)
        sql = (
            f"SELECT 1 FROM {self._sql(table.id)} WHERE {where} AND ({scope.sql('?')}) IS NOT TRUE"
        )
        return ScopedKey(columns, f"{sql} LIMIT 1", tuple(each.value for each in scope.conditions))

    def _sql(self, table: str) -> str:
        return self._dialect.table_sql(self._table(table))

    @cached_property
    def _going_along(self) -> dict[str, list[tuple[Table, ForeignKey]]]:
        """By table, the keys whose rows a delete takes along: those that cascade, and links."""
        found = defaultdict(list)
        for table in self._schema.tables:
            keys = self.keys[table.id]
            own = {each.name for each in table.columns}.difference(*(key.columns for key in keys))
            is_keyed_by_them = bool(table.primary_key) and own.isdisjoint(table.primary_key)
            is_link = len(keys) > 1 and (is_keyed_by_them or own <= {*table.primary_key})
            for key in keys:
                if key.target != table.id and (key.cascades or is_link):
                    found[key.target].append((table, key))
        return found

    def dependents(self, tables: Iterable[str]) -> Iterator[tuple[str, ForeignKey]]:
        """Each table whose rows need a row of one of these, with that key. The nearest is first."""
        reached = list(tables)
        seen = set(reached)
        for target in reached:
            for table, key in self._referring.get(target, ()):
                if table not in seen:
                    seen.add(table)
                    reached.append(table)
                    yield table, key

    @cached_property
    def _nearest(self) -> list[dict[str, Condition]]:
        """For each kind in use, by table, the condition that takes the fewest subqueries."""
        found = defaultdict[ScopeKind, dict[str, Condition]](dict)
        for table in self._schema.tables if self.in_use else ():
            for kind, (column, value) in self.own(table).items():
                start, end = self._compared(column)
                name = self._dialect.identifier(column.name)
                is_uuid = self._dialect.family_of(column) not in _PLAIN
                found[kind][table.id] = Condition(
                    kind, (name,), f" = {start}", value, end, "", is_uuid
                )
        for conditions in found.values():
            for name, key in self.dependents(conditions):
                conditions[name] = self._through(key, conditions[key.target])
        return [found[kind] for kind in ScopeKind if kind in found]

    def _through(self, key: ForeignKey, inner: Condition) -> Condition:
        name, table = self._dialect.identifier, self._dialect.table_sql(self._table(key.target))
        select = f"SELECT {', '.join(map(name, key.target_columns))} FROM {table}"
        return structs.replace(
            inner,
            columns=tuple(map(name, key.columns)),
            start=f" IN ({select} WHERE {inner.columns_sql()}{inner.start}",
            end=f"{inner.end})",
            holder=inner.holder or key.target,
        )

    @cached_property
    def _referring(self) -> dict[str, list[tuple[str, ForeignKey]]]:
        found = defaultdict(list)
        for table in self._schema.tables:
            for key in () if self._overrides.of_table(table).shared else self._required(table):
                found[key.target].append((table.id, key))
        return found

    def _required(self, table: Table) -> list[ForeignKey]:
        given = table.not_null_columns | {*table.primary_key}
        keys = self.keys[table.id]
        return [each for each in keys if each.target != table.id and given.issuperset(each.columns)]

    @cached_property
    def keys(self) -> dict[str, list[ForeignKey]]:
        """The declared ones, those that names imply, and those of the recipe's relations."""
        every = {table: list(keys) for table, keys in foreign_keys(self._schema.tables).items()}
        for holder, key in self._recipe_keys():
            same = ({*key.columns} == {*each.columns} and each.name for each in every[holder.id])
            if not any(same):
                every[holder.id] = [e for e in every[holder.id] if e.columns != key.columns] + [key]
        return {
            name: [each for each in keys if self._fits(self._table(name), each)]
            for name, keys in every.items()
        }

    def _recipe_keys(self) -> Iterator[tuple[Table, ForeignKey]]:
        for table in self._schema.tables:
            for each in self._overrides.of_table(table).relations.values():
                ends: Sequence[tuple[str, Sequence[str], str]] = {
                    RelationKind.CHILDREN: [(each.target, each.columns, table.id)],
                    RelationKind.LINKS: [
                        (each.through, each.columns, table.id),
                        (each.through, each.target_columns, each.target),
                    ],
                }.get(each.kind, [(table.id, each.columns, each.target)])
                for typed_holder, typed, typed_target in ends:
                    holder = find_table(self._schema, typed_holder)
                    target = find_table(self._schema, typed_target)
                    if holder and target:
                        names = tuple(c.name for name in typed if (c := find_column(holder, name)))
                        yield holder, ForeignKey("", names, target.id, target.primary_key)

    def _fits(self, table: Table, key: ForeignKey) -> bool:
        """Whether SQL can compare its two sides."""
        target = table_by_id(self._schema, key.target)
        if target is None or not key.columns or len(key.columns) != len(key.target_columns):
            return False
        families = [
            [
                self._dialect.family_of(column)
                for name in names
                if (column := find_column(owner, name))
            ]
            for owner, names in ((table, key.columns), (target, key.target_columns))
        ]
        return bool(key.name) or key in table.foreign_keys or families[0] == families[1]

    def _is_primary(self, key: ForeignKey) -> bool:
        target = table_by_id(self._schema, key.target)
        return target is not None and target.primary_key == key.target_columns

    def _table(self, name: str) -> Table:
        found = table_by_id(self._schema, name)
        assert found is not None
        return found

    def _type(self, column: Column) -> str:
        return (
            "Long"
            if self._dialect.family_of(column) in (Family.INTEGER, Family.DECIMAL)
            else "String"
        )

    def _compared(self, column: Column) -> tuple[str, str]:
        """The SQL around a value that is no number or text, which is sent as a text."""
        family, engine = self._dialect.family_of(column), self._schema.engine
        if family is Family.BINARY and engine is Engine.MYSQL:
            return "UNHEX(REPLACE(", ", '-', ''))"
        if family in _PLAIN or engine in (Engine.MYSQL, Engine.SQLITE):
            return "", ""
        return "CAST(", f" AS {column.type.raw})"
